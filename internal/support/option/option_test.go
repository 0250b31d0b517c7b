package option_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func TestAsFlags(t *testing.T) {
	message := "raise " + string(option.Steps) + ", or leave out " + string(option.Field)
	require.Equal(t, "raise --max-steps, or leave out --field", option.AsFlags(message))
}

func TestAsTestKeys(t *testing.T) {
	message := "raise " + string(option.Steps) + ", or leave out " + string(option.Field)
	require.Equal(t, `raise Options.Limits.Steps, or leave out "field"`, option.AsTestKeys(message))
}

// A message of the library that names a flag would puzzle a Go caller, who has no flags.
func TestOnlyThisPackageSpellsFlags(t *testing.T) {
	flag := regexp.MustCompile(`"[^"]*(--(max-|main|public|field|semantics|reduce|revision|backend|sym)|[ "]-[OI]\b)[^"]*"`)
	// These flags are llzkd's alone, and no Go caller can reach the service that names them.
	withoutServiceFlags := strings.NewReplacer("--max-body", "", "--max-queue-size", "")
	for _, folder := range []string{"circuits", "internal", "ir", "lower"} {
		err := filepath.WalkDir(testenv.Root(folder), func(path string, _ fs.DirEntry, err error) error {
			isLibrary := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
			isForTests := strings.HasPrefix(path, testenv.Root("internal", "testkit")) // which spells circom's flags
			if err != nil || !isLibrary || isForTests || filepath.Base(path) == "option.go" {
				return err
			}
			source, err := os.ReadFile(path)
			for line := range strings.Lines(string(source)) {
				code, _, _ := strings.Cut(line, "//")
				if strings.HasPrefix(path, testenv.Root("internal", "service")) {
					code = withoutServiceFlags.Replace(code)
				}
				require.NotRegexp(t, flag, code, path)
			}
			return err
		})
		require.NoError(t, err)
	}
}
