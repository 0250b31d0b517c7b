package compiled

// An UnsoundError refuses to compile a circuit at revision 1, because that revision leaves out one of the
// circuit's constraints. The other rows may happen to imply the missing one, but llzkc could not show it.
type UnsoundError struct {
	// Released has those rows, so that keys which were made for them can be recognized.
	Released *Circuit
	Cause    error // says where the constraint is
}

func (e *UnsoundError) Error() string {
	return e.Cause.Error() + "\nthe rows of revision 1 cannot be shown to be sound, so its keys could prove " +
		"false statements and are refused; make new keys with the latest revision, and replace the verifier"
}

func (e *UnsoundError) Unwrap() error { return e.Cause }
