package ir_test

import (
	"math"
	"testing"

	"github.com/llzkc/llzkc/ir"
	"github.com/stretchr/testify/require"
)

func TestAffineEval(t *testing.T) {
	for _, c := range []struct {
		kind       ir.AffineKind
		x, y, want int64
		fault      string
	}{
		{ir.AffineFloorDiv, -7, 2, -4, ""},
		{ir.AffineFloorDiv, 7, 2, 3, ""},
		{ir.AffineFloorDiv, -8, 2, -4, ""},
		{ir.AffineCeilDiv, -7, 2, -3, ""},
		{ir.AffineCeilDiv, 7, 2, 4, ""},
		{ir.AffineMod, -7, 3, 2, ""},
		{ir.AffineAdd, 5, 0, 5, ""},
		{ir.AffineMul, 5, -3, -15, ""},
		{ir.AffineMod, 7, 0, 0, "not positive"},
		{ir.AffineCeilDiv, 7, 0, 0, "division by zero"},
		{ir.AffineAdd, math.MaxInt64, 1, 0, "overflows"},
		{ir.AffineAdd, math.MinInt64, -1, 0, "overflows"},
		{ir.AffineMul, 1 << 32, 1 << 31, 0, "overflows"},
		{ir.AffineMul, math.MinInt64, -1, 0, "overflows"},
		{ir.AffineFloorDiv, math.MinInt64, -1, 0, "overflows"},
	} {
		expr := &ir.AffineExpr{Kind: c.kind, X: &ir.AffineExpr{Kind: ir.AffineDim},
			Y: &ir.AffineExpr{Kind: ir.AffineSym}}
		m := &ir.AffineMap{NumDims: 1, NumSyms: 1, Results: []*ir.AffineExpr{expr}}
		got, err := m.Eval([]int64{c.x}, []int64{c.y})
		if c.fault != "" {
			require.ErrorContains(t, err, c.fault)
			continue
		}
		require.NoError(t, err)
		require.Equal(t, []int64{c.want}, got, "%s at %d, %d", m, c.x, c.y)
		_, err = m.Eval(nil, []int64{c.y})
		require.ErrorContains(t, err, "not 0 and 1")
	}
}
