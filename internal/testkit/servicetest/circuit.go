// Package servicetest has what the tests of llzkd share: a circuit whose proofs take as long as a test likes, a client
// that holds every answer against the OpenAPI file, a log to read, and NATS.
package servicetest

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// source says that the prover knows two factors of n, and has the output n + 1. Its witness code counts up to rounds,
// and prints a secret.
const source = `pragma circom 2.1.0;
function count(rounds) {
    var counted = 0;
    while (counted < rounds) { counted++; }
    return counted;
}
template Product() {
    signal input n;
    signal input factors[2];
    signal input rounds;
    signal output next <== n + 1;
    log(factors[0]);
    factors[0] * factors[1] === n;
    signal counted <-- count(rounds);
    counted === rounds;
}
component main {public [n]} = Product();
`

// Inputs of that circuit.
const (
	FalseInput = `{"n": 7, "factors": [2, 3], "rounds": 0}`
	// EndlessInput keeps its worker busy until the job is ended from outside. It needs ManySteps.
	EndlessInput = `{"n": 6, "factors": [2, 3], "rounds": "1000000000000000"}`
)

// ManySteps is a limit on steps that takes about a minute to reach, so that a test which fails still ends.
const ManySteps = min(1<<33, math.MaxInt)

// Input returns a true input for n, which takes that many rounds.
func Input(n, rounds int) string {
	return fmt.Sprintf(`{"n": %d, "factors": [1, %d], "rounds": %d}`, n, n, rounds)
}

// Circuits returns a new folder with a key folder of that circuit under each name. Each has a setup of its own.
func Circuits(t testing.TB, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		SetUp(t, filepath.Join(dir, name), circuits.Options{})
	}
	return dir
}

// SetUp writes a key folder of that circuit.
func SetUp(t testing.TB, path string, opts circuits.Options) {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "product.circom", []byte(source), opts)
	require.NoError(t, err)
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	_, err = circuits.KeyFolder{Path: path}.Save(t.Context(), key)
	require.NoError(t, err)
}

// patience is how long a test waits for what must happen. It is long, so that a busy machine fails no test.
const patience = 2 * time.Minute

// Until waits for a condition. Unlike require.Eventually it runs the condition in the test's own goroutine, so that
// the condition may use require.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}
