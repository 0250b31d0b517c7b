package eval

// This file carries ties into objects and out of them. tie.go says what ties are for.

// decidedBy evaluates an arm that is known to run, although the source computes that from cause. What the arm
// yields, writes and constrains is tied to cause.
func (s *storage) decidedBy(cause value, taken arm) []value {
	if !s.emit.isFallible(cause) {
		return taken()
	}
	outer := s.decisions
	s.decisions = s.emit.join(outer, cause)
	defer func() { s.decisions = outer }()

	metBefore := s.emit.constraintsMet
	results := taken()
	s.emit.reachIfConstrained(cause, metBefore)
	for i := range results {
		results[i] = s.emit.tie(results[i], cause)
	}
	return results
}

// tieWrite ties what has been written at p to the conditions around the write, even if it has stored
// what was there already.
func (s *storage) tieWrite(p place) {
	s.tieLeaves(p, s.decisions)
	if s.region != nil && s.region.isYoungerThan(p.object) {
		s.tieLeaves(p, s.region.cause)
	}
}

// joinConditions returns a cause that stands for the given one, and for all conditions around the current op.
func (s *storage) joinConditions(cause value) value {
	cause = s.emit.join(cause, s.decisions)
	if s.region != nil {
		cause = s.emit.join(cause, s.region.cause)
	}
	return cause
}

// tieLeaves ties all that is stored at p.
func (s *storage) tieLeaves(p place, cause value) {
	if !s.emit.isFallible(cause) {
		return
	}
	if p.isSpilled {
		return // whatever is read from it is fallible already
	}
	s.budget.Spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		leaf := p.leaf(i)
		s.store(leaf, s.emit.tie(s.load(leaf), cause))
	}
}

// causeIn joins all that is fallible in a value of any kind.
func (s *storage) causeIn(v value) (cause value) {
	switch {
	case v.kind.isScalar():
		return v
	case v.isChoice():
		for _, alt := range v.alternatives() {
			cause = s.emit.join(cause, s.causeIn(alt.value))
		}
		return s.emit.join(cause, s.causeOfChoice(v))
	case v.kind == aggregate:
		return s.causeAt(v.place())
	case v.isFinished():
		return fromNode(index, v.location().base) // its members are wires, which cannot fail
	}
	return value{}
}

// causeOfChoice joins what v is tied to, apart from the contents of its alternatives.
func (s *storage) causeOfChoice(v value) (cause value) {
	if !s.emit.hasFallible {
		return value{}
	}
	for _, alt := range v.alternatives() {
		cause = s.emit.join(cause, alt.guard)
		if alt.rejected != nil {
			cause = s.emit.join(cause, s.causeAt(*alt.rejected))
		}
	}
	return cause
}

// causeAt joins all that is fallible in the leaves of p.
func (s *storage) causeAt(p place) (cause value) {
	s.budget.Spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		cause = s.emit.join(cause, s.causeIn(s.peek(p.leaf(i))))
	}
	return cause
}

// peek is load for a leaf that the source does not read. So one that cannot be read is no error, but counts as unset.
func (s *storage) peek(leaf place) value {
	if leaf.isSpilled {
		return s.load(leaf)
	}
	v, err := leaf.path.Load()
	if err != nil {
		return value{}
	}
	return v
}
