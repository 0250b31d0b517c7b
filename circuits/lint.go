package circuits

import (
	"context"
	"errors"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/lint"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower"
)

// A Finding is a way in which a circuit may prove less than it seems to. The signals or components
// of one declaration share a finding.
type Finding struct {
	// Kind is one of "unconstrained-output", "unconstrained-input", "unconstrained-signal",
	// "unconstrained-component", "witness-assertion", "free-output", "unrestricted-output",
	// "unused-output", "ineffective-range-check" and "unbounded-comparison". There may be more later.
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
	return ir.Errorf(f.position(), "warning: %s [%s]", f.Message, f.Kind).Error()
}

func (f Finding) position() ir.Position {
	return ir.Position{File: f.File, Line: max(f.Line, 1), Column: max(f.Column, 1)}
}

// A LintReport is what [Circuit.Lint] found.
type LintReport struct {
	Findings []Finding `json:"findings"`
	// Undecided counts the outputs that the search, if there was one, showed neither to be free nor
	// to be fixed by the inputs.
	Undecided int `json:"undecided_outputs"`
}

// Lint looks for inputs, outputs and signals that no constraint touches, subcomponents that are
// never constrained, assertions that a dishonest prover can ignore, and outputs of which the optimized
// constraints allow any value. It also looks for outputs of subcomponents that nothing uses, range checks
// that restrict nothing, and comparisons whose operands nothing bounds.
//
// If w is not nil, it also searches for a second witness with w's inputs and other outputs. Such a
// finding is never false, but the search is bounded and says nothing about other inputs.
func (c *Circuit) Lint(ctx context.Context, w *Witness) (*LintReport, error) {
	source, err := c.program.Source.Load()
	if err != nil {
		return nil, err
	}
	found, report := lint.Structure(c.program, source), &LintReport{}
	if w != nil {
		free, undecided, err := c.freeOutputs(ctx, w)
		if err != nil {
			return nil, err
		}
		found = append(free, found...)
		report.Undecided = undecided
	}
	misuses, err := lint.Misuses(ctx, c.program, equations.Merge(source))
	if err != nil {
		return nil, err
	}
	found = append(found, misuses...)
	unrestricted, err := c.unrestrictedOutputs(ctx, source)
	if err != nil {
		return nil, err
	}
	for _, finding := range unrestricted {
		// A second witness for the same outputs says more: they move even if the private inputs stay.
		isKnown := slices.ContainsFunc(found, func(f lint.Finding) bool {
			return f.Kind == lint.FreeOutput && f.Path == finding.Path && f.Count >= finding.Count
		})
		if !isKnown {
			found = append(found, finding)
		}
	}
	report.Findings = c.findings(found)
	return report, nil
}

// Warnings returns the findings of [Circuit.Lint] that are cheap and grave enough for every compile:
// public outputs that no constraint touches, or of which the optimized constraints allow any value.
// A .zkey file holds too little of its constraints to tell, and has none.
func (c *Circuit) Warnings() ([]Finding, error) {
	if c.ownKey != nil {
		return nil, nil
	}
	source, err := c.program.Source.Load()
	if err != nil {
		return nil, err
	}
	found := lint.Outputs(c.program, source)
	if c.options.Optimization == O0 {
		return c.findings(found), nil
	}
	systems, err := c.target.Load()
	if err != nil {
		return nil, err
	}
	unrestricted := lint.UnrestrictedOutputs(c.program, source, systems.Lookups.Pin(systems.Rows))
	return c.findings(append(found, unrestricted...)), nil
}

// freeOutputs searches for second witnesses with the inputs of w.
func (c *Circuit) freeOutputs(ctx context.Context, w *Witness) (_ []lint.Finding, undecided int, err error) {
	if w.circuit != c {
		return nil, 0, errors.New("the witness comes from another circuit")
	}
	if err := w.check(); err != nil {
		return nil, 0, err
	}
	if c.program.Source.Outputs == 0 {
		return nil, 0, nil
	}
	// Optimizing for gates keeps the rows short, which suits the search.
	systems, err := c.derive(ctx, lower.OptimizeOptions{Level: O2.level(), ForGates: true, KeepInputs: true}, false)
	if err != nil {
		return nil, 0, err
	}
	return lint.FreeOutputs(ctx, c.program, systems.Rows, w.source.Assignment)
}

// unrestrictedOutputs finds the outputs that can have any value. That shows only in fully optimized rows,
// so it makes those if the circuit has none.
func (c *Circuit) unrestrictedOutputs(ctx context.Context, source *r1cs.System) ([]lint.Finding, error) {
	if source.Outputs == 0 {
		return nil, nil
	}
	var systems compiled.Systems
	var err error
	if c.options.Optimization == O2 {
		systems, err = c.target.Load()
	} else {
		systems, err = c.derive(ctx, lower.OptimizeOptions{Level: O2.level(), ForGates: c.Backend() == PLONK}, false)
	}
	if err != nil {
		return nil, err
	}
	return lint.UnrestrictedOutputs(c.program, source, systems.Lookups.Pin(systems.Rows)), nil
}

// RemovedInputs returns how many of the [Size.PrivateInputs] the optimizer removed. Each of them follows
// from the remaining wires, or can be chosen to fit them. A witness still needs them all.
func (c *Circuit) RemovedInputs() int {
	return c.program.Source.PrivateInputs - c.target.RowOutline.PrivateInputs
}

func (c *Circuit) findings(found []lint.Finding) []Finding {
	findings := make([]Finding, len(found))
	for i, f := range found {
		pos := f.Site.Best()
		if c.program.Kind == compiled.FromR1CS {
			pos.File = c.program.File
		}
		findings[i] = Finding{f.Kind, f.Message, f.Path, f.Count, pos.File, pos.Line, pos.Column}
	}
	return findings
}
