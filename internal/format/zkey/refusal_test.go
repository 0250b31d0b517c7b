package zkey

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
)

// A damage changes a file so that it is refused with a message.
type damage struct {
	message string
	do      func(parts)
}

func (d damage) to(k kit) []byte {
	p := k.parts()
	d.do(p)
	return p.join()
}

func TestOpenRefuses(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		inG1 := 2 * k.parts().baseBytes()
		negate := func(point []byte) {
			p := must(open(k.read("kit.zkey"))).Curve.G2()
			opposite := must(p.Decode(point, 1)).At(0).Times(big.NewInt(-1))
			copy(point, p.Encode(p.List(opposite)))
		}
		for _, d := range []damage{
			{"this is a PLONK key, and llzkc reads only Groth16", func(p parts) { p[1][0], p[14] = 2, nil }},
			{"this is an FFLONK key", func(p parts) { p[1][0], p[17] = 10, nil }},
			{"unknown proof system 1337", func(p parts) { p[1] = numbers(1337) }},
			{"section 1 has the wrong size", func(p parts) { p[1] = nil }},
			{"no section of type 1", func(p parts) { delete(p, 1) }},
			{"lacks section 2", func(p parts) { delete(p, 2) }},
			{"lacks section 9", func(p parts) { delete(p, 9) }},
			{"neither BN254 nor BLS12-381", func(p parts) { p[2][4]++ }},
			{"neither BN254 nor BLS12-381", func(p parts) { p[2][4+p.baseBytes()+4]++ }},
			{"header has the wrong size", func(p parts) { p[2] = p[2][:len(p[2])-1] }},
			{"header has the wrong size", func(p parts) { p[2] = make([]byte, 1<<13) }},

			{"0 wires cannot hold the constant", func(p parts) { p.setCount(0, 0) }},
			{"6 wires cannot hold the constant and 6 public", func(p parts) { p.setCount(1, 6) }},
			{"4294967295 wires; at most", func(p parts) { p.setCount(0, 1<<32-1) }},
			{"1048576 public values; at most", func(p parts) { p.setCount(0, 1<<21); p.setCount(1, 1<<20) }},
			{"domain, 0, is not a power of two", func(p parts) { p.setCount(2, 0) }},
			{"domain, 12, is not a power of two", func(p parts) { p.setCount(2, 12) }},
			{"too many rows", func(p parts) { p.setCount(2, 1<<31) }},
			{"section 3 has", func(p parts) { p.setCount(1, 3) }},
			{"section 5 has", func(p parts) { p.setCount(0, 1<<28) }},
			{"section 6 has", func(p parts) { p[6] = p[6][inG1:] }},
			{"section 7 has", func(p parts) { p[7] = append(p[7], 0) }},
			{"section 8 has", func(p parts) { p[8] = nil }},
			{"section 9 has", func(p parts) { p.setCount(2, 1<<26) }},

			{"header, a point is not on the curve", func(p parts) { p.single("alpha1")[0]++ }},
			{"header, a point is not on the curve", func(p parts) { p.single("delta2")[0]++ }},
			{"verifier's points, a point is not on the curve", func(p parts) { p[3][inG1]++ }},
			{`"vk_alpha_1" is the point at infinity`, func(p parts) { clear(p.single("alpha1")) }},
			{`"vk_delta_2" is the point at infinity`, func(p parts) { clear(p.single("delta2")) }},
			{`"vk_gamma_2" is the point at infinity`, func(p parts) { clear(p.single("gamma2")); clear(p.single("delta2")) }},
			{"δ in G1 is the point at infinity", func(p parts) { clear(p.single("delta1")) }},
			{"δ in G1 is the point at infinity", func(p parts) { clear(p.single("beta1")) }},
			{`"vk_delta_2" equals "vk_beta_2"`, func(p parts) { copy(p.single("delta2"), p.single("beta2")) }},
			{`"vk_delta_2" equals "vk_gamma_2" or its negative`, func(p parts) {
				copy(p.single("delta2"), p.single("gamma2"))
				negate(p.single("delta2"))
			}},
			{`"IC"[0] is the point at infinity`, func(p parts) { clear(p[3][:inG1]) }},
			{`"IC"[2] equals "IC"[1]`, func(p parts) { copy(p[3][2*inG1:], p[3][inG1:]) }},
		} {
			_, err := open(d.to(k))
			require.ErrorContains(t, err, d.message)
		}
	})
}

