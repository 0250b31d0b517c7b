package circuits

import (
	"context"
	"sync"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/lower"
)

// This file is where this package calls package lower. It goes from lower's public types to the data inside
// them, which the provers and the file formats take.

// compile makes a circuit of a source. It does not optimize if stored, which may be nil, has the result already.
func (s *source) compile(ctx context.Context, stored *Circuit, opts Options) (*Circuit, error) {
	program, err := s.lower(ctx, opts)
	if err != nil {
		return nil, err
	}
	c := &Circuit{options: opts, program: program, source: s}
	if opts.Lookups {
		if err := c.checkCanHaveLookups(); err != nil {
			return nil, err
		}
	}
	if c.reuseTarget(stored) {
		return c, nil
	}
	if err := c.deriveTarget(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

// lower returns the circuit with its source rows.
func (s *source) lower(ctx context.Context, opts Options) (*compiled.Circuit, error) {
	if s.imported != nil {
		return s.imported, nil
	}
	system, err := lower.Module(opts.reporting(ctx), s.module, s.lowering(opts))
	if err != nil {
		return nil, err
	}
	return contentsOf(system).Circuit, nil
}

// lowering returns the options with which package lower takes the module.
func (s *source) lowering(opts Options) lower.Options {
	lowering := lower.Options{
		Main:      opts.Main,
		Field:     opts.Field,
		Semantics: lower.Semantics(opts.Semantics),
		Revision:  opts.Revision,
		Limits:    lower.Limits(opts.Limits),

		ExpandLongSums: opts.expandsLongSums(),
	}
	if s.isCircom {
		lowering.Main = "" // the frontend has made that call the module's llzk.main
	}
	return lowering
}

// deriveTarget makes what is proved from the source rows.
func (c *Circuit) deriveTarget(ctx context.Context) error {
	opts := c.options.optimizing()
	systems, err := c.deriveLikeTarget(ctx, opts)
	if err != nil {
		return err
	}
	c.target = compiled.NewTarget(opts.Level, systems)
	c.digest = sync.OnceValue(func() container.Digest { return circuitfile.Digest(systems) })
	return nil
}

// deriveLikeTarget is derive, with lookups if the circuit is to have them.
func (c *Circuit) deriveLikeTarget(ctx context.Context, opts lower.OptimizeOptions) (compiled.Systems, error) {
	return c.deriveWith(ctx, opts, opts.ForGates, handle.Lookups{Wanted: c.options.Lookups})
}

// derive optimizes the source rows and, if they are wanted, makes gates of the result. That has no lookups.
func (c *Circuit) derive(ctx context.Context, opts lower.OptimizeOptions, wantsGates bool) (compiled.Systems, error) {
	return c.deriveWith(ctx, opts, wantsGates, handle.Lookups{})
}

// deriveWith is derive with a request for lookups.
func (c *Circuit) deriveWith(
	ctx context.Context, opts lower.OptimizeOptions, wantsGates bool, request handle.Lookups,
) (compiled.Systems, error) {
	contents := handle.Contents{Circuit: c.program, LookupRequest: request}
	optimized, err := optimize(c.options.reporting(ctx), contents, optimization{opts, c.options.revision()})
	if err != nil {
		return compiled.Systems{}, err
	}
	if wantsGates {
		return handle.Open(handle.Handle(*optimized.Gates())).Systems, nil
	}
	return contentsOf(optimized).Systems, nil
}

// estimateLookups bounds what lookups would save of plain, which is the circuit's own rows.
func (c *Circuit) estimateLookups(ctx context.Context, plain *r1cs.System) (handle.Saving, error) {
	contents := handle.Contents{Circuit: c.program, LookupRequest: handle.Lookups{Plain: plain, OnlyEstimate: true}}
	estimated, err := optimize(ctx, contents, optimization{c.options.optimizing(), c.options.revision()})
	if err != nil {
		return handle.Saving{}, err
	}
	return contentsOf(estimated).Saving, nil
}

// An optimization is all that decides which rows are made of the source rows.
type optimization struct {
	lower.OptimizeOptions
	revision revision.Number
}

// rowsBy returns the rows of an optimization, which may be that of another revision than c's.
func (c *Circuit) rowsBy(ctx context.Context, opts optimization) (*r1cs.System, error) {
	optimized, err := optimize(c.options.reporting(ctx), handle.Contents{Circuit: c.program}, opts)
	if err != nil {
		return nil, err
	}
	return contentsOf(optimized).Rows, nil
}

// trace returns how to compute the wires that the optimizer removes, at a level above 0.
func (c *Circuit) trace(ctx context.Context, opts optimization) (*r1cs.Trail, error) {
	optimized, err := optimize(c.options.reporting(ctx), handle.Contents{Circuit: c.program, WantsTrail: true}, opts)
	if err != nil {
		return nil, err
	}
	return contentsOf(optimized).Trail, nil
}

func optimize(ctx context.Context, contents handle.Contents, opts optimization) (*lower.System, error) {
	contents.Revision = opts.revision
	system := lower.System(handle.New(contents))
	return system.Optimize(ctx, opts.OptimizeOptions)
}

func contentsOf(system *lower.System) handle.Contents { return handle.Open(handle.Handle(*system)) }
