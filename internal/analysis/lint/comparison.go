package lint

// This file finds the comparisons whose operands nothing bounds.
//
// To tell whether a < b, a circuit takes a + 2^n - b apart into n+1 bits and reads the top one. The bits keep the
// difference of a and b small, but only modulo the prime. So p-1 counts as less than 5.
//
// An operand that has more than n bits is not reported, as long as it is far from the prime. The answer is then right
// whenever there is one: if the difference is too large, no bits fit and nothing can be proved.

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A comparison is a decomposition of a + 2^n - b, of which only the top bit is used.
type comparison struct {
	decomposition
	shifted    equations.Sum // a + 2^n - b
	sourceRows []int32       // that of the decomposition, and any that gives it its value
}

func (m *misuses) findComparisons() {
	for _, d := range m.decompositions {
		n := len(d.digits) - 1
		if top := d.digits[n].Var; !m.hasBitRow[top] || m.isInOneRow(top) || !m.areUnreadBits(d.digits[:n]) {
			continue
		}
		c := comparison{decomposition: d, shifted: d.value, sourceRows: []int32{d.sourceRow}}
		// The bits are often those of a subcomponent, whose input an earlier row sets.
		if len(d.value) == 1 && d.value[0].Var != equations.One && !m.isPort(d.value[0].Var) {
			input := d.value[0].Var
			if first := m.merged.Uses(input)[0]; first != d.row && m.merged.Rows[first].IsLinear() {
				c.shifted = m.merged.Without(input, d.value, m.merged.Rows[first].C)
				c.sourceRows = append(c.sourceRows, m.merged.SourceRow[first])
			}
		}
		if m.isShiftedDifference(c.shifted, n) {
			m.comparisons = append(m.comparisons, c)
		}
	}
}

// isShiftedDifference reports whether a sum may be a + 2^n - b, where a or b may be a constant of n bits.
func (m *misuses) isShiftedDifference(sum equations.Sum, n int) bool {
	constant, terms := m.merged.Coefficient(sum, equations.One), sum.Variable()
	if constant.Sign() <= 0 || constant.BitLen() > n+1 {
		return false
	}
	adds := slices.ContainsFunc(terms, func(t equations.Term) bool { return t.Coeff.Sign() > 0 })
	subtracts := slices.ContainsFunc(terms, func(t equations.Term) bool { return t.Coeff.Sign() < 0 })
	// x + 2^n asks for the sign of a value that is meant to be negative at times.
	return subtracts || (adds && constant.Cmp(powerOfTwo(n)) < 0)
}

func (m *misuses) addComparisons() {
	for _, c := range m.comparisons {
		if !m.mayWrap(c) {
			continue
		}
		wrapper, isAllOfMain := m.tree.outermostWrapper(c.sourceRows...)
		if isAllOfMain && m.merged.Source.Outputs == 1 {
			continue // a comparator on its own leaves the ranges to whoever uses it
		}
		site, path := m.placeOf(c.decomposition, wrapper)
		m.report(group{kind: UnboundedComparison, site: site}, func() (string, wording) {
			return path(), wording{before: "the comparison ", after: m.explainWrap(c)}
		})
	}
}

// mayWrap reports whether a + 2^n - b, as an integer, may be a prime away from a number that the bits can make.
func (m *misuses) mayWrap(c comparison) bool {
	extent := m.ranges().Extent(c.shifted)
	if !extent.IsBounded() {
		return true
	}
	lowestWrapped := new(big.Int).Add(extent.Low, m.merged.Prime)
	return extent.High.Cmp(m.merged.Prime) >= 0 || lowestWrapped.Cmp(powerOfTwo(len(c.digits))) < 0
}

// explainWrap returns the rest of a message, with the operands that are to blame.
func (m *misuses) explainWrap(c comparison) string {
	n := len(c.digits) - 1
	var all, unbounded []string
	for _, t := range c.shifted.Variable() {
		name := m.circuit.WireName(m.firstWire[t.Var])
		all = append(all, name)
		if m.ranges().IsUnbounded(t.Var) {
			unbounded = append(unbounded, name)
		}
	}
	cause := "no other constraint is known to bound " + usertext.Abridged(unbounded)
	if len(unbounded) == 0 {
		cause = "the bounds on " + usertext.Abridged(all) + " let the difference wrap around the prime"
	}
	return fmt.Sprintf(" is for values of %d bits, but %s; a huge value may then pass for a small one", n, cause)
}
