package lint

// This file finds the rows that take a value apart into binary digits, such as x = b[0] + 2*b[1] + 4*b[2].
//
// A row that packs given bits into a number looks the same. What tells them apart is that digits are hints: nothing
// but this row says what they are.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// minHints is how many digits must be hints. A row with just one merely computes that signal.
const minHints = 2

// A decomposition is a merged row which says that the digits, with the weights 1, 2, 4 and so on, add up to a value.
type decomposition struct {
	row, sourceRow int32
	digits         []digit
	value          equations.Sum
}

// A digit is a term of a decomposition's row.
type digit struct {
	equations.Term
	wire   r1cs.Wire
	isHint bool
}

func (m *misuses) findDecompositions() {
	for row := range int32(len(m.merged.Rows)) {
		if !m.merged.Rows[row].IsLinear() || m.tree.ofRow(m.merged.SourceRow[row]).isFiller {
			continue
		}
		candidates := m.possibleDigits(row)
		if countHints(candidates) < minHints {
			continue
		}
		if digits := m.bestRun(candidates); countHints(digits) >= minHints {
			d := decomposition{row: row, sourceRow: m.merged.SourceRow[row], digits: digits}
			d.value = m.valueOf(d)
			m.decompositions = append(m.decompositions, d)
		}
	}
}

// possibleDigits returns the terms of a linear row that are hints or bits. It leaves out auxiliary wires, which belong
// to the compiler's own gadgets.
func (m *misuses) possibleDigits(row int32) (candidates []digit) {
	sourceRow := m.merged.SourceRow[row]
	for _, t := range m.merged.Source.Row(int(sourceRow)).C {
		v, use := m.merged.VarOf[t.Wire], m.outputs.byWire[t.Wire]
		// What a parent does with the outputs of a component does not give them their values.
		isHint := m.isInOneRow(v) || (use.inside == 1 && use.owner.contains(m.tree.ofRow(sourceRow)))
		if m.circuit.Wiring.Slots[t.Wire] == compiled.NoSlot || (!isHint && !m.hasBitRow[v]) {
			continue
		}
		if coeff := m.merged.Coefficient(m.merged.Rows[row].C, v); coeff.Sign() != 0 {
			term := equations.Term{Coeff: coeff, Var: v}
			candidates = append(candidates, digit{Term: term, wire: t.Wire, isHint: isHint})
		}
	}
	return candidates
}

// isInOneRow reports whether v is no port, and only one row has it beside any that makes it a bit.
func (m *misuses) isInOneRow(v equations.Var) bool {
	rows := len(m.merged.Uses(v))
	if m.hasBitRow[v] {
		rows--
	}
	return rows == 1 && !m.isPort(v)
}

func countHints(digits []digit) (count int) {
	for _, d := range digits {
		if d.isHint {
			count++
		}
	}
	return count
}

// bestRun returns the run of doubling weights that has the most hints.
func (m *misuses) bestRun(candidates []digit) (best []digit) {
	key := func(weight *big.Int) string { return string(m.merged.Unsigned(weight).Bytes()) }
	doubled := func(d digit) string { return key(m.merged.Add(d.Coeff, d.Coeff)) }
	byWeight, isDouble := map[string]digit{}, map[string]bool{}
	for _, d := range candidates {
		weight := key(d.Coeff)
		if rival, isTaken := byWeight[weight]; !isTaken || m.likeness(d) > m.likeness(rival) {
			byWeight[weight] = d
		}
		isDouble[doubled(d)] = true
	}
	for _, lowest := range candidates {
		weight := key(lowest.Coeff)
		if isDouble[weight] {
			continue
		}
		var run []digit
		for d, found := byWeight[weight]; found; d, found = byWeight[weight] {
			run = append(run, d)
			delete(byWeight, weight)
			weight = doubled(d)
		}
		if countHints(run) > countHints(best) {
			best = run
		}
	}
	return best
}

// likeness ranks terms of equal weight by how much they look like a digit.
func (m *misuses) likeness(d digit) (rank int) {
	if d.isHint {
		rank++
	}
	if m.hasBitRow[d.Var] {
		rank++
	}
	return rank
}

// valueOf solves the row of d for the number that its digits make.
func (m *misuses) valueOf(d decomposition) equations.Sum {
	isDigit := map[equations.Var]bool{}
	for _, digit := range d.digits {
		isDigit[digit.Var] = true
	}
	rest := m.merged.Rows[d.row].C.Filter(func(v equations.Var) bool { return !isDigit[v] })
	return m.merged.Scale(rest, m.merged.Neg(m.merged.Inv(d.digits[0].Coeff)))
}

// areUnreadBits reports whether some digits are bits that nothing else uses.
func (m *misuses) areUnreadBits(digits []digit) bool {
	return !slices.ContainsFunc(digits, func(d digit) bool { return !m.hasBitRow[d.Var] || !m.isInOneRow(d.Var) })
}

// placeOf returns where a fault in the use of d is reported: at the declaration of its wrapper, or without one at its
// row, under the name of a digit.
func (m *misuses) placeOf(d decomposition, wrapper *component) (site uint32, path func() string) {
	if wrapper != nil {
		return wrapper.Site, func() string { return m.tree.path(wrapper) }
	}
	top := d.digits[len(d.digits)-1]
	return m.merged.Source.Origin(int(d.sourceRow)).Site, func() string { return m.circuit.WireName(top.wire) }
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }
