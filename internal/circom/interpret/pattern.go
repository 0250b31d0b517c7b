package interpret

import (
	"encoding/binary"
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// A callKey identifies the calls that one run of a definition serves.
type callKey struct {
	definition *syntax.Definition
	pattern    string
	// isUnchecked is set for a function that is called from unchecked code.
	isUnchecked bool
}

// patternOf spells all that is known of some arguments: their sizes, degrees and constants.
func (f *frame) patternOf(args []value) []byte {
	var pattern []byte
	for _, arg := range args {
		pattern = binary.AppendUvarint(pattern, uint64(len(arg.dims)))
		for _, size := range arg.dims {
			pattern = binary.AppendUvarint(pattern, uint64(size))
		}
		size := arg.size()
		f.spend(size)
		for i := range size {
			c := f.describe(arg, i)
			pattern = append(pattern, byte(c.degree))
			if c.degree == known {
				pattern = binary.AppendVarint(pattern, int64(c.constant))
			}
		}
	}
	return pattern
}

func (f *frame) evalArguments(call *syntax.Call) []value {
	args := make([]value, len(call.Args))
	for i, e := range call.Args {
		args[i] = f.eval(e)
		if args[i].bus != nil {
			f.failAt(e.Start(), "a bus cannot be an argument of %s; pass its fields", call.Name)
		}
	}
	return args
}

// knownArguments evaluates the arguments of a template or a bus.
func (f *frame) knownArguments(call *syntax.Call) []value {
	var args []value
	f.withoutWitness(func() { args = f.evalArguments(call) })
	for i, arg := range args {
		if !f.isWhollyKnown(arg) {
			f.failAt(call.Args[i].Start(), "an argument of %s must be known at compile time, "+
				"but this depends on signals; make it an input", call.Name)
		}
	}
	return args
}

func (f *frame) isWhollyKnown(v value) bool {
	for i := range v.size() {
		if f.describe(v, i).degree != known {
			return false
		}
	}
	return true
}

// labelOf spells a call with known arguments for people, as in "Mix(3, [1, 2, 3, ...])".
func (f *frame) labelOf(call *syntax.Call, args []value) string {
	const shownElements = 3
	spelled := make([]string, len(args))
	for n, arg := range args {
		var elements []string
		for i := range min(arg.size(), shownElements) {
			elements = append(elements, shortNumber(f.pool.SignedText(f.describe(arg, i).constant)))
		}
		if arg.size() > shownElements {
			elements = append(elements, "...")
		}
		rank := len(arg.dims)
		spelled[n] = strings.Repeat("[", rank) + strings.Join(elements, ", ") + strings.Repeat("]", rank)
	}
	return call.Name + "(" + strings.Join(spelled, ", ") + ")"
}

func shortNumber(digits string) string {
	const longest, kept = 20, 4
	if len(digits) <= longest {
		return digits
	}
	return digits[:kept] + "..." + digits[len(digits)-kept:]
}
