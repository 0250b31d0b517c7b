// Package filekind tells a user who gave the wrong kind of file what it is, and where it goes.
//
// A [Place] is where a file was given, such as the circuit or the input of a command. [Refuse] judges a file by its
// first bytes. Its name counts only where those tell nothing, so a right file is taken under any name. [Peek] and
// [RefusePath] read those bytes and no more, which matters for a .ptau file of many gigabytes.
package filekind

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir/bytecode"
)

// A Kind is a kind of file that goes with a circuit.
type Kind uint8

// The kinds of file.
const (
	Unknown Kind = iota
	Source       // circom or LLZK
	JSON
	R1CS
	Witness
	Wasm
	Zkey
	Symbols
	Ptau
	CircuitFile
	ProvingKey
	Ceremony
	// These two stand in for a file that did not arrive.
	LFSPointer
	WebPage

	kinds // their number
)

// A description has what is known about a kind.
type description struct {
	noun   string // completes "this is"
	magic  string // how all such files start, if they do
	suffix string // how their names end, if that tells
	use    string // says where such a file goes
}

func (k Kind) describe() description {
	return [kinds]description{
		Source: {noun: "the source of a circuit", use: "give it as the circuit"},
		JSON: {noun: "JSON",
			use: "give an input after the circuit, and a verification key or a proof to 'llzkc verify'"},
		R1CS:    {"a .r1cs file", "r1cs", ".r1cs", "give it as the circuit"},
		Witness: {"a .wtns file", "wtns", ".wtns", "give it as the input, after the circuit"},
		Wasm: {"a .wasm file", "\x00asm", ".wasm",
			"give circom's witness generator with " + string(option.Wasm) +
				", and its .zkey or .r1cs file as the circuit"},
		Zkey: {"a .zkey file", "zkey", ".zkey", "give it as the circuit to prove with it"},
		Symbols: {"a .sym file", "", ".sym",
			"give it with " + string(option.Names) + ", and its .zkey or .r1cs file as the circuit"},
		Ptau:        {"a .ptau file", "ptau", ".ptau", "give it to 'llzkc setup' or 'llzkc ceremony' with --ptau"},
		CircuitFile: {"a compiled circuit", container.CircuitMagic, ".llzkc", "give it as the circuit"},
		ProvingKey: {"a proving.key file", container.KeyMagic, "proving.key",
			"give the folder that holds it to 'llzkc prove' with --keys"},
		Ceremony: {"a ceremony file", container.CeremonyMagic, ".ceremony",
			"give it to 'llzkc ceremony contribute', or after the circuit to 'llzkc ceremony finalize'"},
		LFSPointer: {noun: "a Git LFS pointer", use: "get the file itself with 'git lfs pull'"},
		WebPage: {noun: "a web page",
			use: "a download may have saved an error or a preview, so check the address and download the file again"},
	}[k]
}

// StartBytes is how much of a file is looked at.
const StartBytes = 4096

// Of returns the kind of the file that starts with the given bytes, which may be all of it.
func Of(start []byte) Kind {
	for k := range kinds {
		if magic := k.describe().magic; magic != "" && bytes.HasPrefix(start, []byte(magic)) {
			return k
		}
	}
	if bytecode.Is(start) {
		return Source
	}
	text := textOf(start)
	switch {
	case strings.HasPrefix(text, "version https://git-lfs."):
		return LFSPointer
	case iden3.IsSymbols(start):
		return Symbols
	case startsAsJSON(text):
		return JSON
	case startsAsWebPage(text):
		return WebPage
	case startsAsSource(text):
		return Source
	}
	return Unknown
}

// startsAsJSON looks for an object with a key, or an array of what inputs hold. LLZK may start with "{-#".
func startsAsJSON(text string) bool {
	const anyElement = `"-0123456789[{`
	if inside, isObject := strings.CutPrefix(text, "{"); isObject {
		return strings.IndexAny(strings.TrimSpace(inside), `"}`) == 0
	}
	inside, isArray := strings.CutPrefix(text, "[")
	return isArray && strings.IndexAny(strings.TrimSpace(inside), anyElement+"]") == 0
}

// startsAsWebPage also takes XML, in which storage services answer with their errors.
func startsAsWebPage(text string) bool {
	return regexp.MustCompile(`(?i)\A<(!doctype|!--|\?xml|html|head|body|error)`).MatchString(text)
}

// startsAsSource looks for a comment, an alias, a keyword or an op.
func startsAsSource(text string) bool {
	const keyword = `(module|pragma|include|template|function|bus|component)\b`
	return regexp.MustCompile(`\A(/[/*]|[#!]\w|\{-#|` + keyword + `|"?[a-z]+\.[a-z])`).MatchString(text)
}

// textOf returns the start of a file as text, from its first word on.
func textOf(start []byte) string {
	text, err := usertext.Decode("", start[:min(len(start), StartBytes)])
	if err != nil {
		return ""
	}
	return string(bytes.TrimSpace(text))
}

// byName returns the kind that the name of a file suggests.
func byName(name string) Kind {
	base := strings.ToLower(filepath.Base(name))
	for k := range kinds {
		if suffix := k.describe().suffix; suffix != "" && strings.HasSuffix(base, suffix) {
			return k
		}
	}
	return Unknown
}
