package witness

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// This file solves rows with several open wires, such as x = b0 + 2*b1 + 4*b2, from the ranges that other
// rows give those wires.

// A span is a range: the values from low to low+width, modulo the prime. If width is nil, none is known.
type span struct {
	low   field.Value
	width *big.Int
	// narrowings counts the wider spans that the wire has had.
	narrowings int
}

const (
	// maxNarrowings keeps two rows from narrowing each other's wires a little at a time.
	maxNarrowings = 8
	// maxSumTerms is the most open wires in a row that is looked at. No curve's field has as many bits.
	maxSumTerms = 512
)

// A rootProduct says that a wire is a multiple of (u-a)(u-b)..., where u is an open wire.
type rootProduct struct {
	u               r1cs.Wire
	least, greatest field.Value // of the roots a, b..., read as signed
}

// useRanges learns what it can from a row that is not linear in one open wire. If the row's open wires are
// digits of a number that may reach the prime, it fixes them only if mayChoose is set.
func (s *solver) useRanges(task int, mayChoose bool) {
	row := s.system.Row(task)
	open, total, isLinear := s.linearize(row)
	if !isLinear {
		s.useProduct(row)
		return
	}
	if len(open) < 2 || len(open) > maxSumTerms {
		return
	}
	s.narrowWidest(open, total)
	// The row of a range check is not worth a search. Its bits are computed once the checked value is known.
	isNoDigit := func(t r1cs.Term) bool { return s.spans[t.Wire].width == nil || s.isHintBit[t.Wire] }
	if slices.ContainsFunc(open, isNoDigit) {
		return
	}
	// A digit counts from the low end of its wire's span.
	widths := make([]*big.Int, len(open))
	for i, t := range open {
		widths[i] = s.spans[t.Wire].width
		total = s.Pool.Sub(total, s.Pool.Mul(t.Coeff, s.spans[t.Wire].low))
	}
	digits, found := findDigits(s.Pool, open, widths, total)
	switch {
	case found == noDigits:
		s.refuted = true
	case found == wrappingDigits && !mayChoose:
		s.choices.push(task)
	case found == uniqueDigits || found == wrappingDigits:
		for i, t := range open {
			s.Values[t.Wire] = s.Pool.Add(s.spans[t.Wire].low, s.Pool.FromBig(digits[i]))
			s.settle(t.Wire)
		}
	}
}

// narrow adds to what is known of a wire that it is between low and low+width.
func (s *solver) narrow(w r1cs.Wire, low field.Value, width *big.Int) {
	old := s.spans[w]
	next := span{low: low, width: width}
	if old.width != nil {
		next = s.intersect(old, next)
		if old.narrowings >= maxNarrowings || next.width.Cmp(old.width) >= 0 {
			return
		}
	}
	next.narrowings = old.narrowings + 1
	s.spans[w] = next
	s.reconsider(w)
}

// intersect returns a span with all the values that are in both a and b. Spans wrap around the prime, so
// those values may form two pieces, each starting where one span does. Then it returns the narrower span.
func (s *solver) intersect(a, b span) span {
	fromA, bHoldsStartOfA := s.overlap(a, b)
	fromB, aHoldsStartOfB := s.overlap(b, a)
	switch {
	case bHoldsStartOfA && !aHoldsStartOfB:
		return fromA
	case aHoldsStartOfB && !bHoldsStartOfA:
		return fromB
	case a.width.Cmp(b.width) <= 0:
		return a
	}
	return b
}

// overlap returns inner up to the end of outer, if inner starts within outer.
func (s *solver) overlap(inner, outer span) (_ span, startsWithin bool) {
	room := new(big.Int).Sub(outer.width, s.Pool.Big(s.Pool.Sub(inner.low, outer.low)))
	if room.Cmp(inner.width) < 0 {
		inner.width = room
	}
	return inner, room.Sign() >= 0
}

