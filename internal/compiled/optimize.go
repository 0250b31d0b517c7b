package compiled

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/internal/optimize"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Optimize returns the rows to prove, which at level 0 are Source itself.
func (c *Circuit) Optimize(ctx context.Context, opts optimize.Options) (*r1cs.System, error) {
	if err := c.LoadRows(); err != nil {
		return nil, err
	}
	if opts.Level == 0 {
		return c.Source, nil
	}
	progress.Step(ctx, "optimizing")
	rows, err := optimize.Run(ctx, c.Source, opts)
	if contradiction, found := errors.AsType[*optimize.Contradiction](err); found {
		return nil, c.failureAt(contradiction.Origin, contradiction.Error()).Unwrap()
	}
	return rows, err
}
