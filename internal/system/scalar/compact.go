package scalar

// This file copies the live nodes of a function to its slice. It numbers them anew, and fills in what only a Sliced
// program has: the targets of jumps, and the cells of arrays.

import "github.com/llzkc/llzkc/internal/support/grow"

// A compactor is the state of one call of compact.
type compactor struct {
	*liveness
	out   *Func
	moved []Ref            // for each old node that has been passed, the operand that stands for it in out
	open  []Ref            // each If, Else or Loop of out that is not closed yet, the innermost last
	lists map[listSpan]Ref // where each list that has been copied starts in out, since Picks share theirs
}

// A listSpan is the place of an operand list in Func.Lists.
type listSpan struct{ start, length Ref }

// closesArm reports whether op ends a run of nodes that an If, an Else or a Loop has opened.
func (op Op) closesArm() bool { return op == Else || op == End || op == Repeat }

// compact copies the live nodes to out, whose Results still refer to the old ones.
func (l *liveness) compact(out *Func) {
	c := &compactor{liveness: l, out: out, moved: make([]Ref, len(l.f.Nodes)), lists: map[listSpan]Ref{}}
	kept := 0
	for i := range l.f.Nodes {
		if l.keeps(i) {
			kept++
		}
	}
	out.Nodes = grow.Make[[]Node](0, kept)
	for i := range l.f.Nodes {
		if l.keeps(i) {
			c.copyNode(Ref(i))
		}
	}
	for i := range out.Lists {
		c.move(&out.Lists[i])
	}
	for i := range out.Results {
		c.move(&out.Results[i])
	}
}

// keeps reports whether node i is live, or closes an If or a Loop that is.
func (l *liveness) keeps(i int) bool {
	return l.live[i] || (l.f.Nodes[i].Op.closesArm() && l.live[l.inside[i]])
}

// move turns an operand of the old function into one of the new.
func (c *compactor) move(r *Ref) {
	if !r.IsConstant() {
		*r = c.moved[*r]
	}
}

func (c *compactor) copyNode(i Ref) {
	n, out := c.f.Nodes[i], c.out
	if n.Op == Tie && n.Integer && n.A.IsConstant() {
		// A call could not tell this constant from a felt, so it keeps a node of its own.
		n = Node{Op: Copy, Integer: true, A: n.A, Site: n.Site}
	}
	if n.Op == Tie || n.Op == Reach { // they have done their work, and their users get A
		c.move(&n.A)
		c.moved[i] = n.A
		return
	}
	here := Ref(len(out.Nodes))
	c.moved[i] = here
	if n.Op.closesArm() {
		opener := c.open[len(c.open)-1]
		c.open = c.open[:len(c.open)-1]
		out.Nodes[opener].B = here
		n.B = opener // only a Repeat jumps there; an Else gets its own target from the End
	}
	switch n.Op {
	case Param:
		out.Params++
	case If, Else, Loop:
		c.open = append(c.open, here)
	case Array:
		n.B = Ref(out.Cells)
		out.Cells += int(n.C)
	case Result:
		n.B = c.callees[n.A].results[n.B]
	case Call, CallUnfilled:
		c.redirectCall(&n, c.callees[i])
	case Pick, ConstrainIn, Log:
		n.B = c.copyList(&n)
	}
	out.Nodes = append(out.Nodes, n)
	out.Nodes[here].EachOperand(c.move)
}

// redirectCall makes n a call of the slice of its callee, with the arguments that this still takes.
func (c *compactor) redirectCall(n *Node, callee *sliced) {
	start := Ref(len(c.out.Lists))
	for p, r := range c.f.List(n) {
		if callee.params[p] {
			c.out.Lists = append(c.out.Lists, r)
		}
	}
	n.Op = Call
	n.A = Ref(callee.index)
	n.B = start
	n.C = Ref(len(c.out.Lists)) - start
}

// copyList returns where the list of n starts in the new function.
func (c *compactor) copyList(n *Node) Ref {
	span := listSpan{start: n.B, length: n.C}
	start, isCopied := c.lists[span]
	if !isCopied {
		start = Ref(len(c.out.Lists))
		c.lists[span] = start
		c.out.Lists = append(c.out.Lists, c.f.List(n)...)
	}
	return start
}
