package backend

import (
	"bytes"
	"io"
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/mimc"
	gnarkbackend "github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/solidity"
	groth16recursion "github.com/consensys/gnark/std/recursion/groth16"
	plonkrecursion "github.com/consensys/gnark/std/recursion/plonk"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
)

func buildWithLookups(t *testing.T, scheme snark.Scheme, s lookuptest.Sample) *Circuit {
	c, err := FromRows(s.Rows, s.Lookups)
	if scheme == snark.PLONK {
		c, err = FromGates(lowertest.Gates(s.Rows), s.Lookups)
	}
	require.NoError(t, err)
	return c
}

func throwawayKey(t *testing.T, scheme snark.Scheme, s lookuptest.Sample) *ProvingKey {
	pk, _, err := buildWithLookups(t, scheme, s).ThrowawaySetup()
	require.NoError(t, err)
	return pk
}

// proveSample proves a sample, and checks that the proof verifies for its public value and not for the next.
func proveSample(t *testing.T, pk *ProvingKey, s lookuptest.Sample) *snark.Proof {
	t.Helper()
	proof, err := pk.Prove(s.Assignment)
	require.NoError(t, err)
	require.NoError(t, Verify(pk.verifying, proof, s.Rows.Pool, s.Public()))
	require.Equal(t, ErrInvalidProof, Verify(pk.verifying, proof, s.Rows.Pool, []field.Value{s.Public()[0] + 1}))
	return proof
}

// throughItsFile saves and opens a key, which must come back the same.
func throughItsFile(t *testing.T, pk *ProvingKey) *ProvingKey {
	opened := openedKey(t, pk.circuit, savedKey(t, pk))
	require.Equal(t, inGnarkEncoding(t, pk), inGnarkEncoding(t, opened))
	return opened
}

func TestLookupsOnEveryCurve(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for _, name := range []string{"bn254", "bls12381", "bls12377", "bw6761"} {
			s := lookuptest.New(named(t, name))
			proveSample(t, throughItsFile(t, throwawayKey(t, scheme, s)), s)
		}
	})
}

func TestLookupsFromPtau(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for name, curve := range map[string]string{"bn128": "bn254", "bls12381-prepared": "bls12381"} {
			s := lookuptest.Small(named(t, curve))
			pk, err := buildWithLookups(t, scheme, s).Setup(t.Context(), openPtau(t, name))
			require.NoError(t, err)
			proveSample(t, throughItsFile(t, pk), s)
		}
		// The sample's own row would fit.
		_, err := buildWithLookups(t, scheme, lookuptest.New(named(t, "bn254"))).Setup(t.Context(), openPtau(t, "bn128"))
		require.ErrorContains(t, err, "has power 5, but the circuit needs power")
	})
}

func TestKeysAndProofsWithAndWithoutACommitment(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s := lookuptest.Small(named(t, "bn254"))
		pk := throwawayKey(t, scheme, s)
		plainKey, _, plainProof := prove(t, scheme, s.Rows, s.Assignment)
		require.ErrorContains(t, Verify(pk.verifying, plainProof, s.Rows.Pool, s.Public()), "the proof has no commitment")
		require.ErrorContains(t, Verify(plainKey.verifying, proveSample(t, pk, s), s.Rows.Pool, s.Public()),
			"the proof has a commitment")

		for _, pair := range [][2]*ProvingKey{{pk, plainKey}, {plainKey, pk}} {
			file, err := ReadKeyFile(savedKey(t, pair[0]))
			require.NoError(t, err)
			_, err = pair[1].circuit.OpenKey(file)
			require.ErrorContains(t, err, "only one of it and the circuit has a commitment")
		}

		// This is how a release that knows only the first version reads.
		_, err := keyFormat(1).Read(savedKey(t, plainKey), keySections)
		require.NoError(t, err)
		_, err = keyFormat(1).Read(savedKey(t, pk), keySections)
		require.ErrorContains(t, err, "has format version 2")
	})
}

func TestDamagedCommitmentKeysAreRefused(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		pk := throwawayKey(t, scheme, lookuptest.Small(named(t, "bn254")))
		// The commitment's points are the last of their sections.
		section, size, points := verifierG2Section, pk.circuit.curve.G2().PointBytes, 2
		if scheme == snark.PLONK {
			section, size, points = verifierG1Section, pk.circuit.curve.G1().PointBytes, 1
		}
		for fromEnd := 1; fromEnd <= points; fromEnd++ {
			parts := pk.encode()
			clear(parts[section][len(parts[section])-fromEnd*size:][:size])
			require.ErrorIs(t, pk.circuit.newKey().decode(parts), errDegenerateKey)
		}
		parts := pk.encode()
		parts[section] = parts[section][:len(parts[section])-points*size]
		require.ErrorContains(t, pk.circuit.newKey().decode(parts), "the number of points is wrong")
	})
}

// reread passes one of gnark's objects through its file.
func reread[T io.ReaderFrom](t *testing.T, empty T, write func(io.Writer) error) T {
	var file bytes.Buffer
	require.NoError(t, write(&file))
	_, err := empty.ReadFrom(&file)
	require.NoError(t, err)
	return empty
}

