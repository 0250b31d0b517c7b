package circuits_test

import (
	"bytes"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/consensys/gnark/test"
	"github.com/consensys/gnark/test/unsafekzg"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const (
	squarePath = "testdata/square.llzk"
	rangePath  = "testdata/gadget_range.llzk"
)

// editedGadget compiles a file under another name, after replacements as strings.NewReplacer takes them.
func editedGadget(t *testing.T, path string, opts circuits.Options, replacements ...string) *circuits.Gadget {
	t.Helper()
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	circuit, err := circuits.Compile(t.Context(), "elsewhere.llzk", []byte(strings.NewReplacer(replacements...).Replace(string(source))), opts)
	require.NoError(t, err)
	return gadgetOf(t, circuit)
}

func squareRun(g *circuits.Gadget) hostRun {
	return hostRun{prime: ecc.BN254.ScalarField(), body: applying(g), in: variables{3, 4, 5, 77}, want: variables{3, 9, 27, 81, 6}}
}

// At O0 no input is eliminated, so the gadget has the rows and gates of the circuit itself.
func TestGadgetCostsOneConstraintEach(t *testing.T) {
	const times = 3
	merkle := folder(testenv.Root("examples", "merkle"))
	for scheme, builder := range map[circuits.Backend]hostBuilder{circuits.Groth16: r1cs.NewBuilder[constraint.U64], circuits.PLONK: scs.NewBuilder[constraint.U64]} {
		circuit := merkle.compile(t, circuits.Options{Backend: scheme, Optimization: circuits.O0})
		want := circuit.Size().Constraints
		if scheme == circuits.PLONK {
			want -= circuit.Size().PublicOutputs
		}
		once := merkleRun(gadgetOf(t, circuit))
		run := hostRun{prime: once.prime, in: once.in, body: func(api frontend.API, in variables) (outputs variables, err error) {
			in = slices.Clone(in)
			for i := 0; i < times && err == nil; i++ {
				outputs, err = once.body(api, in)
				in[0], in[1], in[2] = api.Mul(outputs[0], 7), 5, in[3]
			}
			return nil, err
		}}
		require.Equal(t, times*want, run.compile(t, builder).GetNbConstraints(), scheme)
	}

	// Two bits, a product and an equality. Gates also pay for the sum of the bits and a copy of c.
	g := gadgetAt(t, rangePath, circuits.Options{})
	run := hostRun{prime: ecc.BN254.ScalarField(), body: applying(g), in: make(variables, 5)}
	require.Equal(t, 4, run.compile(t, r1cs.NewBuilder).GetNbConstraints())
	require.Equal(t, 6, run.compile(t, scs.NewBuilder).GetNbConstraints())
}

func TestGadgetKeepsConstraintsOnPrivateInputs(t *testing.T) {
	g := gadgetAt(t, rangePath, circuits.Options{})
	_, honest := hintOf(t, g)
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		run := hostRun{prime: ecc.BN254.ScalarField(), body: applying(g), in: variables{3, 3, 5, 15, 3}}
		require.NoError(t, run.solve(t, builder, g.SolverOption()))
		require.NoError(t, run.cheater(t, builder, g)(lying(honest, 3, 3, 5, 15, 3)))
		for line, in := range map[string]variables{
			"23": {987654, 3, 5, 15, 3}, "28": {3, 3, 5, 987654, 3}, "29": {3, 3, 5, 15, 987654},
		} {
			run.in = in
			// The hint's last input comes late, so a constraint that did not wait for it would fail first.
			run.body = func(api frontend.API, in variables) (variables, error) {
				return g.Apply(api, api.Inverse(api.Inverse(in[0])), in[1], in[2], in[3], in[4])
			}
			err := run.solve(t, builder, g.SolverOption())
			require.ErrorContains(t, err, rangePath+":"+line+":7: a constraint fails")
			require.NotContains(t, err.Error(), "987654")
			if builder != nil {
				require.ErrorAs(t, err, new(*circuits.FalseError))
			}
			for x := range int64(4) {
				require.Error(t, run.cheater(t, builder, g)(lying(honest, x, 3, 5, 15, 3)))
			}
		}
	})
}

