// Package bounds works out which values the variables of a system can have.
//
// A [State] has a [Range] for each variable, and one promise: every solution of the rows that meets the state's
// assumptions lies within those ranges. With bits a and b, the row x = a + 2b puts x in [0, 3]. If x is then assumed to
// be 2, the same row fixes a at 0 and b at 1. If it is assumed to be 5, the state is refuted: there is no such
// solution.
//
// Proofs that outputs are determined rest on that promise, and the search for forgeries uses it to solve rows.
//
//   - state.go has assumptions, their undoing, and the loop that reads rows.
//   - sums.go says what a state knows of a sum.
//   - linear.go narrows ranges by a linear row, and product.go by a product.
//   - residues.go refutes a sum by its remainder modulo a power of two.
package bounds

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// Unlimited is the effort of a propagation that runs to its end.
const Unlimited = math.MaxInt / 2

// maxNarrowings is how often a range may shrink in one propagation, short of becoming a single value. Without it, the
// rows of x < y and y < x would take turns at removing one value each.
const maxNarrowings = 6

// A State is what is known of the values of a system's variables.
type State struct {
	*equations.System
	// Work counts the terms that have been read, as a measure of time that is the same on every machine. Callers add
	// their own work to it.
	Work int

	ranges      []Range
	assumptions []assumption
	trail       []change
	isRefuted   bool

	agenda     *equations.Agenda
	narrowings []narrowing
	round      int32 // counts the propagations
	// unread is the first row that Survey has yet to reach, which need not be put on the agenda.
	unread      int32
	isSurveying bool
	// unbounded holds, for each long sum that Survey is waiting on, the terms that it has not yet seen bounded.
	unbounded map[int32]equations.Sum
}

// An assumption says that a sum is zero, or that it is not.
type assumption struct {
	sum    equations.Sum
	isZero bool
}

type change struct {
	v      equations.Var
	before Range
}

// A narrowing counts how often a range has shrunk in a round.
type narrowing struct{ round, count int32 }

// Given returns a state with the given ranges, one for each variable, which must come from another state.
func Given(system *equations.System, ranges []Range) *State {
	ranges[equations.One] = Only(system.One)
	return &State{
		System:     system,
		ranges:     ranges,
		agenda:     system.NewAgenda(),
		narrowings: make([]narrowing, system.Vars),
		unread:     int32(len(system.Rows)),
	}
}

// Survey returns the state with all that the rows say without assumptions.
func Survey(system *equations.System) *State {
	s := Given(system, make([]Range, system.Vars))
	s.isSurveying, s.unbounded = true, map[int32]equations.Sum{}
	for i := int32(0); int(i) < len(system.Rows) && !s.isRefuted; i++ {
		s.unread = i + 1
		s.read(i)
		s.Propagate(Unlimited)
		s.trail = s.trail[:0]
	}
	s.isSurveying, s.unbounded = false, nil
	return s
}

// FirstContradiction returns the row at which Survey was refuted, if it was.
func (s *State) FirstContradiction() int32 { return s.unread - 1 }

// Range returns the range of v.
func (s *State) Range(v equations.Var) Range { return s.ranges[v] }

// IsFixed reports whether v has just one value, the Low of its range.
func (s *State) IsFixed(v equations.Var) bool { return s.ranges[v].isFixed() }

// IsUnbounded reports whether v may have any value.
func (s *State) IsUnbounded(v equations.Var) bool { return !s.ranges[v].IsBounded() }

// WideAround tells which variables are to be solved for, in combining a row with its neighbours. They are the unbounded
// ones, and those of the row's result that have more than two values. The limbs of a product of big integers have a
// range, but one that is too wide to tell them apart.
func (s *State) WideAround(row int32) func(equations.Var) bool {
	return func(v equations.Var) bool {
		return s.IsUnbounded(v) || (!s.IsFixed(v) && !s.ranges[v].IsBit() && s.Rows[row].C.Has(v))
	}
}

// Allows reports whether a signed reading is in the range of v.
func (s *State) Allows(v equations.Var, value *big.Int) bool {
	_, isEmpty := intersect(s.Field, s.ranges[v], Only(value))
	return !isEmpty
}

// A Mark is a moment to which a state can return.
type Mark struct {
	changes, assumptions int
	isRefuted            bool
}

// Mark returns the present moment. Nothing may be waiting for Propagate.
func (s *State) Mark() Mark { return Mark{len(s.trail), len(s.assumptions), s.isRefuted} }

// Undo takes back all that was assumed and found since a mark.
func (s *State) Undo(m Mark) {
	for i := len(s.trail) - 1; i >= m.changes; i-- {
		s.ranges[s.trail[i].v] = s.trail[i].before
	}
	s.trail = s.trail[:m.changes]
	s.assumptions = s.assumptions[:m.assumptions]
	s.isRefuted = m.isRefuted
	s.agenda.Clear()
}

// Changed visits the variables whose ranges have shrunk since a mark, some of them several times.
func (s *State) Changed(since Mark) iter.Seq[equations.Var] {
	return func(yield func(equations.Var) bool) {
		for _, c := range s.trail[since.changes:] {
			if !yield(c.v) {
				return
			}
		}
	}
}

