package circuits

// This file has what lint says of each output, and the witnesses that its findings rest on.

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/llzkc/llzkc/internal/analysis/lint"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// An OutputVerdict says whether the inputs determine one public output.
type OutputVerdict struct {
	Path string `json:"path"`
	// Verdict is one of these:
	//   - "determined": it is proved that no inputs allow two values.
	//   - "free": two witnesses have the same inputs and different values.
	//   - "fixed": it is proved that the inputs of the given witness allow one value, and not known for other inputs.
	//   - "undecided": none of those could be shown.
	Verdict string `json:"verdict"`
}

// A SignalPlace is a signal with a place in the source. A .r1cs file has only its name.
type SignalPlace struct {
	Path   string `json:"path"`
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// A ProofStop says where the proof for some undecided outputs stopped.
type ProofStop struct {
	// Output names the first of the outputs, and Count says how many there are.
	Output string `json:"output"`
	Count  int    `json:"count"`
	// Signal is the first one upstream that was not shown to be determined, at the place of the first of Rows.
	Signal    SignalPlace `json:"signal"`
	Component string      `json:"component,omitempty"`
	// Rows are those that would have to determine the signal.
	Rows []StoppedRow `json:"rows"`
	// InputsRemoved says that a .r1cs file may lack inputs which circom optimized away, so no output is called free.
	InputsRemoved bool `json:"inputs_removed,omitempty"`
}

// A StoppedRow is a constraint before optimization.
type StoppedRow struct {
	Number     int    `json:"number"` // from 0
	Constraint string `json:"constraint"`
}

// String returns some lines that are safe on a terminal.
func (s ProofStop) String() string {
	message := "undecided: " + s.Output
	if s.Count > 1 {
		message += fmt.Sprintf(" (and %d more)", s.Count-1)
	}
	message += "; the proof stopped at " + s.Signal.Path
	if s.Component != "" {
		message += " in " + s.Component
	}
	text := ir.Errorf(s.Signal.position(), "%s", message).Error()
	for _, row := range s.Rows {
		text += fmt.Sprintf("\n  row %d: %s", row.Number, usertext.Printable(row.Constraint))
	}
	if s.InputsRemoved {
		text += "\n  the file may lack inputs that circom optimized away, so no second witness was sought; " +
			"lint the source or the files of --O0"
	}
	return text
}

func (p SignalPlace) position() ir.Position {
	return ir.Position{File: p.File, Line: max(p.Line, 1), Column: max(p.Column, 1)}
}

// Evidence is what a finding rests on: witnesses that satisfy every constraint. If [Circuit.Lint] was given a witness,
// they may hold its secrets.
type Evidence struct {
	// Inputs has the first 10,000 inputs of the witnesses, and InputsOmitted counts the rest.
	Inputs        []SignalValue `json:"inputs"`
	InputsOmitted int           `json:"inputs_omitted,omitempty"`
	First         *Witness      `json:"-"`

	// The rest is only in a "free-output".

	// Second has the inputs of First. Both can be proved.
	Second *Witness `json:"-"`
	// Differences has the first 10,000 signals in which they differ: the outputs, then the others from upstream down.
	Differences        []SignalDifference `json:"differences,omitempty"`
	DifferencesOmitted int                `json:"differences_omitted,omitempty"`
	// Unpinned is the first of those whose assignment is no constraint. The place is that of the assignment, or that of
	// the declaration if the circuit is from a circuit file.
	Unpinned *SignalPlace `json:"unpinned,omitempty"`
}

// A SignalValue is a signal with a decimal value from 0 to p-1.
type SignalValue struct {
	Path  string `json:"path"`
	Value string `json:"value"`
}

// A SignalDifference is a signal with its decimal values in two witnesses.
type SignalDifference struct {
	Path   string `json:"path"`
	First  string `json:"first"`
	Second string `json:"second"`
}

// How many inputs and differences Evidence lists, and how many its text shows.
const (
	maxListedSignals = 10_000
	maxShownSignals  = 8
)

// String returns some indented lines that are safe on a terminal. It writes a value just below the prime as negative.
func (e *Evidence) String() string {
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, "  "+usertext.Printable(fmt.Sprintf(format, args...)))
	}
	for _, input := range e.Inputs[:min(len(e.Inputs), maxShownSignals)] {
		add("input %s = %s", input.Path, e.short(input.Value))
	}
	if more := len(e.Inputs) + e.InputsOmitted - maxShownSignals; more > 0 {
		add("and %d more inputs", more)
	}
	for _, d := range e.Differences[:min(len(e.Differences), maxShownSignals)] {
		add("%s = %s or %s", d.Path, e.short(d.First), e.short(d.Second))
	}
	if more := len(e.Differences) + e.DifferencesOmitted - maxShownSignals; more > 0 {
		add("and %d more signals differ", more)
	}
	if u := e.Unpinned; u != nil && u.Line > 0 {
		add("not pinned down: %s at %s", u.Path, u.position())
	} else if u != nil {
		add("not pinned down: %s", u.Path)
	}
	return strings.Join(lines, "\n")
}

