package circuits

import (
	"maps"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Mismatch is a signal that has another value than was expected.
type Mismatch struct {
	Path      string   // as [Witness.Signals] gives it
	Got, Want *big.Int // each in [0, p)
}

// Compare returns the signals that differ from the values in want, in the order of [Witness.Signals]. want names any
// of them, as the changes of [Circuit.Tamper] do, and is reduced if the witness's input was. The error is an
// [*InputError] if it does not fit the circuit.
//
// Of a witness that is from a .wtns file or a generator, only the outputs can be named.
func (w *Witness) Compare(want Input) ([]Mismatch, error) {
	program := w.circuit.program
	form, portWires := w.formToCompare()
	form.Reduce = w.reduces
	pool := w.circuit.field().NewPool() // other goroutines may be using that of the witness
	wanted, err := w.circuit.readSome(want, form, pool)
	if err != nil {
		return nil, err
	}
	var mismatches []Mismatch
	compare := func(path string, got, want field.Value) {
		m := Mismatch{Path: path, Got: w.source.Pool.Big(got), Want: pool.Big(want)}
		if m.Got.Cmp(m.Want) != 0 {
			mismatches = append(mismatches, m)
		}
	}
	for _, leaf := range slices.Sorted(maps.Keys(wanted.Inputs)) {
		wire := portWires[leaf]
		compare(program.WireName(wire), w.source.Values[wire], wanted.Inputs[leaf])
	}
	for _, slot := range slices.Sorted(maps.Keys(wanted.Members)) {
		compare(program.SlotPath(slot), w.source.Memory[slot], wanted.Members[slot])
	}
	return mismatches, nil
}

// formToCompare returns the signals that Compare takes, and the wire of each felt of the form's ports.
func (w *Witness) formToCompare() (form inputs.Form, portWires []r1cs.Wire) {
	program := w.circuit.program
	if w.source.Memory != nil {
		return inputs.FormOf(program), program.Wiring.Inputs
	}
	form = inputs.Form{Ports: program.OutputPorts(), HasSourceNames: true}
	for _, port := range form.Ports {
		for i := range port.Len() {
			portWires = append(portWires, port.Wire+r1cs.Wire(i))
		}
	}
	return form, portWires
}
