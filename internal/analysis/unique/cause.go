package unique

// This file says where reasoning stopped. All that is computed from an open variable is open too, so an open output
// says little. The place to look at is the first open hint upstream of it.

import "github.com/llzkc/llzkc/internal/analysis/equations"

// maxRowsOfHint is how many of its first rows are taken to pin a hint down. Later ones more likely just use it.
const maxRowsOfHint = 3

// Cause returns the open variable that an open v most likely owes that to, which may be v itself.
func (proof *Proof) Cause(v equations.Var) equations.Var { return proof.causes[v] }

// RowsOf returns the rows that would have to determine v.
func (proof *Proof) RowsOf(v equations.Var) []int32 { return rowsOf(proof.system, v) }

func rowsOf(system *equations.System, v equations.Var) []int32 {
	uses := system.Uses(v)
	if system.Definition(v) != nil {
		return uses[:1]
	}
	return uses[:min(len(uses), maxRowsOfHint)]
}

func (p *prover) causes() []equations.Var {
	none := equations.Var(p.Vars)
	firstOpen := make([]equations.Var, len(p.Rows))
	for i := range p.Rows {
		firstOpen[i] = none
		for v := range p.Rows[i].Vars {
			if p.isOpen(v) {
				firstOpen[i] = min(firstOpen[i], v)
			}
		}
	}
	causes := make([]equations.Var, p.Vars)
	for v := range none {
		causes[v] = v
		if !p.isOpen(v) {
			continue
		}
		for _, row := range rowsOf(p.System, v) {
			causes[v] = min(causes[v], causes[firstOpen[row]])
		}
	}
	return causes
}
