package zkey

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// FirstDifference returns the first of a system's rows whose A or B is not the key's, or which the key lacks. The
// key may have further rows. A system over another field differs in row 0.
func (k *Key) FirstDifference(rows *r1cs.System) (row int, differs bool) {
	if rows.Pool.Curve() != k.Curve.ID() {
		return 0, true
	}
	pool := rows.Pool.Scratch(len(k.factors.Coefficients))
	coefficients := k.coefficientsIn(pool)
	isSame := func(s, t r1cs.Term) bool { return s.Wire == t.Wire && pool.Equal(s.Coeff, t.Coeff) }

	rest := k.factors.Terms // the binding rows keep it from running out
	var sides [2]r1cs.Combination
	for row := range rows.Len() {
		if row == k.rows {
			return row, true
		}
		a, b := &sides[0], &sides[1]
		*a, *b = (*a)[:0], (*b)[:0]
		for ; int(rest[0].Row()) == row; rest = rest[1:] {
			t := rest[0]
			term := r1cs.Term{Coeff: coefficients[t.Coefficient], Wire: r1cs.Wire(t.Wire)}
			sides[t.Side()] = append(sides[t.Side()], term)
		}
		*a, *b = r1cs.Normalize(pool, *a), r1cs.Normalize(pool, *b)
		if len(*a) == 0 || len(*b) == 0 { // a system keeps neither factor of such a product
			*a, *b = (*a)[:0], (*b)[:0]
		}
		if theirs := rows.Row(row); !slices.EqualFunc(*a, theirs.A, isSame) || !slices.EqualFunc(*b, theirs.B, isSame) {
			return row, true
		}
	}
	return 0, false
}

// coefficientsIn returns the key's coefficients as values of a pool.
func (k *Key) coefficientsIn(pool *field.Pool) []field.Value {
	unscale := pool.Inv(pool.FromBig(storedOne(pool.Prime())))
	values := make([]field.Value, len(k.factors.Coefficients))
	var data []byte
	for i, coefficient := range k.factors.Coefficients {
		data = appendResidue(data[:0], coefficient)
		stored, _ := pool.FromBytes(data) // Load has refused any that is not below the prime
		values[i] = pool.Mul(stored, unscale)
	}
	return values
}
