package gadget

import (
	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
)

// coefficientsOf returns the IDs that a builder has for the values of a pool. A builder has no method that adds a
// coefficient, but it adds one when it turns a constant into a term.
func coefficientsOf(compiler frontend.Compiler, pool *field.Pool) backend.Coefficients {
	return backend.NewCoefficients(func(v field.Value) uint32 {
		constant := compiler.ToCanonicalVariable(pool.Big(v))
		if terms, isR1CS := constant.(constraint.LinearExpression); isR1CS {
			return terms[0].CID
		}
		term, _ := constant.(constraint.Term)
		return term.CID
	})
}
