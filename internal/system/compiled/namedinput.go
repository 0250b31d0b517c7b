package compiled

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A NamedInput holds the values of one input for circom's witness generator, which takes inputs by name.
type NamedInput struct {
	Name   string        // as circom spells it, without "main.": "siblings", or "p[1].x" in an array of buses
	Values []field.Value // row-major
}

// Bus returns the input of main that this one is a part of, as "p" for "p[1].x", or "" if it is a whole one.
func (in NamedInput) Bus() string {
	if first := FirstName(in.Name); first != in.Name {
		return first
	}
	return ""
}

// Named cuts the inputs of g into one for each of the ports that they were read for.
func (g Given) Named(ports []r1cs.Port) []NamedInput {
	named := make([]NamedInput, len(ports))
	rest := g.Inputs
	for i, port := range ports {
		named[i] = NamedInput{Name: port.Name, Values: rest[:port.Len()]}
		rest = rest[port.Len():]
	}
	return named
}
