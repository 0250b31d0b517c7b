// Package zkeyprover makes Groth16 proofs with the key of a .zkey file, as it is.
//
// gnark's prover cannot take such a key: it needs the C of each row, and other points for the quotient, which cost
// about a dozen proofs to derive. So this package runs the same protocol on gnark-crypto's FFT and
// multi-exponentiation. It first makes the bare proof, which verifies but does not hide the witness:
//
//	A = α + Σ value·(the wire's point for A)
//	B = β + Σ value·(the wire's point for B)
//	C = Σ value·(the private wire's point for C) + Σ value·(the odd point's point for C)
//
// [curves.ZKeyCurve] says what the odd points are, and their values. The prover then blinds that proof with two random
// numbers. No error holds a value of the witness, and no panic leaves the package.
package zkeyprover

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Prove makes a proof from a value for each of the key's wires. It changes neither the values nor their pool, so
// goroutines may share them.
//
// The caller must verify the proof, and show it to nobody if that fails. A key cannot tell a false witness from a
// true one, and only a proof that verifies is sure to hide its witness.
func Prove(ctx context.Context, key *zkey.Key, a r1cs.Assignment) (_ *snark.Proof, err error) {
	defer guard(&err)
	values, err := residuesOf(key, a)
	if err != nil {
		return nil, err
	}
	bare, err := bareProof(ctx, key, values)
	if err != nil {
		return nil, err
	}
	if err := checkBlindable(bare); err != nil {
		return nil, err
	}
	r, s, err := freshBlinding(key.Curve.ID().ScalarField())
	if err != nil {
		return nil, err
	}
	return blind(key, bare, r, s), nil
}

// residuesOf returns the values of the wires, and after them room for a value at each odd point of the domain.
func residuesOf(key *zkey.Key, a r1cs.Assignment) ([]curves.Residue, error) {
	switch {
	case a.Pool.Curve() != key.Curve.ID():
		return nil, fmt.Errorf("the witness is not in the scalar field of %s, the key's curve", key.Curve.ID())
	case len(a.Values) != key.Wires:
		return nil, fmt.Errorf("the witness has %d wires, but the key has %d", len(a.Values), key.Wires)
	case a.Pool.Native(a.Values[r1cs.One]) != a.Pool.Native(field.One):
		return nil, errors.New("wire 0 of the witness must hold the constant 1")
	}
	residues := grow.Make[[]curves.Residue](key.Wires+key.Domain, key.Wires+key.Domain)
	for wire, value := range a.Values {
		limbs := a.Pool.Native(value)
		residues[wire] = curves.Residue(limbs[:])
	}
	return residues, nil
}

// bareProof takes its steps one after the other. Each uses all cores, and so only one holds its memory at a time.
func bareProof(ctx context.Context, key *zkey.Key, values []curves.Residue) (curves.Groth16Proof, error) {
	points := key.Points()
	inB, err := key.Curve.SumG2(ctx, points.B, values)
	if err != nil {
		return curves.Groth16Proof{}, err
	}
	inA, err := key.Curve.SumG1(ctx, points.A, values)
	if err != nil {
		return curves.Groth16Proof{}, err
	}
	if err := key.Curve.AtOddPoints(ctx, values[key.Wires:], key.Factors(), values); err != nil {
		return curves.Groth16Proof{}, err
	}
	inC, err := key.Curve.SumG1(ctx, points.C, values)
	if err != nil {
		return curves.Groth16Proof{}, err
	}
	verifying := key.Curve.Groth16VerifyingKey(key.VerifyingKey().Groth16)
	return curves.Groth16Proof{
		A: verifying.AlphaG1.Plus(inA),
		B: verifying.BetaG2.Plus(inB),
		C: inC,
	}, nil
}

// guard, when deferred, turns a panic into an error. Only the runtime's own texts are passed on, since others may
// quote values.
func guard(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = fmt.Errorf("internal error while proving: %w", cause)
	default:
		*err = errors.New("internal error while proving: gnark-crypto panicked")
	}
}