// Each input is in turn a variable, a constant, a scaled variable and a sum.
func TestGadgetTakesAnyKindOfVariable(t *testing.T) {
	const kinds = 4
	g := gadgetAt(t, rangePath, circuits.Options{})
	_, honest := hintOf(t, g)
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		for choice := range kinds * kinds * kinds {
			runFor := func(values ...int) hostRun {
				run := hostRun{prime: ecc.BN254.ScalarField()}
				chosen := []int{choice % kinds, choice % kinds, choice / kinds % kinds, choice / kinds / kinds, choice / kinds % kinds}
				for i, value := range values {
					run.in = append(run.in, [kinds]int{value, 0, -value * (i + 2), value - 1}[chosen[i]])
				}
				run.in = append(run.in, 1)
				run.body = func(api frontend.API, in variables) (variables, error) {
					var arguments variables
					for i, value := range values {
						arguments = append(arguments, variables{in[i], value, api.Div(in[i], -(i + 2)), api.Add(in[i], in[len(values)])}[chosen[i]])
					}
					return g.Apply(api, arguments...)
				}
				return run
			}
			require.NoError(t, runFor(2, 3, 5, 15, 3).solve(t, builder, g.SolverOption()), choice)
			for _, values := range [][]int{{4, 3, 5, 15, 3}, {2, 3, 6, 15, 3}, {2, 3, 5, 16, 3}, {2, 3, 5, 15, 4}} {
				require.Error(t, runFor(values...).cheater(t, builder, g)(lying(honest, 2, 3, 5, 15, 3)), "%d: %v", choice, values)
			}
		}
	})
}

func TestGadgetOnEveryCurve(t *testing.T) {
	for name, curve := range map[string]ecc.ID{"bn254": ecc.BN254, "bls12-381": ecc.BLS12_381, "bls12-377": ecc.BLS12_377, "bw6-761": ecc.BW6_761} {
		g := editedGadget(t, squarePath, circuits.Options{Field: name}, `<"bn254">`, "")
		// One variable, 6, gives x = -3 and a = b = 9/2.
		run := hostRun{prime: curve.ScalarField(), in: variables{6}, want: variables{-3, 9, -27, 81, -6}}
		run.body = func(api frontend.API, in variables) (variables, error) {
			half := api.Div(api.Mul(in[0], 3), 4)
			return g.Apply(api, api.Div(in[0], -2), half, half, api.Sub(in[0], in[0]))
		}
		onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
			require.NoError(t, run.solve(t, builder, g.SolverOption()), name)
		})
	}
}

// freeOutput has no constraint and no input, and computes an output of 41.
const freeOutput = `module attributes {llzk.lang, llzk.main = !struct.type<@Free>} {
  struct.def @Free {
    struct.member @out : !felt.type {llzk.pub}
    function.def @compute() -> !struct.type<@Free> {
      %self = struct.new : !struct.type<@Free>
      %out = felt.const 41
      struct.writem %self[@out] = %out : !struct.type<@Free>, !felt.type
      function.return %self : !struct.type<@Free>
    }
    function.def @constrain(%self: !struct.type<@Free>) { function.return }
  }
}`

func TestGadgetsDifferByTheirWitnessPrograms(t *testing.T) {
	var gadgets []*circuits.Gadget
	for _, source := range []string{freeOutput, strings.Replace(freeOutput, "41", "42", 1), strings.Replace(freeOutput, "{llzk.pub}", "", 1)} {
		circuit, err := circuits.Compile(t.Context(), "free.llzk", []byte(source), circuits.Options{})
		require.NoError(t, err)
		gadgets = append(gadgets, gadgetOf(t, circuit))
	}
	run := hostRun{prime: ecc.BN254.ScalarField(), want: variables{41, 42}, body: func(api frontend.API, _ variables) (all variables, err error) {
		for _, g := range gadgets {
			outputs, err := g.Apply(api)
			if err != nil {
				return nil, err
			}
			all = append(all, outputs...)
		}
		return all, nil
	}}
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		require.NoError(t, run.solve(t, builder, gadgets[0].SolverOption(), gadgets[1].SolverOption(), gadgets[2].SolverOption()))
		if builder != nil {
			require.ErrorContains(t, run.solve(t, builder, gadgets[1].SolverOption(), gadgets[2].SolverOption()), "pass the SolverOption of every gadget")
			// Stored constraint systems hold this name.
			require.ErrorContains(t, run.solve(t, builder), "github.com/llzkc/llzkc/internal/prover/gadget.(*Gadget).passSolverOptionToProve")
		}
	})
}

