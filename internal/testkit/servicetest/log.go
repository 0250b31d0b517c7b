package servicetest

// This file reads what a service leaves behind: its log and its files.

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Log keeps what is written to it. Goroutines may share it.
type Log struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

// NewLog returns a log that is shown if the test fails.
func NewLog(t testing.TB) *Log {
	l := new(Log)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("a log:\n%s", l)
		}
	})
	return l
}

func (l *Log) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *Log) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// Logger returns one that writes to l as llzkd does, at every level.
func (l *Log) Logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

// Await waits until the log has a text.
func (l *Log) Await(t testing.TB, text string) {
	t.Helper()
	Until(t, "the log has "+text, func() bool { return strings.Contains(l.String(), text) })
}

// URL waits until a service is ready, and returns where it listens. It fails as soon as ended is closed.
func (l *Log) URL(t testing.TB, ended <-chan struct{}) string {
	t.Helper()
	readyLine := regexp.MustCompile(`msg=ready url=(\S+) `)
	Until(t, "the service is ready", func() bool {
		select {
		case <-ended:
			require.FailNow(t, "the service has ended before it was ready")
		default:
		}
		return readyLine.MatchString(l.String())
	})
	return readyLine.FindStringSubmatch(l.String())[1]
}

// FilesWith returns the files below dir that hold a text. The folder may be in use.
func FilesWith(t testing.TB, dir, text string) (paths []string) {
	t.Helper()
	require.DirExists(t, dir)
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = os.ReadFile(path)
		}
		if bytes.Contains(data, []byte(text)) {
			paths = append(paths, path)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}))
	return paths
}
