package eval

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// execBranch evaluates an scf.if or an scf.index_switch, whose operand is selector.
func (e *evaluator) execBranch(in *instr, selector value) []value {
	skipped := e.skipArms(in, selector)
	if in.kind == ir.ScfIf {
		return e.mergeSkipped(skipped, e.execIf(in, selector))
	}
	return e.mergeSkipped(skipped, e.execSwitch(in, selector, 0))
}

func (e *evaluator) execIf(in *instr, cond value) []value {
	arm := func(i int) []value {
		if i >= len(in.blocks) {
			return nil
		}
		return e.run(in.blocks[i], nil, nil)
	}
	return e.branch(cond, func() []value { return arm(0) }, func() []value { return arm(1) })
}

func (e *evaluator) execSwitch(in *instr, selector value, first int) []value {
	cases, _ := in.op.Attrs.Get("cases").(ir.ArrayAttr)
	fallback := func() []value { return e.run(in.blocks[0], nil, nil) }
	if len(cases) == 0 {
		return e.branch(e.tie(truth(true), selector), fallback, fallback)
	}
	if first == len(cases) {
		return fallback()
	}
	e.nest()
	defer func() { e.nesting-- }()
	return e.branch(e.compareInts("eq", selector, e.literal(cases[first], index)),
		func() []value { return e.run(in.blocks[first+1], nil, nil) },
		func() []value { return e.execSwitch(in, selector, first+1) })
}

// branch evaluates one arm if cond is known, and otherwise both, merging what they yield and write.
func (e *evaluator) branch(cond value, then, otherwise func() []value) []value {
	switch bare := e.untied(cond); {
	case bare.is(1):
		return e.decidedBy(cond, then)
	case bare.is(0):
		return e.decidedBy(cond, otherwise)
	}
	constraintsBefore := e.constraints
	for {
		start := e.checkpoint()
		var a, b []value
		var changesB snapshots
		e.emit(scalar.If, e.ref(cond), 0, 0)
		changesA, mustSpill := e.inRegion(false, cond, func() { a = then() })
		if mustSpill == nil {
			e.emit(scalar.Else, 0, 0, 0)
			changesB, mustSpill = e.inRegion(false, cond, func() { b = otherwise() })
		}
		if mustSpill != nil {
			e.rewind(start)
			e.spill(mustSpill)
			continue
		}
		e.emit(scalar.End, 0, 0, 0)
		if e.constraints > constraintsBefore {
			e.reach(cond)
		}
		e.mergeChanges(cond, changesA, changesB)
		if len(a) != len(b) {
			e.failf("the arms yield %d and %d values", len(a), len(b))
		}
		for i := range a {
			a[i] = e.merge(cond, a[i], b[i])
		}
		return a
	}
}

func (e *evaluator) mergeChanges(cond value, a, b snapshots) {
	objects := slices.Clone(a.objects)
	for _, o := range b.objects {
		if _, both := a.contents[o]; !both {
			objects = append(objects, o)
		}
	}
	for _, o := range objects {
		then, otherwise := e.adopt(a.of(o)), e.adopt(b.of(o))
		e.transfer(o.whole(), otherwise)
		for i := range then.path.Differences(otherwise.path) {
			e.spend(1)
			// A leaf that neither arm wrote owes nothing to cond, and assign has tied the others to it.
			merged := e.mergeUntied(cond, e.load(then.leaf(i)), e.load(otherwise.leaf(i)))
			e.store(o.whole().leaf(i), merged)
		}
	}
}

// merge returns the value that is a if cond holds, and b if not. Aggregates keep their identity.
func (e *evaluator) merge(cond, a, b value) value {
	return e.tie(e.mergeUntied(cond, a, b), cond)
}

