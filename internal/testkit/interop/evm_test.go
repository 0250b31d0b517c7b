package interop_test

import (
	"bytes"
	"encoding/json"
	"math/big"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// What a call can give.
const (
	returnsTrue    = "0000000000000000000000000000000000000000000000000000000000000001"
	returnsFalse   = "0000000000000000000000000000000000000000000000000000000000000000"
	returnsNothing = ""
	reverts        = "revert"
	runsOutOfGas   = "out of gas"
)

// A contract is Solidity source, the name of what to deploy from it, and the calls to make.
type contract struct {
	Source   string `json:"source"`
	Name     string `json:"name"`
	Optimize bool   `json:"optimize"`
	Calls    []call `json:"calls"`
}

// A call is calldata and the result that it must give.
type call struct {
	about string
	Data  []byte `json:"data"`
	Gas   int    `json:"gas"` // 0 for as much as a transaction can have
	want  string
}

// checkOnEVM compiles and deploys the contracts, and checks the results of their calls. Starting the compiler takes
// seconds, so give it all contracts of a test at once.
func checkOnEVM(t *testing.T, contracts ...contract) {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "node", "testdata/evm.cjs", filepath.Dir(testenv.NPM(t)))
	cmd.Stdin = bytes.NewReader(must(json.Marshal(contracts)))
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	var outcomes [][]struct {
		Result string
		Gas    int
	}
	require.NoError(t, json.Unmarshal(output, &outcomes))
	for i, c := range contracts {
		for k, call := range c.Calls {
			got := outcomes[i][k]
			t.Logf("contract %d, %s: %s: %d gas", i, c.Name, call.about, got.Gas)
			assert.Equal(t, call.want, got.Result, "contract %d, %s: %s", i, c.Name, call.about)
		}
	}
}

// snarkjsContract has snarkjs write the verifier of a .zkey, whose path is absolute or in the folder.
func (f folder) snarkjsContract(zkey string, calls ...call) contract {
	f.t.Helper()
	f.snarkjs(true, "zkey export solidityverifier "+zkey+" their_verifier.sol")
	_, source := f.read("their_verifier.sol")
	return contract{Source: string(source), Name: "Groth16Verifier", Optimize: true, Calls: calls}
}

// snarkjsCalls are our calls for snarkjs's ABI: the proof holds for the public values, and not for others.
func snarkjsCalls(public []*big.Int, proof *circuits.Proof) []call {
	calldata := func(public []*big.Int) []byte { return must(circuits.CalldataWith(public, proof, circuits.SnarkjsABI)) }
	return []call{
		{about: "a good proof", Data: calldata(public), want: returnsTrue},
		{about: "another public value", Data: calldata(changed(public)), want: returnsFalse},
	}
}
