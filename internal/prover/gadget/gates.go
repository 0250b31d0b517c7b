package gadget

import (
	"errors"
	"math/big"
	"reflect"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/field"
)

// An operand is scale*wire + constant. Either scale or constant is zero.
type operand struct {
	wire            uint32
	scale, constant field.Value
}

// addGates adds one constraint for each gate to gnark's PLONK builder. anchor is a wire of the hint.
func addGates(api frontend.API, f *form, wires []frontend.Variable, anchor frontend.Variable) error {
	compiler, pool := api.Compiler(), f.gates.Pool.Clone()
	ids := newCoefficients(compiler, pool)
	operands := make([]operand, len(wires))
	for w, v := range wires {
		var err error
		if operands[w], err = operandOf(v, ids); err != nil {
			return err
		}
	}
	afterHint, _ := compiler.ToCanonicalVariable(anchor).(constraint.Term)
	slot := func(o operand, linear, product field.Value) uint32 {
		if linear == field.Zero && product == field.Zero {
			return afterHint.VID
		}
		return o.wire
	}
	blueprint := &constraint.BlueprintGenericSparseR1C[constraint.U64]{}
	id := compiler.AddBlueprint(blueprint)
	var calldata []uint32
	for i := range f.gates.Gates {
		g := &f.gates.Gates[i]
		l, r, o := operands[g.L], operands[g.R], operands[g.O]
		// These are what l and r are multiplied by, once the other's constant is known.
		left, right := pool.Add(g.QL, pool.Mul(g.QM, r.constant)), pool.Add(g.QR, pool.Mul(g.QM, l.constant))
		ql, qr, qo := pool.Mul(left, l.scale), pool.Mul(right, r.scale), pool.Mul(g.QO, o.scale)
		qm := pool.Mul(g.QM, pool.Mul(l.scale, r.scale))
		qc := pool.Add(pool.Add(g.QC, pool.Mul(left, l.constant)), pool.Add(pool.Mul(g.QR, r.constant), pool.Mul(g.QO, o.constant)))
		calldata = calldata[:0]
		blueprint.CompressSparseR1C(&constraint.SparseR1C{
			XA: slot(l, ql, qm), XB: slot(r, qr, qm), XC: slot(o, qo, field.Zero),
			QL: ids.of(ql), QR: ids.of(qr), QO: ids.of(qo), QM: ids.of(qm), QC: ids.of(qc),
		}, &calldata)
		compiler.AddInstruction(id, calldata)
	}
	return nil
}

func operandOf(v frontend.Variable, ids coefficients) (operand, error) {
	if constant, isConstant := ids.compiler.ConstantValue(v); isConstant {
		return operand{constant: ids.pool.FromBig(constant)}, nil
	}
	term, _ := ids.compiler.ToCanonicalVariable(v).(constraint.Term)
	o := operand{wire: term.VID, scale: field.One}
	if term.CID != constraint.CoeffIdOne {
		o.scale = scaleOf(v, ids.pool)
	}
	// Equal numbers mean equal coefficients, so a misread scale cannot reach a gate.
	if ids.of(o.scale) != term.CID {
		return o, errors.New("cannot read the scale factor of a variable in this version of gnark; use the one that llzkc's go.mod names")
	}
	return o, nil
}

// scaleOf returns the factor that a variable of the PLONK builder carries, or zero if it finds none.
// gnark's API gives only its number, which does not serve for the product of two scaled variables.
func scaleOf(v frontend.Variable, pool *field.Pool) field.Value {
	term := reflect.ValueOf(v)
	if term.Kind() != reflect.Struct || !term.FieldByName("Coeff").IsValid() {
		return field.Zero
	}
	limbs, _ := reflect.TypeAssert[constraint.U64](term.FieldByName("Coeff"))
	integer := func(x constraint.U64) field.Value { return pool.FromBig(new(big.Int).SetBytes(x.Bytes())) }
	// Montgomery form is a multiple, by the form of 1.
	return pool.Div(integer(limbs), integer(pool.Native(field.One)))
}
