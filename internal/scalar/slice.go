package scalar

import "slices"

// A Goal is what a program is run for.
type Goal uint8

// The goals of a slice.
const (
	// Witness keeps whatever changes memory or can stop the program.
	Witness Goal = iota
	// Assertions keeps the assertions, except those of components that were never computed.
	Assertions
	// Constraints keeps the constraints.
	Constraints
)

func (g Goal) needs(op Op) bool {
	switch g {
	case Witness:
		return op == Store || op == Move || op == GlobalStore || op == RAMStore || op == Assert || op == Index || op.MayFail()
	case Assertions:
		return op == Assert
	}
	return op == Constrain || op == ConstrainIn || op == Reach
}

func (g Goal) enters(op Op) bool { return op == Call || op == CallUnfilled && g == Constraints }

// Slice returns the part of p that goal depends on, with the targets of jumps filled in. Unused
// parameters and results go too, except the parameters of the entry. If a constraint needs a value
// that is Invalid, Slice returns its fault.
func (p *Program) Slice(goal Goal) (*Program, error) {
	s := &slicer{from: p, to: &Program{Tables: p.Tables}, goal: goal, done: map[sliceKey]*sliced{}}
	s.findEffects()
	s.to.Entry = s.function(p.Entry, nil).index
	return s.to, s.err
}

type slicer struct {
	from, to *Program
	goal     Goal
	// effects says which functions hold, or call one that holds, a node that the goal needs.
	effects []bool
	done    map[sliceKey]*sliced
	err     error
}

type sliceKey struct {
	function int
	results  string
}

// sliced is a function cut down for some of its results.
type sliced struct {
	index   int
	params  []bool // which are kept
	results []Ref  // the new number of each kept result
	// reused is set by each caller but the first. One on a cycle of calls comes before it is known
	// which parameters are needed, and passes them all.
	reused bool
}

func (s *slicer) findEffects() {
	s.effects = make([]bool, len(s.from.Funcs))
	callers := make([][]int, len(s.from.Funcs))
	var work []int
	for i, f := range s.from.Funcs {
		for _, n := range f.Nodes {
			if s.goal.enters(n.Op) {
				if known := callers[n.A]; len(known) == 0 || known[len(known)-1] != i {
					callers[n.A] = append(known, i)
				}
			} else if s.goal.needs(n.Op) && !s.effects[i] {
				s.effects[i], work = true, append(work, i)
			}
		}
	}
	for next := 0; next < len(work); next++ {
		for _, caller := range callers[work[next]] {
			if !s.effects[caller] {
				s.effects[caller], work = true, append(work, caller)
			}
		}
	}
}

// function slices function i for the results at which wanted is 1.
func (s *slicer) function(i int, wanted []byte) *sliced {
	f := s.from.Funcs[i]
	if f.Recursive {
		wanted = slices.Repeat([]byte{1}, len(f.Results))
	}
	key := sliceKey{i, string(wanted)}
	if done := s.done[key]; done != nil {
		done.reused = true
		return done
	}
	out := &Func{Component: f.Component, Recursive: f.Recursive}
	result := &sliced{index: len(s.to.Funcs), params: slices.Repeat([]bool{true}, f.Params), results: make([]Ref, len(wanted))}
	s.to.Funcs, s.done[key] = append(s.to.Funcs, out), result
	for r, want := range wanted {
		if want == 1 {
			result.results[r] = Ref(len(out.Results))
			out.Results = append(out.Results, f.Results[r])
		}
	}

	l := newLiveness(s, f)
	for _, r := range out.Results {
		l.mark(r)
	}
	l.solve()
	for p := range f.Params {
		if result.reused || i == s.from.Entry || p == 0 && f.Component != nil {
			l.live[p] = true
		}
	}
	copy(result.params, l.live)
	l.compact(out)
	return result
}
