package ceremony

import (
	"context"
	"math/big"

	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// Keys are the result of a ceremony.
type Keys struct {
	Proving   groth16.ProvingKey
	Verifying groth16.VerifyingKey
}

// Seal applies the beacon to the last state and returns the keys. It is deterministic.
func (s *Start) Seal(ctx context.Context, last *State, beacon []byte) (Keys, error) {
	plan := planKeys(s.circuit)
	meter := progress.Start(ctx, "making the keys", last.secretWork()+plan.work())
	sealed := last.curve.NewPhase2(last.hasCommitment())
	if err := last.applySecrets(meter, last.curve.BeaconSecrets(last.phase, last.Hash, beacon), sealed); err != nil {
		return Keys{}, err
	}
	return plan.run(meter, s, sealed)
}

// Solo holds a whole ceremony in which this process is the only party. It takes the arguments of [New].
//
// A beacon keeps the last of several parties from choosing the result. One party needs none, which saves a
// multiplication of every point.
func Solo(ctx context.Context, system constraint.ConstraintSystem, file *ptau.File, domain int) (Keys, error) {
	startPlan := planStart(system, file, domain)
	keyPlan := planKeys(startPlan.circuit)
	work := startPlan.work() + secretWork(startPlan.circuit.privateWires(), domain-1) + keyPlan.work()
	meter := file.StartMeter(ctx, "setting up", work)

	start, err := startPlan.run(meter)
	if err != nil {
		return Keys{}, err
	}
	last, err := start.State.contribute(meter)
	if err != nil {
		return Keys{}, err
	}
	return keyPlan.run(meter, start, last.phase)
}

// A keyPlan describes the points of a proving key that no contribution changes. Only the keys need them, so
// starting and verifying a ceremony do not pay for them.
type keyPlan struct {
	left, right *curves.Sums
}

func planKeys(c *circuit) keyPlan { return keyPlan{left: c.wireSums(left), right: c.wireSums(right)} }

func (p keyPlan) work() int64 { return p.left.Work() + (1+curves.G2Weight)*p.right.Work() }

// run returns the keys whose δ and σ are those of the last state.
func (p keyPlan) run(meter *progress.Meter, start *Start, last curves.Phase2) (Keys, error) {
	curve := start.State.curve
	leftG1, err := curve.InG1().Sum(meter, p.left, start.rowsG1)
	if err != nil {
		return Keys{}, err
	}
	rightG1, err := curve.InG1().Sum(meter, p.right, start.rowsG1)
	if err != nil {
		return Keys{}, err
	}
	rightG2, err := curve.InG2().Sum(meter, p.right, start.rowsG2)
	if err != nil {
		return Keys{}, err
	}
	keys := Keys{Proving: groth16.NewProvingKey(curve.ID()), Verifying: groth16.NewVerifyingKey(curve.ID())}

	proving := curve.Groth16ProvingKey(keys.Proving)
	proving.SetDomain(uint64(start.rowsG1.Len()))
	proving.AlphaG1.Set(start.alphaG1)
	proving.BetaG1.Set(start.betaG1)
	proving.BetaG2.Set(start.betaG2)
	proving.DeltaG1.Set(last.DeltaG1)
	proving.DeltaG2.Set(last.DeltaG2)
	proving.K.Set(last.Wires)
	proving.Z.Set(last.Quotient)
	proving.AG1.Set(withoutInfinity(leftG1, proving.InfinityA))
	proving.BG1.Set(withoutInfinity(rightG1, proving.InfinityB))
	proving.BG2.Set(withoutInfinity(rightG2, proving.InfinityB)) // the same wires as in G1

	verifying := curve.Groth16VerifyingKey(keys.Verifying)
	verifying.AlphaG1.Set(start.alphaG1)
	verifying.BetaG1.Set(start.betaG1)
	verifying.BetaG2.Set(start.betaG2)
	verifying.GammaG2.Set(curve.G2().Generator)
	verifying.DeltaG1.Set(last.DeltaG1)
	verifying.DeltaG2.Set(last.DeltaG2)
	verifying.K.Set(start.publicWires)

	if last.Sigma != nil {
		basis, sigmaBasis := proving.Commitment()
		basis.Set(start.State.phase.Sigma.Wires) // σ is 1 at the start
		sigmaBasis.Set(last.Sigma.Wires)
		g, minusSigmaG := verifying.Commitment()
		g.Set(curve.G2().Generator)
		minusSigmaG.Set(last.Sigma.G2.Times(big.NewInt(-1)))
	}
	return keys, verifying.Precompute()
}

// withoutInfinity removes the points at infinity from a list, in place, and records where they were.
func withoutInfinity(list curves.Points, omissions curves.Omissions) curves.Points {
	isOmitted := make([]bool, list.Len())
	kept := 0
	for i := range isOmitted {
		point := list.At(i)
		isOmitted[i] = point.IsInfinity()
		if !isOmitted[i] {
			list.At(kept).Set(point)
			kept++
		}
	}
	omissions.Set(isOmitted)
	return list.Slice(0, kept)
}
