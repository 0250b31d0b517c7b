package circuits

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Save writes the circuit as one self-contained file, which [Compile] and [CompileFile] open. Every
// later release opens it with the same constraints, so a [KeyFolder] keeps it beside the keys.
//
// The file holds what [Options].Wasm and Names gave, and all of a .zkey file that is the circuit.
func (c *Circuit) Save(w io.Writer) error { return c.saveWith(w, c.attached) }

// saveForOwnKeys leaves out a placement. That is for a key of circom's rows, and the .wtns files of a key folder's
// circuit must fit the folder's keys.
func (c *Circuit) saveForOwnKeys(w io.Writer) error {
	attached := c.attached
	attached.Placement = nil
	return c.saveWith(w, attached)
}

func (c *Circuit) saveWith(w io.Writer, attached circuitfile.Attachments) (err error) {
	attached.DeclaredInputs = c.program.Declared.PrivateInputs
	if c.ownKey == nil {
		return circuitfile.Write(w, c.program, c.target, attached)
	}
	if attached.ZKey, err = c.ownKey.asAttachment(); err != nil {
		return err
	}
	return circuitfile.WriteZKey(w, c.digest(), attached)
}

// open returns the circuit of a circuit file. The files that it holds are not yet in use: see [withAttachments].
func open(ctx context.Context, name string, data []byte, asked Options) (*Circuit, error) {
	resolved, err := asked.resolve()
	if err != nil {
		return nil, err
	}
	file, err := circuitfile.Read(name, data, limits.Limits(resolved.Limits))
	if err != nil {
		return nil, err
	}
	var c *Circuit
	if key := file.Attachments.ZKey; key.IsPresent() {
		c, err = circuitOfZKey(ctx, key.Name, bytes.NewReader(key.Data), asked)
	} else {
		c, err = circuitOfRows(name, file, asked, resolved.Limits)
	}
	if err != nil {
		return nil, err
	}
	if asked.Lookups {
		if err := c.checkStoredLookups(ctx, name); err != nil {
			return nil, err
		}
	}
	c.attached = file.Attachments
	c.attached.ZKey = circuitfile.Attachment{}
	c.program.Declared = r1cs.Declared{PrivateInputs: file.Attachments.DeclaredInputs, LacksLabels: true}
	return c, nil
}

func circuitOfRows(name string, file *circuitfile.File, asked Options, lim Limits) (*Circuit, error) {
	opts := Options{Backend: Groth16, Optimization: levels()[file.Target.Level], Limits: lim}
	opts.Lookups = file.Target.HasLookups
	opts.Revision = asked.Revision
	opts.Progress = asked.Progress
	opts.CacheDir = asked.CacheDir
	if file.Target.HasGates {
		opts.Backend = PLONK
	}
	switch {
	case cmp.Or(asked.Backend, opts.Backend) != opts.Backend:
		return nil, fmt.Errorf("%s was compiled for %s, not for %s; compile its source with that backend",
			name, opts.Backend, asked.Backend)
	case cmp.Or(asked.Optimization, opts.Optimization) != opts.Optimization:
		return nil, fmt.Errorf("%[1]s was compiled with %[2]s %[3]s, not %[2]s %[4]s; "+
			"give that level, or compile its source again",
			name, option.Optimization, opts.Optimization, asked.Optimization)
	case asked.Main != "" || asked.Field != "" || asked.Semantics != "":
		return nil, fmt.Errorf("%s is compiled already; %s, %s and %s apply to its source",
			name, option.Main, option.Field, option.Semantics)
	case asked.Public != nil:
		return nil, fmt.Errorf("%s is compiled already; %s applies to its circom source", name, option.Public)
	}
	if err := opts.checkLookups(); err != nil {
		return nil, err
	}
	return &Circuit{
		options: opts,
		program: file.Circuit,
		target:  file.Target,
		digest:  func() container.Digest { return file.Digest },
	}, nil
}
