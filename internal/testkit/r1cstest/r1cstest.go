// Package r1cstest builds rank-1 systems and assignments for tests.
package r1cstest

import (
	"math/big"
	"math/rand/v2"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Row gives the coefficient of each wire, from One on, in A, B and C.
type Row [3][]int64

// System returns a system whose first wires after One are public inputs. Row i has site i.
func System(f *field.Field, wires, public int, rows ...Row) *r1cs.System {
	s := r1cs.NewSystem(r1cs.Header{Wires: wires, PublicInputs: public}, f.NewPool())
	for i, row := range rows {
		var sides [3]r1cs.Combination
		for k, coefficients := range row {
			for w, c := range coefficients {
				sides[k] = append(sides[k], r1cs.Term{Coeff: s.Pool.Int(c), Wire: r1cs.Wire(w)})
			}
			sides[k] = r1cs.Normalize(s.Pool, sides[k])
		}
		s.Append(r1cs.Row{A: sides[0], B: sides[1], C: sides[2]}, r1cs.Origin{Site: uint32(i)})
	}
	return s
}

// Assign returns the assignment with the given values for the wires after One.
func Assign(s *r1cs.System, values ...int64) r1cs.Assignment {
	a := r1cs.Assignment{Pool: s.Pool.Scratch(0), Values: []field.Value{field.One}}
	for _, v := range values {
		a.Values = append(a.Values, a.Pool.Int(v))
	}
	return a
}

// Integer returns a random integer in [0, bound).
func Integer(rng *rand.Rand, bound *big.Int) *big.Int {
	x := new(big.Int)
	for range bound.BitLen()/64 + 2 {
		x.Lsh(x, 64).Or(x, new(big.Int).SetUint64(rng.Uint64()))
	}
	return x.Mod(x, bound)
}

// Satisfied returns a random system, with coefficients of all sizes, and an assignment that
// satisfies it. The assignment is worked out with math/big.
func Satisfied(rng *rand.Rand, f *field.Field, wires, public, rows int) (*r1cs.System, r1cs.Assignment) {
	s, prime := System(f, wires, public), f.Prime()
	random := func() *big.Int {
		if rng.IntN(2) == 0 {
			return big.NewInt(rng.Int64N(5) - 2)
		}
		return Integer(rng, prime)
	}
	values := []*big.Int{big.NewInt(1)}
	for len(values) < wires {
		values = append(values, random())
	}
	side := func() (c r1cs.Combination, sum *big.Int) {
		sum = new(big.Int)
		for range rng.IntN(7) {
			coeff, w := random(), rng.IntN(wires)
			c = append(c, r1cs.Term{Coeff: s.Pool.FromBig(coeff), Wire: r1cs.Wire(w)})
			sum.Add(sum, coeff.Mul(coeff, values[w]))
		}
		return r1cs.Normalize(s.Pool, c), sum
	}
	for i := range rows {
		a, x := side()
		b, y := side()
		c, z := side()
		c = append(c, r1cs.Term{Coeff: s.Pool.FromBig(x.Mul(x, y).Sub(x, z)), Wire: r1cs.One})
		s.Append(r1cs.Row{A: a, B: b, C: r1cs.Normalize(s.Pool, c)}, r1cs.Origin{Site: uint32(i)})
	}
	a := Assign(s)
	for _, v := range values[1:] {
		a.Values = append(a.Values, a.Pool.FromBig(v))
	}
	return s, a
}
