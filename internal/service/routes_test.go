package service_test

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/servicetest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const prime = "21888242871839275222246405745257275088548364400416034343698204186575808495617"

func TestProvesByWaitingAndByPolling(t *testing.T) {
	config := serverConfig(t)
	servicetest.SetUp(t, filepath.Join(config.Circuits, "with plonk"), circuits.Options{Backend: circuits.PLONK})
	s := start(t, config)
	assert.Contains(t, s.log.String(), "these are development keys")

	waited := s.Prove("product", servicetest.Input(6, 0))
	servicetest.RequireProof(t, config.Circuits, waited, 6)
	assert.JSONEq(t, `{"next": "7"}`, string(waited.Outputs))
	assert.Equal(t, waited.Body, s.Do(http.StatusOK, "GET", waited.Header.Get("Location"), "").Body)

	polled := s.Result(s.Submit("with%20plonk", servicetest.Input(8, 0)))
	assert.Equal(t, "with plonk", polled.Circuit)
	servicetest.RequireProof(t, config.Circuits, polled, 8)

	failed := s.Prove("product", servicetest.FalseInput)
	assert.Equal(t, "false", failed.Status)
	assert.Contains(t, failed.Error, "product.circom:13:")

	s.AwaitMetric("llzkd_jobs_ended_total", 3)
	s.AwaitMetric("llzkd_queue_jobs", 0)
	assert.EqualValues(t, 3, s.Metric("llzkd_jobs_accepted_total"))
	assert.EqualValues(t, 2, s.Metric("llzkd_proof_seconds_count"))
}

func TestResultsHaveTheKeysOfABatch(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	key, err := circuits.KeyFolder{Path: filepath.Join(config.Circuits, "product")}.Open(t.Context(), circuits.Options{})
	require.NoError(t, err)
	for _, input := range []string{servicetest.Input(6, 0), servicetest.FalseInput} {
		path := filepath.Join(t.TempDir(), "results.jsonl")
		_, err := key.ProveBatch(t.Context(), "input", strings.NewReader(input), path, circuits.BatchOptions{})
		require.NoError(t, err)
		line, err := os.ReadFile(path)
		require.NoError(t, err)
		var ofBatch, ofService map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(line, &ofBatch))
		require.NoError(t, json.Unmarshal([]byte(s.Prove("product", input).Body), &ofService))

		wanted := append(slices.Collect(maps.Keys(ofBatch)), "id", "circuit")
		assert.ElementsMatch(t, wanted, slices.Collect(maps.Keys(ofService)))
		for _, name := range []string{"line", "status", "key", "outputs", "public"} {
			assert.Equal(t, string(ofBatch[name]), string(ofService[name]), name)
		}
	}
}

func TestTakesEveryKindOfInput(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	circuit, err := circuits.CompileFile(t.Context(), filepath.Join(config.Circuits, "product", "circuit.llzkc"), circuits.Options{})
	require.NoError(t, err)
	witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte(servicetest.Input(6, 0))), circuits.WitnessOptions{})
	require.NoError(t, err)
	var wtns bytes.Buffer
	require.NoError(t, witness.WriteWTNS(&wtns))
	for _, input := range []string{`[6, [2, 3], 0]`, "\ufeff" + servicetest.Input(6, 0) + "\r\n", wtns.String()} {
		servicetest.RequireProof(t, config.Circuits, s.Prove("product", input), 6)
	}

	unreduced := `{"n": 6, "factors": [2, 3], "rounds": "` + prime + `"}`
	assert.Contains(t, s.Do(http.StatusBadRequest, "POST", proofs, unreduced).Error, "?reduce=true")
	servicetest.RequireProof(t, config.Circuits, s.Do(http.StatusOK, "POST", proofs+"?reduce=true&wait=2m", unreduced), 6)
}

