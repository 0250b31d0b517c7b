package zkeyprover

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A job asks testdata/snarkjs.cjs to prove with a key, to export its verifying key, and to verify a proof of ours.
type job struct {
	Key, Witness []byte
	Proof        json.RawMessage
}

type answer struct {
	Proof, VerifyingKey json.RawMessage
	AcceptsOurProof     bool
}

// askSnarkjs does all jobs in one process, since snarkjs takes long to start.
func askSnarkjs(t *testing.T, jobs []job) (answers []answer) {
	output := filepath.Join(t.TempDir(), "answers.json")
	cmd := exec.CommandContext(t.Context(), "node", "testdata/snarkjs.cjs", testenv.NPM(t, "snarkjs"), output)
	cmd.Stdin = bytes.NewReader(must(json.Marshal(jobs)))
	log, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", log)
	require.NoError(t, json.Unmarshal(must(os.ReadFile(output)), &answers))
	require.Len(t, answers, len(jobs))
	return answers
}

func TestSnarkjsAndLlzkcProveForEachOther(t *testing.T) {
	testenv.NPM(t)
	forEachKit(t, func(t *testing.T, k kit) {
		var jobs []job
		var keys []*snark.VerifyingKey
		var witnesses []r1cs.Assignment
		add := func(file []byte, vk *snark.VerifyingKey, a r1cs.Assignment) {
			var wtns bytes.Buffer
			require.NoError(t, iden3.WriteWitness(&wtns, a))
			proof := must(prooffile.MarshalProof(must(Prove(t.Context(), load(file), a))))
			jobs = append(jobs, job{Key: file, Witness: wtns.Bytes(), Proof: proof})
			keys, witnesses = append(keys, vk), append(witnesses, a)
		}
		add(k.read("kit.zkey"), k.verifying, k.witness)
		for _, shape := range edgeShapes() {
			s, a := randomSystem(k, shape.wires, shape.public, shape.rows)
			key, vk := export(t, s)
			add(bytesOf(t, key), vk, a)
		}
		add(k.read("kit.zkey"), k.verifying, with(k.witness, 3, 2))

		for i, answer := range askSnarkjs(t, jobs) {
			isTrue := i < len(jobs)-1
			require.Equal(t, isTrue, answer.AcceptsOurProof, "job %d", i)
			theirs := must(prooffile.ParseProof("proof", answer.Proof))
			require.Equal(t, isTrue, verify(keys[i], theirs, witnesses[i]) == nil, "job %d", i)
			exported, _, err := prooffile.ParseKey("key", answer.VerifyingKey)
			require.NoError(t, err)
			require.Equal(t, must(prooffile.MarshalKey(keys[i], false)), must(prooffile.MarshalKey(exported, false)))
		}
	})
}