func TestOpenRefusesPointsOutsideTheSubgroup(t *testing.T) {
	const message = "a point is outside the subgroup"
	// The map to the twist leaves the cofactor in.
	p := bn254Kit.parts()
	stray := bn254.MapToCurve2(new(bn254.E2).SetOne())
	var data []byte
	for _, limbs := range [][4]uint64{stray.X.A0, stray.X.A1, stray.Y.A0, stray.Y.A1} {
		data = appendResidue(data, limbs)
	}
	copy(p.single("delta2"), data)
	_, err := open(p.join())
	require.ErrorContains(t, err, "header, "+message)

	// (0, 2) has order 3 on y^2 = x^3 + 4.
	p = bls12381Kit.parts()
	two := new(big.Int).Lsh(big.NewInt(2), 384)
	copy(p[publicSection], append(make([]byte, 48), littleEndian(two.Mod(two, ecc.BLS12_381.BaseField()), 48)...))
	_, err = open(p.join())
	require.ErrorContains(t, err, "verifier's points, "+message)
}

func TestLoadRefuses(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		prime := k.rows().Pool.Prime()
		const unbound = "lacks the binding rows"
		replaceLast := func(terms ...[]byte) func(parts) {
			return func(p parts) { p.setTerms(append(p.terms()[:len(p.terms())-1], terms...)) }
		}
		lastBindingRow := term(prime, 0, 5, 2, 1)
		_, err := load(damage{do: replaceLast(lastBindingRow)}.to(k))
		require.NoError(t, err)

		for _, d := range []damage{
			{"section 4 has the wrong size", func(p parts) { p[4] = p[4][:3] }},
			{"counts 4294967295 terms", func(p parts) { copy(p[4], numbers(1<<32-1)) }},
			{"matrix 2", replaceLast(term(prime, 2, 0, 0, 1))},
			{"a term is in row 8, but the domain has only 8", replaceLast(term(prime, 0, 8, 0, 1))},
			{"row 1 uses wire 6, but there are only 6", replaceLast(term(prime, 0, 1, 6, 1))},
			{"row 1 is not below the field's prime", replaceLast(append(numbers(0, 1, 1), littleEndian(prime, 32)...))},

			{unbound, func(p parts) { p.setTerms(nil) }},
			{unbound, func(p parts) { p.setTerms(p.terms()[:len(p.terms())-3]) }},
			{unbound, replaceLast()},
			{unbound, replaceLast(term(prime, 1, 5, 2, 1))},
			{unbound, replaceLast(term(prime, 0, 4, 2, 1))},
			{unbound, replaceLast(term(prime, 0, 5, 1, 1))},
			{unbound, replaceLast(term(prime, 0, 5, 2, 0))},
			{unbound, func(p parts) { p.setTerms(slices.Insert(p.terms(), 0, term(prime, 0, 3, 0, 1))) }},

			{"points for A, a point is not on the curve", func(p parts) { p[5][0]++ }},
			{"points for B in G1, a point is not on the curve", func(p parts) { p[6][0]++ }},
			{"points for B in G2, a point is not on the curve", func(p parts) { p[7][0]++ }},
			{"points for C and H, a point is not on the curve", func(p parts) { p[8][0]++ }},
			{"points for C and H, a point is not on the curve", func(p parts) { p[9][len(p[9])-2]++ }},
		} {
			file, err := open(d.to(k))
			require.NoError(t, err)
			_, err = file.Load()
			require.ErrorContains(t, err, d.message)
		}
	})
}

func TestCutFilesAreRefused(t *testing.T) {
	data := bn254Kit.read("kit.zkey")
	for size := 4; size < len(data); size++ {
		_, err := open(data[:size])
		require.ErrorContains(t, err, "cut short")
	}
	_, err := open(bn254Kit.read("kit.wtns"))
	require.ErrorContains(t, err, "not a .zkey file")
}

