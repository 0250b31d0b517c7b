package circuits

import (
	"context"
	"errors"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/lint"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower"
)

// A Finding is a way in which a circuit may prove less than it seems to. The signals or components
// of one declaration share a finding.
type Finding struct {
	// Kind is one of "unconstrained-output", "unconstrained-input", "unconstrained-signal",
	// "unconstrained-component", "witness-assertion", "free-output", "unrestricted-output",
	// "unused-output", "ineffective-range-check", "unbounded-comparison", "zero-divisor" and
	// "unsatisfiable". There may be more later.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Path names the first signal or component, and Count says how many there are.
	Path  string `json:"path,omitempty"`
	Count int    `json:"count"`
	// The place is in the frontend's source if the LLZK records one. A .r1cs file has only its name.
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Evidence is set for a "free-output" and a "zero-divisor".
	Evidence *Evidence `json:"evidence,omitempty"`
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
	// These count the Outputs by their verdicts.
	Determined int `json:"determined_outputs"`
	Free       int `json:"free_outputs"`
	Fixed      int `json:"fixed_outputs,omitempty"`
	Undecided  int `json:"undecided_outputs"`
	// Outputs has a verdict for each public output, in the order of [Witness.Public].
	Outputs []OutputVerdict `json:"outputs"`
	// Stops says why the undecided ones are.
	Stops []ProofStop `json:"stops"`
}

// Lint proves that the inputs determine each output, or else searches for two witnesses that show they do not.
//
// It also looks for inputs, outputs and signals that no constraint touches, subcomponents that are never constrained,
// assertions that a dishonest prover can ignore, outputs of which the optimized constraints allow any value, outputs of
// subcomponents that nothing uses, range checks that restrict nothing, comparisons whose operands nothing bounds, and
// divisions by zero in witness code.
//
// w may be nil. Otherwise the searches try its inputs first, which helps where valid inputs are hard to guess.
func (c *Circuit) Lint(ctx context.Context, w *Witness) (*LintReport, error) {
	source, err := c.program.Source.Load()
	if err != nil {
		return nil, err
	}
	given, err := c.checkedAssignment(w)
	if err != nil {
		return nil, err
	}
	merged := equations.Merge(source)
	audit, err := lint.NewAudit(ctx, c.program, merged)
	if err != nil {
		return nil, err
	}
	assignedAt := func(slot int) (scalar.Site, bool) { return c.assignmentSite(ctx, slot) }
	verdicts, err := audit.Verdicts(ctx, given, assignedAt)
	if err != nil {
		return nil, err
	}
	divisors, err := audit.ZeroDivisors(ctx, given)
	if err != nil {
		return nil, err
	}
	misuses, err := lint.Misuses(ctx, c.program, merged)
	if err != nil {
		return nil, err
	}
	found := slices.Concat(verdicts.Findings, lint.Structure(c.program, source), misuses, divisors)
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
	report := &LintReport{Findings: c.findings(found)}
	report.addVerdicts(c, source, verdicts)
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

// checkedAssignment returns the values of a true witness of c, or nil for nil.
func (c *Circuit) checkedAssignment(w *Witness) (*r1cs.Assignment, error) {
	if w == nil {
		return nil, nil
	}
	if w.circuit != c {
		return nil, errors.New("the witness comes from another circuit")
	}
	return &w.source.Assignment, w.check()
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
		pos := c.placeOf(f.Site)
		findings[i] = Finding{
			Kind: f.Kind, Message: f.Message, Path: f.Path, Count: f.Count,
			File: pos.File, Line: pos.Line, Column: pos.Column, Evidence: c.evidence(f.Evidence),
		}
	}
	return findings
}
