package rows

// This file casts between felts and indices.

import (
	"math"
	"math/big"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// An uncheckedCast is a cast in the mode "assert" whose bound has been put off.
//
// Such a cast restricts its felt to 63 bits, which takes 64 rows. But mostly the index only goes into an array, and
// that access restricts it to the array's size, which is tighter. So the rows wait until something relies on the
// bound. If nothing has by the end, they are added then, unless an access has made them needless.
type uncheckedCast struct {
	result     expr
	origin     r1cs.Origin
	arm        *arm // the bound holds if this one is taken
	isAccessed bool // whether an array access requires a tighter bound whenever that arm is taken
}

// toIndex casts a flat felt.
func (m *rowMaker) toIndex(op scalar.Op, x expr) expr {
	zero, limit := new(big.Int), big.NewInt(math.MaxInt64)
	if greatest := m.greatest(x); greatest.Cmp(limit) <= 0 {
		return m.withRange(x, zero, greatest) // it always fits, so the modes do not differ
	}
	switch op {
	case scalar.ToIndexSaturate:
		fits := m.less(x, m.number(limit))
		return m.withRange(m.choose(fits, x, m.number(limit)), zero, limit)
	case scalar.ToIndexWrap:
		return m.withRange(m.apply(scalar.And, x, m.number(limit)), zero, limit)
	}
	x = m.withRange(x, zero, limit)
	x.index.cast = &uncheckedCast{result: x, origin: m.origin, arm: m.arm}
	m.casts = append(m.casts, x.index.cast)
	return x
}

// boundCast requires the bound of an index, if that has been put off. It does so in the arm of the cast, which need
// not be the current one.
func (m *rowMaker) boundCast(x expr) {
	cast := x.index.cast
	if cast == nil {
		return
	}
	m.within(cast.arm, func() { m.requireAtMost(x, x.index.high) })
	x.index.cast = nil
}

// noteAccess is told that the current arm restricts an index to the size of an array.
func (m *rowMaker) noteAccess(x expr) {
	// An access within a further branch bounds the cast only when that branch is taken. The first release
	// overlooked that.
	if cast := x.index.cast; cast != nil && (cast.arm == m.arm || m.opts.AsFirstReleased) {
		cast.isAccessed = true
	}
}

// boundRemainingCasts requires the bounds that are still put off, and that no array access has made needless.
func (m *rowMaker) boundRemainingCasts() {
	for _, cast := range m.casts {
		if !cast.isAccessed {
			m.origin = cast.origin
			m.boundCast(cast.result)
		}
	}
}

// toFelt casts a bounded index. Its expr is the index modulo the prime already, which is what the mode "wrap" asks
// for. The other modes agree with that as long as the index is from 0 to p-1.
func (m *rowMaker) toFelt(op scalar.Op, x expr) expr {
	mayLieOutside := x.index.low.Sign() < 0 || x.index.high.Cmp(m.prime) >= 0
	if mayLieOutside && op != scalar.ToFeltWrap {
		m.refuse("the cast of an index that may lie outside the field, in a mode other than wrap")
	}
	x.index = nil
	return x
}
