package manualtest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// runPage runs a page's sh blocks in order, in a copy of the files that the manual uses. A text or
// json block that comes next is the output. The marks of an sh block are:
//
//	fails     the exit status is 1
//	npm       it needs the packages in LLZKC_NPM_DIR, as internal/testkit/interop does
//	untested  it is not run, and each of its lines must be among untested
//	server    it is one command that runs until the page ends; the next block waits for its output
//	machine1  that server runs with HOST set to the address of this machine; likewise machine2 and machine3
func runPage(t *testing.T, page string, untested []string) {
	runText(t, page, readPage(t, page), untested)
}

// runText is runPage for the text of a page.
func runText(t *testing.T, page, text string, untested []string) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the manual's commands need a POSIX shell")
	}
	s := newSession(t)
	all := blocks(text)
	var left []string
	for i, b := range all {
		if b.language != "sh" {
			require.Contains(t, []string{"text", "json", "solidity", "mlir"}, b.language, "%s:%d", page, b.line)
			continue
		}
		require.Subset(t, []string{"fails", "npm", "untested", "server", "machine1", "machine2", "machine3"}, b.marks, "%s:%d", page, b.line)
		if slices.Contains(b.marks, "untested") {
			left = append(left, strings.Split(strings.TrimSpace(b.body), "\n")...)
			continue
		}
		if slices.Contains(b.marks, "server") {
			s.serve(t, b, all[i+1].body)
			continue
		}
		passed := t.Run(fmt.Sprint("line ", b.line), func(t *testing.T) {
			output := s.run(t, b)
			if i+1 < len(all) && (all[i+1].language == "text" || all[i+1].language == "json") {
				require.True(t, shows(all[i+1].body, output), "%s shows:\n%s\nbut the output is:\n%s", page, all[i+1].body, output)
			}
		})
		require.True(t, passed, "later commands build on %s:%d", page, b.line)
	}
	require.Equal(t, untested, left)
}

// A session is a user's shell, of which only the files and the current folder last between blocks.
type session struct {
	home, dir string
	npm       bool
}

func newSession(t *testing.T) *session {
	home := t.TempDir()
	s := &session{home: home, dir: filepath.Join(home, "llzkc")}
	for _, folder := range []string{"examples", "testdata/ptau"} {
		require.NoError(t, os.CopyFS(filepath.Join(s.dir, folder), os.DirFS(testenv.Root(folder))))
	}
	if dir := os.Getenv("LLZKC_NPM_DIR"); dir != "" {
		require.NoError(t, os.Symlink(filepath.Join(dir, "node_modules"), filepath.Join(home, "node_modules")))
		s.npm = true
	}
	return s
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// run returns standard output and standard error together, as a terminal shows them.
func (s *session) run(t *testing.T, b block) string {
	if slices.Contains(b.marks, "npm") && !s.npm {
		require.Empty(t, os.Getenv("CI"), "CI needs LLZKC_NPM_DIR; see docs/verifying.md")
		t.Skip("LLZKC_NPM_DIR is not set; see docs/verifying.md")
	}
	dirFile := filepath.Join(s.home, "dir")
	script := `trap 'pwd > "$DIR_FILE"' EXIT` + "\n" + strings.ReplaceAll(b.body, "go run ./cmd/llzkc", "llzkc")
	shell := exec.CommandContext(t.Context(), "sh", "-ec", script)
	shell.Dir = s.dir
	// Without the npm settings, npx would download a package that is missing.
	shell.Env = append(os.Environ(), "DIR_FILE="+dirFile, "npm_config_offline=true", "npm_config_yes=false", "npm_config_update_notifier=false")
	output, err := shell.CombinedOutput()
	status := 0
	if slices.Contains(b.marks, "fails") {
		status = 1
	}
	require.Equal(t, status, shell.ProcessState.ExitCode(), "%s%s%v", b.body, output, err)
	dir, err := os.ReadFile(dirFile)
	require.NoError(t, err)
	s.dir = strings.TrimSpace(string(dir))
	return colour.ReplaceAllString(string(output), "")
}

// serve starts a server on each of its machines, and waits until all have printed what the manual shows.
func (s *session) serve(t *testing.T, b block, shown string) {
	var hosts []string
	for number := 1; number <= 3; number++ {
		if slices.Contains(b.marks, fmt.Sprint("machine", number)) {
			hosts = append(hosts, machineAddress(number))
		}
	}
	if hosts == nil {
		hosts = []string{machineAddress(1)}
	}
	for _, host := range hosts {
		log := servicetest.NewLog(t)
		server := exec.CommandContext(t.Context(), "sh", "-c", "exec "+b.body)
		server.Dir, server.Env = s.dir, append(os.Environ(), "HOST="+host)
		server.Stdout, server.Stderr = log, log
		require.NoError(t, server.Start())
		t.Cleanup(func() { _ = server.Wait() }) // the end of the context has killed it
		defer servicetest.Until(t, b.body+" shows "+shown, func() bool { return shows(shown, log.String()) })
	}
}

// shows reports whether output is what the manual shows, in which "..." stands for any text.
func shows(shown, output string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, ".*")
	return regexp.MustCompile(`(?s)\A` + pattern + `\z`).MatchString(output)
}

func TestShows(t *testing.T) {
	assert.True(t, shows("a\n...\nd[0]\n", "a\nb\nc\nd[0]\n"))
	assert.False(t, shows("a\n...\nd\n", "a\nb\nc\n"))
	assert.False(t, shows("a\n", "a\nb\n"))
	assert.False(t, shows("b\n", "a\nb\n"))
	assert.False(t, shows("a.c\n", "abc\n"))
}
