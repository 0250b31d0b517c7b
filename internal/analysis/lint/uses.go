package lint

// This file finds out where the outputs of subcomponents are used.

import (
	"iter"
	"slices"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// outputUses says which source rows have the outputs of subcomponents.
type outputUses struct {
	byWire []outputUse
	// isDeadEnd marks the rows that only give a value to a signal which nothing reads. Such a row is no use: after
	// "signal ok <== LessThan(8)([a, b])", the comparison still counts for nothing until ok is constrained.
	isDeadEnd []bool
}

type outputUse struct {
	owner *component // nil if the wire is no output of a subcomponent
	// inside counts how often the rows within the owner have it, other than to make it a bit.
	inside        int32
	isUsedOutside bool
}

func newOutputUses(t *tree) *outputUses {
	source := t.source
	u := &outputUses{byWire: make([]outputUse, source.Wires)}
	for _, c := range t.components[1:] {
		for _, wires := range t.outputsOf(c) {
			for _, w := range wires {
				u.byWire[w].owner = c
			}
		}
	}
	u.findDeadEnds(source)
	for number := range int32(source.Len()) {
		row := source.Row(int(number))
		_, isBit := row.Bit(source.Pool)
		for w := range wiresIn(row) {
			switch use := &u.byWire[w]; {
			case use.owner == nil:
			case !use.owner.contains(t.ofRow(number)):
				use.isUsedOutside = use.isUsedOutside || !u.isDeadEnd[number]
			case !isBit:
				use.inside++
			}
		}
	}
	return u
}

// findDeadEnds takes away each row that can be solved for a wire which is nowhere else, until there is none. It stops
// at the outputs of subcomponents, so that only the last of a chain of them is reported.
func (u *outputUses) findDeadEnds(source *r1cs.System) {
	u.isDeadEnd = make([]bool, source.Len())
	mentions := make([]int32, source.Wires)
	// The numbers of a wire's rows are combined with xor. Once one is left, this is its number.
	rows := make([]int32, source.Wires)
	for number := range int32(source.Len()) {
		for w := range wiresIn(source.Row(int(number))) {
			mentions[w]++
			rows[w] ^= number
		}
	}
	var lonely []r1cs.Wire
	for w, count := range mentions {
		if count == 1 {
			lonely = append(lonely, r1cs.Wire(w))
		}
	}
	for ; len(lonely) > 0; lonely = lonely[1:] {
		w := lonely[0]
		if mentions[w] != 1 || isPort(source, w) || u.byWire[w].owner != nil {
			continue
		}
		number := rows[w]
		row := source.Row(int(number))
		if !slices.ContainsFunc(row.C, func(t r1cs.Term) bool { return t.Wire == w }) {
			continue // as a factor it restricts the rest: x * inverse = 1 says that x is not 0
		}
		u.isDeadEnd[number] = true
		for other := range wiresIn(row) {
			mentions[other]--
			rows[other] ^= number
			if mentions[other] == 1 {
				lonely = append(lonely, other)
			}
		}
	}
}

// wiresIn visits the wires of a row but One, once for each side that has them.
func wiresIn(row r1cs.Row) iter.Seq[r1cs.Wire] {
	return func(yield func(r1cs.Wire) bool) {
		for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			for _, t := range side {
				if t.Wire != r1cs.One && !yield(t.Wire) {
					return
				}
			}
		}
	}
}
