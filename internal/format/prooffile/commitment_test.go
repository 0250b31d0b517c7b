package prooffile_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
)

// proveLookups proves that 2 is the sum of a bit and twice a bit.
func proveLookups(k kind) files {
	s := lookuptest.Small(must(field.Named(k.curve)))
	circuit := must(backend.FromRows(s.Rows, s.Lookups))
	if k.backend == circuits.PLONK {
		circuit = must(backend.FromGates(lowertest.Gates(s.Rows), s.Lookups))
	}
	pk, vk, err := circuit.ThrowawaySetup()
	if err != nil {
		panic(err)
	}
	return files{must(prooffile.MarshalKey(vk, true)), []byte(`["2"]`), must(prooffile.MarshalProof(must(pk.Prove(s.Assignment))))}
}

var committedSamples = sync.OnceValue(func() map[kind]files {
	all := map[kind]files{}
	for k := range samples() {
		all[k] = proveLookups(k)
	}
	return all
})

func committedSample(backend circuits.Backend) files {
	return committedSamples()[kind{backend, "bn128"}]
}

func TestRoundTripWithACommitment(t *testing.T) {
	for k, f := range committedSamples() {
		require.NoError(t, f.verify(), k)
		require.Equal(t, f.key, must(must(circuits.ParseVerifyingKey("key", f.key)).MarshalJSON()))
		require.Equal(t, f.proof, must(must(circuits.ParseProof("proof", f.proof)).MarshalJSON()))
		requireFalse(t, f.withPublic(`["3"]`), "another public value")

		plain := samples()[k]
		requireRefusal(t, files{f.key, f.public, plain.proof}, "the proof has no commitment")
		requireRefusal(t, files{plain.key, plain.public, f.proof}, "the proof has a commitment")
		requireRefusal(t, files{f.proof, f.public, f.proof}, "a verification key was expected, but this is a proof")
		requireRefusal(t, files{f.key, f.public, f.key}, "a proof was expected, but this is a verification key")
	}
}

// These are the names of docs/verifying.md. Each must be there.
func TestMembersWithACommitment(t *testing.T) {
	for backend, names := range map[circuits.Backend]struct{ protocol, key, proof string }{
		circuits.Groth16: {
			"gnark-groth16-commitment",
			"alpha_1 beta_2 gamma_2 delta_2 commitment_g_2 commitment_g_sigma_neg_2 K",
			"Ar Bs Krs commitment commitment_pok",
		},
		circuits.PLONK: {
			"gnark-plonk-commitment",
			"power Ql Qr Qm Qo Qk S1 S2 S3 X_2 Qcp challenge_gate",
			"L R O Z H1 H2 H3 W_zeta W_zeta_omega commitment " +
				"eval_lin eval_l eval_r eval_o eval_s1 eval_s2 eval_qcp eval_z_omega",
		},
	} {
		f := committedSample(backend)
		require.Equal(t, encode(names.protocol), get(f.key, "protocol"))
		require.Equal(t, encode(names.protocol), get(f.proof, "protocol"))
		inKey, inProof := strings.Fields("protocol curve nPublic "+names.key), strings.Fields("protocol curve "+names.proof)
		require.ElementsMatch(t, append(inKey, "dev"), slices.Collect(maps.Keys(members(f.key))))
		require.ElementsMatch(t, inProof, slices.Collect(maps.Keys(members(f.proof))))
		for _, name := range inKey {
			requireRefusal(t, f.withKey(name, ""), fmt.Sprintf("must have %q", name))
		}
		for _, name := range inProof {
			requireRefusal(t, f.withProof(name, ""), fmt.Sprintf("must have %q", name))
		}
	}
}

func TestAnotherProtocolDoesNotHideACommitment(t *testing.T) {
	g, p := committedSample(circuits.Groth16), committedSample(circuits.PLONK)
	requireRefusal(t, g.withKey("protocol", `"groth16"`), `must have "vk_alpha_1"`)
	requireRefusal(t, g.withProof("protocol", `"groth16"`), `must have "pi_a"`)
	requireRefusal(t, p.withProof("protocol", `"gnark-plonk"`), "the proof has no commitment")
	requireFalse(t, p.withKey("protocol", `"gnark-plonk"`).withProof("protocol", `"gnark-plonk"`), "both")
}

