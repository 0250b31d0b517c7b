package circuits_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"testing"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/mpcsetup"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/snark/curves"
)

const beacon = "a public random value"

func startCeremony(t testing.TB, circuit *circuits.Circuit, ptau string) *circuits.Ceremony {
	t.Helper()
	ceremony, err := circuit.StartCeremony(t.Context(), ptauPath(ptau))
	require.NoError(t, err)
	return ceremony
}

func openContribution(t testing.TB, data []byte) *circuits.Contribution {
	t.Helper()
	contribution, err := circuits.OpenContribution("file", data)
	require.NoError(t, err)
	return contribution
}

// contribute acts as a party does, through files.
func contribute(t *testing.T, previous *circuits.Contribution) *circuits.Contribution {
	t.Helper()
	next, err := openContribution(t, bytesOf(t, previous.Save)).Contribute(t.Context())
	require.NoError(t, err)
	opened := openContribution(t, bytesOf(t, next.Save))
	require.Equal(t, next.Hash(), opened.Hash())
	return opened
}

func TestCeremony(t *testing.T) {
	for field, ptau := range map[string]string{"bn254": "bn128", "bls12381": "bls12381-prepared"} {
		circuit := productCircuit(t, circuits.Options{Field: field})
		ceremony := startCeremony(t, circuit, ptau)
		require.NoError(t, ceremony.Add(t.Context(), ceremony.Latest()))
		_, _, err := ceremony.Finalize(t.Context(), []byte(beacon))
		require.ErrorContains(t, err, "no contribution")
		for range 2 {
			require.NoError(t, ceremony.Add(t.Context(), contribute(t, ceremony.Latest())))
		}
		_, _, err = ceremony.Finalize(t.Context(), []byte("short"))
		require.ErrorContains(t, err, "at least 16")
		var keys [][]byte
		for _, value := range []string{beacon, beacon, beacon + "!"} {
			pk, vk, err := ceremony.Finalize(t.Context(), []byte(value))
			require.NoError(t, err)
			require.False(t, vk.IsDev())
			provesProduct(t, circuit, pk, vk)
			keys = append(keys, bytesOf(t, pk.Save))
		}
		require.Equal(t, keys[0], keys[1])
		require.NotEqual(t, keys[0], keys[2])
	}
	_, err := productCircuit(t, circuits.Options{Backend: circuits.PLONK}).StartCeremony(t.Context(), ptauPath("bn128"))
	require.ErrorContains(t, err, "PLONK needs no ceremony")
}

// The sections of a ceremony file.
const (
	numberPart = 1 + iota
	previousPart
	proofPart
	deltaG1Part
	deltaG2Part
	wiresPart
	quotientPart
)

func edited(t *testing.T, c *circuits.Contribution, edit func(parts [][]byte)) *circuits.Contribution {
	t.Helper()
	return openContribution(t, editedFile(t, c, edit))
}

// editedFile returns the file of a contribution with other sections, and a checksum that fits them.
func editedFile(t *testing.T, c *circuits.Contribution, edit func(parts [][]byte)) []byte {
	t.Helper()
	format := container.Format{Magic: "LLZKCER\x00", Version: 1}
	file, err := format.Read(bytesOf(t, c.Save), quotientPart+1)
	require.NoError(t, err)
	edit(file.Sections)
	var data bytes.Buffer
	require.NoError(t, format.Write(&data, file.Digest, file.Sections...))
	return data.Bytes()
}

func TestHostileContributionsDoNotOpen(t *testing.T) {
	good := contribute(t, startCeremony(t, productCircuit(t, circuits.Options{Field: "bls12381"}), "bls12381-prepared").Latest())
	orderThree, err := binary.Append(nil, binary.LittleEndian, bls12381.G1Affine{Y: fp.NewElement(2)})
	require.NoError(t, err)
	for _, c := range []struct {
		part int
		data []byte
		want string
	}{
		{deltaG1Part, orderThree, "outside the subgroup"},
		{wiresPart, orderThree, "outside the subgroup"},
		{quotientPart, orderThree, "outside the subgroup"},
		{quotientPart, orderThree[1:], "number of points"},
		{deltaG1Part, make([]byte, len(orderThree)), "delta is 0"},
		{previousPart, nil, "wrong size"},
		{proofPart, nil, "proof cannot be read"},
		{numberPart, []byte{255, 255, 255, 255}, "number cannot be read"},
	} {
		_, err := circuits.OpenContribution("file", editedFile(t, good, func(parts [][]byte) { parts[c.part] = c.data }))
		require.ErrorContains(t, err, c.want)
	}
}

