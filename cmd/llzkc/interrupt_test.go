package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestInterruptAbandonsWorkThatCannotStop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	require.ErrorIs(t, untilInterrupted(ctx, func(context.Context) error {
		cancel()
		<-t.Context().Done()
		return nil
	}), context.Canceled)
}

func TestInterruptWaitsForPartialFilesToGo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	folder := t.TempDir()
	require.ErrorIs(t, untilInterrupted(ctx, func(ctx context.Context) error {
		return writeFiles(ctx, withContents(publicFile(filepath.Join(folder, "key")), func(io.Writer) error {
			cancel()
			time.Sleep(3 * interruptGrace)
			return nil
		}))
	}), context.Canceled)
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.Empty(t, left)
}
