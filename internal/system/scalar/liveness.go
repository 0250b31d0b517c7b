package scalar

import "github.com/llzkc/llzkc/internal/support/grow"

// liveness finds the nodes of one function that a slice keeps.
type liveness struct {
	*slicer
	f    *Func
	live []bool
	work []Ref
	// followed holds the nodes that markFailures has been through.
	followed []bool
	// inside gives the If or Loop that decides whether each node runs, or -1.
	inside []Ref
	// writers gives the Sets of each Var and the CellStores of each Array.
	writers map[Ref][]Ref
	callees map[Ref]*sliced
	// stale holds the calls of which more is needed than their callee has been sliced for.
	stale map[Ref]bool
}

func newLiveness(s *slicer, f *Func) *liveness {
	l := &liveness{
		slicer: s, f: f, live: make([]bool, len(f.Nodes)), inside: make([]Ref, len(f.Nodes)),
		followed: make([]bool, len(f.Nodes)),
		writers:  map[Ref][]Ref{}, callees: map[Ref]*sliced{}, stale: map[Ref]bool{},
	}
	open := Ref(-1)
	for i, n := range f.Nodes {
		l.inside[i] = open
		switch n.Op {
		case If, Loop:
			open = Ref(i)
		case End, Repeat:
			open = l.inside[open]
		case Set, CellStore:
			l.writers[n.A] = append(l.writers[n.A], Ref(i))
		}
		if s.goal.needs(n.Op) {
			l.mark(Ref(i))
		}
		if s.goal.enters(n.Op) && s.effects[n.A] {
			l.stale[Ref(i)] = true
		}
	}
	return l
}

func (l *liveness) mark(r Ref) {
	if r >= 0 && !l.live[r] {
		l.live[r] = true
		l.work = append(l.work, r)
	}
}

// markFailures marks the nodes that can fail among those that r is computed from. The nodes between
// them and r stay dead, since nothing needs their values.
func (l *liveness) markFailures(r Ref) {
	if l.goal != Constraints {
		return
	}
	pending := []Ref{r}
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if i.IsConstant() || l.followed[i] {
			continue
		}
		l.followed[i] = true
		switch l.f.Nodes[i].Risk {
		case CanFail:
			l.mark(i)
		case FollowsFailure:
			pending = l.appendSources(pending, i)
		}
	}
}

// appendSources appends the nodes of this function that node i is computed from. Those behind a Param
// or a Result are in another function, and enter sees to them.
func (l *liveness) appendSources(sources []Ref, i Ref) []Ref {
	n := &l.f.Nodes[i]
	switch n.Op {
	case Result:
		l.stale[n.A] = true
		return sources
	case Pick:
		sources = append(sources, l.f.List(n)...)
	case Var:
		for _, set := range l.writers[i] {
			loop := l.f.Nodes[l.inside[set]]
			sources = append(sources, l.f.Nodes[set].B, loop.A)
		}
	}
	n.EachOperand(func(operand *Ref) { sources = append(sources, *operand) })
	return sources
}

// keepsCode reports whether anything is live that does more than pass values on.
func (l *liveness) keepsCode() bool {
	for i, n := range l.f.Nodes {
		if l.live[i] && n.Op != Param && n.Op != Tie && n.Op != Reach {
			return true
		}
	}
	return false
}

// solve goes through the calls from the last to the first, since by then it is known which of their
// results are needed. Only a loop makes it take another round.
func (l *liveness) solve() {
	for l.propagate(); len(l.stale) > 0; {
		for i := Ref(len(l.f.Nodes) - 1); i >= 0; i-- {
			if op := l.f.Nodes[i].Op; (op == Call || op == CallUnfilled) && l.stale[i] {
				delete(l.stale, i)
				l.enter(i)
				l.propagate()
			}
		}
	}
}

