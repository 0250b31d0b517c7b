package logderiv

import (
	"errors"
	"slices"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/constraint/solver"
	"github.com/consensys/gnark/frontend/cs"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
)

// This file has what the rows and the gates of the argument share.
//
// The queries and the multiplicities are inputs to gnark. All later wires depend on the challenge, which only gnark's
// prover knows, so its solver finds them: each is the one unknown of the first row or gate that names it.

// gnark's IDs of the coefficients that every system has.
const (
	one      = constraint.CoeffIdOne
	minusOne = constraint.CoeffIdMinusOne
)

// A layout is an argument on its way into a system.
type layout struct {
	*Argument
	system constraint.ConstraintSystem
	pool   *field.Pool // knows the entries, and may be changed

	multiplicities [][]wire // for each table, one for each entry
	challenge      wire
	weights        []wire // r, r² and so on: one for each column of the widest table but its first
}

// newLayout declares the multiplicities. gnark numbers all inputs before the wires that it solves for, so the system
// must have none of those yet.
func (a *Argument) newLayout(system constraint.ConstraintSystem) layout {
	l := layout{Argument: a, system: system, pool: a.set.Pool.Scratch(0)}
	for i := range a.set.Tables {
		wires := make([]wire, a.set.Tables[i].Entries())
		for entry := range wires {
			wires[entry] = wire(system.AddSecretVariable(""))
		}
		l.multiplicities = append(l.multiplicities, wires)
	}
	return l
}

// newWire returns a wire for gnark's solver to find.
func (l *layout) newWire() wire { return wire(l.system.AddInternalVariable()) }

// query returns the wires of one query.
func (l *layout) query(t *lookup.Table, i int) []wire {
	wires := make([]wire, t.Width)
	for column, w := range t.Query(i) {
		wires[column] = l.numbers[w]
	}
	return wires
}

// minusValue returns the ID of the coefficient that is the negative of one value of an entry.
func (l *layout) minusValue(t *lookup.Table, entry, column int) uint32 {
	return l.system.AddCoeff(l.system.Neg(l.pool.Native(t.Value(l.pool, entry, column))))
}

// committed returns the wires that must be fixed before the challenge is known. They ascend, as Groth16 needs.
func (l *layout) committed() []wire {
	var wires []wire
	for _, number := range l.numbers {
		wires = append(wires, number)
	}
	slices.Sort(wires)
	return append(wires, slices.Concat(l.multiplicities...)...)
}

// deriveChallenge adds the challenge's wire. Its hint is a placeholder, which gnark's prover replaces with one that
// commits to the inputs and hashes the commitment.
func (l *layout) deriveChallenge(committed []wire) error {
	// The first input is the number of the commitment. An empty sum is 0.
	inputs := make([]constraint.LinearExpression, 1, 1+len(committed))
	for _, w := range committed {
		inputs = append(inputs, alone(w))
	}
	var err error
	l.challenge, err = l.addHint(cs.Bsb22CommitmentComputePlaceholder, inputs)
	return err
}

// deriveWeights adds the wires of the weights. multiply adds a wire that it constrains to be a product.
func (l *layout) deriveWeights(multiply func(a, b wire) wire) {
	if l.set.MaxWidth() == 1 {
		return
	}
	r := l.challenge
	for range l.set.Squarings() {
		r = multiply(r, r)
	}
	l.weights = []wire{r}
	for len(l.weights) < l.set.MaxWidth()-1 {
		l.weights = append(l.weights, multiply(l.weights[len(l.weights)-1], r))
	}
}

// addHint returns a new wire whose value the hint gives.
func (l *layout) addHint(hint solver.Hint, inputs []constraint.LinearExpression) (wire, error) {
	outputs, err := l.system.AddSolverHint(hint, solver.GetHintID(hint), inputs, 1)
	if err != nil {
		return 0, err
	}
	return wire(outputs[0]), nil
}

// randomHint returns the hint that gnark draws its own masks with. Its package is internal, but every program that
// has gnark's solver has it registered. So such a program can prove with our system, and needs no hint of ours.
func randomHint() (solver.Hint, error) {
	for _, hint := range solver.GetRegisteredHints() {
		if solver.GetHintName(hint) == "github.com/consensys/gnark/internal/hints.Randomize" {
			return hint, nil
		}
	}
	return nil, errors.New("this version of gnark lacks the hint that hides a commitment; " +
		"build with the version that llzkc's go.mod names")
}

// alone returns the sum that is one wire.
func alone(w wire) constraint.LinearExpression {
	return constraint.LinearExpression{{CID: one, VID: w}}
}
