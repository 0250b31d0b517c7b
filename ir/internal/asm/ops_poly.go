package asm

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/types"
)

func polyOps() []opDef {
	template := container(ir.PolyTemplate).within(ir.Module)
	expr := container(ir.PolyExpr, ir.PolyYield).within(ir.PolyTemplate).checkedBy(verifyTemplateSymbol)
	return []opDef{template, expr, {
		kind: ir.PolyParam, attrs: []attrDef{symName(), optional[ir.TypeAttr]("type_opt")},
		parents: []ir.Kind{ir.PolyTemplate}, verify: verifyTemplateSymbol,
		parse: func(p *parser, op *ir.Op) {
			p.definedName(op)
			if p.accept(':') {
				set(op, "type_opt", ir.TypeAttr{Type: p.typ()})
			}
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.definedName(op)
			if t := op.DeclaredType(); t != nil {
				p.write(" : ", t.String())
			}
			p.attributes(op)
		},
	}, {
		kind: ir.PolyYield, operands: exactly(1), terminator: true, takes: []class{aNumber},
		parse: func(p *parser, op *ir.Op) {
			p.typeOf(':', anyHead, p.operand(op))
			p.attributes(op)
		},
		print: printTypedOperands,
	}, {
		kind: ir.PolyReadConst, results: exactly(1), attrs: []attrDef{flatSymbol("const_name")},
		gives: aNumber, verify: verifyReadConst,
		parse: func(p *parser, op *ir.Op) {
			set(op, "const_name", p.symbolRef())
			p.resultType(op, ':', anyHead)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", op.Attrs.Get("const_name").String(), " : ", p.typesOf(op.Results...))
			p.attributes(op)
		},
	}, {
		kind: ir.PolyApplyMap, operands: atLeast(0), results: exactly(1), derived: true,
		attrs:     []attrDef{required[*ir.AffineMap]("map")},
		normalize: normalizeApplyMap, takes: []class{anIndex},
		parse: func(p *parser, op *ir.Op) {
			dims, _ := p.mapGroup(op)
			set(op, "numDims", ir.IntAttr{Value: big.NewInt(int64(dims))})
			set(op, "map", p.attribute())
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			_, groups := op.SplitOperands()
			p.mapGroups("", groups, " "+op.Attrs.Get("map").String())
			p.attributes(op)
		},
	}, {
		kind: ir.PolyUnifiableCast, operands: exactly(1), results: exactly(1), takes: []class{aValue}, gives: aValue,
		verify: func(_ *verifier, op *ir.Op) error {
			if from, to := op.Operands[0].Type, op.Results[0].Type; !types.Unify(from, to) {
				return fmt.Errorf("%.200s and %.200s do not unify", from, to)
			}
			return nil
		},
		parse: func(p *parser, op *ir.Op) {
			p.operand(op)
			p.signature(op, op.Operands)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", p.uses(op.Operands...))
			p.signature(op, op.Operands)
			p.attributes(op)
		},
	}}
}

// verifyTemplateSymbol checks a parameter or an expression. Its name must not hide one of the root module.
func verifyTemplateSymbol(v *verifier, op *ir.Op) error {
	if other := op.Lookup(op.SymbolName()); other != nil {
		fault := ir.Errorf(op.Pos, "%s: the root module also defines %s", op.Name(), ir.Symbol(op.SymbolName()))
		fault.Notes = []ir.Note{{Pos: other.Pos, Msg: "the other definition is here"}}
		return fault
	}
	if t := op.DeclaredType(); t != nil {
		return v.typeIn(aNumber, "a parameter", t)
	}
	return nil
}

func verifyReadConst(v *verifier, op *ir.Op) error {
	name := op.Attrs.Text("const_name")
	switch def := v.templateSymbol(name); {
	case def == nil:
		return fmt.Errorf("%s is not a parameter or expression of an enclosing template", ir.Symbol(name))
	case def.Kind == ir.PolyExpr && v.body != nil && v.body.Kind == ir.PolyExpr:
		return fmt.Errorf("an expression cannot read the expression %s", ir.Symbol(name))
	case def.Kind == ir.PolyExpr && def.Body(0) != nil && len(def.Body(0).Ops) > 0:
		return unifying("result", op.Results, typesOf(terminatorOf(def.Body(0)).Operands))
	case def.DeclaredType() == ir.TypeVar{Name: name}:
		return fmt.Errorf("%s stands for a type, which has no value", ir.Symbol(name))
	case def.DeclaredType() != nil:
		return unify("the result", op.Results[0].Type, def.DeclaredType())
	}
	return nil
}

// normalizeApplyMap drops numDims, which must repeat what the map says.
func normalizeApplyMap(op *ir.Op) error {
	m, ok := op.Attrs.Get("map").(*ir.AffineMap)
	if !ok || len(m.Results) != 1 {
		return errors.New("it needs an affine map with one result")
	}
	dims, given := op.Attrs.Get("numDims").(ir.IntAttr)
	if len(op.Operands) != m.NumDims+m.NumSyms || given && dims.Value.Cmp(big.NewInt(int64(m.NumDims))) != 0 {
		return fmt.Errorf("the map takes %s and %s",
			usertext.Count(m.NumDims, "dimension"), usertext.Count(m.NumSyms, "symbol"))
	}
	remove(op, "numDims")
	return nil
}
