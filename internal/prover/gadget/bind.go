package gadget

import (
	"fmt"
	"reflect"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// BindPublic adds w*0 = 0 to an R1CS for the constant and each variable, which may be in arrays.
// Other builders need nothing.
func BindPublic(api frontend.API, public []frontend.Variable) error {
	compiler := api.Compiler()
	if _, isR1CS := compiler.ToCanonicalVariable(0).(constraint.LinearExpression); !isR1CS {
		return nil
	}
	rows := newRowWriter(compiler)
	bound := []constraint.LinearExpression{rows.expression(1)}
	for i, argument := range public {
		for _, v := range appendLeaves(nil, reflect.ValueOf(argument)) {
			var terms constraint.LinearExpression
			// Slices of other types, and structs, are nothing that gnark can convert.
			if v != nil && reflect.TypeOf(v) == reflect.TypeOf(compiler.InternalVariable(0)) {
				terms = rows.expression(v)
			}
			if len(terms) != 1 || terms[0].VID == uint32(r1cs.One) || terms[0].CID == constraint.CoeffIdZero {
				return fmt.Errorf("cannot bind argument #%d: give the circuit's public variables themselves or arrays of them, and no sum, constant or struct", i+1)
			}
			bound = append(bound, terms)
		}
	}
	for _, terms := range bound {
		rows.add(constraint.R1C{L: terms})
	}
	return nil
}
