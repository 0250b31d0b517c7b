package witness_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/lower"
)

const dividing = `pragma circom 2.0.0;
template Invert() {
    signal input in;
    signal output guarded, bare;
    guarded <-- in != 0 ? 1 / in : 0;
    bare <-- 1 / in;
}
template Main() {
    signal input in[5];
    signal output own, quotient, remainder;
    component invert[2];
    for (var i = 0; i < 2; i++) { invert[i] = Invert(); invert[i].in <== in[i]; }
    own <-- 1 / in[2];
    quotient <-- 7 \ in[3];
    remainder <-- 7 % in[4];
}
component main = Main();
`

func TestOnZeroDivisor(t *testing.T) {
	module, err := circom.Compile(t.Context(), "c.circom", []byte(dividing), circom.Options{Limits: limits.Limits{}.WithDefaults()})
	require.NoError(t, err)
	c, err := lowertest.Module(t.Context(), module, lower.Options{})
	require.NoError(t, err)
	for _, test := range []struct {
		inputs []field.Value
		want   []string
		stops  bool
	}{
		{inputs: []field.Value{1, 2, 3, 4, 5}},
		{inputs: []field.Value{1, 0, 3, 4, 5}, want: []string{"line 6 in main.invert[1]"}},
		{inputs: []field.Value{0, 2, 0, 4, 5}, want: []string{"line 6 in main.invert[0]", "line 13 in main"}},
		{inputs: []field.Value{1, 2, 3, 0, 5}, want: []string{"line 14 in main"}, stops: true},
		{inputs: []field.Value{1, 2, 3, 4, 0}, want: []string{"line 15 in main"}, stops: true},
	} {
		var told []string
		opts := witness.Options{OnZeroDivisor: func(site uint32, component compiled.Component) {
			told = append(told, fmt.Sprintf("line %d in %s", c.Compute.Sites[site].Best().Line, c.ComponentPath(component)))
		}}
		_, err := witness.Solve(t.Context(), c.Circuit, c.Rows.Pool.Scratch(0), compiled.Given{Inputs: test.inputs}, opts)
		require.Equal(t, test.want, told, test.inputs)
		if test.stops {
			require.ErrorContains(t, err, "integer division by zero in main")
		} else {
			require.NoError(t, err)
		}
	}
}
