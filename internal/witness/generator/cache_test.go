//go:build unix && (amd64 || arm64)

// Elsewhere wazero interprets, and has no machine code to keep.

package generator

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fillCache returns a cache with one generator, and the path of its machine code.
func fillCache(t *testing.T) (opts Options, path string) {
	t.Helper()
	opts.CacheDir = filepath.Join(t.TempDir(), "new", "cache")
	requireWorks(t, fake{}.open(t, opts))
	seals, err := filepath.Glob(filepath.Join(opts.CacheDir, "*", "*", "*"+sealSuffix))
	require.NoError(t, err)
	require.Len(t, seals, 1)
	return opts, strings.TrimSuffix(seals[0], sealSuffix)
}

func stat(t *testing.T, path string) os.FileInfo {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info
}

func TestTheCacheIsPrivateAndUsedAgain(t *testing.T) {
	opts, path := fillCache(t)
	require.Zero(t, stat(t, opts.CacheDir).Mode()&0o077)
	long := time.Now().Add(-time.Hour).Truncate(time.Second)
	require.NoError(t, os.Chtimes(path, long, long))
	requireWorks(t, fake{}.open(t, opts))
	require.Equal(t, long, stat(t, path).ModTime(), "it was compiled again")
}

func TestADamagedCacheIsMended(t *testing.T) {
	opts, path := fillCache(t)
	good, err := os.ReadFile(path)
	require.NoError(t, err)
	damaged := [][]byte{nil, good[:len(good)/2]}
	for _, offset := range []int{0, 13, 17, 23, 31, 39, len(good) / 2} { // wazero does not check the early ones.
		flipped := append([]byte(nil), good...)
		flipped[offset] ^= 0x55
		damaged = append(damaged, flipped)
	}
	for _, content := range damaged {
		require.NoError(t, os.WriteFile(path, content, 0o600))
		requireWorks(t, fake{}.open(t, opts))
		mended, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, good, mended)
	}
}

func TestACacheThatCannotBeUsedIsIgnored(t *testing.T) {
	opts, path := fillCache(t)
	requireWorks(t, fake{}.open(t, Options{CacheDir: filepath.Join(path, "below a file")}))

	require.NoError(t, os.RemoveAll(filepath.Dir(path)))
	require.NoError(t, os.WriteFile(filepath.Dir(path), nil, 0o600))
	requireWorks(t, fake{}.open(t, opts))

	shared := t.TempDir()
	require.NoError(t, os.Chmod(shared, 0o777))
	requireWorks(t, fake{}.open(t, Options{CacheDir: shared}))
	entries, err := os.ReadDir(shared)
	require.NoError(t, err)
	require.Empty(t, entries)
}

func TestManyMayFillOneCache(t *testing.T) {
	opts, code := Options{CacheDir: filepath.Join(t.TempDir(), "cache")}, fake{}.encode(t)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			g, err := Open(t.Context(), "c.wasm", code, opts)
			if assert.NoError(t, err) {
				witness, err := runFake(t, g, 7, nil)
				assert.NoError(t, err)
				assert.Equal(t, fakeWitness(7), witness.Values)
			}
		})
	}
	group.Wait()
}

func TestUnusedCodeIsRemoved(t *testing.T) {
	opts, path := fillCache(t)
	folder := filepath.Dir(filepath.Dir(path))
	foreign := filepath.Join(opts.CacheDir, folderPrefix+strings.Repeat("note", 16))
	require.NoError(t, os.Mkdir(foreign, 0o700))
	foreignFile := filepath.Join(opts.CacheDir, folderPrefix+strings.Repeat("0", 64))
	require.NoError(t, os.WriteFile(foreignFile, nil, 0o600))
	age := func() {
		long := time.Now().Add(-2 * cacheLifetime)
		for _, path := range []string{folder, foreign, foreignFile} {
			require.NoError(t, os.Chtimes(path, long, long))
		}
	}
	age()
	fake{}.open(t, opts)
	fake{compute: "nop"}.open(t, opts)
	require.DirExists(t, folder, "it has been used")
	age()
	fake{compute: "nop nop"}.open(t, opts)
	require.NoDirExists(t, folder)
	require.DirExists(t, foreign)
	require.FileExists(t, foreignFile)
}
