package gadget

import (
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/field"
)

// coefficients remembers a builder's number for each Value of a canonical pool.
type coefficients struct {
	compiler frontend.Compiler
	pool     *field.Pool
	ids      map[field.Value]uint32
}

func newCoefficients(compiler frontend.Compiler, pool *field.Pool) coefficients {
	return coefficients{compiler, pool, map[field.Value]uint32{}}
}

func (c coefficients) of(v field.Value) uint32 {
	id, known := c.ids[v]
	if !known {
		switch constant := c.compiler.ToCanonicalVariable(c.pool.Big(v)).(type) {
		case constraint.Term:
			id = constant.CID
		case constraint.LinearExpression:
			id = constant[0].CID
		}
		c.ids[v] = id
	}
	return id
}
