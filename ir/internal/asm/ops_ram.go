package asm

import "github.com/llzkc/llzkc/ir"

func ramOps() []opDef {
	return []opDef{{
		kind: ir.RAMLoad, operands: exactly(1), results: exactly(1),
		takes: []class{anIndex}, gives: aFelt, needs: witness,
		parse: func(p *parser, op *ir.Op) {
			p.check(ir.IndexType{}, p.operand(op))
			p.resultType(op, ':', feltHead)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", p.uses(op.Operands...), " : ", p.typesOf(op.Results...))
			p.attributes(op)
		},
	}, {
		kind: ir.RAMStore, operands: exactly(2), effect: true, takes: []class{anIndex, aFelt}, needs: witness,
		parse: func(p *parser, op *ir.Op) {
			address, value := p.operandPair(op)
			p.check(ir.IndexType{}, address)
			p.typeOf(':', feltHead, value)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", p.uses(op.Operands...), " : ", p.typesOf(op.Operands[1]))
			p.attributes(op)
		},
	}}
}
