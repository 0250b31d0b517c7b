package project_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom/project"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

// first is the file that every test loads.
const first = "app/main.circom"

// files has texts by their paths.
type files map[string]string

func (f files) inMemory() fstest.MapFS {
	fsys := fstest.MapFS{}
	for path, text := range f {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// writeToDisk puts the files into a new folder, and makes that the current one.
func (f files) writeToDisk(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, f.inMemory()))
	t.Chdir(dir)
}

// load also returns the paths of the included files.
func (f files) load(t *testing.T, opts project.Options) (_ *project.Program, included []string, _ error) {
	opts.Limits = opts.Limits.WithDefaults()
	opts.OnInclude = func(path string) { included = append(included, filepath.ToSlash(path)) }
	program, err := project.Load(t.Context(), first, []byte(f[first]), opts)
	return program, included, err
}

func include(paths ...string) (text string) {
	for _, path := range paths {
		text += `include "` + path + `";` + "\n"
	}
	return text
}

const (
	defineT  = "template T() {}\n"
	mainOfT  = "component main = T();\n"
	wrongOne = "this file must not be read"
	custom   = "pragma custom_templates;\n"
)

var includeCases = []struct {
	name     string
	files    files
	dirs     []string
	included []string
	message  string // of the error, if there is one
	// isBeyondCircom is set where circom finds no file.
	isBeyondCircom bool
}{
	{
		name: "beside the including file, and not beside the first",
		files: files{
			first: include("../lib/a.circom") + mainOfT, "lib/a.circom": include("b.circom"),
			"lib/b.circom": defineT, "app/b.circom": wrongOne,
		},
		included: []string{"lib/a.circom", "lib/b.circom"},
	},
	{
		name:    "not in the current folder",
		files:   files{first: include("a.circom") + mainOfT, "a.circom": defineT},
		message: `main.circom:1:1: cannot include "a.circom": there is no such file in app`,
	},
	{
		name:     "beside the file before the given folders",
		files:    files{first: include("a.circom") + mainOfT, "app/a.circom": defineT, "one/a.circom": wrongOne},
		dirs:     []string{"one"},
		included: []string{"app/a.circom"},
	},
	{
		name: "the given folders in their order, before node_modules",
		files: files{
			first: include("./a.circom") + mainOfT, "one/other.circom": "", "two/a.circom": defineT,
			"three/a.circom": wrongOne, "app/node_modules/a.circom": wrongOne,
		},
		dirs:     []string{"one", "two", "three"},
		included: []string{"two/a.circom"},
	},
	{
		name:     "a folder is no file",
		files:    files{first: include("a.circom") + mainOfT, "app/a.circom/x": "", "one/a.circom": defineT},
		dirs:     []string{"one"},
		included: []string{"one/a.circom"},
	},
	{
		name: "cycles",
		files: files{
			first:          include("main.circom", "a.circom") + mainOfT,
			"app/a.circom": include("b.circom") + defineT, "app/b.circom": include("a.circom", "main.circom"),
		},
		included: []string{"app/a.circom", "app/b.circom"},
	},
	{
		name:     "one file by several paths",
		files:    files{first: include("../lib/a.circom", "a.circom", "./../lib/./a.circom") + mainOfT, "lib/a.circom": defineT},
		dirs:     []string{"lib"},
		included: []string{"lib/a.circom"},
	},
	{
		name:     "main in an included file",
		files:    files{first: include("a.circom") + defineT, "app/a.circom": mainOfT},
		included: []string{"app/a.circom"},
	},
	{
		name:    "main in two files",
		files:   files{first: include("a.circom") + mainOfT, "app/a.circom": defineT + mainOfT},
		message: "a.circom:2:1: this is a second main component",
	},
	{
		name:    "two copies of a library",
		files:   files{first: include("a.circom", "../lib/a.circom") + mainOfT, "app/a.circom": defineT, "lib/a.circom": defineT},
		message: "a.circom:1:1: T is defined twice, in two files called a.circom",
	},
	{
		name:    "a mistake in an included file",
		files:   files{first: include("a.circom") + mainOfT, "app/a.circom": "\ntemplate T() { x }"},
		message: "a.circom:2:18: expected an assignment",
	},
	{
		name:    "no extension",
		files:   files{first: include("a") + mainOfT, "app/a.circom": defineT},
		message: "the name needs its extension",
	},
	{
		name:    "a name too long for a file",
		files:   files{first: include(strings.Repeat("a", 5000)+".circom") + mainOfT},
		message: "main.circom:1:1: cannot include",
	},
	{
		name:    "a package.json that is no JSON",
		files:   withPackage(`{`),
		message: "installed packages have 2 files of that name",
	},
	{
		name:    "a package that is not installed",
		files:   files{first: include("lib/a.circom") + mainOfT},
		message: "or run npm install",
	},
	{
		name: "the pragma for custom templates on the whole way",
		files: files{
			first:          custom + include("a.circom") + defineT + mainOfT,
			"app/a.circom": custom + include("b.circom"), "app/b.circom": custom + "template custom C() {}",
		},
		included: []string{"app/a.circom", "app/b.circom"},
	},
	{
		name: "that pragma is missing",
		files: files{
			first:          include("a.circom") + defineT + mainOfT,
			"app/a.circom": custom + include("b.circom"), "app/b.circom": custom + "template custom C() {}",
		},
		message: "main.circom:1:1: this include leads to a custom template",
	},
	{
		name: "the nearest node_modules",
		files: files{
			first:                           include("one/a.circom"),
			"node_modules/one/a.circom":     include("two/b.circom", "own/c.circom"),
			"node_modules/two/b.circom":     wrongOne,
			"app/node_modules/own/c.circom": mainOfT,

			"node_modules/one/node_modules/two/b.circom": defineT,
		},
		included: []string{
			"node_modules/one/a.circom", "node_modules/one/node_modules/two/b.circom", "app/node_modules/own/c.circom",
		},
		isBeyondCircom: true,
	},
	{
		name:           "a bare name in a package's dependency",
		files:          withPackage(`{"dependencies": {"two": "1"}}`),
		included:       []string{"node_modules/@scope/one/a.circom", "node_modules/two/src/b.circom"},
		isBeyondCircom: true,
	},
	{
		name:    "a bare name in two dependencies",
		files:   withPackage(`{"dependencies": {"two": "1"}, "peerDependencies": {"three": "1"}}`),
		message: "installed packages have 2 files of that name; choose one with",
	},
	{
		name:    "a bare name while a dependency is missing",
		files:   withPackage(`{"dependencies": {"two": "1", "absent": "1"}}`),
		message: "an installed package has it; if you mean that one, give",
	},
	{
		name:    "a bare name in packages that are no dependencies",
		files:   withPackage(`{}`),
		message: "installed packages have 2 files of that name",
	},
	{
		name:    "a bare name in the user's own file",
		files:   files{first: include("b.circom") + mainOfT, "node_modules/two/src/b.circom": defineT},
		message: "if you mean that one, give Options.IncludeDirs " + filepath.FromSlash("node_modules"),
	},
}

