package bytecode_test

import (
	"encoding/binary"
	"slices"
	"strings"
)

// builder writes bytecode piece by piece, for forms that no sample has and those that no tool writes.
type builder struct {
	version, llzkMajor                  int
	strings, dialects, names            []string
	attrHeads, typeHeads, attrs, types  []string
	properties                          []string
	unregistered                        bool
	unknownLoc, index, felt, structType int
}

func newBuilder() *builder {
	b := &builder{version: 6, llzkMajor: 3}
	b.unknownLoc, b.index = b.attr("builtin", v(15)), b.typ("builtin", v(1))
	b.felt, b.structType = b.typ("felt", "!felt.type\x00"), b.typ("struct", "!struct.type<@S>\x00")
	return b
}

// v encodes varints, in the shortest form or the longest.
func v(numbers ...int) string {
	var out []byte
	for _, n := range numbers {
		if 0 <= n && n < 128 {
			out = append(out, byte(n<<1|1))
		} else {
			out = binary.LittleEndian.AppendUint64(append(out, 0), uint64(n))
		}
	}
	return string(out)
}

// on sets the flag of a number, as that of an optional property that is present.
func on(n int) int { return n<<1 | 1 }

func add(list *[]string, item string) int {
	*list = append(*list, item)
	return len(*list) - 1
}

func section(id byte, parts ...string) string {
	content := strings.Join(parts, "")
	return string([]byte{id}) + v(len(content)) + content
}

func (b *builder) dialect(name string) int {
	entry := v(add(&b.strings, name) << 1)
	if name == "struct" {
		entry = v(on(len(b.strings)-1)) + section(7, v(b.llzkMajor, 0, 0))
	}
	return add(&b.dialects, entry)
}

// head takes data that starts with "!" or "#" and ends with a zero byte for text.
func (b *builder) head(dialect, data string) string {
	if strings.ContainsAny(data[:1], "!#") && strings.HasSuffix(data, "\x00") && dialect != "builtin" {
		return v(b.dialect(dialect), 1, len(data)<<1)
	}
	return v(b.dialect(dialect), 1, on(len(data)))
}

func (b *builder) attr(dialect, data string) int {
	add(&b.attrHeads, b.head(dialect, data))
	return add(&b.attrs, data)
}

func (b *builder) typ(dialect, data string) int {
	add(&b.typeHeads, b.head(dialect, data))
	return add(&b.types, data)
}

func (b *builder) builtin(numbers ...int) int { return b.attr("builtin", v(numbers...)) }
func (b *builder) text(s string) int          { return b.builtin(2, add(&b.strings, s)) }
func (b *builder) symbol(s string) int        { return b.builtin(4, b.text(s)) }
func (b *builder) dict(key string, value int) string {
	return v(b.builtin(1, 1, b.text(key), value))
}
func (b *builder) noSizes() int { return b.builtin(17, b.typ("builtin", v(0, 32<<2)), 0, 0) }
func (b *builder) props(field ...int) string {
	return v(add(&b.properties, v(len(v(field...)))+v(field...)))
}

// The parts of an op. They are written in the order attributes, properties, results, operands,
// successors, orders of uses, regions.
const (
	withAttrs = 1 << iota
	withResults
	withOperands
	withSuccessors
	withRegions
	withUses
	withProps
)

func (b *builder) op(name string, mask byte, parts ...string) string {
	dialect, rest, _ := strings.Cut(name, ".")
	flagged := on(add(&b.strings, rest))
	if b.unregistered {
		flagged--
	}
	return v(add(&b.names, v(b.dialect(dialect), 1, flagged))) + string([]byte{mask}) + v(b.unknownLoc) +
		strings.Join(parts, "")
}

// body is a single region that is not isolated.
func body(values int, ops ...string) string {
	return v(1<<1, 1, values, len(ops)<<1) + strings.Join(ops, "")
}

func (b *builder) module(values int, ops ...string) string {
	return b.op("builtin.module", withRegions, body(values, ops...))
}

func (b *builder) nondet(typ int) string { return b.op("llzk.nondet", withResults, v(1, typ)) }

func (b *builder) holding(attr int) string { return b.op("test.op", withAttrs, b.dict("a", attr)) }

func (b *builder) file(ops ...string) []byte {
	var sizes []int
	for _, s := range slices.Backward(b.strings) {
		sizes = append(sizes, len(s)+1)
	}
	join := func(lists ...[]string) string { return strings.Join(slices.Concat(lists...), "") }
	return []byte("ML\xefR" + v(b.version) + "test\x00" +
		section(0, v(len(sizes)), v(sizes...), strings.Join(b.strings, "\x00"), "\x00") +
		section(1, v(len(b.dialects)), join(b.dialects), v(len(b.names)), join(b.names)) +
		section(2, join(b.attrs, b.types)) +
		section(3, v(len(b.attrs), len(b.types)), join(b.attrHeads, b.typeHeads)) +
		section(4, v(len(ops)<<1), join(ops)) +
		section(8, v(len(b.properties)), join(b.properties)))
}
