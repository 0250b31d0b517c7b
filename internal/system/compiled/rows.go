package compiled

import "github.com/llzkc/llzkc/internal/system/r1cs"

// Rows is a rank-1 system whose rows may still be in a circuit file. Decoding them is most of the cost of
// opening one, and an unchecked witness never needs them. So the outline is always there, and the rows
// come from [Rows.Load]. Goroutines may share it.
type Rows struct {
	r1cs.Outline
	store RowStore
}

// A RowStore keeps the rows of one system.
type RowStore interface {
	// Load returns the rows. It decodes them at most once.
	Load() (*r1cs.System, error)
	// Confirm reports true only if a satisfies all rows. It is a short cut that need not load them, and
	// may decline to look.
	Confirm(a r1cs.Assignment) bool
}

// Stored returns the rows that store will decode when they are needed.
func Stored(outline r1cs.Outline, store RowStore) *Rows {
	return &Rows{Outline: outline, store: store}
}

// InMemory returns rows that need no decoding.
func InMemory(system *r1cs.System) *Rows { return Stored(system.Outline, decoded{system}) }

// Load returns the rows, which must not be changed. It fails if their file is damaged.
func (r *Rows) Load() (*r1cs.System, error) { return r.store.Load() }

type decoded struct{ system *r1cs.System }

func (d decoded) Load() (*r1cs.System, error) { return d.system, nil }
func (decoded) Confirm(r1cs.Assignment) bool  { return false }
