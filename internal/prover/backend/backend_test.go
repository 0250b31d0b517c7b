package backend

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"sync"
	"testing"

	plonkbn254 "github.com/consensys/gnark/backend/plonk/bn254"
	"github.com/consensys/gnark/logger"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func named(t *testing.T, name string) *field.Field {
	f, err := field.Named(name)
	require.NoError(t, err)
	return f
}

func build(scheme snark.Scheme, s *r1cs.System) (*Circuit, error) {
	if scheme == snark.PLONK {
		return FromGates(lowertest.Gates(s), nil)
	}
	return FromRows(s, nil)
}

func eachScheme(t *testing.T, test func(*testing.T, snark.Scheme)) {
	for _, scheme := range []snark.Scheme{snark.Groth16, snark.PLONK} {
		t.Run(scheme.String(), func(t *testing.T) { test(t, scheme) })
	}
}

// prove sets up, proves and checks that the proof verifies, and for no other value of any public wire.
func prove(
	t *testing.T, scheme snark.Scheme, s *r1cs.System, a r1cs.Assignment,
) (*ProvingKey, *snark.VerifyingKey, *snark.Proof) {
	t.Helper()
	c, err := build(scheme, s)
	require.NoError(t, err)
	pk, vk, err := c.ThrowawaySetup()
	require.NoError(t, err)
	proof, err := pk.Prove(a)
	require.NoError(t, err)
	public := a.Values[1 : 1+s.Public()]
	require.NoError(t, Verify(vk, proof, a.Pool, public))
	for i := range public {
		changed := slices.Clone(public)
		changed[i] = a.Pool.Add(changed[i], field.One)
		require.ErrorIs(t, Verify(vk, proof, a.Pool, changed), ErrInvalidProof, "public value %d", i)
	}
	return pk, vk, proof
}

// tripleProduct is 3*a*b = c, over the wires c (public), a and b.
func tripleProduct(f *field.Field) *r1cs.System {
	return r1cstest.System(f, 4, 1, r1cstest.Row{{0, 0, 3}, {0, 0, 0, 1}, {0, 1}})
}

func TestEveryCurve(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for _, name := range []string{"bn254", "bls12381", "bls12377", "bw6761"} {
			s, a := r1cstest.Satisfied(rand.New(rand.NewPCG(1, 2)), named(t, name), 8, 2, 6)
			pk, _, _ := prove(t, scheme, s, a)
			if system := pk.circuit.Gnark(); scheme == snark.Groth16 {
				require.Equal(t, 6+3, system.GetNbConstraints())
			} else {
				require.Equal(t, pk.circuit.gates.Size(), system.GetNbConstraints()+system.GetNbPublicVariables())
			}
		}
	})
}

func TestOtherFieldsAreRefused(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for _, name := range []string{"grumpkin", "goldilocks", "babybear"} {
			f := named(t, name)
			_, err := build(scheme, tripleProduct(f))
			require.ErrorIs(t, err, ErrUnsupportedField)
			require.ErrorContains(t, err, f.Prime().String())
			_, err = PublicWitness(f.NewPool(), nil)
			require.ErrorIs(t, err, ErrUnsupportedField)
			require.ErrorIs(t, CheckField(f), ErrUnsupportedField)
		}
	})
}

func TestSmallestSystems(t *testing.T) {
	f, square := named(t, "bn254"), r1cstest.Row{{0, 1}, {0, 1}, {9}}
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		for rows := range 3 {
			for public := range 3 {
				t.Run(fmt.Sprintf("%d rows, %d public", rows, public), func(t *testing.T) {
					s := r1cstest.System(f, 3, public, slices.Repeat([]r1cstest.Row{square}, rows)...)
					prove(t, scheme, s, r1cstest.Assign(s, 3, 4)) // no row uses the second wire
				})
			}
		}
		wireless := r1cstest.System(f, 1, 0)
		prove(t, scheme, wireless, r1cstest.Assign(wireless))

		contradiction := r1cstest.System(f, 1, 0, r1cstest.Row{2: {1}})
		c, err := build(scheme, contradiction)
		require.NoError(t, err)
		_, err = c.Witness(r1cstest.Assign(contradiction))
		require.ErrorIs(t, err, ErrUnsatisfied)
	})
}

