package circuits_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func TestAnOutputThatAPrivateInputAbsorbsIsNamed(t *testing.T) {
	for _, backend := range backends {
		compiled := bindingCircuit(t, "free_after_optimizing", circuits.Options{Backend: backend})
		for _, circuit := range []*circuits.Circuit{compiled, reopened(t, compiled)} {
			require.Equal(t, 1, circuit.RemovedInputs())
			warnings, err := circuit.Warnings()
			require.NoError(t, err)
			require.Len(t, warnings, 1)
			require.Contains(t, warnings[0].String(), "free_after_optimizing.llzk:5:5: warning: the output main.out is free "+
				"after optimization: any value of it can be proved; the private input main.salt was removed")
			report, err := circuit.Lint(t.Context(), nil)
			require.NoError(t, err)
			require.Equal(t, warnings, report.Findings)
		}
	}
}

// linearCircuit imports rows that each say that a sum of wires is 0.
func linearCircuit(t *testing.T, header r1cs.Header, sums ...[]int64) *circuits.Circuit {
	t.Helper()
	f, err := field.Named("bn254")
	require.NoError(t, err)
	var rows []r1cstest.Row
	for _, sum := range sums {
		rows = append(rows, r1cstest.Row{2: sum})
	}
	system := r1cstest.System(f, header.Wires, 0, rows...)
	system.Header = header
	var file bytes.Buffer
	require.NoError(t, iden3.WriteR1CS(&file, system, system.Wires))
	return compileR1CS(t, file.Bytes())
}

func TestWhichOutputsAreUnrestricted(t *testing.T) {
	// The wires are the constant, two outputs, a public input and a private input.
	two := r1cs.Header{Wires: 5, Outputs: 2, PublicInputs: 1, PrivateInputs: 1}
	var copies [][]int64
	for i := range 10 {
		copies = append(copies, make([]int64, 21))
		copies[i][1+i] = 1
		copies[i][11+i] = -1
	}
	for name, test := range map[string]struct {
		circuit *circuits.Circuit
		want    string
	}{
		"both follow the public input": {linearCircuit(t, two, []int64{0, 1, 0, -1}, []int64{1, 0, 1, -1}), ""},
		"the second is absorbed": {
			linearCircuit(t, two, []int64{0, 1, 0, -1}, []int64{0, 0, 1, -1, -1}),
			"the output main.outputs[1] is free",
		},
		"a row is left between the two": {
			linearCircuit(t, two, []int64{0, 1, 0, -1, -1}, []int64{0, 0, 1, 0, -1}),
			"the outputs main.outputs[0], main.outputs[1] are free",
		},
		"a long run": {
			linearCircuit(t, r1cs.Header{Wires: 21, Outputs: 10, PrivateInputs: 10}, copies...),
			"the outputs main.outputs[0] to main.outputs[9] are free after optimization: any value of each can be proved; " +
				"the private inputs main.private_inputs[0] to main.private_inputs[9] were removed",
		},
	} {
		warnings, err := test.circuit.Warnings()
		require.NoError(t, err)
		if test.want == "" {
			require.Empty(t, warnings, name)
			continue
		}
		require.Len(t, warnings, 1, name)
		require.Equal(t, "unrestricted-output", warnings[0].Kind)
		require.Contains(t, warnings[0].Message, test.want, name)
	}
}
