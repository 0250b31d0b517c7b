package catalog

// This file has the service's names for the options of package circuits.

import (
	"strings"

	"github.com/llzkc/llzkc/circuits"
)

// A LimitFlag is the flag of llzkd that sets one field of [circuits.Limits]. llzkc has the same flags.
type LimitFlag struct {
	Name  string
	Value *int
	field string
}

// LimitFlags returns a flag for each field of limits.
func LimitFlags(limits *circuits.Limits) []LimitFlag {
	return []LimitFlag{
		{"max-file-size", &limits.FileSize, "FileSize"},
		{"max-nesting", &limits.Nesting, "Nesting"},
		{"max-array-size", &limits.ArraySize, "ArraySize"},
		{"max-instances", &limits.Instances, "Instances"},
		{"max-call-depth", &limits.CallDepth, "CallDepth"},
		{"max-steps", &limits.Steps, "Steps"},
		{"max-code-size", &limits.CodeSize, "CodeSize"},
		{"max-rows", &limits.Rows, "Rows"},
	}
}

// Explain returns the text of an error of package circuits, with the service's name for the option that would help.
func Explain(err error) string {
	names := []string{
		"WitnessOptions.Reduce", "?reduce=true",
		"Options.Names", "a copy in the circuit's folder",
		"Options.Wasm", "a copy in the circuit's folder",
	}
	for _, flag := range LimitFlags(new(circuits.Limits)) {
		names = append(names, "Options.Limits."+flag.field, "llzkd's --"+flag.Name)
	}
	return strings.NewReplacer(names...).Replace(err.Error())
}