func TestProvesWithTheFilesOfCircomAndSnarkjs(t *testing.T) {
	kit := testenv.Root("internal", "format", "zkey", "testdata")
	config := serverConfig(t)
	dir := filepath.Join(config.Circuits, "kit")
	require.NoError(t, os.Mkdir(dir, 0o700))
	circom := exec.CommandContext(t.Context(), "node", testenv.NPM(t, "circom2", "cli.js"),
		filepath.Join(kit, "kit.circom"), "--O2", "--wasm", "--sym", "-o", dir)
	circom.Dir = dir
	output, err := circom.CombinedOutput()
	require.NoError(t, err, "%s", output)
	zkey, err := os.ReadFile(filepath.Join(kit, "bn254", "kit.zkey"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kit.zkey"), zkey, 0o600))
	s := start(t, config)

	result := s.Prove("kit", `{"n": 35, "factors": [7, 5]}`)
	require.JSONEq(t, `["1729", "35"]`, string(result.Public))
	ofSnarkjs, err := circuits.OpenVerifyingKey(filepath.Join(kit, "bn254", "verification_key.json"))
	require.NoError(t, err)
	public, err := circuits.ParsePublic("public", result.Public)
	require.NoError(t, err)
	proof, err := circuits.ParseProof("proof", result.Proof)
	require.NoError(t, err)
	require.NoError(t, ofSnarkjs.Verify(public, proof))

	assert.Equal(t, "false", s.Prove("kit", `{"n": 36, "factors": [7, 5]}`).Status)
	for input, reason := range map[string]string{`{"n": 35, "factors": [7]}`: "factors", `{}`: "missing"} {
		assert.Contains(t, s.Do(http.StatusBadRequest, "POST", "/v1/circuits/kit/proofs", input).Error, reason)
	}
	assert.Contains(t, s.Do(http.StatusOK, "GET", "/v1/circuits/kit", "").Body, `{"name":"factors","shape":[2],"public":false}`)
}

func TestDescribesItsCircuits(t *testing.T) {
	config := serverConfig(t)
	s := start(t, config)
	one := s.Do(http.StatusOK, "GET", "/v1/circuits/product", "")
	assert.Contains(t, one.Body, `"dev":true,"inputs":[{"name":"n","shape":[],"public":true},`+
		`{"name":"factors","shape":[2],"public":false},{"name":"rounds","shape":[],"public":false}]`)
	assert.JSONEq(t, `{"circuits": [`+one.Body+`]}`, s.Do(http.StatusOK, "GET", "/v1/circuits", "").Body)

	stored, err := os.ReadFile(filepath.Join(config.Circuits, "product", "verification_key.json"))
	require.NoError(t, err)
	assert.JSONEq(t, string(stored), s.Do(http.StatusOK, "GET", "/v1/circuits/product/verification-key", "").Body)
	assert.Contains(t, s.Do(http.StatusOK, "GET", "/openapi.yaml", "").Body, "/v1/circuits/{name}/proofs:")
}

func TestVerifies(t *testing.T) {
	config := serverConfig(t)
	config.Circuits = servicetest.Circuits(t, "product", "other")
	s := start(t, config)
	result := s.Prove("product", servicetest.Input(6, 0))
	const route = "/v1/circuits/product/verify"
	with := func(members string) string { return `{"proof": ` + string(result.Proof) + `, ` + members + `}` }

	assert.JSONEq(t, `{"valid": true}`, s.Do(http.StatusOK, "POST", route, result.Body).Body)
	assert.JSONEq(t, `{"valid": false}`, s.Do(http.StatusOK, "POST", route, with(`"public": ["8", "7"]`)).Body)
	assert.JSONEq(t, `{"valid": false}`, s.Do(http.StatusOK, "POST", "/v1/circuits/other/verify", result.Body).Body)
	for body, reason := range map[string]string{
		with(`"public": ["7"]`):                            "the circuit has 2",
		with(`"public": ["7", "` + prime + `"]`):           "prime",
		with(`"public": ["8", "7"], "public": ["7", "6"]`): "no key twice",
		with(`"public": ["7", "6"], "Public": ["8", "7"]`): "no key twice",
		with(`"publicSignals": ["7", "6"]`):                "with public and proof",
		with(`"public": ["7", "6"]`) + `{"public": ["8"]}`: "one JSON object",
		with(`"public": ["7", "6"],`):                      "not valid JSON: invalid character '}'",
		`[]`:                                               "one JSON object",
		`{"public": ["7", "6"], "proof": {}}`:              "proof:",
		``:                                                 "one JSON object",
	} {
		assert.Contains(t, s.Do(http.StatusBadRequest, "POST", route, body).Error, reason)
	}
}

func TestRefusesWhatIsMalformed(t *testing.T) {
	config := serverConfig(t)
	config.MaxBody = 100
	s := start(t, config)
	good := servicetest.Input(6, 0)
	for _, c := range []struct {
		code                       int
		method, path, body, reason string
	}{
		{400, "POST", proofs, ``, "empty"},
		{400, "POST", proofs, `{"n": 6,`, "input:1:8: not valid JSON"},
		{400, "POST", proofs, `{"n": 6, "rounds": 0}`, "factors"},
		{400, "POST", proofs, `{"n": 6, "factors": [2], "rounds": 0}`, "factors"},
		{400, "POST", proofs, `{"n": 6, "factors": [2, 3], "rounds": 0, "extra": 1}`, "extra"},
		{400, "POST", proofs, "wtns\x02\x00", "input"},
		{400, "POST", proofs + "?wait=30", good, "with a unit"},
		{400, "POST", proofs + "?wait=-1s", good, "with a unit"},
		{400, "POST", proofs + "?wiat=1s", good, "only wait and reduce"},
		{400, "POST", proofs + "?wait=1s&wait=2s", good, "once"},
		{400, "POST", proofs + "?reduce=maybe", good, "true or false"},
		{400, "GET", "/v1/proofs/ABC?reduce=true", "", "only wait"},
		{413, "POST", proofs, good + strings.Repeat(" ", 100), "more than 100 bytes"},
		{404, "POST", "/v1/circuits/sum/proofs", good, "no such circuit"},
		{404, "POST", "/v1/circuits/sum/verify", good, "no such circuit"},
		{404, "GET", "/v1/circuits/sum", "", "no such circuit"},
		{404, "GET", "/v1/circuits/sum/verification-key", "", "no such circuit"},
		{404, "GET", "/v1/proofs/ABC?wait=5m", "", "no such job"},
		{404, "DELETE", "/v1/proofs/ABC", "", "no such job"},
		{404, "GET", "/v2/circuits", "", "no such route"},
		{405, "GET", proofs, "", "takes POST"},
	} {
		assert.Contains(t, s.Do(c.code, c.method, c.path, c.body).Error, c.reason, "%s %s %s", c.method, c.path, c.body)
	}
	assert.Contains(t, s.Do(400, "POST", proofs, good, "Content-Encoding", "gzip").Error, "Content-Encoding")
	assert.Contains(t, s.Do(400, "POST", proofs, good, "Idempotency-Key", strings.Repeat("k", 256)).Error, "at most 255")

	unannounced := s.Request("POST", proofs, "")
	unannounced.Body, unannounced.ContentLength = io.NopCloser(strings.NewReader(strings.Repeat(" ", 101))), -1
	assert.Contains(t, s.Send(413, unannounced).Error, "more than 100 bytes")

	assert.Zero(t, s.Metric("llzkd_jobs_accepted_total"))
	servicetest.RequireProof(t, config.Circuits, s.Prove("product", good+strings.Repeat(" ", 100-len(good))), 6)
}
