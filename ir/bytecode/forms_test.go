package bytecode_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/bytecode"
)

func TestIs(t *testing.T) {
	for src, want := range map[string]bool{"ML\xefR": true, "ML\xefR\x0d": true, "ML\xef": false, "": false,
		"module {}": false} {
		if bytecode.Is([]byte(src)) != want {
			t.Errorf("Is(%q) is not %v", src, want)
		}
	}
}

func (b *builder) member(fields ...int) string {
	return b.module(2, b.nondet(b.structType),
		b.op("struct.readm", withProps|withResults|withOperands, b.props(fields...), v(1, b.felt, 1, 0)))
}

func (b *builder) globalRead(fields ...int) string {
	return b.module(1, b.op("global.read", withProps|withResults, b.props(fields...), v(1, b.felt)))
}

func (b *builder) newArray(segments ...int) string {
	fields := append([]int{b.noSizes(), 0}, segments...)
	array := b.typ("array", "!array.type<1 x index>\x00")
	return b.module(2, b.nondet(b.index), b.op("array.new", withProps|withResults|withOperands, b.props(fields...),
		v(1, array, 1, 0)))
}

type form struct {
	want  string
	build func(*builder) string
}

func TestForms(t *testing.T) {
	for _, f := range []form{
		{"{tableOffset = -1 : index}", func(b *builder) string {
			return b.member(b.noSizes(), b.symbol("m"), 0, on(b.builtin(8, b.index, 1)))
		}},
		{"global.read @g", func(b *builder) string { return b.globalRead(b.symbol("g")) }},
		{"global.read @h", func(b *builder) string { return b.globalRead(0, b.symbol("h")) }},
		{"global.read const @g", func(b *builder) string { return b.globalRead(on(b.builtin(7)), b.symbol("g")) }},
		{"array.new %0 :", func(b *builder) string { return b.newArray(2<<1, 1, 0) }},
		{"array.new %0 :", func(b *builder) string { return b.newArray(on(1), 1, 1<<1) }},
		{"#llzk.loopbounds<0 to 9 step 2>", func(b *builder) string {
			return b.holding(b.attr("llzk", v(0, 64, 0, 64, 18, 64, 4)))
		}},
		{"#felt<const 18446744073709551618>", func(b *builder) string {
			return b.holding(b.attr("felt", v(0, 66, 2, 4, 2, b.felt)))
		}},
		{"#felt<const -1>", func(b *builder) string { return b.holding(b.attr("felt", v(0, 4)+"\x0f"+v(b.felt))) }},
		{"#felt<const -9>", func(b *builder) string { return b.holding(b.attr("felt", v(0, 5)+"\x17"+v(b.felt))) }},
		{"#felt<const -100>", func(b *builder) string {
			return b.holding(b.attr("felt", v(0, 12, (4096-100)<<1, b.felt)))
		}},
		{"#felt<const 7>", func(b *builder) string {
			return b.holding(b.attr("felt", "#felt<const 7> : !felt.type\x00"))
		}},
		{`include.from "f" as @n`, func(b *builder) string {
			return b.op("include.from", withProps, b.props(b.text("f"), b.text("n")))
		}},
		{"%0 = llzk.nondet", func(b *builder) string {
			return b.module(1, b.op("llzk.nondet", withResults|withUses, v(1, b.felt), v(2<<1, 1, 0)))
		}},
	} {
		b := newBuilder()
		module, err := bytecode.Parse("f", b.file(f.build(b)))
		if err != nil {
			t.Errorf("%s: %v", f.want, err)
		} else if got := printed(t, module); !strings.Contains(got, f.want) {
			t.Errorf("want %s in\n%s", f.want, got)
		}
	}
}

func TestLoopBoundsInAnUnknownLayoutAreLeftOut(t *testing.T) {
	b := newBuilder()
	bounds := b.attr("llzk", v(1)+"any layout")
	attrs := b.builtin(1, 2, b.text("llzk.loopbounds"), bounds, b.text("other"), b.text("kept"))
	module, err := bytecode.Parse("f", b.file(b.op("test.op", withAttrs, v(attrs))))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := module.Body(0).Ops[0].Attrs.String(), `{other = "kept"}`; got != want {
		t.Errorf("got the attributes %s, want %s", got, want)
	}
}

