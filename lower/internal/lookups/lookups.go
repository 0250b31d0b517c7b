package lookups

import (
	"context"
	"errors"
	"slices"

	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

// Options say what the lookups are for.
type Options struct {
	// Options are those with which the rows were optimized. Level may be 0.
	optimizer.Options
	// ForHost is for rows that go into a circuit of gnark's frontend, which proves the lookups with those of its own.
	// A run then becomes one range, which may be too wide to write out, and the whole is not weighed again.
	ForHost bool
}

var errUnknownForm = errors.New("internal error: a row uses the selectors of a lookup in a way that was not seen")

// Lower returns rows and lookups that prove the same as source. plain is source as the optimizer left it. If lookups
// would not make a proof faster, the result is plain itself and no lookups. Neither argument is changed.
func Lower(ctx context.Context, source, plain *r1cs.System, opts Options) (*r1cs.System, *lookup.Set, error) {
	choices := choices{reads: (*editor).worthwhile, widths: (*editor).cheapestWidths}
	if opts.ForHost {
		choices.widths = (*editor).wholeRuns
	}
	rows, set, err := rewrite(ctx, source, plain, opts, choices)
	if err != nil {
		return nil, nil, err
	}
	if p := opts.prices(); set != nil && !opts.ForHost && p.proof(rows, set) >= p.proof(plain, nil) {
		return plain, nil, nil
	}
	return rows, set, nil
}

// choices say which of the reads to replace, and how to cut the runs. Any are sound.
type choices struct {
	reads  func(*editor, []*read) []*read
	widths func(*editor, []run) widthPlan
}

// rewrite is Lower, whether or not the whole gains.
func rewrite(
	ctx context.Context, source, plain *r1cs.System, opts Options, c choices,
) (*r1cs.System, *lookup.Set, error) {
	d, err := withReads(ctx, source, opts, c)
	if err != nil {
		return nil, nil, err
	}
	if !d.hasLookups() {
		d = newDraft(source, plain, opts)
	}
	if err := d.lookUpRuns(ctx, c); err != nil {
		return nil, nil, err
	}
	if !d.hasLookups() {
		return plain, nil, nil
	}
	rows, set := d.finish()
	return rows, set, nil
}

// withReads returns a draft in which the reads are replaced. If there are any, it is optimized.
//
// It starts from the source, since the optimizer would solve the rows of a read for some of its selectors.
func withReads(ctx context.Context, source *r1cs.System, opts Options, c choices) (*draft, error) {
	rows := source
	if opts.Level > 0 {
		// In circom, a selector reaches its table through copies, and each product with an entry has a wire.
		light := opts.Options
		light.Level, light.RemovesMultiples = 1, true
		var err error
		if rows, err = optimizer.Run(ctx, source, light); err != nil {
			return nil, err
		}
	}
	d := newDraft(source, rows, opts)
	if err := d.lookUpReads(c); err != nil || !d.hasLookups() {
		return d, err
	}
	return d, d.optimize(ctx)
}

// lookUpReads replaces the reads with selectors, from the most dimensions down, and then the products of differences.
func (d *draft) lookUpReads(c choices) error {
	// Each round takes the most dimensions that are fewer than those of the round before. Each dimension has a key, so
	// no read has more of them than a table has columns.
	for limit := lookup.MostColumns + 1; limit > 1; {
		e := d.edit()
		reads := e.withGrids(e.findSelectors())
		dimensions := 0
		for _, r := range reads {
			if r.dimensions() < limit {
				dimensions = max(dimensions, r.dimensions())
			}
		}
		reads = slices.DeleteFunc(reads, func(r *read) bool {
			return r.dimensions() != dimensions || r.entries() < fewestEntries
		})
		if err := e.replaceReads(c.reads(e, e.withResults(reads))); err != nil {
			return err
		}
		limit = dimensions
	}
	e := d.edit()
	return e.replaceReads(c.reads(e, e.findDifferences()))
}

// lookUpRuns replaces the runs that are worth it. If there are any, it optimizes what is left.
//
// It starts from optimized rows. There, two decompositions of one value have become one, and a bit whose other uses
// were of no consequence has lost them.
func (d *draft) lookUpRuns(ctx context.Context, c choices) error {
	before, recipes, labels := d.rows, d.set.Recipes, d.nextLabel
	if d.opts.Level > 1 { // only that level would solve the new linear rows
		d.unpackBits()
	}
	e := d.edit()
	runs := e.findRuns()
	widths := c.widths(e, runs)
	if !slices.ContainsFunc(runs, func(r run) bool { return widths(len(r)) > 1 }) {
		d.rows, d.set.Recipes, d.nextLabel = before, recipes, labels
		return ctx.Err()
	}
	e.replaceRuns(runs, widths)
	return d.optimize(ctx)
}
