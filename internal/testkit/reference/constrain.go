package reference

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A checker runs the constraints of a program on one assignment.
type checker struct {
	*machine
	wires *assignment
	// verdict is failed once a constraint is false, and doubtful once one has a doubtful operand.
	verdict taint
}

// An activation is one call of a function with constraints.
type activation struct {
	*checker
	path
	self   datum // the component that the function belongs to, if any
	params templateParams
	values []datum // by ID
}

// constrain checks the constraints of a component.
func (c *checker) constrain(self datum, inputs []datum, p path) {
	function, firstInput := self.component.constraints()
	if firstInput > 0 {
		inputs = slices.Concat([]datum{self}, inputs)
	}
	// What the function reads from self has its mark. Its other constraints are only in doubt.
	if self.onWire {
		p = p.under(self.passedOver())
	}
	activation{c, p, self, self.component.params, make([]datum, function.NumValues())}.run(function.Body(0), inputs)
}

// run returns the operands of the block's terminator.
func (a activation) run(b *ir.Block, args []datum) (operands []datum) {
	if b == nil {
		return nil
	}
	for i, arg := range b.Args {
		a.values[arg.ID()] = args[i]
	}
	for n, op := range b.Ops {
		operands = make([]datum, len(op.Operands))
		for i, operand := range op.Operands {
			operands[i] = a.values[operand.ID()]
		}
		if n == len(b.Ops)-1 {
			break
		}
		results := a.execute(op, operands)
		if a.verdict == failed {
			return nil
		}
		for i, result := range results {
			a.values[op.Results[i].ID()] = result
		}
	}
	return operands
}

func (a activation) execute(op *ir.Op, in []datum) []datum {
	switch op.Kind {
	case ir.ConstrainEq:
		a.require(in[0].equals(in[1]), in)
	case ir.ConstrainIn:
		a.require(slices.ContainsFunc(in[0].parts, func(part *datum) bool { return part.equals(in[1]) }), in)
	case ir.ArrayWrite, ir.ArrayInsert:
		a.write(in[0], in[1:len(in)-1], in[len(in)-1])
	case ir.PodWrite:
		a.write(in[0], recordIndex(op), in[1])
	case ir.BoolAssert, ir.StructWriteM: // these only concern the honest prover
	case ir.FunctionCall:
		return a.call(op.Attrs.Get("callee").(ir.SymbolRef).Resolve(), in)
	case ir.ScfIf:
		return a.branch(op, in[0], 1-in[0].number.Sign())
	case ir.ScfIndexSwitch:
		isLabel := func(label ir.Attr) bool { return ir.Number(label).Cmp(in[0].number) == 0 }
		// The default arm comes first, and is where an index of -1 leads.
		return a.branch(op, in[0], 1+slices.IndexFunc(op.Attrs.Get("cases").(ir.ArrayAttr), isLabel))
	case ir.ScfFor:
		return a.loop(op, in)
	default:
		return []datum{a.evaluate(op, in)}
	}
	return nil
}

func (a activation) require(holds bool, operands []datum) {
	if !holds && !a.untaken {
		a.verdict = failed
	}
	for _, operand := range operands {
		a.verdict = max(a.verdict, a.under(operand.worst()).taint)
		if !operand.isAggregate() {
			a.verdict = max(a.verdict, operand.taint)
		}
	}
}

// call follows the data flow through the callee, so an argument that it ignores has no effect.
func (a activation) call(function *ir.Op, args []datum) []datum {
	if function.Parent().Kind != ir.StructDef {
		callee := activation{checker: a.checker, path: a.path, values: make([]datum, function.NumValues())}
		return callee.run(function.Body(0), args)
	}
	if function.SymbolName() != "constrain" {
		panic(failure{ir.Errorf(function.Pos, "the reference does not know calls of @%s", function.SymbolName())})
	}
	a.constrain(args[0], args[1:], a.path)
	return nil
}

// branch runs the taken arm of op, and the other arms as untaken.
func (a activation) branch(op *ir.Op, condition datum, taken int) []datum {
	inside := a
	inside.path = a.under(condition.mark)
	results := inside.run(op.Body(taken), nil)
	if a.Circom && !condition.onWire {
		return results // in circom's output, nothing flows through an arm that a known condition rules out
	}
	inside.untaken = true
	for arm := range op.Regions {
		if arm != taken && a.verdict != failed {
			for i, other := range inside.run(op.Body(arm), nil) {
				results[i] = results[i].chosenOver(other)
				if other.isAggregate() {
					results[i] = results[i].marked(other.worst().passedOver())
				} else {
					results[i] = results[i].marked(other.mark)
				}
			}
		}
	}
	for i := range results {
		results[i] = results[i].marked(condition.mark)
	}
	return results
}

