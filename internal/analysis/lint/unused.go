package lint

// This file finds the outputs of subcomponents that nothing uses. The classic one is a comparison whose result is
// never required to be 1.
//
// Sound circuits leave many outputs unused, so these are not reported:
//
//   - A part of an array, such as the low bits of a number.
//   - A value beside an output that is used, of the same component or of another in its array. The remainder of a
//     division is one. A lone bit is reported even then, since it is likely to be the result of a check.
//   - The digits of a range check, and an input that a check hands back.
//   - The last link of a chain whose other links are used.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// An unusedOutput is an output of a subcomponent of which no element is used.
type unusedOutput struct {
	owner  *component
	member scalar.Part
	wires  []r1cs.Wire
}

// group is at the declaration of the owner. That of the output is in a template which others may use well.
func (u unusedOutput) group() group {
	return group{kind: UnusedOutput, site: u.owner.Site, port: int(u.member.Site)}
}

func (m *misuses) addUnusedOutputs() {
	hasUsedOutput := map[array]bool{}
	for _, use := range m.outputs.byWire {
		if use.isUsedOutside {
			hasUsedOutput[arrayOf(use.owner)] = true
		}
	}
	unused := m.unusedOutputs()
	// A value may happen to be a bit in one element of an array, so each is judged with the others.
	isValue := map[group]bool{}
	for _, u := range unused {
		if hasUsedOutput[arrayOf(u.owner)] && !m.isLoneBit(u) {
			isValue[u.group()] = true
		}
	}
	for _, u := range unused {
		if (hasUsedOutput[arrayOf(u.owner)] && isValue[u.group()]) || m.isSpareLink(u.owner) {
			continue
		}
		for _, w := range u.wires {
			m.report(u.group(), func() (string, wording) {
				return m.circuit.WireName(w), wording{
					before: "nothing uses the output ",
					after:  ", so the proof holds whatever it is; constrain it if it is the result of a check",
				}
			})
		}
	}
}

func (m *misuses) isLoneBit(u unusedOutput) bool {
	return u.member.Size == 1 && m.ranges().Range(m.merged.VarOf[u.wires[0]]).IsBit()
}

// unusedOutputs leaves out digits, and inputs that are handed back.
func (m *misuses) unusedOutputs() (unused []unusedOutput) {
	isDigit := make([]bool, m.merged.Vars)
	for _, d := range m.decompositions {
		for _, digit := range d.digits {
			isDigit[digit.Var] = true
		}
	}
	isUsed := func(w r1cs.Wire) bool { return m.outputs.byWire[w].isUsedOutside }
	isResult := func(w r1cs.Wire) bool {
		v, use := m.merged.VarOf[w], m.outputs.byWire[w]
		isConstrained := use.inside > 0 || m.hasBitRow[v] // if not, it is an unconstrained signal already
		return isConstrained && !isDigit[v] && !m.isReadOutside(v, use.owner)
	}
	for _, c := range m.tree.components[1:] {
		for member, wires := range m.tree.outputsOf(c) {
			if !c.isFiller && !slices.ContainsFunc(wires, isUsed) && slices.ContainsFunc(wires, isResult) {
				unused = append(unused, unusedOutput{owner: c, member: member, wires: wires})
			}
		}
	}
	return unused
}

// An array stands for the subcomponents that one parent declares together, be it just one.
type array struct {
	parent *component
	site   uint32
}

func arrayOf(c *component) array { return array{parent: c.parent, site: c.Site} }

// isReadOutside reports whether v is a port of main, or is in a row that lies within none of some components.
func (m *misuses) isReadOutside(v equations.Var, components ...*component) bool {
	return m.isPort(v) || slices.ContainsFunc(m.merged.Uses(v), func(row int32) bool {
		sourceRow := m.merged.SourceRow[row]
		hasRow := func(c *component) bool { return c.contains(m.tree.ofRow(sourceRow)) }
		return !m.outputs.isDeadEnd[sourceRow] && !slices.ContainsFunc(components, hasRow)
	})
}

// isSpareLink reports whether c takes the output of another element of its array, and that output also goes elsewhere.
// A loop that makes running products for others to read makes one too many in this way. If the links only feed each
// other, then the last one has the result of them all, and is not spare.
func (m *misuses) isSpareLink(c *component) bool {
	for _, row := range c.rows {
		for w := range wiresIn(m.merged.Source.Row(int(row))) {
			v := m.merged.VarOf[w]
			for _, other := range m.ownersOf()[v] {
				if other != c && arrayOf(other) == arrayOf(c) && m.isReadOutside(v, c, other) {
					return true
				}
			}
		}
	}
	return false
}

// indexOwners returns, for each variable, the subcomponents that have it as an output which is used.
func (m *misuses) indexOwners() map[equations.Var][]*component {
	owners := map[equations.Var][]*component{}
	for w, use := range m.outputs.byWire {
		if v := m.merged.VarOf[w]; use.isUsedOutside && len(owners[v]) < maxOwners {
			owners[v] = append(owners[v], use.owner)
		}
	}
	return owners
}

// maxOwners bounds the work on a value that thousands of components hand on unchanged.
const maxOwners = 8
