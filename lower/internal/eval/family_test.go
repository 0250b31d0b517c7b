package eval_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// compileEditedCase compiles a conformance case with one replacement in its text.
func compileEditedCase(t *testing.T, name, old, replacement string) (*circuits.Circuit, error) {
	t.Helper()
	source, err := os.ReadFile(testenv.Root("testdata", "cases", name, "circuit.llzk"))
	require.NoError(t, err)
	require.Contains(t, string(source), old)
	edited := strings.Replace(string(source), old, replacement, 1)
	return circuits.Compile(t.Context(), name, []byte(edited), circuits.Options{})
}

func TestInputAsTemplateArgumentIsRefused(t *testing.T) {
	_, err := compileEditedCase(t, "circom_family_large_argument", "array.read %offsets[%i]", "array.read %x[%i]")
	require.ErrorContains(t, err, "a template argument must be known at compile time, but depends on the witness")
}

// In another language the wires of the empty slot stay 0, which its constraint does not allow.
func TestOnlyCircomGetsEmptySlotsComputed(t *testing.T) {
	c, err := compileEditedCase(t, "circom_unused_slot", `llzk.lang = "circom"`, "llzk.lang")
	require.NoError(t, err)
	_, err = c.Witness(t.Context(), circuits.InputJSON("input", []byte(`{"x": 4}`)), circuits.WitnessOptions{})
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.ErrorContains(t, err, "main.nexts[0]")
}
