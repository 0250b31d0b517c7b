package circuits

// This file goes between the witnesses of a source and circom's, by the placement of Options.Names.

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
)

// circomWires returns the witness as circom's generator would give it.
func (w *Witness) circomWires() r1cs.Assignment {
	if w.fromCircom != nil {
		return r1cs.Assignment{Pool: w.source.Pool, Values: w.fromCircom}
	}
	return w.circuit.attached.Placement.Select(w.source.Assignment, w.source.Memory)
}

// circomSignals yields what the .wtns file has, after the constant.
func (w *Witness) circomSignals(yield func(path string, value field.Value) bool) {
	signals := w.circuit.attached.Placement.Signals
	for wire := 1; wire < len(signals); wire++ {
		if !yield(w.circuit.program.SignalName(signals[wire]), w.fromCircom[wire]) {
			return
		}
	}
}

// readCircomWTNS returns the witness that a .wtns file in circom's order gives. It also returns it if a row fails.
func (c *Circuit) readCircomWTNS(input Input, opts WitnessOptions) (*Witness, error) {
	placement := c.attached.Placement
	placed, err := iden3.ReadWitness(input.data, c.program.Source.Pool)
	if err != nil {
		return nil, &InputError{fmt.Errorf("%s: %w", input.name, err)}
	}
	if len(placed.Values) != len(placement.Signals) {
		return nil, &InputError{fmt.Errorf("%s: the witness has %d values, but %s has %d wires; "+
			"make it with the generator from the same run of circom",
			input.name, len(placed.Values), placement.File, len(placement.Signals))}
	}
	rows, err := c.program.Source.Load()
	if err != nil {
		return nil, err
	}
	filled := witness.Fill(rows, placement, placed)
	var verdict error
	if filled.IsRefuted {
		verdict = c.program.FailureOfRow(rows, filled.FailingRow)
	} else if !filled.IsProved {
		verdict = undecidedError(fmt.Sprintf("%s lacks signals that circom optimized away, and the source's "+
			"constraints do not give them one by one, so they cannot check it; check it with the .r1cs file or "+
			"the .zkey as the circuit", input.name))
	}
	w := &Witness{
		circuit:    c,
		source:     witness.Solution{Assignment: filled.Assignment},
		verdict:    func() error { return verdict },
		fromCircom: placed.Values,
	}
	if filled.IsRefuted && !opts.NoCheck {
		return w, verdict
	}
	return w, nil
}

// refusePlaced is for a file that must fit the circuit's .wtns files. With a placement, those have other wires.
func (c *Circuit) refusePlaced(file string) error {
	if p := c.attached.Placement; p != nil {
		return fmt.Errorf("with %s the circuit's witnesses are in circom's order, which llzkc's own %s file would "+
			"not fit; give the source without %s", p.File, file, option.Names)
	}
	return nil
}
