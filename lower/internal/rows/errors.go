package rows

// This file stops the stage, at a fault of the circuit or at a limit.

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/ir"
)

// A bailout is the panic that carries an error up to Lower, which alone recovers it. The rows of an op can then be
// written as the formulas that they are, with no check of an error between any two steps.
type bailout struct{ err error }

const (
	// pollInterval is the number of steps between two looks at the context and at the limit on steps.
	pollInterval = 1 << 16
	// maxNotes cuts the chain of calls in an error short.
	maxNotes = 12
)

// errorOf returns the error for a recovered panic.
func (m *rowMaker) errorOf(cause any) error {
	if stop, isBailout := cause.(bailout); isBailout {
		return stop.err
	}
	return m.errorf("internal error; please report it with this circuit: %v", cause)
}

// failf stops with an error at the current node.
func (m *rowMaker) failf(format string, args ...any) { panic(bailout{m.errorf(format, args...)}) }

// refuse stops at something that is valid LLZK, but for which there are no rows.
func (m *rowMaker) refuse(what string) {
	m.failf("a constraint depends on %s; there is no sound gadget for that, "+
		"so compute the result in @compute and constrain it", what)
}

// spend counts work, and stops if there has been too much or the caller has given up.
func (m *rowMaker) spend(steps int) {
	m.steps += int64(steps)
	if m.steps < m.nextPoll {
		return
	}
	m.nextPoll = m.steps + pollInterval
	if err := m.ctx.Err(); err != nil {
		panic(bailout{err})
	}
	if m.steps/int64(limits.Scale(m.main.Size)) > int64(m.opts.Limits.Steps) {
		m.exceeded("lowering takes too many steps", m.opts.Limits.Steps, option.Steps)
	}
}

func (m *rowMaker) tooManyRows() {
	m.exceeded("the circuit has too many rows, or terms in them", m.opts.Limits.Rows, option.Rows)
}

func (m *rowMaker) exceeded(what string, limit int, name option.Name) {
	panic(bailout{&limits.Error{Located: m.errorf("%s", limits.Exceeded(what, limit, name))}})
}

// errorf returns an error at the current node, with the chain of calls that led there.
func (m *rowMaker) errorf(format string, args ...any) error {
	site := m.program.Sites[m.origin.Site]
	err := ir.Errorf(site.Pos, format, args...)
	if site.Best() != site.Pos {
		err.Notes = append(err.Notes, ir.Note{Pos: site.Source, Msg: "compiled from here"})
	}
	for f := m.frame; f != nil && f.caller != nil && len(err.Notes) < maxNotes; f = f.caller {
		err.Notes = append(err.Notes, m.callNote(f))
	}
	return err
}

// callNote points at the call that made a frame.
func (m *rowMaker) callNote(f *frame) ir.Note {
	note := ir.Note{Pos: m.program.Sites[f.callSite].Pos, Msg: "called here"}
	if component := f.fn.Component; component != nil {
		path := m.main.AppendPath([]byte("main"), f.self(), component)
		note.Msg = fmt.Sprintf("in %s (%s), called here", path, component.Struct)
	}
	return note
}
