package compiled

import (
	"cmp"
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
	sums       []string // what the auxiliary wires in Constraint stand for, as far as they are sums
	values     []string
}

func (e *FalseError) Error() string {
	text := e.Unwrap().Error()
	if e.Constraint != "" {
		text += "\n  constraint: " + e.Constraint
	}
	for _, line := range slices.Concat(e.sums, e.values) {
		text += "\n  " + line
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
	speller := r1cs.Speller{Pool: rows.Pool, Name: c.PrintableName, MaxTerms: maxShown}
	failure.Constraint = speller.Row(row)
	for _, w := range shownWires(row) {
		if sum, isSum := c.sumOf(w); isSum {
			failure.sums = append(failure.sums, "where "+c.PrintableName(w)+" is "+speller.Sum(sum))
		}
	}
	return failure
}

// shownWires lists the wires that an error spells out for a row, each once.
func shownWires(row r1cs.Row) (wires []r1cs.Wire) {
	for _, side := range []r1cs.Combination{row.A, row.B, row.C} {
		_, terms := side.Split()
		for _, t := range terms[:min(len(terms), maxShown)] {
			if !slices.Contains(wires, t.Wire) {
				wires = append(wires, t.Wire)
			}
		}
	}
	return wires
}

// sumOf returns the sum that an auxiliary wire stands for, if it stands for one.
func (c *Circuit) sumOf(w r1cs.Wire) (_ r1cs.Combination, isSum bool) {
	if c.Kind != FromLLZK {
		return nil, false
	}
	hints := c.Wiring.Hints
	i, found := slices.BinarySearchFunc(hints, w, func(h Hint, w r1cs.Wire) int { return cmp.Compare(h.Out, w) })
	if !found || hints[i].Op != scalar.Add {
		return nil, false
	}
	return slices.Concat(hints[i].Inputs...), true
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
	for _, w := range shownWires(row) {
		show(c.PrintableName(w), a.Values[w])
	}
	if row.IsLinear() {
		show("left side", row.C.Eval(a.Pool, a.Values))
		return
	}
	show("left side", a.Pool.Mul(row.A.Eval(a.Pool, a.Values), row.B.Eval(a.Pool, a.Values)))
	show("right side", row.C.Eval(a.Pool, a.Values))
}
