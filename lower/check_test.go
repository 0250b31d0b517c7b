package lower_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/lower"
)

func bn254() *big.Int {
	p, _ := new(big.Int).SetString("21888242871839275222246405745257275088548364400416034343698204186575808495617", 10)
	return p
}

// module wraps the body of a @constrain, which has the named felt inputs.
func module(prime *big.Int, inputs []string, members, body, definitions string) string {
	params := strings.Join(inputs, ": !F, ") + ": !F"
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
}}}`, prime, definitions, members, params, body)
}

func compile(t *testing.T, source, semantics string) (*lowertest.Circuit, error) {
	t.Helper()
	parsed, err := text.Parse("test.llzk", []byte(source))
	require.NoError(t, err, source)
	return lowertest.Module(t.Context(), parsed, lower.Options{Semantics: lower.Semantics(semantics)})
}

// solve computes the honest witness and checks all rows.
func solve(t *testing.T, c *lowertest.Circuit, inputs ...*big.Int) (r1cs.Assignment, error) {
	pool := c.Rows.Pool.Scratch(0)
	values := make([]field.Value, len(inputs))
	for i, n := range inputs {
		values[i] = pool.FromBig(n)
	}
	solution, err := c.Solve(t.Context(), pool, values)
	return solution.Assignment, err
}

// A subject is a program whose result is constrained to equal one more input.
type subject struct {
	*program
	result value
	source string
}

func newSubject(prime *big.Int, circom bool, build func(*program) value) subject {
	p := &program{prime: prime, circom: circom}
	result := build(p)
	var names []string
	for _, v := range p.inputs {
		names = append(names, v.String())
	}
	body := fmt.Sprintf("%sconstrain.eq %%out, %s : !F, !F", &p.text, result)
	return subject{p, result, module(prime, append(names, "%out"), "", body, "")}
}

func (s subject) semantics() string {
	if s.circom {
		return "circom"
	}
	return "llzk"
}

// each visits every tuple of the candidates, with the right result or nil.
func (s subject) each(candidates []*big.Int, visit func(inputs []*big.Int, want *big.Int)) {
	var extend func(inputs []*big.Int)
	extend = func(inputs []*big.Int) {
		if len(inputs) < len(s.inputs) {
			for _, n := range candidates {
				extend(append(inputs, n))
			}
			return
		}
		values := make(state, s.values)
		for i, v := range s.inputs {
			values[v.id] = inputs[i]
		}
		if !values.run(s.steps) {
			values[s.result.id] = nil
		}
		visit(inputs, values[s.result.id])
	}
	extend(nil)
}

// exhaust checks that for every input the rows allow the right result and no other, and that the
// honest witness satisfies them.
func exhaust(t *testing.T, prime int, circom bool, build func(*program) value) {
	t.Helper()
	s := newSubject(number(prime), circom, build)
	var all []*big.Int
	for n := range prime {
		all = append(all, number(n))
	}
	c, err := compile(t, s.source, s.semantics())
	if err != nil {
		require.ErrorContains(t, err, "can never hold", s.source)
		s.each(all, func(inputs []*big.Int, want *big.Int) {
			require.Nil(t, want, "%s semantics, inputs %v: %v\n%s", s.semantics(), inputs, err, s.source)
		})
		return
	}
	search, fixed := r1cstest.New(t, c.Rows), map[r1cs.Wire]int{}
	s.each(all, func(inputs []*big.Int, want *big.Int) {
		for i, n := range inputs {
			fixed[c.Inputs[i].Wire] = int(n.Int64())
		}
		got := search.Values(fixed, c.Inputs[len(inputs)].Wire)
		if want == nil && got != nil || want != nil && (len(got) != 1 || got[0] != int(want.Int64())) {
			t.Fatalf("%s semantics, inputs %v: the rows allow %v, want %v\n%s", s.semantics(), inputs, got, want, s.source)
		}
		if want != nil {
			if _, err := solve(t, c, append(inputs, want)...); err != nil {
				t.Fatalf("%s semantics, inputs %v: %v\n%s", s.semantics(), inputs, err, s.source)
			}
		}
	})
}

// sample checks on BN254 that the honest witness gives the right result and no neighbour of it.
func sample(t *testing.T, circom bool, candidates []*big.Int, build func(*program) value) {
	t.Helper()
	s := newSubject(bn254(), circom, build)
	c, err := compile(t, s.source, s.semantics())
	require.NoError(t, err, s.source)
	s.each(candidates, func(inputs []*big.Int, want *big.Int) {
		if want == nil {
			// The only constraint on the result is the last row, so an earlier one has to fail.
			_, err := solve(t, c, append(inputs, number(0))...)
			var failure *compiled.FalseError
			require.ErrorAs(t, err, &failure, "inputs %v\n%s", inputs, s.source)
			last := c.Rows.Row(c.Rows.Len() - 1) // which compares the result, and must not be the one that fails
			require.NotEqual(t, &last, failure.Row, "inputs %v\n%s", inputs, s.source)
			return
		}
		a, err := solve(t, c, append(inputs, want)...)
		require.NoError(t, err, "%s semantics, inputs %v\n%s", s.semantics(), inputs, s.source)
		out := &a.Values[c.Inputs[len(inputs)].Wire]
		*out = a.Pool.Add(*out, field.One)
		require.False(t, a.Holds(c.Rows.Row(c.Rows.Len()-1)), s.source)
	})
}