// mergeUntied is merge, but its result may not depend on cond if a and b are the same.
func (e *evaluator) mergeUntied(cond, a, b value) value {
	k := max(a.kind, b.kind)
	switch bare := e.untied(cond); {
	case same(a, b):
		return a
	case bare.is(1):
		return e.chosenOver(a, b)
	case bare.is(0):
		return e.chosenOver(b, a)
	case k.isScalar():
		return e.choose(cond, e.as(k, a), e.as(k, b))
	case a.kind != b.kind && min(a.kind, b.kind) != unset:
		e.failf("a value cannot be %s or %s depending on the witness", a.kind, b.kind)
	case k == text:
		return value{kind: text}
	}
	then, otherwise := alternativesOf(a), alternativesOf(b)
	choice := newChoice(nil)
	e.spend(limits.Product(len(then), len(otherwise)))
	for _, alt := range then {
		twin := alternativeFor(otherwise, alt.value)
		alt.guard = e.choose(cond, alt.guard, twin.guard)
		alt.passedOver = e.tieLeafByLeaf(alt.passedOver, twin.passedOver)
		choice.alternatives = append(choice.alternatives, alt)
	}
	for _, alt := range otherwise {
		if e.isRuledOut(alternativeFor(then, alt.value)) {
			alt.guard = e.choose(cond, truth(false), alt.guard)
			choice.alternatives = append(choice.alternatives, alt)
		}
	}
	return value{kind: k, at: choice}
}

// An alternative is one of the aggregates or components that a value may be. The guard of exactly
// one holds.
type alternative struct {
	guard, value value
	// passedOver, if not nil, has the shape of value. What is read from a leaf of value is tied to the
	// same leaf here: see chosenOver.
	passedOver *place
}

func (e *evaluator) isRuledOut(alt alternative) bool { return e.untied(alt.guard).is(0) }

func newChoice(alternatives []alternative) *place {
	return &place{object: &object{alternatives: alternatives}}
}

func (v value) isChoice() bool { return v.at != nil && v.at.alternatives != nil }

func alternativesOf(v value) []alternative {
	if v.isChoice() {
		return v.at.alternatives
	}
	return []alternative{{guard: truth(true), value: v}}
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

func guardOf(alternatives []alternative, v value) value { return alternativeFor(alternatives, v).guard }

// mapAlternatives replaces each alternative through f, which must leave no trace when it is not taken.
func (e *evaluator) mapAlternatives(choice value, f func(value) value) value {
	mapped := slices.Clone(choice.at.alternatives)
	e.spend(len(mapped))
	for i := range mapped {
		mapped[i].value = f(mapped[i].value)
	}
	return value{kind: choice.kind, at: newChoice(mapped)}
}

// split evaluates f on each alternative under its guard, and merges the results. f may only read
// the alternative.
func (e *evaluator) split(choice value, f func(value) []value) (merged []value) {
	first := true
	for _, alt := range alternativesOf(choice) {
		if e.isRuledOut(alt) {
			continue
		}
		var results []value
		e.branch(alt.guard, func() []value { results = f(e.forReading(alt)); return nil }, func() []value { return nil })
		if first {
			// These are the results unless another guard holds, so this guard selects nothing.
			for _, result := range results {
				merged = append(merged, e.tie(result, alt.guard))
			}
			first = false
			continue
		}
		for i := range merged {
			merged[i] = e.merge(alt.guard, results[i], merged[i])
		}
	}
	return merged
}

func (e *evaluator) mapChoice(choice value, f func(value) value) value {
	return e.split(choice, func(v value) []value { return []value{f(v)} })[0]
}

func (e *evaluator) forEach(choice value, f func(value)) {
	e.split(choice, func(v value) []value { f(v); return nil })
}

// forEachTarget is forEach for an f that writes to the alternatives.
func (e *evaluator) forEachTarget(choice value, f func(value)) {
	targets := slices.Clone(choice.at.alternatives)
	for i := range targets {
		targets[i].passedOver = nil
	}
	e.forEach(value{kind: choice.kind, at: newChoice(targets)}, f)
}

// assignChoice stores one alternative outright and the others under their guards, so that nothing
// of what was there before, which may be unset, is merged in.
func (e *evaluator) assignChoice(to place, choice value) {
	// The target may be one of the alternatives.
	alternatives := e.copyOf(choice).at.alternatives
	first := max(slices.IndexFunc(alternatives, func(alt alternative) bool { return !e.isRuledOut(alt) }), 0)
	e.assign(to, e.forReading(alternatives[first]))
	e.tieLeaves(to, alternatives[first].guard)
	e.forEach(value{kind: choice.kind, at: newChoice(alternatives[first+1:])}, func(v value) { e.assign(to, v) })
}
