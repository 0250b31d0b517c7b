package circuits_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/constraint"
	bn254 "github.com/consensys/gnark/constraint/bn254"
	"github.com/consensys/gnark/constraint/solver"
	gnarkr1cs "github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// gadgetIdentity returns the number by which a stored gnark system names its gadget: the second input of
// the gadget's hint. A gadget with another number refuses to solve that system.
func gadgetIdentity(t *testing.T, circuit *circuits.Circuit) string {
	t.Helper()
	system := runAround(t, circuit).compile(t, gnarkr1cs.NewBuilder).(*bn254.R1CS)
	first := system.Instructions[0]
	var hint constraint.HintMapping
	system.Blueprints[first.BlueprintID].(constraint.BlueprintHint).DecompressHint(&hint, system.GetInstruction(0))
	return fmt.Sprintf("%x", system.Coefficients[hint.Inputs[1][0].CID].BigInt(new(big.Int)))
}

// The numbers come from the first release. The last two circuits have remarks, which it did not keep.
func TestRevisionOneKeepsTheIdentityOfAGadget(t *testing.T) {
	for path, want := range map[string]string{
		"testdata/square.llzk":               "81ff691e1fea932721ab846fd15c3a29f0f5685c45b5c8f7b52e0f35f22743",
		"testdata/bus_input.llzk":            "7992d2d84fcfd4df3ac969a15e845c1138b45c048970eb1bde015874c42dce",
		"testdata/child_never_computed.llzk": "f2739f31b9cef5445d615c336863518d6f60a2b965a3a63bc93641f638f3b9",
	} {
		circuit, err := circuits.CompileFile(t.Context(), path, circuits.Options{Revision: 1})
		require.NoError(t, err)
		require.Equal(t, want, gadgetIdentity(t, circuit), path)
	}
}

// firstReleaseHintID is what solver.GetHintID gave for the gadget's hint in the first release.
const firstReleaseHintID solver.HintID = 58168977

func TestAGadgetSolvesASystemWithTheHintOfTheFirstRelease(t *testing.T) {
	g := gadgetAt(t, "testdata/square.llzk", circuits.Options{Revision: 1})
	run := hostRun{
		prime: ecc.BN254.ScalarField(),
		body:  applying(g),
		in:    variables{3, 4, 5, 0}, // 3*3 = 4+5
		want:  variables{3, 9, 27, 81, 6},
	}
	system := run.compile(t, gnarkr1cs.NewBuilder).(*bn254.R1CS)

	blueprint := system.Blueprints[system.Instructions[0].BlueprintID].(constraint.BlueprintHint)
	var hint constraint.HintMapping
	blueprint.DecompressHint(&hint, system.GetInstruction(0))
	hint.HintID = firstReleaseHintID
	var calldata []uint32
	blueprint.CompressHint(hint, &calldata)
	copy(system.GetInstruction(0).Calldata, calldata)
	system.MHintsDependencies = map[solver.HintID]string{firstReleaseHintID: "the first release's hint"}

	require.NoError(t, run.solveOn(t, system, g.SolverOption()))
}
