package asm

import "github.com/llzkc/llzkc/ir"

// valueOps are the only ops of their dialects: llzk.nondet and string.new.
func valueOps() []opDef {
	return []opDef{creation(ir.LLZKNondet, anyHead, aValue), {
		kind: ir.StringNew, results: exactly(1), attrs: []attrDef{required[ir.StringAttr]("value")},
		derived: true,
		parse: func(p *parser, op *ir.Op) {
			set(op, "value", ir.StringAttr(p.stringLiteral()))
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", op.Attrs.Get("value").String())
			p.attributes(op)
		},
	}}
}

// creation is the syntax ": T".
func creation(kind ir.Kind, head string, gives class) opDef {
	return opDef{
		kind: kind, results: exactly(1), gives: gives,
		parse: func(p *parser, op *ir.Op) {
			p.resultType(op, ':', head)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" : ", p.shortType(head, op.Results[0]))
			p.attributes(op)
		},
	}
}
