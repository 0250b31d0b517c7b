package asm

import "github.com/llzkc/llzkc/ir"

func structOps() []opDef {
	return []opDef{container(ir.StructDef), creation(ir.StructNew, structHead), {
		kind: ir.StructMember, attrs: []attrDef{symName(), required[ir.TypeAttr]("type")},
		parse: func(p *parser, op *ir.Op) {
			p.definedName(op)
			p.expect(':')
			set(op, "type", ir.TypeAttr{Type: p.typ()})
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.definedName(op)
			p.write(" : ", op.DeclaredType().String())
			p.attributes(op)
		},
	}, {
		kind: ir.StructReadM, operands: atLeast(1), results: exactly(1), attrs: withMapOperands(flatSymbol("member_name")),
		normalize: func(op *ir.Op) error {
			plain, err := normalizeMapOperands(op)
			if err != nil {
				return err
			}
			return exactly(1).check(plain, "operand")
		},
		parse: func(p *parser, op *ir.Op) {
			p.member(op)
			p.bracedMapGroups(op)
			p.loaded(op, structHead)
		},
		print: func(p *printer, op *ir.Op) {
			_, groups := op.SplitOperands()
			p.selected(op, "member_name")
			p.mapGroups(" {", groups, "}")
			p.loaded(op, structHead)
		},
	}, {
		kind: ir.StructWriteM, operands: exactly(2), attrs: []attrDef{flatSymbol("member_name")}, effect: true,
		parse: func(p *parser, op *ir.Op) {
			p.member(op)
			p.stored(op, structHead)
		},
		print: func(p *printer, op *ir.Op) {
			p.selected(op, "member_name")
			p.stored(op, structHead, op.Operands[1])
		},
	}}
}

func (p *parser) member(op *ir.Op) {
	set(op, "member_name", ir.SymbolRef{Path: []string{p.selected(op)}, Root: p.root.module})
}
