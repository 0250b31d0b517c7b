package lookups

// This file works out the results of a read from the way in which other rows use its selectors. The part of one side
// of a row that is in those is a form. With the guard s0 + s1 + s2, the form 7*s0 + 4*s1 + 9*s2 is a result with the
// column [7, 4, 9]. The form 8*s0 + 5*s1 + 10*s2 needs no further column: it is that result plus the guard.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// mostForms bounds the work on one read. Each new form costs a step for every entry, however short it is.
const mostForms = 256

// A form is ofGuard*guard + ofResult*result.
type form struct {
	ofGuard, ofResult field.Value
	result            int // its number, unless ofResult is 0
}

// An owner says of which read, and of which of its entries, a wire is the selector. It is zero for any other wire.
type owner struct {
	read  *read
	entry int
}

func (e *editor) ownersOfSelectors(reads []*read) []owner {
	owners := make([]owner, e.out.Wires)
	for _, r := range reads {
		if r.selectors == nil {
			continue
		}
		for entry, t := range r.total {
			owners[t.Wire] = owner{read: r, entry: entry}
		}
	}
	return owners
}

// A part is the terms of a sum that are selectors of one read, as scale times a sum whose first coefficient is 1.
type part struct {
	read  *read
	scale field.Value
	sum   combination
}

// partsOf splits a sum into its parts, and the rest.
func (e *editor) partsOf(sum combination, owners []owner) (parts []part, rest combination) {
	if !slices.ContainsFunc(sum, func(t r1cs.Term) bool { return owners[t.Wire].read != nil }) {
		return nil, sum
	}
	positions := map[*read]int{}
	for _, t := range sum {
		r := owners[t.Wire].read
		if r == nil {
			rest = append(rest, t)
			continue
		}
		if _, isSeen := positions[r]; !isSeen {
			positions[r] = len(parts)
			parts = append(parts, part{read: r, scale: t.Coeff})
		}
		parts[positions[r]].sum = append(parts[positions[r]].sum, t)
	}
	for i, p := range parts {
		parts[i].sum = e.times(e.pool.Inv(p.scale), p.sum)
	}
	return parts, rest
}

// withResults gives the reads their forms and results. It returns those that have few enough, which are then known
// for every sum that can be left once any of these reads are replaced.
func (e *editor) withResults(reads []*read) []*read {
	owners := e.ownersOfSelectors(reads)
	type readAndRow struct {
		read *read
		row  int
	}
	isOwn := map[readAndRow]bool{}
	for _, r := range reads {
		r.forms = map[string]form{}
		for _, i := range r.ownRows {
			isOwn[readAndRow{r, i}] = true
		}
	}
	isTooVaried := map[*read]bool{}
	look := func(sum combination, row int) {
		parts, _ := e.partsOf(sum, owners)
		for _, p := range parts {
			if !isOwn[readAndRow{p.read, row}] && !isTooVaried[p.read] {
				e.learnForm(p, owners)
				isTooVaried[p.read] = len(p.read.columns) > lookup.MostColumns || len(p.read.forms) > mostForms
			}
		}
	}
	for i := range e.rows.Len() {
		for _, side := range sidesOf(e.rows.Row(i)) {
			look(side, i)
		}
	}
	for _, r := range reads { // these sums outlive the rows that they are from
		look(r.bits, noRow)
		for _, key := range r.keys {
			look(key, noRow)
		}
	}
	return slices.DeleteFunc(reads, func(r *read) bool { return isTooVaried[r] })
}

// learnForm finds the form of a part, and adds a result to its read if that needs one.
func (e *editor) learnForm(p part, owners []owner) {
	r, name := p.read, nameOf(p.sum)
	if _, isKnown := r.forms[name]; isKnown {
		return
	}
	// For each entry, the value of the sum if that entry is selected and the guard is 1.
	values := make([]field.Value, r.entries())
	for _, t := range p.sum {
		entry := owners[t.Wire].entry
		values[entry] = e.pool.Div(t.Coeff, r.total[entry].Coeff)
	}
	own := e.columnOf(values)
	if own.unit == field.Zero {
		r.forms[name] = form{ofGuard: own.origin}
		return
	}
	result := slices.IndexFunc(r.columns[len(r.keys):], func(c column) bool { return slices.Equal(c.shape, own.shape) })
	if result < 0 {
		// The result is the sum as the row has it, so that the table has the author's numbers and no fractions of them.
		result = len(r.resultSums)
		r.resultSums = append(r.resultSums, e.times(p.scale, p.sum))
		asInRow := own
		asInRow.origin, asInRow.unit = e.pool.Mul(p.scale, own.origin), e.pool.Mul(p.scale, own.unit)
		r.columns = append(r.columns, asInRow)
	}
	known := r.columns[len(r.keys)+result]
	ofResult := e.pool.Div(own.unit, known.unit)
	ofGuard := e.pool.Sub(own.origin, e.pool.Mul(ofResult, known.origin))
	r.forms[name] = form{ofGuard: ofGuard, ofResult: ofResult, result: result}
}

// withoutSelectors returns a sum with the guards and results of reads in place of their selectors.
func (e *editor) withoutSelectors(sum combination, owners []owner) combination {
	parts, rest := e.partsOf(sum, owners)
	if len(parts) == 0 {
		return sum
	}
	for _, p := range parts {
		f, isKnown := p.read.forms[nameOf(p.sum)]
		if !isKnown {
			// To go on would drop the terms, and so change what the row says.
			e.err = errUnknownForm
		}
		rest = append(rest, r1cs.Term{Coeff: e.pool.Mul(p.scale, f.ofGuard), Wire: p.read.guardWire})
		if f.ofResult != field.Zero {
			rest = append(rest, r1cs.Term{Coeff: e.pool.Mul(p.scale, f.ofResult), Wire: p.read.resultWires[f.result]})
		}
	}
	return r1cs.Normalize(e.pool, rest)
}
