package manualtest_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

const servicePage = "docs/service.md"

// machineAddress is the address that stands for one of the page's three machines. Linux has them all on loopback.
func machineAddress(number int) string { return fmt.Sprint("127.0.0.", number) }

// testServicePage runs the page on loopback, and on ports that are free.
func testServicePage(t *testing.T) {
	probe, err := net.Listen("tcp", machineAddress(2)+":0")
	if err == nil {
		probe.Close()
	}
	for _, program := range []string{"curl", "openssl"} {
		if err == nil {
			_, err = exec.LookPath(program)
		}
	}
	if err != nil {
		require.Empty(t, os.Getenv("CI"), "CI must run %s: %v", servicePage, err)
		t.Skip(err)
	}
	ports := servicetest.FreePorts(t, 4)
	onLoopback := strings.NewReplacer(
		"10.0.0.", "127.0.0.", ":8080", ":"+ports[0], ":8443", ":"+ports[1], "4222", ports[2], "6222", ports[3],
		"--data data\n", "--data data --listen 127.0.0.1:"+ports[0]+"\n",
	)
	t.Setenv("LLZKD_NATS", "")
	t.Setenv("no_proxy", "*")
	runText(t, servicePage, onLoopback.Replace(readPage(t, servicePage)), []string{
		// TestCommand has installed all three.
		"go install ./cmd/llzkc ./cmd/llzkd",
		"go install github.com/nats-io/nats-server/v2@" + goList(t, "-m", "-f", "{{.Version}}", natsServer)[0],
	})
}

func testServiceReference(t *testing.T) {
	page := readPage(t, servicePage)
	_, tables, _ := strings.Cut(page, "\n## Flags\n")
	tables, _, _ = strings.Cut(tables, "\n#")
	ofBoth, _, _ := strings.Cut(tables, "`llzkd serve` alone")
	for command, text := range map[string]string{"worker": ofBoth, "serve": tables} {
		help, err := exec.CommandContext(t.Context(), "llzkd", command, "--help").Output()
		require.NoError(t, err)
		var existing []string
		for _, match := range helpFlag.FindAllStringSubmatch(string(help), -1) {
			existing = append(existing, match[2])
		}
		documented := []string{"--help"}
		for _, firstCell := range regexp.MustCompile(`(?m)^\|[^|]*`).FindAllString(text, -1) {
			documented = append(documented, flagsIn(firstCell)...)
		}
		assert.ElementsMatch(t, existing, documented, command)
	}
}
