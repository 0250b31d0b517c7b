package circuits

import (
	"iter"
	"math/big"

	"github.com/llzkc/llzkc/internal/witness"
)

// Signals visits every input and then every felt of every member by its path, such as
// "main.lt.n2b.out[3]", whether or not it is a wire. A witness from [InputWTNS] has only the wires.
// The values are as secret as the private inputs.
func (w *Witness) Signals() iter.Seq2[string, *big.Int] {
	signals := witness.Signals(w.circuit.program, w.source)
	if w.fromCircom != nil {
		signals = w.circomSignals
	}
	return func(yield func(string, *big.Int) bool) {
		for path, v := range signals {
			if !yield(path, w.source.Pool.Big(v)) {
				return
			}
		}
	}
}
