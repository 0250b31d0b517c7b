package interpret

// This file applies operators: to constants at once, and else by leaving an expression.

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/system/field"
	scalarop "github.com/llzkc/llzkc/internal/system/scalar"
)

func (f *frame) unary(op syntax.Operator, x scalar) scalar {
	f.spend(1)
	switch {
	case !x.isKnown() && op == syntax.Negate:
		return scalar{degree: x.degree, computed: applyExpr(op, x.computed)}
	case !x.isKnown():
		return scalar{degree: opaque, computed: applyExpr(op, x.computed)}
	case op == syntax.Negate:
		return knownScalar(f.pool.Neg(x.constant))
	case op == syntax.Not:
		return knownScalar(truth(x.constant == field.Zero))
	}
	return knownScalar(f.pool.Not(x.constant))
}

func (f *frame) binary(e *syntax.Binary, x, y scalar) scalar {
	f.spend(1)
	switch {
	case x.isKnown() && y.isKnown():
		return knownScalar(f.fold(e, x.constant, y.constant))
	case e.Op == syntax.Div && y.isKnown() && x.degree != opaque:
		inverse := f.fold(e, field.One, y.constant)
		return scalar{degree: x.degree, computed: applyExpr(syntax.Mul, x.computed, constantExpr(inverse))}
	case e.Op == syntax.Pow && x.degree == linear && y.isKnown() && y.constant == f.pool.Int(2):
		return scalar{degree: quadratic, computed: applyExpr(syntax.Mul, x.computed, x.computed)}
	}
	return scalar{degree: degreeOf(e.Op, x.degree, y.degree), computed: applyExpr(e.Op, x.expr(), y.expr())}
}

// degreeOf returns the degree of "x op y". One row has room for one product, so a sum of two is opaque.
func degreeOf(op syntax.Operator, x, y degree) degree {
	switch op {
	case syntax.Add, syntax.Sub:
		if x != quadratic || y != quadratic {
			return max(x, y)
		}
	case syntax.Mul:
		if x == known || y == known {
			return max(x, y)
		}
		if x == linear && y == linear {
			return quadratic
		}
	}
	return opaque
}

// fold applies a binary operator to constants.
func (f *frame) fold(e *syntax.Binary, x, y field.Value) field.Value {
	pool := f.pool
	switch e.Op {
	case syntax.Add:
		return pool.Add(x, y)
	case syntax.Sub:
		return pool.Sub(x, y)
	case syntax.Equal:
		return truth(x == y)
	case syntax.NotEqual:
		return truth(x != y)
	case syntax.Less:
		return truth(pool.SignedLess(x, y))
	case syntax.LessEqual:
		return truth(!pool.SignedLess(y, x))
	case syntax.Greater:
		return truth(pool.SignedLess(y, x))
	case syntax.GreaterEqual:
		return truth(!pool.SignedLess(x, y))
	case syntax.And:
		return truth(x != field.Zero && y != field.Zero)
	case syntax.Or:
		return truth(x != field.Zero || y != field.Zero)
	}
	f.checkRightOperand(e, y)
	op := backendOps[e.Op]
	f.spend(op.ExtraSteps(pool.Field, x, y))
	result, err := scalarop.Apply(pool, op, x, y)
	if err != nil {
		f.failDivisionByZero(e) // the only way in which these ops fail
	}
	return result
}

// checkRightOperand refuses what circom cannot compute while it compiles, although its witness takes it for 0.
func (f *frame) checkRightOperand(e *syntax.Binary, y field.Value) {
	switch {
	case f.control.isUnchecked:
	case e.Op == syntax.Div && y == field.Zero:
		f.failDivisionByZero(e)
	case e.Op == syntax.ShiftLeft || e.Op == syntax.ShiftRight:
		_, fits := f.pool.Uint64(y)
		if !fits {
			_, fits = f.pool.Uint64(f.pool.Neg(y))
		}
		if !fits {
			f.failAt(e.Pos, "this shifts by %s bits, which is too many", shortNumber(f.pool.SignedText(y)))
		}
	}
}

func (f *frame) failDivisionByZero(e *syntax.Binary) { f.failAt(e.Pos, "this divides by zero") }

// backendOps has the operators whose constants are folded by the very code that computes the witness.
var backendOps = [...]scalarop.Op{
	syntax.Mul: scalarop.Mul, syntax.Div: scalarop.Div, syntax.Pow: scalarop.Pow,
	syntax.IntDiv: scalarop.UDiv, syntax.Mod: scalarop.UMod,
	syntax.ShiftLeft: scalarop.CircomShl, syntax.ShiftRight: scalarop.CircomShr,
	syntax.BitAnd: scalarop.And, syntax.BitOr: scalarop.Or, syntax.BitXor: scalarop.Xor,
}

func truth(holds bool) field.Value {
	if holds {
		return field.One
	}
	return field.Zero
}
