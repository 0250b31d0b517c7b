package lower

// This file runs the stage that finds lookups. Only package circuits can ask for it, through the handle: a System shows
// outside programs just its rows, and those would then say too little.

import (
	"context"

	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/lower/internal/lookups"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

// addLookups answers a request. result has the rows that the optimizer made of source with the given settings.
func addLookups(
	ctx context.Context, result *handle.Contents, source *r1cs.System,
	settings optimizer.Options, request handle.Lookups,
) (err error) {
	opts := lookups.Options{Options: settings, ForHost: request.ForHost}
	switch {
	case request.OnlyEstimate:
		result.Saving.Least, result.Saving.Most = lookups.Estimate(source, result.Rows, opts)
	case request.Wanted:
		progress.Step(ctx, "finding lookups")
		result.Rows, result.Lookups, err = lookups.Lower(ctx, source, result.Rows, opts)
	}
	return err
}
