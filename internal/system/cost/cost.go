// Package cost estimates how long a proof by llzkc takes, so that a stage can choose among systems that say the same.
//
// The estimate is a sum of counts, each times a price. It covers all of a proof that depends on the system: decoding it
// and its key, building gnark's form of it, checking the witness against it, gnark's prover, and verifying.
//
// The prices are CPU time for BN254 and a domain of 2^15, on the machine of docs/performance.md. To measure them again:
//
//	go test ./internal/system/cost -run '^$' -bench Prices -benchtime 15x
//
// Only their ratios matter. They are the same for every machine, curve and size, and all arithmetic is on integers,
// because rows depend on them. For the same reason a new price needs a new revision; see internal/system/revision.
package cost

import "math/bits"

// A Time is an estimate of CPU time, in nanoseconds.
type Time int64

// The prices of Groth16, but for those of wires. A row has none of its own: it costs its terms, and a place in the
// domain, which is the number of rows with the binding rows, rounded up to a power of two.
const (
	// Point is for each place in the domain, whether a row fills it or not. It pays for the FFTs, and for a
	// multiplication in G1.
	Point Time = 6300
	// Term is for each nonzero.
	Term Time = 120
	// Coefficient is for each distinct coefficient of 62 bits or more, which must be decoded and entered in tables.
	Coefficient Time = 1100
)

// GatePoint is the price of PLONK for each place in its domain. Little else matters there.
const GatePoint Time = 86000

// WirePrices are what Groth16 takes for one wire. It multiplies a point by the wire's value once for the wire itself,
// once more if any row has the wire in A, and twice more if any has it in B, where one of the two points is in G2.
type WirePrices struct{ Itself, InA, InB Time }

// OfWire returns the prices of a wire. To multiply by a bit takes one addition at most. Any other wire is taken to hold
// a whole field element.
func OfWire(isBit bool) WirePrices {
	if isBit {
		return WirePrices{Itself: 550, InA: 700, InB: 2300}
	}
	return WirePrices{Itself: 4500, InA: 5500, InB: 16700}
}

// Domain returns the least power of two that holds so many rows or gates.
func Domain(rows int) int { return 1 << bits.Len(uint(max(rows, 1)-1)) }

// PLONK estimates a proof of so many gates, with those for the public wires, as plonk.System.Size counts them.
func PLONK(gates int) Time { return GatePoint * Time(Domain(gates)) }
