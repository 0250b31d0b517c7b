package circomgen_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

// An agreement says what both compilers have made of a program.
type agreement struct {
	isAccepted bool
	// These count the inputs for which both have the same witness, and those for which both have none.
	witnesses, failures int
}

// errCrash says that circom has given no verdict.
var errCrash = errors.New("circom crashes")

// compare gives a program to both compilers. The error says how they differ.
func compare(t *testing.T, peer *circompeer.Peer, source, prime string) (agreement, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	dir := t.TempDir()
	program := circompeer.Program{Path: filepath.Join(dir, "program.circom"), Prime: prime}
	require.NoError(t, os.WriteFile(program.Path, []byte(source), 0o600))

	build, err := peer.Compile(ctx, program, dir)
	theirs, isRefused := errors.AsType[*circompeer.Refusal](err)
	if !isRefused {
		require.NoError(t, err)
	}
	circuit, ours := circuits.CompileFile(ctx, program.Path, program.Options())
	switch {
	case isRefused && theirs.Crashed:
		return agreement{}, fmt.Errorf("%w: %s", errCrash, theirs.Message)
	case isRefused && ours != nil:
		return agreement{}, nil
	case isRefused:
		return agreement{}, fmt.Errorf("only circom refuses it: %s", theirs.Message)
	case ours != nil:
		return agreement{}, fmt.Errorf("only llzkc refuses it: %w", ours)
	}
	if err := errors.Join(build.Compare(circuit), circompeer.CheckLLZK(ctx, circuit)); err != nil {
		return agreement{}, err
	}
	result := agreement{isAccepted: true}
	for _, input := range inputsFor(t, circuit, prime) {
		passes, err := build.CompareWitness(ctx, circuit, input)
		switch {
		case err != nil:
			return agreement{}, fmt.Errorf("for the input %s: %w", input, err)
		case passes:
			result.witnesses++
		default:
			result.failures++
		}
	}
	return result, nil
}

// inputsFor returns inputs of zeros, of ones, of small numbers, of numbers at which signs change, and of any numbers.
func inputsFor(t *testing.T, circuit *circuits.Circuit, prime string) (inputs [][]byte) {
	t.Helper()
	f, err := field.Parse(prime)
	require.NoError(t, err)
	p := f.Prime()
	random := rand.New(rand.NewPCG(1, 2))
	near := func(centre *big.Int) *big.Int {
		v := new(big.Int).Add(centre, big.NewInt(random.Int64N(5)-2))
		return v.Mod(v, p)
	}
	for _, next := range []func() *big.Int{
		func() *big.Int { return big.NewInt(0) },
		func() *big.Int { return big.NewInt(1) },
		func() *big.Int { return big.NewInt(random.Int64N(10)) },
		func() *big.Int { return near([]*big.Int{p, new(big.Int).Rsh(p, 1)}[random.IntN(2)]) },
		func() *big.Int { return new(big.Int).Exp(big.NewInt(random.Int64()), big.NewInt(5), p) },
	} {
		inputs = append(inputs, circompeer.Input(circuit, func(string, int) *big.Int { return next() }))
	}
	return inputs
}
