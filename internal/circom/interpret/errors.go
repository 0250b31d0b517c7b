package interpret

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/ir"
)

// A fault is the panic for a mistake in unchecked code. It is caught, and left to the witness.
type fault struct{ err *ir.Error }

// A stop is the panic for an error that always ends compiling, such as a limit.
type stop struct{ err error }

// errorOf returns the error for what recover has returned, which is nil if nothing panicked.
func errorOf(recovered any, main syntax.Pos) error {
	switch r := recovered.(type) {
	case nil:
		return nil
	case fault:
		return r.err
	case stop:
		return r.err
	}
	return ir.Errorf(main.Position(), "internal error; please report it with this circuit: %v", recovered)
}

// fail reports a mistake in the current statement.
func (f *frame) fail(format string, args ...any) { f.failAt(f.at, format, args...) }

func (f *frame) failAt(pos syntax.Pos, format string, args ...any) {
	err := f.errorAt(pos, fmt.Sprintf(format, args...))
	if f.control.isUnchecked {
		panic(fault{err})
	}
	panic(stop{err})
}

// refuse is fail for a mistake that must not be left to the witness, even in unchecked code.
func (f *frame) refuse(format string, args ...any) {
	panic(stop{f.errorAt(f.at, fmt.Sprintf(format, args...))})
}

// errorAt returns an error with a note for each call that leads to it, from the innermost to main.
func (f *frame) errorAt(pos syntax.Pos, message string) *ir.Error {
	const shownAtEachEnd = 6
	var chain []*frame
	for at := f; at.caller != nil; at = at.caller {
		chain = append(chain, at)
	}
	err := &ir.Error{Pos: pos.Position(), Msg: message}
	for i, called := range chain {
		note := ir.Note{Pos: called.caller.at.Position()}
		switch {
		case i < shownAtEachEnd || i >= len(chain)-shownAtEachEnd:
			note.Msg = called.describeCall()
		case i == shownAtEachEnd:
			note.Msg = fmt.Sprintf("and in %d more calls", len(chain)-2*shownAtEachEnd)
		default:
			continue
		}
		err.Notes = append(err.Notes, note)
	}
	return err
}

func (f *frame) describeCall() string {
	switch {
	case f.template != nil:
		return fmt.Sprintf("in %s, which is %s", f.componentPath(), f.template.Label)
	case f.bus != nil:
		return "in the bus " + f.bus.label
	}
	return "in this call of " + f.definition.Name
}

// componentPath returns the path of the first component that needed the instance which f runs.
func (f *frame) componentPath() string {
	const longest = 12
	var names []string
	for at := f; at != nil; at = at.caller {
		if at.template != nil {
			names = append(names, at.template.component)
		}
	}
	slices.Reverse(names)
	if len(names) > longest {
		names = slices.Replace(names, longest/2, len(names)-longest/2, "(...)")
	}
	return strings.Join(names, ".")
}
