package circuits

import (
	"fmt"
	"math/big"

	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/iden3"
	"github.com/llzkc/llzkc/internal/inputs"
	"github.com/llzkc/llzkc/internal/readfile"
	"github.com/llzkc/llzkc/internal/usertext"
)

// An Input holds values for the arguments of a circuit's main struct, public and private, or for all
// of its wires. They are checked against the circuit by [Circuit.Witness].
type Input struct {
	name     string
	data     []byte
	allWires bool
	// integers reads Go values, and is nil for the input of a file.
	integers func([]inputs.Port, *field.Pool) ([]field.Value, error)
}

// InputJSON returns the input that data spells, in UTF-8 or in UTF-16 with a byte-order mark.
// Errors call it name. The input refers to data, which must not change while it is in use.
//
// The JSON is an object by argument name, or an array by position. A field element is an integer,
// bare or in a decimal or 0x string, whose magnitude is below the prime; -1 means p-1. An array is
// nested to its shape, or fully flat in row-major order.
func InputJSON(name string, data []byte) Input {
	return Input{name: name, data: data}
}

// InputByName returns the input that has these values for the arguments, by name. An array is flat in
// row-major order, and a single field element is a slice of one. The magnitude of each integer must be
// below the prime; -1 means p-1. The input refers to values, which must not change while it is in use.
func InputByName(values map[string][]*big.Int) Input {
	return Input{name: "input", integers: func(ports []inputs.Port, pool *field.Pool) ([]field.Value, error) {
		return inputs.ByName(values, ports, pool)
	}}
}

// InputByPosition is like [InputByName], with one slice for each argument in order. The arguments
// need no names.
func InputByPosition(values ...[]*big.Int) Input {
	return Input{name: "input", integers: func(ports []inputs.Port, pool *field.Pool) ([]field.Value, error) {
		return inputs.ByPosition(values, ports, pool)
	}}
}

// InputWTNS returns the input that a circom .wtns file holds: a value for every wire of the circuit
// at [O0], in the order of [Circuit.WriteSym] there, after the constant 1. For a circuit from a .r1cs
// file, those are the file's wires. Errors call it name. The input refers to data, which must not
// change while it is in use.
//
// The values are checked against the constraints alone: no @compute or assertion runs.
func InputWTNS(name string, data []byte) Input {
	return Input{name: name, data: data, allWires: true}
}

// InputBytes is [InputWTNS] if data starts with the magic number of a .wtns file, and else [InputJSON].
func InputBytes(name string, data []byte) Input {
	return Input{name: name, data: data, allWires: iden3.IsWitness(data)}
}

// InputFile gives the contents of a file to [InputBytes]. It keeps to the default of Limits.FileSize,
// so read a larger file yourself.
func InputFile(path string) (Input, error) {
	data, err := readfile.Path(path, 0)
	if err != nil {
		return Input{}, err
	}
	return InputBytes(path, data), nil
}

// leaves returns the field elements of all arguments of c, in order, as values of pool.
func (in Input) leaves(c *Circuit, pool *field.Pool) ([]field.Value, error) {
	if iden3.IsR1CS(in.data) {
		return nil, fmt.Errorf("%s: this is a .r1cs file, not an input; give JSON or a .wtns file", in.name)
	}
	if c.program.IsImported() {
		return nil, fmt.Errorf("%s: this is not a .wtns file, and %s has no program to compute a witness; "+
			"make one with circom's generator, as in \"snarkjs wtns calculate circuit.wasm input.json witness.wtns\", and give that", in.name, c.program.File)
	}
	ports := make([]inputs.Port, len(c.program.Inputs))
	for i, port := range c.program.Inputs {
		ports[i] = inputs.Port{Name: port.Name, Dims: port.Dims}
	}
	if in.integers != nil {
		return in.integers(ports, pool)
	}
	text, err := usertext.Decode(in.name, in.data)
	if err != nil {
		return nil, err
	}
	return inputs.Parse(in.name, text, ports, pool)
}
