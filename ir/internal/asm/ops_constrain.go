package asm

import "github.com/llzkc/llzkc/ir"

func constrainOps() []opDef {
	return []opDef{{
		kind: ir.ConstrainEq, operands: exactly(2), effect: true,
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
		kind: ir.ConstrainIn, operands: exactly(2), effect: true,
		parse: func(p *parser, op *ir.Op) {
			table, element := p.operandPair(op)
			p.typeOf(':', arrayHead, table)
			p.typeOf(',', anyHead, element)
			p.attributes(op)
		},
		print: printTypedOperands,
	}}
}
