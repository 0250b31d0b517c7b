package cost

import (
	"iter"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// The limits of a row that LikelyBits takes for a logic gate. circomlib's xor of three bits, with m = b*c, is within
// them: a * (1 - 2b - 2c + 4m) = out - b - c + 2m.
const (
	maxGateTerms  = 12
	maxGateWeight = 4
)

// maxSweeps keeps the time linear. One sweep follows a chain of gates of any length, if its rows are in order.
const maxSweeps = 4

// LikelyBits guesses which wires hold bits: those that a row restricts to 0 and 1, and those that a logic gate
// computes from such wires. It is only good for prices, since it takes a + b for a bit too.
func LikelyBits(rows iter.Seq[r1cs.Row], wires int, pool *field.Pool) []bool {
	scratch := pool.NewPool().Scratch(0) // the rows below have only small coefficients, and pool must not change
	isBit := make([]bool, wires)
	hasFound := false
	for row := range rows {
		if !hasShapeOfGate(row) {
			continue
		}
		if w, restricts := row.Bit(scratch); restricts {
			isBit[w] = true
			hasFound = true
		}
	}
	for sweep := 0; sweep < maxSweeps && hasFound; sweep++ {
		hasFound = false
		for row := range rows {
			if w, found := outputOfGate(row, isBit); found {
				isBit[w] = true
				hasFound = true
			}
		}
	}
	return isBit
}

func hasShapeOfGate(row r1cs.Row) bool {
	if len(row.A)+len(row.B)+len(row.C) > maxGateTerms {
		return false
	}
	for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
		for _, t := range side {
			if t.Coeff < -maxGateWeight || t.Coeff > maxGateWeight {
				return false
			}
		}
	}
	return true
}

// outputOfGate returns the one wire of a gate that is not yet marked as a bit, if the row can be solved for it without
// a division.
func outputOfGate(row r1cs.Row, isBit []bool) (output r1cs.Wire, found bool) {
	isUnmarked := func(t r1cs.Term) bool { return t.Wire != r1cs.One && !isBit[t.Wire] }
	for _, t := range row.C {
		if !isUnmarked(t) {
			continue
		}
		if found || (t.Coeff != field.One && t.Coeff != field.MinusOne) {
			return r1cs.One, false
		}
		output, found = t.Wire, true
	}
	if !found || slices.ContainsFunc(row.A, isUnmarked) || slices.ContainsFunc(row.B, isUnmarked) {
		return r1cs.One, false
	}
	return output, hasShapeOfGate(row)
}
