package optimizer

// This file decides which wire to solve a linear row for, and whether that is worth it.
//
// Every elimination saves a row, but writes the row's other terms into each place that used the wire. Apart from the
// rule on fixed wires in choosePivot, all here is about cost, and any other choice would be as sound.

import (
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A pivot is the term that a linear row would be solved for.
type pivot struct {
	r1cs.Term
	row combination
	// fill is Markowitz's bound on the terms that eliminating it writes: the row's other terms, times the wire's
	// other uses.
	fill int64
	// loss estimates how much slower a proof gets by eliminating it. It is negative for a gain, and 0 if the pivot was
	// not chosen by prices.
	loss cost.Time
}

// width returns the number of wires in the row.
func (p pivot) width() int {
	_, wires := p.row.Split()
	return len(wires)
}

// isFree reports whether the definition has one wire at most, so that no row gains a wire by it.
func (p pivot) isFree() bool { return p.width() <= 2 }

// The parts of a pivot's rank in leastUsed, where the lowest is best. Each outweighs the one before it.
const (
	inverseRank = 1 // the coefficient is not 1 or -1, so solving takes an inverse
	useRank     = 4 // for each use of the wire
	// hiddenBitRank is for a bit in a short row, such as b = 2x + 1. With that in its place, b*(b-1) = 0 no longer
	// shows a bit to the passes that look for one. It is more than any number of uses can add.
	hiddenBitRank = useRank * (math.MaxInt32 + 1)
	// shortRow is the most terms of such a row: two wires and a constant.
	shortRow = 3
)

// choosePivot returns the cheapest pivot of a linear row, and the last of several such.
//
// It takes a fixed wire only from a row that has no other kind, whatever the costs are. That row will be pinned and
// never rewritten, so it must not mention a wire that may yet be removed.
func (s *state) choosePivot(c combination) pivot {
	_, candidates := c.Split()
	if first := slices.IndexFunc(candidates, func(t r1cs.Term) bool { return !s.isFixed(t.Wire) }); first >= 0 {
		candidates = candidates[first:]
	}
	p := pivot{row: c, Term: s.leastUsed(c, candidates)}
	if s.isPriced && !p.isFree() {
		// Prices alone would replace each input that has a range check by its bits. That gains little, and users look
		// for their inputs among the wires.
		if s.isInternal(p.Term) {
			candidates = candidates[slices.IndexFunc(candidates, s.isInternal):]
		}
		p.Term, p.loss = s.leastLoss(c, candidates)
	}
	p.fill = int64(len(c)-1) * s.otherUses(p.Wire)
	return p
}

// isInternal reports whether a term's wire is neither an input nor an output. Such wires come last.
func (s *state) isInternal(t r1cs.Term) bool {
	return int(s.labels[t.Wire]) > s.source.Public()+s.source.PrivateInputs
}

// otherUses estimates the uses of a wire outside the linear row that is being solved.
func (s *state) otherUses(w wire) int64 { return max(int64(s.uses[w])-1, 0) }

// leastUsed chooses a pivot among some terms of the row c, without prices.
func (s *state) leastUsed(c, candidates combination) (best r1cs.Term) {
	lowest := int64(math.MaxInt64)
	for _, t := range candidates {
		rank := useRank * int64(s.uses[t.Wire])
		if !isUnit(t.Coeff) {
			rank += inverseRank
		}
		if s.isBit[t.Wire] && len(c) <= shortRow {
			rank += hiddenBitRank
		}
		if rank <= lowest {
			best = t
			lowest = rank
		}
	}
	return best
}

func isUnit(k field.Value) bool { return k == field.One || k == field.MinusOne }

// A policy says whether to eliminate a pivot.
type policy func(pivot) bool

// isConstantOrCopy is the policy of level 1. It takes x = k and x = y, for a wire that is not fixed.
func (s *state) isConstantOrCopy(p pivot) bool {
	if s.isFixed(p.Wire) {
		return false
	}
	return p.width() == 1 || (len(p.row) == 2 && s.pool.Add(p.row[0].Coeff, p.row[1].Coeff) == field.Zero)
}

// The limits of isWorthwhile. The uses of a wire include the one in the row that defines it.
const (
	// maxFill is the most terms that one elimination may write. It bounds the time, whatever the prices allow.
	maxFill = 1 << 14
	// fewUses lets a sum of any length move to the few places that use it.
	fewUses = 4
	// oneOtherUse is the number of uses of a wire that is defined, and then used once.
	oneOtherUse = 2
	// maxMovedSum stops merging sums for PLONK, which saves no gate once they are longer than any value's bits.
	maxMovedSum = 512
	// maxPinnedWidth is the most wires in a row that is solved for a fixed wire.
	maxPinnedWidth = 4
)

// isWorthwhile is the policy of level 2. How great a loss it takes is up to the search.
func (s *state) isWorthwhile(p pivot) bool {
	uses := s.uses[p.Wire]
	switch {
	case p.isFree():
		return true
	case s.opts.Gates:
		// Each term costs a gate. But a sum that is used once costs the same gates wherever it stands.
		return !s.isFixed(p.Wire) && uses <= oneOtherUse && p.width() <= maxMovedSum && !s.sharesAdditions(p)
	case s.isFixed(p.Wire):
		// The row stays, so this only serves to find rows among fixed wires that repeat others.
		return p.width() <= maxPinnedWidth && uses <= fewUses && !s.spreadsFactor(p)
	}
	return (p.fill <= maxFill || uses <= fewUses) && s.affords(p.loss)
}

// isShiftedMultiple is the policy of Options.RemovesMultiples. It leaves a + b = 1, so that the selectors of an index
// into two elements both stay for the stage that looks for those.
func (s *state) isShiftedMultiple(p pivot) bool {
	constant, wires := p.row.Split()
	addsUpToOne := len(wires) == 2 && wires[0].Coeff == wires[1].Coeff && constant == s.pool.Neg(wires[0].Coeff)
	return p.isFree() && !addsUpToOne
}

// isCheapOrWithoutBits is isWorthwhile, but leaves rows such as x = b0 + 2*b1 + 4*b2 for splitBitSums to see.
func (s *state) isCheapOrWithoutBits(p pivot) bool {
	if p.isFree() {
		return true
	}
	return s.isWorthwhile(p) && !slices.ContainsFunc(p.row, func(t r1cs.Term) bool { return s.isBit[t.Wire] })
}
