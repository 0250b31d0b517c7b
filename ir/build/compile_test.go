package build_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/lower"
)

// square defines a component with out = in * in. Its constraint is on line 11.
func square(b *build.Builder) *build.Struct {
	b.SetPos(line(10))
	s := b.Struct("Square")
	s.Member("out", felt, build.Public)
	computeIn, constrainIn := s.Input("in", felt)
	b.SetPos(line(11))
	compute, self := s.Compute()
	compute.Write(self, "out", compute.Op(ir.FeltMul, computeIn, computeIn))
	constrain, self := s.Constrain()
	constrain.Op(ir.ConstrainEq, constrain.Read(self, "out"), constrain.Op(ir.FeltMul, constrainIn, constrainIn))
	return s
}

// weightedSum adds a loop in the manner of circom, with a felt for a counter. It returns the sum of
// weights[i] * component(i).out for i from 0 to 2.
func weightedSum(f *build.Block, component func(body *build.Block, i *ir.Value) *ir.Value) *ir.Value {
	test := f.NewBlock(felt, felt)
	test.End(test.Compare("lt", test.Args()[0], number(test, 3)), test.Args()[0], test.Args()[1])

	body := f.NewBlock(felt, felt)
	counter, sum := body.Args()[0], body.Args()[1]
	i := body.Op(ir.CastToIndex, counter)
	weight := body.Op(ir.ArrayRead, body.ReadGlobal(build.Symbol("weights")), i)
	term := body.Op(ir.FeltMul, weight, body.Read(component(body, i), "out"))
	body.End(body.Op(ir.FeltAdd, counter, number(body, 1)), body.Op(ir.FeltAdd, sum, term))

	return f.While(list(number(f, 0), number(f, 0)), test, body)[1]
}

// sumOfSquares builds out = v[0]^2 + 10 v[1]^2 + 100 v[2]^2, with an array of components.
// The constraint of main is on line 3.
func sumOfSquares(t *testing.T) *ir.Op {
	b := build.New(line(1), "mylang")
	main := b.Struct("Main")
	b.SetMain(main.Type())
	b.Global("weights", build.ArrayOf(felt, 3), big.NewInt(1), big.NewInt(10), big.NewInt(100))
	computeV, constrainV := main.Input("v", build.ArrayOf(felt, 3))
	main.Member("out", felt, build.Public)
	children := build.ArrayOf(square(b).Type(), 3)
	b.SetPos(line(3))
	main.Member("squares", children)

	compute, self := main.Compute()
	squares := compute.TypedOp(ir.ArrayNew, children)
	compute.Write(self, "out", weightedSum(compute, func(body *build.Block, i *ir.Value) *ir.Value {
		child := body.Call(build.Symbol("Square", "compute"), body.Op(ir.ArrayRead, computeV, i))[0]
		body.Op(ir.ArrayWrite, squares, i, child)
		return child
	}))
	compute.Write(self, "squares", squares)

	constrain, self := main.Constrain()
	sum := weightedSum(constrain, func(body *build.Block, i *ir.Value) *ir.Value {
		child := body.Op(ir.ArrayRead, body.Read(self, "squares"), i)
		body.Call(build.Symbol("Square", "constrain"), child, body.Op(ir.ArrayRead, constrainV, i))
		return child
	})
	constrain.Op(ir.ConstrainEq, constrain.Read(self, "out"), sum)
	return finish(t, b)
}

// run compiles a module, and returns its digest and its output for v = [1, 2, 3].
func run(t *testing.T, module *ir.Op) (digest, output string) {
	t.Helper()
	circuit, err := circuits.CompileModule(t.Context(), module, circuits.Options{})
	require.NoError(t, err)
	input := circuits.InputJSON("input", []byte(`{"v": [1, 2, 3]}`))
	witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
	require.NoError(t, err)
	return circuit.Digest(), fmt.Sprint(witness.Public())
}

func readBack(t *testing.T, module *ir.Op) *ir.Op {
	t.Helper()
	again, err := text.Parse("printed.llzk", []byte(printed(t, module)))
	require.NoError(t, err)
	return again
}

func TestABuiltModuleCompilesAsItsText(t *testing.T) {
	module := sumOfSquares(t)
	digest, output := run(t, module)
	require.Equal(t, "[941]", output)
	digestOfText, _ := run(t, readBack(t, module))
	require.Equal(t, digestOfText, digest)
}

func TestRowsKeepTheirPositions(t *testing.T) {
	want := list(line(11), line(11), line(11), line(3))
	sources := func(module *ir.Op) (own, frontend []ir.Position) {
		system, err := lower.Module(t.Context(), module, lower.Options{})
		require.NoError(t, err)
		for _, row := range system.Rows() {
			own = append(own, row.Source.Pos)
			frontend = append(frontend, row.Source.Frontend)
		}
		return own, frontend
	}
	module := sumOfSquares(t)
	own, _ := sources(module)
	require.Equal(t, want, own)
	_, frontend := sources(readBack(t, module))
	require.Equal(t, want, frontend)
}

func TestARewrittenModuleCompiles(t *testing.T) {
	module := sumOfSquares(t)
	// Square gets out = -(-(in + in)) in place of in * in.
	err := ir.Rewrite(module.Child("Square"), ir.Rewriter{Leave: func(op *ir.Op) (*ir.Replacement, error) {
		if op.Kind != ir.FeltMul {
			return nil, nil
		}
		sum := &ir.Op{Kind: ir.FeltAdd, Operands: op.Operands, Results: []*ir.Value{{Type: felt}}}
		negated := &ir.Op{Kind: ir.FeltNeg, Operands: list(sum.Results[0]), Results: []*ir.Value{{Type: felt}}}
		again := &ir.Op{Kind: ir.FeltNeg, Operands: list(negated.Results[0]), Results: []*ir.Value{{Type: felt}}}
		return &ir.Replacement{Ops: list(sum, negated, again), Results: again.Results}, nil
	}})
	require.NoError(t, err)
	_, output := run(t, module)
	require.Equal(t, "[642]", output)
}
