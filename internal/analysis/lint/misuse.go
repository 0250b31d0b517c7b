package lint

// This file has what the checks of [Misuses] share.

import (
	"context"
	"slices"
	"sync"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Misuses finds outputs of subcomponents that nothing uses, range checks that restrict nothing, and comparisons whose
// operands nothing bounds. It goes by the rows and by which component has them, and never by a name. So it finds none
// in a .r1cs file, which has no components.
func Misuses(ctx context.Context, c *compiled.Circuit, merged *equations.Circuit) ([]Finding, error) {
	if c.Kind == compiled.FromR1CS {
		return nil, nil
	}
	m := &misuses{circuit: c, merged: merged, found: findings{circuit: c}}
	m.ranges = sync.OnceValue(m.surveyWithoutComparisons)
	m.ownersOf = sync.OnceValue(m.indexOwners)
	for _, step := range []func(){
		m.readComponents, m.findDecompositions, m.findComparisons,
		m.addUnusedOutputs, m.addRangeChecks, m.addComparisons,
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		step()
	}
	for i, wording := range m.wordings {
		finding := &m.found.list[i]
		finding.Message = wording.before + finding.subject() + wording.after
	}
	return m.found.list, nil
}

// misuses is the state of Misuses.
type misuses struct {
	circuit *compiled.Circuit
	merged  *equations.Circuit

	tree    *tree
	outputs *outputUses
	// These have an entry for each variable.
	firstWire []r1cs.Wire // the lowest, which is a port of main if any is
	hasBitRow []bool

	decompositions []decomposition
	comparisons    []comparison
	// These are worked out when they are first needed, since many circuits need neither.
	ranges   func() *bounds.State
	ownersOf func() map[equations.Var][]*component

	found    findings
	wordings []wording // one for each finding
}

// A wording is the text on both sides of a finding's subject, which is not known until all faults are counted.
type wording struct{ before, after string }

// report notes one fault. It calls describe only for the first of a group.
func (m *misuses) report(g group, describe func() (path string, text wording)) {
	m.found.add(g, func() string {
		path, text := describe()
		m.wordings = append(m.wordings, text)
		return path
	})
}

func (m *misuses) readComponents() {
	source := m.merged.Source
	m.tree = newTree(m.circuit, source)
	m.outputs = newOutputUses(m.tree)
	m.firstWire = make([]r1cs.Wire, m.merged.Vars)
	for w, v := range slices.Backward(m.merged.VarOf) {
		m.firstWire[v] = r1cs.Wire(w)
	}
	m.hasBitRow = make([]bool, m.merged.Vars)
	for row := range source.Rows() {
		if w, isBit := row.Bit(source.Pool); isBit {
			m.hasBitRow[m.merged.VarOf[w]] = true
		}
	}
}

// isPort reports whether v is an input or an output of main.
func (m *misuses) isPort(v equations.Var) bool { return isPort(m.merged.Source, m.firstWire[v]) }

func isPort(source *r1cs.System, w r1cs.Wire) bool {
	return w != r1cs.One && int(w) <= source.Public()+source.PrivateInputs
}

// surveyWithoutComparisons returns the ranges that the rows give, without the sums of the comparisons. Each of those
// keeps a - b small, and would so seem to bound a wherever b is a constant.
func (m *misuses) surveyWithoutComparisons() *bounds.State {
	rows := slices.Clone(m.merged.Rows)
	for _, c := range m.comparisons {
		rows[c.row] = equations.Row{}
	}
	return bounds.Survey(equations.NewSystem(m.merged.Field, m.merged.Vars, rows))
}
