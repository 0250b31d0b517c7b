// Package filekind tells a user who gave the wrong kind of file what it is.
package filekind

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/iden3"
)

// searchedBytes is how much of a text is searched for signs of JSON.
const searchedBytes = 4096

// RefuseNonLLZK returns an error if data is one of the other files that go with a circuit. Callers must
// have dealt with circom source, which only the frontend can recognize.
func RefuseNonLLZK(name string, data []byte) error {
	// An object with a key, or an array that starts with a string or a number.
	jsonInput := regexp.MustCompile(`\A\s*(\{\s*"|\[\s*["\d])`)
	start := data[:min(len(data), searchedBytes)]

	var advice string
	switch {
	case iden3.IsR1CS(data):
		advice = "this is a .r1cs file, not LLZK; compile it to check it, or flatten it to read it"
	case bytes.HasPrefix(data, []byte(container.CircuitMagic)):
		advice = "this is a compiled circuit, not LLZK; flatten it to read it"
	case iden3.IsWitness(data):
		advice = "this is a .wtns file, not a circuit; give it as the input, after the circuit"
	case jsonInput.Match(start):
		advice = "this is JSON, not a circuit; give the input after the circuit"
	default:
		return nil
	}
	return fmt.Errorf("%s: %s", name, advice)
}
