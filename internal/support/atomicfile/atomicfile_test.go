package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// textFile returns a public file that holds text.
func textFile(path, text string) File {
	return File{Path: path, Mode: Public, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}}
}

// contents returns the text of each file in dir by its name.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	texts := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		texts[entry.Name()] = string(data)
	}
	return texts
}

func TestFailedWriteChangesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, test := range []struct {
		cause error
		then  func() error
	}{
		{io.ErrShortWrite, func() error { return io.ErrShortWrite }},
		{context.Canceled, func() error { cancel(); <-t.Context().Done(); return nil }},
	} {
		t.Chdir(t.TempDir())
		require.NoError(t, os.WriteFile("first", []byte("old"), Public))
		halfway := File{Path: "second", Mode: Public, Write: func(w io.Writer) error {
			_, err := io.WriteString(w, "half")
			return errors.Join(err, test.then())
		}}
		err := Write(ctx, textFile("first", "new"), halfway)
		require.ErrorIs(t, err, test.cause)
		require.ErrorContains(t, err, "write second: ")
		require.Equal(t, map[string]string{"first": "old"}, contents(t, "."))
	}
}

func TestFailedRenamePutsTheOldFilesBack(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("first", []byte("old 1"), Public))
	require.NoError(t, os.WriteFile("third", []byte("old 3"), Public))
	// The last file removes its own temporary file, so that its rename fails after the other two.
	vanishing := File{Path: "third", Mode: Public, Write: func(w io.Writer) error {
		return os.Remove(w.(contextWriter).w.(*os.File).Name())
	}}
	require.Error(t, Write(t.Context(), textFile("first", "new"), textFile("second", "new"), vanishing))
	require.Equal(t, map[string]string{"first": "old 1", "third": "old 3"}, contents(t, "."))
}

func TestOneOfConcurrentWritersWinsWhole(t *testing.T) {
	const rounds, writers = 25, 6
	for _, mustBeNew := range []bool{false, true} {
		for range rounds {
			left, right := t.TempDir(), t.TempDir()
			paths := []string{filepath.Join(left, "a"), filepath.Join(right, "b"), filepath.Join(left, "c")}
			results := make([]error, writers)
			var group sync.WaitGroup
			for writer := range writers {
				var files []File
				for i := range paths { // each writer starts at another file, which must not deadlock
					file := textFile(paths[(writer+i)%len(paths)], fmt.Sprint(writer))
					file.MustBeNew = mustBeNew
					files = append(files, file)
				}
				group.Go(func() { results[writer] = Write(t.Context(), files...) })
			}
			group.Wait()

			winner := contents(t, right)["b"]
			require.Equal(t, map[string]string{"a": winner, "c": winner}, contents(t, left))
			require.Len(t, contents(t, right), 1)
			for writer, err := range results {
				if mustBeNew && fmt.Sprint(writer) != winner {
					require.ErrorAs(t, err, new(*ExistsError))
				} else {
					require.NoError(t, err)
				}
			}
		}
	}
}

func TestLockAdmitsOneAtATime(t *testing.T) {
	folders := []string{t.TempDir()}
	var inside sync.Mutex
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 300 {
				unlock, err := lockFolders(t.Context(), folders)
				if !assert.NoError(t, err) || !assert.True(t, inside.TryLock(), "two hold the lock") {
					return
				}
				time.Sleep(time.Microsecond)
				inside.Unlock()
				unlock()
			}
		})
	}
	group.Wait()
}

func TestWriteWaitsForTheLockUntilCancelled(t *testing.T) {
	t.Chdir(t.TempDir())
	unlock, err := lockFolders(t.Context(), []string{"."})
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, Write(ctx, textFile("a", "new"), textFile("b", "new")), context.DeadlineExceeded)
	unlock()
	require.Empty(t, contents(t, "."))
}

func TestLockFileOfAKilledProcessIsNoObstacle(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(lockName, nil, Public))
	require.NoError(t, Write(t.Context(), textFile("a", "1"), File{}, textFile("b", "2")))
	require.Equal(t, map[string]string{"a": "1", "b": "2"}, contents(t, "."))
}

func TestFileThatAppearsMeanwhileIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	overtaken := File{Path: "second", Mode: Public, MustBeNew: true, Write: func(io.Writer) error {
		return os.WriteFile("second", []byte("rival"), Public)
	}}
	require.EqualError(t, Write(t.Context(), textFile("first", "new"), overtaken), "second exists already")
	require.Equal(t, map[string]string{"second": "rival"}, contents(t, "."))
}

func TestCheckRefusesWhatWriteWould(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", []byte("old"), Public))
	require.NoError(t, os.Mkdir("folder", 0o777))
	for _, test := range []struct {
		file   File
		reason string
	}{
		{File{Path: "absent/out"}, "write absent/out: no such file"},
		{File{Path: "absent/"}, "write absent/: no such file"},
		{File{Path: "folder"}, "write folder: is a directory"},
		{File{Path: "file/out"}, "write file/out: not a directory"},
		{File{Path: "file/deep/out", MakeFolder: true}, "write file/deep/out: not a directory"},
		{File{Path: strings.Repeat("n", 300)}, "file name too long"},
		{File{Path: "file", MustBeNew: true}, "file exists already"},
	} {
		require.ErrorContains(t, Check(t.Context(), test.file), test.reason)
		require.ErrorContains(t, Write(t.Context(), test.file), test.reason)
	}
}

func TestCheckLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", []byte("old"), Public))
	deep := textFile("very/deep/out", "new")
	deep.MakeFolder = true
	require.NoError(t, Check(t.Context(), File{Path: "file"}, File{Path: "other"}, File{}, deep))
	require.Equal(t, map[string]string{"file": "old"}, contents(t, "."))
	require.NoError(t, Write(t.Context(), deep))
	require.Equal(t, map[string]string{"out": "new"}, contents(t, "very/deep"))
}

func TestWriteFollowsSymbolicLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("real/inner", 0o777))
	if err := os.Symlink("real/inner", "shortcut"); err != nil {
		t.Skip(err)
	}
	require.NoError(t, os.Symlink("shortcut/../target", "link"))
	require.True(t, SameTarget("link", "real/target"))
	require.False(t, SameTarget("link", "target"))
	for _, text := range []string{"while the link dangles", "once it does not"} {
		require.NoError(t, Write(t.Context(), textFile("link", text)))
		data, err := os.ReadFile("real/target")
		require.NoError(t, err)
		require.Equal(t, text, string(data))
		info, err := os.Lstat("link")
		require.NoError(t, err)
		require.Equal(t, fs.ModeSymlink, info.Mode().Type())
	}
}
