package optimizer

// This file makes a row linear if its product is a linear combination of the products of earlier rows:
//
//	a * b = d    a * c = e    a * (b + c) = f
//
// Multiplied out, the third row less the first two is d + e = f, which replaces it. That is sound because those two
// stay as they are, so the third can be had back by adding them again.
//
// It is Gaussian elimination, with a column for each monomial, which is a product of two wires.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// These limits keep the time linear in the number of rows.
const (
	maxMonomials  = 16 // in a row that is multiplied out
	maxPolynomial = 64 // the terms beyond which a row is given up
)

// A monomial holds the lesser of its wires in its high half and the greater in its low half, so x*y and y*x are equal.
type monomial uint64

func monomialOf(x, y wire) monomial { return monomial(min(x, y))<<32 | monomial(max(x, y)) }

// A polynomial is a row multiplied out, A*B - C. It is a combination in which numbers beyond the real wires stand for
// monomials. So those come last, and its last term, the leading one, is of a real wire only if it is linear.
type polynomial = combination

func (s *state) cancelMonomials() {
	columns := s.sharedMonomials()
	firstColumn := wire(len(s.labels))
	basis := map[wire]polynomial{} // of rows that stay, by their leading monomial
	for id, r := range s.live {
		rest := s.multiplyOut(r.sides(), columns)
		for len(rest) > 0 && len(rest) <= maxPolynomial {
			leading := rest[len(rest)-1]
			if leading.Wire < firstColumn {
				if s.paysAsLinear(r.sides(), rest, ownFactors) {
					s.replace(id, r1cs.Row{C: rest})
				}
				break
			}
			earlier := basis[leading.Wire]
			if earlier == nil {
				basis[leading.Wire] = rest
				break
			}
			ratio := s.pool.Div(leading.Coeff, earlier[len(earlier)-1].Coeff)
			rest = s.sum(scaled{rest, field.One}, scaled{earlier, s.pool.Neg(ratio)})
			if len(rest) == 0 {
				s.drop(id) // the earlier rows imply it
			}
		}
	}
}

// eachMonomial visits the monomials of a row, each with the coefficients of its two wires. It visits none in a row
// that is too large.
func eachMonomial(sides r1cs.Row, visit func(m monomial, a, b field.Value)) {
	_, xs := sides.A.Split()
	_, ys := sides.B.Split()
	if limits.Product(len(xs), len(ys)) > maxMonomials || len(sides.C) > maxPolynomial {
		return
	}
	for _, x := range xs {
		for _, y := range ys {
			visit(monomialOf(x.Wire, y.Wire), x.Coeff, y.Coeff)
		}
	}
}

// sharedMonomials returns, in order, those that are in more than one row.
func (s *state) sharedMonomials() (shared []monomial) {
	var all []monomial // each once for every row that has it
	for _, r := range s.live {
		start := len(all)
		eachMonomial(r.sides(), func(m monomial, _, _ field.Value) {
			if !slices.Contains(all[start:], m) {
				all = append(grow.By(all, 1), m)
			}
		})
	}
	slices.Sort(all)
	for i := 1; i < len(all); i++ {
		if all[i] == all[i-1] {
			shared = append(shared, all[i])
		}
	}
	return slices.Compact(shared)
}

// multiplyOut returns the polynomial of a row. It returns nil for a row that is linear or too large, and for one with
// a monomial of its own, which no other row could cancel.
func (s *state) multiplyOut(sides r1cs.Row, columns []monomial) polynomial {
	var quadratic polynomial
	allAreShared := true
	eachMonomial(sides, func(m monomial, a, b field.Value) {
		if !allAreShared {
			return
		}
		column, isShared := slices.BinarySearch(columns, m)
		if !isShared {
			allAreShared = false
			return
		}
		quadratic = append(quadratic, r1cs.Term{Coeff: s.pool.Mul(a, b), Wire: wire(len(s.labels) + column)})
	})
	if !allAreShared || quadratic == nil {
		return nil
	}
	// With A = u + X and B = v + Y, A*B is X*Y + v*X + u*B.
	u, x := sides.A.Split()
	v, _ := sides.B.Split()
	return s.sum(scaled{quadratic, field.One}, scaled{x, v}, scaled{sides.B, u}, scaled{sides.C, field.MinusOne})
}
