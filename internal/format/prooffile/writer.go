package prooffile

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
)

// A writer makes a JSON object whose members keep their order.
type writer struct{ members []string }

// member adds a member whose value is JSON text already.
func (w *writer) member(name, text string) {
	w.members = append(w.members, fmt.Sprintf("%q:%s", name, text))
}

func (w *writer) bytes() ([]byte, error) { return indent("{" + strings.Join(w.members, ",") + "}") }

// list returns the JSON array of elements that are JSON text already.
func list(elements ...string) string { return "[" + strings.Join(elements, ",") + "]" }

// decimal returns a number as a JSON string.
func decimal(bigEndian []byte) string { return `"` + new(big.Int).SetBytes(bigEndian).String() + `"` }

// indent lays out JSON text as snarkjs does, and ends it with a newline.
func indent(text string) ([]byte, error) {
	data, err := json.MarshalIndent(json.RawMessage(text), "", " ")
	if err != nil {
		return nil, err
	}
	return append(data, '\n'), nil
}
