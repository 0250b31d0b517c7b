// Package manualtest_test keeps the manual true: it runs the commands of the README and the
// tutorial, compares the command reference with the help, and follows the links.
package manualtest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A block is a fenced code block. Its opening fence has a language and then any marks.
type block struct {
	line     int
	language string
	marks    []string
	body     string
}

var fence = regexp.MustCompile("(?ms)^ *```([^\n]*)\n(.*?)^ *```$")

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(testenv.Root(page))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func blocks(text string) (found []block) {
	for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
		language, marks, _ := strings.Cut(text[at[2]:at[3]], " ")
		line := 1 + strings.Count(text[:at[0]], "\n")
		found = append(found, block{line, language, strings.Fields(marks), text[at[4]:at[5]]})
	}
	return found
}

// docPages lists the pages in docs, relative to the checkout.
func docPages(t *testing.T) (pages []string) {
	t.Helper()
	entries, err := os.ReadDir(testenv.Root("docs"))
	require.NoError(t, err)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".md" {
			pages = append(pages, "docs/"+entry.Name())
		}
	}
	require.NotEmpty(t, pages)
	return pages
}