// reconsider queues the rows that wait for a wire about which more is known now.
func (s *solver) reconsider(w r1cs.Wire) {
	for _, task := range s.watchers[w] {
		if _, waits := s.stuck[task]; waits {
			s.ranged.push(task)
		}
	}
}

// narrowWidest takes the equation open = total as a definition of its least known wire. This is how a
// range check shows in the rows: limb = b0 + 2*b1 puts limb between 0 and 3.
func (s *solver) narrowWidest(open r1cs.Combination, total field.Value) {
	widest := slices.MaxFunc(open, func(a, b r1cs.Term) int { return s.widthOf(a.Wire).Cmp(s.widthOf(b.Wire)) })
	scale := s.Pool.Inv(widest.Coeff)
	low := s.Pool.Mul(total, scale)
	width := new(big.Int)
	for _, t := range open {
		if t.Wire == widest.Wire {
			continue
		}
		other := s.spans[t.Wire]
		weight := s.Pool.Neg(s.Pool.Mul(t.Coeff, scale))
		if other.width == nil {
			return
		}
		low = s.Pool.Add(low, s.Pool.Mul(weight, other.low))
		reach := new(big.Int).Mul(s.Pool.SignedBig(weight), other.width)
		if reach.Sign() < 0 { // with a negative weight, the term is least where the wire is greatest
			low = s.Pool.Add(low, s.Pool.FromBig(reach))
		}
		width.Add(width, reach.Abs(reach))
	}
	if width.Cmp(s.prime) < 0 {
		s.narrow(widest.Wire, low, width)
	}
}

// widthOf returns the width of a wire's span, or the prime if it has none.
func (s *solver) widthOf(w r1cs.Wire) *big.Int {
	if width := s.spans[w].width; width != nil {
		return width
	}
	return s.prime
}

// useProduct looks at a row with open wires in both factors. It knows u*u = u in any spelling, and the
// chain of products that says (u-a)(u-b)... = 0, as constrain.in does.
func (s *solver) useProduct(row r1cs.Row) {
	a := s.substitute(row.A)
	b := s.substitute(row.B)
	c := s.substitute(row.C)
	if u, isBit := (r1cs.Row{A: a, B: b, C: c}).Bit(s.Pool); isBit {
		s.narrow(u, field.Zero, big.NewInt(1))
		return
	}
	left, knownLeft := s.rootsOf(a)
	right, knownRight := s.rootsOf(b)
	if !knownLeft || !knownRight || left.u != right.u {
		return
	}
	product := left
	if s.Pool.SignedLess(right.least, product.least) {
		product.least = right.least
	}
	if s.Pool.SignedLess(product.greatest, right.greatest) {
		product.greatest = right.greatest
	}
	if len(c) == 0 {
		s.narrow(product.u, product.least, s.Pool.Big(s.Pool.Sub(product.greatest, product.least)))
		return
	}
	// If C is one further wire, that carries the product on to the next row of the chain.
	link := c[0].Wire
	if _, known := s.products[link]; len(c) == 1 && link != r1cs.One && link != product.u && !known {
		s.products[link] = product
		s.reconsider(link)
	}
}

// rootsOf says for which values of one wire a factor is zero, if the factor has just one wire.
func (s *solver) rootsOf(factor r1cs.Combination) (_ rootProduct, known bool) {
	constant, wires := factor.Split()
	if len(wires) != 1 {
		return rootProduct{}, false
	}
	if product, found := s.products[wires[0].Wire]; found && constant == field.Zero {
		return product, true
	}
	root := s.Pool.Div(s.Pool.Neg(constant), wires[0].Coeff)
	return rootProduct{u: wires[0].Wire, least: root, greatest: root}, true
}

// substitute returns c with the values of the wires that have one added to its constant.
func (s *solver) substitute(c r1cs.Combination) (open r1cs.Combination) {
	if known := c.Eval(s.Pool, s.Values); known != field.Zero {
		open = append(open, r1cs.Term{Coeff: known, Wire: r1cs.One})
	}
	for _, t := range c {
		if s.isOpen(t) {
			open = append(open, t)
		}
	}
	return open
}
