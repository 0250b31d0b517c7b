package asm

import "github.com/llzkc/llzkc/ir"

// genericOp reads `"name"(operands) ‹<{inherent}>› ‹({regions})› ‹{attributes}› : signature`.
func (p *parser) genericOp(op *ir.Op) {
	name := p.stringLiteral()
	p.refuseOldOp(name)
	if name == "" {
		p.fail("the name of an op cannot be empty")
	}
	p.table.setName(op, name)
	if op.Kind == ir.Module {
		// Whether it has llzk.lang shows only after its body. If it has none, ir.Op.Root passes over it.
		p.root = newRootScope(op)
	}
	p.operandsIn(op, '(', ')')
	if p.kind == '[' {
		p.failAt(p.start, "branches between blocks are not supported; use scf.if, scf.for or scf.while")
	}
	if p.accept('<') {
		op.Attrs = p.dictionary()
		p.expect('>')
	}
	if p.kind == '(' {
		p.list('(', ')', func() { p.region(op, nil) })
	}
	p.attributes(op)
	if op.Attrs.Has(verbatimAttr) {
		p.fail("the attribute %s is reserved", verbatimAttr)
	}
	p.signature(op, op.Operands)
}

func (p *printer) genericOp(op *ir.Op) {
	p.write(ir.StringAttr(op.Name()).String(), "(", p.uses(op.Operands...), ")")
	separator := " ("
	for i := range op.Regions {
		p.write(separator)
		p.labelledRegion(op, i)
		separator = ", "
	}
	if len(op.Regions) > 0 {
		p.write(")")
	}
	p.attributes(op)
	p.signature(op, op.Operands)
}
