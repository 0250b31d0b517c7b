package lower

import (
	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/r1cs"
	"github.com/llzkc/llzkc/internal/scalar"
	"github.com/llzkc/llzkc/internal/witness"
)

// A frame is one call of a scalar function.
type frame struct {
	fn      *scalar.Func
	plan    *plan
	values  []expr
	results []expr // of the last call made
	caller  *frame
	site    uint32 // of the call
}

func (f *frame) value(r scalar.Ref) expr { return f.values[f.plan.slot[r]] }

// call lowers a function. All of it reaches a constraint, since the program is a slice.
func (l *lowering) call(function int, args []expr) (results []expr) {
	fn := l.program.Funcs[function]
	if fn.Recursive {
		l.failf("a constraint depends on a recursion whose depth depends on the witness; compute the result in @compute and constrain it")
	}
	if l.plans[function] == nil {
		l.plans[function] = newPlan(fn)
	}
	f := &frame{fn: fn, plan: l.plans[function], caller: l.frame, site: l.origin.Site}
	base, outer := len(l.values), l.origin
	l.values = append(l.values, make([]expr, f.plan.slots)...)
	f.values = l.values[base:]
	copy(f.values, args)
	if fn.Component != nil {
		l.origin.Component = uint32(len(l.wiring.Components))
		l.wiring.Components = append(l.wiring.Components, witness.Component{Address: args[0].address(), Layout: fn.Component})
	}
	l.frame = f
	l.spend(len(fn.Nodes))
	for _, i := range f.plan.eager {
		n := &fn.Nodes[i]
		l.origin.Site = n.Site
		if n.Op == scalar.Constrain {
			l.constrain(n)
		} else {
			f.values[f.plan.slot[i]] = l.lowerNode(n)
		}
	}
	for _, r := range fn.Results {
		results = append(results, l.operand(r))
	}
	l.frame, l.origin, l.values = f.caller, outer, l.values[:base]
	return results
}

func (l *lowering) constrain(n *scalar.Node) {
	l.addNode(n.A, field.One)
	l.addNode(n.B, field.MinusOne)
	l.addZeroRow(l.collect())
}

func (l *lowering) lowerNode(n *scalar.Node) expr {
	switch n.Op {
	case scalar.Add, scalar.Sub:
		l.addNode(n.A, field.One)
		if n.Op == scalar.Add {
			l.addNode(n.B, field.One)
		} else {
			l.addNode(n.B, field.MinusOne)
		}
		return l.finish()
	case scalar.Mul:
		return l.mul(l.operand(n.A), l.operand(n.B))
	case scalar.Address:
		return addressOf(l.frame.value(n.A).address() + int(n.B))
	case scalar.Call:
		args := make([]expr, n.C)
		for i, r := range l.frame.fn.List(n) {
			args[i] = l.operand(r)
		}
		l.frame.results = l.call(int(n.A), args)
		return expr{}
	case scalar.Result:
		return l.frame.results[n.B]
	}
	l.failf("a constraint depends on this operation on wires, for which there is no sound gadget; compute the result in @compute and constrain it")
	return expr{}
}

type guard struct{ _ r1cs.Wire }
