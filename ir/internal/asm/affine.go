package asm

import (
	"math"

	"github.com/llzkc/llzkc/ir"
)

// affineParser reads the expressions of one affine map.
type affineParser struct {
	*parser
	inputs map[string]*ir.AffineExpr // the map's dimensions and symbols, by name
}

func (p *parser) affineMap() *ir.AffineMap {
	a := affineParser{parser: p, inputs: map[string]*ir.AffineExpr{}}
	p.expectWord("affine_map")
	p.expect('<')
	m := &ir.AffineMap{NumDims: a.declare('(', ')', ir.AffineDim)}
	if p.kind == '[' {
		m.NumSyms = a.declare('[', ']', ir.AffineSym)
	}
	p.take(tokArrow, "'->'")
	p.list('(', ')', func() {
		// a + b + c is a tree as deep as it has operators. So sum and product count a level for each
		// operator and never leave it, and all those levels are given back here.
		depth := p.depth
		m.Results = append(m.Results, a.sum())
		p.depth = depth
	})
	p.expect('>')
	return m
}

// declare reads the names of the dimensions, or those of the symbols.
func (a affineParser) declare(opening, closing tokenKind, kind ir.AffineKind) (count int) {
	a.list(opening, closing, func() {
		if a.inputs[a.text()] != nil {
			a.failAt(a.start, "'%.60s' is declared twice in this affine map", a.text())
		}
		a.inputs[a.take(tokWord, "a name")] = &ir.AffineExpr{Kind: kind, Value: int64(count)}
		count++
	})
	return count
}

func (a affineParser) sum() *ir.AffineExpr {
	x := a.product()
	for a.kind == '+' || a.kind == '-' {
		minus := a.kind == '-'
		a.enter()
		a.next()
		y := a.product()
		if minus {
			y = negated(y)
		}
		x = &ir.AffineExpr{Kind: ir.AffineAdd, X: x, Y: y}
	}
	return x
}

func (a affineParser) product() *ir.AffineExpr {
	x := a.factor()
	for {
		var kind ir.AffineKind
		switch a.text() {
		case "*":
			kind = ir.AffineMul
		case "floordiv":
			kind = ir.AffineFloorDiv
		case "ceildiv":
			kind = ir.AffineCeilDiv
		case "mod":
			kind = ir.AffineMod
		default:
			return x
		}
		a.enter()
		a.next()
		x = &ir.AffineExpr{Kind: kind, X: x, Y: a.factor()}
	}
}

func (a affineParser) factor() *ir.AffineExpr {
	a.enter()
	defer a.leave()
	switch {
	case a.kind == tokInt:
		return &ir.AffineExpr{Value: a.integerIn(0, math.MaxInt64)}
	case a.accept('-'):
		return negated(a.factor())
	case a.accept('('):
		x := a.sum()
		a.expect(')')
		return x
	}
	input := a.inputs[a.text()]
	if input == nil {
		panic(a.expected("a number, or a dimension or symbol of this affine map"))
	}
	a.next()
	return input
}

func negated(x *ir.AffineExpr) *ir.AffineExpr {
	if x.Kind == ir.AffineConst {
		return &ir.AffineExpr{Value: -x.Value}
	}
	return &ir.AffineExpr{Kind: ir.AffineMul, X: x, Y: &ir.AffineExpr{Value: -1}}
}
