package zkey

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

func TestKeyAgreesWithCircomAndSnarkjs(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		require.True(t, Is(k.read("kit.zkey")))
		require.False(t, Is(k.read("kit.r1cs")))
		key, err := load(k.read("kit.zkey"))
		require.NoError(t, err)
		rows := k.rows()
		require.Equal(t, rows.Pool.Curve(), key.Curve.ID())
		require.Equal(t, Header{Curve: key.Curve, Wires: 6, Public: 2, Domain: 8}, key.Header)
		require.Equal(t, 3, key.Rows())
		terms := 0
		for i := range rows.Len() {
			terms += len(rows.Row(i).A) + len(rows.Row(i).B)
		}
		require.Equal(t, terms, key.Nonzeros())

		exported, _, err := prooffile.ParseKey("key", k.read("verification_key.json"))
		require.NoError(t, err)
		require.Equal(t, must(prooffile.MarshalKey(exported, false)), must(prooffile.MarshalKey(key.VerifyingKey(), false)))
	})
}

func TestKeyWithoutContributionIsForgeable(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		for name, isForgeable := range map[string]bool{"fresh.zkey": true, "kit.zkey": false} {
			file, err := open(k.read(name))
			require.NoError(t, err)
			require.Equal(t, isForgeable, file.IsForgeable(), name)
			require.Equal(t, isForgeable, must(file.Load()).IsForgeable(), name)
		}
	})
}

func TestWriteGivesBackEachSection(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		p := k.parts()
		require.Equal(t, p, split(bytesOf(t, must(load(k.read("kit.zkey"))))))
		delete(p, historySection)
		require.Equal(t, p.join(), bytesOf(t, must(load(p.join()))))
	})
}

type fullDisk struct{}

var errDisk = errors.New("the disk failed")

func (fullDisk) Write([]byte) (int, error) { return 0, errDisk }

func TestWritePassesOnTheWritersError(t *testing.T) {
	require.ErrorIs(t, must(load(bn254Kit.read("kit.zkey"))).Write(fullDisk{}), errDisk)
}

// gappedFile is a file with a stretch of unreadable bytes in it.
type gappedFile struct {
	before []byte
	gap    int64
	after  []byte
}

func (f gappedFile) open() (*File, error) {
	return Open(f, int64(len(f.before)+len(f.after))+f.gap, limits.Limits{})
}

func (f gappedFile) ReadAt(p []byte, offset int64) (int, error) {
	if afterStart := int64(len(f.before)) + f.gap; offset >= afterStart {
		return bytes.NewReader(f.after).ReadAt(p, offset-afterStart)
	}
	n, err := bytes.NewReader(f.before).ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		return n, errDisk
	}
	return n, err
}

func TestSectionsMayLieBeyondFourGibibytes(t *testing.T) {
	data := bn254Kit.read("kit.zkey")
	const unknownType = 99
	start := append([]byte("zkey"), numbers(1, 11, unknownType, 0, 1)...)
	file, err := gappedFile{before: start, gap: 1 << 32, after: data[12:]}.open()
	require.NoError(t, err)
	key, err := file.Load()
	require.NoError(t, err)
	require.Equal(t, split(data), split(bytesOf(t, key)))
}

func TestOnlyLoadReadsTheProversSections(t *testing.T) {
	data := bn254Kit.read("kit.zkey")
	sections := must(open(data)).sections
	for kind := uint32(termSection); kind <= historySection; kind++ {
		s := sections[kind]
		file, err := gappedFile{before: data[:s.Offset], gap: s.Size, after: data[s.Offset+s.Size:]}.open()
		require.NoError(t, err)
		_, err = file.Load()
		require.Equal(t, errDisk, err, "section %d", kind)
	}
}

func TestTermsMayComeInAnyOrderAndForm(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		p, rows := k.parts(), k.rows()
		prime := rows.Pool.Prime()
		terms := append(p.terms(), term(prime, 0, 1, 2, 5), term(prime, 0, 1, 2, -5), term(prime, 1, 2, 0, 0))
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
		p.setTerms(terms)
		key, err := load(p.join())
		require.NoError(t, err)
		require.Equal(t, 3, key.Rows())
		_, differs := key.FirstDifference(rows)
		require.False(t, differs)
	})
}

func TestKeyOfSnarkjsOpensWithItsHashWiped(t *testing.T) {
	p := bls12381Kit.parts()
	clear(p[historySection])
	key, err := load(p.join())
	require.NoError(t, err)
	_, differs := key.FirstDifference(bls12381Kit.rows())
	require.False(t, differs)
	require.Equal(t, p.join(), bytesOf(t, key))
}

// systemOf returns some rows over the wires and coefficients of another system.
func systemOf(like *r1cs.System, rows ...r1cs.Row) *r1cs.System {
	s := r1cs.NewSystem(like.Header, like.Pool)
	for _, row := range rows {
		s.Append(row, r1cs.Origin{})
	}
	return s
}

func TestFirstDifference(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		key, s := must(load(k.read("kit.zkey"))), k.rows()
		first, second, third := s.Row(0), s.Row(1), s.Row(2)
		scaled := slices.Clone(second.B)
		scaled[0].Coeff = s.Pool.Div(scaled[0].Coeff, 2)
		moved := slices.Clone(third.A)
		moved[0].Wire = 1
		const none = -1
		for name, test := range map[string]struct {
			rows []r1cs.Row
			want int
		}{
			"the same":            {[]r1cs.Row{first, second, third}, none},
			"fewer rows":          {[]r1cs.Row{first, second}, none},
			"no rows":             {nil, none},
			"another C":           {[]r1cs.Row{{A: first.A, B: first.B}}, none},
			"another coefficient": {[]r1cs.Row{first, {A: second.A, B: scaled}}, 1},
			"another wire":        {[]r1cs.Row{first, second, {A: moved, B: third.B}}, 2},
			"a term less":         {[]r1cs.Row{first, {A: second.A, B: second.B[:len(second.B)-1]}}, 1},
			"swapped factors":     {[]r1cs.Row{{A: first.B, B: first.A}}, 0},
			"a linear row":        {[]r1cs.Row{{C: first.C}}, 0},
			"one more row":        {[]r1cs.Row{first, second, third, {C: first.C}}, 3},
		} {
			row, differs := key.FirstDifference(systemOf(s, test.rows...))
			require.Equal(t, test.want != none, differs, name)
			require.Equal(t, max(test.want, 0), row, name)
		}
	})
	_, differs := must(load(bn254Kit.read("kit.zkey"))).FirstDifference(bls12381Kit.rows())
	require.True(t, differs, "another field")
}

func TestProductWithOneFactorEqualsALinearRow(t *testing.T) {
	p, s := bn254Kit.parts(), bn254Kit.rows()
	isInFirstB := func(term []byte) bool { return bytes.HasPrefix(term, numbers(1, 0)) }
	p.setTerms(slices.DeleteFunc(p.terms(), isInFirstB))
	_, differs := must(load(p.join())).FirstDifference(systemOf(s, r1cs.Row{A: s.Row(0).A}, s.Row(1)))
	require.False(t, differs)
}

func TestCoefficientsThatCollideStayApart(t *testing.T) {
	table := newCoefficientTable(new(big.Int).Lsh(big.NewInt(1), 255))
	one, other := curves.Residue{7, 1}, curves.Residue{7, 2}
	for _, x := range []curves.Residue{one, one, other, one, {}} {
		index, isReduced := table.indexOf(x)
		require.True(t, isReduced)
		require.Equal(t, x, table.list[index])
	}
	require.Len(t, table.list, 5, "the zero that it starts with, and all but the repeated one")
}
