package circuits

import (
	"os"

	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/inputs"
	"github.com/llzkc/llzkc/internal/usertext"
)

// An Input holds values for the arguments of a circuit's main struct, public and private. They are
// checked against the circuit by [Circuit.Witness].
type Input struct {
	name string
	json []byte
}

// InputJSON returns the input that data spells, in UTF-8 or in UTF-16 with a byte-order mark.
// Errors call it name. The input refers to data, which must not change while it is in use.
//
// The JSON is an object by argument name, or an array by position. A field element is an integer,
// bare or in a decimal or 0x string, whose magnitude is below the prime; -1 means p-1. An array is
// nested to its shape, or fully flat in row-major order.
func InputJSON(name string, data []byte) Input {
	return Input{name: name, json: data}
}

// InputFile reads an input from a file. See [InputJSON] for the format.
func InputFile(path string) (Input, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Input{}, err
	}
	return InputJSON(path, data), nil
}

// leaves returns the field elements of all arguments of c, in order, as values of pool.
func (in Input) leaves(c *Circuit, pool *field.Pool) ([]field.Value, error) {
	text, err := usertext.Decode(in.name, in.json)
	if err != nil {
		return nil, err
	}
	ports := make([]inputs.Port, len(c.program.Inputs))
	for i, port := range c.program.Inputs {
		ports[i] = inputs.Port{Name: port.Name, Dims: port.Dims}
	}
	return inputs.Parse(in.name, text, ports, pool)
}
