package interop_test

// These tests prove with the keys of snarkjs, from the generators of circom and from its sources.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func (f folder) file(name string) string { return filepath.Join(f.path, name) }

// circom compiles the folder's c.circom to c.r1cs, c.sym and c_js/c.wasm.
func (f folder) circom(flags ...string) {
	f.t.Helper()
	arguments := []string{testenv.NPM(f.t, "circom2", "cli.js"), f.file("c.circom"), "--r1cs", "--sym", "--wasm", "-o", f.path}
	cmd := exec.CommandContext(f.t.Context(), "node", append(arguments, flags...)...)
	cmd.Dir = "/" // this build of circom finds no file above its working folder
	output, err := cmd.CombinedOutput()
	require.NoError(f.t, err, "%s", output)
}

func kitFile(path ...string) string {
	return testenv.Root("internal", "format", "zkey", "testdata", filepath.Join(path...))
}

// kitConstraint is the one that a false input breaks.
const kitConstraint = "factors[0] * factors[1] === n;"

// kitGenerator returns the path of a generator for the kit's circuit, with a constraint in place of kitConstraint.
func kitGenerator(t *testing.T, level, constraint string) string {
	t.Helper()
	f := folder{t, t.TempDir()}
	f.write("c.circom", bytes.Replace(must(os.ReadFile(kitFile("kit.circom"))), []byte(kitConstraint), []byte(constraint), 1))
	f.circom(level)
	return f.file("c_js/c.wasm")
}

// zkeyFor returns the circuit's own key, or else the one at path.
func zkeyFor(t *testing.T, circuit *circuits.Circuit, path string) *circuits.ProvingKey {
	t.Helper()
	key, err := circuit.ProvingKey()
	if err != nil {
		key, err = circuit.OpenZKey(t.Context(), path)
	}
	require.NoError(t, err)
	return key
}

// A batchResult is a line of a batch's results.
type batchResult struct {
	Line   int
	Status string
	Error  string
	Proof  *circuits.Proof
}

// proveBatch proves some lines twice, and requires that the second run finds all of them done.
func proveBatch(t *testing.T, key *circuits.ProvingKey, lines ...string) map[int]batchResult {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.jsonl")
	for _, resumed := range []int{0, len(lines)} {
		summary, err := key.ProveBatch(t.Context(), "inputs", strings.NewReader(strings.Join(lines, "\n")), path,
			circuits.BatchOptions{})
		require.NoError(t, err)
		require.Equal(t, resumed, summary.Resumed)
	}
	results := map[int]batchResult{}
	for line := range bytes.Lines(must(os.ReadFile(path))) {
		var result batchResult
		require.NoError(t, json.Unmarshal(line, &result))
		results[result.Line] = result
	}
	return results
}

