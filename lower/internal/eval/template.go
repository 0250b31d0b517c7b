package eval

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// templateExpression evaluates a poly.expr. One that has no value at compile time, as when it comes
// from llzk.nondet, is "?".
func (e *evaluator) templateExpression(expr *ir.Op, in *polymorphic.Instance) (ir.Attr, error) {
	outer := e.builder
	e.builder = &builder{mode: mode{constraining: true}, fn: &scalar.Func{}}
	results := e.invoke(callee{e.function(expr), in}, nil)
	for _, n := range e.fn.Nodes {
		if n.Op == scalar.Constrain || n.Op == scalar.ConstrainIn || n.Op == scalar.Call {
			e.failf("the expression %s may not add constraints or call functions", ir.Symbol(expr.SymbolName()))
		}
	}
	for i := range results {
		results[i] = e.untied(results[i]) // a template argument is no operand of a constraint
	}
	e.builder = outer
	switch {
	case len(results) != 1 || !results[0].kind.isScalar():
		return nil, ir.Errorf(expr.Pos, "the expression %s must yield one number", ir.Symbol(expr.SymbolName()))
	case results[0].dynamic:
		return ir.Wildcard{}, nil
	case results[0].kind == felt:
		return ir.FeltAttr{Value: e.pool.Big(results[0].bits)}, nil
	}
	return ir.IntAttr{Value: big.NewInt(int64(results[0].bits)), Type: ir.IndexType{}}, nil
}

func (e *evaluator) resolve(t ir.Type) ir.Type {
	switch t.(type) {
	case ir.FeltType, ir.IndexType, ir.BoolType:
		return t
	}
	resolved, err := e.frame.instance.Type(t)
	e.check(err)
	return resolved
}

func (e *evaluator) resultType(i int) ir.Type { return e.resolve(e.instr.op.Results[i].Type) }

func (e *evaluator) applyMap() value {
	m, _ := e.instr.op.Attrs.Get("map").(*ir.AffineMap)
	return e.evalMap(m)
}

// evalMap applies a map to the current op's group of map operands, which may depend on the witness.
func (e *evaluator) evalMap(m *ir.AffineMap) value {
	var group ir.MapOperands
	if _, groups := e.instr.op.SplitOperands(); len(groups) == 1 {
		group = groups[0]
	}
	if m == nil || len(m.Results) != 1 || m.NumDims != len(group.Dims) || m.NumSyms != len(group.Syms) {
		e.failf("the affine map must have one result, and as many operands as are given")
	}
	return e.evalAffine(m.Results[0], group)
}

func (e *evaluator) evalAffine(x *ir.AffineExpr, operands ir.MapOperands) value {
	switch x.Kind {
	case ir.AffineConst:
		return known(index, field.Value(x.Value))
	case ir.AffineDim:
		return e.as(index, e.frame.env[operands.Dims[x.Value].ID()])
	case ir.AffineSym:
		return e.as(index, e.frame.env[operands.Syms[x.Value].ID()])
	}
	a, b := e.evalAffine(x.X, operands), e.evalAffine(x.Y, operands)
	switch x.Kind {
	case ir.AffineAdd:
		return e.indexOp(ir.ArithAddI, a, b)
	case ir.AffineMul:
		return e.indexOp(ir.ArithMulI, a, b)
	case ir.AffineCeilDiv:
		return e.indexOp(ir.ArithCeilDivSI, a, b)
	case ir.AffineFloorDiv:
		return e.indexOp(ir.ArithFloorDivSI, a, b)
	}
	return e.indexOp(ir.ArithSubI, a, e.indexOp(ir.ArithMulI, e.indexOp(ir.ArithFloorDivSI, a, b), b))
}

func (e *evaluator) readConstant() value {
	ref, _ := e.instr.op.Attrs.Get("const_name").(ir.SymbolRef)
	constant, err := e.frame.instance.Constant(ref)
	e.check(err)
	if _, open := constant.(ir.Wildcard); open {
		return e.readOpenConstant(ref, kindOf(e.resultType(0)))
	}
	return e.literal(constant, kindOf(e.resultType(0)))
}

