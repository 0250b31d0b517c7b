package circuits

import (
	"bytes"
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// An Input holds values for the arguments of a circuit's main struct, public and private, or for all
// of its wires. They are checked against the circuit by [Circuit.Witness].
type Input struct {
	kind inputKind
	name string
	// Only the field for its kind is set.
	data       []byte
	byName     map[string][]*big.Int
	byPosition [][]*big.Int
}

type inputKind uint8

const (
	jsonFile inputKind = iota
	jsonLine           // of a batch, so that it is no file of another kind
	wtnsFile
	valuesByName
	valuesByPosition
)

// InputJSON returns the input that data spells, in UTF-8 or in UTF-16 with a byte-order mark.
// Errors call it name. The input refers to data, which must not change while it is in use.
//
// The JSON is an object by argument name, or an array by position. A field element is an integer, bare
// or in a string, or true or false; -1 means p-1. Its magnitude must be below the prime, unless
// [WitnessOptions] say Reduce. An array is nested to its shape, or has neighbouring dimensions merged in
// row-major order. A circom bus is an object of its fields, or a flat list.
//
// The object may also give members by the paths of [Witness.Signals], such as "main.cells[2]". That
// supplies those that @compute does not write, and the others must agree with it. docs/inputs.md has
// all the forms.
func InputJSON(name string, data []byte) Input {
	return Input{name: name, data: data}
}

// InputByName returns the input that has these values, under the names and paths that [InputJSON] takes
// and with the same range. An array or a bus is flat, and a single field element is a slice of one. The
// input refers to values, which must not change while it is in use.
func InputByName(values map[string][]*big.Int) Input {
	return Input{kind: valuesByName, name: "input", byName: values}
}

// InputByPosition is like [InputByName], with one slice for each argument in order. The arguments
// need no names.
func InputByPosition(values ...[]*big.Int) Input {
	return Input{kind: valuesByPosition, name: "input", byPosition: values}
}

// InputWTNS returns the input that a circom .wtns file holds: a value for every wire of the circuit
// at [O0], in the order of [Circuit.WriteSym] there, after the constant 1. For a circuit from a .r1cs
// or a .zkey file, those are the file's wires, and for a source with [Options].Names they are circom's.
// Errors call it name. The input refers to data, which must not change while it is in use.
//
// The file may also be one that [Witness.WriteWTNS] wrote for the same source, at any level and for
// either backend. The wires that were optimized away are then computed from the others, which costs the
// circuit one more run of the optimizer. A private input among them may get another value than it had.
//
// The values are checked against the constraints alone: no @compute or assertion runs.
func InputWTNS(name string, data []byte) Input {
	return Input{kind: wtnsFile, name: name, data: data}
}

// InputBytes is [InputWTNS] if data starts with the magic number of a .wtns file, and else [InputJSON].
func InputBytes(name string, data []byte) Input {
	if iden3.IsWitness(data) {
		return InputWTNS(name, data)
	}
	return InputJSON(name, data)
}

// InputFile gives the contents of a file to [InputBytes]. It keeps to the default of Limits.FileSize,
// so read a larger file yourself.
func InputFile(path string) (Input, error) {
	if err := filekind.RefusePath(path, filekind.AsInput); err != nil {
		return Input{}, &InputError{err}
	}
	data, err := readfile.Path(path, 0)
	if err != nil {
		return Input{}, err
	}
	return InputBytes(path, data), nil
}

// read returns what an input other than a .wtns file gives, as values of pool.
func (in Input) read(program *compiled.Circuit, pool *field.Pool, reduce bool) (compiled.Given, error) {
	form := inputs.FormOf(program)
	form.Reduce = reduce
	given, err := in.fill(form, pool)
	// Only a list of all wires fits an imported circuit. Anything else is most likely circom's input.json.
	if err != nil && program.Kind == compiled.FromR1CS && !bytes.Contains(in.data, []byte(`"main.`)) {
		return compiled.Given{}, fmt.Errorf("%s: this is not a .wtns file, "+
			"and %s has no program to compute a witness; "+
			"give circom's generator with %s, or a .wtns file from it as the input, "+
			"or the circom source as the circuit", in.name, program.File, option.Wasm)
	}
	return given, err
}

func (in Input) fill(form inputs.Form, pool *field.Pool) (compiled.Given, error) {
	switch in.kind {
	case valuesByName:
		return inputs.ByName(in.byName, form, pool)
	case valuesByPosition:
		return inputs.ByPosition(in.byPosition, form, pool)
	}
	text, err := usertext.Decode(in.name, in.data)
	if err != nil {
		return compiled.Given{}, err
	}
	return inputs.Parse(in.name, text, form, pool)
}

// misfit returns the error for a fault of the input as a whole. It has a position, which a batch sets to
// the input's line.
func (in Input) misfit(err error) error {
	if in.data == nil {
		return &InputError{err}
	}
	return &InputError{ir.Errorf(ir.Position{File: in.name, Line: 1, Column: 1}, "%v", err)}
}
