// Package backend hands constraint systems and assignments to gnark, and sets up, proves and
// verifies with it. Its errors hold no witness values, and it does not panic.
package backend

import (
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/consensys/gnark/logger"
)

// gnark's provers and verifiers log to standard output through a process-wide logger that no option
// replaces, and swapping it around each call would race. Redirecting it once, before the importing
// program starts, leaves the last word to that program's own logger.Set or logger.SetOutput.
func init() { logger.SetOutput(io.Discard) }

// A Scheme is a proof system.
type Scheme uint8

// The schemes that gnark has.
const (
	Groth16 Scheme = iota
	PLONK
)

func (s Scheme) String() string {
	if s == PLONK {
		return "plonk"
	}
	return "groth16"
}

var (
	// ErrUnsupportedField is the cause of the error for a field that gnark cannot prove over.
	ErrUnsupportedField = errors.New("gnark proves only over the scalar fields of BN254, BLS12-381, BLS12-377 and BW6-761")
	// ErrUnsatisfied is the cause of the error for an assignment that breaks a constraint.
	ErrUnsatisfied = errors.New("the witness does not satisfy the constraints")
	// ErrInvalidProof is the cause of the error for a proof that does not verify.
	ErrInvalidProof = errors.New("the proof does not verify")
)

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
