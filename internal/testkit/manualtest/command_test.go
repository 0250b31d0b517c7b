package manualtest_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	_ "github.com/llzkc/llzkc/internal/service" // so that a change in it, or in the library, ends a cached pass
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const natsServer = "github.com/nats-io/nats-server/v2"

// TestCommand installs the commands once, as the manual says, for the tests that need them.
func TestCommand(t *testing.T) {
	// The test cache sees the files that this process lists, and not those that go reads.
	for _, command := range []string{"llzkc", "llzkd"} {
		_, err := os.ReadDir(testenv.Root("cmd", command))
		require.NoError(t, err)
	}

	bin := t.TempDir()
	install := exec.CommandContext(t.Context(), "go", "install", "./cmd/llzkc", "./cmd/llzkd", natsServer)
	install.Dir, install.Env = testenv.Root(), append(os.Environ(), "GOBIN="+bin)
	output, err := install.CombinedOutput()
	require.NoError(t, err, "%s", output)
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("LLZKC_CACHE_DIR", t.TempDir())

	t.Run("reference", testReference)
	t.Run("README", func(t *testing.T) {
		runPage(t, "README.md", []string{
			"go install ./cmd/llzkc", // run above
			"go test ./...",          // this test is part of it
		})
	})
	t.Run("lookups", func(t *testing.T) { runPage(t, "docs/lookups.md", nil) })
	t.Run("architecture", func(t *testing.T) { runPage(t, "docs/architecture.md", nil) })
	t.Run("debugging", func(t *testing.T) { runPage(t, "docs/debugging.md", nil) })
	t.Run("testing", func(t *testing.T) { runPage(t, "docs/testing.md", nil) })
	t.Run("service", testServicePage)
	t.Run("service reference", testServiceReference)
	t.Run("tutorial", func(t *testing.T) {
		runPage(t, "docs/tutorial.md", []string{
			// Tests download nothing.
			"curl -fL -o powers.ptau https://storage.googleapis.com/zkevm/ptau/powersOfTau28_hez_final_08.ptau",
			"b2sum powers.ptau",
			"npm install --prefix . solc@0.8.30 @ethereumjs/evm@10.1.3 circom2@0.2.23 snarkjs@0.7.6",
		})
	})
}
