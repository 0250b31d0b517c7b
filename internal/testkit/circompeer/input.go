package circompeer

import (
	"encoding/json"
	"math/big"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Input returns JSON that both compilers take as an input of the circuit. It calls value for each element of each
// input signal, with the signal's name and the element's index in row-major order.
func Input(circuit *circuits.Circuit, value func(name string, index int) *big.Int) []byte {
	signals := map[string][]string{}
	for _, port := range circuit.Inputs() {
		elements := make([]string, r1cs.Elements(port.Shape))
		for i := range elements {
			elements[i] = value(port.Name, i).String()
		}
		signals[port.Name] = elements
	}
	input, _ := json.Marshal(signals) // strings always have an encoding
	return input
}