// proveHost sets up and proves a run, and returns a verifier of that proof for any public values.
func proveHost(t *testing.T, run hostRun, system constraint.ConstraintSystem, isPLONK bool, option backend.ProverOption) func(public ...frontend.Variable) error {
	full, err := frontend.NewWitness(run.assignment(), run.prime)
	require.NoError(t, err)
	publicOf := func(values variables) witness.Witness {
		public, err := frontend.NewWitness(&host{Want: values}, run.prime, frontend.PublicOnly())
		require.NoError(t, err)
		return public
	}
	if isPLONK {
		srs, lagrange, err := unsafekzg.NewSRS(system)
		require.NoError(t, err)
		provingKey, verifyingKey, err := plonk.Setup(system, srs, lagrange)
		require.NoError(t, err)
		proof, err := plonk.Prove(system, provingKey, full, option)
		require.NoError(t, err)
		return func(public ...frontend.Variable) error { return plonk.Verify(proof, verifyingKey, publicOf(public)) }
	}
	provingKey, verifyingKey, err := groth16.Setup(system)
	require.NoError(t, err)
	proof, err := groth16.Prove(system, provingKey, full, option)
	require.NoError(t, err)
	return func(public ...frontend.Variable) error { return groth16.Verify(proof, verifyingKey, publicOf(public)) }
}

// The prover shares nothing with the compiler but the stored constraint system. It reads one
// circuit under another name, and the other from a circuit file.
func TestGadgetProvesAfterSerialization(t *testing.T) {
	circuit, err := circuits.CompileFile(t.Context(), rangePath, circuits.Options{})
	require.NoError(t, err)
	square, ranged := gadgetAt(t, squarePath, circuits.Options{}), gadgetOf(t, circuit)
	run := squareRun(square)
	run.body = func(api frontend.API, in variables) (variables, error) {
		outputs, err := square.Apply(api, in...)
		if err != nil {
			return nil, err
		}
		if _, err := ranged.Apply(api, 2, in[0], in[0], api.Add(in[1], in[2]), outputs[0]); err != nil {
			return nil, err
		}
		_, err = ranged.Apply(api, in[0], api.Neg(in[0]), api.Mul(in[0], -3), outputs[2], -3)
		return outputs, err
	}
	var file bytes.Buffer
	require.NoError(t, circuit.Save(&file))
	opened, err := circuits.Compile(t.Context(), "range.circuit", file.Bytes(), circuits.Options{})
	require.NoError(t, err)
	option := backend.WithSolverOptions(editedGadget(t, squarePath, circuits.Options{Backend: circuits.PLONK}).SolverOption(), gadgetOf(t, opened).SolverOption())

	for isPLONK, builder := range map[bool]hostBuilder{false: r1cs.NewBuilder[constraint.U64], true: scs.NewBuilder[constraint.U64]} {
		var stored bytes.Buffer
		_, err := run.compile(t, builder).WriteTo(&stored)
		require.NoError(t, err)
		system := groth16.NewCS(ecc.BN254)
		if isPLONK {
			system = plonk.NewCS(ecc.BN254)
		}
		_, err = system.ReadFrom(&stored)
		require.NoError(t, err)
		verify := proveHost(t, run, system, isPLONK, option)
		require.NoError(t, verify(3, 9, 27, 81, 6))
		require.Error(t, verify(3, 9, 27, 82, 6))
	}
}

// publicSum has public variables that its gadget uses only as their sum, or not at all.
type publicSum struct {
	Root   frontend.Variable
	Public [3]frontend.Variable `gnark:",public"`
	Square circuits.Gadget
	bind   bool
}

func (c *publicSum) Define(api frontend.API) error {
	if _, err := c.Square.Apply(api, c.Root, c.Public[0], c.Public[1], c.Public[2]); err != nil || !c.bind {
		return err
	}
	return circuits.BindPublic(api, c.Public)
}

func TestBindPublic(t *testing.T) {
	g := gadgetAt(t, squarePath, circuits.Options{})
	run := hostRun{prime: ecc.BN254.ScalarField(), in: variables{3}, want: variables{4, 5, 77}}
	for _, bind := range []bool{false, true} {
		system, err := frontend.Compile(run.prime, r1cs.NewBuilder, &publicSum{Square: *g, bind: bind})
		require.NoError(t, err)
		verify := proveHost(t, run, system, false, backend.WithSolverOptions(g.SolverOption()))
		require.NoError(t, verify(4, 5, 77))
		require.Equal(t, bind, verify(1, 8, 77) != nil)
		require.Equal(t, bind, verify(4, 5, 78) != nil)
	}

	run.in, run.want = variables{1, 2}, nil
	run.body = func(api frontend.API, in variables) (variables, error) { return nil, circuits.BindPublic(api, in) }
	require.Equal(t, 3, run.compile(t, r1cs.NewBuilder).GetNbConstraints())
	require.Zero(t, run.compile(t, scs.NewBuilder).GetNbConstraints())
	for i := range 5 {
		run.body = func(api frontend.API, in variables) (variables, error) {
			return nil, circuits.BindPublic(api, in[0], variables{api.Add(in[0], in[1]), api.Add(1, 2), 7, nil, host{}}[i])
		}
		_, err := frontend.Compile(run.prime, r1cs.NewBuilder, run.blank())
		require.ErrorContains(t, err, "cannot bind argument #2")
	}
}