func TestLimitOfRows(t *testing.T) {
	openWithin := func(data []byte, rows int) (*File, error) {
		return Open(bytes.NewReader(data), int64(len(data)), limits.Limits{Rows: rows})
	}
	data := bn254Kit.read("kit.zkey")
	_, err := openWithin(data, 1)
	require.ErrorContains(t, err, "too many rows", "the domain alone shows it")
	_, err = must(openWithin(data, 2)).Load()
	require.ErrorContains(t, err, "too many rows")
	_, err = must(openWithin(data, 3)).Load()
	require.NoError(t, err)

	// BN254 has no root of unity of order 2^29.
	_, err = openWithin(damage{do: func(p parts) { p.setCount(2, 1<<28) }}.to(bn254Kit), limits.MaxCount)
	require.ErrorContains(t, err, "at most 134217728 are supported")
}

// A fileWithHoles has only some of its bytes, by their offsets. The others are zeros.
type fileWithHoles map[int64][]byte

func (f fileWithHoles) ReadAt(p []byte, at int64) (int, error) {
	clear(p)
	for offset, data := range f {
		from, to := max(at, offset), min(at+int64(len(p)), offset+int64(len(data)))
		if from < to {
			copy(p[from-at:], data[from-offset:to-offset])
		}
	}
	return len(p), nil
}

// openStretched opens a file in which zeros fill some sections up to the given sizes.
func (p parts) openStretched(sizes map[uint32]int64, lim limits.Limits) (*File, error) {
	file := fileWithHoles{0: append([]byte("zkey"), numbers(1, uint32(len(p)))...)}
	end := int64(len(file[0]))
	for kind, data := range p {
		size := max(sizes[kind], int64(len(data)))
		start := numbers(kind, uint32(size), uint32(size>>32))
		file[end] = slices.Concat(start, data)
		end += int64(len(start)) + size
	}
	return Open(file, end, lim)
}

func TestHugeFileWithFewRowsIsRefusedBeforeItIsRead(t *testing.T) {
	message := "too many bytes for its rows: the limit is 2147516415; raise it with"
	if math.MaxInt == math.MaxInt32 {
		message = "does not fit in the memory of a 32-bit program"
	}
	requireRefusal := func(p parts, sizes map[uint32]int64) {
		_, err := must(p.openStretched(sizes, limits.Limits{})).Load()
		require.ErrorContains(t, err, message)
	}
	requireRefusal(bn254Kit.parts(), map[uint32]int64{historySection: 1 << 50})

	p := bn254Kit.parts()
	copy(p[termSection], numbers(math.MaxUint32))
	requireRefusal(p, map[uint32]int64{termSection: termSectionBytes(math.MaxUint32)})

	const wires = limits.MaxCount
	p = bn254Kit.parts()
	p.setCount(0, wires)
	requireRefusal(p, map[uint32]int64{5: 64 * wires, 6: 64 * wires, 7: 128 * wires, 8: 64 * (wires - 3)})
}

func TestLimitOfBytesReplacesThatByRows(t *testing.T) {
	longHistory := map[uint32]int64{historySection: 1 << 20}
	_, err := must(bn254Kit.parts().openStretched(longHistory, limits.Limits{FileSize: 1 << 20})).Load()
	require.ErrorContains(t, err, "the limit is 1048576")
	_, err = must(bn254Kit.parts().openStretched(longHistory, limits.Limits{FileSize: 1 << 21})).Load()
	require.NoError(t, err)
}

func FuzzLoad(f *testing.F) {
	f.Add(bn254Kit.read("fresh.zkey"))
	f.Add(bls12381Kit.read("fresh.zkey"))
	rows := []kit{bn254Kit, bls12381Kit}
	f.Fuzz(func(t *testing.T, data []byte) {
		key, err := load(data)
		if err != nil {
			return
		}
		for _, k := range rows {
			key.FirstDifference(k.rows())
		}
		written := bytesOf(t, key)
		again, err := load(written)
		require.NoError(t, err)
		require.Equal(t, key.Header, again.Header)
		require.Equal(t, key.Rows(), again.Rows())
		require.Equal(t, written, bytesOf(t, again))
	})
}
