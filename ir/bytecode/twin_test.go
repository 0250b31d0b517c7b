package bytecode_test

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/bytecode"
	"github.com/llzkc/llzkc/ir/text"
)

func read(t testing.TB, path string) []byte {
	t.Helper()
	src, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func load(t testing.TB, parse func(string, []byte) (*ir.Op, error), path string) *ir.Op {
	t.Helper()
	module, err := parse(path, read(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

// eachSample runs a test on every shared file that llzk-opt wrote, and the text that it was made from.
func eachSample(t *testing.T, test func(t *testing.T, sample, twin string)) {
	for _, group := range []string{"cases", "corpus"} {
		for _, sample := range glob(t, filepath.Join(testenv.Shared(t, "bytecode", group), "*.llzk")) {
			name := strings.TrimSuffix(filepath.Base(sample), ".llzk")
			t.Run(name, func(t *testing.T) { test(t, sample, testenv.Shared(t, group, name, "circuit.llzk")) })
		}
	}
}

// flatten lists op and all that is inside it, in order.
func flatten(op *ir.Op) []*ir.Op {
	ops := []*ir.Op{op}
	for i := range op.Regions {
		if block := op.Body(i); block != nil {
			for _, inner := range block.Ops {
				ops = append(ops, flatten(inner)...)
			}
		}
	}
	return ops
}

func valuesOf(op *ir.Op) []*ir.Value {
	values := slices.Clone(op.Results)
	for i := range op.Regions {
		if block := op.Body(i); block != nil {
			values = append(values, block.Args...)
		}
	}
	return values
}

func printed(t testing.TB, op *ir.Op) string {
	t.Helper()
	var out bytes.Buffer
	if err := text.Print(&out, op); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// sorted puts dictionaries in MLIR's order. It also gives the flag llzk.pub its one spelling.
func sorted(a ir.Attr) ir.Attr {
	switch a := a.(type) {
	case ir.ArrayAttr:
		list := make(ir.ArrayAttr, len(a))
		for i := range a {
			list[i] = sorted(a[i])
		}
		return list
	case ir.DictAttr:
		dict := slices.Clone(a)
		for i := range dict {
			dict[i].Value = sorted(dict[i].Value)
			if dict[i].Name == "llzk.pub" {
				dict[i].Value = ir.UnitAttr{}
			}
		}
		slices.SortFunc(dict, func(x, y ir.NamedAttr) int { return cmp.Compare(x.Name, y.Name) })
		return dict
	}
	return a
}

// canonical prints a module without what MLIR changes: it forgets names, gives everything a location,
// sorts dictionaries, and spells out the flags that a struct's functions have anyway.
func canonical(t *testing.T, module *ir.Op) []string {
	for _, op := range flatten(module) {
		op.Loc = nil
		for _, v := range valuesOf(op) {
			v.Name, v.Loc = "", nil
		}
		op.Attrs = slices.DeleteFunc(sorted(op.Attrs).(ir.DictAttr), func(a ir.NamedAttr) bool {
			return op.Kind == ir.FunctionDef && op.Parent().Kind == ir.StructDef &&
				(a.Name == "function.allow_witness" && op.SymbolName() != "constrain" ||
					a.Name == "function.allow_constraint" && op.SymbolName() != "compute")
		})
	}
	return strings.Split(printed(t, module), "\n")
}

func sameProgram(t *testing.T, got, want *ir.Op) {
	t.Helper()
	gotLines, wantLines := canonical(t, got), canonical(t, want)
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d:\n got %s\nwant %s", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("got %d lines, want %d", len(gotLines), len(wantLines))
	}
}

// samePlaces relies on MLIR giving an op without a location that of its name in the text.
func samePlaces(t *testing.T, got, want *ir.Op) {
	t.Helper()
	gotOps, wantOps := flatten(got), flatten(want)
	for i := range min(len(gotOps), len(wantOps)) {
		switch g, w := gotOps[i], wantOps[i]; {
		case w.Loc == nil:
			if g.Pos.Line != w.Pos.Line || g.Pos.Column != w.Pos.Column {
				t.Fatalf("%s is at %s, want %s", g.Name(), g.Pos, w.Pos)
			}
		case cmp.Or(g.Loc, &ir.Location{}).String() != w.Loc.String():
			t.Fatalf("%s: got %v, want %s", w.Pos, g.Loc, w.Loc)
		}
	}
}

func checkInterned(t *testing.T, module *ir.Op) {
	t.Helper()
	type spelling struct {
		root *ir.Op
		text string
	}
	first := map[spelling]ir.Type{}
	for _, op := range flatten(module) {
		var types []ir.Type
		for _, v := range valuesOf(op) {
			types = append(types, v.Type)
		}
		for _, a := range op.Attrs {
			switch a := a.Value.(type) {
			case ir.TypeAttr:
				types = append(types, a.Type)
			case ir.SymbolRef:
				if a.Root != op.Root() {
					t.Fatalf("%s: %s has the wrong root", op.Pos, a)
				}
			}
		}
		for _, typ := range types {
			key := spelling{op.Root(), typ.String()}
			first[key] = cmp.Or(first[key], typ)
			if first[key] != typ {
				t.Fatalf("%s: %s is not interned", op.Pos, typ)
			}
			if s, ok := typ.(*ir.StructType); ok && s.Name.Root != op.Root() {
				t.Fatalf("%s: %s has the wrong root", op.Pos, typ)
			}
		}
	}
}

func sameAsTwin(t *testing.T, sample, twin string) {
	got, want := load(t, bytecode.Parse, sample), load(t, text.Parse, twin)
	checkInterned(t, got)
	samePlaces(t, got, want)
	sameProgram(t, got, want)
}

func TestSamplesReadAsTheirTwins(t *testing.T) { eachSample(t, sameAsTwin) }

func TestTestdataReadsAsItsTwins(t *testing.T) {
	for _, twin := range glob(t, "testdata/*.llzk") {
		t.Run(filepath.Base(twin), func(t *testing.T) { sameAsTwin(t, strings.TrimSuffix(twin, ".llzk")+".bc", twin) })
	}
}

func TestResourcesAndDenseData(t *testing.T) {
	got := load(t, bytecode.Parse, "testdata/resources.bc").Attrs.String()
	want := `{test.blob = dense_resource<"key"> : tensor<2xi32>, test.dense = dense<"0x0102"> : tensor<2xi8>, test.float = 0x3F800000 : f32}`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPositions(t *testing.T) {
	got := map[ir.Kind]string{}
	for _, op := range flatten(load(t, bytecode.Parse, "testdata/builtin.bc")) {
		got[op.Kind] = op.Pos.String()
	}
	for kind, want := range map[ir.Kind]string{
		ir.ArithConstant: "a.circom:3:4",
		ir.ArithCmpI:     "callee.circom:1:1",
		ir.ArithSubI:     "testdata/builtin.bc(@outer::@f):4:1",
		ir.ScfFor:        "testdata/builtin.bc(@outer::@f):9:1",
	} {
		if got[kind] != want {
			t.Errorf("%s is at %s, want %s", kind, got[kind], want)
		}
	}
}