// cast converts scalars, because circom casts a type variable to index or i1 and then passes a felt.
func (e *evaluator) cast(v value, to ir.Type) value {
	k := kindOf(to)
	switch {
	case !v.kind.isScalar() || !k.isScalar() || k == v.kind:
		if v.kind == aggregate && v.at.isGrowing() {
			return v
		}
		if v.kind == aggregate && e.castsResult() {
			v = e.fitResult(v, to)
		}
		return e.conform(v, to)
	case k == felt:
		return e.toFelt("assert", v)
	case k == index:
		return e.toIndex("assert", v)
	case v.kind == index:
		return e.compareInts("ne", v, integer(0))
	}
	return e.compareFelts("ne", v, known(felt, 0))
}

// castsResult reports whether the current op casts to or from the type variable that a circom
// function returns.
func (e *evaluator) castsResult() bool {
	f, op := e.frame.function, e.instr.op
	if !f.fromCircom || f.def.Kind != ir.FunctionDef || len(f.def.FunctionType().Results) != 1 {
		return false
	}
	result, isVariable := f.def.FunctionType().Results[0].(ir.TypeVar)
	_, toVariable := op.Results[0].Type.(ir.TypeVar)
	return isVariable && toVariable && (op.Results[0].Type == ir.Type(result) || op.Operands[0].Type == ir.Type(result))
}

// conform checks a value against a type again, since a template that verifies may still be
// ill-typed for some arguments.
func (e *evaluator) conform(v value, t ir.Type) value {
	switch k := kindOf(t); {
	case k == unset:
	case v.kind == unset:
		return e.blank(t)
	case v.kind != k:
		e.failf("%s is given where %s is expected", v.kind, t)
	case v.isChoice():
		return e.mapAlternatives(v, func(v value) value { return e.conform(v, t) })
	case k == component && v.at.stored != nil && polymorphic.IsConcrete(t):
		if actual := v.at.stored.layout.structure; actual != e.structureOf(t) {
			e.failf("%s is given where %s is expected", actual.instance, t)
		}
	case k == aggregate:
		want := e.shapeOf(t)
		if v.at.isGrowing() {
			v = e.sized(*v.at, want).valueOf(aggregate)
		}
		if !fits(v.at.shape(), want) {
			e.failf("%s is given where %s is expected", v.at.shape().Type(), t)
		}
		if e.factsOf(want).concrete && !v.at.shape().Matches(want) {
			unboxed := e.newLocal(want)
			e.assign(unboxed, v)
			return unboxed.valueOf(aggregate)
		}
	}
	return v
}

// fits reports whether two shapes agree wherever both say something.
func fits(a, b *shape) bool {
	switch {
	case a == b:
		return true
	case a.IsLeaf() || b.IsLeaf():
		ka, kb := kindOf(a.Type()), kindOf(b.Type())
		return ka == kb || ka == unset || kb == unset
	case a.Element() != nil || b.Element() != nil:
		return a.Element() != nil && b.Element() != nil && a.Dims()[0] == b.Dims()[0] && fits(a.Element(), b.Element())
	case a.Records() != b.Records() || a.Records() > 0 && !sameRecords(a, b):
		return false
	}
	for i := range a.Records() {
		_, partA := a.Record(i)
		if _, partB := b.Record(i); !fits(partA, partB) {
			return false
		}
	}
	return true
}

// typeOf returns the type of v, which may say more than the declared one.
func (e *evaluator) typeOf(v value, declared ir.Type) ir.Type {
	t := e.resolve(declared)
	switch v = alternativesOf(v)[0].value; {
	case v.kind == aggregate:
		return e.sized(*v.at, nil).shape().Type()
	case kindOf(t) != unset:
	case v.kind == felt:
		return ir.FeltType{}
	case v.kind == index:
		return ir.IndexType{}
	case v.kind == boolean:
		return ir.BoolType{}
	}
	return t
}
