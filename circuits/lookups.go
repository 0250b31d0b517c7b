package circuits

// This file has what is particular to a circuit with [Options].Lookups.

import (
	"context"
	"fmt"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// HasLookups reports whether the circuit's proofs have a commitment. That is so if it was compiled with
// [Options].Lookups, and gains by them.
func (c *Circuit) HasLookups() bool { return c.target.HasLookups }

// LookupsWouldHalve reports whether [Options].Lookups would make the circuit's domain at most half as large. It is
// false for a circuit that has lookups, or cannot have them. Only a close call takes a good part of the time of
// compiling.
func (c *Circuit) LookupsWouldHalve(ctx context.Context) (bool, error) {
	canHaveThem := c.ownKey == nil && c.checkCanHaveLookups() == nil
	if c.options.Lookups || !canHaveThem {
		return false, nil
	}
	plain, err := c.target.Load()
	if err != nil {
		return false, err
	}
	size := c.Size()
	half := cost.Domain(size.Constraints+size.BindingRows) / 2
	excess := size.Constraints + size.BindingRows - half
	saving, err := c.estimateLookups(ctx, plain.Rows)
	if err != nil || saving.Most < excess {
		return false, err
	}
	// A small circuit may not gain enough to pay for the commitment, and would then be left alone.
	const smallestSureDomain = 1 << 12
	if saving.Least >= excess && half >= smallestSureDomain {
		return true, nil
	}
	opts := c.options.optimizing()
	systems, err := c.deriveWith(ctx, opts, opts.ForGates, handle.Lookups{Wanted: true, Plain: plain.Rows})
	if err != nil {
		return false, err
	}
	return compiled.NewTarget(opts.Level, systems).Constraints+size.BindingRows <= half, nil
}

func (o Options) checkLookups() error {
	if o.Lookups && !o.revision().HasLookups() {
		return fmt.Errorf("revision %d has no lookups; leave out %s or %s",
			revision.First, option.Revision, option.Lookups)
	}
	return nil
}

// checkCanHaveLookups says why the circuit cannot be compiled with lookups, if that is so.
func (c *Circuit) checkCanHaveLookups() error {
	opts := c.options
	opts.Lookups = true
	if err := backend.CheckField(c.field()); err != nil {
		return fmt.Errorf("%s needs gnark's prover: %w", option.Lookups, err)
	}
	return opts.checkLookups()
}

// checkStoredLookups refuses lookups for a circuit file that was compiled without them. It is no fault if they would
// have changed nothing, since the file does not tell that from having been compiled with them.
func (c *Circuit) checkStoredLookups(ctx context.Context, name string) error {
	if c.HasLookups() {
		return nil
	}
	if err := c.checkCanHaveLookups(); err != nil {
		return err
	}
	systems, err := c.deriveWith(ctx, c.options.optimizing(), false, handle.Lookups{Wanted: true})
	if err == nil && systems.Lookups != nil {
		err = fmt.Errorf("%[1]s was compiled without %[2]s; leave that out, or compile its source again with %[2]s",
			name, option.Lookups)
	}
	return err
}

// refuseLookups is for a kind of file that has only rows. Without their lookups, those would prove too little.
func (c *Circuit) refuseLookups(kind string) error {
	if !c.HasLookups() {
		return nil
	}
	return fmt.Errorf("%s cannot hold lookups, and the rows alone would accept false witnesses; compile without %s",
		kind, option.Lookups)
}

func zkeyHasNoLookups(name string) error {
	return fmt.Errorf("%s is a key of snarkjs, which has no lookups; leave out %s", name, option.Lookups)
}

// listedWires returns the wires that .sym and .wtns files list. With lookups, some of those that are proved stand for
// no signal, and no other tool has the rows. So the files then have the source's wires, which llzkc reads at any level.
func (c *Circuit) listedWires() *r1cs.Outline {
	if c.HasLookups() {
		return &c.program.Source.Outline
	}
	return &c.target.RowOutline
}
