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
	folders := layers(t)
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...") {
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
	lines := goList(t, "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./cmd/llzkc")
	require.Contains(t, strings.Join(lines, "\n"), modulePath+"internal/suite ")
	for _, line := range lines {
		if paths := strings.Fields(line); strings.HasPrefix(paths[0], modulePath) {
			require.NotContains(t, paths[1:], "testing", paths[0])
		}
	}
}

// goList returns the lines that "go list" prints.
func goList(t *testing.T, args ...string) []string {
	list := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	list.Dir = testenv.Root()
	output, err := list.Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestTheServiceUsesOnlyPackageCircuits(t *testing.T) {
	imports := goList(t, "-f", `{{join .Imports "\n"}}`, "./cmd/llzkd", "./internal/service/...")
	require.Contains(t, imports, modulePath+"circuits")
	for _, imported := range imports {
		if ours, isOurs := strings.CutPrefix(imported, modulePath); isOurs && ours != "circuits" {
			require.True(t, strings.HasPrefix(ours, "internal/service"), "the service imports %s", ours)
		}
	}
}

func TestOnlyTheServiceLinksNATSAndPrometheus(t *testing.T) {
	isOfService := regexp.MustCompile(`^github.com/(nats-io|prometheus)/`).MatchString
	require.True(t, slices.ContainsFunc(goList(t, "-deps", "./cmd/llzkd"), isOfService))
	require.False(t, slices.ContainsFunc(goList(t, "-deps", "./cmd/llzkc", "./circuits/..."), isOfService))
}
