package rows_test

// This file checks the two promises of the package comment for a program of program_test.go. Over a small prime it
// searches all values of all wires, as a dishonest prover would. Over BN254 it can only try the honest ones.

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/lower"
)

func bn254() *big.Int { return ecc.BN254.ScalarField() }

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
	source := lowertest.Source{Prime: prime, Inputs: append(names, "%out"), Body: body}
	return subject{program: p, result: result, source: source.String()}
}

func (s subject) compile(t *testing.T) (*lowertest.Circuit, error) {
	t.Helper()
	return lowertest.Text(t, s.source, lower.Options{Semantics: s.semantics()})
}

func (s subject) semantics() lower.Semantics {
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
	exhaustBelow(t, prime, prime, circom, build)
}

// exhaustBelow is exhaust for the inputs below end. All other wires still take every value.
func exhaustBelow(t *testing.T, prime, end int, circom bool, build func(*program) value) {
	t.Helper()
	s := newSubject(number(prime), circom, build)
	var all []*big.Int
	for n := range end {
		all = append(all, number(n))
	}
	c, err := s.compile(t)
	if err != nil {
		require.ErrorContains(t, err, "can never hold", s.source)
		s.each(all, func(inputs []*big.Int, want *big.Int) {
			require.Nil(t, want, "%s semantics, inputs %v: %v\n%s", s.semantics(), inputs, err, s.source)
		})
		return
	}
	search := r1cstest.New(t, c.Rows)
	fixed := map[r1cs.Wire]int{}
	s.each(all, func(inputs []*big.Int, want *big.Int) {
		for i, n := range inputs {
			fixed[c.Inputs[i].Wire] = int(n.Int64())
		}
		got := search.Values(fixed, c.Inputs[len(inputs)].Wire)
		if want == nil && got != nil || want != nil && (len(got) != 1 || got[0] != int(want.Int64())) {
			t.Fatalf("%s semantics, inputs %v: the rows allow %v, want %v\n%s",
				s.semantics(), inputs, got, want, s.source)
		}
		if want != nil {
			if _, err := c.Witness(t, append(inputs, want)...); err != nil {
				t.Fatalf("%s semantics, inputs %v: %v\n%s", s.semantics(), inputs, err, s.source)
			}
		}
	})
}

// sample checks on BN254 that the honest witness gives the right result and no neighbour of it.
func sample(t *testing.T, circom bool, candidates []*big.Int, build func(*program) value) {
	t.Helper()
	s := newSubject(bn254(), circom, build)
	c, err := s.compile(t)
	require.NoError(t, err, s.source)
	s.each(candidates, func(inputs []*big.Int, want *big.Int) {
		if want == nil {
			// The only constraint on the result is the last row, so an earlier one has to fail.
			_, err := c.Witness(t, append(inputs, number(0))...)
			var failure *compiled.FalseError
			require.ErrorAs(t, err, &failure, "inputs %v\n%s", inputs, s.source)
			last := c.Rows.Row(c.Rows.Len() - 1) // which compares the result, and must not be the one that fails
			require.NotEqual(t, &last, failure.Row, "inputs %v\n%s", inputs, s.source)
			return
		}
		a, err := c.Witness(t, append(inputs, want)...)
		require.NoError(t, err, "%s semantics, inputs %v\n%s", s.semantics(), inputs, s.source)
		out := &a.Values[c.Inputs[len(inputs)].Wire]
		*out = a.Pool.Add(*out, field.One)
		require.False(t, a.Holds(new(c.Rows.Row(c.Rows.Len()-1))), s.source)
	})
}
