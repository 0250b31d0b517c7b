package generator

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// mappedPages returns the size of the process's address space.
func mappedPages(t *testing.T) (pages int) {
	statm, err := os.ReadFile("/proc/self/statm")
	require.NoError(t, err)
	_, err = fmt.Sscan(string(statm), &pages)
	require.NoError(t, err)
	return pages
}

// Go's collector does not see these memories, so a process could fill up with them before it runs.
func TestMemoriesAreFreedWithoutTheCollector(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	good, failing := fake{}.open(t, Options{}), fake{compute: "unreachable"}.open(t, Options{})
	refused := with("getVersion", "i32.const 3").encode(t)
	before := mappedPages(t)
	for range 8 {
		requireWorks(t, good)
		_, err := runFake(t, failing, 7, nil)
		require.ErrorContains(t, err, "crashed")
		_, err = Open(t.Context(), "c.wasm", refused, Options{})
		require.ErrorContains(t, err, "circom 3")
	}
	oneMemory := maxPages(limits.Limits{}.WithDefaults()) * (wasm.PageSize / os.Getpagesize())
	require.Less(t, mappedPages(t)-before, oneMemory)
}
