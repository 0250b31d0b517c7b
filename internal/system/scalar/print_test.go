package scalar_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A sample is a program of two functions.
type sample struct {
	*scalar.Program
	main, square *scalar.Func
}

// newSample builds "out = x*x if x is 1, else x - 1", with a constraint that only needs the square.
func newSample(t *testing.T) sample {
	t.Helper()
	f, err := field.Named("bn254")
	require.NoError(t, err)
	b := scalar.NewBuilder(f.NewPool())
	b.AddSite(scalar.Site{Pos: ir.Position{File: "c.llzk", Line: 7, Column: 3}}) // site 0, which all nodes have

	square := b.NewFunc()
	operand := square.Add(scalar.Node{Op: scalar.Param})
	square.AddResults(square.Add(scalar.Node{Op: scalar.Mul, A: operand, B: operand}))

	layout := &scalar.Layout{Struct: "@Main"}
	layout.Append(".out", &scalar.Layout{Size: 1})
	main := b.NewFunc()
	main.SetComponent(layout)
	self := main.Add(scalar.Node{Op: scalar.Param})
	x := main.Add(scalar.Node{Op: scalar.Param})
	isOne := main.Add(scalar.Node{Op: scalar.Equal, A: x, B: b.Felt(field.One)})
	main.Add(scalar.Node{Op: scalar.If, A: isOne})
	call := main.Add(scalar.Node{Op: scalar.Call, A: scalar.Ref(square.Index()), B: main.AddList([]scalar.Ref{x}), C: 1})
	squared := main.Add(scalar.Node{Op: scalar.Result, A: call})
	main.Add(scalar.Node{Op: scalar.Else})
	lessOne := main.Add(scalar.Node{Op: scalar.Add, A: x, B: b.Felt(field.MinusOne)})
	main.Add(scalar.Node{Op: scalar.End})
	selected := main.Add(scalar.Node{Op: scalar.Select, A: isOne, B: squared, C: lessOne})
	main.Add(scalar.Node{Op: scalar.Store, A: self, C: selected})
	out := main.Add(scalar.Node{Op: scalar.Load, A: self})
	main.Add(scalar.Node{Op: scalar.Constrain, A: out, B: squared})
	return sample{Program: b.Program(main.Index()), main: b.Func(main.Index()), square: b.Func(square.Index())}
}

func printed(t *testing.T, p *scalar.Program, opts scalar.PrintOptions) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, p.Print(&text, opts))
	return "\n" + text.String()
}

func TestPrint(t *testing.T) {
	p := newSample(t).Program
	require.Equal(t, `
func f0(%0) {
  %1 = mul %0, %0
  return %1
}

func f1(%0, %1) {  // entry; %0 is a @Main
  %2 = equal %1, 1
  if %2 {
    call f0(%1)
    %5 = result 0
  } else {
    %7 = add %1, -1
  }
  %9 = select %2, %5, %7
  store %0[0], %9  // self.out
  %11 = load %0[0]  // self.out
  constrain %11, %5
}
`, printed(t, p, scalar.PrintOptions{}))
	require.Contains(t, printed(t, p, scalar.PrintOptions{Positions: true}), "load %0[0]  // self.out; c.llzk:7\n")
}

func TestSliceKeepsWhatConstraintsNeed(t *testing.T) {
	sliced, err := newSample(t).Slice(scalar.Constraints)
	require.NoError(t, err)
	require.NoError(t, sliced.Check())
	require.Equal(t, `
func f0(%0, %1) {  // entry; %0 is a @Main
  %2 = equal %1, 1
  if %2 {
    call f1(%1)
    %5 = result 0
  } else {
  }
  %8 = load %0[0]  // self.out
  constrain %8, %5
}

func f1(%0) {
  %1 = mul %0, %0
  return %1
}
`, printed(t, &sliced.Program, scalar.PrintOptions{}))
}

func TestEveryOpHasItsOwnName(t *testing.T) {
	seen := map[string]bool{}
	for op := range scalar.Reach + 1 {
		if op != scalar.NumOps {
			require.NotRegexp(t, `^op\d+$`, op.String())
			require.False(t, seen[op.String()], op)
			seen[op.String()] = true
		}
	}
}

func TestNamesFromTheSourceStayText(t *testing.T) {
	s := newSample(t)
	s.main.Component.Struct = "@\x1b[2J"
	s.main.Component.Parts[0].Step = ".a\nb"
	s.Sites[0].Pos.File = "\x1b.llzk"
	text := printed(t, s.Program, scalar.PrintOptions{Positions: true})
	require.NotContains(t, text, "\x1b")
	require.Contains(t, text, `"self.a\nb"`)
}
