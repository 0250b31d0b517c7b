package rows

// This file decides when each node of a function is lowered.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A plan says which nodes of a function are lowered where they stand. It is made once, however often the function
// is called. The other nodes are deferred, which means that whatever uses them lowers them. There are four kinds:
//
//   - A Load, which is no more than a wire.
//   - A linear node with one use. In ((a+b)+c)+d only the whole is collected, and not each partial sum, which
//     would take quadratic time.
//   - An asserted node: a truth value whose one use is to be constrained to a constant. To require that x < 256
//     takes 9 rows, and to compute whether it is so takes hundreds.
//   - An inner wrap, which a later wrap may make needless; see wrap.go.
//
// None of them can fail, so it does no harm if the user stands in another arm than the node.
type plan struct {
	eager     []scalar.Ref // the nodes that are lowered where they stand, in order
	register  []int32      // for each node, where a frame keeps its value, or deferred
	registers int          // how many a frame needs; the first hold the parameters
	// constraints counts those of one call, with its callees', so that too many are refused at once.
	constraints int
	isInnerWrap map[scalar.Ref]bool
	demands     []demand // for each node; nil until setValue needs them
}

// deferred stands for the register of a node that has none.
const deferred = -1

// defers reports whether an operand is a deferred node.
func (p *plan) defers(r scalar.Ref) bool { return !r.IsConstant() && p.register[r] == deferred }

// planOf returns the plan of a function.
func (m *rowMaker) planOf(function int) *plan {
	if p := m.plans[function]; p != nil {
		return p
	}
	fn := m.program.Funcs[function]
	p := m.newPlan(fn)
	m.plans[function] = p // before the callees are planned, since one of them may be this function
	for _, n := range fn.Nodes {
		switch n.Op {
		case scalar.Constrain:
			p.constraints++
		case scalar.Call:
			p.constraints += m.planOf(int(n.A)).constraints
		}
		if p.constraints > m.opts.Limits.Rows {
			m.origin.Site = n.Site
			m.tooManyRows()
		}
	}
	return p
}

func (m *rowMaker) newPlan(f *scalar.Func) *plan {
	p := &plan{register: make([]int32, len(f.Nodes))}
	uses := countUses(f)
	isAsserted := findAsserted(f, uses)
	if m.tracksRanges {
		p.isInnerWrap = m.findInnerWraps(f, uses)
	}
	for i := range f.Nodes {
		n := &f.Nodes[i]
		isPartialSum := uses[i] == usedOnce && isLinear(n)
		if n.Op == scalar.Load || isPartialSum || isAsserted[i] || p.isInnerWrap[scalar.Ref(i)] {
			p.register[i] = deferred
			continue
		}
		if n.Op != scalar.Param { // the call gives a parameter its value
			p.eager = append(p.eager, scalar.Ref(i))
		}
		if n.Op != scalar.Constrain { // the commonest node that has no value
			p.register[i] = int32(p.registers)
			p.registers++
		}
	}
	return p
}

// A useCount says how often a node is an operand, as far as a plan cares: never, once, or more often.
type useCount uint8

const (
	usedOnce  useCount = 1
	usedOften useCount = 2
)

func countUses(f *scalar.Func) []useCount {
	uses := make([]useCount, len(f.Nodes))
	use := func(r *scalar.Ref) {
		if !r.IsConstant() && uses[*r] < usedOften {
			uses[*r]++
		}
	}
	for i := range f.Nodes {
		f.Nodes[i].EachOperand(use)
	}
	// Several Picks may share one list, so an entry of it can be many uses. Nothing in a list is deferred on
	// account of its uses, and no result is.
	for _, list := range [][]scalar.Ref{f.Lists, f.Results} {
		for _, r := range list {
			if !r.IsConstant() {
				uses[r] = usedOften
			}
		}
	}
	return uses
}

// splitConstant sorts the operands A and B of a node into a constant and the other one. found is false if neither
// is a constant, and the other one is a constant too if both are.
func splitConstant(n *scalar.Node) (constant, other scalar.Ref, found bool) {
	// The Ref of a constant is negative and that of a node is not, so a constant is the lesser of the two.
	constant, other = min(n.A, n.B), max(n.A, n.B)
	return constant, other, constant.IsConstant()
}

// isLinear reports whether a node is a sum of multiples of its operands.
func isLinear(n *scalar.Node) bool {
	if n.Op == scalar.Mul {
		return n.A.IsConstant() || n.B.IsConstant()
	}
	return n.Op == scalar.Add || n.Op == scalar.Sub
}

// findAsserted marks the asserted nodes. In "constrain (x < 8 and y < 8), true" the "and" is one, and so are both
// comparisons. It goes backwards, so that it has seen the user of a node before the node.
func findAsserted(f *scalar.Func, uses []useCount) []bool {
	isAsserted := make([]bool, len(f.Nodes))
	mark := func(r scalar.Ref) {
		if r.IsConstant() || uses[r] != usedOnce {
			return
		}
		switch f.Nodes[r].Op {
		case scalar.Equal, scalar.Less, scalar.SignedLess, scalar.BoolAnd, scalar.BoolOr, scalar.BoolXor:
			isAsserted[r] = true
		}
	}
	for i, n := range slices.Backward(f.Nodes) {
		switch {
		case n.Op == scalar.Constrain, isAsserted[i] && n.Op == scalar.BoolXor: // xor with true is "not"
			if _, other, hasConstant := splitConstant(&n); hasConstant {
				mark(other)
			}
		case isAsserted[i] && (n.Op == scalar.BoolAnd || n.Op == scalar.BoolOr):
			mark(n.A)
			mark(n.B)
		}
	}
	return isAsserted
}
