package text_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
)

// FuzzParse demands a located error, or a module that can be verified and reads back as it prints.
func FuzzParse(f *testing.F) {
	paths, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "circuit.llzk"))
	require.NoError(f, err)
	for _, path := range append(paths, "testdata/every_op.llzk") {
		src, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(src)
	}
	f.Add([]byte("#l = loc(\"a.circom\":1:2)\n#m = affine_map<(d)[s] -> (d * 2 + s floordiv 3)>\nmodule attributes {a = #m, b = [1.5, \"\\0A\", unit]} {} loc(fused[#l, unknown])"))
	f.Fuzz(func(t *testing.T, src []byte) {
		module, err := text.Parse("f.llzk", src)
		if err != nil {
			require.ErrorAs(t, err, new(*ir.Error))
			require.NotContains(t, err.Error(), "internal error")
			return
		}
		requireFixedPoint(t, module)
		if err := verify.Module(module); err != nil {
			require.ErrorAs(t, err, new(*ir.Error))
		}
	})
}
