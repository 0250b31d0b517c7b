package rows

// This file works out the ranges of values, so that the ops which read a felt as an integer need only so many bits.
//
// Ranges belong to wires, and that of an expression is computed from its terms when it is needed. So a range passes
// through sums, calls and members with no further work: if x and y are below 2^32, then x + y is below 2^33 wherever
// it turns up. A value whose range its terms do not show, such as a selection, gets a wire for that reason.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// needsRanges reports whether a function has an op whose rows depend on the ranges of its operands. What circom
// allows in a constraint has none.
func needsRanges(f *scalar.Func) bool {
	return slices.ContainsFunc(f.Nodes, func(n scalar.Node) bool {
		switch n.Op {
		case scalar.Pow, scalar.Shl:
			return !n.B.IsConstant()
		case scalar.UDiv, scalar.UMod, scalar.SDiv, scalar.SMod, scalar.Shr, scalar.CircomShl, scalar.CircomShr,
			scalar.And, scalar.Or, scalar.Xor, scalar.Bit, scalar.Less, scalar.SignedLess,
			scalar.ToIndexAssert, scalar.ToIndexSaturate, scalar.ToIndexWrap:
			return true
		}
		return false
	})
}

// rangeOf returns a range in which the rows so far keep x, if the current arm is taken. It adds no row, and may be
// called while a sum is being collected.
func (m *rowMaker) rangeOf(x expr) *span {
	if !m.tracksRanges {
		return nil
	}
	if x.product == nil {
		return m.rangeOfTerms(x.terms)
	}
	return m.plusMultiple(m.rangeOfTerms(x.terms), m.pool.SignedBig(x.scale), m.rangeOfProduct(x.product))
}

func (m *rowMaker) rangeOfTerms(terms combination) *span {
	constant, wires := terms.Split()
	total := m.newSpan(m.pool.Big(constant), m.pool.Big(constant), nil)
	for i := 0; i < len(wires) && total != nil; i++ {
		m.spend(1)
		total = m.plusMultiple(total, m.pool.SignedBig(wires[i].Coeff), m.rangeOfWire(wires[i].Wire))
	}
	return m.intersection(total, m.recordedSumRange(expr{terms: terms}))
}

func (m *rowMaker) rangeOfProduct(p *product) *span {
	ofFactors := m.times(m.rangeOfTerms(p.a), m.rangeOfTerms(p.b))
	if p.wire == noWire {
		return ofFactors
	}
	return m.intersection(ofFactors, m.rangeOfWire(p.wire))
}

// rangeOfAny returns a range that holds each of xs.
func (m *rowMaker) rangeOfAny(xs ...expr) *span {
	if len(xs) == 0 {
		return nil
	}
	all := m.rangeOf(xs[0])
	for i := 1; i < len(xs) && all != nil; i++ {
		all = m.union(all, m.rangeOf(xs[i]))
	}
	return all
}

// bounds returns two numbers from 0 to p-1 between which the rows so far keep x, if the current arm is taken.
func (m *rowMaker) bounds(x expr) (least, greatest *big.Int) {
	least, greatest = new(big.Int), m.greatestFelt()
	if bits, isKnown := m.recordedBits(x); isKnown && len(bits) < m.pool.Bits() {
		greatest = allOnes(len(bits))
	}
	if s := m.rangeOf(x); s.isNatural() {
		least, greatest = s.low, lesser(greatest, s.high)
	}
	return least, greatest
}

// greatest is the second of the bounds.
func (m *rowMaker) greatest(x expr) *big.Int {
	_, greatest := m.bounds(x)
	return greatest
}

// restingOn returns s as a range that also needs an arm to be taken.
func (s *span) restingOn(a *arm) *span {
	if s == nil {
		return nil
	}
	return &span{low: s.low, high: s.high, arm: innermost(s.arm, a)}
}

// carryRange returns x in a form that shows the range s, which the rows so far imply. That is x itself if its terms
// show as much, and else a new wire.
func (m *rowMaker) carryRange(x expr, s *span) expr {
	if s == nil {
		return x
	}
	if shown := m.rangeOf(x); shown != nil && shown.width().Cmp(s.width()) <= 0 {
		return x
	}
	w := m.define(x)
	m.narrowWire(w, s)
	return m.wire(w)
}

// learnRange is told that the rows so far keep the flat x in s.
func (m *rowMaker) learnRange(x expr, s *span) {
	if !m.tracksRanges {
		return
	}
	if w, sign, rest, found := m.solveForWire(x); found {
		// x = sign*(w - rest), so w = rest + sign*x.
		m.narrowWire(w, m.plusMultiple(m.rangeOf(rest), big.NewInt(sign), s))
	}
	shown := m.rangeOf(x)
	if narrowed := m.intersection(shown, s); narrowed != shown {
		m.recordSumRange(x, narrowed)
	}
}

// learnZero is told that the rows so far make x zero, if the current arm is taken. That is how a member gets the
// range and the bits of the value that it is constrained to equal.
func (m *rowMaker) learnZero(x expr) {
	if !m.tracksRanges {
		return
	}
	if x.product != nil {
		if w, isBit := m.rowOf(x).Bit(m.pool); isBit {
			m.narrowWire(w, m.spanUpTo(big.NewInt(1), m.arm))
			return
		}
	}
	w, _, rest, found := m.solveForWire(x)
	if found {
		m.learnEqual(w, rest, m.arm)
	}
}

// learnEqual is told that the rows so far make a wire equal to x, if an arm is taken.
func (m *rowMaker) learnEqual(w r1cs.Wire, x expr, within *arm) {
	s := m.rangeOf(x)
	m.narrowWire(w, s.restingOn(within))
	if s == nil || x.product != nil {
		return
	}
	if bits, found := m.bitsAtHand(x); found {
		m.recordBits(m.wire(w), bits, m.arm) // the bits may be those of x only in the current arm
	}
}

// solveForWire writes x as sign*(w - rest), where sign is 1 or -1. w is the wire of which a fact about x says most:
// its only one, or else the only one that has no range yet.
func (m *rowMaker) solveForWire(x expr) (w r1cs.Wire, sign int64, rest expr, found bool) {
	_, wires := x.terms.Split()
	hasNoRange := func(t r1cs.Term) bool { return m.rangeOfWire(t.Wire) == nil }
	at := 0
	if len(wires) != 1 {
		at = slices.IndexFunc(wires, hasNoRange)
		if at < 0 || slices.ContainsFunc(wires[at+1:], hasNoRange) {
			return noWire, 0, expr{}, false
		}
	}
	w = wires[at].Wire
	switch wires[at].Coeff {
	case field.One:
		return w, 1, m.minus(m.wire(w), x), true
	case field.MinusOne:
		return w, -1, m.plus(m.wire(w), x), true
	}
	return noWire, 0, expr{}, false
}