func TestGnarkAloneProvesLookups(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s := lookuptest.Small(named(t, "bn254"))
		pk := throwawayKey(t, scheme, s)
		writeSystem := func(w io.Writer) error {
			_, err := pk.circuit.Gnark().WriteTo(w)
			return err
		}
		writeVerifying := func(w io.Writer) error { return WriteNativeVerifyingKey(w, pk.verifying) }
		full, err := pk.circuit.Witness(s.Assignment)
		require.NoError(t, err)
		public, err := full.Public()
		require.NoError(t, err)
		ours, err := CopyProof(proveSample(t, pk, s))
		require.NoError(t, err)
		copied, err := CopyVerifyingKey(pk.verifying)
		require.NoError(t, err)
		require.NoError(t, Verify(copied, ours, s.Rows.Pool, s.Public()))

		const curve = ecc.BN254
		if scheme == snark.PLONK {
			system := reread(t, gnarkplonk.NewCS(curve), writeSystem)
			proof, err := gnarkplonk.Prove(system, reread(t, gnarkplonk.NewProvingKey(curve), pk.WriteNative), full)
			require.NoError(t, err)
			vk := reread(t, gnarkplonk.NewVerifyingKey(curve), writeVerifying)
			require.NoError(t, gnarkplonk.Verify(proof, vk, public))
			require.NoError(t, gnarkplonk.Verify(ours.PLONK, vk, public))
			return
		}
		system := reread(t, groth16.NewCS(curve), writeSystem)
		proof, err := groth16.Prove(system, reread(t, groth16.NewProvingKey(curve), pk.WriteNative), full)
		require.NoError(t, err)
		vk := reread(t, groth16.NewVerifyingKey(curve), writeVerifying)
		require.NoError(t, groth16.Verify(proof, vk, public))
		keccak := solidity.WithVerifierTargetSolidityVerifier(gnarkbackend.GROTH16)
		require.NoError(t, groth16.Verify(ours.Groth16, vk, public, keccak))
	})
}

func TestHashesOfACommitment(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s := lookuptest.Small(named(t, "bn254"))
		pk := throwawayKey(t, scheme, s)
		verify := func(proof *snark.Proof, options ...gnarkbackend.VerifierOption) error {
			return Verify(pk.verifying, proof, s.Rows.Pool, s.Public(), options...)
		}
		proveWith := func(option gnarkbackend.ProverOption) *snark.Proof {
			options, err := OptionsOf(pk.verifying, []gnarkbackend.ProverOption{option})
			require.NoError(t, err)
			proof, err := pk.Prove(s.Assignment, options.Prover...)
			require.NoError(t, err)
			require.NoError(t, verify(proof, options.Verifier...))
			return proof
		}

		// An option that names no hash leaves the default.
		usual := proveWith(gnarkbackend.WithStatisticalZeroKnowledge())
		require.NoError(t, verify(usual))

		outer, inner := ecc.BLS12_381.ScalarField(), ecc.BN254.ScalarField()
		forProver := groth16recursion.GetNativeProverOptions(outer, inner)
		forVerifier := groth16recursion.GetNativeVerifierOptions(outer, inner)
		defaultHash := "Keccak-256"
		if scheme == snark.PLONK {
			forProver = plonkrecursion.GetNativeProverOptions(outer, inner)
			forVerifier = plonkrecursion.GetNativeVerifierOptions(outer, inner)
			defaultHash = "SHA-256"
		}
		recursive := proveWith(forProver)
		require.NoError(t, verify(recursive, forVerifier))
		require.ErrorIs(t, verify(recursive), ErrInvalidProof)
		require.ErrorContains(t, verify(recursive), "inside a gnark circuit on bls12_381")
		require.ErrorContains(t, verify(usual, forVerifier), "made with the default hash, "+defaultHash)

		const refusal = "must take any bytes"
		require.ErrorContains(t, verify(usual, gnarkbackend.WithVerifierHashToFieldFunction(mimc.NewMiMC())), refusal)
		withMiMC := gnarkbackend.WithProverHashToFieldFunction(mimc.NewMiMC())
		_, err := OptionsOf(pk.verifying, []gnarkbackend.ProverOption{withMiMC})
		require.ErrorContains(t, err, refusal)
	})
}

func TestFormsOfSnarkjsRefuseACommitment(t *testing.T) {
	s := lookuptest.Small(named(t, "bn254"))
	pk := throwawayKey(t, snark.Groth16, s)
	_, err := pk.ZKey(t.Context())
	require.ErrorContains(t, err, "a circuit with lookups cannot be written as a .zkey file")
	const refusal = "the snarkjs ABI is not for a circuit with lookups"
	require.ErrorContains(t, WriteSnarkjsSolidity(io.Discard, pk.verifying, ""), refusal)
	_, err = SnarkjsCalldata(proveSample(t, pk, s), []*big.Int{big.NewInt(2)})
	require.ErrorContains(t, err, refusal)
}
