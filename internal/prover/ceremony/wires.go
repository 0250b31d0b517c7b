package ceremony

import (
	"math/big"

	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/snark/curves"
)

// A side is one of the three sums of wires in a row, which says that left · right = output.
type side func(*constraint.R1C) constraint.LinearExpression

func left(row *constraint.R1C) constraint.LinearExpression   { return row.L }
func right(row *constraint.R1C) constraint.LinearExpression  { return row.R }
func output(row *constraint.R1C) constraint.LinearExpression { return row.O }

// A circuit is an R1CS, ready to be read wire by wire.
type circuit struct {
	system        constraint.R1CS[constraint.U64]
	public, wires int                           // both count the constant
	commitment    *constraint.Groth16Commitment // nil if there is none
	// coefficients has the sign and magnitude of each coefficient, by gnark's ID. The other fields are not set.
	coefficients []curves.Multiple
	magnitudes   []*big.Int
}

func newCircuit(system constraint.ConstraintSystem) *circuit {
	internal, secret, public := system.GetNbVariables()
	c := &circuit{system: system.(constraint.R1CS[constraint.U64]), public: public, wires: public + secret + internal}
	if commitments := system.GetCommitments().(constraint.Groth16Commitments); len(commitments) > 0 {
		c.commitment = &commitments[0]
	}

	// A multiplication takes time for each bit, so -3 is far quicker than the prime minus 3.
	prime := system.Field()
	indexOf := map[string]uint32{}
	for id := range system.GetNbCoefficients() {
		magnitude := system.ToBigInt(system.GetCoefficient(id))
		opposite := new(big.Int).Sub(prime, magnitude)
		isNegative := opposite.Cmp(magnitude) < 0
		if isNegative {
			magnitude = opposite
		}
		key := string(magnitude.Bytes())
		if _, isKnown := indexOf[key]; !isKnown {
			indexOf[key] = uint32(len(c.magnitudes))
			c.magnitudes = append(c.magnitudes, magnitude)
		}
		c.coefficients = append(c.coefficients, curves.Multiple{Magnitude: indexOf[key], Negative: isNegative})
	}
	return c
}

// privateWires returns the number of wires that the verifier does not know. It does know a commitment's challenge.
func (c *circuit) privateWires() int {
	if c.commitment != nil {
		return c.wires - c.public - 1
	}
	return c.wires - c.public
}

// split sorts the points of all wires into those that the verifier knows, the committed ones, and the others. The
// others are most of them, and take over the memory of the list.
func (c *circuit) split(g1 curves.Group, wires curves.Points) (public, committed, others curves.Points) {
	public = g1.Join(wires.Slice(0, c.public)) // a copy, or a verifying key would keep all wires in memory
	if c.commitment == nil {
		return public, nil, wires.Slice(c.public, c.wires)
	}
	challenge := c.commitment.CommitmentIndex
	public = g1.Join(public, g1.List(wires.At(challenge)))

	isSetApart := make([]bool, c.wires)
	isSetApart[challenge] = true
	committed = g1.New(len(c.commitment.PrivateCommitted))
	for i, wire := range c.commitment.PrivateCommitted {
		committed.At(i).Set(wires.At(wire))
		isSetApart[wire] = true
	}
	kept := 0
	for wire := c.public; wire < c.wires; wire++ {
		if !isSetApart[wire] {
			wires.At(kept).Set(wires.At(wire))
			kept++
		}
	}
	return public, committed, wires.Slice(0, kept)
}

// wireSums returns a sum for each wire. Wherever the k-th of these sides has the wire in row i, the sum has point
// i of list k, times the wire's coefficient there.
func (c *circuit) wireSums(sides ...side) *curves.Sums {
	return curves.NewSums(c.wires, c.magnitudes, func(yield func(wire int, term curves.Multiple) bool) {
		rows := c.system.GetR1CIterator()
		for i, row := 0, rows.Next(); row != nil; i, row = i+1, rows.Next() {
			for k, side := range sides {
				for _, inRow := range side(row) {
					term := c.coefficients[inRow.CoeffID()]
					term.List, term.Index = uint8(k), uint32(i)
					if !yield(inRow.WireID(), term) {
						return
					}
				}
			}
		}
	})
}