func TestProvingWithCircomsGenerator(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	zkey, rows, names := kitFile("bn254", "kit.zkey"), kitFile("bn254", "kit.r1cs"), kitFile("bn254", "kit.sym")
	theirKey := must(circuits.OpenVerifyingKey(kitFile("bn254", "verification_key.json")))
	public := []*big.Int{big.NewInt(1729), big.NewInt(35)}
	checking := kitGenerator(t, "--O2", kitConstraint)
	lax := kitGenerator(t, "--O2", "(factors[0] - 7) * factors[1] === 0;") // the same wires, and it takes any n
	cache := t.TempDir()
	for _, test := range []struct {
		name, circuit, wasm, names string
		failure, missing           string
	}{
		{"a key", zkey, checking, "", "line: 15", "--names"},
		{"a key with names", zkey, checking, names, "line: 15", `input "factors"`},
		{"rows", rows, checking, "", "line: 15", "--names"},
	} {
		t.Run(test.name, func(t *testing.T) {
			opts := circuits.Options{Wasm: test.wasm, Names: test.names, CacheDir: cache}
			var file bytes.Buffer
			require.NoError(t, must(circuits.CompileFile(t.Context(), test.circuit, opts)).Save(&file))
			circuit := must(circuits.Compile(t.Context(), "c.llzkc", file.Bytes(), circuits.Options{CacheDir: cache}))
			key := zkeyFor(t, circuit, zkey)
			results := proveBatch(t, key, `{"n": 35, "factors": [7, 5]}`, `{"n": 36, "factors": [7, 5]}`, `{"n": 35}`)
			require.NoError(t, theirKey.Verify(public, results[1].Proof))
			require.Equal(t, "false", results[2].Status)
			require.Contains(t, results[2].Error, test.failure)
			require.Equal(t, "error", results[3].Status)
			require.Contains(t, results[3].Error, test.missing)

			n, factors := []*big.Int{big.NewInt(35)}, []*big.Int{big.NewInt(7), big.NewInt(5)}
			byName := circuits.InputByName(map[string][]*big.Int{"n": n, "factors": factors})
			witness := must(circuit.Witness(t.Context(), byName, circuits.WitnessOptions{}))
			require.NoError(t, theirKey.Verify(public, must(key.Prove(t.Context(), witness))))

			signals := map[string][]*big.Int{}
			for path, value := range witness.Signals() {
				signals[path] = []*big.Int{value}
			}
			again, err := circuit.Witness(t.Context(), circuits.InputByName(signals), circuits.WitnessOptions{})
			require.NoError(t, err)
			require.NoError(t, again.Check(t.Context()))

			// Only the key shows that these are false, if it is the circuit.
			texts := map[string]string{}
			for path, values := range signals {
				texts[path] = strings.Replace(values[0].String(), "144", "145", 1) // the square
			}
			require.Equal(t, "false", proveBatch(t, key, string(must(json.Marshal(texts))))[1].Status)

			for _, input := range []circuits.Input{circuits.InputByPosition(n, factors), circuits.InputJSON("in", []byte("[35, [7, 5]]"))} {
				_, err = circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
				require.ErrorContains(t, err, "only the circom source says in which order")
			}
			withEmpty := circuits.InputJSON("in", []byte(`{"none": [], "n": 35, "factors": [7, 5]}`))
			_, err = circuit.Witness(t.Context(), withEmpty, circuits.WitnessOptions{})
			require.NoError(t, err)
			if test.names == "" {
				return
			}
			require.Equal(t, []circuits.InputPort{
				{Name: "n", Shape: []int{}, Public: true}, {Name: "factors", Shape: []int{2}},
			}, circuit.Inputs())
		})
	}

	t.Run("a generator of another circuit of the same size", func(t *testing.T) {
		input := circuits.InputJSON("in", []byte(`{"n": 36, "factors": [7, 5]}`))
		for path, failure := range map[string]string{zkey: "does not satisfy the key's constraints", rows: "kit.r1cs: row "} {
			circuit := must(circuits.CompileFile(t.Context(), path, circuits.Options{Wasm: lax, CacheDir: cache}))
			witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{ShowValues: true})
			if err == nil {
				_, err = zkeyFor(t, circuit, zkey).Prove(t.Context(), witness)
			}
			require.ErrorContains(t, err, "so it is the generator of another circuit")
			require.ErrorContains(t, err, failure)
			require.NotErrorAs(t, err, new(*circuits.FalseError))
		}
	})

	t.Run("a generator that does not fit", func(t *testing.T) {
		otherNames := filepath.Join(t.TempDir(), "other.sym")
		renamed := bytes.ReplaceAll(must(os.ReadFile(names)), []byte("factors"), []byte("parts"))
		require.NoError(t, os.WriteFile(otherNames, renamed, 0o600))
		for _, test := range []struct{ circuit, wasm, names, reason string }{
			{zkey, kitGenerator(t, "--O0", kitConstraint), "", "it gives 7 wires, not 6"},
			{kitFile("bls12381", "kit.zkey"), checking, "", "it computes over the prime 2188"},
			{zkey, checking, otherNames, "it takes other inputs than"},
			{kitFile("kit.circom"), checking, "", "llzkc computes this circuit's witness itself"},
		} {
			opts := circuits.Options{Wasm: test.wasm, Names: test.names, CacheDir: cache}
			_, err := circuits.CompileFile(t.Context(), test.circuit, opts)
			require.ErrorContains(t, err, test.reason)
		}
	})
}

const semaphoreInput = `{"secret": "123456789", "merkleProofLength": 2, "merkleProofIndex": 1, "message": "42", ` +
	`"scope": "7", "merkleProofSiblings": ["11", "22", "0", "0", "0", "0", "0", "0", "0", "0"]}`

