package lint

// This file finds divisions in witness code whose divisor can be zero.
//
// "q <-- a / b; q * b === a" holds for any q if a and b are zero, and circom's generator stops on such an input
// although the constraints accept it. "inverse <-- 1 / b; inverse * b === 1" is fine, since the constraints rule that
// input out. So a finding needs a witness of the rows on whose inputs the code does divide by zero.

import (
	"cmp"
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/forge"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
)

// The search for zero divisors may read divisorBudget terms, and divisorBudgetPerTerm for each term of the rows. That
// is less than forgeries get, since it runs on nearly every sound circuit, and to its end.
const (
	divisorBudget        = 5_000_000
	divisorBudgetPerTerm = 4
	// maxSuspectsOfSite is how many factors of one statement the search tries to make zero.
	maxSuspectsOfSite = 3
)

// ZeroDivisors returns a finding for each statement that it can make divide by zero. given is a witness to try first,
// or nil.
func (a *Audit) ZeroDivisors(ctx context.Context, given *r1cs.Assignment) ([]Finding, error) {
	if a.circuit.Kind == compiled.FromR1CS {
		return nil, nil
	}
	d := &divisions{Audit: a, unseen: placesOfDivisions(a.circuit.Compute)}
	if len(d.unseen) == 0 {
		return nil, nil
	}
	example := a.valuesOf(given)
	if example != nil {
		if err := d.try(ctx, example); err != nil {
			return nil, err
		}
	}
	search := forge.New(ctx, a.state, a.inputs, a.generator(ctx), divisorBudget+divisorBudgetPerTerm*a.merged.Terms)
	for w := range search.Witnesses(a.firstSuspects, example) {
		if err := d.try(ctx, w); err != nil {
			return nil, err
		}
		if len(d.unseen) == 0 {
			break
		}
	}
	slices.SortStableFunc(d.found, func(x, y Finding) int {
		p, q := x.Site.Best(), y.Site.Best()
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line))
	})
	return d.found, ctx.Err()
}

// divisions is the state of ZeroDivisors.
type divisions struct {
	*Audit
	unseen map[ir.Position]bool // the divisions without a finding
	found  []Finding
}

// placesOfDivisions returns those whose divisor is not a constant.
func placesOfDivisions(program *scalar.Sliced) map[ir.Position]bool {
	places := map[ir.Position]bool{}
	for _, fn := range program.Funcs {
		for _, n := range fn.Nodes {
			if n.Op.Divides() && !n.B.IsConstant() {
				places[program.Sites[n.Site].Best()] = true
			}
		}
	}
	return places
}

func (a *Audit) firstSuspects(yield func(equations.Sum) bool) {
	seen := map[uint32]int{}
	for _, suspect := range a.proof.Suspects {
		site := a.siteOfRow(suspect.Row)
		if seen[site]++; seen[site] > maxSuspectsOfSite || !yield(suspect.Factor) {
			return // the suspects come in rounds, so every site has had its turns
		}
	}
}

// try runs the witness code on the inputs of a witness, and adds the findings.
func (d *divisions) try(ctx context.Context, w forge.Witness) error {
	before := len(d.found)
	onZero := func(number uint32, component compiled.Component) {
		site := d.circuit.Compute.Sites[number]
		if !d.unseen[site.Best()] {
			return
		}
		delete(d.unseen, site.Best())
		path := d.circuit.ComponentPath(component)
		message := "the witness code of " + path + " divides by zero here for an input that the constraints accept"
		d.found = append(d.found, Finding{Kind: ZeroDivisor, Site: site, Path: path, Count: 1, Message: message})
	}
	d.state.Work += d.merged.Terms
	// The code may well stop, and most likely at the very division.
	_, _ = d.compute(ctx, w.Of(d.inputs), witness.Options{OnZeroDivisor: onZero})
	if len(d.found) == before {
		return nil
	}
	evidence, err := d.evidenceOf(w)
	for i := before; i < len(d.found); i++ {
		d.found[i].Evidence = evidence
	}
	return err
}
