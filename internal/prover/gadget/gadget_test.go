package gadget

import (
	"testing"

	"github.com/consensys/gnark/frontend"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// gridProgram has one output and a 2x2 input on the given wires.
func gridProgram(t *testing.T, inputs ...r1cs.Wire) *compiled.Circuit {
	bn254, err := field.Named("bn254")
	require.NoError(t, err)
	return &compiled.Circuit{
		Source: compiled.InMemory(r1cs.NewSystem(r1cs.Header{Wires: 7, Outputs: 1, PrivateInputs: 4},
			bn254.NewPool())),
		Inputs:  []r1cs.Port{{Name: "grid", Dims: []int{2, 2}}},
		Wiring:  &compiled.Wiring{Inputs: inputs},
		Compute: &scalar.Sliced{},
	}
}

func TestMiswiredInputsAreRefused(t *testing.T) {
	for _, inputs := range [][]r1cs.Wire{{2, 3, 4}, {2, 3, 4, 4}, {1, 2, 3, 4}, {2, 3, 4, 6}, {2, 3, 4, 5, 6}} {
		_, err := New(gridProgram(t, inputs...), Options{})
		require.ErrorContains(t, err, "not wired as its header says", inputs)
	}
}

func TestArraysAreNestedOrFlat(t *testing.T) {
	type list = []frontend.Variable
	g, err := New(gridProgram(t, 4, 5, 2, 3), Options{})
	require.NoError(t, err)
	for _, grid := range (list{
		list{1, 2, 3, 4}, [2][2]frontend.Variable{{1, 2}, {3, 4}},
		[]list{{1, 2}, {3, 4}}, list{list{1, 2}, []any{3, 4}},
	}) {
		leaves, err := g.leaves(list{grid})
		require.NoError(t, err)
		require.Equal(t, list{1, 2, 3, 4}, leaves)
	}
	for _, grid := range (list{
		1, list{1, 2}, []list{{1}, {2, 3, 4}}, []list{{1, 2, 3, 4}}, list{1, 2, list{3, 4}}, [4]uint64{1, 2, 3, 4},
	}) {
		_, err := g.leaves(list{grid})
		require.ErrorContains(t, err, `input "grid"[2][2] must be an array`, grid)
	}
}
