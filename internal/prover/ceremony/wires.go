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
	public, wires int // both count the constant
	// coefficients has the sign and magnitude of each coefficient, by gnark's ID. The other fields are not set.
	coefficients []curves.Multiple
	magnitudes   []*big.Int
}

func newCircuit(system constraint.ConstraintSystem) *circuit {
	internal, secret, public := system.GetNbVariables()
	c := &circuit{system: system.(constraint.R1CS[constraint.U64]), public: public, wires: public + secret + internal}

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
