package prooffile_test

import (
	"bytes"
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/field"
)

func TestRoundTrip(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, f files) {
		require.NoError(t, f.verify())
		require.JSONEq(t, `["2", "35"]`, string(f.public))
		require.Equal(t, `"`+k.curve+`"`, get(f.key, "curve"))
		key := must(circuits.ParseVerifyingKey("key", f.key))
		require.True(t, key.IsDev())
		require.Equal(t, f.key, must(key.MarshalJSON()))
		require.Equal(t, f.proof, must(must(circuits.ParseProof("proof", f.proof)).MarshalJSON()))
		require.False(t, must(circuits.ParseVerifyingKey("key", set(f.key, "dev", ""))).IsDev())
	})
}

func TestInsideALargerDocument(t *testing.T) {
	type request struct {
		Key   *circuits.VerifyingKey
		Proof *circuits.Proof
	}
	f := sample(circuits.PLONK)
	r := decode[request](encode(request{must(circuits.ParseVerifyingKey("key", f.key)),
		must(circuits.ParseProof("proof", f.proof))}))
	require.NoError(t, r.Key.Verify([]*big.Int{big.NewInt(2), big.NewInt(35)}, r.Proof))
	require.ErrorAs(t, json.Unmarshal([]byte(`{"Proof": {}}`), &r), new(*circuits.InputError))
	require.ErrorAs(t, json.Unmarshal([]byte(`{"Key": {}}`), &r), new(*circuits.InputError))
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	f := sample(circuits.Groth16)
	for name, save := range map[string]func([]byte) []byte{
		"BOM": func(b []byte) []byte { return append([]byte("\uFEFF"), b...) },
		"CRLF": func(b []byte) []byte {
			return append([]byte("\r\n"), bytes.ReplaceAll(b, []byte("\n"), []byte(" \r\n"))...)
		},
		"UTF-16": func(b []byte) []byte {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(b))
		},
	} {
		require.NoError(t, files{save(f.key), save(f.public), save(f.proof)}.verify(), name)
	}
	require.NoError(t, f.withPublic(`[ 2 , "0x23" ]`).verify())
	require.NoError(t, f.withProof("curve", "").verify())
	require.NoError(t, f.withKey("curve", `"BN254"`).withProof("curve", `"alt_bn128"`).verify())
}

func TestPublicValuesAreBound(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, f files) {
		p := must(field.Named(k.curve)).Prime()
		requireFalse(t, f.withPublic(`["2", "36"]`), "changed")
		requireFalse(t, f.withPublic(`["35", "2"]`), "swapped")
		requireFalse(t, f.withPublic(encode([]string{"2", plus("-1", p)})), "p-1 is in range")
		requireRefusal(t, f.withPublic(encode([]string{"2", p.String()})), "below the field's prime")
		requireRefusal(t, f.withPublic(encode([]string{"2", plus("35", p)})),
			"index 1 must be at least 0 and below the field's prime")
		requireRefusal(t, f.withPublic(encode([]string{"2", plus("35", new(big.Int).Neg(p))})), "must not be negative")
	})
}

func TestProofsOfOtherKinds(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, f files) {
		for other, g := range samples() {
			if other != k {
				requireRefusal(t, files{f.key, f.public, g.proof}, "but the key is for")
			}
		}
	})
}

// Each point and each evaluation must count. With unset pairing lines, PLONK's opening points would not.
func TestReplacedPartsOfAProof(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, f files) {
		other := get(f.key, "vk_alpha_1") + get(f.key, "S1")
		replaced := 0
		for name := range members(f.proof) {
			switch {
			case name == "protocol" || name == "curve":
				continue
			case name == "pi_b":
				requireFalse(t, f.withProof(name, get(f.key, "vk_beta_2")), name)
			case strings.HasPrefix(name, "eval_"):
				requireFalse(t, f.withProof(name, `"1"`), name)
			default:
				requireFalse(t, f.withProof(name, other), name)
				requireFalse(t, f.withProof(name, infinity1), name)
			}
			replaced++
		}
		require.Equal(t, map[circuits.Backend]int{circuits.Groth16: 3, circuits.PLONK: 16}[k.backend], replaced)
		if k.backend == circuits.PLONK {
			requireFalse(t, f.withProof("W_zeta", other).withProof("W_zeta_omega", other), "both openings")
		}
	})
}

func TestKeysCannotSupplyWhatIsDerived(t *testing.T) {
	require.NoError(t, sample(circuits.Groth16).withKey("vk_alphabeta_12", `[]`).verify())
	f := sample(circuits.PLONK).withKey("Lines", `[]`).withKey("w", `"1"`)
	require.NoError(t, f.verify())
	requireFalse(t, f.withProof("W_zeta", get(f.key, "S1")), "opening")
}
