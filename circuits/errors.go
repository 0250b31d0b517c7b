package circuits

// A FalseError says that the statement is false: a constraint or an assertion fails, or a proof
// does not verify.
type FalseError struct {
	Err error // which one, and where
}

func (e *FalseError) Error() string { return e.Err.Error() }
func (e *FalseError) Unwrap() error { return e.Err }

// An InputError says that inputs or public values are malformed, out of range, or not of the shape
// that the circuit takes.
type InputError struct {
	Err error
}

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }
