package bytecode

import (
	"math"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// The codes of the builtin dialect's types.
const (
	integerType        = 0
	indexType          = 1
	functionType       = 2
	bfloat16Type       = 3 // the other floating-point types follow
	float128Type       = 8
	complexType        = 9
	noneType           = 12
	tensorType         = 13
	tupleType          = 15
	unrankedTensorType = 18
	vectorType         = 19
)

func (r *reader) typ(c *cursor) ir.Type { return r.typeAt(c, c.varint()).typ }

func (r *reader) typeAt(c *cursor, i uint64) decoded {
	return r.resolve(c, pick(c, r.types, i, "type"), r.decodeType)
}

func (r *reader) decodeType(c *cursor, e *entry) decoded {
	if !e.encoded {
		return decoded{typ: fromText(c, r.root.text.Type)}
	}
	code := c.varint()
	var t ir.Type
	if e.dialect == "builtin" {
		t = r.builtinType(c, code)
	}
	if t == nil {
		unknownEncoding(c, "type", e, code)
	}
	return decoded{typ: t}
}

// builtinType returns nil if it does not know the code.
func (r *reader) builtinType(c *cursor, code uint64) ir.Type {
	switch code {
	case integerType:
		return readIntegerType(c)
	case indexType:
		return ir.IndexType{}
	case noneType:
		return ir.NoneType{}
	case functionType:
		return r.root.text.Intern(&ir.FunctionType{Inputs: list(c, r.typ), Results: list(c, r.typ)})
	case complexType:
		return ir.OpaqueType{Text: "complex<" + r.spelledType(c) + ">"}
	case tupleType:
		return ir.OpaqueType{Text: "tuple<" + strings.Join(list(c, r.spelledType), ", ") + ">"}
	case tensorType:
		return ir.OpaqueType{Text: "tensor<" + shape(c) + r.spelledType(c) + ">"}
	case unrankedTensorType:
		return ir.OpaqueType{Text: "tensor<*x" + r.spelledType(c) + ">"}
	case vectorType:
		return ir.OpaqueType{Text: "vector<" + shape(c) + r.spelledType(c) + ">"}
	}
	if bfloat16Type <= code && code <= float128Type {
		return ir.OpaqueType{Text: [...]string{"bf16", "f16", "f32", "f64", "f80", "f128"}[code-bfloat16Type]}
	}
	return nil
}

// readIntegerType reads a number that holds the width, above two bits for the signedness.
func readIntegerType(c *cursor) ir.Type {
	n := c.varint()
	width := n >> 2
	prefix := *pick(c, []string{"i", "si", "ui"}, n&3, "signedness")
	if prefix == "i" && width == 1 {
		return ir.BoolType{}
	}
	return ir.OpaqueType{Text: prefix + strconv.FormatUint(width, 10)}
}

// spelledType reads a type that becomes part of an opaque one's text.
func (r *reader) spelledType(c *cursor) string {
	d := r.typeAt(c, c.varint())
	r.decoded.spend(c, d.bytes)
	return d.typ.String()
}

// shape reads the sizes of a tensor or vector, and spells them as in "2x?x". The least int64 stands for "?".
func shape(c *cursor) string {
	return strings.Join(list(c, func(c *cursor) string {
		if size := c.signed(); size != math.MinInt64 {
			return strconv.FormatInt(size, 10) + "x"
		}
		return "?x"
	}), "")
}

// scalar is a builtin type of number.
type scalar struct {
	ir.Type
	prefix string // i, si, ui, f or bf
	width  uint64
}

func (s scalar) isFloat() bool { return strings.HasSuffix(s.prefix, "f") }

func (r *reader) scalarType(c *cursor) scalar {
	t := r.typ(c)
	switch t := t.(type) {
	case ir.IndexType:
		return scalar{t, "i", 64}
	case ir.BoolType:
		return scalar{t, "i", 1}
	case ir.OpaqueType:
		for _, prefix := range []string{"i", "si", "ui", "f", "bf"} {
			if digits, ok := strings.CutPrefix(t.Text, prefix); ok {
				if width, err := strconv.ParseUint(digits, 10, 32); err == nil {
					return scalar{t, prefix, width}
				}
			}
		}
	}
	panic(ir.Errorf(c.position(), "numbers of type %.60s are not supported", t))
}
