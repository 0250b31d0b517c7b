package witness

// This file solves a weighted sum for its digits. With bytes lo and hi, lo + 256*hi = 700 has just the solution
// lo = 188, hi = 2.

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An outcome is what the search for the digits of a weighted sum has found.
type outcome uint8

const (
	undecidedDigits outcome = iota // there are several solutions, or the search gave up
	noDigits
	uniqueDigits
	// wrappingDigits are those of a number that can reach the prime, as the 32 bytes of a field element
	// can. They spell the least such number, and others may exist.
	wrappingDigits
)

const (
	// searchBudget bounds the digits that one search tries, beyond one for each place.
	searchBudget = 1 << 12
	// maxWraps bounds how often a sum may pass the prime.
	maxWraps = 1 << 8
)

// A place is one term of a sum, read over the integers.
type place struct {
	term   int // its position in the row
	weight *big.Int
	width  *big.Int
	// flipped is set for a negative weight. The digit then counts down from width, and weight is positive.
	flipped bool
	// below is the most that all lighter places can add up to.
	below *big.Int
}

// A numeral is an equation: its places, lightest first, add up to the target modulo the prime.
type numeral struct {
	places   []place
	target   *big.Int // below the prime
	greatest *big.Int // the most that the places can add up to
}

// findDigits solves sum = total, where the wire of term i is an integer from 0 to widths[i].
func findDigits(pool *field.Pool, sum r1cs.Combination, widths []*big.Int, total field.Value) ([]*big.Int, outcome) {
	prime := pool.Prime()
	n := readNumeral(pool, sum, widths, total)
	if n.greatest.Cmp(prime) < 0 {
		return n.search(n.target)
	}
	if !n.isPositional() {
		return nil, undecidedDigits
	}
	// The sum may be the target plus any multiple of the prime. Try the least first.
	target := n.target
	for range maxWraps {
		if target.Cmp(n.greatest) > 0 {
			return nil, noDigits
		}
		if digits, found := n.search(target); found == uniqueDigits {
			return digits, wrappingDigits
		}
		target = new(big.Int).Add(target, prime)
	}
	return nil, undecidedDigits
}

// readNumeral reads coefficients as integers. A row means the same when it is scaled, so 1/4, 1/2, 1 are
// the weights 1, 2, 4 too. If the weights as they stand are not small, it tries each term as the unit.
func readNumeral(pool *field.Pool, sum r1cs.Combination, widths []*big.Int, total field.Value) numeral {
	plain := newNumeral(pool, sum, widths, total, field.One, pool.SignedBig)
	if plain.greatest.BitLen() < pool.Bits()-1 { // so it is below half the prime
		return plain
	}
	best := plain
	lightestFirst := slices.SortedStableFunc(slices.Values(sum), func(a, b r1cs.Term) int {
		return pool.SignedBig(a.Coeff).CmpAbs(pool.SignedBig(b.Coeff))
	})
	for _, unit := range lightestFirst {
		scale := pool.Inv(unit.Coeff)
		// The top weight of a full decomposition is above half the prime, and must not be read as negative.
		for _, read := range []func(field.Value) *big.Int{pool.Big, pool.SignedBig} {
			n := newNumeral(pool, sum, widths, total, scale, read)
			if n.isDense() {
				return n
			}
			if n.greatest.Cmp(best.greatest) < 0 {
				best = n
			}
		}
	}
	return best
}

// newNumeral multiplies sum = total by scale, and turns each coefficient into an integer with read.
func newNumeral(
	pool *field.Pool, sum r1cs.Combination, widths []*big.Int, total, scale field.Value,
	read func(field.Value) *big.Int,
) numeral {
	n := numeral{target: pool.Big(pool.Mul(total, scale)), greatest: new(big.Int)}
	for i, t := range sum {
		p := place{term: i, weight: read(pool.Mul(t.Coeff, scale)), width: widths[i]}
		if p.weight.Sign() < 0 {
			p.flipped = true
			p.weight.Neg(p.weight)
			n.target.Add(n.target, new(big.Int).Mul(p.weight, p.width))
		}
		n.places = append(n.places, p)
	}
	n.target.Mod(n.target, pool.Prime())
	slices.SortStableFunc(n.places, func(a, b place) int { return a.weight.Cmp(b.weight) })
	for i, p := range n.places {
		n.places[i].below = new(big.Int).Set(n.greatest)
		n.greatest.Add(n.greatest, new(big.Int).Mul(p.weight, p.width))
	}
	return n
}

// isPositional reports whether each place outweighs all lighter ones together, so that an integer has at
// most one spelling.
func (n numeral) isPositional() bool {
	return !slices.ContainsFunc(n.places, func(p place) bool { return p.weight.Cmp(p.below) <= 0 })
}

// isDense reports whether each integer up to the greatest has exactly one spelling, as with bits or bytes.
func (n numeral) isDense() bool {
	one := big.NewInt(1)
	isUneven := func(p place) bool { return new(big.Int).Add(p.below, one).Cmp(p.weight) != 0 }
	return !slices.ContainsFunc(n.places, isUneven)
}

// search looks for digits that add up to target over the integers, heaviest place first. Where each place
// outweighs the lighter ones, there is at most one digit to try at each.
func (n numeral) search(target *big.Int) ([]*big.Int, outcome) {
	s := &digitSearch{places: n.places, digits: make([]*big.Int, len(n.places)), budget: searchBudget + len(n.places)}
	isDecided := s.fill(len(n.places)-1, target)
	switch {
	case !isDecided:
		return nil, undecidedDigits
	case s.solution == nil:
		return nil, noDigits
	}
	return s.solution, uniqueDigits
}

// A digitSearch is the state of one call of numeral.search.
type digitSearch struct {
	places   []place
	digits   []*big.Int // by term
	solution []*big.Int
	budget   int
}

// fill tries the digits of place i and the lighter ones, which must add up to rest. It reports false if it
// has met a second solution or used up its budget.
func (s *digitSearch) fill(i int, rest *big.Int) (decided bool) {
	if i < 0 {
		isFirst := s.solution == nil
		s.solution = slices.Clone(s.digits)
		return isFirst
	}
	// Start with the greatest digit that fits, and go down while the lighter places can still make up the rest.
	p := s.places[i]
	digit := new(big.Int).Quo(rest, p.weight)
	if digit.Cmp(p.width) > 0 {
		digit.Set(p.width)
	}
	for ; digit.Sign() >= 0; digit = new(big.Int).Sub(digit, big.NewInt(1)) {
		left := new(big.Int).Sub(rest, new(big.Int).Mul(digit, p.weight))
		if left.Cmp(p.below) > 0 {
			break
		}
		s.digits[p.term] = digit
		if p.flipped {
			s.digits[p.term] = new(big.Int).Sub(p.width, digit)
		}
		s.budget--
		if s.budget < 0 || !s.fill(i-1, left) {
			return false
		}
	}
	return true
}
