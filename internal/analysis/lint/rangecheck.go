package lint

// This file finds the range checks that restrict nothing.

import (
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// maxLooseSteps is through how many rows a checked value is followed back.
const maxLooseSteps = 4

func (m *misuses) addRangeChecks() {
	for _, d := range m.decompositions {
		switch loose := slices.IndexFunc(d.digits, m.isLooseDigit); {
		case loose >= 0:
			m.reportLooseDigit(d, d.digits[loose])
		case !m.areUnreadBits(d.digits): // then the row may be there for the bits, and not for the range
		case powerOfTwo(len(d.digits)).Cmp(m.merged.Prime) >= 0:
			m.reportRangeCheck(d, "too wide", fmt.Sprintf(
				"every element of the field fits into its %d bits; use at most %d",
				len(d.digits), m.merged.Prime.BitLen()-1))
		case m.hasLooseEnd(d.value, d.row, maxLooseSteps):
			m.reportRangeCheck(d, "untied",
				"no constraint ties the value that it checks to the rest of the circuit, so a prover can check another")
		}
	}
}

// isLooseDigit reports whether a digit can make up for any value.
func (m *misuses) isLooseDigit(d digit) bool {
	return d.isHint && !m.hasBitRow[d.Var] && (m.isInOneRow(d.Var) || m.ranges().IsUnbounded(d.Var))
}

// hasLooseEnd reports whether a sum from some row can be given any value without regard to the other rows. That is so
// if one of its variables is nowhere else, or only in one more linear row of which the same holds.
func (m *misuses) hasLooseEnd(sum equations.Sum, row int32, steps int) bool {
	return slices.ContainsFunc(sum.Variable(), func(t equations.Term) bool {
		uses := m.merged.Uses(t.Var)
		if m.isPort(t.Var) || len(uses) > 2 {
			return false
		}
		if len(uses) == 1 {
			return true
		}
		next := uses[0]
		if next == row {
			next = uses[1]
		}
		other := &m.merged.Rows[next]
		if steps == 0 || !other.IsLinear() || other.Len() > equations.LongRow {
			return false
		}
		return m.hasLooseEnd(other.C.Filter(func(v equations.Var) bool { return v != t.Var }), next, steps-1)
	})
}

// reportLooseDigit reports at the row, since the fault is in the template that has it.
func (m *misuses) reportLooseDigit(d decomposition, loose digit) {
	site := m.merged.Source.Origin(int(d.sourceRow)).Site
	m.report(group{kind: IneffectiveRangeCheck, site: site}, func() (string, wording) {
		return m.circuit.WireName(loose.wire), wording{
			before: "this sum of binary digits restricts nothing: no constraint makes the digit ",
			after:  " a bit, so it can make up for any value",
		}
	})
}

// reportRangeCheck keeps the faults of one declaration apart by their cause.
func (m *misuses) reportRangeCheck(d decomposition, cause, explanation string) {
	wrapper, _ := m.tree.outermostWrapper(d.sourceRow)
	site, path := m.placeOf(d, wrapper)
	m.report(group{kind: IneffectiveRangeCheck, site: site, name: cause}, func() (string, wording) {
		return path(), wording{before: "the range check of ", after: " restricts nothing: " + explanation}
	})
}