// withPackage returns a program that uses a package with the given package.json, which includes a bare name.
func withPackage(manifest string) files {
	return files{
		first:                                  include("@scope/one/a.circom") + mainOfT,
		"node_modules/@scope/one/package.json": manifest,
		"node_modules/@scope/one/a.circom":     include("b.circom"),
		"node_modules/two/src/b.circom":        defineT,
		"node_modules/three/b.circom":          wrongOne,
	}
}

func TestIncludes(t *testing.T) {
	for _, c := range includeCases {
		check := func(t *testing.T, opts project.Options) {
			program, included, err := c.files.load(t, opts)
			if c.message != "" {
				require.ErrorContains(t, err, c.message)
				return
			}
			require.NoError(t, err)
			require.Equal(t, c.included, included)
			require.Contains(t, program.ByName, program.Main.Call.Name)
		}
		t.Run(c.name+" in memory", func(t *testing.T) {
			check(t, project.Options{IncludeDirs: c.dirs, FS: c.files.inMemory()})
		})
		t.Run(c.name+" on disk", func(t *testing.T) {
			c.files.writeToDisk(t)
			check(t, project.Options{IncludeDirs: c.dirs})
		})
	}
}

func TestIncludesAreThoseOfCircom(t *testing.T) {
	peer := circompeer.New(t)
	for _, c := range includeCases {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(dir, c.files.inMemory()))
			program := circompeer.Program{Path: filepath.Join(dir, first), NoWitnesses: true}
			for _, folder := range c.dirs {
				program.IncludeDirs = append(program.IncludeDirs, filepath.Join(dir, folder))
			}
			_, err := peer.Compile(t.Context(), program, dir)
			if c.message == "" && !c.isBeyondCircom {
				require.NoError(t, err)
			} else {
				require.ErrorAs(t, err, new(*circompeer.Refusal))
			}
		})
	}
}

func TestLinksAndAbsolutePaths(t *testing.T) {
	f := files{"lib/a.circom": include("b.circom"), "lib/b.circom": defineT, "app/b.circom": wrongOne}
	f.writeToDisk(t)
	target, err := filepath.Abs("lib/a.circom")
	require.NoError(t, err)
	if err := os.Symlink(target, "app/link.circom"); err != nil {
		t.Skip("there are no links here:", err)
	}
	f[first] = include("link.circom", filepath.ToSlash(target))
	_, included, err := f.load(t, project.Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"app/link.circom", "lib/b.circom"}, included)
}

func TestIncludesStayInsideAFileSystem(t *testing.T) {
	for _, path := range []string{"../../a.circom", "/a.circom"} {
		f := files{first: include(path), "a.circom": defineT}
		_, _, err := f.load(t, project.Options{FS: f.inMemory()})
		require.ErrorContains(t, err, "the path leads outside the file system")
	}
}

