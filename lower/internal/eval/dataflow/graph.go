package dataflow

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A graph holds the single steps of the flow through some code. A Flow is found by searching it backwards.
type graph struct {
	analysis *Analysis
	// definitions has each value that the code defines, with its op. That of a block's argument is nil.
	definitions map[*ir.Value]*ir.Op
	inputs      map[*ir.Value][]*ir.Value // what flows directly into a value
	aliases     map[*ir.Value][]*ir.Value // the aggregates that a value may be another name for
	parents     map[*ir.Value]*ir.Value   // see Flow.Parent
	constrained []*ir.Value               // what flows directly into a constraint
	writes      []directWrite
}

// A directWrite is an op that writes to target, with what flows directly into it.
type directWrite struct {
	op     *ir.Op
	target *ir.Value
	inputs []*ir.Value
}

func newGraph(a *Analysis) *graph {
	return &graph{
		analysis:    a,
		definitions: map[*ir.Value]*ir.Op{},
		inputs:      map[*ir.Value][]*ir.Value{},
		aliases:     map[*ir.Value][]*ir.Value{},
		parents:     map[*ir.Value]*ir.Value{},
	}
}

func (g *graph) isFromOutside(v *ir.Value) bool {
	_, isDefined := g.definitions[v]
	return !isDefined
}

func (g *graph) isSource(v *ir.Value) bool { return g.isFromOutside(v) || g.parents[v] != nil }

// flowInto lets all inputs flow into each of the values.
func (g *graph) flowInto(values, inputs []*ir.Value) {
	for _, v := range values {
		g.inputs[v] = append(g.inputs[v], inputs...)
	}
}

// passOn records that each of the names may stand for the value in the same position.
func (g *graph) passOn(names, values []*ir.Value) {
	for i := range min(len(names), len(values)) {
		name := names[i]
		g.inputs[name] = append(g.inputs[name], values[i])
		g.aliases[name] = append(g.aliases[name], values[i])
	}
}

// addOps adds ops that run depending on the given conditions.
func (g *graph) addOps(ops []*ir.Op, conditions []*ir.Value) {
	budget := g.analysis.budget
	budget.Enter()
	defer budget.Leave()
	budget.Spend(len(ops))
	for _, op := range ops {
		for _, result := range op.Results {
			g.definitions[result] = op
		}
		g.addOp(op, conditions)
	}
}

func (g *graph) addOp(op *ir.Op, conditions []*ir.Value) {
	switch op.Kind {
	case ir.ArrayLen: // a length belongs to the type, and no value flows into it
	case ir.Specification: // it is never evaluated
	case ir.ConstrainEq, ir.ConstrainIn:
		g.constrained = append(g.constrained, slices.Concat(op.Operands, conditions)...)
	case ir.ArrayWrite, ir.ArrayInsert, ir.PodWrite:
		inputs := slices.Concat(op.Operands[1:], conditions)
		g.writes = append(g.writes, directWrite{op: op, target: op.Operands[0], inputs: inputs})
	case ir.ArrayRead, ir.ArrayExtract, ir.PodRead:
		g.addRead(op)
	case ir.ArithSelect:
		condition, ifTrue, ifFalse := op.Operands[:1], op.Operands[1:2], op.Operands[2:]
		g.flowInto(op.Results, condition)
		g.passOn(op.Results, ifTrue)
		g.passOn(op.Results, ifFalse)
	case ir.PolyUnifiableCast:
		g.passOn(op.Results, op.Operands)
	case ir.FunctionCall:
		g.addCall(op, conditions)
	default:
		g.addOtherOp(op, conditions)
	}
}

// addRead makes what is read out of a source a source itself, so that the rest of the aggregate does not count.
func (g *graph) addRead(op *ir.Op) {
	aggregate, indices := op.Operands[0], op.Operands[1:]
	if !g.isSource(aggregate) {
		g.flowInto(op.Results, op.Operands)
		return
	}
	g.parents[op.Results[0]] = aggregate
	g.flowInto(op.Results, indices)
}

