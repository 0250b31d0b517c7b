package eval

// This file follows the data flow out of aggregates that a known condition decides against:
//
//	%m = arith.select %true, %a, %other
//
// %m is %a itself, so that a write to one shows in the other. But each leaf of %other flows into the
// same leaf of %m, as it would if the condition were a wire. It does not flow into %a.

import "cmp"

// chosenOver returns v as the outcome of a known choice against other.
func (e *evaluator) chosenOver(v, other value) value {
	if !e.hasFallible || same(v, other) {
		return v
	}
	if v.kind != aggregate || other.kind != aggregate {
		return e.tie(v, e.causeIn(other))
	}
	for _, rival := range alternativesOf(other) {
		v = e.tie(v, rival.guard)
		if !e.isRuledOut(rival) {
			v = e.passOver(v, e.forReading(rival))
		}
	}
	return v
}

// passOver is chosenOver for a rival that is no choice.
func (e *evaluator) passOver(v, rival value) value {
	cause := e.causeIn(rival)
	if !e.isFallible(cause) {
		return v
	}
	snapshot := e.copyOf(rival).at
	var alternatives []alternative
	for _, alt := range alternativesOf(v) {
		switch {
		case e.isRuledOut(alt) || alt.value.kind != aggregate:
		case alt.value.at.shape().Matches(snapshot.shape()):
			alt.passedOver = e.tieLeafByLeaf(alt.passedOver, snapshot)
		default:
			alt.guard = e.tie(alt.guard, cause)
		}
		alternatives = append(alternatives, alt)
	}
	return value{kind: aggregate, at: newChoice(alternatives)}
}

// forReading returns the value of an alternative, or a copy that is tied to what it has passed over.
func (e *evaluator) forReading(alt alternative) value {
	if alt.passedOver == nil {
		return alt.value
	}
	return value{kind: aggregate, at: e.tieLeafByLeaf(alt.value.at, alt.passedOver)}
}

// tieLeafByLeaf returns a copy of p in which each leaf is tied to that of causes. If either is nil, it
// returns the other.
func (e *evaluator) tieLeafByLeaf(p, causes *place) *place {
	if p == nil || causes == nil || p == causes {
		return cmp.Or(p, causes)
	}
	tied := e.copyPlace(*p)
	if !tied.shape().Matches(causes.shape()) {
		e.tieLeaves(tied, e.causeAt(*causes)) // the array has been resized since
		return &tied
	}
	for i := range tied.shape().Leaves() {
		cause := e.causeAt(causes.leaf(i))
		if !e.isFallible(cause) {
			continue
		}
		leaf := tied.leaf(i)
		if held := e.load(leaf); held.kind != unset {
			e.store(leaf, e.tie(held, cause))
		} else if k := kindOf(leaf.shape().Type()); k.isScalar() {
			e.store(leaf, e.tie(e.unsetScalar(k), cause))
		}
	}
	return &tied
}

// causeIn joins all that is fallible in a value of any kind.
func (e *evaluator) causeIn(v value) (cause value) {
	switch {
	case v.kind.isScalar():
		return v
	case v.isChoice():
		for _, alt := range v.at.alternatives {
			cause = e.join(cause, e.causeIn(alt.value))
		}
		return e.join(cause, e.causeOfChoice(v))
	case v.kind == aggregate:
		return e.causeAt(*v.at)
	case v.kind == component && v.at.stored != nil:
		return v.at.stored.address // its members are wires, which cannot fail
	}
	return value{}
}

// causeOfChoice joins what v is tied to, apart from the contents of its alternatives.
func (e *evaluator) causeOfChoice(v value) (cause value) {
	if !e.hasFallible {
		return value{}
	}
	for _, alt := range alternativesOf(v) {
		cause = e.join(cause, alt.guard)
		if alt.passedOver != nil {
			cause = e.join(cause, e.causeAt(*alt.passedOver))
		}
	}
	return cause
}

// causeAt joins all that is fallible in the leaves of p.
func (e *evaluator) causeAt(p place) (cause value) {
	e.spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		cause = e.join(cause, e.causeIn(e.peek(p.leaf(i))))
	}
	return cause
}

// peek is load for a leaf that the source does not read. One that cannot be read counts as unset.
func (e *evaluator) peek(leaf place) value {
	if leaf.spilled {
		return e.load(leaf)
	}
	v, err := leaf.path.Load()
	if err != nil {
		return value{}
	}
	return v
}
