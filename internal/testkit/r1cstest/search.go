// Package r1cstest searches all assignments of a system over a tiny prime, as a dishonest prover
// would. It shares no arithmetic with the code under test.
package r1cstest

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// MaxPrime is the greatest prime that a Search takes.
const MaxPrime = 61

// A Search backtracks over the wires of one system. It is not safe for concurrent use.
type Search struct {
	// MaxChoices, unless it is 0, is how many values of wires all searches together may try. See [Search.GaveUp].
	MaxChoices int

	tried  int
	prime  int
	rows   [][3][]term
	rowsOf [][]int // for each wire
	wires  []domain
	trail  []change
	queue  []int
}

type term struct{ coeff, wire int }

// A domain is the set of values left to a wire, and the choices that took the others away.
type domain struct {
	values uint64
	reason choices
}

// choices is a set of depths in the search. All from lastDepth on share one bit.
type choices uint64

const lastDepth = 63

type change struct {
	wire int
	old  domain
}

// New prepares a search. It fails the test if the prime is above MaxPrime.
func New(t testing.TB, system *r1cs.System) *Search {
	t.Helper()
	prime := system.Pool.Prime()
	if !prime.IsInt64() || prime.Int64() > MaxPrime {
		t.Fatalf("cannot search all assignments modulo %s", prime)
	}
	s := &Search{
		prime: int(prime.Int64()), rows: make([][3][]term, system.Len()),
		rowsOf: make([][]int, system.Wires), wires: make([]domain, system.Wires),
	}
	for i := range s.rows {
		row := system.Row(i)
		for side, terms := range []r1cs.Combination{row.A, row.B, row.C} {
			for _, t := range terms {
				s.rows[i][side] = append(s.rows[i][side], term{int(system.Pool.Big(t.Coeff).Int64()), int(t.Wire)})
				s.rowsOf[t.Wire] = slices.Compact(append(s.rowsOf[t.Wire], i))
			}
		}
	}
	return s
}

// GaveUp reports whether MaxChoices was too few. The results then lack some solutions.
func (s *Search) GaveUp() bool { return s.MaxChoices > 0 && s.tried > s.MaxChoices }

// Satisfiable reports whether the fixed wires, whose values are in [0, p), can be completed to an
// assignment that satisfies every row.
func (s *Search) Satisfiable(fixed map[r1cs.Wire]int) bool { return len(s.Values(fixed, r1cs.One)) > 0 }

// Values returns, in ascending order, each value that w has in some such assignment.
func (s *Search) Values(fixed map[r1cs.Wire]int, w r1cs.Wire) (values []int) {
	for found := uint64(0); ; {
		for i := range s.wires {
			s.wires[i] = domain{values: 1<<s.prime - 1}
		}
		s.wires[r1cs.One].values = 1 << 1
		for wire, value := range fixed {
			s.wires[wire].values &= 1 << value
		}
		s.wires[w].values &^= found
		if !s.solve() {
			slices.Sort(values)
			return values
		}
		found |= s.wires[w].values
		values = append(values, bits.TrailingZeros64(s.wires[w].values))
	}
}

// Projection returns, in ascending order, each list of values that the wires 1 to n have in some
// assignment that satisfies every row. n is at least 1.
func (s *Search) Projection(n int) (all [][]int) {
	var extend func(first []int)
	extend = func(first []int) {
		if len(first) == n {
			all = append(all, first)
			return
		}
		fixed := map[r1cs.Wire]int{}
		for i, value := range first {
			fixed[r1cs.Wire(i+1)] = value
		}
		for _, value := range s.Values(fixed, r1cs.Wire(len(first)+1)) {
			extend(append(slices.Clone(first), value))
		}
	}
	extend(nil)
	return all
}

func (s *Search) solve() bool {
	if slices.ContainsFunc(s.wires, func(d domain) bool { return d.values == 0 }) {
		return false
	}
	s.trail, s.queue = s.trail[:0], s.queue[:0]
	for i := range s.rows {
		s.queue = append(s.queue, i)
	}
	_, ok := s.extend(0)
	return ok
}

// extend gives every wire a value, or returns the choices that make that impossible. It skips the
// other values of a choice that is not among those, so free wires do not multiply the work.
func (s *Search) extend(depth int) (conflict choices, ok bool) {
	for len(s.queue) > 0 {
		row := s.queue[len(s.queue)-1]
		s.queue = s.queue[:len(s.queue)-1]
		conflict, ok = s.revise(&s.rows[row])
		if !ok {
			s.queue = s.queue[:0]
			return conflict, false
		}
	}
	wire, fewest := -1, s.prime+1
	for w, d := range s.wires {
		if n := bits.OnesCount64(d.values); n > 1 && n < fewest {
			wire, fewest = w, n
		}
	}
	if wire < 0 {
		return 0, true
	}
	here, mark := choices(1)<<min(depth, lastDepth), len(s.trail)
	conflict = s.wires[wire].reason
	for left := s.wires[wire].values; left != 0; left &= left - 1 {
		if s.tried++; s.GaveUp() {
			return 0, false
		}
		s.narrow(wire, domain{left & -left, here})
		below, solved := s.extend(depth + 1)
		if solved {
			return 0, true
		}
		for _, c := range slices.Backward(s.trail[mark:]) {
			s.wires[c.wire] = c.old
		}
		s.trail = s.trail[:mark]
		if below&here == 0 {
			return below, false
		}
		conflict |= below
	}
	if depth <= lastDepth {
		conflict &^= here
	}
	return conflict, false
}

func (s *Search) narrow(wire int, d domain) {
	s.trail = append(s.trail, change{wire, s.wires[wire]})
	s.wires[wire] = d
	if d.values&(d.values-1) == 0 {
		s.queue = append(s.queue, s.rowsOf[wire]...)
	}
}

// revise checks a row without open wires, and narrows the domain in a row with one.
func (s *Search) revise(row *[3][]term) (reason choices, ok bool) {
	var known, slope [3]int
	open := -1
	for side, terms := range row {
		for _, t := range terms {
			d := s.wires[t.wire]
			reason |= d.reason
			switch {
			case d.values&(d.values-1) == 0:
				known[side] += t.coeff * bits.TrailingZeros64(d.values)
			case open < 0 || open == t.wire:
				open, slope[side] = t.wire, slope[side]+t.coeff
			default:
				return 0, true
			}
		}
	}
	holds := func(v int) bool {
		return ((known[0]+slope[0]*v)*(known[1]+slope[1]*v)-known[2]-slope[2]*v)%s.prime == 0
	}
	if open < 0 {
		return reason, holds(0)
	}
	var kept uint64
	for left := s.wires[open].values; left != 0; left &= left - 1 {
		if holds(bits.TrailingZeros64(left)) {
			kept |= left & -left
		}
	}
	if kept != 0 && kept != s.wires[open].values {
		s.narrow(open, domain{kept, reason})
	}
	return reason, kept != 0
}
