package curves

import (
	"bytes"
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/utils"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
)

// multiplesOfGenerator returns the generator times 1, 2, and so on.
func multiplesOfGenerator(g Group, count int) Points {
	list := g.New(count)
	for i, next := 0, g.Generator; i < count; i, next = i+1, next.Plus(g.Generator) {
		list.At(i).Set(next)
	}
	return list
}

func TestWirePointsLeaveOutOnlyInfinity(t *testing.T) {
	const first, count = 3, 2*pointsAtOnce + 5
	g := bn254Curve{}.G1()
	all := multiplesOfGenerator(g, count)
	var wires []uint32
	for i := range count {
		if i%3 == 0 || i == count-1 {
			all.At(i).Set(g.New(1).At(0))
		} else {
			wires = append(wires, uint32(first+i))
		}
	}
	stored := g.Encode(all)
	list, err := g.ReadWirePoints(bytes.NewReader(stored), first, first+count)
	require.NoError(t, err)
	require.Equal(t, wires, list.Wires)
	for i, wire := range wires {
		require.True(t, list.Points.At(i).Equal(all.At(int(wire)-first)))
	}
	var written bytes.Buffer
	require.NoError(t, g.WriteWirePoints(&written, list, first, first+count))
	require.Equal(t, stored, written.Bytes())
}

// The points are known multiples of the generator, so math/big gives the sum.
func TestSumsOfEachMixOfValues(t *testing.T) {
	const count = 40
	rng := rand.New(rand.NewPCG(3, 4))
	bit := func() int64 { return rng.Int64N(2) }
	large := func() int64 { return -rng.Int64() }
	either := func(isBit bool) int64 {
		if isBit {
			return bit()
		}
		return large()
	}
	mixes := map[string]func(i int) int64{
		"zeros":                func(int) int64 { return 0 },
		"bits":                 func(int) int64 { return bit() },
		"no bits":              func(int) int64 { return large() },
		"few bits":             func(i int) int64 { return either(i%5 == 0) },
		"mostly bits":          func(i int) int64 { return either(i%5 != 0) },
		"mostly bits, and end": func(i int) int64 { return either(i%5 != 0 && i < count/2) },
	}
	for _, curve := range AllWithZKey() {
		pool := must(field.New(curve.ID().ScalarField())).NewPool()
		inG1, inG2 := multiplesOfGenerator(curve.G1(), count), multiplesOfGenerator(curve.G2(), count)
		for name, valueOf := range mixes {
			for _, stride := range []int{1, 2} {
				values := slices.Repeat([]Residue{{7}}, 1+stride*count)
				var wires []uint32
				want := new(big.Int)
				for i := range count {
					value := valueOf(i)
					limbs := pool.Native(pool.Int(value))
					wires = append(wires, uint32(1+stride*i))
					values[wires[i]] = Residue(limbs[:])
					want.Add(want, new(big.Int).Mul(big.NewInt(value), big.NewInt(int64(i+1))))
				}
				sum := must(curve.SumG1(t.Context(), WirePoints{inG1, wires}, values))
				require.True(t, sum.Equal(curve.G1().Generator.Times(want)), name)
				sum = must(curve.SumG2(t.Context(), WirePoints{inG2, wires}, values))
				require.True(t, sum.Equal(curve.G2().Generator.Times(want)), name)
			}
		}
	}
}

func TestSumInBatches(t *testing.T) {
	const count, period = 100_000, 1000
	curve := bn254Curve{}
	pool := must(field.New(curve.ID().ScalarField())).NewPool()
	pattern := curve.G1().Encode(multiplesOfGenerator(curve.G1(), period))
	list := WirePoints{Points: must(curve.G1().DecodeOnCurve(bytes.Repeat(pattern, count/period), count))}
	values := make([]Residue, count+1)
	var want int64
	for i := range count {
		wire := i + min(i/(count-9), 1) // only the last batch has a gap
		limbs := pool.Native(field.Value(2 + i))
		values[wire] = Residue(limbs[:])
		list.Wires = append(list.Wires, uint32(wire))
		want += int64(2+i) * int64(1+i%period)
	}
	ctx := &countingContext{Context: t.Context()}
	require.True(t, must(curve.SumG1(ctx, list, values)).Equal(curve.G1().Generator.Times(big.NewInt(want))))
	require.Equal(t, 3, ctx.asked, "before each of two batches, and at the end")
}

type countingContext struct {
	context.Context
	asked int
}

func (c *countingContext) Err() error {
	c.asked++
	return nil
}

// Each term is 1, so each sum is the number of its terms.
func TestFactorsThatSpanChunksAreAddedOnce(t *testing.T) {
	lengths := []int{quickChunk, 1, 3*quickChunk + 5, 0, quickChunk - 7, 9}
	rows := Factors{Coefficients: []Residue{Residue(fr.One())}}
	for factor, length := range lengths {
		rows.Terms = append(rows.Terms, slices.Repeat([]Term{{Factor: uint32(factor)}}, length)...)
	}
	for i, want := range map[int]int{0: 0, 1: quickChunk, quickChunk: quickChunk, 2 * quickChunk: 4*quickChunk + 6} {
		require.Equal(t, want, rows.factorFrom(i))
	}
	sides := [2]fr.Vector{make(fr.Vector, 3), make(fr.Vector, 3)}
	bn254Curve{}.addTerms(sides, rows, []fr.Element{fr.One()})
	for factor, length := range lengths {
		require.Equal(t, fr.NewElement(uint64(length)), sides[factor%2][factor/2], factor)
	}
}

func TestScalingByPowersAcrossChunks(t *testing.T) {
	const size = 4 * quickChunk
	g, want := fr.NewElement(3), fr.NewElement(5)
	polynomial := slices.Repeat(fr.Vector{fr.One()}, size)
	bn254Curve{}.scaleByPowers([]fr.Vector{polynomial}, want, g)
	utils.BitReverse(polynomial)
	for j, got := range polynomial {
		require.True(t, got == want, j)
		want.Mul(&want, &g)
	}
}

func TestSumOfBitsAcrossChunks(t *testing.T) {
	const count = 2*quickChunk + 1
	curve := bn254Curve{}
	g1 := curve.G1()
	list := WirePoints{
		Points: g1.List(slices.Repeat([]Point{g1.Generator}, count)...),
		Wires:  wiresBelow(count),
	}
	ones := slices.Repeat([]Residue{Residue(fr.One())}, count)
	require.True(t, must(curve.SumG1(t.Context(), list, ones)).Equal(g1.Generator.Times(big.NewInt(count))))
}

func wiresBelow(end uint32) (wires []uint32) {
	for wire := range end {
		wires = append(wires, wire)
	}
	return wires
}
