package asm

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

func globalOps() []opDef {
	constant := optional[ir.UnitAttr]("constant")
	reference := required[ir.SymbolRef]("name_ref")
	return []opDef{{
		kind:      ir.GlobalDef,
		attrs:     []attrDef{symName(), constant, required[ir.TypeAttr]("type"), optional[ir.Attr]("initial_value")},
		normalize: normalizeInitialValue, parents: []ir.Kind{ir.Module}, verify: verifyGlobal,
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
		kind: ir.GlobalRead, results: exactly(1), attrs: []attrDef{reference, constant}, external: true,
		verify: func(_ *verifier, op *ir.Op) error {
			if def := globalOf(op); def != nil && op.Attrs.Has("constant") && !def.Attrs.Has("constant") {
				return fmt.Errorf("%s is read as const, but is not defined so", ir.Symbol(def.SymbolName()))
			}
			return nil
		},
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
		external: true, needs: witness,
		verify: func(v *verifier, op *ir.Op) error {
			if def := globalOf(op); def != nil && def.Attrs.Has("constant") {
				return fmt.Errorf("%s is constant, so it cannot be written", ir.Symbol(def.SymbolName()))
			}
			return verifyStore(v, op)
		},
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

// readsConstant reports whether op is a `global.read const`.
func readsConstant(op *ir.Op) bool { return op.Kind == ir.GlobalRead && op.Attrs.Has("constant") }

func globalOf(access *ir.Op) *ir.Op { return access.Attrs.Get("name_ref").(ir.SymbolRef).Resolve() }

func verifyGlobal(v *verifier, op *ir.Op) error {
	t := op.DeclaredType()
	initial := op.Attrs.Get("initial_value")
	if err := v.typeIn(aValue, "a global", t); err != nil {
		return err
	}
	if !types.IsConcrete(t) {
		return fmt.Errorf("a global must have a concrete type, unlike %.200s", t)
	}
	array, isArray := t.(*ir.ArrayType)
	list, isList := initial.(ir.ArrayAttr)
	switch {
	case initial == nil && op.Attrs.Has("constant"):
		return errors.New("a constant needs a value")
	case initial == nil:
		return nil
	case !isArray:
		return verifyInitial(initial, t)
	case !isList:
		return errors.New("the value of an array is one flat list")
	}
	for _, element := range list {
		if err := verifyInitial(element, array.Elem); err != nil {
			return err
		}
	}
	return verifyElementCount(array, len(list))
}

func verifyInitial(value ir.Attr, t ir.Type) error {
	var has ir.Type
	switch value := value.(type) {
	case ir.FeltAttr:
		has = ir.FeltType{Field: value.Field}
	case ir.IntAttr:
		has = value.Type
	case ir.BoolAttr:
		has = ir.BoolType{}
	case ir.StringAttr:
		has = ir.StringType{}
	}
	if !types.Unify(has, t) {
		return fmt.Errorf("%.200s is not a value of type %.200s", value, t)
	}
	return nil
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

// scalarType returns the type of a global or, if that is an array, of its elements.
func scalarType(global *ir.Op) ir.Type {
	if array, ok := global.DeclaredType().(*ir.ArrayType); ok {
		return array.Elem
	}
	return global.DeclaredType()
}

// normalizeInitialValue gives each number the kind of attribute that the global's type asks for.
func normalizeInitialValue(op *ir.Op) error {
	written := op.Attrs.Get("initial_value")
	if written == nil {
		return nil
	}
	value, err := initialValueOf(written, scalarType(op))
	if err != nil {
		return err
	}
	set(op, "initial_value", value)
	return nil
}

// initialValueOf is constantOf for one value or a list.
func initialValueOf(written ir.Attr, t ir.Type) (ir.Attr, error) {
	list, isList := written.(ir.ArrayAttr)
	if !isList {
		return constantOf(written, t)
	}
	constants := make(ir.ArrayAttr, len(list))
	for i, element := range list {
		constant, err := constantOf(element, t)
		if err != nil {
			return nil, err
		}
		constants[i] = constant
	}
	return constants, nil
}

// spellInitial leaves out what the global's type says.
func spellInitial(a ir.Attr, t ir.Type) string {
	if felt, ok := a.(ir.FeltAttr); ok && t == (ir.FeltType{Field: felt.Field}) {
		return felt.Value.String()
	}
	return bareInteger(a)
}
