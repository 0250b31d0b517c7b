// Package check resolves the names in a circom program, and refuses what circom refuses before it runs anything.
package check

import (
	"github.com/llzkc/llzkc/internal/circom/project"
	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// A checker holds what lasts for the whole program.
type checker struct {
	*project.Program
	faults syntax.Faults
}

// Program fills in the fields of the tree that are marked "resolved", and checks it. An error joins several
// *ir.Error values.
func Program(program *project.Program) error {
	c := &checker{Program: program}
	c.resolveNames()
	return c.faults.Err()
}
