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
	site := b.AddSite(scalar.Site{Pos: ir.Position{File: "c.llzk", Line: 7, Column: 3}})

	square := b.NewFunc()
	square.Site = site
	operand := square.Param()
	square.Func.Results = []scalar.Ref{square.Binary(scalar.Mul, operand, operand)}

	main := b.NewFunc()
	main.Site = site
	main.Func.Component = &scalar.Layout{Struct: "@Main"}
	main.Func.Component.Append(".out", &scalar.Layout{Size: 1})
	self, x := main.Param(), main.Param()
	isOne := main.Binary(scalar.Equal, x, b.Felt(field.One))
	var squared, lessOne scalar.Ref
	main.If(isOne,
		func() { squared = main.Call(square, x)[0] },
		func() { lessOne = main.Binary(scalar.Add, x, b.Felt(field.MinusOne)) })
	main.Store(self, 0, main.Select(isOne, squared, lessOne))
	main.Binary(scalar.Constrain, main.Load(self, 0), squared)
	return sample{Program: b.Program(main.Index), main: main.Func, square: square.Func}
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
