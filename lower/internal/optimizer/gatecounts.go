package optimizer

// This file foresees what package gates will make of a row, so that no pass costs PLONK more gates than it saves.

import "github.com/llzkc/llzkc/internal/system/r1cs"

// A factorKind says whether another product has the factors of a row, so that gates add them up anyway.
type factorKind bool

const (
	ownFactors    factorKind = false
	sharedFactors factorKind = true
)

// gatesOfProduct counts one gate, and those that bring each side down to one wire. So (a + 1) * (b + 1) = d is one.
func gatesOfProduct(sides r1cs.Row, factors factorKind) int {
	gates := 1 + additions(sides.C, 1)
	if factors == ownFactors {
		gates += additions(sides.A, 1) + additions(sides.B, 1)
	}
	return gates
}

// gatesOfLinear counts one gate, and those that bring the row down to its three wires. So c + a + b + 1 = d is two.
func gatesOfLinear(c combination) int { return 1 + additions(c, 3) }

// additions returns the number of gates that bring a sum down to so many wires.
func additions(sum combination, wires int) int {
	_, terms := sum.Split()
	return max(len(terms)-wires, 0)
}

// The limits of sharesAdditions.
const (
	// usesOfLoneBit are those of a bit that is only in one sum, and in both factors of b * (b - 1) = 0.
	usesOfLoneBit  = 3
	maxSharedWires = 8
)

// sharesAdditions reports whether many wires of a linear row are used elsewhere. Other sums may then have parts in
// common with it, as in SHA-256. Package gates finds those among the latest additions only, and would miss them if this
// sum moved into a product, which it lowers much later.
func (s *state) sharesAdditions(p pivot) bool {
	if !s.opts.Revision.WeighsProvingTime() {
		return false
	}
	shared := 0
	for _, t := range p.row {
		if s.uses[t.Wire] > usesOfLoneBit {
			shared++
		}
	}
	return shared > maxSharedWires
}
