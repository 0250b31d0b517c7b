package optimizer

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const (
	maxMonomials  = 16 // in a row that cancelMonomials multiplies out
	maxPolynomial = 64 // terms, beyond which it gives a row up
)

type monomial uint64

// monomials visits the products of two wires in a row, if there are few enough.
func monomials(sides r1cs.Row, visit func(m monomial, a, b field.Value)) {
	_, xs := sides.A.Split()
	_, ys := sides.B.Split()
	if limits.Product(len(xs), len(ys)) > maxMonomials || len(sides.C) > maxPolynomial {
		return
	}
	for _, x := range xs {
		for _, y := range ys {
			visit(monomial(min(x.Wire, y.Wire))<<32|monomial(max(x.Wire, y.Wire)), x.Coeff, y.Coeff)
		}
	}
}

// cancelMonomials makes a row linear if its product is a linear combination of earlier rows'
// products, as x*(y+z) is of x*y and x*z. It is Gaussian elimination with a column for each monomial.
func (s *state) cancelMonomials() {
	columns := s.sharedMonomials()
	firstColumn := wire(len(s.labels))
	basis := map[wire]combination{}
	for id, r := range s.live {
		polynomial := s.multiplyOut(r.sides(), columns)
		for len(polynomial) > 0 && len(polynomial) <= maxPolynomial {
			last := polynomial[len(polynomial)-1]
			if last.Wire < firstColumn {
				s.replace(id, r1cs.Row{C: polynomial})
				break
			}
			earlier := basis[last.Wire]
			if earlier == nil {
				basis[last.Wire] = polynomial
				break
			}
			ratio := s.pool.Div(last.Coeff, earlier[len(earlier)-1].Coeff)
			if polynomial = s.sum(scaled{polynomial, field.One}, scaled{earlier, s.pool.Neg(ratio)}); len(polynomial) == 0 {
				s.drop(id)
			}
		}
	}
}

// sharedMonomials returns, in order, those that are in more than one row.
func (s *state) sharedMonomials() (shared []monomial) {
	var all []monomial
	for _, r := range s.live {
		start := len(all)
		monomials(r.sides(), func(m monomial, _, _ field.Value) {
			if !slices.Contains(all[start:], m) {
				all = append(grow.By(all, 1), m)
			}
		})
	}
	slices.Sort(all)
	for i := 1; i < len(all); i++ {
		if all[i] == all[i-1] && (i == 1 || all[i] != all[i-2]) {
			shared = append(shared, all[i])
		}
	}
	return shared
}

// multiplyOut returns A*B - C with each monomial as a wire beyond the real ones. It returns nothing
// for a row with a monomial of its own, which no other row could cancel.
func (s *state) multiplyOut(sides r1cs.Row, columns []monomial) (polynomial combination) {
	complete := true
	monomials(sides, func(m monomial, a, b field.Value) {
		if complete {
			var column int
			if column, complete = slices.BinarySearch(columns, m); complete {
				polynomial = append(polynomial, r1cs.Term{Coeff: s.pool.Mul(a, b), Wire: wire(len(s.labels) + column)})
			}
		}
	})
	if !complete || polynomial == nil {
		return nil
	}
	constantA, restA := sides.A.Split()
	constantB, _ := sides.B.Split()
	return s.sum(scaled{polynomial, field.One}, scaled{restA, constantB}, scaled{sides.B, constantA}, scaled{sides.C, field.MinusOne})
}
