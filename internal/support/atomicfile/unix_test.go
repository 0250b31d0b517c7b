//go:build unix

package atomicfile

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestReplacingNeverWidensTheMode(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, test := range []struct{ old, asked, want fs.FileMode }{
		{0o600, Public, 0o600},
		{0o400, Public, 0o400},
		{0o640, Public, 0o640},
		{0o664, Public, 0o664},
		{0o755, Public, 0o644},
		{0o644, Private, 0o600},
		{0o444, Private, 0o400},
	} {
		file := textFile(fmt.Sprintf("%o-%o", test.old, test.asked), "new")
		file.Mode = test.asked
		require.NoError(t, os.WriteFile(file.Path, nil, Private))
		require.NoError(t, os.Chmod(file.Path, test.old))
		require.NoError(t, Write(t.Context(), file))
		info, err := os.Stat(file.Path)
		require.NoError(t, err)
		require.Equal(t, test.want, info.Mode(), file.Path)
	}
}

func TestReplacingKeepsTheGroup(t *testing.T) {
	t.Chdir(t.TempDir())
	const group = 4321
	require.NoError(t, os.WriteFile("file", nil, 0o640))
	if err := os.Chown("file", -1, group); err != nil {
		t.Skip(err)
	}
	require.NoError(t, Write(t.Context(), textFile("file", "new")))
	info, err := os.Stat("file")
	require.NoError(t, err)
	require.EqualValues(t, group, info.Sys().(*syscall.Stat_t).Gid)
}

// inherit opens a file as a shell does for the process that it starts.
func inherit(t *testing.T, path string, flags int) int {
	descriptor, err := unix.Open(path, flags, 0)
	require.NoError(t, err)
	t.Cleanup(func() { unix.Close(descriptor) })
	return descriptor
}

func TestDescriptorsAreWrittenWhereTheyStand(t *testing.T) {
	names := []string{"/dev/fd/%d"}
	if runtime.GOOS == "linux" {
		names = append(names, "/proc/self/fd/%d", "/proc/thread-self/fd/%d", "/dev/../dev//fd/%d")
	}
	for _, name := range names {
		for _, flags := range []int{unix.O_WRONLY | unix.O_APPEND, unix.O_WRONLY} {
			t.Chdir(t.TempDir())
			require.NoError(t, os.WriteFile("log", nil, Public))
			descriptor := inherit(t, "log", flags)
			path := fmt.Sprintf(name, descriptor)
			require.NoError(t, os.Symlink(path, "link"))
			_, err := unix.Write(descriptor, []byte("before "))
			require.NoError(t, err)
			files := []File{textFile(path, "direct "), textFile("link", "linked ")}
			require.NoError(t, Check(t.Context(), files...))
			require.NoError(t, Write(t.Context(), files...))
			_, err = unix.Write(descriptor, []byte("after"))
			require.NoError(t, err)
			require.Equal(t, "before direct linked after", contents(t, ".")["log"], path)
		}
	}
}

func TestDescriptorsThatAreNotForOutputAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	own, err := os.Create("file")
	require.NoError(t, err)
	defer own.Close()
	for descriptor, reason := range map[int]string{
		inherit(t, "file", unix.O_RDONLY): "for reading only",
		int(own.Fd()):                     "not started with descriptor",
		900:                               "not started with descriptor 900",
	} {
		file := textFile(fmt.Sprint("/dev/fd/", descriptor), "new")
		require.ErrorContains(t, Check(t.Context(), file), reason)
		require.ErrorContains(t, Write(t.Context(), file), reason)
	}
	require.Equal(t, map[string]string{"file": ""}, contents(t, "."))
}

func TestNamedPipeIsWrittenOnceAndInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, unix.Mkfifo("pipe", 0o600))
	file := textFile("pipe", "new")
	file.MustBeNew = true
	require.NoError(t, Check(t.Context(), file), "there is no reader yet")
	done := make(chan error)
	go func() { done <- Write(t.Context(), file) }()
	data, err := os.ReadFile("pipe")
	require.NoError(t, err)
	require.NoError(t, <-done)
	require.Equal(t, "new", string(data))
	require.True(t, IsStream("pipe"))
}

func TestWaitForAPipesReaderCanBeCancelled(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, unix.Mkfifo("pipe", 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, Write(ctx, textFile("pipe", "new"), textFile("file", "new")), context.DeadlineExceeded)
	require.NoError(t, os.Remove("pipe"))
	require.Empty(t, contents(t, "."))
}

func TestCheckFindsAFolderThatTakesNoFile(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root writes everywhere")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("closed", 0o555))
	require.ErrorIs(t, Check(t.Context(), File{Path: "closed/out"}), fs.ErrPermission)
	require.ErrorIs(t, Check(t.Context(), File{Path: "closed/deep/out", MakeFolder: true}), fs.ErrPermission)
}
