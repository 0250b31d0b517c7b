package compiled

import (
	"errors"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A FalseError says that the inputs have no witness: a constraint or an assertion fails, or the
// witness program stops on them. It holds no witness value until ShowValues adds them.
type FalseError struct {
	Site       scalar.Site // zero for an imported row, which Reason names
	Component  string      // the path of the instance, if it has one
	Reason     string
	Row        *r1cs.Row // of Source, if it is a row that fails
	Constraint string    // that row, in the names of its signals
	Notes      []ir.Note
	values     []string
}

func (e *FalseError) Error() string {
	text := e.Unwrap().Error()
	if e.Constraint != "" {
		text += "\n  constraint: " + e.Constraint
	}
	for _, value := range e.values {
		text += "\n  " + value
	}
	return text
}

// Unwrap returns the first lines as a plain fault, which is an *ir.Error if it has a position.
func (e *FalseError) Unwrap() error {
	if e.Site == (scalar.Site{}) {
		return errors.New(e.Reason)
	}
	message := e.Reason
	if e.Component != "" {
		message += " in " + e.Component
	}
	if e.Site.Message != "" {
		message += ": " + e.Site.Message
	}
	located := e.Site.Error(message)
	located.Notes = append(located.Notes, e.Notes...)
	return located
}

// FailureAt returns the error for a row with the given origin.
func (c *Circuit) FailureAt(origin r1cs.Origin, reason string) *FalseError {
	if c.Kind == FromR1CS {
		reason += c.inComponent(origin)
		return &FalseError{Reason: fmt.Sprintf("%s: row %d (counting from 0): %s", c.File, origin.Site, reason)}
	}
	site, component := c.Locate(origin)
	return &FalseError{Site: site, Component: component, Reason: reason}
}

// maxShown is how many terms of a sum an error spells out.
const maxShown = 8

// Check returns a *FalseError for the first row of Source that a does not satisfy.
func (c *Circuit) Check(a r1cs.Assignment) error {
	if c.Source.store.Confirm(a) {
		return nil
	}
	rows, err := c.Source.Load()
	if err != nil {
		return err
	}
	number, holds := rows.Check(a)
	if holds {
		return nil
	}
	return c.FailureOfRow(rows, number)
}

// FailureOfRow returns the error for a row of Source, whose loaded rows are given.
func (c *Circuit) FailureOfRow(rows *r1cs.System, number int) *FalseError {
	row := rows.Row(number)
	failure := c.FailureAt(rows.Origin(number), "a constraint fails")
	failure.Row = &row
	failure.Constraint = r1cs.Speller{Pool: rows.Pool, Name: c.PrintableName, MaxTerms: maxShown}.Row(row)
	return failure
}

// ShowValues adds to the error of a row the values in a of the signals that it spells out, and of its
// two sides.
func (c *Circuit) ShowValues(err *FalseError, a r1cs.Assignment) {
	if err.Row == nil {
		return
	}
	show := func(name string, v field.Value) {
		line := name + " = " + a.Pool.Text(v)
		if signed := a.Pool.SignedText(v); signed[0] == '-' && len(signed) < a.Pool.Bits()/8 {
			line += " (" + signed + ")"
		}
		if !slices.Contains(err.values, line) {
			err.values = append(err.values, line)
		}
	}
	row := *err.Row
	for _, side := range []r1cs.Combination{row.A, row.B, row.C} {
		if len(side) > 0 && side[0].Wire == r1cs.One {
			side = side[1:]
		}
		for _, t := range side[:min(len(side), maxShown)] {
			show(c.PrintableName(t.Wire), a.Values[t.Wire])
		}
	}
	if row.IsLinear() {
		show("left side", row.C.Eval(a.Pool, a.Values))
		return
	}
	show("left side", a.Pool.Mul(row.A.Eval(a.Pool, a.Values), row.B.Eval(a.Pool, a.Values)))
	show("right side", row.C.Eval(a.Pool, a.Values))
}
