// Package option has the names by which errors refer to the options of the Go API.
//
// An error says which option would help, as in "raise it with Options.Limits.Steps". The command has flags in
// place of options, and passes each message through [AsFlags].
package option

import "strings"

// A Name is an option as a Go caller writes it.
type Name string

// The options that errors mention.
const (
	Main         Name = "Options.Main"
	Public       Name = "Options.Public"
	Field        Name = "Options.Field"
	Semantics    Name = "Options.Semantics"
	Optimization Name = "Options.Optimization"
	IncludeDirs  Name = "Options.IncludeDirs"
	Revision     Name = "Options.Revision"
	Lookups      Name = "Options.Lookups"
	Wasm         Name = "Options.Wasm"
	Names        Name = "Options.Names"
	Reduce       Name = "WitnessOptions.Reduce"

	FileSize  Name = "Options.Limits.FileSize"
	Nesting   Name = "Options.Limits.Nesting"
	ArraySize Name = "Options.Limits.ArraySize"
	Instances Name = "Options.Limits.Instances"
	CallDepth Name = "Options.Limits.CallDepth"
	Steps     Name = "Options.Limits.Steps"
	CodeSize  Name = "Options.Limits.CodeSize"
	Rows      Name = "Options.Limits.Rows"

	// SourceSymbols is no one option, but the way to list the signals of the source rows.
	SourceSymbols Name = "Circuit.WriteSym at O0"
)

// flags pairs each name with what the command has for it.
func flags() map[Name]string {
	return map[Name]string{
		Main:          "--main",
		Public:        "--public",
		Field:         "--field",
		Semantics:     "--semantics",
		Optimization:  "-O",
		IncludeDirs:   "-I",
		Revision:      "--revision",
		Lookups:       "--lookups",
		Wasm:          "--wasm",
		Names:         "--names",
		Reduce:        "--reduce",
		FileSize:      "--max-file-size",
		Nesting:       "--max-nesting",
		ArraySize:     "--max-array-size",
		Instances:     "--max-instances",
		CallDepth:     "--max-call-depth",
		Steps:         "--max-steps",
		CodeSize:      "--max-code-size",
		Rows:          "--max-rows",
		SourceSymbols: "compile -O 0 --sym",
	}
}

// Flag returns the command's flag for an option, with its dashes.
func (n Name) Flag() string { return flags()[n] }

// AsFlags returns a message with each option that it mentions spelled as a flag.
func AsFlags(message string) string {
	// No name is part of another, so the order of the replacements does not matter.
	for name, flag := range flags() {
		message = strings.ReplaceAll(message, string(name), flag)
	}
	return message
}

// AsTestKeys returns a message with each option that a test file can set spelled as its key there.
func AsTestKeys(message string) string {
	return strings.NewReplacer(
		string(Main), `"main"`,
		string(Public), `"public"`,
		string(Field), `"field"`,
		string(IncludeDirs), `"include"`,
		string(Reduce), `"reduce": true`,
	).Replace(message)
}
