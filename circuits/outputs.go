package circuits

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An Output is the value of one public member of the main struct.
type Output struct {
	Name   string
	Dims   []int      // empty for a single field element
	Values []*big.Int // in row-major order, each in [0, p)
}

// Outputs are the public members of the main struct, in declaration order.
type Outputs []Output

// Outputs returns the values that the witness gives to the circuit's outputs.
func (w *Witness) Outputs() Outputs {
	ports := w.circuit.program.OutputPorts()
	outputs := make(Outputs, len(ports))
	for i, port := range ports {
		outputs[i] = Output{Name: port.Name, Dims: slices.Clone(port.Dims), Values: w.integers(port.Wire, port.Len())}
	}
	return outputs
}

// MarshalJSON returns an object with the outputs by name and in order, as decimal strings and
// nested arrays of them.
func (outputs Outputs) MarshalJSON() ([]byte, error) {
	b := []byte{'{'}
	for i, output := range outputs {
		if len(output.Values) != r1cs.Elements(output.Dims) {
			return nil, fmt.Errorf("output %q has %d values for the shape %v",
				output.Name, len(output.Values), output.Dims)
		}
		name, err := json.Marshal(output.Name)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			b = append(b, ',')
		}
		b = append(append(b, name...), ':')
		b = appendNested(b, output.Dims, output.Values)
	}
	return append(b, '}'), nil
}

func appendNested(b []byte, dims []int, values []*big.Int) []byte {
	if len(dims) == 0 {
		return append(values[0].Append(append(b, '"'), 10), '"')
	}
	b = append(b, '[')
	stride := r1cs.Elements(dims[1:])
	for i := range dims[0] {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendNested(b, dims[1:], values[i*stride:])
	}
	return append(b, ']')
}
