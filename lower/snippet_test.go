package lower_test

// This file has what the tests of evaluation and rows together share. Each of those compiles a few lines of LLZK,
// and asks for which inputs the rows have a solution.

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/lower"
)

func bn254() *big.Int { return ecc.BN254.ScalarField() }

func number(n int) *big.Int { return big.NewInt(int64(n)) }

// A snippet is a @constrain of %x and %y, which may use the constants %c0 to %c3 and %i0 to %i3.
type snippet struct{ members, definitions, body string }

func (s snippet) source(prime *big.Int) string {
	var constants string
	for n := range 4 {
		constants += fmt.Sprintf("%%c%d = felt.const %[1]d : !F\n%%i%[1]d = arith.constant %[1]d : index\n", n)
	}
	return lowertest.Source{
		Prime:       prime,
		Inputs:      []string{"%x", "%y"},
		Members:     s.members,
		Body:        constants + s.body,
		Definitions: s.definitions,
	}.String()
}

// requireMarked checks that err starts with the line that says "here".
func requireMarked(t *testing.T, source string, err error, message string) {
	t.Helper()
	require.ErrorContains(t, err, message)
	isMarked := func(line string) bool { return strings.HasSuffix(line, "// here") }
	line := 1 + slices.IndexFunc(strings.Split(source, "\n"), isMarked)
	require.Regexp(t, fmt.Sprintf(`^test\.llzk:%d:\d+: `, line), err.Error())
}

func compileAt(t *testing.T, source string, number revision.Number) (*lowertest.Circuit, error) {
	t.Helper()
	return lowertest.Text(t, source, lower.Options{Revision: int(number)})
}

// provable says for which inputs of a snippet the rows should have a solution.
type provable func(x, y int) bool

// requireProvable compares the inputs for which the rows have a solution with want, over a tiny field.
func requireProvable(t *testing.T, c *lowertest.Circuit, want provable) {
	t.Helper()
	search, prime := r1cstest.New(t, c.Rows), int(c.Rows.Pool.Prime().Int64())
	for x := range prime {
		for y := range prime {
			fixed := map[r1cs.Wire]int{c.Inputs[0].Wire: x, c.Inputs[1].Wire: y}
			require.Equal(t, want(x, y), search.Satisfiable(fixed), "x = %d, y = %d", x, y)
		}
	}
}
