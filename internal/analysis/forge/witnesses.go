package forge

// This file finds first witnesses.

import (
	"iter"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// Witnesses visits solutions of the rows with different inputs: a plain one, one for each of some sums in which that
// sum is zero, and one for each pattern. It leaves out what it cannot solve. example is a solution to start from, or
// nil.
func (s *Search) Witnesses(zeros iter.Seq[equations.Sum], example Witness) iter.Seq[Witness] {
	return func(yield func(Witness) bool) {
		var seen [][]*big.Int
		goOn := func(w Witness) bool {
			if w == nil {
				return !s.isSpent(s.maxWork)
			}
			inputs := w.Of(s.inputs)
			s.state.Work += len(seen)
			if slices.ContainsFunc(seen, func(other []*big.Int) bool { return areEqual(inputs, other) }) {
				return true
			}
			seen = append(seen, inputs)
			return yield(w) && !s.isSpent(s.maxWork)
		}
		patterns := s.patterns()
		draft := s.draft(patterns[0])
		plain := s.complete(draft, nil)
		if !goOn(plain) {
			return
		}
		if plain != nil {
			draft = plain
		} else if example != nil {
			draft = example
		}
		// The patterns must get their turn, however many sums there are.
		maxWork := s.state.Work + (s.maxWork-s.state.Work)*2/3
		for zero := range zeros {
			if s.isSpent(maxWork) {
				break
			}
			if !goOn(s.complete(draft, zero)) {
				return
			}
		}
		for _, pattern := range patterns[1:] {
			if !goOn(s.complete(s.draft(pattern), nil)) {
				return
			}
		}
	}
}

func areEqual(a, b []*big.Int) bool {
	return slices.EqualFunc(a, b, func(x, y *big.Int) bool { return x.Cmp(y) == 0 })
}

// draft returns values for all variables that follow a pattern. They are those of the witness code if that runs, since
// only it knows how to find hints such as the quotient of two long numbers.
func (s *Search) draft(p pattern) Witness {
	w := slices.Repeat(Witness{s.state.Zero}, s.state.Vars)
	w[equations.One] = s.state.One
	for i, v := range s.inputs {
		w[v] = s.fit(v, p(i))
	}
	if generated := s.generated(w); generated != nil {
		w = generated
	}
	for v := range equations.Var(len(w)) {
		if s.state.IsFixed(v) { // a repair would take that value without noticing the change
			w[v] = s.state.Range(v).Low
		}
	}
	return w
}

// generated returns what the witness code makes of the inputs of w, or nil.
func (s *Search) generated(w Witness) Witness {
	if s.generate == nil {
		return nil
	}
	s.state.Work += s.state.Terms
	return s.generate(w.Of(s.inputs))
}

// fit returns a value that the range of v allows, which is the given one if it can. Others wrap around the range.
func (s *Search) fit(v equations.Var, value *big.Int) *big.Int {
	if reading := s.state.Signed(value); s.state.Allows(v, reading) {
		return reading
	}
	r := s.state.Range(v)
	count := r.Width()
	count.Add(count, s.state.One)
	return s.state.Add(r.Low, new(big.Int).Mod(value, count))
}

// complete returns a solution near a draft in which a sum is zero, or nil. The sum may be empty.
func (s *Search) complete(draft Witness, zero equations.Sum) Witness {
	w := s.solve(task{draft: draft, broken: s.brokenBy(draft), goal: zero, maxWork: s.share(6)}, manyRuns)
	if w == nil || areEqual(w.Of(s.inputs), draft.Of(s.inputs)) {
		return w
	}
	// A forgery is easiest to read beside the witness that an honest prover has.
	if honest := s.generated(w); honest != nil && len(s.brokenBy(honest)) == 0 {
		return honest
	}
	return w
}

func (s *Search) brokenBy(w Witness) (rows []int32) {
	valueOf := func(v equations.Var) *big.Int { return w[v] }
	s.state.Work += s.state.Terms / 2 // evaluating takes less than reading
	for i := range int32(len(s.state.Rows)) {
		if s.state.Error(&s.state.Rows[i], valueOf).Sign() != 0 {
			rows = append(rows, i)
		}
	}
	return rows
}
