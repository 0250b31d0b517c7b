package prooffile_test

import (
	"context"
	"encoding/json"
	"math/big"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

var (
	backends = []circuits.Backend{circuits.Groth16, circuits.PLONK}
	curves   = []string{"bn128", "bls12381", "bls12377", "bw6761"}
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// files holds the three files of one proof.
type files struct{ key, public, proof []byte }

// prove proves that 35 has two factors which differ by 2.
func prove(opts circuits.Options) files {
	ctx := context.Background()
	source := must(os.ReadFile(testenv.Root("cmd", "llzkc", "testdata", "product.llzk")))
	circuit := must(circuits.Compile(ctx, "product.llzk", source, opts))
	witness := must(circuit.Witness(ctx, circuits.InputJSON("input", []byte(`[35, [5, 7]]`)),
		circuits.WitnessOptions{}))
	pk, vk, err := circuit.DevSetup(ctx)
	if err != nil {
		panic(err)
	}
	return files{must(vk.MarshalJSON()), must(circuits.MarshalPublic(witness.Public())),
		must(must(pk.Prove(ctx, witness)).MarshalJSON())}
}

type kind struct {
	backend circuits.Backend
	curve   string
}

var samples = sync.OnceValue(func() map[kind]files {
	all := map[kind]files{}
	for _, backend := range backends {
		for _, curve := range curves {
			all[kind{backend, curve}] = prove(circuits.Options{Backend: backend, Field: curve})
		}
	}
	return all
})

func sample(backend circuits.Backend) files { return samples()[kind{backend, "bn128"}] }

func forEachKind(t *testing.T, test func(*testing.T, kind, files)) {
	for k, f := range samples() {
		t.Run(string(k.backend)+"/"+k.curve, func(t *testing.T) { test(t, k, f) })
	}
}

func (f files) verify() error {
	key, err := circuits.ParseVerifyingKey("key.json", f.key)
	if err != nil {
		return err
	}
	public, err := circuits.ParsePublic("public.json", f.public)
	if err != nil {
		return err
	}
	proof, err := circuits.ParseProof("proof.json", f.proof)
	if err != nil {
		return err
	}
	return key.Verify(public, proof)
}

func (f files) withKey(name, text string) files {
	return files{set(f.key, name, text), f.public, f.proof}
}
func (f files) withProof(name, text string) files {
	return files{f.key, f.public, set(f.proof, name, text)}
}
func (f files) withPublic(text string) files { return files{f.key, []byte(text), f.proof} }
func requireFalse(t *testing.T, f files, why string) {
	require.ErrorAs(t, f.verify(), new(*circuits.FalseError), why)
}

func requireRefusal(t *testing.T, f files, message string) {
	t.Helper()
	err := f.verify()
	require.ErrorContains(t, err, message)
	require.ErrorAs(t, err, new(*circuits.InputError))
}

func decode[T any](text string) (x T) {
	if err := json.Unmarshal([]byte(text), &x); err != nil {
		panic(err)
	}
	return x
}

func encode[T any](x T) string { return string(must(json.Marshal(x))) }

func members(file []byte) map[string]json.RawMessage {
	return decode[map[string]json.RawMessage](string(file))
}

func get(file []byte, name string) string { return string(members(file)[name]) }

// set replaces a member, or removes it if text is empty.
func set(file []byte, name, text string) []byte {
	m := members(file)
	m[name] = json.RawMessage(text)
	if text == "" {
		delete(m, name)
	}
	return []byte(encode(m))
}

func integer(text string) *big.Int {
	x, _ := new(big.Int).SetString(text, 10)
	return x
}

func plus(text string, y *big.Int) string { return new(big.Int).Add(integer(text), y).String() }