func TestLimits(t *testing.T) {
	f := files{first: include("0.circom"), "app/3.circom": strings.Repeat(" ", 100)}
	for i := range 3 {
		f[fmt.Sprintf("app/%d.circom", i)] = include(fmt.Sprintf("%d.circom", i+1))
	}
	load := func(bounds limits.Limits) error {
		_, _, err := f.load(t, project.Options{FS: f.inMemory(), Limits: bounds})
		return err
	}
	require.NoError(t, load(limits.Limits{Nesting: 4, FileSize: 100}))
	require.ErrorContains(t, load(limits.Limits{Nesting: 3}), `2.circom:1:1: cannot include "3.circom": `+limits.TooDeep(3))
	require.ErrorContains(t, load(limits.Limits{FileSize: 99}), "app/3.circom: the file has too many bytes")
	require.ErrorContains(t, load(limits.Limits{FileSize: 5}), "app/main.circom: the file has too many bytes")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := project.Load(ctx, first, nil, project.Options{FS: f.inMemory()})
	require.ErrorIs(t, err, context.Canceled)
}

func TestMainAndPublicOptions(t *testing.T) {
	f := files{first: "template A() {} template B(n) {} component main {public [x]} = A();"}
	for _, c := range []struct {
		opts project.Options
		want string // the template, and the public inputs
	}{
		{project.Options{}, "A x"},
		{project.Options{Public: []string{"y", " z"}}, "A y z"},
		{project.Options{Public: []string{}}, "A"},
		{project.Options{Main: "B(1)"}, "B"},
		{project.Options{Main: "B(1)", Public: []string{"y"}}, "B y"},
	} {
		c.opts.FS = f.inMemory()
		program, _, err := f.load(t, c.opts)
		require.NoError(t, err)
		got := program.Main.Call.Name
		for _, name := range program.Main.Public {
			got += " " + name.Text
		}
		require.Equal(t, c.want, got)
	}
	_, _, err := f.load(t, project.Options{FS: f.inMemory(), Main: "B(1,)"})
	require.ErrorContains(t, err, "Options.Main:1:5: expected an expression")
}

// In each case, the file that native circom 2.2.3 reads defines T, and its namesake is no circom at all.
func TestPathsThroughLinksLeadWhereCircomsDo(t *testing.T) {
	includesA := include("a.circom") + mainOfT
	for _, c := range []struct {
		name        string
		files       files
		link, to    string
		from, first string // the working directory, and the path from there
		dirs        []string
	}{
		{
			name:  "an include goes up from a link",
			files: files{"m.circom": include("link/../a.circom") + mainOfT, "real/a.circom": defineT, "a.circom": wrongOne},
			link:  "link", to: "real/sub", from: ".", first: "m.circom",
		},
		{
			name: "an include goes up from a given folder that is a link",
			files: files{
				"x/y/m.circom": include("../a.circom") + mainOfT, "real/a.circom": defineT, "a.circom": wrongOne,
			},
			link: "link", to: "real/sub", from: ".", first: "x/y/m.circom", dirs: []string{"link"},
		},
		{
			name: "an include goes up from a folder that is not there",
			files: files{
				"m.circom": include("sub/../a.circom") + mainOfT, "real/a.circom": defineT, "a.circom": wrongOne,
			},
			link: "link", to: "real", from: ".", first: "m.circom", dirs: []string{"link"},
		},
		{
			name:  "the first file is a link",
			files: files{"real/m.circom": includesA, "a.circom": defineT, "real/a.circom": wrongOne},
			link:  "m.circom", to: "real/m.circom", from: ".", first: "m.circom",
		},
		{
			name:  "the path of the first file goes up from a link",
			files: files{"real/m.circom": includesA, "real/a.circom": defineT, "a.circom": wrongOne},
			link:  "link", to: "real/sub", from: ".", first: "link/../m.circom",
		},
		{
			name:  "the working directory is a link",
			files: files{"real/m.circom": includesA, "real/a.circom": defineT, "a.circom": wrongOne},
			link:  "link", to: "real/sub", from: "link", first: "../m.circom",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.files["real/sub/empty"] = ""
			c.files.writeToDisk(t)
			if err := os.Symlink(c.to, c.link); err != nil || runtime.GOOS == "windows" {
				t.Skip("there are no links here that .. goes through:", err)
			}
			from, err := filepath.Abs(c.from)
			require.NoError(t, err)
			t.Chdir(from)
			text, err := os.ReadFile(c.first)
			require.NoError(t, err)

			opts := project.Options{IncludeDirs: c.dirs, Limits: limits.Limits{}.WithDefaults()}
			program, err := project.Load(t.Context(), c.first, text, opts)
			require.NoError(t, err)
			require.Contains(t, program.ByName, "T")
		})
	}
}