// addOtherOp adds an op of any other kind, with the blocks that it has.
func (g *graph) addOtherOp(op *ir.Op, conditions []*ir.Value) {
	// These flow into all results, and decide whether the blocks run.
	deciding := op.Operands
	switch op.Kind {
	case ir.ScfFor:
		const bounds = 3 // the lower one, the upper one and the step
		body := op.Body(0)
		state := body.Args[1:] // the counter comes first
		deciding = op.Operands[:bounds]
		g.passOn(state, op.Operands[bounds:])
		g.passOn(state, Yielded(body))
		g.passOn(op.Results, state)
	case ir.ScfWhile:
		before, after := op.Body(0), op.Body(1)
		passed := Yielded(before)[1:] // the condition comes first
		deciding = Yielded(before)[:1]
		g.passOn(before.Args, op.Operands)
		g.passOn(before.Args, Yielded(after))
		g.passOn(after.Args, passed)
		g.passOn(op.Results, passed)
	default:
		for r := range op.Regions {
			g.passOn(op.Results, Yielded(op.Body(r)))
		}
	}
	g.flowInto(op.Results, deciding)
	for r := range op.Regions {
		b := op.Body(r)
		if b == nil {
			continue
		}
		for _, arg := range b.Args {
			g.definitions[arg] = nil
		}
		g.flowInto(b.Args, deciding)
		g.addOps(b.Ops, slices.Concat(conditions, deciding))
	}
}

// addCall follows the arguments through the callee. Without its flow, they all flow everywhere.
func (g *graph) addCall(call *ir.Op, conditions []*ir.Value) {
	body := bodyOfCallee(call)
	var callee *Flow
	if body != nil {
		callee = g.analysis.OfBlock(body)
	}
	constrains := g.analysis.Constrains(call)
	if constrains {
		g.constrained = append(g.constrained, conditions...)
	}
	if callee == nil {
		g.flowInto(call.Results, call.Operands)
		if constrains {
			g.constrained = append(g.constrained, call.Operands...)
		}
		return
	}
	// argumentsFor turns sources of the callee into the arguments that they are, or are parts of.
	argumentsFor := func(sources []*ir.Value) (arguments []*ir.Value) {
		for _, source := range sources {
			for callee.Parent(source) != nil {
				source = callee.Parent(source)
			}
			if i := slices.Index(body.Args, source); i >= 0 && i < len(call.Operands) {
				arguments = append(arguments, call.Operands[i])
			}
		}
		return arguments
	}
	for i := range min(len(callee.Yields), len(call.Results)) {
		g.flowInto(call.Results[i:i+1], argumentsFor(callee.Yields[i]))
	}
	g.constrained = append(g.constrained, argumentsFor(callee.Constrained)...)
	if constrains && calleeName(call) == "constrain" && len(call.Operands) > 0 {
		g.constrained = append(g.constrained, call.Operands[0]) // it says which component is constrained
	}
}

// Aliases returns a function that lists a value of b, and all that it may be another name for.
func (a *Analysis) Aliases(b *ir.Block) func(*ir.Value) []*ir.Value {
	g := newGraph(a)
	g.addOps(b.Ops, nil)
	return g.namesOf
}

// namesOf returns v and all that it may be another name for.
func (g *graph) namesOf(v *ir.Value) []*ir.Value {
	names := []*ir.Value{v}
	seen := map[*ir.Value]bool{v: true}
	for i := 0; i < len(names); i++ {
		for _, alias := range g.aliases[names[i]] {
			if !seen[alias] {
				seen[alias] = true
				names = append(names, alias)
			}
		}
	}
	return names
}

// sourcesOf walks back from some values, and returns the sources that it meets.
func (g *graph) sourcesOf(values ...*ir.Value) (sources []*ir.Value) {
	// A value that is met as the parent of a part is no source itself. But its inputs lead on: they are its
	// indices, and what the code writes to it.
	type visit struct {
		value    *ir.Value
		asParent bool
	}
	var queue []visit
	seen := map[visit]bool{}
	enqueue := func(next visit) {
		if next.value != nil && !seen[next] {
			seen[next] = true
			queue = append(queue, next)
		}
	}
	for _, v := range values {
		enqueue(visit{value: v})
	}
	for i := 0; i < len(queue); i++ {
		v := queue[i].value
		g.analysis.budget.Spend(1 + len(g.inputs[v]))
		if g.isSource(v) && !queue[i].asParent {
			sources = append(sources, v)
		}
		for _, input := range g.inputs[v] {
			enqueue(visit{value: input})
		}
		enqueue(visit{value: g.parents[v], asParent: true})
	}
	return sources
}
