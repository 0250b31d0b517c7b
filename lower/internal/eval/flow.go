package eval

// This file reads the data flow through some code off its text, without evaluating it. It is for code
// that a known condition rules out: see skipped.go.

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A flow says which sources lead to what some code yields, constrains and writes. A source is a value
// from outside the code, or a part of one that the code reads. An aggregate that the code makes or
// passes to a function counts as a whole.
type flow struct {
	*flowGraph
	yields      [][]*ir.Value
	constrained []*ir.Value
	writes      []flowWrite
}

// A flowWrite is an op that writes to target, which is an aggregate from outside.
type flowWrite struct {
	op      *ir.Op
	target  *ir.Value
	sources []*ir.Value
}

type flowGraph struct {
	// definitions has each value that the code defines, with its op. That of a block's argument is nil.
	definitions map[*ir.Value]*ir.Op
	inputs      map[*ir.Value][]*ir.Value // what flows directly into a value
	aliases     map[*ir.Value][]*ir.Value // the aggregates that a value may be another name for
	// parents gives, for a source that is a part of another source, that other one.
	parents map[*ir.Value]*ir.Value

	constraintInputs []*ir.Value
	writeInputs      []flowWrite
}

// flowOf returns the flow through a block, whose arguments count as values from outside. It returns
// nil for the body of a function that is met again through its own calls.
func (e *evaluator) flowOf(b *ir.Block) *flow {
	f, seen := e.flows[b]
	if !seen {
		e.flows[b] = nil
		f = e.newFlow(b.Ops, yieldsOf(b))
		e.flows[b] = f
	}
	return f
}

func yieldsOf(b *ir.Block) []*ir.Value {
	if b == nil || len(b.Ops) == 0 || !slices.Contains(terminators[:], b.Ops[len(b.Ops)-1].Kind) {
		return nil
	}
	return b.Ops[len(b.Ops)-1].Operands
}

func (e *evaluator) newFlow(ops []*ir.Op, yields []*ir.Value) *flow {
	g := &flowGraph{
		definitions: map[*ir.Value]*ir.Op{}, parents: map[*ir.Value]*ir.Value{},
		inputs: map[*ir.Value][]*ir.Value{}, aliases: map[*ir.Value][]*ir.Value{},
	}
	e.addOps(g, ops, nil)
	f := &flow{flowGraph: g}
	for _, write := range g.writeInputs {
		for _, name := range g.namesOf(write.target) {
			g.inputs[name] = append(g.inputs[name], write.sources...)
			if g.isFromOutside(name) {
				f.writes = append(f.writes, flowWrite{write.op, name, write.sources})
			}
		}
	}
	for i := range f.writes {
		f.writes[i].sources = e.sourcesOf(g, f.writes[i].sources...)
	}
	for _, yield := range yields {
		f.yields = append(f.yields, e.sourcesOf(g, yield))
	}
	f.constrained = e.sourcesOf(g, g.constraintInputs...)
	return f
}

func (g *flowGraph) isFromOutside(v *ir.Value) bool {
	_, defined := g.definitions[v]
	return !defined
}

func (g *flowGraph) isSource(v *ir.Value) bool { return g.isFromOutside(v) || g.parents[v] != nil }

// addOps adds ops that run depending on the given conditions.
func (e *evaluator) addOps(g *flowGraph, ops []*ir.Op, conditions []*ir.Value) {
	e.nest()
	e.spend(len(ops))
	for _, op := range ops {
		for _, result := range op.Results {
			g.definitions[result] = op
		}
		switch op.Kind {
		case ir.ArrayLen, ir.Specification:
		case ir.ConstrainEq, ir.ConstrainIn:
			g.constraintInputs = append(g.constraintInputs, slices.Concat(op.Operands, conditions)...)
		case ir.ArrayWrite, ir.ArrayInsert, ir.PodWrite:
			written := slices.Concat(op.Operands[1:], conditions)
			g.writeInputs = append(g.writeInputs, flowWrite{op, op.Operands[0], written})
		case ir.ArrayRead, ir.ArrayExtract, ir.PodRead:
			g.addRead(op)
		case ir.ArithSelect:
			g.flowInto(op.Results, op.Operands[:1])
			g.passOn(op.Results, op.Operands[1:2])
			g.passOn(op.Results, op.Operands[2:])
		case ir.PolyUnifiableCast:
			g.passOn(op.Results, op.Operands)
		case ir.FunctionCall:
			e.addCall(g, op, conditions)
		default:
			e.addRegions(g, op, conditions)
		}
	}
	e.nesting--
}

// flowInto lets all inputs flow into each of the values.
func (g *flowGraph) flowInto(values, inputs []*ir.Value) {
	for _, v := range values {
		g.inputs[v] = append(g.inputs[v], inputs...)
	}
}

// passOn records that each of the names may stand for the value in the same position.
func (g *flowGraph) passOn(names, values []*ir.Value) {
	for i, name := range names[:min(len(names), len(values))] {
		g.inputs[name] = append(g.inputs[name], values[i])
		g.aliases[name] = append(g.aliases[name], values[i])
	}
}

func (g *flowGraph) addRead(op *ir.Op) {
	if !g.isSource(op.Operands[0]) {
		g.flowInto(op.Results, op.Operands)
		return
	}
	g.parents[op.Results[0]] = op.Operands[0]
	g.flowInto(op.Results, op.Operands[1:])
}