// loop runs an scf.for with constant bounds. A constraint may depend on no other.
func (a activation) loop(op *ir.Op, in []datum) []datum {
	lower, upper, step, state := in[0], in[1], in[2], in[3:]
	if lower.onWire || upper.onWire || step.onWire {
		panic(unknownOp(op))
	}
	if len(state) == 0 && len(op.Body(0).Ops) == 1 {
		return nil // the body is only its terminator
	}
	if a.untaken {
		return a.untakenLoop(op, state)
	}
	for i := lower.number.Int64(); i < upper.number.Int64() && a.verdict != failed; i += step.number.Int64() {
		state = a.run(op.Body(0), slices.Concat([]datum{constant(int(i))}, state))
	}
	return state
}

// untakenLoop follows the data flow through any number of rounds, which casts doubt on the results.
func (a activation) untakenLoop(op *ir.Op, state []datum) []datum {
	for i := range state {
		state[i].mark = state[i].passedOver()
	}
	const rounds = 2 // the second shows where the results of the first lead
	for range rounds {
		verdict := a.verdict
		following := a.run(op.Body(0), slices.Concat([]datum{constant(0)}, state))
		a.verdict = max(verdict, min(a.verdict, doubtful))
		for i, other := range following {
			state[i] = state[i].chosenOver(other)
		}
	}
	return state
}

func (a activation) evaluate(op *ir.Op, in []datum) datum {
	t := op.Results[0].Type
	switch op.Kind {
	case ir.FeltConst, ir.ArithConstant:
		return datum{number: a.literal(op.Attrs.Get("value"), t).number}
	case ir.PolyReadConst:
		return datum{number: a.params.integer(op.Attrs.Get("const_name"))}
	case ir.StructNew:
		return a.self
	case ir.StructReadM:
		return a.member(in[0].component, op.Attrs.Text("member_name")).marked(in[0].mark)
	case ir.ArithSelect:
		return selectOf(in[0], in[1], in[2])
	case ir.ArrayNew, ir.PodNew:
		return a.newAggregate(t, in)
	case ir.ArrayRead, ir.ArrayExtract:
		return a.read(in[0], in[1:], t)
	case ir.PodRead:
		return a.read(in[0], recordIndex(op), t)
	}
	if len(in) == 0 || in[0].number == nil {
		panic(unknownOp(op))
	}
	first, last := in[0], in[len(in)-1]
	operands := first.join(last.mark)
	result, err := a.try(op, first.number, last.number)
	switch {
	case err != nil:
		return constant(0).marked(operands.join(a.failure()))
	case result == nil:
		panic(unknownOp(op))
	}
	return datum{mark: operands, number: result.number}
}

// try evaluates an op on scalars. It returns an error if the op fails, and nil for an unknown op.
func (c *checker) try(op *ir.Op, a, b *big.Int) (result *value, err error) {
	defer catch(&err)
	if op.Kind == ir.FeltDiv || op.Kind == ir.FeltInv {
		divisor(b) // only @compute takes the quotient to be 0
	}
	return c.arithmetic(op, a, b), nil
}

// selectOf gives a scalar the marks of all three operands. Of an aggregate that a wire decides against,
// the elements only cast doubt.
func selectOf(condition, then, otherwise datum) datum {
	chosen, other := then, otherwise
	if condition.is(0) {
		chosen, other = otherwise, then
	}
	if chosen.isAggregate() && !condition.onWire {
		chosen = chosen.shadowedBy(other)
	}
	if chosen.isAggregate() {
		return chosen.chosenOver(other).marked(condition.mark)
	}
	return chosen.marked(other.join(condition.mark))
}

// blank returns a datum of type t with 0 for each scalar.
func (a activation) blank(t ir.Type) datum {
	return a.build(t, a.params, func(ir.Type) datum { return constant(0) })
}

// newAggregate takes all elements of an array, or all records of a POD in the order of its type.
func (a activation) newAggregate(t ir.Type, operands []datum) datum {
	aggregate := a.blank(t)
	leaves := aggregate.leaves()
	for _, operand := range operands {
		copied := operand.snapshot()
		for _, leaf := range copied.leaves() {
			*leaves[0] = *leaf
			leaves = leaves[1:]
		}
	}
	return aggregate
}

// read returns a copy of the part of an aggregate that the indices select. The part has type t.
func (a activation) read(aggregate datum, indices []datum, t ir.Type) datum {
	position, inBounds := locate(aggregate, indices)
	if a.untaken {
		// The aggregate counts as a whole, and the taken arm may have changed it.
		return a.blank(t).marked(position.join(aggregate.worst()).passedOver()).snapshot()
	}
	if !inBounds {
		inherited := position.join(aggregate.worst().passedOver())
		return a.blank(t).marked(inherited.join(a.failure())).snapshot()
	}
	for _, index := range indices {
		aggregate = aggregate.part(index)
	}
	return aggregate.snapshot()
}

// recordIndex gives the record that a POD op names as if it were an index into an array.
func recordIndex(op *ir.Op) []datum {
	return []datum{constant(recordPosition(op.Operands[0].Type, op.Attrs.Text("record_name")))}
}
