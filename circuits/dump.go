package circuits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/lower"
)

// A Stage is a form that a circuit passes through on its way to the prover.
type Stage string

// The stages, in order.
const (
	// Scalar is what is left of the LLZK once all that is known at compile time has been done.
	Scalar Stage = "scalar"
	// Rows are the rank-1 constraints, at the circuit's optimization level.
	Rows Stage = "rows"
	// Gates are PLONK's constraints, at the circuit's optimization level.
	Gates Stage = "gates"
)

// Dump prints a stage of the circuit, with the names of its signals and its places in the source. The form is
// for people to read, and may change. [Scalar] needs a circuit that was compiled from circom source or LLZK, and
// not opened from a circuit file. For a Groth16 circuit, [Gates] are those that it would have with PLONK.
// Lookups follow the rows or gates, without those that prove them.
func (c *Circuit) Dump(ctx context.Context, w io.Writer, stage Stage) error {
	switch stage {
	case Scalar:
		if c.source == nil || c.source.module == nil {
			return errors.New("only circom source and LLZK have a scalar stage; give one of those, or dump the rows")
		}
		return lower.PrintScalar(ctx, w, c.source.module, c.source.lowering(c.options))
	case Rows:
		systems, err := c.target.Load()
		if err != nil {
			return err
		}
		return cmp.Or(c.program.PrintRows(w, systems.Rows), c.program.PrintLookups(w, systems))
	case Gates:
		systems, err := c.systemsWithGates(ctx)
		if err != nil {
			return err
		}
		return cmp.Or(c.program.PrintGates(w, systems), c.program.PrintLookups(w, systems))
	}
	return fmt.Errorf("unknown stage %q; use scalar, rows or gates", stage)
}

func (c *Circuit) systemsWithGates(ctx context.Context) (compiled.Systems, error) {
	if c.target.HasGates {
		return c.target.Load()
	}
	return c.deriveLikeTarget(ctx, lower.OptimizeOptions{Level: c.target.Level, ForGates: true})
}
