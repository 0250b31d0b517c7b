package circuits

// A variant of a circuit is its source compiled so that even the source rows differ. Only O0 writes out the long sums
// that many rows repeat, and revisions lower some ops in other ways. Neither a .zkey nor a .wtns file says which
// variant it was made for.

import (
	"context"
	"errors"
	"iter"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// variants yields those of c in the given revisions, the latest first. They have source rows, but no target yet.
func (c *Circuit) variants(ctx context.Context, numbers []revision.Number) iter.Seq[*Circuit] {
	return func(yield func(*Circuit) bool) {
		if c.source == nil || c.source.imported != nil {
			return
		}
		for _, opts := range c.variantOptions(numbers) {
			program, err := c.source.lower(ctx, opts)
			if _, atLimit := errors.AsType[*limits.Error](err); atLimit || ctx.Err() != nil {
				return // the first revision would write out the same sums, and its limit is far higher
			}
			if err != nil {
				continue // these options give no rows, so no file was made with them
			}
			variant := &Circuit{options: opts, program: program, source: c.source}
			if _, _, areEqual := equalSourceRows(c, variant); !areEqual && !yield(variant) {
				return
			}
		}
	}
}

// variantOptions lists the options that may give c's source other source rows.
func (c *Circuit) variantOptions(numbers []revision.Number) (all []Options) {
	for _, number := range numbers {
		for _, level := range []Optimization{O2, O0} {
			hasOwnSums := (level == O0) == c.options.expandsLongSums()
			isOwn := hasOwnSums && number == c.options.revision()
			if isOwn || (!hasOwnSums && !number.SharesLongSums()) {
				continue
			}
			opts := c.options
			opts.Optimization, opts.Revision = level, int(number)
			opts.ShareLongSums = false
			all = append(all, opts)
		}
	}
	return all
}
