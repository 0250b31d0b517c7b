package gadget

import (
	"slices"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// addRows adds one constraint for each row to gnark's R1CS builder.
func addRows(api frontend.API, f *form, wires []frontend.Variable, anchor frontend.Variable) error {
	rows := newRowWriter(api.Compiler())
	coefficients := coefficientsOf(api.Compiler(), f.rows.Pool)
	// gnarkWire has gnark's number for each wire of the rows that comes from the hint. Both call the constant 0.
	gnarkWire := make([]uint32, 1+len(wires))
	for w, v := range wires {
		if !f.isInput(w) {
			gnarkWire[1+w] = rows.expression(v)[0].VID
		}
	}
	zeroTimesAnchor := constraint.Term{CID: constraint.CoeffIdZero, VID: rows.expression(anchor)[0].VID}
	var sides [3]constraint.LinearExpression // reused from row to row
	for i := range f.rows.Len() {
		row := f.rows.Row(i)
		hasWireOfHint := false
		for k, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			sides[k] = sides[k][:0]
			for _, t := range side {
				if w := formWire(t.Wire); f.isInput(w) {
					// The host may pass any sum for an input. gnark multiplies that by a constant without a row.
					scaled := api.Mul(wires[w], f.rows.Pool.Big(t.Coeff))
					sides[k] = append(sides[k], rows.expression(scaled)...)
					continue
				}
				sides[k] = append(sides[k], constraint.Term{CID: coefficients.ID(t.Coeff), VID: gnarkWire[t.Wire]})
				hasWireOfHint = hasWireOfHint || t.Wire != r1cs.One
			}
		}
		if !hasWireOfHint {
			sides[2] = append(sides[2], zeroTimesAnchor)
		}
		rows.add(constraint.R1C{L: sides[0], R: sides[1], O: sides[2]})
	}
	return nil
}

// assertRows states the rows through the general API. gnark's test engine takes no finished rows.
func assertRows(api frontend.API, f *form, wires []frontend.Variable, _ frontend.Variable) error {
	wires = slices.Concat([]frontend.Variable{1}, wires) // numbered as in the rows
	sum := func(c r1cs.Combination) frontend.Variable {
		var total frontend.Variable = 0
		for _, t := range c {
			total = api.Add(total, api.Mul(wires[t.Wire], f.rows.Pool.Big(t.Coeff)))
		}
		return total
	}
	for i := range f.rows.Len() {
		row := f.rows.Row(i)
		api.AssertIsEqual(api.Mul(sum(row.A), sum(row.B)), sum(row.C))
	}
	return nil
}

// A rowWriter adds rows to gnark's R1CS builder as they are. gnark stores each constraint as an instruction: a list of
// numbers, the calldata, with the ID of a blueprint that says how to read those.
type rowWriter struct {
	compiler  frontend.Compiler
	blueprint constraint.BlueprintGenericR1C
	id        constraint.BlueprintID
	calldata  []uint32
}

func newRowWriter(compiler frontend.Compiler) *rowWriter {
	return &rowWriter{compiler: compiler, id: compiler.AddBlueprint(&constraint.BlueprintGenericR1C{})}
}

func (w *rowWriter) add(row constraint.R1C) {
	w.calldata = w.calldata[:0]
	w.blueprint.CompressR1C(&row, &w.calldata)
	w.compiler.AddInstruction(w.id, w.calldata)
}

// expression returns the terms of v. gnark gives a constant a special wire number that only hints understand, so
// that is replaced by the constant wire.
func (w *rowWriter) expression(v frontend.Variable) constraint.LinearExpression {
	terms, _ := w.compiler.ToCanonicalVariable(v).(constraint.LinearExpression)
	if len(terms) == 1 && terms[0].IsConstant() {
		return constraint.LinearExpression{{CID: terms[0].CID, VID: uint32(r1cs.One)}}
	}
	return terms
}
