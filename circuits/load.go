package circuits

import (
	"context"
	"fmt"
	"os"

	"github.com/llzkc/llzkc/internal/circuitfile"
	"github.com/llzkc/llzkc/internal/compiled"
	"github.com/llzkc/llzkc/internal/iden3"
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

// loadProgram gives the source rows of a circuit in any format.
func loadProgram(ctx context.Context, name string, source []byte, opts Options) (*compiled.Circuit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	overrides := compiled.Options{Main: opts.Main, Field: opts.Field, Semantics: string(opts.Semantics)}
	if iden3.IsR1CS(source) {
		return compiled.Import(name, source, overrides)
	}
	module, err := loadVerified(ctx, name, source, opts)
	if err != nil {
		return nil, err
	}
	return compiled.Compile(ctx, module, overrides)
}

func loadVerified(ctx context.Context, name string, source []byte, opts Options) (*ir.Op, error) {
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case iden3.IsR1CS(source):
		return nil, fmt.Errorf("%s: this is a .r1cs file, not LLZK; compile it to check it", name)
	case circuitfile.Is(source):
		return nil, fmt.Errorf("%s: this is a compiled circuit, not LLZK", name)
	case iden3.IsWitness(source):
		return nil, fmt.Errorf("%s: this is a .wtns file, not a circuit; give it as the input, after the circuit", name)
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
