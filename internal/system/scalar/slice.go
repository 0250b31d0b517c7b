package scalar

// This file cuts a program down to what a goal needs. For the goal Constraints, of
//
//	%3 = mul %1, %2
//	%4 = less %1, 10
//	assert %4
//	constrain %3, 6
//
// only %3 and the constraint are left, and for the goal Assertions only %4 and the assertion.
//
// A constraint needs more than its operands' values. "1/x" says that x is not 0, and does so even if folding has made
// its value needless. So for that goal a slice also keeps each op that can fail and whose result flows to a constraint
// in the source; see Tie and Reach. Those ops are a value's failures.
//
// A function is sliced anew for each way in which its results are needed. liveness.go finds the nodes that it keeps,
// and compact.go copies them.

import "slices"

// A Goal is what a program is run for.
type Goal uint8

// The goals of a slice.
const (
	// Witness keeps whatever changes memory, prints or can stop the program.
	Witness Goal = iota
	// Assertions keeps the assertions, except those of components that were never computed.
	Assertions
	// Constraints keeps the constraints.
	Constraints
)

// needs reports whether the goal keeps every node with this op, whatever uses it.
func (g Goal) needs(op Op) bool {
	switch g {
	case Witness:
		changesMemory := op == Store || op == Move || op == GlobalStore || op == RAMStore
		return changesMemory || op == Log || op == Assert || op == Index || op.MayFail()
	case Assertions:
		return op == Assert
	}
	return op == Constrain || op == ConstrainIn || op == Reach
}

// enters reports whether op is a call in whose callee the goal looks for what it needs.
func (g Goal) enters(op Op) bool { return op == Call || (op == CallUnfilled && g == Constraints) }

// A Sliced is a program that has been cut down for one goal. Only such a program can be run or turned into
// rows, since only it has the targets of its jumps and the cells of its arrays.
type Sliced struct{ Program }

// Slice returns the part of p that goal depends on. Unused parameters and results go too, except the
// parameters of the entry. If a constraint needs a value that is Invalid, Slice returns its fault.
func (p *Program) Slice(goal Goal) (*Sliced, error) {
	s := &slicer{from: p, to: &Program{Tables: p.Tables}, goal: goal, done: map[sliceKey]*sliced{}}
	s.effects = s.functionsWith(func(n Node) bool { return goal.needs(n.Op) })
	s.to.Entry = s.function(p.Entry, nil).index
	return &Sliced{Program: *s.to}, s.err
}

// A slicer is the state of one call of Slice.
type slicer struct {
	from, to *Program
	goal     Goal
	// effects says which functions hold, or call one that holds, a node that the goal needs.
	effects []bool
	// restricting is the same for constraints and ops that can fail. mayRestrict fills it in.
	restricting []bool
	done        map[sliceKey]*sliced
	err         error
}

// A need says how much of a function's result its caller depends on.
type need = byte

const (
	needsNothing  need = iota
	needsFailures      // only the ops that can fail among those that it is computed from
	needsValue
)

type sliceKey struct {
	function int
	results  string // the need of each, which is a byte so that a list of them can be a key
}

// sliced is a function cut down for some of its results.
type sliced struct {
	index   int    // in the new program
	params  []bool // which are kept
	results []Ref  // the new number of each kept result
	// followedParams says of which parameters the failures are needed.
	followedParams []bool
	// empty is set if nothing is left for a call to do.
	empty bool
	// reused is set by each caller but the first. One on a cycle of calls comes before it is known
	// which parameters are needed, and passes them all.
	reused bool
}

// functionsWith says which functions hold, or call one that holds, a node that matches.
func (s *slicer) functionsWith(matches func(Node) bool) []bool {
	found := make([]bool, len(s.from.Funcs))
	callers := make([][]int, len(s.from.Funcs))
	var work []int // the functions that have been found, and whose callers are therefore too
	for i, f := range s.from.Funcs {
		for _, n := range f.Nodes {
			if s.goal.enters(n.Op) {
				if known := callers[n.A]; len(known) == 0 || known[len(known)-1] != i {
					callers[n.A] = append(known, i)
				}
			} else if matches(n) && !found[i] {
				found[i] = true
				work = append(work, i)
			}
		}
	}
	for next := 0; next < len(work); next++ {
		for _, caller := range callers[work[next]] {
			if !found[caller] {
				found[caller] = true
				work = append(work, caller)
			}
		}
	}
	return found
}

// mayRestrict reports whether a call of a function may meet a constraint, or an op that can fail.
func (s *slicer) mayRestrict(function Ref) bool {
	if s.restricting == nil {
		s.restricting = s.functionsWith(func(n Node) bool {
			return n.Op == Constrain || n.Op == ConstrainIn || n.Risk == CanFail
		})
	}
	return s.restricting[function]
}

// function slices function i for what is wanted of each of its results.
func (s *slicer) function(i int, wanted []need) *sliced {
	f := s.from.Funcs[i]
	if f.Recursive {
		// What a call on a cycle needs is not known yet when it is met, so there is one slice, with all results.
		wanted = slices.Repeat([]need{needsValue}, len(f.Results))
	}
	key := sliceKey{function: i, results: string(wanted)}
	if done := s.done[key]; done != nil {
		done.reused = true
		return done
	}
	out := &Func{Component: f.Component, Recursive: f.Recursive}
	result := &sliced{
		index:          len(s.to.Funcs),
		params:         slices.Repeat([]bool{true}, f.Params),
		results:        make([]Ref, len(wanted)),
		followedParams: make([]bool, f.Params),
	}
	s.to.Funcs = append(s.to.Funcs, out)
	s.done[key] = result // before the function is looked at, since it may call itself
	for r, want := range wanted {
		if want == needsValue {
			result.results[r] = Ref(len(out.Results))
			out.Results = append(out.Results, f.Results[r])
		}
	}

	l := newLiveness(s, f)
	for r, want := range wanted {
		switch want {
		case needsNothing:
		case needsFailures:
			l.markFailures(f.Results[r])
		case needsValue:
			l.mark(f.Results[r])
		}
	}
	l.solve()
	result.empty = !l.keepsCode()
	copy(result.followedParams, l.followed)
	// If it has been reused by now, that was by a call within itself, which has passed all the arguments.
	keepsAllParams := result.reused || i == s.from.Entry
	for p := range f.Params {
		if keepsAllParams || (f.Component != nil && Ref(p) == SelfAddress) {
			l.live[p] = true
		}
	}
	copy(result.params, l.live)
	l.compact(out)
	return result
}