func TestGadgetInCircuitStruct(t *testing.T) {
	g := gadgetAt(t, squarePath, circuits.Options{})
	test.NewAssert(t).CheckCircuit(&publicSum{Square: *g, bind: true},
		test.WithValidAssignment(&publicSum{Root: 3, Public: [3]frontend.Variable{4, 5, 77}, Square: *g}),
		test.WithInvalidAssignment(&publicSum{Root: 2, Public: [3]frontend.Variable{4, 5, 77}}),
		test.WithCurves(ecc.BN254), test.WithSolverOpts(g.SolverOption()))

	// gnark's search for variables costs the same for any size of gadget.
	allocations := func(g *circuits.Gadget) float64 {
		return testing.AllocsPerRun(5, func() {
			_, err := frontend.NewWitness(&publicSum{Root: 3, Public: [3]frontend.Variable{4, 5, 77}, Square: *g}, ecc.BN254.ScalarField())
			require.NoError(t, err)
		})
	}
	require.InDelta(t, allocations(new(circuits.Gadget)), allocations(g), 10)
}

func TestGadgetRefusals(t *testing.T) {
	imported, err := circuits.Compile(t.Context(), "rows.r1cs", r1csOf(t), circuits.Options{})
	require.NoError(t, err)
	_, err = imported.Gadget()
	require.ErrorContains(t, err, "rows.r1cs has no program to compute a witness")

	goldilocks, err := circuits.CompileFile(t.Context(), "testdata/goldilocks.llzk", circuits.Options{})
	require.NoError(t, err)
	_, err = goldilocks.Gadget()
	require.ErrorContains(t, err, "cannot prove over the field")

	square, unnamed := gadgetAt(t, squarePath, circuits.Options{}), gadgetAt(t, rangePath, circuits.Options{})
	points := gadgetAt(t, testenv.Root("testdata", "cases", "circom_bus_entry", "circuit.llzk"), circuits.Options{})
	type named = map[string]frontend.Variable
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		refusal := func(prime *big.Int, body hostBody) (err error) {
			run := hostRun{prime: prime, body: body, in: variables{3, 4, 5, 77}}
			if builder == nil {
				return run.solve(t, nil)
			}
			_, err = frontend.Compile(prime, builder, run.blank())
			return err
		}
		require.ErrorContains(t, refusal(ecc.BLS12_381.ScalarField(), applying(square)), "the gadget is over the scalar field of bn254")
		for _, c := range []struct {
			gadget *circuits.Gadget
			inputs variables
			named  named
			want   string
		}{
			{nil, nil, nil, "the gadget is not set"},
			{new(circuits.Gadget), nil, named{}, "the gadget is not set"},
			{square, variables{3, 4, 5}, nil, `got 3 inputs, not 4; it takes "x", "a", "b", "tag"`},
			{square, variables{3, nil, 5, 0}, nil, `input "a" must be one frontend.Variable`},
			{square, variables{variables{3}, 4, 5, 0}, nil, `input "x" must be one frontend.Variable`},
			{square, nil, named{"x": 3, "a": 4, "b": 5}, `input "tag" is missing`},
			{square, nil, named{"x": 3, "a": 4, "b": 5, "tga": 0}, `unknown input "tga"`},
			{unnamed, nil, named{}, "input #1 has no name of its own"},
			{points, variables{variables{1, 2}, variables{1, 2, 3}}, nil, `input "pts.y"[2] must be an array`},
			{points, variables{variables{1, nil}, variables{1, 2}}, nil, `input "pts.x"[2] must be an array`},
			{points, variables{[]byte{1, 2}, variables{1, 2}}, nil, `input "pts.x"[2] must be an array`},
		} {
			require.ErrorContains(t, refusal(ecc.BN254.ScalarField(), func(api frontend.API, _ variables) (variables, error) {
				if c.named == nil {
					return c.gadget.Apply(api, c.inputs...)
				}
				_, err := c.gadget.ApplyNamed(api, c.named)
				return nil, err
			}), c.want)
		}
	})
}

func TestGadgetIsSharedByGoroutines(t *testing.T) {
	g := gadgetAt(t, testenv.Root("examples", "merkle", "circuit.llzk"), circuits.Options{})
	for _, builder := range []hostBuilder{r1cs.NewBuilder[constraint.U64], scs.NewBuilder[constraint.U64]} {
		for range 2 {
			t.Run("", func(t *testing.T) {
				t.Parallel()
				require.NoError(t, merkleRun(g).solve(t, builder, g.SolverOption()))
			})
		}
	}
}
