package circuits_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/mimc"
	"github.com/consensys/gnark/frontend"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// mapJSON replaces the integers of a JSON value, and turns its arrays into slices of variables.
func mapJSON(t *testing.T, value any, replace func(*big.Int) frontend.Variable) frontend.Variable {
	switch value := value.(type) {
	case []any:
		array := make(variables, len(value))
		for i, element := range value {
			array[i] = mapJSON(t, element, replace)
		}
		return array
	case json.Number:
		return mapJSON(t, value.String(), replace)
	}
	integer, ok := new(big.Int).SetString(value.(string), 0)
	require.True(t, ok)
	return replace(integer)
}

// caseRun applies a gadget to a case's input file, by position or by name as that has them. It
// asserts the outputs of the output file, if it is given.
func caseRun(t *testing.T, f folder, g *circuits.Gadget, input, output string) hostRun {
	decode := func(name string) (value any) {
		decoder := json.NewDecoder(strings.NewReader(f.read(t, name)))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&value))
		return value
	}
	inputs := decode(input)
	byName, isNamed := inputs.(map[string]any)
	arguments := func(replace func(*big.Int) frontend.Variable) (variables, map[string]frontend.Variable) {
		if !isNamed {
			return mapJSON(t, inputs, replace).(variables), nil
		}
		named := map[string]frontend.Variable{}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			named[name] = mapJSON(t, byName[name], replace)
		}
		return nil, named
	}
	run := hostRun{prime: ecc.BN254.ScalarField()}
	if strings.Contains(f.read(t, "circuit.llzk"), ecc.BLS12_381.ScalarField().String()) {
		run.prime = ecc.BLS12_381.ScalarField()
	}
	arguments(func(x *big.Int) frontend.Variable { run.in = append(run.in, x); return x })

	var names []string // in declaration order
	if output != "" {
		want := decode(output).(map[string]any)
		for _, o := range f.witness(t, f.compile(t, circuits.Options{}), input).Outputs() {
			names = append(names, o.Name)
			mapJSON(t, want[o.Name], func(x *big.Int) frontend.Variable { run.want = append(run.want, x); return x })
		}
		require.Len(t, names, len(want))
	}
	run.body = func(api frontend.API, in variables) (outputs variables, err error) {
		positional, named := arguments(func(*big.Int) (v frontend.Variable) { v, in = in[0], in[1:]; return v })
		if !isNamed {
			return g.Apply(api, positional...)
		}
		got, err := g.ApplyNamed(api, named)
		for _, name := range names {
			outputs = append(outputs, got[name]...)
		}
		return outputs, err
	}
	return run
}

func TestGadgetCases(t *testing.T) {
	paths, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "output.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		f := folder(filepath.Dir(path))
		t.Run(filepath.Base(string(f)), func(t *testing.T) {
			for _, level := range []circuits.Optimization{circuits.O0, circuits.O2} {
				g := gadgetOf(t, f.compile(t, circuits.Options{Optimization: level}))
				run := caseRun(t, f, g, "input.json", "output.json")
				onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
					require.NoError(t, run.solve(t, builder, g.SolverOption()))
					if f.has("reject.json") {
						require.ErrorContains(t, caseRun(t, f, g, "reject.json", "").solve(t, builder, g.SolverOption()), "a constraint fails")
					}
				})
			}
		})
	}
}

// merkleRun opens a path whose root gnark-crypto computes.
func merkleRun(g *circuits.Gadget) hostRun {
	const depth = 8
	hash := func(elements ...fr.Element) fr.Element { return mimc.NewFieldHasher().SumElements(elements) }
	node, siblings, isRight := hash(fr.NewElement(1234)), variables{}, variables{}
	for height := range depth {
		sibling, right := hash(fr.NewElement(uint64(height))), 0b10110010>>height&1
		siblings, isRight = append(siblings, sibling), append(isRight, right)
		if right == 1 {
			node, sibling = sibling, node
		}
		node = hash(node, sibling)
	}
	return hostRun{
		prime: ecc.BN254.ScalarField(), in: slices.Concat(variables{1234}, siblings, isRight), want: variables{node},
		body: func(api frontend.API, in variables) (variables, error) {
			return g.Apply(api, in[0], in[1:1+depth], [depth]frontend.Variable(in[1+depth:]))
		},
	}
}

func TestGadgetMerkleFromCircuitFile(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, folder(testenv.Root("examples", "merkle")).compile(t, circuits.Options{Backend: circuits.PLONK}).Save(&file))
	opened, err := circuits.Compile(t.Context(), "merkle.circuit", file.Bytes(), circuits.Options{})
	require.NoError(t, err)
	g := gadgetOf(t, opened)
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		run := merkleRun(g)
		require.NoError(t, run.solve(t, builder, g.SolverOption()))
		run.in[0] = 1235
		require.Error(t, run.solve(t, builder, g.SolverOption()))
	})
}

func TestGadgetRejectsDishonestHint(t *testing.T) {
	runs := map[*circuits.Gadget]hostRun{}
	for _, level := range []circuits.Optimization{circuits.O0, circuits.O2} {
		opts := circuits.Options{Optimization: level}
		for _, name := range []string{"aggregate_eq", "circom_bus_entry", "constrain_in", "degree_high", "public_inputs", "recursive_template"} {
			f := folder(testenv.Root("testdata", "cases", name))
			g := gadgetOf(t, f.compile(t, opts))
			runs[g] = caseRun(t, f, g, "input.json", "")
		}
		square, ranged := gadgetAt(t, squarePath, opts), gadgetAt(t, rangePath, opts)
		runs[square] = hostRun{prime: ecc.BN254.ScalarField(), body: applying(square), in: variables{3, 4, 5, 77}}
		runs[ranged] = hostRun{prime: ecc.BN254.ScalarField(), body: applying(ranged), in: variables{2, 3, 5, 15, 3}}
	}
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		for g, run := range runs {
			_, honest := hintOf(t, g)
			cheat, wires := run.cheater(t, builder, g), 0
			require.NoError(t, cheat(func(prime *big.Int, inputs, outputs []*big.Int) error {
				wires = len(outputs)
				return honest(prime, inputs, outputs)
			}))
			require.Positive(t, wires)
			for wire := range wires {
				require.Error(t, cheat(func(prime *big.Int, inputs, outputs []*big.Int) error {
					err := honest(prime, inputs, outputs)
					outputs[wire].Add(outputs[wire], big.NewInt(1))
					return err
				}), "wire %d for the inputs %v", wire, run.in)
			}
		}
	})
}
