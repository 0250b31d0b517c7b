package circuits_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
)

var backends = []circuits.Backend{circuits.Groth16, circuits.PLONK}

// A folder holds circuit.llzk and what is expected of it: input*.json with output*.json, and perhaps
// reject.json; or error.txt.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return err == nil
}

func (f folder) read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(f.path(name))
	require.NoError(t, err)
	return string(data)
}

func (f folder) compile(t *testing.T, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), f.path("circuit.llzk"), opts)
	require.NoError(t, err)
	return circuit
}

func (f folder) input(t *testing.T, name string) circuits.Input {
	t.Helper()
	input, err := circuits.InputFile(f.path(name))
	require.NoError(t, err)
	return input
}

func (f folder) witness(t *testing.T, circuit *circuits.Circuit, input string) *circuits.Witness {
	t.Helper()
	witness, err := circuit.Witness(t.Context(), f.input(t, input), circuits.WitnessOptions{})
	require.NoError(t, err, input)
	return witness
}

// checkWitnesses requires the expected outputs for each input, and that reject.json is false.
func (f folder) checkWitnesses(t *testing.T, circuit *circuits.Circuit) {
	t.Helper()
	for _, number := range []string{"", "2"} {
		input := "input" + number + ".json"
		if number != "" && !f.has(input) {
			continue
		}
		outputs, err := json.Marshal(f.witness(t, circuit, input).Outputs())
		require.NoError(t, err)
		require.JSONEq(t, f.read(t, "output"+number+".json"), string(outputs), input)
	}
	if f.has("reject.json") {
		_, err := circuit.Witness(t.Context(), f.input(t, "reject.json"), circuits.WitnessOptions{})
		require.ErrorAs(t, err, new(*circuits.FalseError), "reject.json")
	}
}

// checkProof proves input.json, and requires that the proof holds for its public values only.
func (f folder) checkProof(t *testing.T, circuit *circuits.Circuit) {
	t.Helper()
	witness := f.witness(t, circuit, "input.json")
	provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	proof, err := provingKey.Prove(t.Context(), witness)
	require.NoError(t, err)
	public := witness.Public()
	require.NoError(t, verifyingKey.Verify(public, proof))
	if len(public) > 0 {
		last := public[len(public)-1]
		last.SetInt64(int64(1 - last.Sign())) // 0 becomes 1, and anything else 0
		require.ErrorAs(t, verifyingKey.Verify(public, proof), new(*circuits.FalseError))
	}
}

// refusal requires that the circuit does not compile, and that the message contains reason. It returns
// the lines before the one that the error points to, and that line.
func (f folder) refusal(t *testing.T, opts circuits.Options, reason string) (before, line string) {
	t.Helper()
	require.NotEmpty(t, reason)
	_, err := circuits.CompileFile(t.Context(), f.path("circuit.llzk"), opts)
	require.NotErrorAs(t, err, new(*circuits.FalseError))
	var located *ir.Error
	require.ErrorAs(t, err, &located)
	require.Equal(t, f.path("circuit.llzk"), located.Pos.File)
	require.True(t, strings.HasPrefix(err.Error(), located.Pos.String()+":"), "%v", err)
	require.Contains(t, located.Msg, reason)
	lines := strings.Split(f.read(t, "circuit.llzk"), "\n")
	return strings.Join(lines[:located.Pos.Line-1], "\n"), lines[located.Pos.Line-1]
}
