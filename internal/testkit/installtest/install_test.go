// Package installtest uses llzkc as others get it: from a git repository, through the go command.
package installtest

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const module, version = "github.com/llzkc/llzkc", "v0.0.1"

func TestUseFromOutsideTheCheckout(t *testing.T) {
	if !testenv.Long() {
		t.Skip("builds gnark once more; set LLZKC_LONG_TESTS")
	}
	run := func(dir string, command ...string) string {
		t.Helper()
		cmd, stderr := exec.CommandContext(t.Context(), command[0], command[1:]...), new(strings.Builder)
		cmd.Dir, cmd.Stderr = dir, stderr
		stdout, err := cmd.Output()
		require.NoError(t, err, "%s: %s", command, stderr)
		return strings.TrimSpace(string(stdout))
	}
	root, repository, home := testenv.Root(), t.TempDir(), t.TempDir()
	write := func(path, text string) {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	}
	fileURL := func(path string) string {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}

	// The made-up version must not enter the real module cache, so that only serves as a proxy. With
	// -trimpath the build cache does not depend on where the temporary one is.
	downloads := filepath.Join(run(root, "go", "env", "GOMODCACHE"), "cache", "download")
	for name, value := range map[string]string{
		"GOPROXY":             fileURL(downloads) + "," + run(root, "go", "env", "GOPROXY"),
		"GOMODCACHE":          filepath.Join(home, "modules"),
		"GOBIN":               filepath.Join(home, "bin"),
		"GOFLAGS":             "-mod=mod -modcacherw -trimpath",
		"GOPRIVATE":           module,
		"GOSUMDB":             "off",
		"GOWORK":              "off",
		"GIT_CONFIG_GLOBAL":   filepath.Join(home, "gitconfig"),
		"GIT_CONFIG_NOSYSTEM": "1",
		"GIT_ALLOW_PROTOCOL":  "file",
	} {
		t.Setenv(name, value)
	}
	write(os.Getenv("GIT_CONFIG_GLOBAL"), fmt.Sprintf("[url %q]\ninsteadOf = https://%s\n[user]\nname = test\nemail = test@example.invalid\n", fileURL(repository), module))
	run(repository, "git", "init", "--quiet")
	run(root, "git", "--git-dir", filepath.Join(repository, ".git"), "--work-tree", root, "add", ".")
	run(repository, "git", "commit", "--quiet", "--message", "Copy the tree")
	run(repository, "git", "tag", version)

	project := t.TempDir()
	require.NoError(t, os.CopyFS(project, os.DirFS(filepath.Join("testdata", "consumer"))))
	require.NoError(t, os.CopyFS(filepath.Join(project, "circuit"), os.DirFS(testenv.Root("testdata", "cases", "include_alias"))))
	want, err := os.ReadFile(filepath.Join(project, "circuit", "output.json"))
	require.NoError(t, err)

	write(filepath.Join(project, "go.mod"), fmt.Sprintf("module example.test/consumer\n\nrequire %s %s\n", module, version))
	run(project, "go", "build", "-o", os.Getenv("GOBIN")+string(filepath.Separator), ".")
	require.JSONEq(t, string(want), run(home, filepath.Join(os.Getenv("GOBIN"), "consumer")))

	run(home, "go", "install", module+"/cmd/llzkc@"+version)
	llzkc := filepath.Join(os.Getenv("GOBIN"), "llzkc")
	run(project, llzkc, "setup", "circuit/circuit.llzk", "--dev", "-o", "keys")
	require.JSONEq(t, string(want), run(project, llzkc, "prove", "circuit/circuit.llzk", "circuit/input.json", "--keys", "keys", "-o", "out"))
	run(project, llzkc, "verify", "keys/verification_key.json", "out/public.json", "out/proof.json")
}
