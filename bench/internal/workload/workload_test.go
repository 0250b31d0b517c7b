package workload

import (
	"math/big"
	"math/bits"
	"path/filepath"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func add(terms ...*big.Int) *big.Int {
	sum := new(big.Int)
	for _, term := range terms {
		sum.Add(sum, term)
	}
	return sum.Mod(sum, fr.Modulus())
}

func mul(a, b *big.Int) *big.Int { return add(new(big.Int).Mul(a, b)) }

func power5(x *big.Int) *big.Int { return new(big.Int).Exp(x, big.NewInt(5), fr.Modulus()) }

// expected computes a workload's outputs with plain integers.
func expected(name string, n int, x, y []*big.Int) (out []*big.Int) {
	v := x[0]
	switch name {
	case "hashchain":
		for _, block := range x[1:] {
			a, b, c := add(), v, block
			for r := range 64 {
				a = power5(add(a, roundConstant(3*r)))
				if r < 4 || r >= 60 {
					b, c = power5(add(b, roundConstant(3*r+1))), power5(add(c, roundConstant(3*r+2)))
				}
				a, b, c = add(a, a, b, c), add(a, b, b, b, c), add(a, b, c, c, c, c)
			}
			v = a
		}
	case "merkle":
		for i, right := range x[1:] {
			left := v
			if y[i].Sign() != 0 {
				left, right = right, left
			}
			v = left
			for r := range 110 {
				v = power5(add(v, right, roundConstant(r)))
			}
			v = add(v, left, right)
		}
	case "matrix":
		for cell := range n * n {
			v = add()
			for k := range n {
				v = add(v, mul(x[cell/n*n+k], y[k*n+cell%n]))
			}
			out = append(out, v)
		}
		return out
	case "bits":
		a, b := uint32(x[0].Uint64()), uint32(x[1].Uint64())
		for _, key := range x[2:] {
			a = (bits.RotateLeft32(a, -8) + b) ^ uint32(key.Uint64())
			b = bits.RotateLeft32(b, 3) ^ a
		}
		return []*big.Int{big.NewInt(int64(a)), big.NewInt(int64(b))}
	case "sum":
		v = add()
		for _, term := range x {
			v = add(v, mul(term, term))
		}
	case "linear":
		for _, term := range x[1:] {
			v = add(v, v, v, term)
		}
		v = mul(v, v)
	case "ntt":
		twiddle := big.NewInt(1)
		for range bits.Len(uint(n)) {
			var next []*big.Int
			for i := range n {
				twiddle = mul(twiddle, big.NewInt(7919))
				twisted := mul(twiddle, x[n+i])
				next = append(next, add(x[i], twisted), add(x[i], new(big.Int).Neg(twisted)))
			}
			x = next
		}
		return expected("wide", 2*n, x, nil)
	case "wide":
		for _, element := range x {
			out = append(out, mul(element, element))
		}
		return out
	case "siblings", "nesting":
		for range n {
			v = add(mul(v, v), big.NewInt(1))
		}
	}
	return []*big.Int{v}
}

func TestGeneratedCircuitsComputeWhatTheyClaim(t *testing.T) {
	for _, w := range AllGenerated() {
		t.Run(w.Name, func(t *testing.T) {
			for _, n := range []int{1, 5} {
				dir := t.TempDir()
				require.NoError(t, w.Write(dir, n))
				circuit, err := circuits.CompileFile(t.Context(), filepath.Join(dir, CircomFile), circuits.Options{Optimization: circuits.O0})
				require.NoError(t, err)
				require.Equal(t, w.Rows(n), circuit.Size().Constraints)
				require.Equal(t, n, w.SizeFor(w.Rows(n)))

				input, err := circuits.InputFile(filepath.Join(dir, InputFile))
				require.NoError(t, err)
				witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
				require.NoError(t, err)
				in := w.inputs(n)
				want := expected(w.Name, n, in["x"], in["y"])
				require.Len(t, witness.Public(), len(want)+len(in["x"])+len(in["y"]))
				for i, v := range want {
					require.Equal(t, v.String(), witness.Public()[i].String())
				}
				if w.IsShape() {
					continue
				}
				_, err = w.GnarkRows(n, want)
				require.NoError(t, err)
				want[0] = add(want[0], big.NewInt(1))
				_, err = w.GnarkRows(n, want)
				require.Error(t, err)
			}
		})
	}
}
