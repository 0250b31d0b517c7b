package circuits

// This file gives a circuit the files of circom that go with it: Options.Wasm and Options.Names, or those that a
// circuit file holds.

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/witness/placement"
)

// withAttachments makes a circuit, and gives it the files that opts name in place of any that it holds. It reads
// those first, so that a mistyped path costs no wait.
func withAttachments(ctx context.Context, opts Options, makeCircuit func() (*Circuit, error)) (*Circuit, error) {
	wasm, err := opts.readAttachment(filekind.AsWasm, opts.Wasm)
	if err != nil {
		return nil, err
	}
	symbols, err := opts.readAttachment(filekind.AsNames, opts.Names)
	if err != nil {
		return nil, err
	}
	c, err := makeCircuit()
	if err != nil {
		return nil, err
	}
	c.options.Wasm, c.options.Names = opts.Wasm, opts.Names
	if c.program.Kind == compiled.FromLLZK {
		err = c.attachToProgram(wasm, symbols)
	} else {
		err = c.attachToRows(ctx, wasm, symbols)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// readAttachment returns an absent attachment for an empty path.
func (o Options) readAttachment(place filekind.Place, path string) (circuitfile.Attachment, error) {
	if path == "" {
		return circuitfile.Attachment{}, nil
	}
	data, err := withFile(o.files, path, func(file fs.File) ([]byte, error) {
		return filekind.ReadAll(path, file, place, o.Limits.FileSize)
	})
	if err == nil && len(data) == 0 {
		err = fmt.Errorf("%s is empty; copy or make it again", path)
	}
	return circuitfile.Attachment{Name: path, Data: data}, err
}

// attachToProgram is for a circuit that computes its own witness. It keeps only the placement of the symbols.
func (c *Circuit) attachToProgram(wasm, symbols circuitfile.Attachment) error {
	if wasm.IsPresent() {
		return fmt.Errorf("llzkc computes this circuit's witness itself, so leave out %s; "+
			"to put the witness in circom's order, give circom's .sym file with %s", option.Wasm, option.Names)
	}
	if !symbols.IsPresent() {
		return nil
	}
	lines, err := iden3.ReadSymbols(symbols.Name, symbols.Data)
	if err != nil {
		return err
	}
	c.attached.Placement, err = placement.Match(c.program, symbols.Name, lines)
	return err
}

// attachToRows is for a circuit from a .r1cs or a .zkey file.
func (c *Circuit) attachToRows(ctx context.Context, wasm, symbols circuitfile.Attachment) error {
	if wasm.IsPresent() {
		c.attached.Generator = wasm
	}
	if symbols.IsPresent() {
		c.attached.Symbols = symbols
	}
	if symbols := c.attached.Symbols; symbols.IsPresent() {
		lines, err := iden3.ReadSymbols(symbols.Name, symbols.Data)
		if err != nil {
			return err
		}
		if err := c.program.SetNames(symbols.Name, lines); err != nil {
			return err
		}
	}
	if !c.attached.Generator.IsPresent() {
		return nil
	}
	return c.openGenerator(ctx)
}
