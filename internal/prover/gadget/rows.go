package gadget

import (
	"slices"

	"github.com/consensys/gnark/constraint"
	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// addRows adds one constraint for each row to gnark's R1CS builder. anchor is a wire of the hint.
func addRows(api frontend.API, f *form, wires []frontend.Variable, anchor frontend.Variable) error {
	rows := newRowWriter(api.Compiler())
	ids := newCoefficients(api.Compiler(), f.rows.Pool)
	numbers := make([]uint32, 1+len(wires)) // gnark's, for the constant and the hint's wires
	for w, v := range wires {
		if !f.isInput(w) {
			numbers[1+w] = rows.expression(v)[0].VID
		}
	}
	afterHint := constraint.Term{CID: constraint.CoeffIdZero, VID: rows.expression(anchor)[0].VID}
	var sides [3]constraint.LinearExpression
	for i := range f.rows.Len() {
		row, namesHint := f.rows.Row(i), false
		for k, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			sides[k] = sides[k][:0]
			for _, t := range side {
				if w := int(t.Wire) - 1; f.isInput(w) {
					// An input is any linear expression, which gnark scales at no cost.
					sides[k] = append(sides[k], rows.expression(api.Mul(wires[w], f.rows.Pool.Big(t.Coeff)))...)
					continue
				}
				sides[k] = append(sides[k], constraint.Term{CID: ids.of(t.Coeff), VID: numbers[t.Wire]})
				namesHint = namesHint || t.Wire != r1cs.One
			}
		}
		if !namesHint {
			sides[2] = append(sides[2], afterHint)
		}
		rows.add(constraint.R1C{L: sides[0], R: sides[1], O: sides[2]})
	}
	return nil
}

// assertRows states the rows through the general API, for the test engine, which takes no blueprint.
func assertRows(api frontend.API, f *form, wires []frontend.Variable, _ frontend.Variable) error {
	wires = slices.Concat([]frontend.Variable{1}, wires)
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

// A rowWriter adds rows to gnark's R1CS builder as they are.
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

// expression returns the terms of v. gnark marks a literal with a wire that only hints may name.
func (w *rowWriter) expression(v frontend.Variable) constraint.LinearExpression {
	terms, _ := w.compiler.ToCanonicalVariable(v).(constraint.LinearExpression)
	if len(terms) == 1 && terms[0].IsConstant() {
		return constraint.LinearExpression{{CID: terms[0].CID, VID: uint32(r1cs.One)}}
	}
	return terms
}