// addRegions adds an op of any other kind, with the blocks that it has.
func (e *evaluator) addRegions(g *flowGraph, op *ir.Op, conditions []*ir.Value) {
	deciding := op.Operands
	switch op.Kind {
	case ir.ScfFor:
		const bounds = 3 // the lower one, the upper one and the step
		body, initial := op.Body(0), op.Operands[bounds:]
		deciding = op.Operands[:bounds]
		g.passOn(body.Args[1:], initial)
		g.passOn(body.Args[1:], yieldsOf(body))
		g.passOn(op.Results, body.Args[1:])
	case ir.ScfWhile:
		before, after := op.Body(0), op.Body(1)
		deciding = yieldsOf(before)[:1]
		g.passOn(before.Args, op.Operands)
		g.passOn(before.Args, yieldsOf(after))
		g.passOn(after.Args, yieldsOf(before)[1:])
		g.passOn(op.Results, yieldsOf(before)[1:])
	default:
		for r := range op.Regions {
			g.passOn(op.Results, yieldsOf(op.Body(r)))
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
		e.addOps(g, b.Ops, slices.Concat(conditions, deciding))
	}
}

// addCall follows the arguments through the callee. Without its body, they all flow everywhere.
func (e *evaluator) addCall(g *flowGraph, call *ir.Op, conditions []*ir.Value) {
	body := bodyOfCallee(call)
	var callee *flow
	if body != nil {
		callee = e.flowOf(body)
	}
	constrains := e.isConstraining(call)
	if constrains {
		g.constraintInputs = append(g.constraintInputs, conditions...)
	}
	if callee == nil {
		g.flowInto(call.Results, call.Operands)
		if constrains {
			g.constraintInputs = append(g.constraintInputs, call.Operands...)
		}
		return
	}
	argumentsFor := func(sources []*ir.Value) (arguments []*ir.Value) {
		for _, source := range sources {
			for callee.parents[source] != nil {
				source = callee.parents[source]
			}
			if i := slices.Index(body.Args, source); i >= 0 && i < len(call.Operands) {
				arguments = append(arguments, call.Operands[i])
			}
		}
		return arguments
	}
	for i, sources := range callee.yields[:min(len(callee.yields), len(call.Results))] {
		g.flowInto(call.Results[i:i+1], argumentsFor(sources))
	}
	g.constraintInputs = append(g.constraintInputs, argumentsFor(callee.constrained)...)
	if constrains && calleeName(call) == "constrain" && len(call.Operands) > 0 {
		g.constraintInputs = append(g.constraintInputs, call.Operands[0]) // which component it is
	}
}

func calleeName(call *ir.Op) string {
	ref, _ := call.Attrs.Get("callee").(ir.SymbolRef)
	return ref.Path[len(ref.Path)-1]
}

// bodyOfCallee returns nil if the text of a call does not tell which code it runs.
func bodyOfCallee(call *ir.Op) *ir.Block {
	ref, _ := call.Attrs.Get("callee").(ir.SymbolRef)
	def := ref.Resolve()
	if def == nil || def.Kind != ir.FunctionDef || def.Attrs.Has("llzk.derived") {
		return nil
	}
	return def.Body(0)
}

// hasConstraint reports whether a block, or a function that it calls, has a constraint.
func (e *evaluator) hasConstraint(b *ir.Block) bool {
	found, seen := e.constrainsIn[b]
	if b == nil || seen {
		return found
	}
	e.nest()
	e.constrainsIn[b] = false // for a recursive call
	found = slices.ContainsFunc(b.Ops, e.isConstraining)
	e.constrainsIn[b] = found
	e.nesting--
	return found
}

func (e *evaluator) isConstraining(op *ir.Op) bool {
	switch op.Kind {
	case ir.ConstrainEq, ir.ConstrainIn:
		return true
	case ir.Specification:
		return false
	case ir.FunctionCall:
		if body := bodyOfCallee(op); body != nil {
			return e.hasConstraint(body)
		}
		return calleeName(op) == "constrain" || calleeName(op) == "product"
	}
	for r := range op.Regions {
		if e.hasConstraint(op.Body(r)) {
			return true
		}
	}
	return false
}

// namesOf returns v and all that it may be another name for.
func (g *flowGraph) namesOf(v *ir.Value) []*ir.Value {
	names, seen := []*ir.Value{v}, map[*ir.Value]bool{v: true}
	for i := 0; i < len(names); i++ {
		for _, alias := range g.aliases[names[i]] {
			if !seen[alias] {
				names, seen[alias] = append(names, alias), true
			}
		}
	}
	return names
}

// sourcesOf walks back from some values, and returns the sources that it meets.
func (e *evaluator) sourcesOf(g *flowGraph, values ...*ir.Value) (sources []*ir.Value) {
	// Of the parent of a part, only the indices and what the code writes to it lead on.
	type visit struct {
		value    *ir.Value
		asParent bool
	}
	var pending []visit
	seen := map[visit]bool{}
	add := func(asParent bool, values ...*ir.Value) {
		for _, v := range values {
			if next := (visit{v, asParent}); v != nil && !seen[next] {
				pending, seen[next] = append(pending, next), true
			}
		}
	}
	add(false, values...)
	for i := 0; i < len(pending); i++ {
		v := pending[i].value
		e.spend(1 + len(g.inputs[v]))
		if g.isSource(v) && !pending[i].asParent {
			sources = append(sources, v)
		}
		add(false, g.inputs[v]...)
		add(true, g.parents[v])
	}
	return sources
}
