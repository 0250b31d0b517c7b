package manualtest_test

import (
	"encoding/json"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

var (
	commandList = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
	listed      = regexp.MustCompile(`(?m)^  (\S+)`)
	helpFlag    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)`)
	shownFlag   = regexp.MustCompile("[` \\[(](--?[A-Za-z][\\w-]*)")
)

func llzkc(t *testing.T, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "llzkc", args...).Output()
	require.NoError(t, err, "llzkc %v", args)
	return output
}

// section returns the text under a heading of the command reference, up to the next heading.
func section(t *testing.T, title string) string {
	t.Helper()
	_, rest, found := strings.Cut(readPage(t, "docs/commands.md"), "# "+title+"\n")
	assert.True(t, found, "docs/commands.md has no heading %q", title)
	text, _, _ := strings.Cut(rest, "\n#")
	return text
}

func flagsIn(text string) (flags []string) {
	for _, match := range shownFlag.FindAllStringSubmatch(text, -1) {
		flags = append(flags, match[1])
	}
	return flags
}

func testReference(t *testing.T) {
	// The help of a command leaves out the limit flags, which have a topic of their own.
	limits := flagsIn(string(llzkc(t, "help", "limits")))
	require.NotEmpty(t, limits)
	assert.Subset(t, flagsIn(section(t, "Limit flags")), limits)

	existing := append(checkHelp(t, nil, flagsIn(section(t, "Shared flags"))), limits...)
	reference, _, _ := strings.Cut(readPage(t, "docs/commands.md"), "\n## Tests\n")
	for _, flag := range flagsIn(reference) {
		assert.True(t, slices.Contains(existing, flag), "docs/commands.md has %s, which no command takes", flag)
	}

	circuit := testenv.Root("examples", "factors", "factors.circom")
	for _, command := range []string{"compile", "lint", "profile"} {
		checkKeys(t, command, llzkc(t, command, circuit, "--json"))
	}
	cases := testenv.Root("examples", "testing", "iszero.test.json")
	checkKeys(t, "test", llzkc(t, "test", cases, "--json", "--run", "^zero$"))
}

// checkHelp compares the help of a command, and of those below it, with the reference. It returns
// all of their flags.
func checkHelp(t *testing.T, command, shared []string) (flags []string) {
	help := string(llzkc(t, slices.Concat(command, []string{"--help"})...))
	for _, match := range helpFlag.FindAllStringSubmatch(help, -1) {
		if match[1] != "" {
			flags = append(flags, match[1])
		}
		flags = append(flags, match[2])
	}
	require.Contains(t, flags, "--help", "the layout of the help has changed")

	documented := shared
	if len(command) > 0 {
		text := section(t, command[0])
		name := strings.Join(command, " ")
		assert.True(t, strings.Contains(text, "llzkc "+name), "docs/commands.md lacks llzkc %s", name)
		documented = append(flagsIn(text), shared...)
	}
	for _, flag := range flags {
		assert.True(t, slices.Contains(documented, flag), "docs/commands.md lacks %s of %v", flag, command)
	}
	if list := commandList.FindStringSubmatch(help); list != nil {
		for _, match := range listed.FindAllStringSubmatch(list[1], -1) {
			flags = append(flags, checkHelp(t, slices.Concat(command, match[1:]), shared)...)
		}
	}
	return flags
}

// checkKeys looks for the keys of a JSON value, at any depth, in the section of a command.
func checkKeys(t *testing.T, command string, value json.RawMessage) {
	switch value[0] {
	case '{':
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(value, &object))
		for key, member := range object {
			assert.True(t, strings.Contains(section(t, command), "`"+key+"`"), "docs/commands.md lacks the key %s of %s", key, command)
			checkKeys(t, command, member)
		}
	case '[':
		var elements []json.RawMessage
		require.NoError(t, json.Unmarshal(value, &elements))
		for _, element := range elements {
			checkKeys(t, command, element)
		}
	}
}
