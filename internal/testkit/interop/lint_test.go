package interop_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// misusesIn returns the kind and the path of each finding about the way in which a circuit uses its parts.
func misusesIn(t *testing.T, source []byte, includeDirs ...string) (found []string) {
	t.Helper()
	opts := circuits.Options{IncludeDirs: includeDirs, Optimization: circuits.O0}
	report := must(must(circuits.Compile(t.Context(), "c.circom", source, opts)).Lint(t.Context(), nil))
	for _, f := range report.Findings {
		switch f.Kind {
		case "unused-output", "ineffective-range-check", "unbounded-comparison":
			found = append(found, f.Kind+" "+f.Path)
		}
	}
	return found
}

func TestLintIsQuietOnSemaphoreUntilACheckIsDropped(t *testing.T) {
	libraries := []string{
		testenv.NPM(t, "circomlib", "circuits"), testenv.NPM(t, "@zk-kit", "binary-merkle-root.circom", "src"),
	}
	source := must(os.ReadFile(testenv.NPM(t, "@semaphore-protocol", "circuits", "src", "semaphore.circom")))
	source = append(source, "component main {public [message, scope]} = Semaphore(20);"...)
	require.Empty(t, misusesIn(t, source, libraries...))

	careless := bytes.Replace(source, []byte("isLessThan.out === 1;"), nil, 1)
	require.Equal(t, []string{"unused-output main.isLessThan.out"}, misusesIn(t, careless, libraries...))
}

func TestLintIsQuietOnTheRSAOfZKEmail(t *testing.T) {
	const source = `pragma circom 2.1.6;
		include "@zk-email/circuits/lib/rsa.circom";
		component main {public [modulus]} = RSAVerifier65537(121, 17);`
	require.Empty(t, misusesIn(t, []byte(source), testenv.NPM(t)))
}
