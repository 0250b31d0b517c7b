package lint

// This file gives each output a verdict.

import (
	"context"
	"errors"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/forge"
	"github.com/llzkc/llzkc/internal/analysis/unique"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// The verdicts on an output. Scripts read them, so they never change.
const (
	// Determined is proved: no inputs allow two values.
	Determined = "determined"
	// Free is shown: two witnesses have the same inputs and different values.
	Free = "free"
	// Fixed is proved for the inputs of the given witness, and not known for others.
	Fixed = "fixed"
	// Undecided is none of those.
	Undecided = "undecided"
)

// Verdicts is what [Audit.Verdicts] returns.
type Verdicts struct {
	// OfOutput has one for each output, from wire 1 on.
	OfOutput []string
	// Findings has one for each declaration with a free output, or one that says that there is no witness at all.
	Findings []Finding
	// Stops covers the undecided outputs.
	Stops []Stop
}

// Verdicts searches for forgeries of the outputs that are not determined. given is a witness to try first, or nil.
func (a *Audit) Verdicts(ctx context.Context, given *r1cs.Assignment, assignedAt AssignedAt) (*Verdicts, error) {
	outputs := a.merged.Outputs()
	v := &Verdicts{OfOutput: slices.Repeat([]string{Undecided}, len(outputs))}
	v.decide(outputs, a.proof, Determined)
	if a.proof.HasNoSolution {
		v.Findings = []Finding{a.contradiction()}
	}
	if !slices.Contains(v.OfOutput, Undecided) {
		return v, nil
	}
	example := a.valuesOf(given)
	if !a.lacksInputs {
		if err := a.findFree(ctx, v, example, assignedAt); err != nil {
			return nil, err
		}
	}
	if example != nil && slices.Contains(v.OfOutput, Undecided) {
		proof, err := a.proveFor(ctx, example)
		if err != nil {
			return nil, err
		}
		v.decide(outputs, proof, Fixed)
	}
	v.Stops = a.stops(v.OfOutput)
	return v, ctx.Err()
}

// contradiction keeps "determined" from looking like good news where it holds only for lack of witnesses.
func (a *Audit) contradiction() Finding {
	const message = "no witness satisfies this constraint together with those before it, so nothing can be proved"
	site := siteOf(a.circuit, a.siteOfRow(a.state.FirstContradiction()))
	return Finding{Kind: Unsatisfiable, Site: site, Count: 1, Message: message}
}

// decide gives a verdict to the undecided outputs that a proof knows.
func (v *Verdicts) decide(outputs []equations.Var, proof *unique.Proof, verdict string) {
	for i, output := range outputs {
		if v.OfOutput[i] == Undecided && proof.IsKnown[output] {
			v.OfOutput[i] = verdict
		}
	}
}

// proveFor proves what the inputs of one witness determine.
func (a *Audit) proveFor(ctx context.Context, w forge.Witness) (*unique.Proof, error) {
	defer a.state.Undo(a.state.Mark())
	for v, isKnown := range a.proof.IsKnown {
		if isKnown {
			a.state.Assume(equations.Var(v), bounds.Only(w[v]))
		}
	}
	a.state.Propagate(bounds.Unlimited)
	return unique.Prove(ctx, a.state, unique.Question{Outputs: a.merged.Outputs()})
}

// The search for forgeries may read searchBudget terms, and searchBudgetPerTerm for each term of the rows.
const (
	searchBudget        = 16_000_000
	searchBudgetPerTerm = 24
)

// findFree gives the verdict Free, and adds the findings.
func (a *Audit) findFree(ctx context.Context, v *Verdicts, example forge.Witness, assignedAt AssignedAt) error {
	declarations := declarationsOf(a.circuit, a.circuit.OutputPorts())
	found := make([]Finding, len(declarations))
	search := forge.New(ctx, a.state, a.inputs, a.generator(ctx), searchBudget+searchBudgetPerTerm*a.merged.Terms)
	for first, second := range search.Forgeries(a.proof, a.merged.Outputs(), example) {
		forgery, err := a.confirm(first, second)
		if err != nil {
			return err
		}
		for i, d := range declarations {
			for w := d.first; w < d.end; w++ {
				if v.OfOutput[w-1] != Undecided || !forgery.differsIn(w) {
					continue
				}
				v.OfOutput[w-1] = Free
				if found[i].Count++; found[i].Count == 1 {
					found[i].Path, found[i].Evidence = a.circuit.WireName(w), forgery
				}
			}
		}
	}
	f := &findings{circuit: a.circuit}
	for i, finding := range found {
		if finding.Count > 0 {
			finding.Kind, finding.Site = FreeOutput, siteOf(a.circuit, declarations[i].site)
			f.list = append(f.list, finding)
		}
	}
	v.Findings = f.worded()
	a.locateCauses(v.Findings, assignedAt)
	return nil
}

// errFalseWitness is for a fault in the search, which must not turn into a false finding or pass unseen.
var errFalseWitness = errors.New("lint made up a witness that does not hold; this is a bug in llzkc, please report it")

// confirm checks a forgery against the source rows, with none of the code that found it.
func (a *Audit) confirm(first, second forge.Witness) (*Evidence, error) {
	e, err := a.evidenceOf(first)
	if err != nil {
		return nil, err
	}
	other := a.merged.Assignment(second)
	e.Second = &other
	if _, holds := a.merged.Source.Check(other); !holds || slices.ContainsFunc(e.Inputs, e.differsIn) {
		return nil, errFalseWitness
	}
	return e, nil
}

// evidenceOf checks one witness against the source rows.
func (a *Audit) evidenceOf(w forge.Witness) (*Evidence, error) {
	e := &Evidence{Inputs: a.inputWires(), First: a.merged.Assignment(w)}
	if _, holds := a.merged.Source.Check(e.First); !holds {
		return nil, errFalseWitness
	}
	return e, nil
}
