// Package testenv locates the material that tests read and holds the switch for long tests.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the path of elem inside the checkout.
func Root(elem ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(here), "..", "..", ".."}, elem...)...)
}

// Shared returns the path of elem inside the folder "shared" beside the checkout, which holds
// third-party circuits. If it is absent the test is skipped, or fails when CI is set.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := Root(append([]string{"..", "shared"}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI needs the shared test material: %v", err)
		}
		t.Skipf("no shared test material: %v", err)
	}
	return path
}

// Long reports whether LLZKC_LONG_TESTS asks for the tests that take minutes.
func Long() bool { return os.Getenv("LLZKC_LONG_TESTS") != "" }

// NPM returns a path below the node_modules folder of the pinned npm packages. If they are not installed the test is
// skipped, or fails when CI is set.
func NPM(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("LLZKC_NPM_DIR")
	switch {
	case dir == "" && os.Getenv("CI") == "":
		t.Skip("LLZKC_NPM_DIR is not set; see docs/verifying.md")
	case !filepath.IsAbs(dir):
		t.Fatal("LLZKC_NPM_DIR must be an absolute path; see docs/verifying.md")
	}
	return filepath.Join(dir, "node_modules", filepath.Join(elem...))
}
