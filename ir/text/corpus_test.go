package text_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
)

func parse(t testing.TB, src string) *ir.Op {
	t.Helper()
	module, err := text.Parse("f.llzk", []byte(src))
	require.NoError(t, err)
	return module
}

func printed(t testing.TB, op *ir.Op) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, text.Print(&out, op))
	return out.String()
}

func allOps(op *ir.Op) []*ir.Op {
	found := []*ir.Op{op}
	for i := range op.Regions {
		if block := op.Body(i); block != nil {
			for _, inner := range block.Ops {
				found = append(found, allOps(inner)...)
			}
		}
	}
	return found
}

func requireFixedPoint(t testing.TB, module *ir.Op) {
	t.Helper()
	first := printed(t, module)
	again := parse(t, first)
	require.Equal(t, first, printed(t, again))
	require.Equal(t, len(allOps(module)), len(allOps(again)))
}

func eachFile(t *testing.T, pattern string, test func(t *testing.T, src []byte)) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			src, err := os.ReadFile(path)
			require.NoError(t, err)
			test(t, src)
		})
	}
}

func TestCorpus(t *testing.T) {
	eachFile(t, filepath.Join(testenv.Shared(t, "corpus"), "*", "circuit.llzk"), func(t *testing.T, src []byte) {
		module := parse(t, string(src))
		requireFixedPoint(t, module)
		constraints := 0
		for _, op := range allOps(module) {
			if op.Kind == ir.ConstrainEq {
				constraints++
			}
		}
		require.Equal(t, bytes.Count(src, []byte("constrain.eq ")), constraints)
		main := module.Attrs.Get("llzk.main").(ir.TypeAttr).Type.(*ir.StructType)
		require.Equal(t, ir.StructDef, main.Name.Resolve().Kind)
	})
}

func TestCases(t *testing.T) {
	eachFile(t, testenv.Root("testdata", "cases", "*", "*.llzk"), func(t *testing.T, src []byte) {
		module := parse(t, string(src))
		requireFixedPoint(t, module)
		require.Equal(t, printed(t, module), printed(t, parse(t, strings.ReplaceAll(string(src), "\n", "\r\n"))))
	})
}

func BenchmarkParseCorpus(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(b, "corpus"), "*", "circuit.llzk"))
	require.NoError(b, err)
	var sources [][]byte
	var size int64
	for _, path := range paths {
		src, err := os.ReadFile(path)
		require.NoError(b, err)
		sources, size = append(sources, src), size+int64(len(src))
	}
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		for _, src := range sources {
			_, err := text.Parse("f.llzk", src)
			require.NoError(b, err)
		}
	}
}
