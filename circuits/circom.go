package circuits

// This file is where this package calls the frontend for circom.

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/circom"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/ir/text"
)

// WriteLLZK writes, as text, the LLZK that a circom source was turned into. Its locations point into that source,
// and it compiles to the same rows with the same names. It needs no options and includes no file.
//
// Only a circuit that was compiled from circom source has such LLZK. A circuit file does not keep it.
func (c *Circuit) WriteLLZK(w io.Writer) error {
	switch {
	case c.ownKey != nil:
		return errors.New("a .zkey file has no LLZK; give the circom source")
	case c.source == nil:
		return errors.New("a circuit file does not keep its LLZK; give the circom source")
	case c.source.imported != nil:
		return errors.New("a .r1cs file has no LLZK; give the circom source, " +
			"or flatten the file to get its rows as LLZK")
	case !c.source.isCircom:
		return errors.New("the circuit is LLZK already; only circom source is turned into LLZK")
	}
	return text.Print(w, c.source.module)
}

// readCircom turns circom source into a module. The options must be resolved.
func readCircom(ctx context.Context, name string, data []byte, opts Options) (*source, error) {
	if err := opts.checkForCircom(name); err != nil {
		return nil, err
	}
	read := &source{isCircom: true}
	frontend := opts.frontend()
	frontend.OnInclude = func(path string) { read.includes = append(read.includes, path) }
	ctx = opts.reporting(ctx)
	progress.Step(ctx, "translating circom")
	module, err := circom.Compile(ctx, name, data, frontend)
	if err != nil {
		return nil, err
	}
	read.module = module
	return read, nil
}

func checkCircom(ctx context.Context, name string, data []byte, opts Options) error {
	opts, err := opts.resolve()
	if err != nil {
		return err
	}
	if err := opts.checkForCircom(name); err != nil {
		return err
	}
	ctx = opts.reporting(ctx)
	progress.Step(ctx, "translating circom")
	return circom.Check(ctx, name, data, opts.frontend())
}

// frontend returns the options that package circom takes.
func (o Options) frontend() circom.Options {
	return circom.Options{
		Main:        o.Main,
		Public:      o.Public,
		Field:       o.Field,
		IncludeDirs: o.IncludeDirs,
		FS:          o.files,
		Limits:      limits.Limits(o.Limits),
	}
}

// checkForCircom refuses the options that make no sense for the circom source called name.
func (o Options) checkForCircom(name string) error {
	switch {
	case o.Semantics == LLZK:
		return fmt.Errorf("%s is circom source, which always has circom's comparisons and shifts; leave out %s",
			name, option.Semantics)
	case !o.revision().TakesCircomSource():
		return fmt.Errorf("%s is circom source, which revision %d did not compile; leave out %s, "+
			"or give the LLZK or the .r1cs file that the keys were made from", name, o.Revision, option.Revision)
	}
	return nil
}

// checkForOthers refuses the options that only circom source takes, for an input that is something else.
func (o Options) checkForOthers(name string) error {
	if o.Public == nil {
		return nil
	}
	return fmt.Errorf("%s is not circom source, and says itself which inputs are public; leave out %s",
		name, option.Public)
}
