package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWitnessFileIsPrivateEvenIfItReplacesAPublicOne(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no Unix permissions")
	}
	dir := t.TempDir()
	input, wtns := filepath.Join(dir, "input.json"), filepath.Join(dir, "out.wtns")
	require.NoError(t, os.WriteFile(input, []byte("[42, [6, 7]]"), 0o666))
	require.NoError(t, os.WriteFile(wtns, nil, 0o666))
	require.Zero(t, execute(t.Context(), []string{"witness", "testdata/product.llzk", input, "--wtns", wtns}, io.Discard, t.Output()))
	info, err := os.Stat(wtns)
	require.NoError(t, err)
	require.Equal(t, fs.FileMode(0o600), info.Mode())
	require.NotZero(t, info.Size())
}
