package r1cs

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

// Equal reports whether two systems have the same field, wires and rows, in the same order. Where the
// rows come from does not count.
func (s *System) Equal(other *System) bool {
	if s.Header != other.Header || s.Pool.Prime().Cmp(other.Pool.Prime()) != 0 || !slices.Equal(s.ends, other.ends) {
		return false
	}
	// Each system has a pool of its own, so one number may have another Value in each.
	sameNumber := func(mine, theirs field.Value) bool {
		if mine.IsSmall() && mine == theirs {
			return true
		}
		return s.Pool.Native(mine) == other.Pool.Native(theirs)
	}
	return slices.EqualFunc(s.terms, other.terms, func(mine, theirs Term) bool {
		return mine.Wire == theirs.Wire && sameNumber(mine.Coeff, theirs.Coeff)
	})
}
