package circuits

import (
	"context"
	"os"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/ir/verify"
)

// CheckFile reads the LLZK file at path with its includes and verifies it, without compiling. Of
// opts it uses IncludeDirs. The error joins an *[ir.Error] for each fault, in source order.
func CheckFile(ctx context.Context, path string, opts Options) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = loadVerified(ctx, path, source, opts)
	return err
}

func loadVerified(ctx context.Context, name string, source []byte, opts Options) (*ir.Op, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	module, err := load.Source(name, source, load.Options{IncludeDirs: opts.IncludeDirs})
	if err != nil {
		return nil, err
	}
	if err := verify.Module(module); err != nil {
		return nil, err
	}
	return module, ctx.Err()
}
