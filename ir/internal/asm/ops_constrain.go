package asm

import (
	"cmp"
	"fmt"

	"github.com/llzkc/llzkc/ir"
)

func constrainOps() []opDef {
	return []opDef{{
		kind: ir.ConstrainEq, operands: exactly(2), effect: true, needs: constraint,
		verify: func(v *verifier, op *ir.Op) error { return cmp.Or(verifyComparable(op), verifyAlike(v, op)) },
		parse: func(p *parser, op *ir.Op) {
			x, y := p.operandPair(op)
			p.typeOf(':', anyHead, x)
			if p.kind == ',' {
				p.typeOf(',', anyHead, y)
			} else {
				p.check(x.Type, y)
			}
			p.attributes(op)
		},
		print: printTypedOperands,
	}, {
		kind: ir.ConstrainIn, operands: exactly(2), effect: true, needs: constraint,
		takes: []class{anArray, aValue}, verify: verifyContainment,
		parse: func(p *parser, op *ir.Op) {
			table, element := p.operandPair(op)
			p.typeOf(':', arrayHead, table)
			p.typeOf(',', anyHead, element)
			p.attributes(op)
		},
		print: printTypedOperands,
	}}
}

func verifyComparable(op *ir.Op) error {
	for _, operand := range op.Operands {
		if !leavesAre(aNumber|aNone, operand.Type) {
			return fmt.Errorf("it takes felts, i1 and indices, and arrays and PODs of them, not %.200s", operand.Type)
		}
	}
	return nil
}

// verifyContainment demands that what is sought is like an element of the table, or like its last dimensions.
func verifyContainment(_ *verifier, op *ir.Op) error {
	table := op.Operands[0].Type.(*ir.ArrayType)
	sought := op.Operands[1].Type
	want := table.Elem
	if slice, ok := sought.(*ir.ArrayType); ok {
		want = &ir.ArrayType{Dims: table.Dims[max(len(table.Dims)-len(slice.Dims), 0):], Elem: table.Elem}
	}
	return cmp.Or(verifyComparable(op), unify("the value to find", sought, want))
}
