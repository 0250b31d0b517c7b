package circom

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir/bytecode"
)

// searchedBytes is how far into a file its first word is looked for.
const searchedBytes = 1 << 18

// IsSource reports whether a file is circom: it starts as circom does, or its name ends in .circom and it does not
// start as another kind of file that goes with a circuit.
func IsSource(name string, data []byte) bool {
	start, err := usertext.Decode(name, data[:min(len(data), searchedBytes)])
	if err != nil {
		return false
	}
	text := syntax.SkipComments(string(start))
	if syntax.LooksLikeSource(text) {
		return true
	}
	return strings.EqualFold(filepath.Ext(name), ".circom") && !isOtherBinary(data) && !isOtherText(text)
}

func isOtherBinary(data []byte) bool {
	return bytecode.Is(data) || iden3.IsR1CS(data) || iden3.IsWitness(data) ||
		bytes.HasPrefix(data, []byte(container.CircuitMagic))
}

// isOtherText reports whether a text starts as JSON does, or as LLZK: with a module, an alias or an op.
func isOtherText(text string) bool {
	return regexp.MustCompile(`\A([{\[]|module\b|[#!][\w$.-]+\s*=|"?\w+\.\w)`).MatchString(text)
}
