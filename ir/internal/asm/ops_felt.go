package asm

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
)

func feltOps() []opDef {
	constant := opDef{
		kind: ir.FeltConst, results: exactly(1), attrs: []attrDef{required[ir.FeltAttr]("value")},
		derived: true,
		parse: func(p *parser, op *ir.Op) {
			if p.kind == tokHash {
				set(op, "value", p.attribute())
			} else {
				set(op, "value", p.feltLiteral())
			}
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			value := op.Attrs.Get("value").(ir.FeltAttr)
			p.write(" ", value.Value.String())
			if value.Field != "" {
				p.write(" : ", p.shortType(feltHead, op.Results[0]))
			}
			p.attributes(op)
		},
	}
	unary, binary := operator(1, feltHead, ir.FeltType{}), operator(2, feltHead, ir.FeltType{})
	return slices.Concat(
		[]opDef{constant},
		each(binary, ir.FeltAdd, ir.FeltSub, ir.FeltMul, ir.FeltDiv),
		each(binary.needing(nonNative), ir.FeltPow, ir.FeltUIntDiv, ir.FeltUMod, ir.FeltSIntDiv, ir.FeltSMod,
			ir.FeltShl, ir.FeltShr, ir.FeltBitAnd, ir.FeltBitOr, ir.FeltBitXor),
		each(unary, ir.FeltNeg),
		each(unary.needing(nonNative), ir.FeltInv, ir.FeltBitNot),
	)
}

// operator is the syntax "%a‹, %b› ‹: T‹, T››" of the unary and binary ops of felt and bool.
func operator(operands int, head string, implied ir.Type) opDef {
	return opDef{
		operands: exactly(operands), results: exactly(1), derived: true,
		takes: []class{classOf(implied) | aVariable}, verify: verifyAlike,
		parse: func(p *parser, op *ir.Op) {
			if operands == 2 {
				p.operandPair(op)
			} else {
				p.operand(op)
			}
			p.optionalTypes(op, head, implied)
			p.attributes(op)
		},
		print: printTypedOperands,
	}
}

func printTypedOperands(p *printer, op *ir.Op) {
	p.typedOperands(op.Operands)
	p.attributes(op)
}
