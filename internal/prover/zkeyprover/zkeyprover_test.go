package zkeyprover

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

func TestProofVerifiesUnderTheKeyThatSnarkjsExported(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		proof, err := Prove(t.Context(), k.key, k.witness)
		require.NoError(t, err)
		require.NoError(t, verify(k.verifying, proof, k.witness))
		require.NoError(t, verify(k.key.VerifyingKey(), proof, k.witness))
		require.ErrorIs(t, verify(k.verifying, proof, with(k.witness, 1, 1728)), backend.ErrInvalidProof)
	})
}

func TestKeyWithoutContributionProves(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		key := load(k.read("fresh.zkey"))
		require.NoError(t, verify(key.VerifyingKey(), must(Prove(t.Context(), key, k.witness)), k.witness))
	})
}

// with returns an assignment with another value for one wire.
func with(a r1cs.Assignment, wire int, value field.Value) r1cs.Assignment {
	a.Values = slices.Clone(a.Values)
	a.Values[wire] = value
	return a
}

func TestFalseWitnessGivesAProofThatDoesNotVerify(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		for wire := 1; wire < k.key.Wires; wire++ {
			a := with(k.witness, wire, 2)
			require.ErrorIs(t, verify(k.verifying, must(Prove(t.Context(), k.key, a)), a), backend.ErrInvalidProof)
		}
	})
}

func TestUnfitWitnessesAreRefused(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		otherPool := must(field.New(ecc.BLS12_377.ScalarField())).NewPool()
		const notInThePool = field.Value(1<<62 + 1<<20)
		for message, a := range map[string]r1cs.Assignment{
			"the witness has 5 wires, but the key has 6": {Pool: k.witness.Pool, Values: k.witness.Values[:5]},
			"not in the scalar field of":                 {Pool: otherPool, Values: k.witness.Values},
			"must hold the constant 1":                   with(k.witness, 0, 0),
			"internal error while proving":               with(k.witness, 3, notInThePool),
		} {
			_, err := Prove(t.Context(), k.key, a)
			require.ErrorContains(t, err, message)
		}
	})
}

// A countdown is a context that ends after it has been asked some times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestProveStopsAtEachStage(t *testing.T) {
	k := newKit("bn254")
	for stage := 0; ; stage++ {
		ctx := &countdown{Context: t.Context(), left: stage}
		_, err := Prove(ctx, k.key, k.witness)
		if ctx.left >= 0 {
			require.NoError(t, err)
			require.GreaterOrEqual(t, stage, 9, "three sums and six FFTs")
			return
		}
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestGoroutinesShareAKeyAndAWitness(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		s, a := randomSystem(k, 20, 2, 10)
		key, vk := export(t, s)
		before := r1cs.Assignment{Pool: a.Pool.Clone(), Values: slices.Clone(a.Values)}
		var provers errgroup.Group
		for range 4 {
			provers.Go(func() error {
				proof, err := Prove(t.Context(), key, a)
				return errors.Join(err, verify(vk, proof, a))
			})
		}
		require.NoError(t, provers.Wait())
		require.Equal(t, before.Values, a.Values)
		require.Equal(t, before.Pool, a.Pool.Clone())
	})
}

func pointsOf(k kit, proof *snark.Proof) curves.Groth16Proof {
	return k.key.Curve.Groth16Proof(proof.Groth16)
}

func bareOf(t *testing.T, k kit, a r1cs.Assignment) curves.Groth16Proof {
	return must(bareProof(t.Context(), k.key, must(residuesOf(k.key, a))))
}

func TestBlindingIsFresh(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		bare := bareOf(t, k, k.witness)
		first, second := pointsOf(k, must(Prove(t.Context(), k.key, k.witness))), pointsOf(k, must(Prove(t.Context(), k.key, k.witness)))
		for _, pair := range [][2]curves.Groth16Proof{{bare, first}, {bare, second}, {first, second}} {
			require.False(t, pair[0].A.Equal(pair[1].A))
			require.False(t, pair[0].B.Equal(pair[1].B))
			require.False(t, pair[0].C.Equal(pair[1].C))
		}
	})
}

