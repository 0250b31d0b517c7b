package gadget

import (
	"fmt"
	"reflect"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// BindPublic adds binding rows to a host that is built as an R1CS: w*0 = 0 for the constant and for each variable.
// The variables may be in arrays. Other builders need no such rows.
func BindPublic(api frontend.API, public []frontend.Variable) error {
	compiler := api.Compiler()
	if _, isR1CS := compiler.ToCanonicalVariable(0).(constraint.LinearExpression); !isR1CS {
		return nil
	}
	rows := newRowWriter(compiler)
	bound := []constraint.LinearExpression{rows.expression(1)}
	for i, argument := range public {
		for _, v := range appendLeaves(nil, reflect.ValueOf(argument)) {
			terms, isWire := rows.wireOf(v)
			if !isWire {
				return fmt.Errorf("cannot bind argument #%d: give the circuit's public variables themselves or "+
					"arrays of them, and no sum, constant or struct", i+1)
			}
			bound = append(bound, terms)
		}
	}
	for _, terms := range bound {
		rows.add(constraint.R1C{L: terms})
	}
	return nil
}

// wireOf returns the terms of v, and whether they are one wire times a number that is not 0.
func (w *rowWriter) wireOf(v frontend.Variable) (terms constraint.LinearExpression, isWire bool) {
	// gnark would panic on a struct, or on a slice of another type. Its own type for a variable has no public name.
	variableType := reflect.TypeOf(w.compiler.InternalVariable(0))
	if reflect.TypeOf(v) != variableType {
		return nil, false
	}
	terms = w.expression(v)
	return terms, len(terms) == 1 && terms[0].VID != uint32(r1cs.One) && terms[0].CID != constraint.CoeffIdZero
}
