package circuits_test

import (
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/frontend"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

type byName = map[string]frontend.Variable

// pointsRun applies the gadget of points.circom to the inputs that arrange makes of pointsInput's numbers.
func pointsRun(g *circuits.Gadget, arrange func(in variables) byName) hostRun {
	return hostRun{
		prime: ecc.BN254.ScalarField(),
		in:    variables{1, 2, 3, 5, 4, 6, 10},
		want:  variables{150, 4, 6, 20, 2, 3, 5},
		body: func(api frontend.API, in variables) (variables, error) {
			out, err := g.ApplyNamed(api, arrange(in))
			return slices.Concat(out["q[0].x"], out["q[0].y"], out["q[1].x"], out["q[1].y"], out["product"]), err
		},
	}
}

func TestGadgetOfCircomSourceTakesBuses(t *testing.T) {
	g := gadgetAt(t, pointsPath, circuits.Options{})
	onEachBuilder(t, func(t *testing.T, builder hostBuilder) {
		for _, arrange := range []func(in variables) byName{
			func(in variables) byName { return byName{"p": in[:6], "factor": in[6]} },
			func(in variables) byName { return byName{"p": []variables{in[:3], in[3:6]}, "factor": in[6]} },
			func(in variables) byName {
				return byName{"p[0].x": in[0], "p[0].y": in[1:3], "p[1]": in[3:6], "none": in[:0], "factor": in[6]}
			},
			func(in variables) byName {
				return byName{"p.x": variables{in[0], in[3]}, "p.y": []variables{in[1:3], in[4:6]}, "factor": in[6]}
			},
		} {
			run := pointsRun(g, arrange)
			require.NoError(t, run.solve(t, builder, g.SolverOption()))
			run.in[4] = 7
			require.ErrorContains(t, run.solve(t, builder, g.SolverOption()), "points.circom:34:5: a constraint fails")
		}
	})
}

func TestGadgetRefusesBusesThatDoNotFit(t *testing.T) {
	g := gadgetAt(t, pointsPath, circuits.Options{})
	three, six := variables{1, 2, 3}, variables{1, 2, 3, 5, 4, 6}
	for reason, inputs := range map[string]byName{
		`input "p"[2][3] must be an array`:         {"p": three},
		`input "p.y"[2][2] must be an array`:       {"p.y": variables{1, 2, 3, nil}},
		`input "p[1]" is given twice`:              {"p": six, "p[1]": three},
		`input "p[0].x" is given twice`:            {"p": six, "p[0].x": 1},
		`input "p[1].x" is missing`:                {"p[0]": three},
		`input "p[1].y" has only 1 of its 2 eleme`: {"p[0]": three, "p[1].x": 5, "p[1].y[0]": 4},
		`unknown input "p[2]"`:                     {"p": six, "p[2]": three},
	} {
		inputs["factor"] = 10
		require.ErrorContains(t, pointsRun(g, func(variables) byName { return inputs }).solve(t, nil), reason)
	}

	const unlabeled = `!Two = !array.type<2 x !felt.type>
		module attributes {llzk.lang, llzk.main = !struct.type<@M>} { struct.def @M {
		  function.def @product(%x: !Two {function.arg_name = "p.x"}, %y: !Two {function.arg_name = "p.y"})
		      -> !struct.type<@M> { %self = struct.new : <@M>  function.return %self : !struct.type<@M> }
		} }`
	ambiguous, err := circuits.Compile(t.Context(), "m.llzk", []byte(unlabeled), circuits.Options{})
	require.NoError(t, err)
	run := pointsRun(gadgetOf(t, ambiguous), func(in variables) byName { return byName{"p": in[:4]} })
	require.ErrorContains(t, run.solve(t, nil), `input "p" cannot be given whole`)
}
