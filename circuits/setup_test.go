package circuits_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func TestSetupAndCeremonyReportPercent(t *testing.T) {
	var steps []string
	record := func(step string) { steps = append(steps, step) }
	for _, backend := range []circuits.Backend{circuits.Groth16, circuits.PLONK} {
		circuit := productCircuit(t, circuits.Options{Backend: backend, Progress: record})
		for ptau, want := range map[string]string{
			"bn128-prepared": "setting up 100%",
			"bn128":          "setting up (a prepared .ptau is much faster) 100%",
		} {
			_, _, err := circuit.Setup(t.Context(), ptauPath(ptau))
			require.NoError(t, err)
			require.Equal(t, want, steps[len(steps)-1], backend)
		}
	}

	ceremony := startCeremony(t, productCircuit(t, circuits.Options{Progress: record}), "bn128-prepared")
	require.Equal(t, "starting the ceremony 100%", steps[len(steps)-1])
	require.NoError(t, ceremony.Add(t.Context(), contribute(t, ceremony.Latest())))
	_, _, err := ceremony.Finalize(t.Context(), []byte(beacon))
	require.NoError(t, err)
	require.Equal(t, "making the keys 100%", steps[len(steps)-1])
}
