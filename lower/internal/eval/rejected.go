package eval

// This file follows the data flow out of a value that a known condition rejects:
//
//	%m = arith.select %true, %a, %other
//
// %m is %a itself, so that a write to one shows in the other. But each leaf of %other flows into the same leaf of
// %m, as it would if the condition were a wire. It does not flow into %a, so the ties cannot be stored there.
// Instead %m becomes a choice of %a alone, whose alternative keeps a snapshot of %other as rejected.

// chosenOver returns v as the outcome of a known choice against other.
func (s *storage) chosenOver(v, other value) value {
	if !s.emit.hasFallible || same(v, other) {
		return v
	}
	if v.kind != aggregate || other.kind != aggregate {
		return s.emit.tie(v, s.causeIn(other))
	}
	for _, rival := range other.alternatives() {
		v = s.emit.tie(v, rival.guard)
		if !s.emit.isRuledOut(rival) {
			v = s.reject(v, s.forReading(rival))
		}
	}
	return v
}

// reject is chosenOver for an aggregate v and a rival that is no choice.
func (s *storage) reject(v, rival value) value {
	cause := s.causeIn(rival)
	if !s.emit.isFallible(cause) {
		return v
	}
	snapshot := s.copyPlace(rival.place())
	var alternatives []alternative
	for _, alt := range v.alternatives() {
		switch {
		case s.emit.isRuledOut(alt) || alt.value.kind != aggregate:
		case alt.value.place().shape().Matches(snapshot.shape()):
			alt.rejected = s.tieLeafByLeaf(alt.rejected, &snapshot)
		default:
			alt.guard = s.emit.tie(alt.guard, cause) // the leaves do not pair up, so all flows into all
		}
		alternatives = append(alternatives, alt)
	}
	return choiceOf(aggregate, alternatives)
}

// forReading returns the value of an alternative or, if it has rejected something, a copy that is tied to that.
func (s *storage) forReading(alt alternative) value {
	if alt.rejected == nil {
		return alt.value
	}
	return aggregateAt(s.tiedCopy(alt.value.place(), *alt.rejected))
}

// tieLeafByLeaf combines two rejected aggregates, either of which may be nil, into one that has the causes of both.
func (s *storage) tieLeafByLeaf(a, b *place) *place {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	}
	both := s.tiedCopy(*a, *b)
	return &both
}

// tiedCopy returns a copy of p in which each leaf is tied to the same leaf of causes.
func (s *storage) tiedCopy(p, causes place) place {
	tied := s.copyPlace(p)
	if !tied.shape().Matches(causes.shape()) {
		s.tieLeaves(tied, s.causeAt(causes)) // the array has grown since
		return tied
	}
	for i := range tied.shape().Leaves() {
		cause := s.causeAt(causes.leaf(i))
		if !s.emit.isFallible(cause) {
			continue
		}
		leaf := tied.leaf(i)
		held := s.load(leaf)
		switch {
		case held.kind != unset:
			s.store(leaf, s.emit.tie(held, cause))
		case leaf.kind().isScalar():
			s.store(leaf, s.emit.tie(s.emit.unsetScalar(leaf.kind()), cause))
		}
	}
	return tied
}
