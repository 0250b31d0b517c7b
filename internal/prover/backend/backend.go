// Package backend hands constraint systems and their values to gnark, and sets up, proves and verifies with it.
//
// A proof of some rows takes four calls:
//
//	circuit, err := backend.FromRows(rows, nil)   // the rows in gnark's form; FromGates for PLONK
//	pk, err := circuit.Setup(ctx, powersOfTau)    // or ThrowawaySetup, or OpenKey for a key from a file
//	proof, err := pk.Prove(assignment)            // a value for each wire of the rows
//	err = backend.Verify(pk.VerifyingKey(), proof, pool, publicValues)
//
// The domain of a circuit is its number of rows or gates, rounded up to a power of two.
//
// No error of this package holds a value of the witness, and no panic leaves it.
package backend

import (
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/consensys/gnark/logger"

	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/system/field"
)

// gnark's provers and verifiers log to standard output through a process-wide logger that no option
// replaces, and swapping it around each call would race. Redirecting it once, before the importing
// program starts, leaves the last word to that program's own logger.Set or logger.SetOutput.
func init() { logger.SetOutput(io.Discard) }

var (
	// ErrUnsupportedField is the cause of the error for a field that gnark cannot prove over.
	ErrUnsupportedField = errors.New(
		"gnark proves only over the scalar fields of BN254, BLS12-381, BLS12-377 and BW6-761")
	// ErrUnsatisfied is the cause of the error for an assignment that breaks a constraint.
	ErrUnsatisfied = errors.New("the witness does not satisfy the constraints")
	// ErrInvalidProof is the cause of the error for a proof that does not verify.
	ErrInvalidProof = errors.New("the proof does not verify")
)

// CheckField returns an error that wraps ErrUnsupportedField unless gnark can prove over f.
func CheckField(f *field.Field) error {
	_, err := curveOf(f)
	return err
}

// curveOf returns the curve whose scalar field is f.
func curveOf(f *field.Field) (curves.Curve, error) {
	curve, found := curves.Of(f.Curve())
	if !found {
		return nil, fmt.Errorf("cannot prove over the field of prime %s: %w", f.Prime(), ErrUnsupportedField)
	}
	return curve, nil
}

// guard, when deferred, turns a panic into an error. Only the runtime's own texts are passed on,
// since gnark's may quote values.
func guard(doing string, err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = fmt.Errorf("internal error while %s: %w", doing, cause)
	default:
		*err = fmt.Errorf("internal error while %s: gnark panicked", doing)
	}
}
