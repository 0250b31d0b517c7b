package rows

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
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
		l.refuse("a recursion whose depth depends on the witness")
	}
	f := &frame{fn: fn, plan: l.plan(function), caller: l.frame, site: l.origin.Site}
	base, outer := len(l.values), l.origin
	l.values = append(l.values, make([]expr, f.plan.slots)...)
	f.values = l.values[base:]
	copy(f.values, args)
	if fn.Component != nil {
		l.origin.Component = uint32(len(l.wiring.Components))
		l.wiring.Components = append(l.wiring.Components, compiled.Component{Address: args[0].address(), Layout: fn.Component})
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
		l.frame.results = l.call(int(n.A), l.operands(n))
	case scalar.Result:
		return l.frame.results[n.B]
	case scalar.If:
		l.guard = &guard{outer: l.guard, condition: l.operand(n.A)}
	case scalar.Else:
		l.guard = &guard{outer: l.guard.outer, condition: l.not(l.guard.condition)}
	case scalar.End:
		l.guard = l.guard.outer
	case scalar.ConstrainIn:
		l.constrainIn(l.operands(n), int(n.A))
	case scalar.Nondet:
		w := l.newWire()
		l.wiring.Unknowns = append(l.wiring.Unknowns, compiled.Unknown{Wire: w, Site: n.Site})
		return l.wire(w)
	case scalar.Var, scalar.Loop:
		l.refuse("a loop whose length depends on the witness")
	case scalar.RAMLoad:
		l.refuse("RAM, which is no wire")
	case scalar.Alloc:
		l.failf("a constraint depends on a subcomponent that is stored in no member, and so has no wires")
	default:
		return l.gadget(n)
	}
	return expr{}
}

func (l *lowering) operands(n *scalar.Node) []expr {
	list := make([]expr, n.C)
	for i, r := range l.frame.fn.List(n) {
		list[i] = l.operand(r)
	}
	return list
}

func (l *lowering) refuse(what string) {
	l.failf("a constraint depends on %s; there is no sound gadget for that, so compute the result in @compute and constrain it", what)
}
