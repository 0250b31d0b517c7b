package emit

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// feltOps has the operators that give a felt. In a circom module, LLZK's shifts and comparisons are circom's.
var feltOps = map[syntax.Operator]ir.Kind{
	syntax.Add: ir.FeltAdd, syntax.Sub: ir.FeltSub, syntax.Mul: ir.FeltMul, syntax.Div: ir.FeltDiv,
	syntax.Pow: ir.FeltPow, syntax.IntDiv: ir.FeltUIntDiv, syntax.Mod: ir.FeltUMod,
	syntax.ShiftLeft: ir.FeltShl, syntax.ShiftRight: ir.FeltShr,
	syntax.BitAnd: ir.FeltBitAnd, syntax.BitOr: ir.FeltBitOr, syntax.BitXor: ir.FeltBitXor,
	syntax.Negate: ir.FeltNeg, syntax.Complement: ir.FeltBitNot,
}

var predicates = map[syntax.Operator]string{
	syntax.Equal: "eq", syntax.NotEqual: "ne",
	syntax.Less: "lt", syntax.LessEqual: "le", syntax.Greater: "gt", syntax.GreaterEqual: "ge",
}

// value emits an expression that gives a felt or, for a Load, perhaps an array.
func (b *body) value(e *trace.Expr) *ir.Value {
	switch e.Kind {
	case trace.Constant:
		return b.operand(e).value
	case trace.Load:
		return b.load(e)
	}
	kind, givesFelt := feltOps[e.Op]
	if !givesFelt {
		return b.block.TypedOp(ir.CastToFelt, b.felt, b.condition(e))
	}
	return b.block.Op(kind, b.values(e.Args)...)
}

func (b *body) values(exprs []*trace.Expr) []*ir.Value {
	values := make([]*ir.Value, len(exprs))
	for i, e := range exprs {
		values[i] = b.value(e)
	}
	return values
}

// condition emits the i1 that says whether an expression is not 0.
func (b *body) condition(e *trace.Expr) *ir.Value {
	if e.Kind == trace.Apply {
		switch predicate, compares := predicates[e.Op]; {
		case compares:
			return b.block.Compare(predicate, b.value(e.Args[0]), b.value(e.Args[1]))
		case e.Op == syntax.And:
			return b.block.Op(ir.BoolAnd, b.condition(e.Args[0]), b.condition(e.Args[1]))
		case e.Op == syntax.Or:
			return b.block.Op(ir.BoolOr, b.condition(e.Args[0]), b.condition(e.Args[1]))
		case e.Op == syntax.Not:
			return b.block.Op(ir.BoolNot, b.condition(e.Args[0]))
		}
	}
	return b.block.Compare("ne", b.value(e), b.constant(field.Zero))
}

func (b *body) indices(exprs []*trace.Expr) []*ir.Value {
	indices := make([]*ir.Value, len(exprs))
	for i, e := range exprs {
		if e.Kind == trace.Index {
			indices[i] = b.operand(e).value
		} else {
			indices[i] = b.block.Op(ir.CastToIndex, b.value(e))
		}
	}
	return indices
}
