package eval

// This file evaluates what depends on the arguments of a template: types, constants, expressions, affine maps and
// casts. Package polymorphic makes the instances.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// tryConcrete is the way out of what only circom's templated mode leaves open.
const tryConcrete = "if this is circom's output, compile it with --llzk concrete"

// evaluateExpression evaluates a poly.expr for package polymorphic. One that has no value at compile time, as when
// it comes from an llzk.nondet, is "?".
func (c *compilation) evaluateExpression(expr *ir.Op, in *polymorphic.Instance) (ir.Attr, error) {
	// The witness side would read an llzk.nondet, or anything else without a value, as 0.
	e := c.scratchEvaluator(constraintSide)
	results := e.invoke(callee{function: c.library.function(expr), instance: in}, nil)
	symbol := ir.Symbol(expr.SymbolName())
	for r := range scalar.Ref(e.emit.out.Len()) {
		if op := e.emit.out.Node(r).Op; op == scalar.Constrain || op == scalar.ConstrainIn || op == scalar.Call {
			c.cursor.failf("the expression %s may not add constraints or call functions", symbol)
		}
	}
	if len(results) != 1 || !results[0].kind.isScalar() {
		return nil, ir.Errorf(expr.Pos, "the expression %s must yield one number", symbol)
	}
	result := e.emit.untied(results[0]) // a template argument is no operand of a constraint
	switch {
	case result.isNode():
		return ir.Wildcard{}, nil
	case result.kind == felt:
		return ir.FeltAttr{Value: c.program.pool.Big(result.constant())}, nil
	}
	return indexAttr(int64(result.constant())), nil
}

// resolve replaces the parameters in a type by the arguments of the current instance.
func (e *evaluator) resolve(t ir.Type) ir.Type {
	switch t.(type) {
	case ir.FeltType, ir.IndexType, ir.BoolType:
		return t
	}
	resolved, err := e.cursor.frame.instance.Type(t)
	e.cursor.check(err)
	return resolved
}

// resultType returns the type of the current op's result.
func (e *evaluator) resultType() ir.Type { return e.resolve(e.cursor.op().Results[0].Type) }

// mappedResultType is resultType for an op that has a group of operands for each affine map in that type. For
// "array.new {(%n)} : !array.type<#identity x !F>", it is an array of %n felts.
func (e *evaluator) mappedResultType() ir.Type {
	const stepsToApplyMaps = 32
	op := e.cursor.op()
	_, groups := op.SplitOperands()
	if len(groups) == 0 {
		return e.resultType()
	}
	var large largeArguments
	t, err := polymorphic.ApplyMaps(op.Results[0].Type, func(i int, _ *ir.AffineMap) (dims, syms []int64, ok bool) {
		if i >= len(groups) {
			return nil, nil, false
		}
		if n, isFelt := e.feltArgument(groups[i]); isFelt {
			return large.passOrKeep(n)
		}
		return e.knownMapOperands(groups[i].Dims), e.knownMapOperands(groups[i].Syms), true
	})
	e.cursor.check(err)
	e.budget.Spend(stepsToApplyMaps)
	return e.resolve(large.fillIn(t))
}

func (e *evaluator) knownMapOperands(operands []*ir.Value) []int64 {
	numbers := make([]int64, len(operands))
	for i, operand := range operands {
		numbers[i] = e.emit.constantIndex(e.cursor.valueOf(operand), "an operand of an affine map in a type")
	}
	return numbers
}

// applyMap applies a map to the current op's one group of map operands. Those may depend on the witness.
func (e *evaluator) applyMap(m *ir.AffineMap) value {
	var group ir.MapOperands
	if _, groups := e.cursor.op().SplitOperands(); len(groups) == 1 {
		group = groups[0]
	}
	if m == nil || len(m.Results) != 1 || m.NumDims != len(group.Dims) || m.NumSyms != len(group.Syms) {
		e.cursor.failf("the affine map must have one result, and as many operands as are given")
	}
	return e.evaluateAffine(m.Results[0], group)
}

func (e *evaluator) evaluateAffine(x *ir.AffineExpr, operands ir.MapOperands) value {
	em := e.emit
	switch x.Kind {
	case ir.AffineConst:
		return known(index, field.Value(x.Value))
	case ir.AffineDim:
		return em.as(index, e.cursor.valueOf(operands.Dims[x.Value]))
	case ir.AffineSym:
		return em.as(index, e.cursor.valueOf(operands.Syms[x.Value]))
	}
	a := e.evaluateAffine(x.X, operands)
	b := e.evaluateAffine(x.Y, operands)
	switch x.Kind {
	case ir.AffineAdd:
		return em.indexOp(ir.ArithAddI, a, b)
	case ir.AffineMul:
		return em.indexOp(ir.ArithMulI, a, b)
	case ir.AffineCeilDiv:
		return em.indexOp(ir.ArithCeilDivSI, a, b)
	case ir.AffineFloorDiv:
		return em.indexOp(ir.ArithFloorDivSI, a, b)
	}
	// What is left is "a mod b", which is a - floor(a/b) * b.
	quotient := em.indexOp(ir.ArithFloorDivSI, a, b)
	return em.indexOp(ir.ArithSubI, a, em.indexOp(ir.ArithMulI, quotient, b))
}

// readConstant evaluates a poly.read_const.
func (e *evaluator) readConstant() value {
	ref, _ := e.cursor.op().Attrs.Get("const_name").(ir.SymbolRef)
	instance := e.cursor.frame.instance
	constant, err := instance.Constant(ref)
	e.cursor.check(err)
	k := kindOf(e.resultType())
	if _, isOpen := constant.(ir.Wildcard); !isOpen {
		return e.emit.literal(constant, k)
	}
	if size, found := e.readSharedSize(ref, k); found {
		return size
	}
	if !e.uses(UnusedOpenConstants) || !k.isScalar() {
		e.cursor.failf("%s has no value at compile time in %s", ref, instance)
	}
	return e.openConstant(ref, k)
}

// cast evaluates a poly.unifiable_cast.
func (e *evaluator) cast(v value, to ir.Type) value {
	k := kindOf(to)
	switch {
	case v.kind.isScalar() && k.isScalar() && k != v.kind:
		return e.convertScalar(v, k)
	case v.isGrowing():
		return v // it must stay the same array, so that it can go on growing
	}
	return e.storage.conform(e.resizeResult(v, to), to)
}

// convertScalar gives a scalar another kind. A type variable may stand for a felt and yet be cast to index or i1,
// as circom does for an argument that is used as an index or a condition.
func (e *evaluator) convertScalar(v value, to kind) value {
	switch {
	case to == felt:
		return e.emit.toFelt(mustFit, v)
	case to == index:
		return e.emit.toIndex(mustFit, v)
	case v.kind == index:
		return e.emit.compareInts("ne", v, knownIndex(0))
	}
	return e.emit.compareFelts(e.arithmetic(), "ne", v, known(felt, 0))
}

// typeOf returns the type of v, which may say more than the declared one.
func (e *evaluator) typeOf(v value, declared ir.Type) ir.Type {
	t := e.resolve(declared)
	v = v.alternatives()[0].value
	switch {
	case v.kind == aggregate:
		return e.storage.sized(v.place(), nil).shape().Type()
	case kindOf(t) != unset:
		return t
	case v.kind == felt:
		return ir.FeltType{}
	case v.kind == index:
		return ir.IndexType{}
	case v.kind == boolean:
		return ir.BoolType{}
	}
	return t
}
