package logderiv

import (
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/system/lookup"
)

// A gateLayout writes the argument as gates. gnark's gate is QL*XA + QR*XB + QO*XC + QM*XA*XB + QC = 0.
type gateLayout struct {
	layout
	gates     constraint.SparseR1CS[constraint.U64]
	blueprint constraint.BlueprintID
}

// AddGates appends the argument to a system whose wires are those of the gates, and are all inputs. The blueprint is
// the system's generic one.
//
// gnark hides the commitment with a random value at the system's last gate, so that gate must commit to nothing.
// Here it is the end of a table's sum.
func (a *Argument) AddGates(system constraint.SparseR1CS[constraint.U64], blueprint constraint.BlueprintID) error {
	l := gateLayout{layout: a.newLayout(system), gates: system, blueprint: blueprint}
	if err := l.commit(); err != nil {
		return err
	}
	l.deriveWeights(l.product)
	for i := range a.set.Tables {
		l.addTable(&a.set.Tables[i], l.multiplicities[i])
	}
	return nil
}

// commit adds a gate -w = 0 for each committed wire, and one for the challenge. gnark completes them. To the former
// it adds the value that the commitment has at that gate, and to the latter the hash of the commitment.
func (l *gateLayout) commit() error {
	committed := l.committed()
	commitment := constraint.PlonkCommitment{Width: 1}
	for _, w := range committed {
		commitment.Committed = append(commitment.Committed, l.gates.GetNbConstraints())
		l.add(constraint.SparseR1C{QL: minusOne, XA: w, Commitment: constraint.COMMITTED})
	}
	if err := l.deriveChallenge(committed); err != nil {
		return err
	}
	commitment.CommitmentIndex = l.gates.GetNbConstraints()
	l.add(constraint.SparseR1C{QL: minusOne, XA: l.challenge, Commitment: constraint.COMMITMENT})
	return l.gates.AddCommitment(commitment)
}

func (l *gateLayout) addTable(t *lookup.Table, multiplicities []wire) {
	difference := l.queryFraction(l.query(t, 0))
	for i := 1; i < t.Queries(); i++ {
		difference = l.sum(difference, one, l.queryFraction(l.query(t, i)))
	}
	last := t.Entries() - 1
	for entry := range last {
		difference = l.sum(difference, minusOne, l.entryFraction(t, entry, multiplicities[entry]))
	}
	lastFraction := l.entryFraction(t, last, multiplicities[last])
	l.add(constraint.SparseR1C{QL: one, XA: difference, QR: minusOne, XB: lastFraction})
}

// queryFraction returns a new wire f with f*(X - (c0 + r*(c1 + r*c2))) = 1.
func (l *gateLayout) queryFraction(columns []wire) wire {
	last := len(columns) - 1
	folded := columns[last]
	for column := last - 1; column >= 0; column-- {
		folded = l.sum(columns[column], one, l.product(folded, l.weights[0]))
	}
	denominator := l.sum(l.challenge, minusOne, folded)
	fraction := l.newWire()
	l.add(constraint.SparseR1C{QM: one, XA: fraction, XB: denominator, QC: minusOne})
	return fraction
}

// entryFraction returns a new wire f with f*(X - c1*r - c2*r²) - c0*f = multiplicity.
func (l *gateLayout) entryFraction(t *lookup.Table, entry int, multiplicity wire) wire {
	withoutFirst := l.challenge
	for column := 1; column < t.Width; column++ {
		withoutFirst = l.sum(withoutFirst, l.minusValue(t, entry, column), l.weights[column-1])
	}
	fraction := l.newWire()
	l.add(constraint.SparseR1C{
		QM: one, XA: fraction, XB: withoutFirst,
		QL: l.minusValue(t, entry, 0),
		QO: minusOne, XC: multiplicity,
	})
	return fraction
}

// sum returns a new wire that equals a + coefficient*b.
func (l *gateLayout) sum(a wire, coefficient uint32, b wire) wire {
	sum := l.newWire()
	l.add(constraint.SparseR1C{QL: one, XA: a, QR: coefficient, XB: b, QO: minusOne, XC: sum})
	return sum
}

// product returns a new wire that equals a*b.
func (l *gateLayout) product(a, b wire) wire {
	product := l.newWire()
	l.add(constraint.SparseR1C{QM: one, XA: a, XB: b, QO: minusOne, XC: product})
	return product
}

func (l *gateLayout) add(gate constraint.SparseR1C) { l.gates.AddSparseR1C(gate, l.blueprint) }
