package scalar

import (
	"math/bits"

	"github.com/llzkc/llzkc/internal/field"
)

// ExtraSteps returns how many steps Apply counts for, beyond the one of every op. Without them an
// endless loop of slow ops would take hours to reach the limit on steps.
func (op Op) ExtraSteps(a, b field.Value) int {
	switch op {
	case Div:
		return 200
	case Pow, Shl:
		if isWord(b) {
			return 2 * bits.Len64(uint64(b))
		}
		return 1500
	case UDiv, UMod, SDiv, SMod:
		if !isWord(a) || !isWord(b) {
			return 24
		}
	}
	return 0
}

func isWord(v field.Value) bool { return v >= 0 && v.IsSmall() }
