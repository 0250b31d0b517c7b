// Package compiled holds a circuit after lowering: its rows, its witness program and their names.
package compiled

import (
	"context"
	"fmt"

	"github.com/llzkc/llzkc/internal/eval"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/internal/witness"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower"
)

// Limits bound the work of compiling and of computing a witness.
type Limits = limits.Limits

// Options override what the module says. Empty fields leave it to the module.
type Options struct {
	Main      string // a struct's path, with template arguments if it takes any
	Field     string // a name or a prime
	Semantics string // "circom" or "llzk"
	Revision  revision.Number
	Limits    Limits
}

// A Port is an input or output of the circuit.
type Port struct {
	Name   string // empty if an argument has none
	Dims   []int
	Public bool
	Wire   r1cs.Wire // of the first leaf; the others follow in row-major order
	Site   uint32    // of the declaration; 0 in an imported circuit, which has no sites
}

// A Circuit does not change once compiled, so goroutines may share it.
type Circuit struct {
	Source  *r1cs.System // the rows before any optimization
	Inputs  []Port       // in the order of the arguments
	Outputs []Port
	// Stored is set if the rows of Source are in a circuit file, and missing until LoadRows.
	Stored StoredRows

	// Includes are the paths of the included files. A circuit file does not keep them.
	Includes []string

	// File names the .r1cs file of an imported circuit, which has none of the fields below.
	File string

	Main   *scalar.Layout
	Wiring *witness.Wiring
	// Compute makes the witness, and Assertions checks those of @constrain.
	Compute, Assertions *scalar.Program
	Limits              Limits
}

// StoredRows are rows that have not been decoded yet.
type StoredRows interface {
	// Load fills Source, once.
	Load() error
	// Confirm reports true only if a satisfies all rows. It may decline to look.
	Confirm(a r1cs.Assignment) bool
}

// LoadRows makes sure that Source has its rows.
func (c *Circuit) LoadRows() error {
	if c.Stored == nil {
		return nil
	}
	return c.Stored.Load()
}

// Compile lowers the main component of a module.
func Compile(ctx context.Context, module *ir.Op, opts Options) (*Circuit, error) {
	settings, err := settle(module, opts)
	if err != nil {
		return nil, err
	}
	if !settings.Revision.KeepsRestrictions() {
		return compileAsFirstReleased(ctx, module, settings)
	}
	return compile(ctx, module, settings)
}

func compile(ctx context.Context, module *ir.Op, settings eval.Options) (*Circuit, error) {
	progress.Step(ctx, "evaluating")
	evaluated, err := eval.Evaluate(ctx, module, settings)
	if err != nil {
		return nil, err
	}
	c := &Circuit{Main: evaluated.Main, Limits: settings.Limits}
	progress.Step(ctx, "lowering")
	if c.Source, c.Wiring, err = lower.Rows(ctx, evaluated, c.Limits); err != nil {
		return nil, err
	}
	if c.Compute, err = evaluated.Compute.Slice(scalar.Witness); err != nil {
		return nil, err
	}
	if c.Assertions, err = evaluated.Constrain.Slice(scalar.Assertions); err != nil {
		return nil, err
	}
	wire, leaf := r1cs.Wire(1), 0
	for _, s := range evaluated.Outputs {
		c.Outputs = append(c.Outputs, Port{s.Name, s.Dims, true, wire, s.Site})
		wire += r1cs.Wire(s.Len())
	}
	for _, s := range evaluated.Inputs {
		port := Port{Name: s.Name, Dims: s.Dims, Public: s.Public, Site: s.Site}
		if s.Len() > 0 {
			port.Wire = c.Wiring.Inputs[leaf]
		}
		c.Inputs, leaf = append(c.Inputs, port), leaf+s.Len()
	}
	c.remarkOnBuses(settings.Main)
	c.remarkOnUncomputed()
	return c, nil
}

func settle(module *ir.Op, opts Options) (settings eval.Options, err error) {
	settings.Limits = opts.Limits.WithDefaults()
	settings.Revision = opts.Revision
	switch opts.Semantics {
	case "":
	case "circom":
		settings.Semantics = eval.Circom
	case "llzk":
		settings.Semantics = eval.LLZK
	default:
		return settings, fmt.Errorf("unknown semantics %q; use circom or llzk", opts.Semantics)
	}
	if settings.Main, err = mainStruct(module, opts.Main); err != nil {
		return settings, err
	}
	settings.Field, err = moduleField(module, opts.Field)
	return settings, err
}
