package eval

import "slices"

// A choice is an aggregate or a component that the witness picks:
//
//	%m = arith.select %c, %a, %b : !array.type<2 x !F>
//
// %m cannot be a new array of selects, because a write to %m must show in %a or in %b. So it is the choice of %a
// under the guard %c, and %b under "not %c". An op on a choice is done on each alternative, under its guard.
type choice struct{ alternatives []alternative }

// An alternative is one of the values that a choice may be. The guard of exactly one holds.
type alternative struct {
	guard value
	value value // never a choice itself, but it may be unset
	// rejected is nil, or has the shape of value. What is read from a leaf of value is tied to the same leaf
	// here: see rejected.go.
	rejected *place
}

// alternativeFor returns the alternative that is v, or else one that is ruled out.
func alternativeFor(alternatives []alternative, v value) alternative {
	for _, alt := range alternatives {
		if same(alt.value, v) {
			return alt
		}
	}
	return alternative{guard: truth(false), value: v}
}

// guardFor returns the condition under which v is the given candidate.
func guardFor(v, candidate value) value { return alternativeFor(v.alternatives(), candidate).guard }

// replaceAlternatives returns the choice with each alternative replaced through f. It runs f under no guard, so f
// must neither write nor leave code that can fail.
func (s *storage) replaceAlternatives(choice value, f func(value) value) value {
	replaced := slices.Clone(choice.alternatives())
	s.budget.Spend(len(replaced))
	for i := range replaced {
		replaced[i].value = f(replaced[i].value)
	}
	return choiceOf(choice.kind, replaced)
}

// split evaluates f on each alternative under its guard, and merges the results. f may get a copy of the
// alternative, so it must not write to it.
func (s *storage) split(choice value, f func(value) []value) (merged []value) {
	isFirst := true
	for _, alt := range choice.alternatives() {
		if s.emit.isRuledOut(alt) {
			continue
		}
		var results []value
		s.when(alt.guard, func() { results = f(s.forReading(alt)) })
		if isFirst {
			// These are the results unless another guard holds, so this guard selects nothing.
			for _, result := range results {
				merged = append(merged, s.emit.tie(result, alt.guard))
			}
			isFirst = false
			continue
		}
		for i := range merged {
			merged[i] = s.merge(alt.guard, results[i], merged[i])
		}
	}
	return merged
}

// mapChoice is split for an f with one result.
func (s *storage) mapChoice(choice value, f func(value) value) value {
	return s.split(choice, func(v value) []value { return []value{f(v)} })[0]
}

// forEach is split for an f without results.
func (s *storage) forEach(choice value, f func(value)) {
	s.split(choice, func(v value) []value {
		f(v)
		return nil
	})
}

// forEachTarget is forEach for an f that writes to the alternatives. It always gets them, and no copies.
func (s *storage) forEachTarget(choice value, f func(value)) {
	targets := slices.Clone(choice.alternatives())
	for i := range targets {
		targets[i].rejected = nil
	}
	s.forEach(choiceOf(choice.kind, targets), f)
}

// assignChoice stores one alternative outright, and the others over it under their guards. So nothing of what was
// there before, which may be unset, is merged in.
func (s *storage) assignChoice(to place, choice value) {
	alternatives := s.copyOf(choice).alternatives() // copies, since the target may be one of them
	first := slices.IndexFunc(alternatives, func(alt alternative) bool { return !s.emit.isRuledOut(alt) })
	if first < 0 {
		first = 0 // all are ruled out, so this code never runs, and any will do
	}
	s.assign(to, s.forReading(alternatives[first]))
	s.tieLeaves(to, alternatives[first].guard)
	others := choiceOf(choice.kind, alternatives[first+1:])
	s.forEach(others, func(v value) { s.assign(to, v) })
}

// collapse copies a choice among aggregates of one shape into a single aggregate, whose leaves are selects. It
// returns any other value as it is.
func (s *storage) collapse(v value) value {
	if !v.isChoice() || v.kind != aggregate {
		return v
	}
	first := v.alternatives()[0].value
	for _, alt := range v.alternatives() {
		if alt.value.kind != aggregate || !alt.value.place().shape().Matches(first.place().shape()) {
			return v
		}
	}
	collapsed := s.copyPlace(first.place())
	s.assign(collapsed, v)
	return aggregateAt(collapsed)
}
