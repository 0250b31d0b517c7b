package malleable_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/prover/malleable"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// The random systems are small enough to try every shift of their wires.
const (
	prime    = 3
	wires    = 7
	lastPort = 3
)

type portShift [lastPort]int64

func randomSystem(t *testing.T, rng *rand.Rand) *r1cs.System {
	f, err := field.New(big.NewInt(prime))
	require.NoError(t, err)
	rows := make([]r1cstest.Row, rng.IntN(4))
	for i := range rows {
		for k := range rows[i] {
			rows[i][k] = make([]int64, wires)
			for range rng.IntN(5) {
				rows[i][k][rng.IntN(wires)] = rng.Int64N(prime)
			}
		}
	}
	return r1cstest.System(f, wires, lastPort, rows...)
}

// unseenShifts returns how the ports move in the shifts that change no side of any row.
func unseenShifts(s *r1cs.System) map[portShift]bool {
	found := map[portShift]bool{}
	var try func(shift []int64)
	try = func(shift []int64) {
		if len(shift) < wires {
			for step := range int64(prime) {
				try(append(shift, step))
			}
		} else if !changesASide(s, shift) {
			found[portShift(shift[1:])] = true
		}
	}
	try([]int64{0})
	return found
}

func changesASide(s *r1cs.System, shift []int64) bool {
	for i := range s.Len() {
		row := s.Row(i)
		for _, side := range []r1cs.Combination{row.A, row.B, row.C} {
			var change int64
			for _, t := range side {
				change += int64(t.Coeff) * shift[t.Wire]
			}
			if change%prime != 0 {
				return true
			}
		}
	}
	return false
}

func TestRebindAddsExactlyWhatIsMissing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	sumsAdded := 0
	for range 2000 {
		source, optimized := randomSystem(t, rng), randomSystem(t, rng)
		rowsBefore := optimized.Len()
		rebound := malleable.Rebind(source, optimized, lastPort)
		require.Equal(t, rowsBefore, optimized.Len())

		inSource, inOptimized := unseenShifts(source), unseenShifts(optimized)
		inBoth := map[portShift]bool{}
		for shift := range inSource {
			if inOptimized[shift] {
				inBoth[shift] = true
			}
		}
		require.Equal(t, inBoth, unseenShifts(rebound))

		// A row that is needed takes one dimension from the shifts.
		left := len(inOptimized)
		for i := rowsBefore; i < rebound.Len(); i++ {
			left /= prime
			row := rebound.Row(i)
			require.Equal(t, r1cs.Row{A: row.C, B: r1cs.Combination{{Coeff: field.One}}, C: row.C}, row)
			if len(row.A) > 1 {
				sumsAdded++
			}
		}
		require.Equal(t, len(inBoth), left)
		require.Len(t, unseenShifts(malleable.BindAll(optimized, lastPort)), 1)
	}
	require.Greater(t, sumsAdded, 100)
}

func TestFreeOutputsAreThoseThatShiftWithoutThePublicInputs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		s := randomSystem(t, rng)
		s.Outputs = lastPort - 1
		s.PublicInputs = 1
		want := make([]bool, 1+s.Outputs)
		for shift := range unseenShifts(s) {
			for output := range s.Outputs {
				if shift[output] != 0 && shift[lastPort-1] == 0 {
					want[1+output] = true
				}
			}
		}
		require.Equal(t, want, malleable.FreeOutputs(s))
	}
}

func TestADenseSystemErrsOnTheSafeSide(t *testing.T) {
	// As many random equations as wires bind every wire, which takes 300^3 / 2 steps to see.
	const size, outputs = 300, 2
	f, err := field.Named("goldilocks")
	require.NoError(t, err)
	rng := rand.New(rand.NewPCG(5, 6))
	rows := make([]r1cstest.Row, size)
	for i := range rows {
		for range 1 + size {
			rows[i][2] = append(rows[i][2], rng.Int64())
		}
	}
	dense := r1cstest.System(f, 1+size, 0, rows...)
	dense.Outputs = outputs
	empty := r1cstest.System(f, 1+size, outputs)
	separate := r1cstest.System(f, 1+size, outputs, r1cstest.Row{{0, 1}, {0, 0, 1}})

	require.False(t, slices.Contains(malleable.FreeOutputs(dense), true))
	require.Equal(t, outputs, malleable.Rebind(dense, empty, outputs).Len())
	require.Equal(t, size+outputs, malleable.Rebind(separate, dense, outputs).Len(), "the budget should run out")
}
