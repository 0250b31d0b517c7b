package verify_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
)

func parse(t testing.TB, source string) *ir.Op {
	t.Helper()
	module, err := text.Parse("f.llzk", []byte(source))
	require.NoError(t, err)
	return module
}

func faults(t *testing.T, module *ir.Op) (list []*ir.Error) {
	t.Helper()
	var joined interface{ Unwrap() []error }
	require.ErrorAs(t, verify.Module(module), &joined)
	for _, err := range joined.Unwrap() {
		located, ok := errors.AsType[*ir.Error](err)
		require.True(t, ok, err)
		list = append(list, located)
	}
	return list
}

func TestFaults(t *testing.T) {
	source, err := os.ReadFile("testdata/faults.llzk")
	require.NoError(t, err)
	lines := strings.Split(string(source), "\n")
	// The file has more faults than one run reports, so the lines of a function body that have
	// been reported are blanked before the next run.
	found := map[int]string{}
	for more := true; more; {
		list := faults(t, parse(t, strings.Join(lines, "\n")))
		require.True(t, slices.IsSortedFunc(list, func(a, b *ir.Error) int { return a.Pos.Line - b.Pos.Line }))
		more = strings.HasPrefix(list[len(list)-1].Msg, "too many errors")
		if more {
			require.Len(t, list, 51)
			list = list[:50]
		}
		for _, fault := range list {
			found[fault.Pos.Line] = fault.Msg
			if line := &lines[fault.Pos.Line-1]; fault.Pos.Column == 5 && !strings.Contains(*line, "function.return") {
				*line = ""
			}
		}
	}
	for i, line := range strings.Split(string(source), "\n") {
		if _, want, marked := strings.Cut(line, "// error: "); marked {
			require.Contains(t, found[i+1], want, "line %d: %s", i+1, line)
		} else {
			require.Empty(t, found[i+1], "line %d: %s", i+1, line)
		}
	}
}

func TestFaultyTypeIsReportedOnce(t *testing.T) {
	require.Len(t, faults(t, parse(t, `function.def @f(%s: !struct.type<@Gone>) -> !struct.type<@Gone> {
		struct.readm %s[@m] : <@Gone>, index
		function.return %s : !struct.type<@Gone>
	}`)), 1)
}

func TestTreesThatAPassHasBroken(t *testing.T) {
	const source = `function.def @f(%x: !felt.type, %c: i1) {
		%a = felt.neg %x
		scf.if %c { %inner = felt.const 1 }
		%b = felt.neg %a
		function.return
	}`
	require.NoError(t, verify.Module(parse(t, source)))
	for want, change := range map[string]func(ops []*ir.Op){
		"2:8: felt.neg: operand 1 is not defined": func(ops []*ir.Op) { ops[0].Operands[0] = ops[2].Results[0] },
		"4:8: felt.neg: operand 1 is not defined": func(ops []*ir.Op) {
			ops[2].Operands[0] = ops[1].Body(0).Ops[0].Results[0]
		},
		"expected 1 operand, found 0":              func(ops []*ir.Op) { ops[0].Operands = nil },
		"a value has no type":                      func(ops []*ir.Op) { ops[0].Results[0].Type = nil },
		"region 1 lacks its block or its terminat": func(ops []*ir.Op) { ops[1].Body(0).Ops = nil },
		"the attribute value is missing":           func(ops []*ir.Op) { ops[1].Body(0).Ops[0].Attrs = nil },
		"parts when written out": func(ops []*ir.Op) {
			for v := ops[2].Results[0]; len(v.Name) < 100; v.Name += "x" {
				v.Type = &ir.PodType{Records: []ir.Record{{Name: "a", Type: v.Type}, {Name: "b", Type: v.Type}}}
			}
		},
	} {
		module := parse(t, source)
		change(module.Child("f").Body(0).Ops)
		require.NoError(t, module.Link())
		require.ErrorContains(t, verify.Module(module), want)
	}
}

func corpus(t testing.TB) (modules []*ir.Op) {
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "*", "circuit.llzk"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		module, err := load.File(path, load.Options{})
		require.NoError(t, err)
		modules = append(modules, module)
	}
	return modules
}

func TestCorpus(t *testing.T) {
	for _, module := range corpus(t) {
		require.NoError(t, verify.Module(module))
	}
}

func BenchmarkCorpus(b *testing.B) {
	modules := corpus(b)
	b.ReportAllocs()
	for b.Loop() {
		for _, module := range modules {
			require.NoError(b, verify.Module(module))
		}
	}
}

func ExampleModule() {
	module, _ := load.Source("f.llzk", []byte(`function.def @f(%x: !felt.type) -> index {
  function.return %x : !felt.type
}`), load.Options{})
	fmt.Println(verify.Module(module))
	// Output: f.llzk:2:3: function.return: returned value 1 has type !felt.type, but index is expected
}
