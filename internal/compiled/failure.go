package compiled

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// A FalseError says that the inputs have no witness: a constraint or an assertion fails, or the
// witness program stops on them. It holds no witness value until ShowValues adds them.
type FalseError struct {
	Site       scalar.Site // zero for an imported row, which Reason names
	Component  string      // the path of the instance, if it has one
	Reason     string
	Row        int    // of Source, or -1
	Constraint string // that row, in the names of its signals
	values     []string
	notes      []ir.Note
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
	located.Notes = append(located.Notes, e.notes...)
	return located
}

func (c *Circuit) explainStop(err error) error {
	var stop *witness.Stop
	if !errors.As(err, &stop) {
		return err
	}
	path := c.componentPath(witness.Component{Address: stop.Address, Layout: stop.Component})
	return &FalseError{Site: c.Compute.Sites[stop.Site], Component: path, Reason: stop.Reason, Row: -1}
}

func (c *Circuit) failureAt(origin r1cs.Origin, reason string) *FalseError {
	if c.IsImported() {
		return &FalseError{Reason: fmt.Sprintf("%s: row %d (counting from 0): %s", c.File, origin.Site, reason), Row: -1}
	}
	path := c.componentPath(c.Wiring.Components[origin.Component])
	return &FalseError{Site: c.Compute.Sites[origin.Site], Component: path, Reason: reason, Row: -1}
}

func (c *Circuit) explainRow(row int) error {
	err := c.failureAt(c.Source.Origin(row), "a constraint fails")
	err.Row, err.Constraint = row, c.spellRow(c.Source.Row(row))
	return err
}

// maxShown is how many terms of a sum an error spells out.
const maxShown = 8

func (c *Circuit) spellRow(row r1cs.Row) string {
	if !row.IsLinear() {
		factor := func(side r1cs.Combination) string {
			if len(side) > 1 {
				return "(" + c.spellSum(side) + ")"
			}
			return c.spellSum(side)
		}
		return factor(row.A) + " * " + factor(row.B) + " == " + c.spellSum(row.C)
	}
	return c.spellSum(row.C) + " == 0"
}

// spellSum puts the constant last.
func (c *Circuit) spellSum(sum r1cs.Combination) string {
	if len(sum) == 0 {
		return "0"
	}
	if sum[0].Wire == r1cs.One {
		sum = slices.Concat(sum[1:], sum[:1])
	}
	var text strings.Builder
	for i, t := range sum[:min(len(sum), maxShown)] {
		weight, negative := strings.CutPrefix(c.Source.Pool.SignedText(t.Coeff), "-")
		switch {
		case i > 0 && negative:
			text.WriteString(" - ")
		case i > 0:
			text.WriteString(" + ")
		case negative:
			text.WriteString("-")
		}
		switch {
		case t.Wire == r1cs.One:
			text.WriteString(weight)
		case weight == "1":
			text.WriteString(c.printableName(t.Wire))
		default:
			text.WriteString(weight + "*" + c.printableName(t.Wire))
		}
	}
	if len(sum) > maxShown {
		fmt.Fprintf(&text, " + ... (%d more terms)", len(sum)-maxShown)
	}
	return text.String()
}

func (c *Circuit) printableName(w r1cs.Wire) string { return usertext.Printable(c.WireName(w)) }

func (c *Circuit) printableSlot(slot int) string { return usertext.Printable(c.slotPath(slot)) }

// ShowValues adds to the error of a row the values in a of the signals that it spells out, and of its
// two sides.
func (c *Circuit) ShowValues(err *FalseError, a r1cs.Assignment) {
	if err.Row < 0 {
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
	row := c.Source.Row(err.Row)
	for _, side := range []r1cs.Combination{row.A, row.B, row.C} {
		if len(side) > 0 && side[0].Wire == r1cs.One {
			side = side[1:]
		}
		for _, t := range side[:min(len(side), maxShown)] {
			show(c.printableName(t.Wire), a.Values[t.Wire])
		}
	}
	if row.IsLinear() {
		show("left side", row.C.Eval(a.Pool, a.Values))
		return
	}
	show("left side", a.Pool.Mul(row.A.Eval(a.Pool, a.Values), row.B.Eval(a.Pool, a.Values)))
	show("right side", row.C.Eval(a.Pool, a.Values))
}
