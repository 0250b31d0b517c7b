package manualtest_test

import (
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const modulePath = "github.com/llzkc/llzkc/"

// layers returns the folders of the table in docs/architecture.md, from the top.
func layers(t *testing.T) (folders []string) {
	_, section, found := strings.Cut(readPage(t, "docs/architecture.md"), "\n## The folders\n")
	require.True(t, found)
	section, _, _ = strings.Cut(section, "\n#")
	for _, match := range regexp.MustCompile("(?m)^\\| `([a-z/]+)/` \\|").FindAllStringSubmatch(section, -1) {
		folders = append(folders, match[1])
	}
	return folders
}

// layerOf returns the line of the table that names the nearest folder above a package, or -1.
func layerOf(folders []string, pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.Index(folders, pkg); i >= 0 {
			return i
		}
	}
	return -1
}

func TestImportsPointDownTheTableOfFolders(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	list.Dir = testenv.Root()
	output, err := list.Output()
	require.NoError(t, err)
	folders := layers(t)
	for line := range strings.Lines(string(output)) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], modulePath)
		layer := layerOf(folders, pkg)
		require.NotEqual(t, -1, layer, "%s is not in the table", pkg)
		for _, imported := range paths[1:] {
			dependency, isOurs := strings.CutPrefix(imported, modulePath)
			if !isOurs {
				continue
			}
			require.GreaterOrEqual(t, layerOf(folders, dependency), layer, "%s imports %s", pkg, dependency)
			if strings.HasPrefix(pkg, "internal/format/") {
				require.NotEqual(t, "lower", dependency, "%s imports the compiler", pkg)
			}
		}
	}
}

// Package circuittest imports testing, so the command must get the checks that they share from elsewhere. Only our own
// packages are held to this, since gnark imports testing itself.
func TestNoPackageOfTheCommandImportsTesting(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./cmd/llzkc")
	list.Dir = testenv.Root()
	output, err := list.Output()
	require.NoError(t, err)
	require.Contains(t, string(output), modulePath+"internal/suite ")
	for line := range strings.Lines(string(output)) {
		if paths := strings.Fields(line); strings.HasPrefix(paths[0], modulePath) {
			require.NotContains(t, paths[1:], "testing", paths[0])
		}
	}
}
