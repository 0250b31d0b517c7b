package gadget

import (
	"errors"
	"math/big"
	"reflect"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
)

// An operand is a variable of gnark's PLONK builder, which is scale*wire + constant. The host may pass 3*x or 5 for an
// input, but not 3*x + 5, so either scale or constant is zero.
type operand struct {
	wire            uint32
	scale, constant field.Value
}

// A gateWriter adds gates to gnark's PLONK builder, with operands in place of their wires.
type gateWriter struct {
	compiler     frontend.Compiler
	pool         *field.Pool
	coefficients backend.Coefficients
	anchor       uint32 // gnark's number for that wire

	blueprint constraint.BlueprintGenericSparseR1C[constraint.U64]
	id        constraint.BlueprintID
	calldata  []uint32 // reused from gate to gate
}

// addGates adds one constraint for each gate to gnark's PLONK builder.
func addGates(api frontend.API, f *form, wires []frontend.Variable, anchor frontend.Variable) error {
	// The form's own pool is shared by goroutines, and new coefficients are computed here.
	w := &gateWriter{compiler: api.Compiler(), pool: f.gates.Pool.Clone()}
	w.coefficients = coefficientsOf(w.compiler, w.pool)
	operands := make([]operand, len(wires))
	for i, v := range wires {
		o, err := w.operandOf(v)
		if err != nil {
			return err
		}
		operands[i] = o
	}
	anchorTerm, _ := w.compiler.ToCanonicalVariable(anchor).(constraint.Term)
	w.anchor = anchorTerm.VID
	w.id = w.compiler.AddBlueprint(&w.blueprint)
	for i := range f.gates.Gates {
		g := &f.gates.Gates[i]
		w.add(g, operands[g.L], operands[g.R], operands[g.O])
	}
	return nil
}

// add multiplies out QL*l + QR*r + QO*o + QM*l*r + QC = 0, and adds the result as one gate.
func (w *gateWriter) add(g *plonk.Gate, l, r, o operand) {
	pool := w.pool
	// If one factor of the product is a constant, the product is linear in the other.
	timesL := pool.Add(g.QL, pool.Mul(g.QM, r.constant))
	timesR := pool.Add(g.QR, pool.Mul(g.QM, l.constant))
	ql := pool.Mul(timesL, l.scale)
	qr := pool.Mul(timesR, r.scale)
	qo := pool.Mul(g.QO, o.scale)
	qm := pool.Mul(g.QM, pool.Mul(l.scale, r.scale))
	qc := pool.Add(g.QC, pool.Mul(timesL, l.constant)) // this has the product of both constants
	qc = pool.Add(qc, pool.Mul(g.QR, r.constant))
	qc = pool.Add(qc, pool.Mul(g.QO, o.constant))

	gate := constraint.SparseR1C{
		XA: w.wireOrAnchor(l, ql != field.Zero || qm != field.Zero),
		XB: w.wireOrAnchor(r, qr != field.Zero || qm != field.Zero),
		XC: w.wireOrAnchor(o, qo != field.Zero),
		QL: w.coefficients.ID(ql),
		QR: w.coefficients.ID(qr),
		QO: w.coefficients.ID(qo),
		QM: w.coefficients.ID(qm),
		QC: w.coefficients.ID(qc),
	}
	w.calldata = w.calldata[:0]
	w.blueprint.CompressSparseR1C(&gate, &w.calldata)
	w.compiler.AddInstruction(w.id, w.calldata)
}

// wireOrAnchor returns the wire for a slot of a gate. A slot that the gate does not use gets the anchor.
func (w *gateWriter) wireOrAnchor(o operand, isUsed bool) uint32 {
	if isUsed {
		return o.wire
	}
	return w.anchor
}

func (w *gateWriter) operandOf(v frontend.Variable) (operand, error) {
	if constant, isConstant := w.compiler.ConstantValue(v); isConstant {
		return operand{constant: w.pool.FromBig(constant)}, nil
	}
	term, _ := w.compiler.ToCanonicalVariable(v).(constraint.Term)
	o := operand{wire: term.VID, scale: field.One}
	if term.CID != constraint.CoeffIdOne {
		o.scale = scaleOf(v, w.pool)
	}
	// gnark gives two coefficients one ID only if they are equal, so a scale that was misread cannot reach a gate.
	if w.coefficients.ID(o.scale) != term.CID {
		return o, errors.New("cannot read the scale factor of a variable in this version of gnark; " +
			"use the one that llzkc's go.mod names")
	}
	return o, nil
}

// scaleOf returns the factor that a variable of the PLONK builder carries, or zero if it finds none.
//
// It reads a field of an internal type of gnark by name, because the public API gives only the factor's ID, and no
// way back from that. An ID is not enough: the gate for (3*x) * (5*y) needs the coefficient 15. The other way, a gate
// that copies each scaled input to a plain wire, would cost gates and change the keys of existing hosts. operandOf
// checks the result against the ID, so a change in gnark gives an error, and never a wrong gate.
func scaleOf(v frontend.Variable, pool *field.Pool) field.Value {
	term := reflect.ValueOf(v)
	if term.Kind() != reflect.Struct || !term.FieldByName("Coeff").IsValid() {
		return field.Zero
	}
	limbs, _ := reflect.TypeAssert[constraint.U64](term.FieldByName("Coeff"))
	asInteger := func(x constraint.U64) field.Value { return pool.FromBig(new(big.Int).SetBytes(x.Bytes())) }
	// The limbs are in Montgomery form, which is the factor times some R. The limbs of 1 are that R.
	return pool.Div(asInteger(limbs), asInteger(pool.Native(field.One)))
}
