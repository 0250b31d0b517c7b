package r1cstest

// This file has sound gadgets of the shapes that circuits use, and makes near misses of them. Rows that are random
// through and through would hardly ever meet a rule that looks for such a shape.

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A Gadget is a sketch in which the inputs determine some results, modulo one prime at least.
type Gadget struct {
	Sketch
	Name    string
	Prime   int64
	Results []string
}

// Gadgets returns one or more for each way of proving a signal determined.
func Gadgets(t testing.TB) (all []Gadget) {
	t.Helper()
	add := func(name string, prime int64, inputs, results string, rows ...string) {
		sketch := Parse(t, inputs, strings.Join(rows, ";"))
		all = append(all, Gadget{Sketch: sketch, Name: name, Prime: prime, Results: strings.Fields(results)})
	}
	bits := func(names string) string {
		var rows []string
		for name := range strings.FieldsSeq(names) {
			rows = append(rows, fmt.Sprintf("%s * (%[1]s - 1) == 0", name))
		}
		return strings.Join(rows, ";")
	}
	add("products", 7, "a b", "c d", "a * b == c", "(c + 1) * a == 2*d - b")
	add("equations together", 7, "a b", "x y z", "x + y + z == a", "x + 2*y + 4*z == b", "a * b == x + 3*y + 2*z")
	add("bits", 11, "a", "x y z", bits("x y z"), "a == x + 2*y + 4*z")
	add("scaled bits", 13, "a", "x y z", bits("x y z"), "a == 5*x + 10*y + 20*z")
	add("limbs", 17, "a", "x y", "x * (x - 1) == s", "s * (x - 2) == 0", "y * (y - 1) == u", "u * (y - 2) == 0", "a == x + 3*y")
	add("a sum for a bit", 11, "a", "x", bits("x"), "(a - 2*x) * (a - 2*x - 1) == 0")
	add("test for zero", 7, "a b", "out", "(a - b) * inverse == 1 - out", "(a - b) * out == 0")
	add("inverse", 7, "a", "x", "a * x == 1")
	add("choice", 7, "s a b", "out", bits("s"), "s * (out - a) == 0", "(1 - s) * (out - b) == 0")
	add("fraction", 7, "a", "x", "(1 - a) * x == 1 + a")
	add("Edwards addition", 7, "u v", "x", "u * v == w", "(1 + 3*w) * x == u + v")
	add("selector by index", 7, "i", "x y z", "x * i == 0", "y * (i - 1) == 0", "z * (2*i - 4) == 0", "x + y + z == 1")
	add("selector by weight", 11, "i", "w x y z", bits("w x y z"), "w + x + y + z == 1", "x + 2*y + 3*z == i")
	add("small root", 11, "a", "x", bits("y z"), "x == y + 2*z", "x * x == a")
	const comparison = "d == r + 4 - b; d == d0 + 2*d1"
	const ranges = "q == q0 + 2*q1; r == r0 + 2*r1"
	add("quotient", 31, "a b", "q r", bits("q0 q1 r0 r1 d0 d1"), ranges, comparison, "q * b == a - r")
	add("quotient with a product", 31, "a b", "q r", bits("q0 q1 r0 r1 d0 d1"), ranges, comparison, "q * b == m", "a == m + r")
	add("bits below the prime", 11, "a", "w x y z", bits("w x y z"), "a == w + 2*x + 4*y + 8*z",
		"z * y == 0", "z * x == top", "top * w == 0")
	add("a long sum with a gap", 61, "u v w x y", "a b c d", bits("u v w x y"), "(7*u) * v == m", bits("a b c d"),
		"m + 7*w + 6*u + 15*x + y == a + 2*b + 8*c + 16*d")
	return all
}

// NearMiss returns one or two gadgets in a row, as a rule with a few slips, and a prime for them. ends has the number of
// rows up to the end of each.
func NearMiss(rng *rand.Rand, gadgets []Gadget) (_ Sketch, prime int64, ends []int) {
	first := gadgets[rng.IntN(len(gadgets))]
	s, prime := first.slipped(rng), first.Prime
	if rng.IntN(2) == 0 {
		primes := []int64{3, 5, 7, 11, 13, 17, 19, 23, 29, 31}
		prime = primes[rng.IntN(len(primes))]
	}
	ends = []int{s.Len()}
	second := s // the same again tests what is reused between equal components
	if rng.IntN(2) == 0 {
		second = gadgets[rng.IntN(len(gadgets))].slipped(rng)
	}
	const maxRows = 14
	if rng.IntN(2) == 0 || s.Len()+second.Len() > maxRows {
		return s, prime, ends
	}
	names := s.names()[1:]
	operands := map[string]string{}
	for _, input := range second.Inputs {
		operands[input] = names[rng.IntN(len(names))]
	}
	s.rows = slices.Concat(s.rows, second.renamed(func(name string) string {
		if operand, isInput := operands[name]; isInput {
			return operand
		}
		return "next." + name
	}))
	return s, prime, append(ends, s.Len())
}

// slipped returns the sketch with up to two slips: a lost row, a lost input, or a wrong term.
func (s Sketch) slipped(rng *rand.Rand) Sketch {
	s.rows = s.renamed(func(name string) string { return name })
	for range rng.IntN(3) {
		row := rng.IntN(s.Len())
		side := s.rows[row][rng.IntN(3)]
		names := s.names()
		switch choice := rng.IntN(8); {
		case choice == 0 && s.Len() > 1:
			s = s.Without(row)
		case choice == 1 && len(s.Inputs) > 1:
			s.Inputs = s.Inputs[1:]
		case choice < 6 && len(side) > 0:
			names = slices.Sorted(maps.Keys(side))
			fallthrough
		default:
			side[names[rng.IntN(len(names))]] += rng.Int64N(7) - 3
		}
	}
	return s
}
