package lowertest

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/lower"
)

// A Source is a module around one @constrain, whose @compute does nothing. !F is its felt, and !Main its struct.
type Source struct {
	Prime       *big.Int
	Inputs      []string // the names of the felts that main takes, such as "%x"
	Members     string
	Body        string // of @constrain
	Definitions string // the structs and functions beside main
}

// String returns the module as LLZK text.
func (s Source) String() string {
	params := strings.Join(s.Inputs, ": !F, ") + ": !F"
	return fmt.Sprintf(`!F = !felt.type<"test">
!Main = !struct.type<@Main>
module attributes {llzk.fields = [#felt.field<"test", %s>], llzk.lang, llzk.main = !struct.type<@Main>} {
%s
struct.def @Main {
%s
function.def @compute(%s) -> !Main {
%%self = struct.new : !Main
function.return %%self : !Main
}
function.def @constrain(%%self: !Main, %[4]s) attributes {function.allow_non_native_field_ops} {
%s
function.return
}}}`, s.Prime, s.Definitions, s.Members, params, s.Body)
}

// Text lowers LLZK text, as the file test.llzk. The test fails if that does not parse.
func Text(t *testing.T, source string, opts lower.Options) (*Circuit, error) {
	t.Helper()
	module, err := text.Parse("test.llzk", []byte(source))
	require.NoError(t, err, source)
	return Module(t.Context(), module, opts)
}

// Witness is Solve for inputs that are plain numbers.
func (c *Circuit) Witness(t *testing.T, inputs ...*big.Int) (r1cs.Assignment, error) {
	pool := c.Rows.Pool.Scratch(0)
	values := make([]field.Value, len(inputs))
	for i, n := range inputs {
		values[i] = pool.FromBig(n)
	}
	solution, err := c.Solve(t.Context(), pool, values)
	return solution.Assignment, err
}
