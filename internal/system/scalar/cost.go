package scalar

import (
	"math/bits"

	"github.com/llzkc/llzkc/internal/system/field"
)

// ExtraSteps returns how many steps Apply counts for, beyond the one of every op. Without them an
// endless loop of slow ops would take hours to reach the limit on steps.
//
// A step stands for about one multiplication of large elements on a curve. BenchmarkSteps in package
// witness shows how well that holds.
func (op Op) ExtraSteps(f *field.Field, a, b field.Value) int {
	const (
		inversion    = 200
		largePower   = 1500 // the multiplications for an exponent that is no word
		longDivision = 24
		limbwise     = 6  // decoding the operands to integers, and encoding the result
		comparison   = 2  // decoding alone
		wordBits     = 62 // a result that is longer goes to the pool
	)
	areWords := isWord(a) && isWord(b)
	switch op {
	case Mul:
		if a.IsSmall() && b.IsSmall() && magnitudeBits(a)+magnitudeBits(b) < wordBits {
			return 0
		}
		return f.MulCost() - 1
	case Div:
		return inversion
	case Pow, Shl:
		if isWord(b) {
			return 2 * bits.Len64(uint64(b)) * f.MulCost() // a squaring and a multiplication for each bit
		}
		return largePower * f.MulCost()
	case Not, ToFeltTruncate:
		return limbwise
	case CircomShl:
		if !areWords || magnitudeBits(a)+int(min(b, wordBits)) >= wordBits {
			return limbwise
		}
	case UDiv, UMod, SDiv, SMod:
		if !areWords {
			return longDivision
		}
	case Shr, CircomShr, And, Or, Xor:
		if !areWords {
			return limbwise
		}
	case Less, SignedLess:
		if !a.IsSmall() || !b.IsSmall() {
			return comparison
		}
	}
	return 0
}

// isWord reports whether v is small and not negative, so that integer ops can work on it as it is.
func isWord(v field.Value) bool { return v >= 0 && v.IsSmall() }

func magnitudeBits(small field.Value) int { return bits.Len64(uint64(max(small, -small))) }
