package catalog_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/service/catalog"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/testkit/servicetest"
)

// touch makes empty files, with their folders.
func touch(t *testing.T, dir string, names ...string) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, nil, 0o600))
	}
}

func TestOpensEachSubfolder(t *testing.T) {
	dir := servicetest.Circuits(t, "b", "a")
	require.NoError(t, os.Symlink("a", filepath.Join(dir, "link")))
	touch(t, dir, "README.md", ".git/HEAD", "__MACOSX/._a", "lost+found/1")
	all, err := catalog.Open(t.Context(), dir, circuits.Limits{})
	require.NoError(t, err)
	require.Len(t, all, 3)
	assert.Equal(t, []string{"a", "b", "link"}, []string{all[0].Name, all[1].Name, all[2].Name})
	assert.NotEqual(t, all[0].Digest, all[1].Digest, "two setups of one circuit")
	assert.Equal(t, all[0].Digest, all[2].Digest)
}

func TestRefusesASubfolderThatIsNoCircuit(t *testing.T) {
	for files, reason := range map[string]string{
		"notes.txt":                     "neither the proving.key",
		"proving.key":                   "not a proving key",
		"c.zkey ._c.zkey":               "no .wasm file",
		"c.zkey d.zkey c.wasm":          `both "c.zkey" and "d.zkey"`,
		"c.zkey c.wasm c_js/c.wasm":     `both "c.wasm" and "c_js/c.wasm"`,
		"c.zkey c.wasm c.sym other.sym": `both "c.sym" and "other.sym"`,
		"c.zkey c.wasm":                 "empty",
	} {
		dir := t.TempDir()
		touch(t, filepath.Join(dir, "bad [1]"), strings.Fields(files)...)
		_, err := catalog.Open(t.Context(), dir, circuits.Limits{})
		assert.ErrorContains(t, err, `the circuit "bad [1]"`)
		assert.ErrorContains(t, err, reason)
	}
}

func TestHasTheLimitFlagsOfTheCommand(t *testing.T) {
	var all circuits.Limits
	flags := catalog.LimitFlags(&all)
	require.Len(t, flags, reflect.TypeFor[circuits.Limits]().NumField())
	for i, setting := range (*limits.Limits)(&all).Settings() {
		assert.Equal(t, setting.Option.Flag(), "--"+flags[i].Name)
		assert.Same(t, setting.Value, flags[i].Value)
		assert.Equal(t, "llzkd's "+setting.Option.Flag(), catalog.Explain(errors.New(string(setting.Option))))
	}
}

func TestExplainsOtherOptionsInTheTermsOfTheService(t *testing.T) {
	for _, name := range []option.Name{option.Names, option.Wasm} {
		assert.Equal(t, "give it with a copy in the circuit's folder", catalog.Explain(errors.New("give it with "+string(name))))
	}
}
