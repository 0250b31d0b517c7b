// Package verify checks that an LLZK program keeps the rules of the language.
package verify

import (
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/internal/asm"
)

// Module checks a linked module and the files that it includes, and changes nothing.
//
// It returns the faults in source order as *[ir.Error] values joined by [errors.Join]: one for each
// faulty op, up to 50. Ops of verif and smt are passed over. Inside a template, types need only
// unify, so an instance can still be ill-typed.
func Module(module *ir.Op) error { return asm.Verify(module) }
