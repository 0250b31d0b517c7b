package circuits_test

import (
	"errors"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
)

func integers(values ...int64) (list []*big.Int) {
	for _, v := range values {
		list = append(list, big.NewInt(v))
	}
	return list
}

func TestGoValuesAreCheckedLikeJSON(t *testing.T) {
	type named = map[string][]*big.Int
	const prime = 2013265921
	circuit, err := circuits.CompileFile(t.Context(), testenv.Root("cmd", "llzkc", "testdata", "product.llzk"), circuits.Options{Field: "babybear"})
	require.NoError(t, err)
	solve := func(input circuits.Input) (*circuits.Witness, error) {
		return circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
	}
	factors := integers(-6, 7)
	for _, input := range []circuits.Input{
		circuits.InputByName(named{"factors": factors, "n": integers(-42)}),
		circuits.InputByPosition(integers(prime-42), factors),
	} {
		witness, err := solve(input)
		require.NoError(t, err)
		require.Equal(t, integers(13, prime-42), witness.Public())
		require.Equal(t, integers(-6, 7), factors)
	}
	for text, input := range map[string]circuits.Input{
		`{}`:                    circuits.InputByName(nil),
		`{"n": 1}`:              circuits.InputByName(named{"n": integers(1)}),
		`{"m": 1, "z": 1}`:      circuits.InputByName(named{"m": integers(1), "z": integers(1)}),
		`[1]`:                   circuits.InputByPosition(integers(1)),
		`[1, [1, 1], 1]`:        circuits.InputByPosition(integers(1), integers(1, 1), integers(1)),
		`[1, [1, 1, 1]]`:        circuits.InputByPosition(integers(1), integers(1, 1, 1)),
		`[2013265921, [1, 1]]`:  circuits.InputByPosition(integers(prime), integers(1, 1)),
		`[1, [1, -2013265921]]`: circuits.InputByPosition(integers(1), integers(1, -prime)),
	} {
		_, err := solve(circuits.InputJSON("in", []byte(text)))
		var want *ir.Error
		require.ErrorAs(t, err, &want)
		_, err = solve(input)
		require.ErrorAs(t, err, new(*circuits.InputError))
		require.EqualError(t, err, want.Msg)
	}
	_, err = solve(circuits.InputByPosition(integers(1), []*big.Int{big.NewInt(1), nil}))
	require.ErrorContains(t, err, "element [1] is nil")
	_, err = solve(circuits.InputByPosition(integers(1, 2), integers(1, 1)))
	require.EqualError(t, err, `input "n" must be one integer, but it has length 2, not 1`)
}

func TestFalseErrorWithoutAPlace(t *testing.T) {
	failure := &circuits.FalseError{Err: errors.New("the proof does not verify")}
	_, known := failure.Position()
	require.False(t, known)
	require.Empty(t, failure.Component())
}
