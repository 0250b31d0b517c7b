package zkeyprover

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// must is for steps that other packages test.
func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// A kit is the files that circom and snarkjs made of one small circuit.
type kit struct {
	curve     string
	rows      *r1cs.System
	witness   r1cs.Assignment
	key       *zkey.Key
	verifying *snark.VerifyingKey // as snarkjs exported it
}

func (k kit) path(name string) string {
	return testenv.Root("internal", "format", "zkey", "testdata", k.curve, name)
}

func (k kit) read(name string) []byte { return must(os.ReadFile(k.path(name))) }

func load(data []byte) *zkey.Key {
	return must(must(zkey.Open(bytes.NewReader(data), int64(len(data)), limits.Limits{})).Load())
}

func bytesOf(t *testing.T, key *zkey.Key) []byte {
	var file bytes.Buffer
	require.NoError(t, key.Write(&file))
	return file.Bytes()
}

func newKit(curve string) kit {
	k := kit{curve: curve}
	k.rows = must(iden3.ReadR1CS(k.read("kit.r1cs")))
	k.witness = must(iden3.ReadWitness(k.read("kit.wtns"), k.rows.Pool))
	k.key = load(k.read("kit.zkey"))
	verifying, _, err := prooffile.ParseKey("key", k.read("verification_key.json"))
	k.verifying = must(verifying, err)
	return k
}

func forEachKit(t *testing.T, test func(*testing.T, kit)) {
	for _, curve := range []string{"bn254", "bls12381"} {
		t.Run(curve, func(t *testing.T) { test(t, newKit(curve)) })
	}
}

func verify(vk *snark.VerifyingKey, proof *snark.Proof, a r1cs.Assignment) error {
	return backend.Verify(vk, proof, a.Pool, a.Values[1:1+vk.Public])
}