func TestEachPartOfACommitmentCounts(t *testing.T) {
	g, p := committedSample(circuits.Groth16), committedSample(circuits.PLONK)
	const generator1 = `["1", "2", "1"]`
	for _, point := range []string{generator1, infinity1} {
		requireFalse(t, g.withProof("commitment", point), "commitment")
		requireFalse(t, g.withProof("commitment_pok", point), "proof of knowledge")
		requireFalse(t, g.withProof("commitment", point).withProof("commitment_pok", point), "both")
		requireFalse(t, p.withProof("commitment", point), "commitment")
	}
	requireFalse(t, p.withProof("eval_qcp", `"1"`), "evaluation")

	_, _, _, generator2 := bn254.Generators()
	for _, pair := range [][2]files{
		{g, g.withKey("commitment_g_2", g2Text(generator2))},
		{g, g.withKey("commitment_g_sigma_neg_2", g2Text(generator2))},
		{p, p.withKey("Qcp", generator1)},
		{p, p.withKey("challenge_gate", "0")},
	} {
		requireFalse(t, pair[1], "another key")
		original := must(circuits.ParseVerifyingKey("", pair[0].key))
		require.True(t, original.Equal(must(circuits.ParseVerifyingKey("", pair[0].key))))
		require.False(t, original.Equal(must(circuits.ParseVerifyingKey("", pair[1].key))))
	}
}

func TestMalformedCommitments(t *testing.T) {
	g, p := committedSample(circuits.Groth16), committedSample(circuits.PLONK)
	var u bn254.E2
	stray2 := g2Text(bn254.MapToCurve2(u.SetOne()))
	const stray1 = `[0, 2, 1]` // on BLS12-381
	gBLS, pBLS := committedSamples()[kind{circuits.Groth16, "bls12381"}], committedSamples()[kind{circuits.PLONK, "bls12381"}]
	_, _, _, generator := bn254.Generators()
	// As after a ceremony that left σ at 1.
	sigmaIsOne := g.withKey("gamma_2", g2Text(generator)).withKey("commitment_g_2", g2Text(generator)).
		withKey("commitment_g_sigma_neg_2", g2Text(*new(bn254.G2Affine).Neg(&generator)))
	k := decode[[][]string](get(g.key, "K"))

	for _, c := range []struct {
		files   files
		message string
	}{
		{gBLS.withProof("commitment", stray1), "not in its subgroup"},
		{gBLS.withProof("commitment_pok", stray1), "not in its subgroup"},
		{pBLS.withProof("commitment", stray1), "not in its subgroup"},
		{pBLS.withKey("Qcp", stray1), "not in its subgroup"},
		{g.withKey("commitment_g_2", stray2), "not in its subgroup"},
		{g.withKey("commitment_g_sigma_neg_2", stray2), "not in its subgroup"},

		{g.withKey("commitment_g_2", infinity2), `"commitment_g_2" is the point at infinity`},
		{g.withKey("commitment_g_sigma_neg_2", infinity2), `"commitment_g_sigma_neg_2" is the point at infinity`},
		{g.withKey("commitment_g_sigma_neg_2", get(g.key, "commitment_g_2")), `equals "commitment_g_2"`},
		{g.withKey("commitment_g_sigma_neg_2", get(g.key, "delta_2")), `equals "delta_2"`},
		{sigmaIsOne, `"commitment_g_sigma_neg_2" equals "gamma_2" or its negative`},
		{g.withKey("K", encode(k[:2])), `"K" has 2 points, but "nPublic" asks for 3`},
		{g.withKey("K", encode([][]string{k[0], k[1], {"0", "1", "0"}})), `"K"[2] is the point at infinity`},
		{g.withKey("K", encode([][]string{k[0], k[1], k[1]})), `"K"[2] equals "K"[1]`},

		{p.withKey("Qcp", infinity1), `"Qcp" is the point at infinity`},
		{p.withKey("challenge_gate", "15"), `must be below the 15 gates that "power" and "nPublic" leave`},
		{p.withKey("challenge_gate", "-1"), "must not be negative"},
		{p.withKey("challenge_gate", "18446744073709551621"), "must be between 0 and"},
	} {
		requireRefusal(t, c.files, c.message)
	}
}
