package asm

import "github.com/llzkc/llzkc/ir"

func castOps() []opDef {
	mode := enum("overflow", "assert", "sat", "wrap", "trunc")
	normalize := func(op *ir.Op) error {
		if !op.Attrs.Has("overflow") {
			set(op, "overflow", ir.StringAttr("assert"))
		}
		return mode(op)
	}
	attrs := []attrDef{required[ir.StringAttr]("overflow")}
	return []opDef{{
		kind: ir.CastToFelt, operands: exactly(1), results: exactly(1), attrs: attrs, normalize: normalize,
		takes: []class{aBool | anIndex | aVariable}, gives: aFelt,
		parse: func(p *parser, op *ir.Op) {
			p.typeOf(':', anyHead, p.castOperand(op))
			if p.kind == ',' {
				p.resultType(op, ',', feltHead)
			} else {
				p.results(op, ir.FeltType{})
			}
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.castOperand(op)
			p.write(", ", p.typesOf(op.Results...))
			p.attributes(op)
		},
	}, {
		kind: ir.CastToIndex, operands: exactly(1), results: exactly(1), attrs: attrs, normalize: normalize,
		derived: true, takes: []class{aFelt | aVariable}, needs: nonNative,
		parse: func(p *parser, op *ir.Op) {
			p.castOperand(op)
			p.optionalTypes(op, feltHead, ir.FeltType{})
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.castOperand(op)
			p.attributes(op)
		},
	}}
}

func (p *parser) castOperand(op *ir.Op) *ir.Value {
	if p.kind == tokWord {
		set(op, "overflow", ir.StringAttr(p.take(tokWord, "a mode")))
	}
	return p.operand(op)
}

func (p *printer) castOperand(op *ir.Op) {
	if mode := op.Attrs.Text("overflow"); mode != "assert" {
		p.write(" ", mode)
	}
	p.typedOperands(op.Operands)
}
