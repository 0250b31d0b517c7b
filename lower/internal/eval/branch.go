package eval

// This file evaluates both arms of a branch on the witness, and merges what they yield and write:
//
//	scf.if %c { array.write %a[%i0] = %x }
//
// leaves an If node around the code of the arm, if there is any. Afterwards a[0] is "select %c, %x, the old a[0]".

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// An arm evaluates one arm of a branch, and returns what it yields. It may be called more than once.
type arm func() []value

// branch evaluates one arm if cond is known, and otherwise both.
func (s *storage) branch(cond value, then, otherwise arm) []value {
	switch plain := s.emit.untied(cond); {
	case plain.isTrue():
		return s.decidedBy(cond, then)
	case plain.isFalse():
		return s.decidedBy(cond, otherwise)
	}
	metBefore := s.emit.constraintsMet
	first, second := s.evaluateArms(cond, then, otherwise)
	s.emit.reachIfConstrained(cond, metBefore)
	s.mergeWrites(cond, first.after, second.after)
	if len(first.yields) != len(second.yields) {
		s.cursor.failf("the arms yield %d and %d values", len(first.yields), len(second.yields))
	}
	merged := first.yields
	for i := range merged {
		merged[i] = s.merge(cond, first.yields[i], second.yields[i])
	}
	return merged
}

// when is branch with one arm, which yields nothing.
func (s *storage) when(cond value, do func()) {
	then := func() []value {
		do()
		return nil
	}
	s.branch(cond, then, func() []value { return nil })
}

type armOutcome struct {
	regionOutcome
	yields []value
}

// evaluateArms emits an If with its two arms. It starts over whenever an arm is abandoned.
func (s *storage) evaluateArms(cond value, then, otherwise arm) (first, second armOutcome) {
	for {
		start := s.emit.out.Checkpoint()
		s.emit.add(scalar.Node{Op: scalar.If, A: s.emit.ref(cond)})
		first = s.evaluateArm(cond, then)
		if first.mustSpill != nil {
			s.startOver(start, first.mustSpill)
			continue
		}
		s.emit.add(scalar.Node{Op: scalar.Else})
		second = s.evaluateArm(cond, otherwise)
		if second.mustSpill != nil {
			s.startOver(start, second.mustSpill)
			continue
		}
		s.emit.add(scalar.Node{Op: scalar.End})
		return first, second
	}
}

func (s *storage) evaluateArm(cond value, evaluate arm) armOutcome {
	var yields []value
	outcome := s.inRegion(armOfBranch, cond, func() { yields = evaluate() })
	return armOutcome{regionOutcome: outcome, yields: yields}
}

// mergeWrites gives each object that either arm has changed its contents after the branch.
func (s *storage) mergeWrites(cond value, afterThen, afterOtherwise snapshots) {
	changed := slices.Clone(afterThen.objects)
	for _, o := range afterOtherwise.objects {
		if !afterThen.has(o) {
			changed = append(changed, o)
		}
	}
	for _, o := range changed {
		then := s.adopt(afterThen.of(o))
		otherwise := s.adopt(afterOtherwise.of(o))
		s.transfer(o.whole(), otherwise)
		for i := range then.path.Differences(otherwise.path) {
			s.budget.Spend(1)
			// A leaf that neither arm wrote owes nothing to cond, and assign has tied the others to it.
			first, second := s.load(then.leaf(i)), s.load(otherwise.leaf(i))
			merged := s.mergeUntied(cond, first, second)
			if o.holdsSignals {
				merged = s.markMerge(merged, first, second)
			}
			s.store(o.whole().leaf(i), merged)
		}
	}
}

// merge returns the value that is a if cond holds, and b if not. Aggregates are not copied, but become a choice.
func (s *storage) merge(cond, a, b value) value {
	return s.emit.tie(s.mergeUntied(cond, a, b), cond)
}

// mergeUntied is merge, but its result need not be tied to cond.
func (s *storage) mergeUntied(cond, a, b value) value {
	k := commonKind(a, b)
	switch plain := s.emit.untied(cond); {
	case same(a, b):
		return a
	case plain.isTrue():
		return s.chosenOver(a, b)
	case plain.isFalse():
		return s.chosenOver(b, a)
	case k.isScalar():
		return s.emit.choose(cond, s.emit.as(k, a), s.emit.as(k, b))
	case a.kind != b.kind && a.kind != unset && b.kind != unset:
		s.cursor.failf("a value cannot be %s or %s depending on the witness", a.kind, b.kind)
	case k == text:
		return value{kind: text}
	}
	return choiceOf(k, s.mergeAlternatives(cond, a.alternatives(), b.alternatives()))
}

// mergeAlternatives lists the alternatives of both arms. One that both have is listed once.
func (s *storage) mergeAlternatives(cond value, then, otherwise []alternative) (merged []alternative) {
	s.budget.Spend(limits.Product(len(then), len(otherwise)))
	for _, alt := range then {
		twin := alternativeFor(otherwise, alt.value)
		alt.guard = s.emit.choose(cond, alt.guard, twin.guard)
		alt.rejected = s.tieLeafByLeaf(alt.rejected, twin.rejected)
		merged = append(merged, alt)
	}
	for _, alt := range otherwise {
		if s.emit.isRuledOut(alternativeFor(then, alt.value)) {
			alt.guard = s.emit.choose(cond, truth(false), alt.guard)
			merged = append(merged, alt)
		}
	}
	return merged
}