func TestSpecifications(t *testing.T) {
	b := newBuilder()
	signature := b.builtin(6, b.typ("builtin", v(2, 0, 0)))
	module, err := bytecode.Parse("f", b.file(
		b.op("verif.contract", withProps|withRegions, b.props(0, signature, b.text("c"), b.symbol("S")),
			body(0, b.op("verif.contract_end", 0))),
		b.op("smt.push", withProps, b.props(b.builtin(8, b.index, 2))),
	))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"verif.contract", "smt.push"} {
		if op := module.Body(0).Ops[i]; op.Kind != ir.Specification || op.Name() != want {
			t.Errorf("got %s of kind %s, want the specification %s", op.Name(), op.Kind, want)
		}
	}
}

// tower stacks attributes that each hold the one below so many times.
func (b *builder) tower(code, bottom, height, width int) int {
	for range height {
		bottom = b.builtin(append([]int{code, width}, slices.Repeat([]int{bottom}, width)...)...)
	}
	return bottom
}

func TestRefusals(t *testing.T) {
	const expands, undefined = "expand to far more", "uses a value that is not defined here"
	use := func(b *builder) string { return b.op("test.use", withOperands, v(1, 0)) }
	llzk := func(major int) func(*builder) string {
		return func(b *builder) string {
			b.llzkMajor = major
			return b.op("struct.def", 0)
		}
	}
	for _, f := range []form{
		{"version 5 of MLIR bytecode", func(b *builder) string { b.version = 5; return b.module(0) }},
		{"version 7 of MLIR bytecode", func(b *builder) string { b.version = 7; return b.module(0) }},
		{"LLZK 1.0.0, before 2.0", llzk(1)},
		{"LLZK 4.0.0, but only", llzk(4)},

		{"struct.readm has more properties", func(b *builder) string {
			return b.member(b.noSizes(), b.symbol("m"), 0, 0, 0)
		}},
		{"cut short", func(b *builder) string { return b.member(b.noSizes(), b.symbol("m"), 0) }},
		{"absent has a value", func(b *builder) string { return b.member(b.noSizes(), b.symbol("m"), 0, 2) }},
		{"constant cannot be @g", func(b *builder) string { return b.globalRead(on(b.symbol("g")), b.symbol("g")) }},
		{"felt.add has properties that are not known", func(b *builder) string {
			return b.op("felt.add", withProps, b.props(0))
		}},
		{"did not know the op", func(b *builder) string { b.unregistered = true; return b.globalRead(b.symbol("g")) }},
		{"do not agree with the operands", func(b *builder) string { return b.newArray(0) }},
		{"operand groups are malformed", func(b *builder) string { return b.newArray(3<<1, 1, 0, 0) }},
		{"no operand group number 3", func(b *builder) string { return b.newArray(on(1), 2, 1<<2|3) }},

		{"may be -1 or a large", func(b *builder) string { return b.holding(b.attr("felt", v(0, 64, 1, b.felt))) }},
		{"may be -1 or a large", func(b *builder) string {
			return b.holding(b.attr("felt", v(0, 1)+"\x01"+v(b.felt)))
		}},
		{"does not fit in its 4 bits", func(b *builder) string {
			return b.holding(b.attr("felt", v(0, 4)+"\x10"+v(b.felt)))
		}},
		{"too wide", func(b *builder) string { return b.holding(b.attr("felt", v(0, 1<<30, 1, 2, b.felt))) }},
		{"must have a felt type", func(b *builder) string { return b.holding(b.attr("felt", v(0, 64, 2, b.index))) }},
		{"encoding 2 holds a DynamicAPInt", func(b *builder) string { return b.holding(b.attr("felt", v(2))) }},
		{"encoding 3 holds a DynamicAPInt", func(b *builder) string { return b.holding(b.attr("felt", v(3))) }},
		{"felt dialect's attribute encoding 4", func(b *builder) string { return b.holding(b.attr("felt", v(4))) }},
		{"llzk dialect's attribute encoding 2", func(b *builder) string { return b.holding(b.attr("llzk", v(2))) }},
		{"felt dialect's type encoding 1", func(b *builder) string {
			return b.module(1, b.nondet(b.typ("felt", v(1))))
		}},
		{"expected nothing more", func(b *builder) string {
			return b.module(1, b.nondet(b.typ("felt", "!felt.type index\x00")))
		}},
		{"alias #a is not defined", func(b *builder) string { return b.holding(b.attr("felt", "#a #a = 1\x00")) }},
		{"two different types", func(b *builder) string {
			return b.holding(b.attr("felt", "#felt<const 7> : index\x00"))
		}},
		{"left over", func(b *builder) string { return b.holding(b.builtin(7, 0)) }},
		{"given twice", func(b *builder) string { return b.holding(b.builtin(1, 2, b.text("k"), 0, b.text("k"), 0)) }},
		{"is reserved", func(b *builder) string {
			return b.op("smt.reset", withAttrs, b.dict("llzkc.verbatim", b.text("")))
		}},
		{"expected a location", func(b *builder) string { b.unknownLoc = b.text(""); return b.module(0) }},

		{undefined, func(b *builder) string { return b.module(1, use(b), b.nondet(b.felt)) }},
		{undefined, func(b *builder) string { return b.module(1, b.nondet(b.felt), b.module(0, use(b))) }},
		{undefined, func(b *builder) string {
			return b.module(1, b.op("test.op", withResults|withRegions, v(1, b.felt), body(0, use(b))))
		}},
		{"fewer values", func(b *builder) string { return b.module(2, b.nondet(b.felt)) }},
		{"more values", func(b *builder) string { return b.module(0, b.nondet(b.felt)) }},
		{"expected 1 result, found 0", func(b *builder) string {
			return b.op("string.new", withProps, b.props(b.text("")))
		}},
		{"several blocks", func(b *builder) string { return b.op("test.op", withRegions, v(1<<1, 2, 0, 0, 0)) }},
		{"branches between blocks", func(b *builder) string { return b.op("test.op", withSuccessors, v(1, 0)) }},
		{"parts that are not known", func(b *builder) string { return b.op("test.op", 0x80) }},
		{"its effect would be lost", func(b *builder) string {
			return b.op("smt.solver", withRegions,
				body(1, b.nondet(b.felt), b.op("constrain.eq", withOperands, v(2, 0, 0))))
		}},

		{"cannot fit", func(b *builder) string { return b.holding(b.builtin(0, 1<<30)) }},
		{"cannot fit", func(b *builder) string { return b.module(-1) }},
		{"contains itself", func(b *builder) string { return b.holding(b.builtin(0, 1, len(b.attrs))) }},
		{"500 levels", func(b *builder) string { return b.holding(b.tower(0, 0, 600, 1)) }},
		{"500 levels", func(b *builder) string {
			low := b.tower(0, 0, 300, 1)
			return b.module(0, b.holding(low), b.holding(b.tower(0, low, 300, 1)))
		}},
		{"500 levels", func(b *builder) string {
			op := b.module(0)
			for range 600 {
				op = b.module(0, op)
			}
			return op
		}},
		{expands, func(b *builder) string { return b.holding(b.tower(0, b.text(""), 100, 2)) }},
		{expands, func(b *builder) string { b.unknownLoc = b.tower(12, 0, 100, 2); return b.module(0) }},
		{expands, func(b *builder) string {
			return b.module(0, slices.Repeat([]string{b.holding(b.tower(0, b.text(""), 13, 2))}, 1000)...)
		}},
		{expands, func(b *builder) string {
			typ := b.index
			for range 100 {
				typ = b.typ("builtin", v(15, 2, typ, typ))
			}
			return b.module(1, b.nondet(typ))
		}},
		{expands, func(b *builder) string {
			root := b.op("builtin.module", withAttrs|withRegions, b.dict("llzk.lang", b.tower(0, b.text(""), 1, 2000)),
				body(0))
			return b.module(0, slices.Repeat([]string{root}, 2000)...)
		}},
	} {
		b := newBuilder()
		src := b.file(f.build(b))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := bytecode.Parse("f", src)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), f.want) {
			t.Errorf("got %v, want an error with %q", err, f.want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 16<<20 {
			t.Errorf("%s: %d bytes were allocated for a file of %d", f.want, used, len(src))
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	empty := string(newBuilder().file())
	for src, want := range map[string]string{
		"module {}":                        "magic number",
		empty:                              "holds no LLZK module",
		empty + section(4):                 "section 4 is unknown or repeated",
		empty + section(9):                 "section 9 is unknown or repeated",
		empty + section(5):                 "section 6 is missing",
		empty + "\x85" + v(0, 3):           "not a power of two",
		empty + "\x85" + v(0, 1<<20) + "x": "padding",
	} {
		if _, err := bytecode.Parse("f", []byte(src)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestMaxDepth(t *testing.T) {
	b := newBuilder()
	op := b.module(0)
	for range 600 {
		op = b.module(0, op)
	}
	src := b.file(op)
	if _, err := (bytecode.Options{MaxDepth: 610}).Parse("f", src); err != nil {
		t.Error(err)
	}
	if _, err := (bytecode.Options{MaxDepth: 590}).Parse("f", src); err == nil ||
		!strings.Contains(err.Error(), "Options.Limits.Nesting") {
		t.Errorf("got %v, want an error that names the flag", err)
	}
}
