package logderiv_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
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

// Stored keys fit only this layout. If one of the next two tests fails, mend the code and not the test.

// frozenSystem has no rows, and these wires: 1 is public, 3 and 2 are bits, and (4, 5, 6) is (1, 0, 7) or (0, 5, 6).
func frozenSystem(t *testing.T) (*r1cs.System, *lookup.Set) {
	f := bn254(t)
	return r1cstest.System(f, 7, 1), &lookup.Set{Pool: f.NewPool(), Tables: []lookup.Table{
		lookuptest.Range(1, 3, 2),
		lookuptest.Table(3, []field.Value{1, 0, 7, 0, 5, 6}, 4, 5, 6),
	}}
}

// A summand is gnark's ID of a coefficient, and the name of what that multiplies.
type summand struct {
	coefficient uint32
	name        string
}

// spell writes a sum such as "w1 - 2*w3", without the summands that are 0.
func spell(t *testing.T, system constraint.ConstraintSystem, sum ...summand) string {
	pool := bn254(t).NewPool()
	var summands []r1cs.Summand
	for _, s := range sum {
		if value := pool.FromBig(system.ToBigInt(system.GetCoefficient(int(s.coefficient)))); value != field.Zero {
			summands = append(summands, r1cs.Summand{Coeff: value, Name: s.name})
		}
	}
	return r1cs.SpellSum(pool, summands)
}

func TestRowsAreFrozen(t *testing.T) {
	rows, lookups := frozenSystem(t)
	system := rowsOf(t, rows, lookups)
	side := func(terms constraint.LinearExpression) string {
		var sum []summand
		for _, term := range terms {
			sum = append(sum, summand{term.CID, fmt.Sprint("w", term.VID)})
		}
		return spell(t, system, sum...)
	}
	var got []string
	for _, row := range system.GetR1Cs() {
		got = append(got, strings.Join([]string{side(row.L), side(row.R), side(row.O)}, " | "))
	}
	// w0 is 1, and the multiplicities are w7 to w10.
	require.Equal(t, []string{
		"w0 | 0 | 0",
		"w1 | 0 | 0",
		"w11 | 0 | 0", // the mask
		"w12 | 0 | 0", // X
		"w12 | w12 | w13",
		"w13 | w13 | w14", // r
		"w14 | w14 | w15", // r²

		"w16 | w12 - w3 | w0",
		"w17 | w12 - w2 | w0",
		"w18 | w12 | w7",
		"w19 | w12 - w0 | w8",
		"0 | 0 | w16 + w17 - w18 - w19",

		"w6 | w14 | w20",
		"w5 + w20 | w14 | w21",
		"w22 | w12 - w4 - w21 | w0",
		"w23 | w12 - w0 - 7*w15 | w9",
		"w24 | w12 - 5*w14 - 6*w15 | w10",
		"0 | 0 | w22 - w23 - w24",
	}, got)
	want := constraint.Groth16Commitments{{PrivateCommitted: []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, CommitmentIndex: 12}}
	require.Equal(t, want, system.GetCommitments())
}

func TestGatesAreFrozen(t *testing.T) {
	rows, lookups := frozenSystem(t)
	system := gatesOf(t, rows, lookups)
	var got []string
	for _, g := range system.GetSparseR1Cs() {
		equation := spell(t, system,
			summand{g.QM, "a*b"}, summand{g.QL, "a"}, summand{g.QR, "b"}, summand{g.QO, "c"}, summand{g.QC, ""})
		got = append(got, fmt.Sprintf("%d %d %d: %s", g.XA, g.XB, g.XC, equation))
	}
	// Each line has the wires a, b and c, and what is 0. The wires of the rows are one lower here, and the
	// multiplicities are 6 to 9.
	require.Equal(t, []string{
		"1 0 0: -a", "2 0 0: -a", "3 0 0: -a", "4 0 0: -a", "5 0 0: -a",
		"6 0 0: -a", "7 0 0: -a", "8 0 0: -a", "9 0 0: -a",
		"10 0 0: -a", // X
		"10 10 11: a*b - c",
		"11 11 12: a*b - c", // r
		"12 12 13: a*b - c", // r²

		"10 2 14: a - b - c", "15 14 0: a*b - 1",
		"10 1 16: a - b - c", "17 16 0: a*b - 1", "15 17 18: a + b - c",
		"19 10 6: a*b - c", "18 19 20: a - b - c",
		"21 10 7: a*b - a - c", "20 21 0: a - b",

		"5 12 22: a*b - c", "4 22 23: a + b - c", "23 12 24: a*b - c", "3 24 25: a + b - c",
		"10 25 26: a - b - c", "27 26 0: a*b - 1",
		"10 12 28: a - c", "28 13 29: a - 7*b - c", "30 29 8: a*b - a - c", "27 30 31: a - b - c",
		"10 12 32: a - 5*b - c", "32 13 33: a - 6*b - c", "34 33 9: a*b - c", "31 34 0: a - b",
	}, got)
	want := constraint.PlonkCommitments{{Committed: []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, CommitmentIndex: 9, Width: 1}}
	require.Equal(t, want, system.GetCommitments())
}

func TestTheWeightIsAPowerAboveEachWideTable(t *testing.T) {
	pairs := func(entries, queries int) lookup.Table {
		return lookuptest.Table(2, make([]field.Value, 2*entries), make([]r1cs.Wire, 2*queries)...)
	}
	for want, tables := range map[int][]lookup.Table{
		0:  {lookuptest.Range(10, 1)},
		2:  {pairs(1, 1), lookuptest.Range(10, 1)},
		3:  {pairs(3, 4)},
		4:  {pairs(4, 4)},
		10: {pairs(1, 1), pairs(1, 1000), pairs(2, 2)},
	} {
		require.Equal(t, want, (&lookup.Set{Tables: tables}).Squarings())
	}
}
