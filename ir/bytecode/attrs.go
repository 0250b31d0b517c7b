package bytecode

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// The codes of the builtin dialect's attributes. Those of locations lie among them.
const (
	arrayAttr         = 0
	dictionaryAttr    = 1
	stringAttr        = 2
	typedStringAttr   = 3
	flatSymbolAttr    = 4
	symbolAttr        = 5
	typeAttr          = 6
	unitAttr          = 7
	integerAttr       = 8
	floatAttr         = 9
	denseResourceAttr = 16
	denseArrayAttr    = 17
	denseElementsAttr = 18
)

// The codes of LLZK's attributes, each within its dialect. Newer writers use the dynamic codes, which
// hold their numbers as an LLVM DynamicAPInt. This package does not know how that is laid out.
const (
	feltConstAttr        = 0
	feltFieldAttr        = 1
	dynamicFeltConstAttr = 2
	dynamicFeltFieldAttr = 3

	loopBoundsAttr        = 0
	dynamicLoopBoundsAttr = 1
)

// unreadHint stands in for loop bounds in the dynamic encoding, which cannot be read. The dictionary that
// holds them then leaves them out. That is safe, since they are only a hint: the loop's own condition
// decides how often it runs.
const unreadHint = "#llzk.unread_hint"

// attr reads the number of an entry, and returns that attribute.
func (r *reader) attr(c *cursor) ir.Attr { return r.attrAt(c, c.varint()) }

// attrAt returns attribute number i. A location is one too, and is kept as its text.
func (r *reader) attrAt(c *cursor, i uint64) ir.Attr {
	d := r.attrOrLocation(c, i)
	if d.loc == nil {
		return d.attr
	}
	r.decoded.spend(c, d.bytes)
	return ir.OpaqueAttr{Text: d.loc.String()}
}

func (r *reader) attrOrLocation(c *cursor, i uint64) decoded {
	return r.resolve(c, pick(c, r.attrs, i, "attribute"), r.decodeAttr)
}

// attrOf reads a reference to an attribute that must be a T.
func attrOf[T ir.Attr](r *reader, c *cursor, what string) T {
	attr := r.attr(c)
	value, ok := attr.(T)
	if !ok {
		c.damaged("expected %s, found %.60s", what, attr)
	}
	return value
}

func (r *reader) text(c *cursor) string { return string(attrOf[ir.StringAttr](r, c, "a string")) }

func (r *reader) decodeAttr(c *cursor, e *entry) (d decoded) {
	if !e.encoded {
		r.extent.parts += int64(c.left() / 2) // at most, since a part takes a character and a comma
		return decoded{attr: fromText(c, r.root.text.Attr)}
	}
	code := c.varint()
	switch {
	case e.dialect == "builtin":
		d.loc = r.builtinLocation(c, code)
		if d.loc == nil {
			d.attr = r.builtinAttr(c, code)
		}
	case e.dialect == "felt" && code == feltConstAttr:
		d.attr = r.feltConstant(c)
	case e.dialect == "felt" && code == feltFieldAttr:
		d.attr = ir.FieldAttr{Name: r.text(c), Prime: c.integer(c.varint())}
	case e.dialect == "llzk" && code == loopBoundsAttr:
		bound := func() *big.Int { return c.signedInteger(c.varint()) }
		d.attr = ir.OpaqueAttr{Text: fmt.Sprintf("#llzk.loopbounds<%d to %d step %d>", bound(), bound(), bound())}
	case e.dialect == "llzk" && code == dynamicLoopBoundsAttr:
		c.part(uint64(c.left()))
		d.attr = ir.OpaqueAttr{Text: unreadHint}
	case e.dialect == "felt" && (code == dynamicFeltConstAttr || code == dynamicFeltFieldAttr):
		c.fail("the felt dialect's attribute encoding %d holds a DynamicAPInt, which llzkc cannot read; "+
			writeText, code)
	}
	if d.attr == nil && d.loc == nil {
		unknownEncoding(c, "attribute", e, code)
	}
	return d
}

// feltConstant reads a width and so many bits, which do not say whether they are signed. If the top
// bit is set, they are a negative literal only where the width shows that they were read from one.
// 64 ones, for example, may stand for -1 as well as for the mask 2^64 - 1, and are refused.
func (r *reader) feltConstant(c *cursor) ir.Attr {
	width := c.varint()
	value := c.signedInteger(width)
	if value.Sign() < 0 && width != literalWidth(value) {
		c.fail("a felt constant of %d bits has its top bit set, so it may be %.80s or a large positive number; "+
			"write it with one more bit, or write the circuit as text", width, value.String())
	}
	t, ok := r.typ(c).(ir.FeltType)
	if !ok {
		c.damaged("a felt constant must have a felt type")
	}
	return ir.FeltAttr{Value: value, Field: t.Field}
}

