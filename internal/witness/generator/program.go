package generator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// A program is a generator as machine code, with the wazero runtime that holds it.
type program struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
	cache   wazero.CompilationCache // nil without a folder; it then owns the code in place of the runtime
	// logsLines is false before circom 2.0.7, where a log has one value and nothing marks the end of its line.
	logsLines bool
}

// newProgram compiles a module, which it changes.
func newProgram(ctx context.Context, m *wasm.Module, opts Options) (*program, error) {
	if m.Pages > maxPages(opts.Limits) {
		return nil, tooMuchMemory(opts.Limits)
	}
	logsLines := slices.Contains(importsOf(m), circomModule+".writeBufferMessage")
	host, err := rewrite(m, opts.Limits)
	if err != nil {
		return nil, err
	}
	if m.Effort() > int64(opts.Limits.Steps) {
		const what = "compiling the witness generator takes too many steps"
		return nil, errors.New(limits.Exceeded(what, opts.Limits.Steps, option.Steps))
	}
	p, err := compileUntilDone(ctx, m.Encode(), opts)
	if err != nil {
		return nil, err
	}
	p.logsLines = logsLines
	if err := p.offer(ctx, host); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// rewrite makes a module faster, and makes it count its steps. It returns the functions that the module now
// imports from ownModule.
func rewrite(m *wasm.Module, l limits.Limits) (host []hostFunc, err error) {
	if host, err = accelerate(m); err != nil {
		return nil, err
	}
	refuel, tooDeep := meterFuncs()
	fits := m.Meter(wasm.Metering{
		Refuel:    m.Add(refuel.asImport()),
		TooDeep:   m.Add(tooDeep.asImport()),
		MaxDepth:  l.CallDepth,
		MinCharge: fuelPerStep,
		MaxLength: l.CodeSize,
	})
	if !fits {
		const what = "it has too much code, with that which counts its steps"
		return nil, errors.New(limits.Exceeded(what, l.CodeSize, option.CodeSize))
	}
	return append(host, refuel, tooDeep), nil
}

// compileUntilDone returns as soon as ctx is done. wazero cannot be interrupted, so its work then runs out on its own.
func compileUntilDone(ctx context.Context, code []byte, opts Options) (*program, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	type result struct {
		*program
		err error
	}
	results := make(chan result)
	go func() {
		r := result{program: compileWithCache(code, opts)}
		if r.program == nil {
			r.program, r.err = compile(code, opts.Limits, nil)
		}
		select {
		case results <- r:
		case <-ctx.Done():
			if r.err == nil {
				r.close()
			}
		}
	}()
	select {
	case r := <-results:
		return r.program, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// compile makes machine code, or takes it from the cache, which may be nil. The program owns the cache from then on.
func compile(code []byte, l limits.Limits, cache wazero.CompilationCache) (_ *program, err error) {
	ctx := context.Background()
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV1).
		WithMemoryLimitPages(uint32(maxPages(l))).
		WithCompilationCache(cache)
	p := &program{runtime: wazero.NewRuntimeWithConfig(ctx, config), cache: cache}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("wazero cannot compile it: %v", fault)
		}
		if err != nil {
			p.close()
		}
	}()
	if p.module, err = p.runtime.CompileModule(ctx, code); err != nil {
		return nil, invalid(err)
	}
	return p, nil
}

// invalid words wazero's refusal of a module, which may quote names from it.
func invalid(err error) error {
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	return notGenerator("it is not valid: " + usertext.Printable(usertext.Shorten(firstLine)))
}

// offer makes the functions of the host that the module may import.
func (p *program) offer(ctx context.Context, own []hostFunc) error {
	if err := instantiateHost(ctx, p.runtime, circomModule, circomFuncs()); err != nil {
		return err
	}
	return instantiateHost(ctx, p.runtime, ownModule, own)
}

func (p *program) close() {
	// Closing only lets go of memory, and nobody is left to hear of a failure.
	_ = p.runtime.Close(context.Background())
	if p.cache != nil {
		_ = p.cache.Close(context.Background())
	}
}
