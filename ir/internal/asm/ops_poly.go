package asm

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/ir"
)

func polyOps() []opDef {
	return []opDef{container(ir.PolyTemplate), container(ir.PolyExpr, ir.PolyYield), {
		kind: ir.PolyParam, attrs: []attrDef{symName(), optional[ir.TypeAttr]("type_opt")},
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
		kind: ir.PolyYield, operands: exactly(1), terminator: true,
		parse: func(p *parser, op *ir.Op) {
			p.typeOf(':', anyHead, p.operand(op))
			p.attributes(op)
		},
		print: printTypedOperands,
	}, {
		kind: ir.PolyReadConst, results: exactly(1), attrs: []attrDef{flatSymbol("const_name")},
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
		kind: ir.PolyApplyMap, operands: atLeast(0), results: exactly(1), result: always(ir.IndexType{}),
		attrs:     []attrDef{required[*ir.AffineMap]("map")},
		normalize: normalizeApplyMap,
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
		kind: ir.PolyUnifiableCast, operands: exactly(1), results: exactly(1),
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

// normalizeApplyMap drops numDims, which must repeat what the map says.
func normalizeApplyMap(op *ir.Op) error {
	m, ok := op.Attrs.Get("map").(*ir.AffineMap)
	if !ok || len(m.Results) != 1 {
		return errors.New("it needs an affine map with one result")
	}
	dims, given := op.Attrs.Get("numDims").(ir.IntAttr)
	if len(op.Operands) != m.NumDims+m.NumSyms || given && dims.Value.Cmp(big.NewInt(int64(m.NumDims))) != 0 {
		return fmt.Errorf("the map takes %s and %s", plural(m.NumDims, "dimension"), plural(m.NumSyms, "symbol"))
	}
	remove(op, "numDims")
	return nil
}
