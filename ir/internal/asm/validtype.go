package asm

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

// typeUse is a type with the template whose parameters it may name.
type typeUse struct {
	typ      ir.Type
	template *ir.Op
}

func (v *verifier) valueType(value *ir.Value) error {
	if value == nil || value.Type == nil {
		return errors.New("a value has no type")
	}
	return v.typ(value.Type)
}

// typ checks the size of t and the symbols in it. A faulty type is reported once.
func (v *verifier) typ(t ir.Type) error {
	switch t.(type) {
	case ir.FeltType, ir.IndexType, ir.BoolType:
		return nil
	}
	use := typeUse{typ: t, template: v.template}
	valid, seen := v.checked[use]
	if valid {
		return nil
	}
	if seen {
		return errReported
	}
	err := types.CheckSize(t)
	if err == nil {
		err = v.typeParts(t)
	}
	v.checked[use] = err == nil
	return err
}

// typeIn checks a type that must be of class c.
func (v *verifier) typeIn(c class, what string, t ir.Type) error {
	if err := v.typ(t); err != nil {
		return err
	}
	return c.check(what, t)
}

func (v *verifier) typeParts(t ir.Type) error {
	switch t := t.(type) {
	case ir.TypeVar:
		if param := v.templateSymbol(t.Name); param == nil || param.Kind != ir.PolyParam {
			return fmt.Errorf("%s names no parameter of an enclosing template", t)
		}
	case *ir.ArrayType:
		for _, dim := range t.Dims {
			if ref, ok := dim.(ir.SymbolRef); ok {
				if _, err := v.constant(ref); err != nil {
					return err
				}
			}
		}
		return v.typeIn(aValue&^anArray|aNone, "an element of an array", t.Elem)
	case *ir.PodType:
		// As upstream, the symbols in a record are resolved only where a value of its type appears.
		if !leavesAre(aValue|aNone, t) {
			return fmt.Errorf("every record must be of an LLZK type, unlike in %.200s", t)
		}
	case *ir.StructType:
		def, err := t.Name.ResolveAs(ir.StructDef)
		if err != nil {
			return err
		}
		return v.templateArguments(def, t.Args)
	}
	return nil
}

// templateSymbol returns the parameter or expression called name of the enclosing template, or nil.
func (v *verifier) templateSymbol(name string) *ir.Op {
	if v.template == nil {
		return nil
	}
	if def := v.template.Child(name); def != nil && (def.Kind == ir.PolyParam || def.Kind == ir.PolyExpr) {
		return def
	}
	return nil
}

// constant resolves a symbol in a type to a poly.param, a poly.expr or a global.def.
func (v *verifier) constant(ref ir.SymbolRef) (*ir.Op, error) {
	if len(ref.Path) == 1 {
		if def := v.templateSymbol(ref.Path[0]); def != nil {
			return def, nil
		}
	}
	if def := ref.Resolve(); def != nil && def.Kind == ir.GlobalDef {
		return def, nil
	}
	return nil, fmt.Errorf("%s is not a global, or a parameter or expression of an enclosing template", ref)
}

func (v *verifier) templateArguments(def *ir.Op, args []ir.Attr) error {
	params := def.TemplateParams()
	if len(args) != len(params) {
		return fmt.Errorf("%s takes %s, not %d",
			ir.Symbol(def.SymbolName()), usertext.Count(len(params), "template argument"), len(args))
	}
	for i, arg := range args {
		if err := v.templateArgument(params[i], arg); err != nil {
			return err
		}
	}
	return nil
}

// templateArgument lets any number stand for any other, as frontends mix felts and indices here.
func (v *verifier) templateArgument(param *ir.Op, arg ir.Attr) error {
	restriction := param.DeclaredType()
	takesType := classOf(restriction) == aVariable
	switch arg := arg.(type) {
	case ir.Wildcard:
		return nil
	case ir.SymbolRef:
		_, err := v.constant(arg)
		return err
	case ir.TypeAttr:
		if restriction == nil || takesType || classOf(arg.Type) == aVariable {
			return v.typeIn(aValue|aNone, "a template argument", arg.Type)
		}
	case *ir.AffineMap:
		if len(arg.Results) != 1 {
			return fmt.Errorf("%.200s must have one result", arg)
		}
		if !takesType {
			return nil
		}
	default:
		if !takesType {
			return nil
		}
	}
	return fmt.Errorf("the parameter %s is of type %s, so it cannot be %.200s",
		ir.Symbol(param.SymbolName()), restriction, arg)
}

// parameterNamed returns the name in a one-part symbol or a type variable, and otherwise "".
func parameterNamed(a ir.Attr) string {
	if ref, ok := a.(ir.SymbolRef); ok && len(ref.Path) == 1 {
		return ref.Path[0]
	}
	attr, _ := a.(ir.TypeAttr)
	variable, _ := attr.Type.(ir.TypeVar)
	return variable.Name
}
