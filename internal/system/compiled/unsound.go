package compiled

// An UnsoundError refuses revision 1 for a circuit of which its rows lack a constraint. They may imply
// it all the same, but that cannot be shown.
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