func (l *liveness) propagate() {
	for len(l.work) > 0 {
		i := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		n := &l.f.Nodes[i]
		switch n.Op {
		case Tie:
			l.mark(n.A)
			l.markFailures(n.B)
			continue
		case Reach:
			l.markFailures(n.A)
			continue
		}
		l.mark(l.inside[i])
		n.EachOperand(func(r *Ref) { l.mark(*r) })
		switch n.Op {
		case Result:
			l.stale[n.A] = true
		case Pick, ConstrainIn:
			for _, r := range l.f.List(n) {
				l.mark(r)
			}
		case Var, Array:
			for _, r := range l.writers[i] {
				l.mark(r)
			}
		case Invalid:
			if l.goal == Constraints && l.err == nil {
				l.err = l.from.Faults[n.B]
			}
		}
	}
}

// enter slices the callee of call i, and marks the call and its arguments as far as they are needed.
func (l *liveness) enter(i Ref) {
	n := &l.f.Nodes[i]
	if l.goal == Constraints && l.from.Funcs[n.A].Recursive && !l.live[i] && !l.mayRestrict(n.A) {
		// A recursion is sliced whole or not at all, and of this one only the arguments can fail.
		for _, r := range l.f.List(n) {
			l.markFailures(r)
		}
		return
	}
	wanted := make([]need, len(l.from.Funcs[n.A].Results))
	for r := i + 1; int(r) < len(l.f.Nodes) && l.f.Nodes[r].Op == Result; r++ {
		switch {
		case l.live[r]:
			wanted[l.f.Nodes[r].B] = needsValue
		case l.followed[r]:
			wanted[l.f.Nodes[r].B] = needsFailures
		}
	}
	callee := l.function(int(n.A), wanted)
	l.callees[i] = callee
	if !callee.empty {
		l.mark(i)
	}
	for p, r := range l.f.List(n) {
		switch {
		case callee.params[p]:
			l.mark(r)
		case callee.followedParams[p]:
			l.markFailures(r)
		}
	}
}

// compact copies the live nodes to out, whose Results still refer to the old ones.
func (l *liveness) compact(out *Func) {
	moved := make([]Ref, len(l.f.Nodes))
	move := func(r *Ref) {
		if *r >= 0 {
			*r = moved[*r]
		}
	}
	kept := 0
	for i, n := range l.f.Nodes {
		if l.live[i] || n.Op == Else || n.Op == End || n.Op == Repeat {
			kept++
		}
	}
	out.Nodes = grow.Make[[]Node](0, kept)
	type span struct{ start, length Ref }
	tables := map[span]Ref{} // Picks share their lists
	var open []Ref           // the innermost If, Else or Loop last
	for i, n := range l.f.Nodes {
		closes := n.Op == Else || n.Op == End || n.Op == Repeat
		if !l.live[i] && (!closes || !l.live[l.inside[i]]) {
			continue
		}
		if n.Op == Tie && n.Integer && n.A.IsConstant() {
			// A call could not tell this constant from a felt, so it keeps a node of its own.
			n = Node{Op: Copy, Integer: true, A: n.A, Site: n.Site}
		}
		if n.Op == Tie || n.Op == Reach {
			moved[i] = n.A
			move(&moved[i])
			continue
		}
		here := Ref(len(out.Nodes))
		moved[i] = here
		if closes {
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			out.Nodes[opener].B, n.B = here, opener
		}
		switch n.Op {
		case Param:
			out.Params++
		case If, Else, Loop:
			open = append(open, here)
		case Array:
			n.B = Ref(out.Cells)
			out.Cells += int(n.C)
		case Result:
			n.B = l.callees[n.A].results[n.B]
		case Call, CallUnfilled:
			callee, start := l.callees[Ref(i)], Ref(len(out.Lists))
			for p, r := range l.f.List(&n) {
				if callee.params[p] {
					out.Lists = append(out.Lists, r)
				}
			}
			n.Op, n.A, n.B, n.C = Call, Ref(callee.index), start, Ref(len(out.Lists))-start
		case Pick, ConstrainIn:
			start, known := tables[span{n.B, n.C}]
			if !known {
				start = Ref(len(out.Lists))
				tables[span{n.B, n.C}] = start
				out.Lists = append(out.Lists, l.f.List(&n)...)
			}
			n.B = start
		}
		out.Nodes = append(out.Nodes, n)
		out.Nodes[here].EachOperand(move)
	}
	for i := range out.Lists {
		move(&out.Lists[i])
	}
	for i := range out.Results {
		move(&out.Results[i])
	}
}