// semaphore has circom compile Semaphore at depth 10, and returns llzkc's circuit of the same source in circom's order.
// llzkc gets a copy with other line ends, in which the anonymous components have other names.
func semaphore(f folder) *circuits.Circuit {
	t := f.t
	libraries := []string{
		testenv.NPM(t, "circomlib", "circuits"), testenv.NPM(t, "@zk-kit", "binary-merkle-root.circom", "src"),
	}
	source := must(os.ReadFile(testenv.NPM(t, "@semaphore-protocol", "circuits", "src", "semaphore.circom")))
	source = fmt.Appendln(source, "component main {public [message, scope]} = Semaphore(10);")
	f.write("c.circom", source)
	f.circom("--O2", "-l", libraries[0], "-l", libraries[1])
	f.write("windows.circom", bytes.ReplaceAll(source, []byte("\n"), []byte("\r\n")))
	opts := circuits.Options{IncludeDirs: libraries, Names: f.file("c.sym"), Optimization: circuits.O0}
	return must(circuits.CompileFile(t.Context(), f.file("windows.circom"), opts))
}

func TestSemaphoresWitnessIsCircoms(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	f := folder{t, t.TempDir()}
	fromSource := semaphore(f)
	f.write("input.json", []byte(semaphoreInput))
	f.snarkjs(true, "wtns calculate c_js/c.wasm input.json c.wtns")
	_, theirs := f.read("c.wtns")

	opts := circuits.Options{Wasm: f.file("c_js/c.wasm"), Optimization: circuits.O0}
	for _, circuit := range []*circuits.Circuit{fromSource, must(circuits.CompileFile(t.Context(), f.file("c.r1cs"), opts))} {
		witness := must(circuit.Witness(t.Context(), circuits.InputJSON(f.read("input.json")), circuits.WitnessOptions{}))
		var ours bytes.Buffer
		require.NoError(t, witness.WriteWTNS(&ours))
		require.True(t, bytes.Equal(theirs, ours.Bytes()), "the witness is not circom's")
	}

	// The source's rows give back the signals that circom removed, and so can check its witness.
	witness := must(fromSource.Witness(t.Context(), circuits.InputWTNS("c.wtns", theirs), circuits.WitnessOptions{}))
	require.NoError(t, witness.Check(t.Context()))
	theirs[len(theirs)-32] ^= 2
	_, err := fromSource.Witness(t.Context(), circuits.InputWTNS("c.wtns", theirs), circuits.WitnessOptions{})
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.ErrorContains(t, err, ".circom:")
}

// The package of Semaphore's keys has over 100 MB, so it is not among the pinned ones.
func TestSemaphoresPublishedKey(t *testing.T) {
	artifacts := os.Getenv("LLZKC_SEMAPHORE_DIR")
	if artifacts == "" {
		t.Skip("LLZKC_SEMAPHORE_DIR is not set; see docs/commands.md")
	}
	t.Parallel()
	f := folder{t, t.TempDir()}
	published := filepath.Join(artifacts, "semaphore-10")
	f.write("c.zkey", must(os.ReadFile(published+".zkey")))
	f.write("key.json", must(os.ReadFile(published+".json")))
	withGenerator := must(circuits.CompileFile(t.Context(), f.file("c.zkey"), circuits.Options{Wasm: published + ".wasm"}))
	var calls []call
	for _, circuit := range []*circuits.Circuit{withGenerator, semaphore(f)} {
		key := zkeyFor(t, circuit, f.file("c.zkey"))
		input := circuits.InputJSON("input.json", []byte(semaphoreInput))
		witness := must(circuit.Witness(t.Context(), input, circuits.WitnessOptions{}))
		f.write("public.json", must(circuits.MarshalPublic(witness.Public())))
		for _, proof := range []*circuits.Proof{must(key.Prove(t.Context(), witness)), proveBatch(t, key, semaphoreInput)[1].Proof} {
			f.write("proof.json", must(proof.MarshalJSON()))
			require.Contains(t, f.snarkjs(true, "groth16 verify key.json public.json proof.json"), "OK!")
			calls = append(calls, snarkjsCalls(witness.Public(), proof)...)
		}
	}
	checkOnEVM(t, f.snarkjsContract("c.zkey", calls...))
}
