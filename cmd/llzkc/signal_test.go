//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// startStalledWrite starts a command that stages out.r1cs, and then waits for a reader of "pipe".
// The shell runs prelude first.
func startStalledWrite(t *testing.T, prelude string) (*exec.Cmd, *strings.Builder) {
	inProductFolder(t)
	require.NoError(t, unix.Mkfifo("pipe", 0o600))
	script := prelude + "exec llzkc compile product.llzk --r1cs out.r1cs --sym pipe"
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	stderr := new(strings.Builder)
	cmd.Stderr = stderr
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool {
		staged, _ := filepath.Glob(".llzkc-*")
		if len(staged) == 0 {
			return false
		}
		info, err := os.Stat(staged[0])
		return err == nil && info.Size() > 0
	}, time.Minute, time.Millisecond)
	return cmd, stderr
}

func TestSignalsLeaveNoPartialFile(t *testing.T) {
	// A child inherits a signal that is ignored, as when the tests run under nohup, but not one that is caught.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)
	for _, sent := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT} {
		t.Run(sent.String(), func(t *testing.T) {
			cmd, stderr := startStalledWrite(t, "")
			for range 100 { // a terminal that closes sends more than one
				_ = cmd.Process.Signal(sent)
			}
			require.EqualError(t, cmd.Wait(), "exit status 2")
			require.Equal(t, "llzkc: interrupted\n", stderr.String())
			left, err := filepath.Glob("*")
			require.NoError(t, err)
			require.Equal(t, []string{"input.json", "pipe", "product.llzk"}, left)
		})
	}
}

func TestIgnoredHangupStaysIgnored(t *testing.T) {
	cmd, stderr := startStalledWrite(t, `trap "" HUP; `) // what nohup does
	require.NoError(t, cmd.Process.Signal(syscall.SIGHUP))
	time.Sleep(3 * interruptGrace)
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(t, err)
	defer reader.Close()
	require.NoError(t, cmd.Wait(), stderr)
	require.FileExists(t, "out.r1cs")
}

func TestSignalEndsABatchWhoseInputIsSilent(t *testing.T) {
	inProductFolder(t)
	requireExit(t, 0, "setup product.llzk --dev -o keys")
	args := strings.Fields("prove product.llzk --batch - --keys keys -o out")
	cmd := exec.CommandContext(t.Context(), "llzkc", args...)
	inputs, err := cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = inputs.Write([]byte("[42, [6, 7]]\n"))
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		results, _ := os.ReadFile("out")
		return strings.Contains(string(results), `"proved"`)
	}, time.Minute, time.Millisecond)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.EqualError(t, cmd.Wait(), "exit status 2")
}
