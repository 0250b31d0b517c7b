package zkeyprover

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// A shape gives the sizes of a system. The wires count the constant.
type shape struct{ wires, public, rows int }

func (s shape) String() string {
	return fmt.Sprintf("%d wires, %d public, %d rows", s.wires, s.public, s.rows)
}

// edgeShapes have the least domains, no public or no private wires, and domains that are full or just too small.
func edgeShapes() []shape {
	return []shape{{1, 0, 0}, {3, 0, 0}, {2, 1, 0}, {3, 0, 1}, {3, 0, 2}, {3, 2, 1}, {6, 1, 6}, {9, 2, 6}, {20, 3, 25}}
}

func randomSystem(k kit, wires, public, rows int) (*r1cs.System, r1cs.Assignment) {
	return r1cstest.Satisfied(rand.New(rand.NewPCG(uint64(wires), uint64(rows))), k.rows.Pool.Field, wires, public, rows)
}

func setUp(t *testing.T, circuit *backend.Circuit) *backend.ProvingKey {
	pk, _, err := circuit.ThrowawaySetup()
	require.NoError(t, err)
	return pk
}

// export sets up with gnark, and returns the converted key and gnark's verifying key.
func export(t *testing.T, s *r1cs.System) (*zkey.Key, *snark.VerifyingKey) {
	pk := setUp(t, must(backend.FromRows(s, nil)))
	key, err := pk.ZKey(t.Context())
	require.NoError(t, err)
	return key, pk.VerifyingKey()
}

func TestExportedKeysProveUnderGnarksVerifyingKey(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		for _, shape := range edgeShapes() {
			s, a := randomSystem(k, shape.wires, shape.public, shape.rows)
			converted, vk := export(t, s)
			file := bytesOf(t, converted)
			for _, key := range []*zkey.Key{converted, load(file)} {
				require.NoError(t, verify(vk, must(Prove(t.Context(), key, a)), a), shape)
				require.Equal(t, shape.rows, key.Rows(), shape)
				require.False(t, key.IsForgeable())
				_, differs := key.FirstDifference(s)
				require.False(t, differs, shape)
				require.Equal(t, file, bytesOf(t, key), shape)
			}
		}
	})
}

// The FFTs work differently above a few hundred rows, where they split into blocks.
func TestLargerDomainOnTheCurveWhoseRootsDiffer(t *testing.T) {
	s, a := randomSystem(newKit("bls12381"), 30, 1, 600)
	key, vk := export(t, s)
	require.NoError(t, verify(vk, must(Prove(t.Context(), load(bytesOf(t, key)), a)), a))
}

func TestExportReportsProgressAndStops(t *testing.T) {
	s, _ := randomSystem(newKit("bn254"), 5, 1, 10)
	pk := setUp(t, must(backend.FromRows(s, nil)))
	var steps []string
	_, err := pk.ZKey(progress.With(t.Context(), func(step string) { steps = append(steps, step) }))
	require.NoError(t, err)
	require.Greater(t, len(steps), 2)
	require.Equal(t, "converting the key 100%", steps[len(steps)-1])

	ctx, cancel := context.WithCancel(t.Context())
	_, err = pk.ZKey(progress.With(ctx, func(string) { cancel() }))
	require.ErrorIs(t, err, context.Canceled)
}

func TestExportRefusesOtherKeys(t *testing.T) {
	s := r1cstest.System(must(field.New(ecc.BLS12_377.ScalarField())), 2, 1)
	_, err := setUp(t, must(backend.FromRows(s, nil))).ZKey(t.Context())
	require.ErrorContains(t, err, "holds keys on BN254 or BLS12-381, but these keys are on bls12_377")

	gates := &plonk.System{Pool: newKit("bn254").rows.Pool, Wires: 2, Public: 2}
	_, err = setUp(t, must(backend.FromGates(gates, nil))).ZKey(t.Context())
	require.ErrorContains(t, err, "only Groth16 keys")
}