func (e *Evidence) short(decimal string) string {
	value, isNumber := new(big.Int).SetString(decimal, 10)
	if !isNumber || e.First == nil {
		return decimal
	}
	if negative := value.Sub(value, e.First.source.Pool.Prime()).String(); len(negative) <= len(decimal)/2 {
		return negative
	}
	return decimal
}

// addVerdicts fills in what the report says of the outputs.
func (r *LintReport) addVerdicts(c *Circuit, source *r1cs.System, verdicts *lint.Verdicts) {
	counts := map[string]int{}
	r.Outputs = make([]OutputVerdict, len(verdicts.OfOutput))
	for i, verdict := range verdicts.OfOutput {
		counts[verdict]++
		r.Outputs[i] = OutputVerdict{Path: c.program.WireName(r1cs.Wire(1 + i)), Verdict: verdict}
	}
	r.Determined, r.Free = counts[lint.Determined], counts[lint.Free]
	r.Fixed, r.Undecided = counts[lint.Fixed], counts[lint.Undecided]
	r.Stops = make([]ProofStop, len(verdicts.Stops))
	for i, stop := range verdicts.Stops {
		r.Stops[i] = c.proofStop(source, stop)
	}
}

func (c *Circuit) proofStop(source *r1cs.System, stop lint.Stop) ProofStop {
	rows := make([]StoppedRow, len(stop.Rows))
	var site scalar.Site
	for i, number := range stop.Rows {
		failure := c.program.FailureOfRow(source, number)
		rows[i] = StoppedRow{Number: number, Constraint: failure.Constraint}
		if i == 0 {
			site = failure.Site
		}
	}
	return ProofStop{
		Output:        c.program.WireName(stop.Outputs[0]),
		Count:         len(stop.Outputs),
		Signal:        c.signalPlace(stop.Signal, site),
		Component:     stop.Component,
		Rows:          rows,
		InputsRemoved: stop.LacksInputs,
	}
}

func (c *Circuit) signalPlace(w r1cs.Wire, site scalar.Site) SignalPlace {
	pos := c.placeOf(site)
	return SignalPlace{Path: c.program.WireName(w), File: pos.File, Line: pos.Line, Column: pos.Column}
}

func (c *Circuit) placeOf(site scalar.Site) ir.Position {
	pos := site.Best()
	if c.program.Kind == compiled.FromR1CS {
		pos.File = c.program.File
	}
	return pos
}

// evidence takes and returns nil too.
func (c *Circuit) evidence(found *lint.Evidence) *Evidence {
	if found == nil {
		return nil
	}
	text := func(a r1cs.Assignment, w r1cs.Wire) string { return a.Pool.Text(a.Values[w]) }
	e := &Evidence{Inputs: []SignalValue{}, First: c.newWitness(witness.Solution{Assignment: found.First}, true)}
	for _, w := range found.Inputs[:min(len(found.Inputs), maxListedSignals)] {
		e.Inputs = append(e.Inputs, SignalValue{Path: c.program.WireName(w), Value: text(found.First, w)})
	}
	e.InputsOmitted = len(found.Inputs) - len(e.Inputs)
	if found.Second == nil {
		return e
	}
	e.Second = c.newWitness(witness.Solution{Assignment: *found.Second}, true)
	for _, w := range found.Differences[:min(len(found.Differences), maxListedSignals)] {
		first, second := text(found.First, w), text(*found.Second, w)
		e.Differences = append(e.Differences, SignalDifference{c.program.WireName(w), first, second})
	}
	e.DifferencesOmitted = len(found.Differences) - len(e.Differences)
	e.Unpinned = new(c.signalPlace(found.Unpinned, found.UnpinnedAt))
	return e
}
