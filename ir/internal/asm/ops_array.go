package asm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

func arrayOps() []opDef {
	store := opDef{
		operands: atLeast(2), effect: true, takes: []class{anArray, aValue},
		verify: func(v *verifier, op *ir.Op) error {
			return cmp.Or(indices(op.Operands[1:len(op.Operands)-1]), verifyStore(v, op))
		},
		parse: func(p *parser, op *ir.Op) {
			array := p.indexed(op)
			p.expect('=')
			value := p.operand(op)
			p.typeOf(':', arrayHead, array)
			if op.Kind == ir.ArrayInsert {
				p.typeOf(',', arrayHead, value)
			} else {
				p.typeOf(',', anyHead, value)
			}
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			last := len(op.Operands) - 1
			p.indexed(op.Operands[:last])
			p.stored(op, arrayHead, op.Operands[last])
		},
	}
	return append(each(store, ir.ArrayWrite, ir.ArrayInsert), opDef{
		kind: ir.ArrayNew, operands: atLeast(0), results: exactly(1), attrs: withMapOperands(),
		gives: anArray, verify: verifyArrayNew,
		normalize: func(op *ir.Op) error {
			plain, err := normalizeMapOperands(op)
			if plain > 0 && op.Attrs.Has(groupSizesAttr) {
				return errors.New("it takes either elements or the operands of affine maps")
			}
			return err
		},
		parse: func(p *parser, op *ir.Op) {
			elements := p.operands(op)
			p.bracedMapGroups(op)
			p.resultType(op, ':', arrayHead)
			p.check(p.asArray(op.Results[0].Type).Elem, elements...)
			p.derivedAttributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			elements, groups := op.SplitOperands()
			if len(elements) > 0 {
				p.write(" ", p.uses(elements...))
			}
			p.mapGroups("{", groups, "}")
			p.write(" : ", p.shortType(arrayHead, op.Results[0]))
			p.attributes(op)
		},
	}, opDef{
		kind: ir.ArrayRead, operands: atLeast(1), results: exactly(1), takes: []class{anArray, anIndex}, gives: aValue,
		parse: func(p *parser, op *ir.Op) {
			p.indexed(op)
			p.loaded(op, arrayHead)
		},
		print: func(p *printer, op *ir.Op) {
			p.indexed(op.Operands)
			p.loaded(op, arrayHead)
		},
	}, opDef{
		kind: ir.ArrayExtract, operands: atLeast(1), results: exactly(1), takes: []class{anArray, anIndex},
		derived: true,
		parse: func(p *parser, op *ir.Op) {
			array := p.indexed(op)
			p.typeOf(':', arrayHead, array)
			p.results(op, p.subArray(array.Type, len(op.Operands)-1))
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.indexed(op.Operands)
			p.write(" : ", p.shortType(arrayHead, op.Operands[0]))
			p.attributes(op)
		},
	}, opDef{
		kind: ir.ArrayLen, operands: exactly(2), results: exactly(1), derived: true,
		takes: []class{anArray, anIndex}, verify: verifyArrayLen,
		parse: func(p *parser, op *ir.Op) {
			array, dimension := p.operandPair(op)
			p.check(ir.IndexType{}, dimension)
			p.typeOf(':', arrayHead, array)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", p.uses(op.Operands...), " : ", p.shortType(arrayHead, op.Operands[0]))
			p.attributes(op)
		},
	})
}

func verifyArrayNew(_ *verifier, op *ir.Op) error {
	array := op.Results[0].Type.(*ir.ArrayType)
	elements, groups := op.SplitOperands()
	if len(elements) == 0 {
		return verifyMapOperands(groups, affineMaps(array.Dims))
	}
	for _, element := range elements {
		if err := unify("an element", element.Type, array.Elem); err != nil {
			return err
		}
	}
	return verifyElementCount(array, len(elements))
}

func verifyElementCount(array *ir.ArrayType, given int) error {
	count := big.NewInt(1)
	for _, dim := range array.Dims {
		size := ir.Number(dim)
		if size == nil {
			return nil // only an instance can tell
		}
		count.Mul(count, size)
		if !count.IsInt64() { // no list is that long, unless a later size is 0
			count.SetInt64(math.MaxInt64)
		}
	}
	if count.Int64() != int64(given) {
		return fmt.Errorf("%.200s has %s, but %d are given",
			array, usertext.Count(int(count.Int64()), "element"), given)
	}
	return nil
}

// verifyArrayLen checks the dimension that is asked for, if it is a constant.
func verifyArrayLen(_ *verifier, op *ir.Op) error {
	rank := len(op.Operands[0].Type.(*ir.ArrayType).Dims)
	source := op.Operands[1].Op()
	if source == nil || source.Kind != ir.ArithConstant {
		return nil
	}
	n := ir.Number(source.Attrs.Get("value"))
	if n != nil && (n.Sign() < 0 || n.Cmp(big.NewInt(int64(rank))) >= 0) {
		return fmt.Errorf("the array has %s, so there is no dimension %s", usertext.Count(rank, "dimension"), n)
	}
	return nil
}

// indexed reads "%array[%i, …]" and returns the array.
func (p *parser) indexed(op *ir.Op) *ir.Value {
	array := p.operand(op)
	p.check(ir.IndexType{}, p.operandsIn(op, '[', ']')...)
	return array
}

func (p *printer) indexed(values []*ir.Value) {
	p.write(" ", p.uses(values[0]), "[", p.uses(values[1:]...), "]")
}

func (p *parser) asArray(t ir.Type) *ir.ArrayType {
	array, ok := t.(*ir.ArrayType)
	if !ok {
		p.fail("%s needs an array type, not %s", p.op.Name(), t)
	}
	return array
}

// subArray returns what is left of an array type after so many indices.
func (p *parser) subArray(t ir.Type, indices int) ir.Type {
	array := p.asArray(t)
	if indices >= len(array.Dims) {
		return array.Elem
	}
	return p.root.intern(&ir.ArrayType{Dims: array.Dims[indices:], Elem: array.Elem})
}

// loaded reads the end of a read from an array, POD or struct: ": Tcontainer, Tresult".
func (p *parser) loaded(op *ir.Op, head string) {
	p.typeOf(':', head, op.Operands[0])
	p.resultType(op, ',', anyHead)
	p.derivedAttributes(op)
}

func (p *printer) loaded(op *ir.Op, head string) {
	p.write(" : ", p.shortType(head, op.Operands[0]), ", ", p.typesOf(op.Results...))
	p.attributes(op)
}

// stored reads the end of a write to a POD or struct: "= %value : Tcontainer, Tvalue".
func (p *parser) stored(op *ir.Op, head string) {
	p.expect('=')
	value := p.operand(op)
	p.typeOf(':', head, op.Operands[0])
	p.typeOf(',', anyHead, value)
	p.attributes(op)
}

func (p *printer) stored(op *ir.Op, head string, value *ir.Value) {
	p.write(" = ", p.uses(value), " : ", p.shortType(head, op.Operands[0]), ", ", p.typesOf(value))
	p.attributes(op)
}
