package rows

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A plan says which nodes of a function are lowered where they stand. The others are deferred to
// their user, so that a sum of n terms is collected once and not n times.
type plan struct {
	eager []scalar.Ref
	slot  []int32 // where a frame keeps each node's value, or deferred
	slots int
	// constraints counts those of a call, with its callees', so that too many are refused at once.
	constraints int
}

const deferred = -1

func (l *lowering) plan(function int) *plan {
	if l.plans[function] == nil {
		p := newPlan(l.program.Funcs[function])
		l.plans[function] = p
		for _, n := range l.program.Funcs[function].Nodes {
			switch n.Op {
			case scalar.Constrain:
				p.constraints++
			case scalar.Call:
				p.constraints += l.plan(int(n.A)).constraints
			}
			if p.constraints > l.limits.Rows {
				l.origin.Site = n.Site
				l.tooManyRows()
			}
		}
	}
	return l.plans[function]
}

func newPlan(f *scalar.Func) *plan {
	uses := make([]uint8, len(f.Nodes))
	use := func(r *scalar.Ref) {
		if !r.IsConstant() && uses[*r] < 2 {
			uses[*r]++
		}
	}
	for i := range f.Nodes {
		f.Nodes[i].EachOperand(use)
	}
	for _, list := range [][]scalar.Ref{f.Lists, f.Results} {
		for i := range list {
			use(&list[i])
			use(&list[i]) // Picks share their lists
		}
	}
	p := &plan{slot: make([]int32, len(f.Nodes))}
	asserted := assertedNodes(f, uses)
	for i := range f.Nodes {
		n := &f.Nodes[i]
		if n.Op == scalar.Load || uses[i] == 1 && isLinear(n) || asserted[i] {
			p.slot[i] = deferred
			continue
		}
		if n.Op != scalar.Param {
			p.eager = append(p.eager, scalar.Ref(i))
		}
		if n.Op != scalar.Constrain {
			p.slot[i] = int32(p.slots)
			p.slots++
		}
	}
	return p
}

func isLinear(n *scalar.Node) bool {
	return n.Op == scalar.Add || n.Op == scalar.Sub || n.Op == scalar.Mul && (n.A.IsConstant() || n.B.IsConstant())
}

// assertedNodes finds the truth values whose only use is to be constrained to a constant. Requiring
// one is much cheaper than computing it.
func assertedNodes(f *scalar.Func, uses []uint8) []bool {
	asserted := make([]bool, len(f.Nodes))
	mark := func(r scalar.Ref) {
		if !r.IsConstant() && uses[r] == 1 {
			switch f.Nodes[r].Op {
			case scalar.Equal, scalar.Less, scalar.SignedLess, scalar.BoolAnd, scalar.BoolOr, scalar.BoolXor:
				asserted[r] = true
			}
		}
	}
	for i, n := range slices.Backward(f.Nodes) {
		withConstant := n.A.IsConstant() || n.B.IsConstant()
		switch {
		case withConstant && (n.Op == scalar.Constrain || asserted[i] && n.Op == scalar.BoolXor):
			mark(max(n.A, n.B))
		case asserted[i] && (n.Op == scalar.BoolAnd || n.Op == scalar.BoolOr):
			mark(n.A)
			mark(n.B)
		}
	}
	return asserted
}
