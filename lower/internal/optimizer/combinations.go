package optimizer

// This file has the algebra on combinations that several passes use. All that it takes and gives are normal.

import (
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// scaled is a multiple of a combination.
type scaled struct {
	terms combination
	by    field.Value
}

// sum returns a new combination.
func (s *state) sum(parts ...scaled) combination {
	var total combination
	for _, part := range parts {
		total = s.appendScaled(total, part.terms, part.by)
	}
	return r1cs.Normalize(s.pool, total)
}

// appendScaled appends by*terms. The result still has to be normalized.
func (s *state) appendScaled(to, terms combination, by field.Value) combination {
	to = slices.Grow(to, len(terms))
	for _, t := range terms {
		to = append(to, r1cs.Term{Coeff: s.multiplier.mul(s.pool, t.Coeff, by), Wire: t.Wire})
	}
	return to
}

// affine finds the scale and shift for which y = scale*x + shift, where x has wires. For x = a + b and
// y = 2a + 2b + 1 they are 2 and 1.
func (s *state) affine(x, y combination) (scale, shift field.Value, found bool) {
	constantX, x := x.Split()
	constantY, y := y.Split()
	sameWire := func(a, b r1cs.Term) bool { return a.Wire == b.Wire }
	if len(x) == 0 || !slices.EqualFunc(x, y, sameWire) {
		return field.Zero, field.Zero, false
	}
	scale = s.pool.Div(y[0].Coeff, x[0].Coeff)
	for i := 1; i < len(x); i++ {
		if s.pool.Mul(x[i].Coeff, scale) != y[i].Coeff {
			return field.Zero, field.Zero, false
		}
	}
	return scale, s.pool.Sub(constantY, s.pool.Mul(scale, constantX)), true
}

// isMultiple reports whether y is a multiple of x that is not zero, where x has wires.
func (s *state) isMultiple(x, y combination) bool {
	_, shift, found := s.affine(x, y)
	return found && shift == field.Zero
}

func constantTerm(k field.Value) combination { return combination{{Coeff: k, Wire: r1cs.One}} }

func mentions(c combination, w wire) bool { return c.Coefficient(w) != field.Zero }

// onlyInC reports whether a wire of a row is in neither factor. The row can then be solved for it, whatever the
// other wires hold.
func onlyInC(sides r1cs.Row, w wire) bool { return !mentions(sides.A, w) && !mentions(sides.B, w) }

// wiresOf visits each wire of a row but One, once and in ascending order. It merges the three sides.
func wiresOf(sides r1cs.Row, visit func(wire)) {
	a, b, c := sides.A, sides.B, sides.C
	for len(a)+len(b)+len(c) > 0 {
		w := min(firstWire(a), firstWire(b), firstWire(c))
		if firstWire(a) == w {
			a = a[1:]
		}
		if firstWire(b) == w {
			b = b[1:]
		}
		if firstWire(c) == w {
			c = c[1:]
		}
		if w != r1cs.One {
			visit(w)
		}
	}
}

// firstWire returns the lowest wire of c or, if it has none, a number above all wires.
func firstWire(c combination) wire {
	if len(c) == 0 {
		return math.MaxUint32
	}
	return c[0].Wire
}

// ratiosKey hashes c, which has wires, so that combinations which differ only in scale and shift have the same key.
// Equal keys prove nothing.
func (s *state) ratiosKey(c combination) uint64 {
	_, c = c.Split()
	scale := s.pool.Inv(c[0].Coeff)
	hash := uint64(1)
	for _, t := range c {
		hash = mix(hash, uint64(t.Wire))
		hash = mix(hash, uint64(s.multiplier.mul(s.pool, t.Coeff, scale)))
	}
	return hash
}

// mix adds a word to a hash. Unlike hash/maphash it has no random seed, so every run gives the same rows.
func mix(hash, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15 // 2^64 over that ratio, the multiplier of Fibonacci hashing
	hash = (hash ^ word) * goldenRatio
	return hash ^ hash>>29 // the high bits are the best mixed, so fold them into the low ones
}