// Assume assumes that v is within r.
func (s *State) Assume(v equations.Var, r Range) {
	s.narrowings[v].count = 0
	s.narrow(v, r)
}

// AssumeZero assumes that a sum is zero.
func (s *State) AssumeZero(sum equations.Sum) { s.assume(assumption{sum: sum, isZero: true}) }

// AssumeNonzero assumes that a sum is not zero.
func (s *State) AssumeNonzero(sum equations.Sum) { s.assume(assumption{sum: sum}) }

func (s *State) assume(a assumption) {
	s.assumptions = append(s.assumptions, a)
	s.useAssumption(a)
	s.agenda.Add(s.RowsWithFactor(a.sum))
}

// Reread has the next propagation read some rows, which one with too little effort may have left out.
func (s *State) Reread(rows []int32) { s.agenda.Add(rows) }

// RowsWithFactor returns rows among which are all that have a shifted multiple of a sum as a factor.
func (s *State) RowsWithFactor(sum equations.Sum) (rows []int32) {
	for _, t := range sum {
		if !s.IsFixed(t.Var) && (rows == nil || len(s.Uses(t.Var)) < len(rows)) {
			rows = s.Uses(t.Var)
		}
	}
	return rows
}

// narrow records that v is within r.
func (s *State) narrow(v equations.Var, r Range) {
	before := s.ranges[v]
	after, isEmpty := intersect(s.Field, before, normalize(s.Field, r))
	if isEmpty {
		s.isRefuted = true
		return
	}
	isSame := before.IsBounded() && before.Low.Cmp(after.Low) == 0 && before.High.Cmp(after.High) == 0
	if isSame || !after.IsBounded() {
		return
	}
	n := &s.narrowings[v]
	if n.round != s.round {
		*n = narrowing{round: s.round}
	}
	if n.count++; n.count > maxNarrowings && !after.isFixed() {
		return
	}
	s.trail = append(s.trail, change{v: v, before: before})
	s.ranges[v] = after
	s.agenda.Add(s.usesRead(v))
}

// usesRead returns the rows of v that Survey has reached.
func (s *State) usesRead(v equations.Var) []int32 {
	uses := s.Uses(v)
	count, _ := slices.BinarySearch(uses, s.unread)
	return uses[:count]
}

// Propagate draws the conclusions from what was assumed, until it has read about effort terms. It reports false if
// the state is refuted.
func (s *State) Propagate(effort int) (mayHold bool) {
	maxWork := s.Work + effort
	for changes := -1; changes != len(s.trail) && !s.isRefuted && s.Work < maxWork; {
		for !s.isRefuted && s.Work < maxWork {
			row, found := s.agenda.Next()
			if !found {
				break
			}
			if !equations.IsBeyond(&s.Rows[row], effort) {
				s.read(row)
			}
		}
		changes = len(s.trail)
		for _, a := range s.assumptions {
			s.useAssumption(a)
		}
	}
	s.agenda.Clear()
	s.round++
	return !s.isRefuted
}

func (s *State) read(number int32) {
	if s.isSurveying && s.isWaiting(number) {
		return
	}
	row := &s.Rows[number]
	s.Work += row.Len()
	if sum, isLinear := s.Linearize(row); isLinear {
		s.Conclude(sum)
	} else {
		s.useProduct(row)
	}
}

// isWaiting reports whether a row is a long sum with two unbounded variables, which says nothing yet. Survey would
// otherwise read a sum of n bits n times if it stands before the rows that make them bits.
func (s *State) isWaiting(number int32) bool {
	const minTerms = 64 // a shorter sum is cheaper to read than to keep track of
	row := &s.Rows[number]
	if !row.IsLinear() || row.Len() < minTerms {
		return false
	}
	terms, isListed := s.unbounded[number]
	if !isListed {
		terms = row.C.Filter(s.IsUnbounded)
	}
	// Survey undoes nothing, so a term that is bounded can go for good.
	for i := range 2 {
		for i < len(terms) && !s.IsUnbounded(terms[i].Var) {
			terms[i], terms = terms[len(terms)-1], terms[:len(terms)-1]
		}
	}
	if len(terms) < 2 {
		delete(s.unbounded, number)
		return false
	}
	s.unbounded[number] = terms
	return true
}

func (s *State) useAssumption(a assumption) {
	s.Work += len(a.sum)
	sum := s.Substitute(a.sum)
	terms := sum.Variable()
	switch {
	case a.isZero:
		s.Conclude(sum)
	case len(sum) == 0:
		s.isRefuted = true
	case len(terms) == 1 && !s.IsUnbounded(terms[0].Var):
		// A range can only lose a value at one of its ends.
		r, root := s.ranges[terms[0].Var], s.rootOf(sum)
		if root.Cmp(r.Low) == 0 {
			s.narrow(terms[0].Var, Range{Low: new(big.Int).Add(r.Low, s.One), High: r.High})
		} else if root.Cmp(s.Signed(r.High)) == 0 {
			s.narrow(terms[0].Var, Range{Low: r.Low, High: new(big.Int).Sub(r.High, s.One)})
		}
	}
}
