package prooffile_test

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/snark"
)

const (
	infinity1 = `["0", "1", "0"]`
	infinity2 = `[["0", "0"], ["1", "0"], ["0", "0"]]`
)

func g2Text(p bn254.G2Affine) string {
	return encode([][]string{
		{p.X.A0.BigInt(new(big.Int)).String(), p.X.A1.BigInt(new(big.Int)).String()},
		{p.Y.A0.BigInt(new(big.Int)).String(), p.Y.A1.BigInt(new(big.Int)).String()},
		{"1", "0"},
	})
}

func TestMalformedFiles(t *testing.T) {
	g, p := sample(circuits.Groth16), sample(circuits.PLONK)
	prefixed := func(text string) files {
		return files{g.key, g.public, bytes.Replace(g.proof, []byte("{"), []byte("{"+text), 1)}
	}
	var many strings.Builder
	for i := range 64 {
		fmt.Fprintf(&many, `"m%d": 0,`, i)
	}
	ic := decode[[][]string](get(g.key, "IC"))
	for _, c := range []struct {
		files   files
		message string
	}{
		{files{nil, g.public, g.proof}, "key.json: the file is empty"},
		{files{g.proof, g.public, g.key}, "a verification key was expected, but this is a proof"},
		{files{p.proof, p.public, p.key}, "a verification key was expected, but this is a proof"},
		{files{g.key, g.public, g.key}, "a proof was expected, but this is a verification key"},
		{files{g.key, g.proof, g.public}, "public.json:1:1: the public values must be a JSON array"},
		{files{g.key, g.public, g.public}, "a proof must be a JSON object"},
		{files{g.key, g.public, bytes.Repeat(g.proof, 2)}, "must be valid JSON"},
		{files{g.key, g.public, bytes.Repeat([]byte("["), 1<<19)}, "must be valid JSON"},
		{files{g.key, g.public, make([]byte, 1<<20+1)}, "the limit is 1 MiB"},
		{files{make([]byte, prooffile.MaxBytes+1), g.public, g.proof}, "the limit is 128 MiB"},
		{files{g.key, make([]byte, prooffile.MaxBytes+1), g.proof}, "the limit is 128 MiB"},
		{prefixed(`"curve": "bn128",`), `proof.json:3:11: "curve" is given twice`},
		{prefixed(`"pi_\u0061": 0,`), `"pi_a" is given twice`},
		{prefixed(many.String()), "more than 64 members"},
		{g.withKey("protocol", `"plonk"`), "'snarkjs plonk verify'"},
		{g.withProof("protocol", `"fflonk"`), "'snarkjs fflonk verify'"},
		{g.withProof("protocol", `"\u001b[2J"`), `is "\x1b[2J"; expected "groth16" or "gnark-plonk"`},
		{g.withProof("protocol", `1`), "must be a string"},
		{g.withKey("curve", `"secp256k1"`), "expected bn128"},
		{g.withKey("dev", `"no"`), "must be true or false"},
		{g.withKey("nPublic", `4000000000`), "must be between 0 and 262144"},
		{g.withKey("nPublic", `18446744073709551618`), "must be between 0 and 262144"},
		{g.withKey("nPublic", `-1`), "must not be negative"},
		{g.withKey("nPublic", `3`), `has 3 points, but "nPublic" asks for 4`},
		{g.withKey("nPublic", `1`), `has 3 points, but "nPublic" asks for 2`},
		{g.withKey("IC", encode(append(ic[:2:2], []string{"1", "1", "1"}))), `"IC"[2] is not a point`},
		{p.withKey("power", `0`), "must be between 1 and 47"},
		{p.withKey("power", `64`), "must be between 1 and 47"},
		{p.withKey("power", `29`), "too large for the curve bn128"},
		{p.withKey("nPublic", `1000`), `rows that "power" gives`},
		{p.withProof("eval_l", encode(plus(decode[string](get(p.proof, "eval_l")), ecc.BN254.ScalarField()))),
			"below the field's prime"},
		{g.withProof("pi_a", `["1", "2"]`), "has 2 elements; expected 3"},
		{g.withProof("pi_a", `["1", "2", "1", "1"]`), "more than 3 elements"},
		{g.withProof("pi_a", `["1", "2", "2"]`), `"pi_a"[2] must be 1`},
		{g.withProof("pi_a", `["1", "2", "0"]`), `"pi_a"[2] must be 1`},
		{g.withProof("pi_a", get(g.proof, "pi_b")), "must be an integer"},
		{g.withProof("pi_b", get(g.proof, "pi_a")), "must be a JSON array"},
		{g.withProof("pi_b", `[["1", "1"], ["1", "1"], ["1", "0"]]`), "is not a point"},
		{g.withPublic(`["2"]`), "got 1 public values, but the circuit has 2"},
		{g.withPublic(`["2", "35", "0"]`), "got 3 public values"},
		{g.withPublic("[" + strings.Repeat("0,", prooffile.MaxPublic) + "0]"), "more than 262144 elements"},
		{g.withPublic(`["2", "` + strings.Repeat("9", 1<<20) + `"]`), "at most 256 digits"},
	} {
		requireRefusal(t, c.files, c.message)
	}
	for _, text := range []string{
		`""`, `"0x"`, `null`, `true`, `35.0`, `35e0`, `"+35"`, `" 35"`, `"3_5"`, `"0x-23"`, `["35"]`, `{}`,
	} {
		requireRefusal(t, g.withPublic(`["2", `+text+`]`), "public.json:1:7: the public value at index 1 must")
	}
}

