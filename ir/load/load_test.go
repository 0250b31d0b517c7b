package load_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir/load"
)

// write makes each body a module in its file, in a new working directory.
func write(t *testing.T, bodies map[string]string) {
	t.Chdir(t.TempDir())
	for path, body := range bodies {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte("\uFEFFmodule attributes {llzk.lang} {\n"+body+"}"), 0o666))
	}
}

func TestSearchOrderAndSharing(t *testing.T) {
	write(t, map[string]string{
		"src/main": `include.from "near" as @near module @m { include.from "far" as @far } include.from "../two/leaf" as @leaf`,
		"src/near": "", "one/near": "", "near": "",
		"one/leaf": "", "two/leaf": "", "two/far": `include.from "leaf" as @leaf`, "three/far": "",
	})
	module, err := load.File("src/main", load.Options{IncludeDirs: []string{"one", "two", "three"}})
	require.NoError(t, err)
	require.Equal(t, filepath.Join("src", "near"), module.Child("near").Included().Pos.File)
	require.Equal(t, filepath.Join("two", "far"), module.Lookup("m", "far").Included().Pos.File)
	require.Same(t, module.Child("leaf").Included(), module.Lookup("m", "far", "leaf").Included())
}

func TestRefusals(t *testing.T) {
	write(t, map[string]string{
		"a": `include.from "b" as @b`, "b": `include.from "./a" as @a`, "broken": "felt.add", "dir/file": "",
	})
	require.NoError(t, os.WriteFile("named", []byte("module @n attributes {llzk.lang} {}"), 0o666))
	require.NoError(t, os.WriteFile("bare", []byte("module {}"), 0o666))
	for name, want := range map[string]string{
		"a":      "b:2:1: cannot include \"./a\": the includes form a cycle: a -> b -> a\na:2:1: note: included from here",
		"absent": "no such file in .; give its folder with Options.IncludeDirs",
		"broken": "main:1:1: note: included from here",
		"dir":    "not a regular file",
		"named":  "has no name",
		"bare":   "llzk.lang",
	} {
		_, err := load.Source("main", []byte(`include.from "`+name+`" as @x`), load.Options{})
		require.ErrorContains(t, err, want)
	}
}

func TestFS(t *testing.T) {
	write(t, map[string]string{
		"outside":       "",
		"root/src/main": `include.from "near" as @near include.from "far" as @far include.from "../lib/far" as @again`,
		"root/src/near": "", "root/lib/near": "", "root/lib/far": "",
		"root/loop": `include.from "src/../loop" as @loop`,
	})
	opts := load.Options{FS: os.DirFS("root"), IncludeDirs: []string{"./lib/"}}
	var included []string
	opts.OnInclude = func(path string) { included = append(included, path) }
	module, err := load.File("src/main", opts)
	require.NoError(t, err)
	require.Equal(t, []string{"src/near", "lib/far"}, included)
	require.Equal(t, "src/near", module.Child("near").Included().Pos.File)
	require.Same(t, module.Child("far").Included(), module.Child("again").Included())

	absolute, err := filepath.Abs("outside")
	require.NoError(t, err)
	for name, want := range map[string]string{
		"outside":                  "no such file in . or ./lib/",
		"../outside":               "no such file",
		"../../outside":            "outside the file system",
		"/lib/far":                 "outside the file system",
		filepath.ToSlash(absolute): "cannot include",
		"loop":                     "cycle: loop -> loop",
		"lib":                      "not a regular file",
	} {
		_, err := load.Source("main", []byte(`include.from "`+name+`" as @x`), opts)
		require.ErrorContains(t, err, want)
	}
	opts.IncludeDirs = []string{".."}
	_, err = load.Source("main", []byte(`include.from "outside" as @x`), opts)
	require.ErrorContains(t, err, `the folder ".." is outside the file system`)
}
