package circuits_test

import (
	"bytes"
	"crypto/sha512"
	"io"
	"math/big"
	"reflect"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/mimc"
	gnarkbackend "github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/constraint/solver"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// got is for a step whose failure other assertions do not look for.
func got[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// erase zeroes all that a caller can reach from v, also behind pointers and in slices.
func erase(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		erase(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			erase(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			erase(v.Index(i))
		}
	default:
		if v.CanSet() {
			v.SetZero()
		}
	}
}

func TestGnarkTypesWorkAndAreCopies(t *testing.T) {
	for _, backend := range backends {
		for _, field := range []string{"bn254", "bls12381", "bls12377", "bw6761"} {
			f := proveFactoring(t, circuits.Options{Backend: backend, Field: field})
			parsed := got(circuits.ParseVerifyingKey("key", got(f.vk.MarshalJSON())))
			system, full := got(f.circuit.Gnark()), got(f.witness.Gnark())
			public := got(parsed.GnarkPublic(f.witness.Public()))
			other := got(parsed.GnarkPublic([]*big.Int{big.NewInt(2), big.NewInt(36)}))
			require.Equal(t, got(full.Public()).Vector(), public.Vector())
			snapshot := func() []byte {
				var all bytes.Buffer
				require.NoError(t, f.pk.Save(&all))
				all.Write(got(f.proof.MarshalJSON()))
				return all.Bytes()
			}
			before := snapshot()

			var copies []io.WriterTo
			if backend == circuits.Groth16 {
				pk, vk, proof := got(f.pk.GnarkGroth16()), got(f.vk.GnarkGroth16()), got(f.proof.GnarkGroth16())
				require.NoError(t, groth16.Verify(got(groth16.Prove(system, pk, full)), vk, public))
				require.NoError(t, groth16.Verify(proof, got(parsed.GnarkGroth16()), public))
				require.Error(t, groth16.Verify(proof, vk, other))
				copies = []io.WriterTo{pk, vk, proof}
			} else {
				pk, vk, proof := got(f.pk.GnarkPLONK()), got(f.vk.GnarkPLONK()), got(f.proof.GnarkPLONK())
				require.NoError(t, plonk.Verify(got(plonk.Prove(system, pk, full)), vk, public))
				require.NoError(t, plonk.Verify(proof, got(parsed.GnarkPLONK()), public))
				require.Error(t, plonk.Verify(proof, vk, other))
				copies = []io.WriterTo{pk, vk, proof}
			}
			erase(reflect.ValueOf(copies))
			require.Equal(t, before, snapshot())
			require.NoError(t, f.vk.Verify(f.witness.Public(), f.proof))
		}
	}
}

// Without the pairing lines of a PLONK key, gnark would accept any opening.
func TestCopyOfPLONKKeyChecksOpenings(t *testing.T) {
	f := proveFactoring(t, circuits.Options{Backend: circuits.PLONK})
	proof := got(f.proof.GnarkPLONK())
	fields := reflect.ValueOf(proof).Elem()
	fields.FieldByName("ZShiftedOpening").FieldByName("H").Set(fields.FieldByName("Z"))
	err := plonk.Verify(proof, got(f.vk.GnarkPLONK()), got(f.vk.GnarkPublic(f.witness.Public())))
	require.ErrorContains(t, err, "can't verify opening proof")
}

func TestGnarkTypeRefusals(t *testing.T) {
	g := proveFactoring(t, circuits.Options{})
	p := proveFactoring(t, circuits.Options{Backend: circuits.PLONK})
	_, err := g.pk.GnarkPLONK()
	require.ErrorContains(t, err, "the proving key is for groth16")
	_, err = p.pk.GnarkGroth16()
	require.ErrorContains(t, err, "the proving key is for plonk")
	_, err = g.vk.GnarkPLONK()
	require.ErrorContains(t, err, "the verifying key is for groth16")
	_, err = p.proof.GnarkGroth16()
	require.ErrorContains(t, err, "the proof is for plonk")

	_, err = new(circuits.Proof).GnarkPLONK()
	require.ErrorContains(t, err, "the proof is empty")
	_, err = new(circuits.VerifyingKey).GnarkGroth16()
	require.ErrorContains(t, err, "key is empty")
	_, err = new(circuits.VerifyingKey).GnarkPublic(nil)
	require.ErrorContains(t, err, "key is empty")

	_, err = g.vk.GnarkPublic(nil)
	require.ErrorContains(t, err, "got 0 public values, but the circuit has 2")
	_, err = g.vk.GnarkPublic([]*big.Int{big.NewInt(2), fr.Modulus()})
	require.ErrorContains(t, err, "below the field's prime")
	require.ErrorAs(t, err, new(*circuits.InputError))
}

func TestProverOptions(t *testing.T) {
	for _, backend := range backends {
		f := proveFactoring(t, circuits.Options{Backend: backend})
		public := f.witness.Public()
		challenge := gnarkbackend.WithVerifierChallengeHashFunction(sha512.New())
		folding := gnarkbackend.WithVerifierKZGFoldingHashFunction(sha512.New384())
		proof, err := f.pk.ProveWith(t.Context(), f.witness,
			gnarkbackend.WithProverChallengeHashFunction(sha512.New()),
			gnarkbackend.WithProverKZGFoldingHashFunction(sha512.New384()))
		require.NoError(t, err)
		proof = got(circuits.ParseProof("proof", got(proof.MarshalJSON())))
		require.NoError(t, f.vk.VerifyWith(public, proof, challenge, folding))
		err = f.vk.VerifyWith([]*big.Int{public[0], big.NewInt(36)}, proof, challenge, folding)
		require.EqualError(t, err, "the proof does not verify")
		if backend == circuits.Groth16 {
			require.NoError(t, f.vk.Verify(public, proof))
		} else {
			require.ErrorAs(t, f.vk.Verify(public, proof), new(*circuits.FalseError))
			require.ErrorAs(t, f.vk.VerifyWith(public, proof, challenge), new(*circuits.FalseError))
		}

		proof, err = f.pk.ProveWith(t.Context(), f.witness,
			gnarkbackend.WithStatisticalZeroKnowledge(), gnarkbackend.WithSolverOptions(solver.WithNbTasks(1)))
		require.NoError(t, err)
		require.NoError(t, f.vk.Verify(public, proof))
	}
}

func TestOptionsThatCannotWork(t *testing.T) {
	f := proveFactoring(t, circuits.Options{Backend: circuits.PLONK})
	refuses := func(err error, reason string) {
		t.Helper()
		require.ErrorContains(t, err, reason)
		require.NotErrorAs(t, err, new(*circuits.FalseError))
	}
	prove := func(option gnarkbackend.ProverOption) error {
		_, err := f.pk.ProveWith(t.Context(), f.witness, option)
		return err
	}
	refuses(prove(nil), "a prover option is nil")
	refuses(prove(gnarkbackend.WithProverChallengeHashFunction(nil)), "sets a hash to nil")
	refuses(prove(func(*gnarkbackend.ProverConfig) error { return io.EOF }), "refused a prover option: EOF")
	refuses(prove(gnarkbackend.WithSolverOptions(solver.WithNbTasks(-1))), "failed with these options")

	verify := func(option gnarkbackend.VerifierOption) error {
		return f.vk.VerifyWith(f.witness.Public(), f.proof, option)
	}
	refuses(verify(nil), "a verifier option is nil")
	refuses(verify(gnarkbackend.WithVerifierKZGFoldingHashFunction(nil)), "sets a hash to nil")
	refuses(verify(func(*gnarkbackend.VerifierConfig) error { return io.EOF }), "refused a verifier option: EOF")

	// A coordinate of BW6-761 is too large for this hash, which takes only elements of BN254's scalar field.
	f = proveFactoring(t, circuits.Options{Backend: circuits.PLONK, Field: "bw6761"})
	refuses(prove(gnarkbackend.WithProverChallengeHashFunction(mimc.NewMiMC())), "each hash takes any bytes")
}
