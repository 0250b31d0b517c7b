package logderiv

import (
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A rowLayout writes the argument as rows. Groth16's prover pays most for a large value in B, so the fractions, which
// are as large as the field, are in A.
type rowLayout struct {
	layout
	rows      constraint.R1CS[constraint.U64]
	blueprint constraint.BlueprintID
}

// AddRows appends the argument to a system whose wires are those of the rows, and are all inputs. The blueprint is
// the system's generic one.
func (a *Argument) AddRows(system constraint.R1CS[constraint.U64], blueprint constraint.BlueprintID) error {
	l := rowLayout{layout: a.newLayout(system), rows: system, blueprint: blueprint}
	if err := l.commit(); err != nil {
		return err
	}
	l.deriveWeights(func(a, b wire) wire { return l.product(alone(a), b) })
	for i := range a.set.Tables {
		l.addTable(&a.set.Tables[i], l.multiplicities[i])
	}
	return nil
}

// commit adds the mask and the challenge, each with a binding row w*0 = 0. Without its row, the mask would have the
// point at infinity in the key, and hide nothing. The challenge is a public wire to the verifier, and gets the row
// that all of those have.
func (l *rowLayout) commit() error {
	random, err := randomHint()
	if err != nil {
		return err
	}
	mask, err := l.addHint(random, nil)
	if err != nil {
		return err
	}
	committed := append(l.committed(), mask)
	if err := l.deriveChallenge(committed); err != nil {
		return err
	}
	l.add(constraint.R1C{L: alone(mask)})
	l.add(constraint.R1C{L: alone(l.challenge)})

	commitment := constraint.Groth16Commitment{CommitmentIndex: int(l.challenge)}
	for _, w := range committed {
		commitment.PrivateCommitted = append(commitment.PrivateCommitted, int(w))
	}
	return l.rows.AddCommitment(commitment)
}

func (l *rowLayout) addTable(t *lookup.Table, multiplicities []wire) {
	difference := make(constraint.LinearExpression, 0, t.Queries()+t.Entries())
	for i := range t.Queries() {
		fraction := l.fraction(wire(r1cs.One), l.queryDenominator(l.query(t, i)))
		difference = append(difference, constraint.Term{CID: one, VID: fraction})
	}
	for entry, multiplicity := range multiplicities {
		fraction := l.fraction(multiplicity, l.entryDenominator(t, entry))
		difference = append(difference, constraint.Term{CID: minusOne, VID: fraction})
	}
	l.add(constraint.R1C{O: difference})
}

// queryDenominator returns X - (c0 + r*(c1 + r*c2)), with one row for each product.
func (l *rowLayout) queryDenominator(columns []wire) constraint.LinearExpression {
	last := len(columns) - 1
	folded := alone(columns[last])
	for column := last - 1; column >= 0; column-- {
		weighted := l.product(folded, l.weights[0])
		folded = append(alone(columns[column]), constraint.Term{CID: one, VID: weighted})
	}
	denominator := alone(l.challenge)
	for _, term := range folded {
		denominator = append(denominator, constraint.Term{CID: minusOne, VID: term.VID})
	}
	return denominator
}

// entryDenominator returns X - (c0 + c1*r + c2*r²). It takes no row, since the values are constants.
func (l *rowLayout) entryDenominator(t *lookup.Table, entry int) constraint.LinearExpression {
	denominator := alone(l.challenge)
	for column := range t.Width {
		weight := wire(r1cs.One)
		if column > 0 {
			weight = l.weights[column-1]
		}
		if coefficient := l.minusValue(t, entry, column); coefficient != constraint.CoeffIdZero {
			denominator = append(denominator, constraint.Term{CID: coefficient, VID: weight})
		}
	}
	return denominator
}

// fraction returns a new wire f with the row f*denominator = numerator.
func (l *rowLayout) fraction(numerator wire, denominator constraint.LinearExpression) wire {
	fraction := l.newWire()
	l.add(constraint.R1C{L: alone(fraction), R: denominator, O: alone(numerator)})
	return fraction
}

// product returns a new wire p with the row a*b = p.
func (l *rowLayout) product(a constraint.LinearExpression, b wire) wire {
	product := l.newWire()
	l.add(constraint.R1C{L: a, R: alone(b), O: alone(product)})
	return product
}

func (l *rowLayout) add(row constraint.R1C) { l.rows.AddR1C(row, l.blueprint) }
