package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKeysThatAppearMeanwhileAreKept(t *testing.T) {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "first"), filepath.Join(dir, "second")
	rival := func(io.Writer) error { return os.WriteFile(second, []byte("rival"), privateMode) }
	err := writeNew(t.Context(), false, outputFile{first, publicMode, rival}, outputFile{second, publicMode, rival})
	require.ErrorContains(t, err, "exists already")
	kept, err := os.ReadFile(second)
	require.NoError(t, err)
	require.Equal(t, "rival", string(kept))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
}
