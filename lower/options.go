package lower

import (
	"cmp"
	"fmt"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval"
)

// Options override what a module says. The zero value leaves everything to the module.
type Options struct {
	// Main names the entry struct, in place of the module's llzk.main: "Name", "Template::Name" or
	// "Template::Name<[8]>".
	Main string
	// Field is the field of a module that does not name one itself: a prime, or a name such as
	// "bn254" (the default), "bls12-381", "bls12-377" or "bw6-761".
	Field string
	// Semantics is by default [Circom] for a module whose llzk.lang is "circom", and else [LLZK].
	Semantics Semantics
	// Revision asks for the rows that an earlier release made. 1 is the first release, and 0 means the latest.
	Revision int
	// ExpandLongSums writes each sum out in every row that has it, as circom's --O0 does. By default, a long sum that
	// many rows repeat gets a wire and a row of its own. Without those, the terms can grow with the square of the
	// circuit's size, and so they count against Limits.CodeSize.
	ExpandLongSums bool
	Limits         Limits
}

// Limits bound the work that a circuit can ask for. A field that is 0 means its default, and one that
// is negative or too large to keep to is an error. The error for going past a limit names its field.
//
// Steps and CodeSize are granted once, and once more for every 2^20 signals of the circuit.
type Limits struct {
	FileSize  int // bytes in a circuit, an included file or an input; 2 GiB, or 256 MiB from a pipe
	Nesting   int // levels of regions, types, attributes or includes; 500
	ArraySize int // elements in one array, POD or component with its subcomponents; 2^26
	Instances int // distinct instances of templates; 100,000
	CallDepth int // nested calls; 2,000
	Steps     int // steps to compile, or to compute one witness; 250,000,000
	CodeSize  int // operations and large constants left after unrolling; 16,000,000
	Rows      int // rows before optimization; 2^26
}

// Semantics settles the meaning of the operations on which circom and LLZK disagree.
type Semantics string

const (
	// Circom compares field elements as signed, and shifts as circom does.
	Circom Semantics = "circom"
	// LLZK compares field elements as unsigned, and shifts left modulo the prime.
	LLZK Semantics = "llzk"
)

// stageSettings are the options of the first two stages, with nothing left open.
type stageSettings struct {
	eval.Options
	expandsLongSums bool
}

// settle checks the options, and fills in from the module what they leave open.
func (o Options) settle(module *ir.Op) (settings stageSettings, err error) {
	settings.expandsLongSums = o.ExpandLongSums
	settings.Revision = cmp.Or(revision.Number(o.Revision), revision.Latest)
	if err := cmp.Or(settings.Revision.Check(), limits.Limits(o.Limits).Check()); err != nil {
		return settings, err
	}
	settings.Limits = limits.Limits(o.Limits).WithDefaults()
	switch o.Semantics {
	case "":
		settings.Semantics = eval.ByLanguage
	case Circom:
		settings.Semantics = eval.Circom
	case LLZK:
		settings.Semantics = eval.LLZK
	default:
		return settings, fmt.Errorf("unknown semantics %q; use circom or llzk", o.Semantics)
	}
	settings.Main, err = mainStruct(module, o.Main)
	if err != nil {
		return settings, err
	}
	settings.Field, err = moduleField(module, o.Field)
	return settings, err
}
