package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

func writeWordNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func requireFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		got[entry.Name()] = string(data)
	}
	require.Equal(t, want, got)
}

func TestFailedWriteChangesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, test := range []struct {
		cause error
		then  func(io.Writer) error
	}{
		{io.ErrShortWrite, func(io.Writer) error { return io.ErrShortWrite }},
		{context.Canceled, func(w io.Writer) error { cancel(); return writeWordNew(w) }},
	} {
		dir := t.TempDir()
		first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
		require.NoError(t, os.WriteFile(first, []byte("old"), publicMode))
		halfway := func(w io.Writer) error { return errors.Join(writeWordNew(w), test.then(w)) }
		require.ErrorIs(t, writeFiles(ctx, outputFile{first, publicMode, writeWordNew}, outputFile{second, publicMode, halfway}), test.cause)
		requireFiles(t, dir, map[string]string{"first": "old"})
	}
}

func TestWitnessFileIsPrivateEvenIfItReplacesAPublicOne(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no Unix permissions")
	}
	dir := t.TempDir()
	input, wtns := filepath.Join(dir, "input.json"), filepath.Join(dir, "out.wtns")
	require.NoError(t, os.WriteFile(input, []byte("[42, [6, 7]]"), publicMode))
	require.NoError(t, os.WriteFile(wtns, nil, publicMode))
	require.Zero(t, execute(t.Context(), []string{"witness", "testdata/product.llzk", input, "--wtns", wtns}, io.Discard, t.Output()))
	info, err := os.Stat(wtns)
	require.NoError(t, err)
	require.Equal(t, fs.FileMode(0o600), info.Mode())
	require.NotZero(t, info.Size())
}

func TestWriteFollowsSymbolicLink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(target, []byte("old"), publicMode))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	require.NoError(t, writeFiles(t.Context(), outputFile{link, publicMode, writeWordNew}))
	requireFiles(t, dir, map[string]string{"target": "new", "link": "new"})
	require.Error(t, checkDistinct([]string{target}, link))
}
