package manualtest_test

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors gives the names that GitHub gives to a page's headings.
func anchors(text string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func brokenLinks(t *testing.T, page, text string) (broken []string) {
	prose := codeSpan.ReplaceAllString(fence.ReplaceAllString(text, ""), "")
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		if strings.Contains(match[1], "://") {
			continue
		}
		file, anchor, _ := strings.Cut(match[1], "#")
		target := page
		if file != "" {
			target = path.Join(path.Dir(page), file)
		}
		_, err := os.Stat(testenv.Root(target))
		if err != nil || strings.HasPrefix(target, "../") || anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
			broken = append(broken, match[1])
		}
	}
	return broken
}

func TestLinksResolve(t *testing.T) {
	for _, page := range append(docPages(t), "README.md") {
		assert.Empty(t, brokenLinks(t, page, readPage(t, page)), page)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	text := "[a](../go.mod) [b](absent.md) [c](../README.md#limits) [d](#absent) `x[0](y)` [e](https://example.com)"
	assert.Equal(t, []string{"absent.md", "#absent"}, brokenLinks(t, "docs/tutorial.md", text))
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readPage(t, "README.md")
	for _, page := range docPages(t) {
		assert.True(t, strings.Contains(readme, "]("+page+") |"), "the README's table lacks %s", page)
	}
}