func TestBadContributionsFail(t *testing.T) {
	ceremony := startCeremony(t, productCircuit(t, circuits.Options{}), "bn128")
	refused := func(c *circuits.Contribution, why string) {
		t.Helper()
		before := ceremony.Latest()
		err := ceremony.Add(t.Context(), c)
		require.ErrorAs(t, err, new(*circuits.FalseError))
		require.ErrorContains(t, err, why)
		require.Same(t, before, ceremony.Latest())
	}
	start := ceremony.Latest()
	first, rival := contribute(t, start), contribute(t, start)
	second := contribute(t, first)
	curve, _ := curves.Of(bn254.ID)
	g1 := curve.G1().Encode(curve.G1().List(curve.G1().Generator))
	g2 := curve.G2().Encode(curve.G2().List(curve.G2().Generator))

	refused(second, "number 1 comes next")
	refused(contribute(t, startCeremony(t, productCircuit(t, circuits.Options{Optimization: "0"}), "bn128").Latest()), "another circuit")
	otherStart := edited(t, start, func(parts [][]byte) { copy(parts[wiresPart], g1) })
	refused(otherStart, "did not start from")
	refused(contribute(t, otherStart), "did not start from")
	require.NoError(t, ceremony.Add(t.Context(), first))

	refused(first, "number 2 comes next")
	refused(start, "number 2 comes next")
	refused(contribute(t, rival), "not made to the contribution before it")
	refused(edited(t, second, func(parts [][]byte) { copy(parts[wiresPart], g1) }), "inconsistent")
	refused(edited(t, second, func(parts [][]byte) { copy(parts[quotientPart][64:], g1) }), "inconsistent")
	refused(edited(t, second, func(parts [][]byte) { copy(parts[deltaG1Part], parts[wiresPart]) }), "inconsistent")
	refused(edited(t, second, func(parts [][]byte) { parts[deltaG2Part] = g2 }), "inconsistent")
	refused(edited(t, second, func(parts [][]byte) { parts[wiresPart] = slices.Concat(parts[wiresPart], g1) }), "size mismatch")

	hash, err := hex.DecodeString(first.Hash())
	require.NoError(t, err)
	// A party that starts afresh, to drop the secret before its own.
	refused(edited(t, rival, func(parts [][]byte) { parts[numberPart][0], parts[previousPart] = 2, hash }), "proof of knowledge")
	// The secret 1, with a valid proof.
	refused(edited(t, first, func(parts [][]byte) {
		one := fr.One()
		proof := mpcsetup.UpdateValues(&one, hash, 0)
		var data bytes.Buffer
		_, err := proof.WriteTo(&data)
		require.NoError(t, err)
		parts[numberPart][0], parts[previousPart], parts[proofPart] = 2, hash, data.Bytes()
	}), "adds no secret")
	require.NoError(t, ceremony.Add(t.Context(), second))
}

func TestDamagedContributions(t *testing.T) {
	start := startCeremony(t, storedCircuit(t, "public_inputs", circuits.Groth16), "bn128")
	requireDamageFails(t, stored(t, "ceremony", "1.ceremony"), "", func(data []byte) error {
		next, err := circuits.OpenContribution("file", data)
		if err != nil {
			return err
		}
		ceremony := *start
		return ceremony.Add(t.Context(), next)
	})
}

func FuzzContribution(f *testing.F) {
	start := startCeremony(f, storedCircuit(f, "public_inputs", circuits.Groth16), "bn128")
	first := stored(f, "ceremony", "1.ceremony")
	f.Add(first)
	f.Add(stored(f, "ceremony", "0.ceremony"))
	f.Fuzz(func(t *testing.T, data []byte) {
		next, err := circuits.OpenContribution("file", withChecksum(data))
		if ceremony := *start; err == nil && ceremony.Add(t.Context(), next) == nil {
			require.Contains(t, []string{start.Latest().Hash(), openContribution(t, first).Hash()}, next.Hash())
		}
	})
}
