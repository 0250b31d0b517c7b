package optimizer

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// products finds rows whose factors are equal up to scale and a constant shift. An entry is only a
// lead: the rows are compared as they are now.
type products struct {
	byWires map[uint64]rowID
	// byRatios holds the rows whose wires alone do not tell them apart, as its key takes inverses.
	byRatios map[uint64]rowID
	indexed  bool
}

// mergeProduct makes a row linear if its product is a square that is zero, or is in another row.
func (s *state) mergeProduct(id rowID) {
	sides := s.rows[id].sides()
	if len(sides.C) == 0 {
		if _, shift, ok := s.affine(sides.A, sides.B); ok && shift == field.Zero {
			s.replace(id, r1cs.Row{C: sides.A})
			return
		}
	}
	if s.byWires == nil {
		s.byWires, s.byRatios = make(map[uint64]rowID, len(s.rows)), map[uint64]rowID{}
	}
	key := wiresKey(sides)
	other, seen := s.byWires[key]
	if !seen || other == id || s.rows[other].isLinear() || wiresKey(s.rows[other].sides()) != key {
		s.byWires[key] = id
		return
	}
	if s.subtractProduct(id, other) {
		return
	}
	key = s.ratiosKey(sides.A) + s.ratiosKey(sides.B)
	if other, seen = s.byRatios[key]; !seen || other == id || !s.subtractProduct(id, other) {
		s.byRatios[key] = id
	}
}

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func wiresKey(sides r1cs.Row) (key uint64) {
	for _, side := range [...]combination{sides.A, sides.B} {
		hash := uint64(1)
		for _, t := range side {
			if t.Wire != r1cs.One {
				hash = mix(mix(hash, uint64(t.Wire)), 0)
			}
		}
		key += hash
	}
	return key
}

// ratiosKey hashes the wires of c, which has some, up to scale.
func (s *state) ratiosKey(c combination) uint64 {
	_, c = c.Split()
	hash, scale := uint64(1), s.pool.Inv(c[0].Coeff)
	for _, t := range c {
		hash = mix(mix(hash, uint64(t.Wire)), uint64(s.pool.Mul(t.Coeff, scale)))
	}
	return hash
}

// affine finds the scale and shift for which y = scale*x + shift, where x has wires.
func (s *state) affine(x, y combination) (scale, shift field.Value, ok bool) {
	constantX, x := x.Split()
	constantY, y := y.Split()
	if len(x) == 0 || !slices.EqualFunc(x, y, func(a, b r1cs.Term) bool { return a.Wire == b.Wire }) {
		return 0, 0, false
	}
	scale = s.pool.Div(y[0].Coeff, x[0].Coeff)
	for i := 1; i < len(x); i++ {
		if s.pool.Mul(x[i].Coeff, scale) != y[i].Coeff {
			return 0, 0, false
		}
	}
	return scale, s.pool.Sub(constantY, s.pool.Mul(scale, constantX)), true
}

// subtractProduct uses the row known, A*B = C, to make the row id linear if that is
// (mA + u)(nB + v) = D: it then says mnC + mvA + nuB + uv = D.
func (s *state) subtractProduct(id, known rowID) bool {
	mine, theirs := s.rows[id].sides(), s.rows[known].sides()
	for range 2 {
		mine.A, mine.B = mine.B, mine.A
		m, u, ok := s.affine(theirs.A, mine.A)
		if !ok {
			continue
		}
		if n, v, ok := s.affine(theirs.B, mine.B); ok {
			p := s.pool
			s.replace(id, r1cs.Row{C: s.sum(
				scaled{theirs.C, p.Mul(m, n)}, scaled{theirs.A, p.Mul(m, v)}, scaled{theirs.B, p.Mul(n, u)},
				scaled{constantTerm(u), v}, scaled{mine.C, field.MinusOne},
			)})
			s.refresh(id) // the other row may be waiting for a substitution
			return true
		}
	}
	return false
}