// literalWidth returns the width that MLIR's parser gives a decimal literal: four bits for each digit,
// and one more if the magnitude fills them.
func literalWidth(literal *big.Int) uint64 {
	magnitude := new(big.Int).Abs(literal)
	return uint64(max(4*len(magnitude.String()), magnitude.BitLen()+1))
}

// builtinAttr returns nil if it does not know the code.
func (r *reader) builtinAttr(c *cursor, code uint64) ir.Attr {
	switch code {
	case arrayAttr:
		return ir.ArrayAttr(list(c, r.attr))
	case dictionaryAttr:
		return r.dictionary(c)
	case stringAttr, typedStringAttr:
		text := r.include(r.stringAt(c, c.varint()))
		if code == typedStringAttr {
			r.typ(c)
		}
		return ir.StringAttr(text)
	case flatSymbolAttr, symbolAttr:
		ref := ir.SymbolRef{Path: []string{r.text(c)}, Root: r.root.module}
		if code == symbolAttr {
			ref.Path = append(ref.Path, list(c, r.flatSymbol)...)
		}
		return ref
	case typeAttr:
		return ir.TypeAttr{Type: r.typ(c)}
	case unitAttr:
		return ir.UnitAttr{}
	case integerAttr, floatAttr:
		return r.number(c, code == floatAttr)
	case denseArrayAttr:
		return r.denseArray(c)
	case denseElementsAttr:
		t := r.spelledType(c)
		return ir.OpaqueAttr{Text: fmt.Sprintf(`dense<"0x%X"> : %s`, c.bytes(c.varint()), t)}
	case denseResourceAttr:
		t := r.spelledType(c)
		key := r.include(*pick(c, r.resources, c.varint(), "resource"))
		r.decoded.spend(c, int64(len(key)))
		return ir.OpaqueAttr{Text: fmt.Sprintf("dense_resource<%s> : %s", ir.StringAttr(key), t)}
	}
	return nil
}

func (r *reader) flatSymbol(c *cursor) string {
	ref := attrOf[ir.SymbolRef](r, c, "a symbol")
	if len(ref.Path) != 1 {
		c.damaged("expected a symbol of one part, found %.60s", ref)
	}
	return ref.Path[0]
}

func (r *reader) dictionary(c *cursor) ir.DictAttr {
	dict := list(c, func(c *cursor) ir.NamedAttr { return ir.NamedAttr{Name: r.text(c), Value: r.attr(c)} })
	for i := 1; i < len(dict); i++ { // writers sort by name
		if dict[i-1].Name >= dict[i].Name {
			c.damaged("the attribute %.60s is given twice or out of order", dict[i].Name)
		}
	}
	return slices.DeleteFunc(dict, func(entry ir.NamedAttr) bool {
		return entry.Value == ir.OpaqueAttr{Text: unreadHint}
	})
}

func (r *reader) number(c *cursor, float bool) ir.Attr {
	switch t := r.scalarType(c); {
	case t.isFloat() != float:
		c.damaged("a number is not of its type %s", t.Type)
		return nil
	case float:
		return ir.OpaqueAttr{Text: fmt.Sprintf("0x%X : %s", c.integer(t.width), t.Type)}
	case t.Type == ir.BoolType{}:
		return ir.BoolAttr(c.integer(1).Sign() != 0)
	case t.prefix == "ui":
		return ir.IntAttr{Value: c.integer(t.width), Type: t.Type}
	default:
		return ir.IntAttr{Value: c.signedInteger(t.width), Type: t.Type}
	}
}

func (r *reader) denseArray(c *cursor) ir.Attr {
	t := r.scalarType(c)
	length := c.count()
	data := c.part(c.varint())
	size := (t.width + 7) / 8 // of an element, in bytes
	if size == 0 || size > 8 || uint64(data.left()) != size*uint64(length) {
		c.damaged("%d bytes are not an array of %d times %s", data.left(), length, t.Type)
	}
	r.extent.parts += int64(length)
	if t.String() == "i32" {
		numbers := make(ir.DenseI32Attr, length)
		for i := range numbers {
			numbers[i] = int32(littleEndian(data.bytes(size)))
		}
		return numbers
	}
	var text strings.Builder
	for separator := ": "; data.left() > 0; separator = ", " {
		text.WriteString(separator)
		text.WriteString(t.spell(littleEndian(data.bytes(size))))
	}
	return ir.OpaqueAttr{Text: "array<" + t.String() + text.String() + ">"}
}

// spell writes the number of this type that has the given bits.
func (s scalar) spell(bits uint64) string {
	switch {
	case s.isFloat():
		return fmt.Sprintf("0x%X", bits)
	case s.Type == ir.BoolType{}:
		return strconv.FormatBool(bits != 0)
	case s.prefix == "ui":
		return strconv.FormatUint(bits, 10)
	}
	// Shifting up and down again fills the unused bits with the sign.
	unused := 64 - s.width
	return strconv.FormatInt(int64(bits<<unused)>>unused, 10)
}
