package circuits

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// polynomials expands each row to a text that depends neither on the numbers of the wires nor on
// which side of a product a factor stands.
func polynomials(s *r1cs.System, name func(r1cs.Wire) string) (rows []string) {
	for i := range s.Len() {
		row, monomials := s.Row(i), map[string]field.Value{}
		add := func(x, y r1cs.Wire, c field.Value) {
			key := min(name(x), name(y)) + "*" + max(name(x), name(y))
			monomials[key] = s.Pool.Add(monomials[key], c)
		}
		for _, a := range row.A {
			for _, b := range row.B {
				add(a.Wire, b.Wire, s.Pool.Mul(a.Coeff, b.Coeff))
			}
		}
		for _, c := range row.C {
			add(c.Wire, r1cs.One, s.Pool.Neg(c.Coeff))
		}
		var keys []string
		for key, c := range monomials {
			if c != field.Zero {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
		var text strings.Builder
		for _, key := range keys {
			fmt.Fprintf(&text, "+%s*%s", s.Pool.Text(s.Pool.Div(monomials[key], monomials[keys[0]])), key)
		}
		rows = append(rows, text.String())
	}
	return rows
}

func checkFlattened(t *testing.T, path string) {
	original, err := CompileFile(t.Context(), path, Options{Optimization: O0})
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, original.WriteFlattened(&text))
	for _, op := range []string{"scf.", "array.", "pod.", "function.call"} {
		require.NotContains(t, text.String(), "= "+op)
	}
	flat, err := Compile(t.Context(), "flat.llzk", text.Bytes(), Options{Optimization: O0})
	require.NoError(t, err)

	a, b := original.mustLoad().Rows, flat.mustLoad().Rows
	require.Equal(t, a.Pool.Prime(), b.Pool.Prime())
	require.Equal(t, []int{a.Outputs, a.PublicInputs, a.PrivateInputs}, []int{b.Outputs, b.PublicInputs, b.PrivateInputs})
	for w := range r1cs.Wire(a.Public() + 1) {
		require.Equal(t, original.program.WireName(w), flat.program.WireName(w))
	}
	require.Equal(t, polynomials(a, original.program.WireName), polynomials(b, flat.program.WireName))
}

func TestFlattenedCasesHaveTheSameRows(t *testing.T) {
	inputs, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "input.json"))
	require.NoError(t, err)
	require.NotEmpty(t, inputs)
	for _, input := range inputs {
		dir := filepath.Dir(input)
		if _, err := os.Stat(filepath.Join(dir, "error.txt")); err != nil {
			t.Run(filepath.Base(dir), func(t *testing.T) { checkFlattened(t, filepath.Join(dir, "circuit.llzk")) })
		}
	}
}

func TestFlattenedCorpusHasTheSameRows(t *testing.T) {
	for _, name := range []string{"main", "Max_test", "mimc_test", "test_bigmod_22", "pointbits_loopback"} {
		t.Run(name, func(t *testing.T) { checkFlattened(t, testenv.Shared(t, "corpus", name, "circuit.llzk")) })
	}
}
