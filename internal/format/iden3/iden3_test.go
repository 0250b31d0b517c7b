package iden3_test

import (
	"bytes"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func named(t testing.TB, name string) *field.Field {
	f, err := field.Named(name)
	require.NoError(t, err)
	return f
}

// A reader takes little-endian integers off the front of its bytes, and panics if there are too few.
type reader []byte

func (r *reader) take(n int) reader {
	head := (*r)[:n:n]
	*r = (*r)[n:]
	return head
}

func (r *reader) big(n int) *big.Int {
	b := slices.Clone(r.take(n))
	slices.Reverse(b)
	return new(big.Int).SetBytes(b)
}

func (r *reader) int(n int) int { return int(r.big(n).Int64()) }

func sections(t *testing.T, file reader, magic string, version int) map[int]*reader {
	require.Equal(t, magic, string(file.take(4)))
	require.Equal(t, version, file.int(4))
	all := map[int]*reader{}
	for range file.int(4) {
		kind := file.int(4)
		body := file.take(file.int(8))
		all[kind] = &body
	}
	require.Empty(t, file)
	t.Cleanup(func() {
		for kind, rest := range all {
			require.Empty(t, *rest, "%s section %d", magic, kind)
		}
	})
	return all
}

func TestWitnessFileSatisfiesConstraintFile(t *testing.T) {
	for name, width := range map[string]int{"bn254": 32, "bw6761": 48, "goldilocks": 8, "babybear": 8} {
		f := named(t, name)
		const wires, rows = 7, 1000
		s, a := r1cstest.Satisfied(rand.New(rand.NewPCG(1, 2)), f, wires, 2, rows)
		s.Outputs = 1
		s.PrivateInputs = 3
		s.Labels = []r1cs.Wire{0, 1, 2, 3, 5, 8, 9}
		var constraintFile, witnessFile bytes.Buffer
		require.NoError(t, iden3.WriteR1CS(&constraintFile, s, 12))
		require.NoError(t, iden3.WriteWitness(&witnessFile, a))
		system, witness := sections(t, constraintFile.Bytes(), "r1cs", 1), sections(t, witnessFile.Bytes(), "wtns", 2)

		for _, header := range []*reader{system[1], witness[1]} {
			require.Equal(t, width, header.int(4))
			require.Equal(t, f.Prime(), header.big(width))
			require.Equal(t, wires, header.int(4))
		}
		h := system[1]
		require.Equal(t, []int{1, 2, 3, 12, rows}, []int{h.int(4), h.int(4), h.int(4), h.int(8), h.int(4)})
		var values []*big.Int
		for w := range wires {
			require.Equal(t, int(s.Labels[w]), system[3].int(8))
			values = append(values, witness[2].big(width))
			require.Equal(t, a.Pool.Text(a.Values[w]), values[w].String())
		}
		for i := range rows {
			var sums [3]big.Int
			for k, side := range []r1cs.Combination{s.Row(i).A, s.Row(i).B, s.Row(i).C} {
				require.Equal(t, len(side), system[2].int(4))
				for _, want := range side {
					wire, coeff := system[2].int(4), system[2].big(width)
					require.Equal(t, int(want.Wire), wire)
					require.Negative(t, coeff.Cmp(f.Prime()))
					sums[k].Add(&sums[k], coeff.Mul(coeff, values[wire]))
				}
			}
			rest := new(big.Int).Mul(&sums[0], &sums[1])
			require.Zero(t, rest.Sub(rest, &sums[2]).Mod(rest, f.Prime()).Sign(), "%s row %d", name, i)
		}
		require.ErrorContains(t, iden3.WriteR1CS(io.Discard, s, 9), "only 9 labels")
	}
}

func TestSymbols(t *testing.T) {
	s := r1cstest.System(named(t, "bn254"), 3, 1)
	symbols := slices.Values([]iden3.Symbol{
		{Label: 1, Component: 1, Name: "main.out"}, {Label: 2, Component: 1, Name: "main.in[0]"},
		{Label: 3, Name: "main.c.x"}, {Label: 4, Name: "main.c.y"},
	})
	for want, labels := range map[string][]r1cs.Wire{
		"1,1,1,main.out\n2,-1,1,main.in[0]\n3,2,0,main.c.x\n4,-1,0,main.c.y\n": {0, 1, 3},
		"1,1,1,main.out\n2,2,1,main.in[0]\n3,-1,0,main.c.x\n4,-1,0,main.c.y\n": nil,
	} {
		var out strings.Builder
		s.Labels = labels
		require.NoError(t, iden3.WriteSymbols(&out, &s.Outline, symbols))
		require.Equal(t, want, out.String())
	}
	for _, name := range []string{"a,b", "a\n2,2,0,b"} {
		require.ErrorContains(t, iden3.WriteSymbols(io.Discard, &s.Outline,
			slices.Values([]iden3.Symbol{{Name: name}})), "cannot hold")
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	s, a := r1cstest.Satisfied(rand.New(rand.NewPCG(1, 2)), named(t, "bn254"), 5, 1, 1000)
	r, closed := io.Pipe()
	require.NoError(t, r.Close())
	require.ErrorIs(t, iden3.WriteR1CS(closed, s, 5), io.ErrClosedPipe)
	require.ErrorIs(t, iden3.WriteWitness(closed, a), io.ErrClosedPipe)
	require.ErrorIs(t, iden3.WriteSymbols(closed, &s.Outline, slices.Values([]iden3.Symbol{{Name: "x"}})),
		io.ErrClosedPipe)
}

func BenchmarkWriteR1CS(b *testing.B) {
	s, _ := r1cstest.Satisfied(rand.New(rand.NewPCG(1, 2)), named(b, "bn254"), 1000, 1, 10000)
	b.SetBytes(int64(36 * s.Nonzeros()))
	for b.Loop() {
		require.NoError(b, iden3.WriteR1CS(io.Discard, s, s.Wires))
	}
}
