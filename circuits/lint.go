package circuits

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/internal/lint"
	"github.com/llzkc/llzkc/ir"
)

// A Finding is a way in which a circuit may prove less than it seems to. The signals or components
// of one declaration share a finding.
type Finding struct {
	// Kind is one of "unconstrained-output", "unconstrained-input", "unconstrained-signal",
	// "unconstrained-component", "witness-assertion" and "free-output". There may be more later.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Path names the first signal or component, and Count says how many there are.
	Path  string `json:"path,omitempty"`
	Count int    `json:"count"`
	// The place is in the frontend's source if the LLZK records one. A .r1cs file has only its name.
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns the finding as one line that is safe on a terminal.
func (f Finding) String() string {
	return ir.Errorf(ir.Position{File: f.File, Line: max(f.Line, 1), Column: max(f.Column, 1)}, "warning: %s [%s]", f.Message, f.Kind).Error()
}

// A LintReport is what [Circuit.Lint] found.
type LintReport struct {
	Findings []Finding `json:"findings"`
	// Undecided counts the outputs that the search, if there was one, showed neither to be free nor
	// to be fixed by the inputs.
	Undecided int `json:"undecided_outputs"`
}

// Lint looks for inputs, outputs and signals that no constraint touches, subcomponents that are
// never constrained, and assertions that a dishonest prover can ignore.
//
// If w is not nil, it also searches for a second witness with w's inputs and other outputs. Such a
// finding is never false, but the search is bounded and says nothing about other inputs.
func (c *Circuit) Lint(ctx context.Context, w *Witness) (*LintReport, error) {
	if err := c.program.LoadRows(); err != nil {
		return nil, err
	}
	found, report := lint.Structure(c.program), &LintReport{}
	if w != nil {
		if w.circuit != c {
			return nil, errors.New("the witness comes from another circuit")
		}
		if err := w.check(); err != nil {
			return nil, err
		}
		free, undecided, err := lint.FreeOutputs(ctx, c.program, w.source.Assignment)
		if err != nil {
			return nil, err
		}
		found, report.Undecided = append(free, found...), undecided
	}
	report.Findings = c.findings(found)
	return report, nil
}

// Warnings returns the findings of [Circuit.Lint] that are cheap and grave enough for every compile:
// public outputs that no constraint touches.
func (c *Circuit) Warnings() ([]Finding, error) {
	if err := c.program.LoadRows(); err != nil {
		return nil, err
	}
	return c.findings(lint.Outputs(c.program)), nil
}

func (c *Circuit) findings(found []lint.Finding) []Finding {
	findings := make([]Finding, len(found))
	for i, f := range found {
		pos := f.Site.Best()
		if c.program.IsImported() {
			pos.File = c.program.File
		}
		findings[i] = Finding{f.Kind, f.Message, f.Path, f.Count, pos.File, pos.Line, pos.Column}
	}
	return findings
}
