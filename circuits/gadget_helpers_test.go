package circuits_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/constraint/solver"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/frontend/cs/scs"
	"github.com/consensys/gnark/test"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

type variables = []frontend.Variable

// A hostBody is the Define of a host, whose secret variables are in.
type hostBody func(api frontend.API, in variables) (outputs variables, err error)

// A host is a user's circuit. It compares the outputs of its body with Want, if that has any.
type host struct {
	In   variables
	Want variables `gnark:",public"`
	body *hostBody // a pointer, since the test engine compares circuits
}

func (h *host) Define(api frontend.API) error {
	outputs, err := (*h.body)(api, h.In)
	if err != nil {
		return err
	}
	for i, want := range h.Want {
		api.AssertIsEqual(outputs[i], want)
	}
	return nil
}

// A hostRun is a host with values for its variables.
type hostRun struct {
	prime    *big.Int
	body     hostBody
	in, want variables
}

// A hostBuilder is nil for the test engine. That resets global counters, so its tests are not parallel.
type hostBuilder = frontend.NewBuilder

func onEachBuilder(t *testing.T, run func(*testing.T, hostBuilder)) {
	t.Run("r1cs", func(t *testing.T) { run(t, r1cs.NewBuilder) })
	t.Run("scs", func(t *testing.T) { run(t, scs.NewBuilder) })
	t.Run("engine", func(t *testing.T) { run(t, nil) })
}

func (r hostRun) blank() *host {
	return &host{In: make(variables, len(r.in)), Want: make(variables, len(r.want)), body: &r.body}
}

func (r hostRun) assignment() *host { return &host{In: r.in, Want: r.want} }

func (r hostRun) compile(t *testing.T, builder hostBuilder) constraint.ConstraintSystem {
	t.Helper()
	system, err := frontend.Compile(r.prime, builder, r.blank())
	require.NoError(t, err)
	return system
}

func (r hostRun) solveOn(t *testing.T, system constraint.ConstraintSystem, opts ...solver.Option) error {
	t.Helper()
	witness, err := frontend.NewWitness(r.assignment(), r.prime)
	require.NoError(t, err)
	return system.IsSolved(witness, opts...)
}

func (r hostRun) solve(t *testing.T, builder hostBuilder, opts ...solver.Option) error {
	t.Helper()
	if builder == nil {
		return test.IsSolved(r.blank(), r.assignment(), r.prime)
	}
	return r.solveOn(t, r.compile(t, builder), opts...)
}

// cheater returns a function that solves with another hint in place of the gadget's.
func (r hostRun) cheater(t *testing.T, builder hostBuilder, g *circuits.Gadget) func(solver.Hint) error {
	id, _ := hintOf(t, g)
	if builder == nil {
		return func(hint solver.Hint) error {
			return test.IsSolved(r.blank(), r.assignment(), r.prime, test.WithReplacementHint(id, hint))
		}
	}
	system := r.compile(t, builder)
	return func(hint solver.Hint) error { return r.solveOn(t, system, solver.OverrideHint(id, hint)) }
}

func hintOf(t *testing.T, g *circuits.Gadget) (id solver.HintID, hint solver.Hint) {
	config := solver.Config{HintFunctions: map[solver.HintID]solver.Hint{}}
	require.NoError(t, g.SolverOption()(&config))
	delete(config.HintFunctions, firstReleaseHintID)
	require.Len(t, config.HintFunctions, 1)
	for key, value := range config.HintFunctions {
		id, hint = key, value
	}
	return id, hint
}

// lying returns a hint that computes the wires for other inputs than it is given.
func lying(honest solver.Hint, claimed ...int64) solver.Hint {
	return func(prime *big.Int, inputs, outputs []*big.Int) error {
		inputs = slices.Clone(inputs[:len(inputs)-len(claimed)])
		for _, value := range claimed {
			inputs = append(inputs, big.NewInt(value))
		}
		return honest(prime, inputs, outputs)
	}
}

func gadgetOf(t *testing.T, circuit *circuits.Circuit) *circuits.Gadget {
	t.Helper()
	g, err := circuit.Gadget()
	require.NoError(t, err)
	return g
}

func gadgetAt(t *testing.T, path string, opts circuits.Options) *circuits.Gadget {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), path, opts)
	require.NoError(t, err)
	return gadgetOf(t, circuit)
}

func applying(g *circuits.Gadget) hostBody {
	return func(api frontend.API, in variables) (variables, error) { return g.Apply(api, in...) }
}