func TestBlindingCoversItsWholeRange(t *testing.T) {
	seen := map[[2]int64]bool{}
	for range 1000 {
		r, s, err := freshBlinding(big.NewInt(5))
		require.NoError(t, err)
		require.True(t, r.Int64() >= 1 && r.Int64() < 5 && s.Int64() < 5)
		seen[[2]int64{r.Int64(), s.Int64()}] = true
	}
	require.Len(t, seen, 4*5)
}

// Whoever guesses the witness can make its bare proof. That confirms the guess if either number is left out.
func TestEachBlindingNumberIsNeededToHideTheWitness(t *testing.T) {
	k := newKit("bn254")
	swapped := with(with(k.witness, 3, k.witness.Values[4]), 4, k.witness.Values[3])
	right, wrong := bareOf(t, k, k.witness), bareOf(t, k, swapped)
	pairing := func(proof curves.Groth16Proof) bn254.GT {
		var a bn254.G1Affine
		var b bn254.G2Affine
		require.NoError(t, errors.Join(a.Unmarshal(proof.A.Marshal()), b.Unmarshal(proof.B.Marshal())))
		return must(bn254.Pair([]bn254.G1Affine{a}, []bn254.G2Affine{b}))
	}
	confirms := func(proof *snark.Proof, guess curves.Groth16Proof) bool {
		require.NoError(t, verify(k.verifying, proof, k.witness))
		shown := pointsOf(k, proof)
		return shown.A.Equal(guess.A) || pairing(shown) == pairing(guess)
	}
	r, s := big.NewInt(1234567), big.NewInt(7654321)
	for _, halfBlinded := range []*snark.Proof{blind(k.key, right, big.NewInt(1), s), blind(k.key, right, r, new(big.Int))} {
		require.True(t, confirms(halfBlinded, right))
		require.False(t, confirms(halfBlinded, wrong))
	}
	require.False(t, confirms(blind(k.key, right, r, s), right))
	require.False(t, confirms(must(Prove(t.Context(), k.key, k.witness)), right))
}

// replacePoint returns the kit's key with other bytes for one of its points.
func replacePoint(t *testing.T, k kit, group curves.Group, old curves.Point, replacement []byte) []byte {
	data, stored := k.read("kit.zkey"), group.Encode(group.List(old))
	require.Equal(t, 1, bytes.Count(data, stored))
	return bytes.Replace(data, stored, replacement, 1)
}

// pointOf returns the point of the private wire factors[1], whose value is 5.
func pointOf(list curves.WirePoints) curves.Point { return list.Between(4, 5).Points.At(0) }

func TestPointsOutsideTheSubgroupGiveNoProof(t *testing.T) {
	requireRefusal := func(k kit, group curves.Group, old, stray curves.Point) {
		require.True(t, stray.IsOnCurve())
		key := load(replacePoint(t, k, group, old, group.Encode(group.List(old.Plus(stray)))))
		_, err := Prove(t.Context(), key, k.witness)
		require.ErrorContains(t, err, "outside the subgroup")
	}

	// (0, 2) has order 3 on y^2 = x^3 + 4. Unmarshal sets a point before it refuses it.
	k := newKit("bls12381")
	stray := k.key.Curve.G1().New(1).At(0)
	require.Error(t, stray.Unmarshal(big.NewInt(2).FillBytes(make([]byte, 96))))
	requireRefusal(k, k.key.Curve.G1(), pointOf(k.key.Points().A), stray)
	requireRefusal(k, k.key.Curve.G1(), pointOf(k.key.Points().C), stray)

	// The map to the twist leaves the cofactor in.
	k = newKit("bn254")
	onTwist := bn254.MapToCurve2(new(bn254.E2).SetOne())
	stray = k.key.Curve.G2().New(1).At(0)
	require.Error(t, stray.Unmarshal(onTwist.Marshal()))
	requireRefusal(k, k.key.Curve.G2(), pointOf(k.key.Points().B), stray)
}

func TestKeyThatTrapsOneWitnessGivesNoProof(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		g1, old := k.key.Curve.G1(), pointOf(k.key.Points().A)
		minusFifth := new(big.Int).ModInverse(big.NewInt(-5), k.rows.Pool.Prime())
		trap := old.Plus(bareOf(t, k, k.witness).A.Times(minusFifth))
		_, err := Prove(t.Context(), load(replacePoint(t, k, g1, old, g1.Encode(g1.List(trap)))), k.witness)
		require.ErrorContains(t, err, "points for A cancel out")
	})
}
