package syntax

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/ir"
)

// maxFaults is how many mistakes one run reports.
const maxFaults = 10

// Faults collects the mistakes in a program. Its zero value has none.
type Faults struct {
	errs   []error
	places map[Pos]bool
}

// A Fault is one mistake, to which notes can be added.
type Fault struct{ err *ir.Error }

// Add notes a mistake. It is dropped if there are enough, or if its place has one already, which it likely
// follows from.
func (f *Faults) Add(at Pos, format string, args ...any) Fault {
	if f.IsFull() || f.places[at] {
		return Fault{}
	}
	if f.places == nil {
		f.places = map[Pos]bool{}
	}
	f.places[at] = true
	err := ir.Errorf(at.Position(), format, args...)
	f.errs = append(f.errs, err)
	return Fault{err}
}

// Include adds the mistakes of another collection, as its Err has returned them. err may be nil.
func (f *Faults) Include(err error) {
	joined, isJoined := err.(interface{ Unwrap() []error })
	switch {
	case isJoined:
		for _, one := range joined.Unwrap() {
			f.Include(one)
		}
	case err != nil && !f.IsFull():
		f.errs = append(f.errs, err)
	}
}

// IsFull reports whether further mistakes would be dropped.
func (f *Faults) IsFull() bool { return len(f.errs) >= maxFaults }

// Err returns the mistakes as *[ir.Error] values joined by [errors.Join], or nil.
func (f *Faults) Err() error { return errors.Join(f.errs...) }

// Note points to another place that explains the mistake.
func (f Fault) Note(at Pos, format string, args ...any) Fault {
	if f.err != nil {
		f.err.Notes = append(f.err.Notes, ir.Note{Pos: at.Position(), Msg: fmt.Sprintf(format, args...)})
	}
	return f
}
