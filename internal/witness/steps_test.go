package witness

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// runEndlessly runs a loop of op on a and b until it has taken steps, and returns the number of rounds.
func runEndlessly(t testing.TB, f *field.Field, op scalar.Op, a, b *big.Int, steps int) (rounds int) {
	const (
		copies = 16
		// References to the constants.
		one, first, nearFirst, second = ^scalar.Ref(0), ^scalar.Ref(1), ^scalar.Ref(2), ^scalar.Ref(3)
	)
	pool := f.NewPool()
	nearA := new(big.Int).Add(a, big.NewInt(2))
	constants := []field.Value{field.One, pool.FromBig(a), pool.FromBig(nearA), pool.FromBig(b)}
	tables := &scalar.Tables{Pool: pool, Constants: constants, Sites: []scalar.Site{{}}}
	// The loop counts its rounds in the one slot of main.
	nodes := []scalar.Node{
		{Op: scalar.Param},
		{Op: scalar.Loop, A: one, B: 5 + copies},
		{Op: scalar.Load, A: 0},
		{Op: scalar.IntAdd, A: 2, B: one},
		{Op: scalar.Store, A: 0, C: 3},
	}
	// The pool remembers the last operand that it has decoded, which real code seldom repeats.
	for range copies / 2 {
		nodes = append(nodes, scalar.Node{Op: op, A: first, B: second}, scalar.Node{Op: op, A: nearFirst, B: second})
	}
	nodes = append(nodes, scalar.Node{Op: scalar.Repeat, B: 1})
	program := &scalar.Sliced{Program: scalar.Program{Tables: tables, Funcs: []*scalar.Func{{Params: 1, Nodes: nodes}}}}
	m := NewMachine(t.Context(), tables, pool.Scratch(0), 1, nil, limits.Limits{Steps: steps}.WithDefaults())
	require.ErrorContains(t, m.Run(program), "Options.Limits.Steps")
	return int(m.Memory()[0])
}

// A round has 16 ops, so a free op would make about 10,000 rounds.
func TestSlowOpsCountAsSeveralSteps(t *testing.T) {
	const steps = 200_000
	curve, err := field.Named("bn254")
	require.NoError(t, err)
	other, err := field.New(new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19)))
	require.NoError(t, err)
	large, small := new(big.Int).Quo(curve.Prime(), big.NewInt(3)), big.NewInt(7)
	for _, op := range []scalar.Op{scalar.UMod, scalar.SDiv, scalar.Xor, scalar.Shr, scalar.CircomShl, scalar.Less} {
		onWords := runEndlessly(t, curve, op, small, small, steps)
		require.Greater(t, onWords, 9000, "op %d", op)
		require.Less(t, runEndlessly(t, curve, op, large, small, steps), onWords/2, "op %d", op)
	}
	require.Greater(t, runEndlessly(t, curve, scalar.Mul, large, large, steps), 9000)
	require.Greater(t, runEndlessly(t, other, scalar.Mul, small, small, steps), 9000)
	require.Less(t, runEndlessly(t, other, scalar.Mul, large, large, steps), 1000)
}

// BenchmarkSteps measures the time of one step for each op. scalar.Op.ExtraSteps is tuned by it.
func BenchmarkSteps(b *testing.B) {
	const steps = 2_000_000
	ops := map[string]scalar.Op{
		"add": scalar.Add, "mul": scalar.Mul, "div": scalar.Div, "pow": scalar.Pow, "umod": scalar.UMod,
		"smod": scalar.SMod, "shl": scalar.Shl, "shr": scalar.Shr, "circomshl": scalar.CircomShl, "xor": scalar.Xor,
		"not": scalar.Not, "equal": scalar.Equal, "less": scalar.Less, "signedless": scalar.SignedLess,
		"toindex": scalar.ToIndexWrap,
	}
	secp256k1 := "115792089237316195423570985008687907853269984665640564039457584007908834671663"
	for _, name := range []string{"bn254", "bw6-761", "goldilocks", secp256k1} {
		f, err := field.Named(name)
		if prime, isNumber := new(big.Int).SetString(name, 10); isNumber {
			f, err = field.New(prime)
		}
		require.NoError(b, err)
		large := new(big.Int).Quo(f.Prime(), big.NewInt(3))
		middle := new(big.Int).Rsh(large, uint(f.Bits()/2))
		for opName, op := range ops {
			for sizes, operands := range map[string][2]*big.Int{
				"small": {big.NewInt(123456789), big.NewInt(61)},
				"mixed": {large, big.NewInt(1234567)},
				"large": {large, middle},
			} {
				b.Run(fmt.Sprintf("%.10s/%s/%s", name, opName, sizes), func(b *testing.B) {
					for b.Loop() {
						runEndlessly(b, f, op, operands[0], operands[1], steps)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/steps, "ns/step")
				})
			}
		}
	}
}