func TestMissingMembers(t *testing.T) {
	for _, backend := range backends {
		f := sample(backend)
		for name := range members(f.key) {
			if name != "dev" {
				requireRefusal(t, f.withKey(name, ""), fmt.Sprintf("must have %q", name))
			}
		}
		for name := range members(f.proof) {
			if name != "curve" || backend == circuits.PLONK {
				requireRefusal(t, f.withProof(name, ""), fmt.Sprintf("must have %q", name))
			}
		}
	}
}

func TestPointsOffTheCurve(t *testing.T) {
	for i, id := range []ecc.ID{ecc.BN254, ecc.BLS12_381, ecc.BLS12_377, ecc.BW6_761} {
		f := samples()[kind{circuits.Groth16, curves[i]}]
		a := decode[[]string](get(f.proof, "pi_a"))
		requireRefusal(t, f.withProof("pi_a", encode([]string{a[0], plus(a[1], big.NewInt(1)), "1"})), "is not a point")
		requireRefusal(t, f.withProof("pi_a", `["0", "0", "1"]`), "is not a point")
		requireRefusal(t, f.withProof("pi_a", encode([]string{plus(a[0], id.BaseField()), a[1], "1"})),
			`"pi_a"[0] must be below`)
		requireRefusal(t, f.withProof("pi_a", encode([]string{a[0], plus(a[1], id.BaseField()), "1"})),
			`"pi_a"[1] must be below`)
	}
}

func TestPointsOutsideTheSubgroup(t *testing.T) {
	const message = "not in its subgroup"
	// The map to the twist leaves the cofactor in.
	var u bn254.E2
	u.SetOne()
	stray := g2Text(bn254.MapToCurve2(&u))
	requireRefusal(t, sample(circuits.Groth16).withProof("pi_b", stray), message)
	requireRefusal(t, sample(circuits.Groth16).withKey("vk_delta_2", stray), message)
	requireRefusal(t, sample(circuits.PLONK).withKey("X_2", stray), message)

	// (0, 2) has order 3 on y^2 = x^3 + 4, and (0, 1) on y^2 = x^3 + 1. (1, 0) has order 2 on y^2 = x^3 - 1.
	for curve, point := range map[string]string{
		"bls12381": `[0, 2, 1]`, "bls12377": `[0, 1, 1]`, "bw6761": `[1, 0, 1]`,
	} {
		requireRefusal(t, samples()[kind{circuits.Groth16, curve}].withProof("pi_c", point), message)
		requireRefusal(t, samples()[kind{circuits.PLONK, curve}].withProof("W_zeta", point), message)
	}
}

func TestDegenerateKeys(t *testing.T) {
	g, p := sample(circuits.Groth16), sample(circuits.PLONK)
	requireRefusal(t, g.withKey("vk_alpha_1", infinity1), "is the point at infinity")
	names := []string{"vk_beta_2", "vk_gamma_2", "vk_delta_2"}
	for i, name := range names {
		requireRefusal(t, g.withKey(name, infinity2), "is the point at infinity")
		requireRefusal(t, g.withKey(name, get(g.key, names[(i+1)%3])), "or its negative")
	}
	_, _, _, generator := bn254.Generators()
	opposite := g2Text(*new(bn254.G2Affine).Neg(&generator))
	requireRefusal(t, g.withKey("vk_gamma_2", g2Text(generator)).withKey("vk_delta_2", opposite),
		`"vk_delta_2" equals "vk_gamma_2"`)
	ic := decode[[][]string](get(g.key, "IC"))
	requireRefusal(t, g.withKey("IC", encode([][]string{ic[0], ic[1], {"0", "1", "0"}})),
		`"IC"[2] is the point at infinity`)
	requireRefusal(t, g.withKey("IC", encode([][]string{ic[0], ic[1], ic[1]})), `"IC"[2] equals "IC"[1]`)

	requireRefusal(t, p.withKey("X_2", infinity2), "is the point at infinity")
	requireRefusal(t, p.withKey("X_2", g2Text(generator)), "equals the generator")
	requireRefusal(t, p.withKey("X_2", opposite), "equals the generator")
	for _, name := range []string{"Ql", "S1", "S2", "S3"} {
		requireRefusal(t, p.withKey(name, infinity1), "is the point at infinity")
	}
}

func TestWhatCannotBeWritten(t *testing.T) {
	for _, x := range []*big.Int{nil, big.NewInt(-1)} {
		_, err := circuits.MarshalPublic([]*big.Int{x})
		require.ErrorAs(t, err, new(*circuits.InputError))
	}
	_, err := prooffile.MarshalKey(&snark.VerifyingKey{Public: prooffile.MaxPublic + 1}, false)
	require.ErrorContains(t, err, "at most 262144 public values")
	_, err = new(circuits.Proof).MarshalJSON()
	require.ErrorContains(t, err, "empty")
	_, err = new(circuits.VerifyingKey).MarshalJSON()
	require.ErrorContains(t, err, "empty")
}
