package filekind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Place is where a file was given.
type Place uint8

// The places.
const (
	AsCircuit Place = iota
	AsSource        // of check and fmt
	AsInput
	AsBatch
	AsWasm
	AsNames
	AsKeys // a file in place of a folder of keys
	AsPtau
	AsContribution
	AsVerificationKey
	AsPublic
	AsProof
	AsTests

	places // their number
)

// An expectation says what belongs in a place.
type expectation struct {
	noun  string // completes "this is not"
	takes []Kind
	// advice is for the kinds of file that need other words than their use.
	advice map[Kind]string
}

func (p Place) expects() expectation {
	const proveFirst = "prove it first, and give the file that 'llzkc prove' writes"
	const nameInTests = `give a JSON file that names it as its "circuit"; 'llzkc help test' shows one`
	return [places]expectation{
		AsCircuit: {"a circuit", []Kind{Source, R1CS, Zkey, CircuitFile}, map[Kind]string{
			JSON: "give the input after the circuit",
		}},
		AsSource: {"LLZK or circom source", []Kind{Source}, map[Kind]string{
			R1CS:        "compile it to check it, or flatten it to read it",
			CircuitFile: "flatten it to read it",
		}},
		AsInput: {"an input", []Kind{JSON, Witness}, map[Kind]string{
			Source:      "give the circuit first, and then JSON or a .wtns file",
			R1CS:        "give JSON or a .wtns file",
			CircuitFile: "give the circuit first, and then JSON or a .wtns file",
		}},
		// A bad first line, such as "error.timeout" or "<html>502</html>", must not stop the lines after it.
		AsBatch: {"a batch, which has one JSON input on each line", []Kind{JSON, Source, WebPage}, nil},
		AsWasm: {"a .wasm witness generator", []Kind{Wasm}, map[Kind]string{
			Source: "give the NAME_js/NAME.wasm that circom writes",
		}},
		AsNames: {"a .sym file", []Kind{Symbols}, nil},
		AsKeys: {"a folder of keys or a .zkey file", []Kind{Zkey}, map[Kind]string{
			JSON:       "give the folder that 'llzkc setup' wrote, or the .zkey file",
			ProvingKey: "give the folder that holds it",
		}},
		AsPtau: {"a Powers of Tau (.ptau) file", []Kind{Ptau}, nil},
		AsContribution: {"a contribution to a ceremony of llzkc", []Kind{Ceremony}, map[Kind]string{
			Zkey: "a ceremony that snarkjs started goes on with 'snarkjs zkey contribute'",
		}},
		AsVerificationKey: {"a verification key", []Kind{JSON}, map[Kind]string{
			Zkey:       "write its verification key with 'llzkc export vkey', and give that",
			ProvingKey: "give the verification_key.json beside it",
		}},
		AsPublic: {"public.json", []Kind{JSON}, map[Kind]string{Witness: proveFirst}},
		AsProof:  {"proof.json", []Kind{JSON}, map[Kind]string{Witness: proveFirst}},
		AsTests: {"a file of test cases", []Kind{JSON}, map[Kind]string{
			Source:      nameInTests,
			CircuitFile: nameInTests,
		}},
	}[p]
}

// Refuse returns an error if the file with the given name and start does not belong in a place. It returns nil
// also if it cannot tell, and leaves such a file to the reader of that place.
func Refuse(name string, start []byte, place Place) error {
	expected := place.expects()
	kind := Of(start)
	switch {
	case slices.Contains(expected.takes, kind):
		return nil
	case kind == Unknown:
		return expected.refuseByName(name, start)
	case kind == Source && !expected.isSureOfSource(start):
		return nil
	}
	return fmt.Errorf("%s: this is %s, not %s; %s", name, kind.describe().noun, expected.noun, expected.adviceFor(kind))
}

// isSureOfSource reports false for text that starts with a comment where JSON belongs. That is as likely to be JSON
// with comments, of which its reader has more to say.
func (e expectation) isSureOfSource(start []byte) bool {
	text := textOf(start)
	return !slices.Contains(e.takes, JSON) || !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "#")
}

func (e expectation) adviceFor(kind Kind) string { return cmp.Or(e.advice[kind], kind.describe().use) }

// refuseByName is Refuse for a file whose start tells nothing.
func (e expectation) refuseByName(name string, start []byte) error {
	kind := byName(name)
	if kind == Unknown {
		return nil
	}
	text := textOf(start)
	startsFarIn := text == "" && len(start) >= StartBytes
	startsLikeJSON := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
	if startsFarIn || startsLikeJSON && slices.Contains(e.takes, JSON) {
		return nil
	}
	noun, magic := kind.describe().noun, kind.describe().magic
	var fault string
	switch {
	case !slices.Contains(e.takes, kind):
		return fmt.Errorf("%s: by its name this is %s, not %s; %s", name, noun, e.noun, e.adviceFor(kind))
	case len(start) == 0:
		fault = "is empty"
	case magic == "":
		return nil // the reader of a text can say which line is wrong
	case strings.HasPrefix(magic, string(start[:min(len(start), len(magic))])):
		fault = "is cut short"
	default:
		fault = "does not start as one does"
	}
	return fmt.Errorf("%s: by its name this is %s, but it %s; copy or download it again", name, noun, fault)
}