func TestPublicValuesInOneSumAreBoundApart(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s := r1cstest.System(named(t, "bn254"), 4, 2, r1cstest.Row{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 1, 1}}) // x*x = a+b
		_, vk, proof := prove(t, scheme, s, r1cstest.Assign(s, 4, 5, 3))
		for _, public := range [][]field.Value{{1, 8}, {5, 4}} {
			require.ErrorIs(t, Verify(vk, proof, s.Pool, public), ErrInvalidProof)
		}
	})
}

func TestFalseWitnessCannotBeProved(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s := tripleProduct(named(t, "bn254"))
		pk, _, _ := prove(t, scheme, s, r1cstest.Assign(s, 3, 1, 1))
		const secret = 987654321
		for _, values := range [][]int64{{9, 1, 1}, {-3, 1, 1}, {3, secret, 1}} {
			a := r1cstest.Assign(s, values...)
			var log bytes.Buffer
			previous := logger.Logger()
			logger.Set(zerolog.New(&log))
			_, err := pk.Prove(a)
			logger.Set(previous)
			require.ErrorIs(t, err, ErrUnsatisfied)
			require.Regexp(t, `^\D*0 fails$`, err.Error())
			require.Empty(t, log.String())

			// gnark refuses it too, when our own check is left out.
			full, err := fill(a.Pool, a.Values[1:], 1)
			require.NoError(t, err)
			_, err = pk.prove(full)
			require.ErrorContains(t, err, "refused the witness")
			require.NotRegexp(t, `\d{3}`, err.Error())
		}
	})
}

func TestReplacedOpeningsFail(t *testing.T) {
	s := tripleProduct(named(t, "bn254"))
	_, vk, proof := prove(t, snark.PLONK, s, r1cstest.Assign(s, 3, 1, 1))
	forged := proof.PLONK.(*plonkbn254.Proof)
	forged.BatchedProof.H, forged.ZShiftedOpening.H = forged.LRO[0], forged.LRO[1]
	require.ErrorIs(t, Verify(vk, proof, s.Pool, []field.Value{3}), ErrInvalidProof)
}

func TestMismatchesAreErrors(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s, foreign := tripleProduct(named(t, "bn254")), tripleProduct(named(t, "bls12381"))
		a, public := r1cstest.Assign(s, 3, 1, 1), []field.Value{3}
		pk, vk, proof := prove(t, scheme, s, a)
		_, _, otherSetup := prove(t, scheme, s, a)
		_, _, otherScheme := prove(t, 1-scheme, s, a)
		require.ErrorIs(t, Verify(vk, otherSetup, s.Pool, public), ErrInvalidProof)
		require.ErrorContains(t, Verify(vk, otherScheme, s.Pool, public), "but the key is for")
		require.ErrorContains(t, Verify(vk, proof, foreign.Pool, public), "not in the scalar field")
		require.ErrorContains(t, Verify(vk, proof, s.Pool, nil), "got 0 public values")
		require.ErrorContains(t, Verify(vk, &snark.Proof{Scheme: scheme, Curve: vk.Curve}, s.Pool, public),
			"internal error")

		_, err := pk.Prove(r1cstest.Assign(foreign, 3, 1, 1))
		require.ErrorContains(t, err, "another field")
		_, err = pk.Prove(r1cstest.Assign(s, 3, 1))
		require.ErrorContains(t, err, "has 3 wires")
		s.Wires--
		_, err = build(scheme, s)
		require.ErrorContains(t, err, "names wire")
	})
}

func TestGoroutinesShareKeys(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme snark.Scheme) {
		s := tripleProduct(named(t, "bn254"))
		pk, vk, _ := prove(t, scheme, s, r1cstest.Assign(s, 3, 1, 1))
		var group sync.WaitGroup
		for i := range int64(4) {
			group.Go(func() {
				a := r1cstest.Assign(s, 6*i, i, 2)
				if proof, err := pk.Prove(a); assert.NoError(t, err) {
					assert.NoError(t, Verify(vk, proof, a.Pool, a.Values[1:2]))
				}
			})
		}
		group.Wait()
	})
}

func TestProgramsPrintNothing(t *testing.T) {
	output, err := exec.Command("go", "run", "./testdata/quiet").CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Empty(t, string(output))
}
