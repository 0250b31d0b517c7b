package iden3_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// The files below are spelled out in 32-bit words. Their field is BabyBear, so an element is its
// value and a zero.
const babyBear = 1<<31 - 1<<27 + 1

// A section is its type and then its body.
type section []uint32

func file(magic string, version uint32, sections ...section) []byte {
	words := []uint32{version, uint32(len(sections))}
	for _, s := range sections {
		words = append(append(words, s[0], uint32(4*len(s[1:])), 0), s[1:]...)
	}
	data := []byte(magic)
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

func r1csFile(sections ...section) []byte { return file("r1cs", 1, sections...) }
func wtnsFile(sections ...section) []byte { return file("wtns", 2, sections...) }

func header(wires, outputs, public, private, rows uint32) section {
	return section{1, 8, babyBear, 0, wires, outputs, public, private, wires, 0, rows}
}

func (s section) with(index int, word uint32) section {
	s = slices.Clone(s)
	s[index] = word
	return s
}

// w2 * w3 = w1, and values that satisfy it.
var (
	productHeader = header(4, 1, 1, 1, 1)
	productRows   = section{2, 1, 2, 1, 0, 1, 3, 1, 0, 1, 1, 1, 0}
	productLabels = section{3, 0, 0, 1, 0, 2, 0, 3, 0}
	valuesHeader  = section{1, 8, babyBear, 0, 4}
	productValues = section{2, 1, 0, 42, 0, 6, 0, 7, 0}
)

func TestReadAccepts(t *testing.T) {
	untidy := section{2,
		3, 3, 0, 0, 2, 3, 0, 2, babyBear - 2, 0, // 0*w3 + 3*w2 - 2*w2
		3, 3, 1, 0, 0, 5, 0, 0, babyBear - 5, 0, // w3 + 5 - 5
		1, 1, 1, 0,
	}
	for name, data := range map[string][]byte{
		"in order":                          r1csFile(productHeader, productRows, productLabels),
		"header last":                       r1csFile(productLabels, productRows, productHeader),
		"unsorted, repeated and zero terms": r1csFile(productHeader, untidy, productLabels),
		"private inputs without wires":      r1csFile(header(4, 1, 1, math.MaxUint32, 1), productRows, productLabels),
		"empty lists of custom gates": r1csFile(productHeader, productRows, productLabels, section{4, 0},
			section{5, 0}),
	} {
		s, err := iden3.ReadR1CS(data)
		require.NoError(t, err, name)
		require.Equal(t, r1cs.Header{Wires: 4, Outputs: 1, PublicInputs: 1, PrivateInputs: 1}, s.Header, name)
		require.Equal(t, 1, s.Len(), name)
		wire := func(w r1cs.Wire) r1cs.Combination { return r1cs.Combination{{Coeff: field.One, Wire: w}} }
		require.Equal(t, r1cs.Row{A: wire(2), B: wire(3), C: wire(1)}, s.Row(0), name)
	}
	a, err := iden3.ReadWitness(wtnsFile(productValues, valuesHeader), named(t, "babybear").NewPool())
	require.NoError(t, err)
	require.Equal(t, []field.Value{1, 42, 6, 7}, a.Values)
}

func TestReadR1CSRefuses(t *testing.T) {
	h := productHeader
	rows := productRows
	labels := productLabels
	for _, test := range []struct {
		want string
		data []byte
	}{
		{"not a .r1cs file", wtnsFile(h, rows, labels)},
		{"version 2", file("r1cs", 2, h, rows, labels)},
		{"no section of type 1", r1csFile(rows, labels)},
		{"no section of type 2", r1csFile(h, labels)},
		{"no section of type 3", r1csFile(h, rows)},
		{"two sections of type 2", r1csFile(h, rows, rows, labels)},
		{"unknown type 0", r1csFile(h, rows, labels, section{0})},
		{"unknown type 6", r1csFile(h, rows, labels, section{6})},
		{"custom gates", r1csFile(h, rows, labels, section{4, 1, 'G', 0})},
		{"custom gates", r1csFile(h, rows, labels, section{5, 1, 0, 1, 2, 0})},
		{"1 bytes follow the last section", append(r1csFile(h, rows, labels), 0)},
		{"header has the wrong length", r1csFile(h[:len(h)-1], rows, labels)},
		{"header has the wrong length", r1csFile(slices.Concat(h, section{0}), rows, labels)},
		{"at most 48", r1csFile(h.with(1, math.MaxUint32), rows, labels)},
		{"this prime takes 8", r1csFile(slices.Concat(section{1, 4, babyBear}, h[4:]), rows, labels)},
		{"not an odd prime", r1csFile(h.with(2, 15), rows, labels)},
		{"not an odd prime", r1csFile(h.with(2, 1), rows, labels)},
		{"counts 4294967295 wires", r1csFile(header(math.MaxUint32, 1, 1, 1, 1), rows, labels)},
		{"0 wires cannot hold", r1csFile(header(0, 0, 0, 0, 0), section{2}, section{3})},
		{"4 wires cannot hold", r1csFile(header(4, 2, 2, 0, 1), rows, labels)},
		{"4 wires cannot hold", r1csFile(header(4, math.MaxUint32, 1, 0, 1), rows, labels)},
		{"counts 4294967295 rows", r1csFile(header(4, 1, 1, 1, math.MaxUint32), rows, labels)},
		{"follow the 0 rows", r1csFile(header(4, 1, 1, 1, 0), rows, labels)},
		{"row 1: its terms run past", r1csFile(header(4, 1, 1, 1, 2), rows, labels)},
		{"row 0: its terms run past", r1csFile(h, rows.with(1, math.MaxUint32), labels)},
		{"row 0: it uses wire 4", r1csFile(h, rows.with(2, 4), labels)},
		{"row 0: the coefficient of wire 2 is not below", r1csFile(h, rows.with(3, babyBear), labels)},
	} {
		_, err := iden3.ReadR1CS(test.data)
		require.ErrorContains(t, err, test.want)
	}
}

func TestReadWitnessRefuses(t *testing.T) {
	h, values := valuesHeader, productValues
	for _, test := range []struct {
		want string
		data []byte
	}{
		{"not a .wtns file", r1csFile(h, values)},
		{"version 3", file("wtns", 3, h, values)},
		{"no section of type 2", wtnsFile(h)},
		{"unknown type 3", wtnsFile(h, values, section{3})},
		{"header has the wrong length", wtnsFile(h[:4], values)},
		{"over the prime 101, but the circuit is over 2013265921", wtnsFile(h.with(2, 101), values)},
		{"this prime takes 8", wtnsFile(section{1, 4, babyBear, 4}, values)},
		{"counts 4294967295 values", wtnsFile(h.with(4, math.MaxUint32), values)},
		{"counts 3 values", wtnsFile(h.with(4, 3), values)},
		{"wire 1 is not below", wtnsFile(h, values.with(3, babyBear))},
		{"wire 0 is not below", wtnsFile(h, values.with(1, babyBear+1))},
		{"wire 0 must hold the constant 1", wtnsFile(h, values.with(1, 0))},
		{"wire 0 must hold the constant 1", wtnsFile(h.with(4, 0), section{2})},
	} {
		_, err := iden3.ReadWitness(test.data, named(t, "babybear").NewPool())
		require.ErrorContains(t, err, test.want)
	}
}

// randomFiles returns a system and a witness that satisfies it.
func randomFiles(t testing.TB, name string, rows int) (system, witness []byte) {
	s, a := r1cstest.Satisfied(rand.New(rand.NewPCG(3, 4)), named(t, name), 9, 2, rows)
	return written(t, s, a)
}

func written(t testing.TB, s *r1cs.System, a r1cs.Assignment) (system, witness []byte) {
	var systemFile, witnessFile bytes.Buffer
	require.NoError(t, iden3.WriteR1CS(&systemFile, s, s.Wires))
	require.NoError(t, iden3.WriteWitness(&witnessFile, a))
	return systemFile.Bytes(), witnessFile.Bytes()
}

func TestReadUndoesWrite(t *testing.T) {
	for _, name := range []string{"bn254", "bw6761", "goldilocks", "babybear"} {
		system, witness := randomFiles(t, name, 100)
		s, err := iden3.ReadR1CS(system)
		require.NoError(t, err)
		a, err := iden3.ReadWitness(witness, s.Pool)
		require.NoError(t, err)
		_, ok := s.Check(a)
		require.True(t, ok, name)
		systemAgain, witnessAgain := written(t, s, a)
		require.Equal(t, system, systemAgain, name)
		require.Equal(t, witness, witnessAgain, name)
	}
}

// readsSanely requires that a system, if data holds one, is well formed and no larger than data.
func readsSanely(t *testing.T, data []byte) bool {
	s, err := iden3.ReadR1CS(data)
	if err != nil {
		return false
	}
	require.Less(t, s.Public()+s.PrivateInputs, s.Wires)
	require.Less(t, 8*s.Wires+12*s.Len()+12*s.Nonzeros(), len(data))
	for i := range s.Len() {
		for _, side := range []r1cs.Combination{s.Row(i).A, s.Row(i).B, s.Row(i).C} {
			for k, term := range side {
				require.True(t, int(term.Wire) < s.Wires && term.Coeff != field.Zero)
				require.True(t, k == 0 || side[k-1].Wire < term.Wire)
			}
		}
	}
	return true
}

// readsExactly requires that a witness, if data holds one, is written back as the same values.
func readsExactly(t *testing.T, data []byte, f *field.Field) bool {
	a, err := iden3.ReadWitness(data, f.NewPool())
	if err != nil {
		return false
	}
	require.Equal(t, "1", a.Pool.Text(a.Values[0]))
	var values []byte
	for _, v := range a.Values {
		values = a.Pool.AppendBytes(values, v)
	}
	require.True(t, bytes.Contains(data, values))
	return true
}

func TestDamagedFiles(t *testing.T) {
	system, witness := randomFiles(t, "bn254", 3)
	f, rng := named(t, "bn254"), rand.New(rand.NewPCG(5, 6))
	for _, test := range []struct {
		data  []byte
		reads func([]byte) bool
	}{
		{system, func(data []byte) bool { return readsSanely(t, data) }},
		{witness, func(data []byte) bool { return readsExactly(t, data, f) }},
	} {
		require.True(t, test.reads(test.data))
		for n := range test.data {
			require.False(t, test.reads(test.data[:n]), "cut at %d", n)
		}
		// The formats have no checksum, so a flip may give another valid file.
		outcomes := map[bool]int{}
		for range 2000 {
			damaged := slices.Clone(test.data)
			for range 1 + rng.IntN(3) {
				damaged[rng.IntN(len(damaged))] ^= 1 << rng.IntN(8)
			}
			outcomes[test.reads(damaged)]++
		}
		require.Len(t, outcomes, 2)
	}
}

func FuzzReadR1CS(f *testing.F) {
	system, _ := randomFiles(f, "bn254", 2)
	f.Add(system)
	f.Add(r1csFile(productRows, productHeader, productLabels, section{4, 0}, section{5, 0}))
	f.Fuzz(func(t *testing.T, data []byte) { readsSanely(t, data) })
}

func FuzzReadWitness(f *testing.F) {
	_, witness := randomFiles(f, "bn254", 2)
	f.Add(witness)
	f.Add(wtnsFile(productValues, valuesHeader))
	large, small := named(f, "bn254"), named(f, "babybear")
	f.Fuzz(func(t *testing.T, data []byte) {
		readsExactly(t, data, large)
		readsExactly(t, data, small)
	})
}

func BenchmarkReadR1CS(b *testing.B) {
	system, _ := randomFiles(b, "bn254", 10000)
	b.SetBytes(int64(len(system)))
	for b.Loop() {
		_, err := iden3.ReadR1CS(system)
		require.NoError(b, err)
	}
}
