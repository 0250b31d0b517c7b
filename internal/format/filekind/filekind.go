// Package filekind tells a user who gave the wrong kind of file what it is.
package filekind

import (
	"fmt"
	"regexp"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/iden3"
)

// RefuseNonLLZK returns an error if data is one of the other files that go with a circuit.
func RefuseNonLLZK(name string, data []byte) error {
	switch {
	case iden3.IsR1CS(data):
		return fmt.Errorf("%s: this is a .r1cs file, not LLZK; compile it to check it, or flatten it to read it", name)
	case circuitfile.Is(data):
		return fmt.Errorf("%s: this is a compiled circuit, not LLZK; flatten it to read it", name)
	case iden3.IsWitness(data):
		return fmt.Errorf("%s: this is a .wtns file, not a circuit; give it as the input, after the circuit", name)
	case regexp.MustCompile(`(?m)^pragma circom`).Match(data[:min(len(data), 4096)]):
		return fmt.Errorf("%s: this is circom source; compile it with circom --llzk, or with circom --r1cs, and give that file", name)
	case regexp.MustCompile(`\A\s*(\{\s*"|\[\s*["\d])`).Match(data[:min(len(data), 4096)]):
		return fmt.Errorf("%s: this is JSON, not a circuit; give the input after the circuit", name)
	}
	return nil
}
