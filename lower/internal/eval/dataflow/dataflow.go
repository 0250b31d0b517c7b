// Package dataflow reads off the text of some LLZK which values flow into what it yields, constrains and writes.
//
// The evaluator needs that for code which it does not evaluate, such as an arm that a known condition rules out.
// In this arm, for example,
//
//	%element = array.read %table[%i] : <4 x !F>, !F
//	%sum = felt.add %element, %x : !F, !F
//	array.write %out[%i] = %y : <4 x !F>, !F
//	scf.yield %sum : !F
//
// %x, %element and %i flow into the yield, and %i and %y flow into a write to %out.
//
// The answers are given as sources. A source is a value from outside the code, such as %x, or a part that the code
// reads out of a source, such as %element, whose parent is %table. So the other elements of %table flow nowhere.
// An aggregate that the code makes, or passes to a function, counts as a whole.
package dataflow

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/budget"
)

// An Analysis finds the flows in one module, and remembers them.
type Analysis struct {
	budget      *budget.Budget
	blocks      map[*ir.Block]*Flow
	loops       map[*ir.Op]*Flow
	constraints map[*ir.Block]bool // the answers of HasConstraint
}

// New returns an analysis that spends from the given budget.
func New(b *budget.Budget) *Analysis {
	return &Analysis{
		budget:      b,
		blocks:      map[*ir.Block]*Flow{},
		loops:       map[*ir.Op]*Flow{},
		constraints: map[*ir.Block]bool{},
	}
}

// A Flow says which sources lead to what some code yields, constrains and writes.
type Flow struct {
	// Yields has the sources of each value that the code yields.
	Yields [][]*ir.Value
	// Constrained has the sources that lead to a constraint.
	Constrained []*ir.Value
	// Writes are the writes to aggregates from outside.
	Writes []Write

	graph *graph
}

// A Write is an op that may write to Target. Sources lead to the value, the indices or the conditions of the write.
type Write struct {
	Op      *ir.Op
	Target  *ir.Value
	Sources []*ir.Value
}

// IsFromOutside reports whether the code uses v without defining it.
func (f *Flow) IsFromOutside(v *ir.Value) bool { return f.graph.isFromOutside(v) }

// Definition returns the op within the code whose result v is, or nil.
func (f *Flow) Definition(v *ir.Value) *ir.Op { return f.graph.definitions[v] }

// Parent returns the source that the code reads a source out of, or nil for a source from outside.
func (f *Flow) Parent(source *ir.Value) *ir.Value { return f.graph.parents[source] }

// OfBlock returns the flow through a block, whose arguments count as values from outside.
func (a *Analysis) OfBlock(b *ir.Block) *Flow {
	f, isKnown := a.blocks[b]
	if !isKnown {
		a.blocks[b] = nil // what a function gets that meets its own body again, through a recursive call
		f = a.newFlow(b.Ops, Yielded(b))
		a.blocks[b] = f
	}
	return f
}

// OfLoop returns the flow through an scf.for or an scf.while, in any number of rounds. It has no Yields.
func (a *Analysis) OfLoop(loop *ir.Op) *Flow {
	f := a.loops[loop]
	if f == nil {
		f = a.newFlow([]*ir.Op{loop}, nil)
		a.loops[loop] = f
	}
	return f
}

func (a *Analysis) newFlow(ops []*ir.Op, yielded []*ir.Value) *Flow {
	g := newGraph(a)
	g.addOps(ops, nil)
	f := &Flow{graph: g}
	// A write reaches every name that its target may have, so those edges must be there before any search.
	var outward []directWrite
	for _, write := range g.writes {
		for _, name := range g.namesOf(write.target) {
			g.inputs[name] = append(g.inputs[name], write.inputs...)
			if g.isFromOutside(name) {
				outward = append(outward, directWrite{op: write.op, target: name, inputs: write.inputs})
			}
		}
	}
	for _, write := range outward {
		f.Writes = append(f.Writes, Write{Op: write.op, Target: write.target, Sources: g.sourcesOf(write.inputs...)})
	}
	for _, v := range yielded {
		f.Yields = append(f.Yields, g.sourcesOf(v))
	}
	f.Constrained = g.sourcesOf(g.constrained...)
	return f
}

// IsTerminator reports whether an op of this kind ends a block, and hands its operands to the op around it.
func IsTerminator(kind ir.Kind) bool {
	switch kind {
	case ir.FunctionReturn, ir.ScfYield, ir.ScfCondition, ir.BoolYield, ir.PolyYield:
		return true
	}
	return false
}

// Yielded returns the operands of a block's terminator. The block may be nil, or have none.
func Yielded(b *ir.Block) []*ir.Value {
	if b == nil || len(b.Ops) == 0 {
		return nil
	}
	last := b.Ops[len(b.Ops)-1]
	if !IsTerminator(last.Kind) {
		return nil
	}
	return last.Operands
}

// HasConstraint reports whether a block, or a function that it calls, has a constraint. The block may be nil.
func (a *Analysis) HasConstraint(b *ir.Block) bool {
	found, isKnown := a.constraints[b]
	if b == nil || isKnown {
		return found
	}
	a.budget.Enter()
	defer a.budget.Leave()
	a.constraints[b] = false // the answer for a recursive call
	found = slices.ContainsFunc(b.Ops, a.Constrains)
	a.constraints[b] = found
	return found
}

// Constrains reports whether an op is a constraint, or has one in its regions or its callee.
func (a *Analysis) Constrains(op *ir.Op) bool {
	switch op.Kind {
	case ir.ConstrainEq, ir.ConstrainIn:
		return true
	case ir.Specification:
		return false
	case ir.FunctionCall:
		if body := bodyOfCallee(op); body != nil {
			return a.HasConstraint(body)
		}
		return calleeName(op) == "constrain" || calleeName(op) == "product"
	}
	for r := range op.Regions {
		if a.HasConstraint(op.Body(r)) {
			return true
		}
	}
	return false
}

func calleeName(call *ir.Op) string {
	ref, _ := call.Attrs.Get("callee").(ir.SymbolRef)
	return ref.Path[len(ref.Path)-1]
}

// bodyOfCallee returns nil if the text of a call does not tell which code it runs. That is so for a function of a
// type parameter, and for a derived function, in whose place the written one runs.
func bodyOfCallee(call *ir.Op) *ir.Block {
	ref, _ := call.Attrs.Get("callee").(ir.SymbolRef)
	def := ref.Resolve()
	if def == nil || def.Kind != ir.FunctionDef || def.Attrs.Has("llzk.derived") {
		return nil
	}
	return def.Body(0)
}
