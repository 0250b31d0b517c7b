package circuits

import (
	"errors"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/ir"
)

// A FalseError says that the statement is false: a constraint or an assertion fails, or a proof
// does not verify.
type FalseError struct {
	Err error // which one, and where
}

func (e *FalseError) Error() string { return e.Err.Error() }
func (e *FalseError) Unwrap() error { return e.Err }

// Position returns the place of the constraint or assertion that fails: in the frontend's source if
// the LLZK records one, and else in the LLZK. A proof and a row of a .r1cs file have none.
func (e *FalseError) Position() (pos ir.Position, known bool) {
	if located, ok := errors.AsType[*ir.Error](e.Err); ok {
		return located.Pos, true
	}
	return ir.Position{}, false
}

// Component returns the path of the instance whose constraint or assertion fails, such as
// "main.hashers[3]". It is the name of the struct for an instance that is no member of anything, and
// "" where there is no [FalseError.Position].
func (e *FalseError) Component() string {
	if failure, ok := errors.AsType[*compiled.FalseError](e.Err); ok {
		return failure.Component
	}
	return ""
}

// Constraint returns the constraint that fails in the names of its signals, such as
// "main.a * main.b == main.c", or "" if something else fails.
func (e *FalseError) Constraint() string {
	if failure, ok := errors.AsType[*compiled.FalseError](e.Err); ok {
		return failure.Constraint
	}
	return ""
}

// An InputError says that inputs or public values are malformed, out of range, or not of the shape
// that the circuit takes.
type InputError struct {
	Err error
}

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }
