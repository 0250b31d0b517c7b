package logderiv_test

import (
	"math/rand/v2"
	"testing"

	"github.com/consensys/gnark/constraint"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func bn254(t *testing.T) *field.Field {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	return f
}

func rowsOf(t *testing.T, rows *r1cs.System, lookups *lookup.Set) constraint.R1CS[constraint.U64] {
	c, err := backend.FromRows(rows, lookups)
	require.NoError(t, err)
	return c.Gnark().(constraint.R1CS[constraint.U64])
}

func gatesOf(t *testing.T, rows *r1cs.System, lookups *lookup.Set) constraint.SparseR1CS[constraint.U64] {
	c, err := backend.FromGates(lowertest.Gates(rows), lookups)
	require.NoError(t, err)
	return c.Gnark().(constraint.SparseR1CS[constraint.U64])
}

// measure returns the sizes of both systems, by gnark's count.
func measure(t *testing.T, rows *r1cs.System, lookups *lookup.Set) lookup.Cost {
	sizeOf := func(system constraint.ConstraintSystem) lookup.Size {
		internal, secret, public := system.GetNbVariables()
		return lookup.Size{Constraints: system.GetNbConstraints(), Wires: internal + secret + public}
	}
	forGroth16, forPLONK := rowsOf(t, rows, lookups), gatesOf(t, rows, lookups)
	sizes := lookup.Cost{Rows: sizeOf(forGroth16), Gates: sizeOf(forPLONK)}
	for _, row := range forGroth16.GetR1Cs() {
		sizes.Rows.Nonzeros += len(row.L) + len(row.R) + len(row.O)
	}
	for _, gate := range forPLONK.GetSparseR1Cs() {
		for _, selector := range []uint32{gate.QL, gate.QR, gate.QO, gate.QM, gate.QC} {
			if selector != constraint.CoeffIdZero {
				sizes.Gates.Nonzeros++
			}
		}
	}
	return sizes
}

// randomSet returns tables of many shapes, and the number of wires that their queries need. Wire 1 is in none.
func randomSet(rng *rand.Rand, f *field.Field) (set *lookup.Set, wires int) {
	set, wires = &lookup.Set{Pool: f.NewPool()}, 2
	newWires := func(count int) (list []r1cs.Wire) {
		for range count {
			list = append(list, r1cs.Wire(wires))
			wires++
		}
		return list
	}
	for range 1 + rng.IntN(3) {
		queries := 1 + rng.IntN(5)
		if rng.IntN(2) == 0 {
			set.Tables = append(set.Tables, lookuptest.Range(1+rng.IntN(4), newWires(queries)...))
			continue
		}
		width := 1 + rng.IntN(5)
		var values []field.Value
		for entry := range 1 + rng.IntN(5) {
			values = append(values, field.Value(entry))
			for range width - 1 {
				values = append(values, field.Value(rng.IntN(3)-1))
			}
		}
		set.Tables = append(set.Tables, lookuptest.Table(width, values, newWires(queries*width)...))
	}
	return set, wires
}

func TestCostIsWhatGnarkCounts(t *testing.T) {
	f, rng := bn254(t), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		set, wires := randomSet(rng, f)
		rows := r1cstest.System(f, wires, 1, r1cstest.Row{{0, 1}, {0, 1}, {0, 0, 1}})
		require.Equal(t, measure(t, rows, set), measure(t, rows, nil).Plus(set.Cost()), "%v", set.Tables)
	}
	require.Zero(t, (*lookup.Set)(nil).Cost())
}
