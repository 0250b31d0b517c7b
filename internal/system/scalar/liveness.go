package scalar

// liveness finds the nodes of one function that a slice keeps, which are called live. It starts from those that the
// goal needs, and goes backwards to all that they depend on.
type liveness struct {
	*slicer
	f    *Func
	live []bool
	work []Ref // the live nodes whose operands have yet to be marked
	// followed holds the nodes that markFailures has been through.
	followed []bool
	// inside gives the If or Loop that decides whether each node runs, or topLevel.
	inside []Ref
	// writers gives the Sets of each Var and the CellStores of each Array.
	writers map[Ref][]Ref
	callees map[Ref]*sliced // for each call
	// stale holds the calls of which more is needed than their callee has been sliced for.
	stale map[Ref]bool
}

// topLevel stands for the If or Loop around a node that is in none. Like a constant it is negative, so mark ignores it.
const topLevel Ref = -1

func newLiveness(s *slicer, f *Func) *liveness {
	l := &liveness{
		slicer:   s,
		f:        f,
		live:     make([]bool, len(f.Nodes)),
		followed: make([]bool, len(f.Nodes)),
		inside:   make([]Ref, len(f.Nodes)),
		writers:  map[Ref][]Ref{},
		callees:  map[Ref]*sliced{},
		stale:    map[Ref]bool{},
	}
	open := topLevel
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

// mark makes an operand live.
func (l *liveness) mark(r Ref) {
	if !r.IsConstant() && !l.live[r] {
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
	case Var: // it comes from what is written to it, and from the condition that says how often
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
	l.propagate()
	for len(l.stale) > 0 {
		for i := Ref(len(l.f.Nodes) - 1); i >= 0; i-- {
			if op := l.f.Nodes[i].Op; (op == Call || op == CallUnfilled) && l.stale[i] {
				delete(l.stale, i)
				l.enter(i)
				l.propagate()
			}
		}
	}
}

// propagate marks what the nodes in l.work depend on within this function. Where that is a call, it makes it stale.
func (l *liveness) propagate() {
	for len(l.work) > 0 {
		i := l.work[len(l.work)-1]
		l.work = l.work[:len(l.work)-1]
		n := &l.f.Nodes[i]
		switch n.Op { // these two leave no code behind, so they do not need the branch that they stand in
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
		case Pick, ConstrainIn, Log:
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
	isNeedlessRecursion := l.goal == Constraints && l.from.Funcs[n.A].Recursive && !l.live[i] && !l.mayRestrict(n.A)
	if isNeedlessRecursion {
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
