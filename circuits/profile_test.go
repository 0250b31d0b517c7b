package circuits_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pprof "github.com/google/pprof/profile"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// compileCubes compiles testdata/profile.llzk after replacing pairs of old and new text.
func compileCubes(t *testing.T, opts circuits.Options, replacements ...string) *circuits.Circuit {
	t.Helper()
	source, err := os.ReadFile("testdata/profile.llzk")
	require.NoError(t, err)
	circuit, err := circuits.Compile(t.Context(), "c.llzk", []byte(strings.NewReplacer(replacements...).Replace(string(source))), opts)
	require.NoError(t, err)
	return circuit
}

func profileOf(t *testing.T, circuit *circuits.Circuit, opts circuits.ProfileOptions) *circuits.Profile {
	t.Helper()
	p, err := circuit.Profile(t.Context(), opts)
	require.NoError(t, err)
	return p
}

func bytesFrom(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var b bytes.Buffer
	require.NoError(t, write(&b))
	return b.Bytes()
}

// cubeCost is for a circuit in which each row is one gate.
func cubeCost(before, after int) circuits.Cost {
	return circuits.Cost{SourceRows: before, Rows: after, SourceGates: before, Gates: after}
}

func TestProfileCounts(t *testing.T) {
	for _, backend := range backends {
		circuit := compileCubes(t, circuits.Options{Backend: backend})
		saved, err := circuits.Compile(t.Context(), "c.llzkc", bytesFrom(t, circuit.Save), circuits.Options{})
		require.NoError(t, err)
		for _, c := range []*circuits.Circuit{circuit, saved} {
			p := profileOf(t, c, circuits.ProfileOptions{})
			require.Equal(t, cubeCost(5, 4), p.Total)
			require.Equal(t, []circuits.ComponentCost{
				{Path: "main", Struct: "@Main", Instances: 1, Own: cubeCost(1, 0), Total: cubeCost(5, 4)},
				{Path: "main.cubes[*]", Struct: "@Cube", Instances: 2, Own: cubeCost(4, 4), Total: cubeCost(4, 4)},
			}, p.Components)
			require.Equal(t, []circuits.ComponentCost{
				{Struct: "@Main", Instances: 1, Own: cubeCost(1, 0), Total: cubeCost(5, 4)},
				{Struct: "@Cube", Instances: 2, Own: cubeCost(4, 4), Total: cubeCost(4, 4)},
			}, p.Structs)
			require.Equal(t, []circuits.LineCost{
				{File: "cube.circom", Line: 3, Cost: cubeCost(2, 2)},
				{File: "cube.circom", Line: 4, Cost: cubeCost(2, 2)},
				{File: "c.llzk", Line: 52, Cost: cubeCost(1, 0)},
			}, p.Lines)
			require.Equal(t, []circuits.ComponentCost{
				{Path: "main.cubes[0]", Struct: "@Cube", Instances: 1, Own: cubeCost(2, 2), Total: cubeCost(2, 2)},
				{Path: "main.cubes[1]", Struct: "@Cube", Instances: 1, Own: cubeCost(2, 2), Total: cubeCost(2, 2)},
			}, profileOf(t, c, circuits.ProfileOptions{ExpandArrays: true}).Components[1:])
		}
	}
}

func TestProfileOfImportedRows(t *testing.T) {
	rows := bytesFrom(t, compileCubes(t, circuits.Options{Optimization: circuits.O0}).WriteR1CS)
	circuit, err := circuits.Compile(t.Context(), "c.r1cs", rows, circuits.Options{})
	require.NoError(t, err)
	p := profileOf(t, circuit, circuits.ProfileOptions{})
	require.Equal(t, []circuits.ComponentCost{{Path: "main", Instances: 1, Own: cubeCost(5, 4), Total: cubeCost(5, 4)}}, p.Components)
	require.Equal(t, []circuits.LineCost{{File: "c.r1cs", Cost: cubeCost(5, 4)}}, p.Lines)
	require.Contains(t, string(bytesFrom(t, p.WriteHTML)), "<h1>c.r1cs</h1>")
}

func TestProfileAddsUpToTheSizes(t *testing.T) {
	paths, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "input.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		f := folder(filepath.Dir(path))
		rows := func(level circuits.Optimization) int {
			return f.compile(t, circuits.Options{Optimization: level}).Size().Constraints
		}
		requireGates := func(level circuits.Optimization, gates int) {
			size := f.compile(t, circuits.Options{Optimization: level, Backend: circuits.PLONK}).Size()
			require.Equal(t, size.Constraints, max(gates+size.PublicOutputs+size.PublicInputs, 2), f)
		}
		p := profileOf(t, f.compile(t, circuits.Options{}), circuits.ProfileOptions{})
		require.Equal(t, rows(circuits.O0), p.Total.SourceRows, f)
		require.Equal(t, rows(circuits.O2), p.Total.Rows, f)
		requireGates(circuits.O0, p.Total.SourceGates)
		requireGates(circuits.O2, p.Total.Gates)

		var byPath, byStruct, byLine int
		for _, c := range p.Components {
			byPath += c.Own.SourceRows
		}
		for _, c := range p.Structs {
			byStruct += c.Own.SourceRows
		}
		for _, line := range p.Lines {
			byLine += line.Cost.SourceRows
		}
		want := p.Total.SourceRows
		require.Equal(t, []int{want, want, want}, []int{byPath, byStruct, byLine}, f)
	}
}

func TestProfileAsPprof(t *testing.T) {
	p := profileOf(t, compileCubes(t, circuits.Options{Backend: circuits.PLONK}), circuits.ProfileOptions{})
	parsed, err := pprof.ParseData(bytesFrom(t, p.WritePprof))
	require.NoError(t, err)
	require.Equal(t, "gates", parsed.DefaultSampleType)
	require.Len(t, parsed.Sample, 3)
	require.Equal(t, []int64{1, 0, 1, 0}, parsed.Sample[0].Value)
	sample := parsed.Sample[2]
	require.Equal(t, []int64{2, 2, 2, 2}, sample.Value)
	leaf, root := sample.Location[0].Line[0], sample.Location[1].Line[0]
	require.Equal(t, []string{"main.cubes[*]", "cube.circom", "main"}, []string{leaf.Function.Name, leaf.Function.Filename, root.Function.Name})
	require.EqualValues(t, 4, leaf.Line)
}

func TestFlameGraphKeepsNamesAsText(t *testing.T) {
	const name = `"</script><!--<img src=x>"`
	circuit := compileCubes(t, circuits.Options{}, "@Main", "@"+name, "@cubes", "@"+name, `"cube.circom"`, name)
	page := string(bytesFrom(t, profileOf(t, circuit, circuits.ProfileOptions{}).WriteHTML))
	require.Equal(t, 1, strings.Count(page, "</script"))
	require.NotContains(t, page, "<img")
	require.NotContains(t, page, "<!--")
	require.Contains(t, page, `\u003cimg src=x\u003e:3`)
	require.NotContains(t, page, "://")
}
