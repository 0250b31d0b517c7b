package ceremony

import (
	"context"
	"math/big"

	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/format/ptau"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// A Start is the state before any contribution, with what the keys need beside the last state. It is immutable.
//
// It is point for point what gnark's Phase2.Initialize gives, but that cannot take the Lagrange form from a file.
type Start struct {
	State *State

	circuit                 *circuit
	alphaG1, betaG1, betaG2 curves.Point
	publicWires             curves.Points // like the Wires of a state, but never divided by δ
	rowsG1, rowsG2          curves.Points // the Lagrange form of the powers of τ
}

// New starts the ceremony of an R1CS. The file must be on its curve, and large enough for its domain. The system may
// have one commitment, to private wires.
func New(ctx context.Context, system constraint.ConstraintSystem, file *ptau.File, domain int) (*Start, error) {
	plan := planStart(system, file, domain)
	return plan.run(file.StartMeter(ctx, "starting the ceremony", plan.work()))
}

// A startPlan is what a [Start] is computed from. Its work is known before any point is read.
type startPlan struct {
	circuit         *circuit
	file            *ptau.File
	domain          int
	wires, quotient *curves.Sums
}

func planStart(system constraint.ConstraintSystem, file *ptau.File, domain int) startPlan {
	c := newCircuit(system)
	return startPlan{
		circuit:  c,
		file:     file,
		domain:   domain,
		wires:    c.wireSums(left, right, output),
		quotient: quotientSums(domain),
	}
}

func (p startPlan) work() int64 {
	return p.file.Groth16Work(p.domain) + p.wires.Work() + p.quotient.Work()
}

func (p startPlan) run(meter *progress.Meter) (*Start, error) {
	curve := p.file.Curve
	g1, g2 := curve.G1(), curve.G2()
	powers, err := p.file.ReadPowers(meter, p.domain)
	if err != nil {
		return nil, err
	}
	start := &Start{
		circuit: p.circuit,
		// These are copies, so that the long lists can be freed.
		alphaG1: g1.List(powers.AlphaTauG1.At(0)).At(0),
		betaG1:  g1.List(powers.BetaTauG1.At(0)).At(0),
		betaG2:  powers.BetaG2,
	}
	quotient, err := curve.InG1().Sum(meter, p.quotient, powers.TauG1)
	if err != nil {
		return nil, err
	}
	rows, err := p.file.ReadLagrange(meter, powers)
	if err != nil {
		return nil, err
	}
	start.rowsG1, start.rowsG2 = rows.TauG1, rows.TauG2

	// The point of a wire is β·left + α·right + output.
	wires, err := curve.InG1().Sum(meter, p.wires, rows.BetaTauG1, rows.AlphaTauG1, rows.TauG1)
	if err != nil {
		return nil, err
	}
	public, committed, others := p.circuit.split(g1, wires)
	start.publicWires = public

	phase := curve.NewPhase2(p.circuit.commitment != nil)
	phase.DeltaG1.Set(g1.Generator)
	phase.DeltaG2.Set(g2.Generator)
	phase.Wires.Set(others)
	phase.Quotient.Set(quotient)
	if phase.Sigma != nil {
		phase.Sigma.G2.Set(g2.Generator)
		phase.Sigma.Wires.Set(committed)
	}
	start.State = newState(curve, 0, phase)
	return start, nil
}

// quotientSums describes the Quotient of the start. For a domain of size n, that is τ^(i+n) - τ^i for each i below
// n-1.
func quotientSums(domain int) *curves.Sums {
	one := []*big.Int{big.NewInt(1)}
	return curves.NewSums(domain-1, one, func(yield func(int, curves.Multiple) bool) {
		for i := range domain - 1 {
			place := curves.PlaceInQuotient(i, domain)
			plus, minus := curves.Multiple{Index: uint32(i + domain)}, curves.Multiple{Index: uint32(i), Negative: true}
			if !yield(place, plus) || !yield(place, minus) {
				return
			}
		}
	})
}
