package bounds

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// A Range is the elements that the integers from Low to High stand for. So [-1, 1] is p-1, 0 and 1. The zero Range
// is the whole field.
type Range struct{ Low, High *big.Int }

// Only returns the range of one value.
func Only(value *big.Int) Range { return Range{Low: value, High: value} }

// IsBounded reports whether the range is less than the whole field.
func (r Range) IsBounded() bool { return r.Low != nil }

// Width returns High - Low of a bounded range.
func (r Range) Width() *big.Int { return new(big.Int).Sub(r.High, r.Low) }

// IsBit reports whether the range is just 0 and 1.
func (r Range) IsBit() bool {
	return r.IsBounded() && r.Low.Sign() == 0 && r.High.Sign() > 0 && r.High.BitLen() == 1
}

// isFixed reports whether a normal range has one value.
func (r Range) isFixed() bool { return r.Low != nil && r.Low == r.High }

// normalize gives a range the form in which it is stored: Low is a signed reading, the ends of a single value are one
// pointer, and a range with every element is the zero Range.
func normalize(f *equations.Field, r Range) Range {
	if !r.IsBounded() {
		return r
	}
	low := f.Signed(r.Low)
	if r.Low.Cmp(r.High) == 0 {
		return Only(low)
	}
	count := r.Width()
	if count.Add(count, f.One).Cmp(f.Prime) >= 0 {
		return Range{}
	}
	if low == r.Low {
		return r
	}
	return Range{Low: low, High: new(big.Int).Add(low, r.Width())}
}

// intersect returns a range with all that is in two normal ranges, and whether there is any such element. Ranges wrap
// around the prime, so those elements may form two pieces. It then returns the narrower range.
func intersect(f *equations.Field, a, b Range) (_ Range, isEmpty bool) {
	if !a.IsBounded() {
		return b, false
	}
	if !b.IsBounded() {
		return a, false
	}
	if a.Low.Cmp(b.Low) > 0 {
		a, b = b, a
	}
	// Now b starts less than a prime after a. It may start within a, and its end may wrap around into a.
	startsWithin := b.Low.Cmp(a.High) <= 0
	wrappedEnd := new(big.Int).Sub(b.High, f.Prime)
	endsWithin := wrappedEnd.Cmp(a.Low) >= 0
	switch {
	case startsWithin && endsWithin && a.Width().Cmp(b.Width()) <= 0:
		return a, false
	case startsWithin && endsWithin:
		return b, false
	case startsWithin:
		return normalize(f, Range{Low: b.Low, High: least(a.High, b.High)}), false
	case endsWithin:
		return normalize(f, Range{Low: a.Low, High: least(a.High, wrappedEnd)}), false
	}
	return Range{}, true
}

// around returns a range with some signed readings, of which there is at least one.
func around(values []*big.Int) Range {
	r := Only(values[0])
	for _, value := range values {
		r = Range{Low: least(r.Low, value), High: greatest(r.High, value)}
	}
	return r
}

// times returns the products of the integers in two bounded ranges.
func times(a, b Range) Range {
	var corners []*big.Int
	for _, x := range [...]*big.Int{a.Low, a.High} {
		corners = append(corners, new(big.Int).Mul(x, b.Low), new(big.Int).Mul(x, b.High))
	}
	return around(corners)
}

// multiples returns the least multiple of a modulus among the integers of a bounded range, or nil, and whether there
// are further ones.
func multiples(modulus *big.Int, r Range) (first *big.Int, hasMore bool) {
	if r.Low.CmpAbs(modulus) < 0 && r.High.CmpAbs(modulus) < 0 { // the usual case, which needs no division
		if r.Low.Sign() > 0 || r.High.Sign() < 0 {
			return nil, false
		}
		return new(big.Int), false
	}
	first = new(big.Int).Neg(r.Low)
	first.Add(r.Low, first.Mod(first, modulus))
	if first.Cmp(r.High) > 0 {
		return nil, false
	}
	return first, new(big.Int).Add(first, modulus).Cmp(r.High) <= 0
}

func least(a, b *big.Int) *big.Int {
	if b.Cmp(a) < 0 {
		return b
	}
	return a
}

func greatest(a, b *big.Int) *big.Int {
	if b.Cmp(a) > 0 {
		return b
	}
	return a
}
