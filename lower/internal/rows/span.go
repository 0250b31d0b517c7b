package rows

// This file is arithmetic on ranges of felts. It adds no rows, and knows nothing of wires.

import "math/big"

// A span is a range of felts: those that are congruent to an integer from low to high. Its numbers never change.
//
// high is from 0 to p-1, so low is negative exactly if the range wraps around the prime, as that of a difference
// often does. A nil *span stands for every felt, and each function here takes and gives that too.
type span struct {
	low, high *big.Int
	// arm is the innermost arm whose rows the range rests on. The range may be false if that arm is not taken.
	arm *arm
}

// newSpan returns the range of the felts that are congruent to an integer from low to high.
func (m *rowMaker) newSpan(low, high *big.Int, within *arm) *span {
	width := new(big.Int).Sub(high, low)
	if width.Cmp(m.greatestFelt()) >= 0 {
		return nil
	}
	reduced := new(big.Int).Mod(high, m.prime)
	return &span{low: width.Sub(reduced, width), high: reduced, arm: within}
}

// spanUpTo returns the range from 0 to high.
func (m *rowMaker) spanUpTo(high *big.Int, within *arm) *span {
	return m.newSpan(new(big.Int), high, within)
}

// isNatural reports whether s does not wrap around, so that low and high bound the felts as numbers from 0 to p-1.
func (s *span) isNatural() bool { return s != nil && s.low.Sign() >= 0 }

// isTruthValue reports whether s holds nothing but 0 and 1.
func (s *span) isTruthValue() bool { return s.isNatural() && s.high.BitLen() <= 1 }

func (s *span) width() *big.Int { return new(big.Int).Sub(s.high, s.low) }

// plusMultiple returns the range of x + factor*y, for x in a and y in b.
func (m *rowMaker) plusMultiple(a *span, factor *big.Int, b *span) *span {
	if a == nil || b == nil {
		return nil
	}
	low := new(big.Int).Mul(factor, b.low)
	high := new(big.Int).Mul(factor, b.high)
	if factor.Sign() < 0 {
		low, high = high, low
	}
	return m.newSpan(low.Add(low, a.low), high.Add(high, a.high), innermost(a.arm, b.arm))
}

// times returns the range of x*y, for x in a and y in b.
func (m *rowMaker) times(a, b *span) *span {
	if a == nil || b == nil {
		return nil
	}
	low, high := extremes((*big.Int).Mul, a.low, a.high, b.low, b.high)
	return m.newSpan(low, high, innermost(a.arm, b.arm))
}

// extremes returns the least and the greatest value of op(x, y), for x from lowX to highX and y from lowY to highY.
// op is a sum, a difference or a product, which all have those at ends of the two ranges.
func extremes(op func(z, x, y *big.Int) *big.Int, lowX, highX, lowY, highY *big.Int) (low, high *big.Int) {
	low = op(new(big.Int), lowX, lowY)
	high = low
	for _, corner := range [...][2]*big.Int{{lowX, highY}, {highX, lowY}, {highX, highY}} {
		value := op(new(big.Int), corner[0], corner[1])
		low, high = lesser(low, value), greater(high, value)
	}
	return low, high
}

// union returns a range that holds both a and b.
func (m *rowMaker) union(a, b *span) *span {
	if a == nil || b == nil {
		return nil
	}
	return m.newSpan(lesser(a.low, b.low), greater(a.high, b.high), innermost(a.arm, b.arm))
}

// intersection returns a range that holds all the felts which are in both a and b.
func (m *rowMaker) intersection(a, b *span) *span {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	narrower := a
	if b.width().Cmp(a.width()) < 0 {
		narrower = b
	}
	// The integers of both lie between -p and p, so two that are congruent are at most p apart.
	var pieces []*span
	for _, shift := range [...]*big.Int{new(big.Int).Neg(m.prime), new(big.Int), m.prime} {
		low := greater(a.low, new(big.Int).Add(b.low, shift))
		high := lesser(a.high, new(big.Int).Add(b.high, shift))
		if low.Cmp(high) <= 0 {
			pieces = append(pieces, m.newSpan(low, high, innermost(a.arm, b.arm)))
		}
	}
	// Modulo 11, the ranges from 2 to 9 and from -3 to 3 meet in two pieces, and no one range describes those.
	if len(pieces) != 1 || pieces[0].width().Cmp(narrower.width()) == 0 {
		return narrower
	}
	return pieces[0]
}

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}

func greater(a, b *big.Int) *big.Int {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}
