package asm

import "github.com/llzkc/llzkc/ir"

func globalOps() []opDef {
	constant, reference := optional[ir.UnitAttr]("constant"), required[ir.SymbolRef]("name_ref")
	return []opDef{{
		kind:      ir.GlobalDef,
		attrs:     []attrDef{symName(), constant, required[ir.TypeAttr]("type"), optional[ir.Attr]("initial_value")},
		normalize: normalizeInitialValue,
		parse: func(p *parser, op *ir.Op) {
			p.constFlag(op)
			p.definedName(op)
			p.expect(':')
			set(op, "type", ir.TypeAttr{Type: p.typ()})
			if p.accept('=') {
				set(op, "initial_value", p.attribute())
			}
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.constFlag(op)
			p.definedName(op)
			p.write(" : ", op.DeclaredType().String())
			switch value := op.Attrs.Get("initial_value").(type) {
			case nil:
			case ir.ArrayAttr:
				p.write(" = [", commas(value, func(a ir.Attr) string { return spellInitial(a, scalarType(op)) }), "]")
			default:
				p.write(" = ", spellInitial(value, scalarType(op)))
			}
			p.attributes(op)
		},
	}, {
		kind: ir.GlobalRead, results: exactly(1), attrs: []attrDef{reference, constant},
		parse: func(p *parser, op *ir.Op) {
			p.constFlag(op)
			set(op, "name_ref", p.symbolRef())
			p.resultType(op, ':', anyHead)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.constFlag(op)
			p.write(" ", op.Attrs.Get("name_ref").String(), " : ", p.typesOf(op.Results...))
			p.attributes(op)
		},
	}, {
		kind: ir.GlobalWrite, operands: exactly(1), attrs: []attrDef{reference}, effect: true,
		parse: func(p *parser, op *ir.Op) {
			set(op, "name_ref", p.symbolRef())
			p.expect('=')
			p.typeOf(':', anyHead, p.operand(op))
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", op.Attrs.Get("name_ref").String(), " =")
			printTypedOperands(p, op)
		},
	}}
}

func (p *parser) constFlag(op *ir.Op) {
	if p.acceptWord("const") {
		set(op, "constant", ir.UnitAttr{})
	}
}

func (p *printer) constFlag(op *ir.Op) {
	if op.Attrs.Has("constant") {
		p.write(" const")
	}
}

func scalarType(global *ir.Op) ir.Type {
	if array, ok := global.DeclaredType().(*ir.ArrayType); ok {
		return array.Elem
	}
	return global.DeclaredType()
}

// normalizeInitialValue gives each number the kind of attribute that the global's type asks for.
func normalizeInitialValue(op *ir.Op) (err error) {
	value, t := op.Attrs.Get("initial_value"), scalarType(op)
	switch written := value.(type) {
	case nil:
		return nil
	case ir.ArrayAttr:
		list := make(ir.ArrayAttr, len(written))
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = constantOf(written[i], t)
		}
		value = list
	default:
		value, err = constantOf(written, t)
	}
	set(op, "initial_value", value)
	return err
}

// spellInitial leaves out what the global's type says.
func spellInitial(a ir.Attr, t ir.Type) string {
	if felt, ok := a.(ir.FeltAttr); ok && t == (ir.FeltType{Field: felt.Field}) {
		return felt.Value.String()
	}
	return bareInteger(a)
}
