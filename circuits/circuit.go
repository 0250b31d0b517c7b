package circuits

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// A Circuit is a compiled circom or LLZK program: a constraint system for one backend, and the program that
// computes its witnesses. One from a .r1cs or a .zkey file has no such program, and takes [InputWTNS] only, unless
// [Options].Wasm gives it circom's.
type Circuit struct {
	options Options
	program *compiled.Circuit
	target  *compiled.Target
	digest  func() container.Digest
	source  *source // nil for a circuit from a circuit file or a .zkey file
	trails  trailCache
	marked  assignmentCache

	attached  circuitfile.Attachments // without the ZKey, which ownKey stands for
	generator *circomGenerator        // nil unless a generator is attached
	ownKey    *zkeyFile               // nil unless the circuit is a .zkey file
}

// CompileFile compiles the file at path. See [Compile] for the formats.
func CompileFile(ctx context.Context, path string, opts Options) (*Circuit, error) {
	if _, err := opts.resolve(); err != nil {
		return nil, err
	}
	return withFile(opts.files, path, func(file fs.File) (*Circuit, error) {
		if contents, isZKey := zkeyInPlace(file); isZKey {
			return withAttachments(ctx, opts, func() (*Circuit, error) {
				return circuitOfZKey(ctx, path, contents, opts)
			})
		}
		source, err := filekind.ReadAll(path, file, filekind.AsCircuit, opts.Limits.FileSize)
		if err != nil {
			return nil, err
		}
		return Compile(ctx, path, source, opts)
	})
}

// Compile verifies and compiles LLZK: MLIR bytecode, or text in UTF-8 or in UTF-16 with a byte-order
// mark. Errors call it name, and the files that it includes are first sought in the folder of name.
//
// source may also be circom 2, which is known by its text or by a name that ends in ".circom". It is turned into
// LLZK, which [Circuit.WriteLLZK] shows. Errors, names and places are then those of the circom source.
//
// source may also be a circom .r1cs file, whose rows are then optimized like any others. Its outputs
// form one array named "outputs". Options.Field, if set, must be its field, and Options.Main and
// Options.Semantics must be empty.
//
// source may also be a Groth16 .zkey file of snarkjs, which brings its [Circuit.ProvingKey]. It holds too little
// of its constraints for anything but proofs, and does not say which public values are outputs. So all count as
// outputs, in one array named "public". [CompileFile] opens it without a copy of the file in memory.
//
// source may also be a circuit file from [Circuit.Save], which is only opened and must not change
// afterwards. The options are then the file's: any that is set must agree with it. Only
// Options.Limits are not kept in the file, and apply as given.
func Compile(ctx context.Context, name string, source []byte, opts Options) (*Circuit, error) {
	return compileLike(ctx, nil, name, source, opts)
}

// compileLike is Compile, but does not optimize if stored, which may be nil, has the result already.
func compileLike(ctx context.Context, stored *Circuit, name string, source []byte, opts Options) (*Circuit, error) {
	resolved, err := opts.resolve()
	if err := cmp.Or(err, readfile.CheckSize(name, len(source), resolved.Limits.FileSize)); err != nil {
		return nil, err
	}
	return withAttachments(ctx, opts, func() (*Circuit, error) {
		switch {
		case circuitfile.Is(source):
			return open(ctx, name, source, opts)
		case zkey.Is(source):
			return circuitOfZKey(ctx, name, bytes.NewReader(source), opts)
		}
		read, err := readSource(ctx, name, source, resolved)
		if err != nil {
			return nil, err
		}
		return read.compile(ctx, stored, resolved)
	})
}

// CompileModule compiles a module that is in memory, such as one that was built or rewritten with package ir.
// It verifies the module first. The module's includes must be loaded, as [github.com/llzkc/llzkc/ir/load]
// does, so Options.IncludeDirs has no effect. The module must not change while the circuit is in use.
func CompileModule(ctx context.Context, module *ir.Op, opts Options) (*Circuit, error) {
	opts, err := opts.resolve()
	if err := cmp.Or(err, opts.checkForOthers("the module")); err != nil {
		return nil, err
	}
	return withAttachments(ctx, opts, func() (*Circuit, error) {
		return (&source{module: module}).compile(ctx, nil, opts)
	})
}

// Backend returns the proof system that the circuit was compiled for.
func (c *Circuit) Backend() Backend { return c.options.Backend }

// Digest identifies the constraint system that is proved, with its backend and field, in hexadecimal.
// Keys fit every circuit with the same digest. That of a .zkey file identifies its verifying key.
func (c *Circuit) Digest() string { return c.digest().String() }

// Size holds the sizes of a circuit's constraint system.
type Size struct {
	// Constraints counts the rows for Groth16, without the binding rows. For PLONK it counts the
	// gates and one row for each public wire. Like Wires and Nonzeros, it includes all that proves the lookups.
	Constraints int `json:"constraints"`
	// BindingRows counts the rows that tie a Groth16 proof to its public values: one for each
	// public wire and one for the constant. PLONK needs none.
	BindingRows int `json:"binding_rows"`
	// Wires includes the constant 1 for Groth16. PLONK has no such wire.
	Wires int `json:"wires"`
	// Nonzeros counts the coefficients of the rows, or the selectors of the gates, that are not 0.
	Nonzeros int `json:"nonzeros"`

	// These count field elements, so an array counts as its length.
	PublicOutputs int `json:"public_outputs"`
	PublicInputs  int `json:"public_inputs"`
	PrivateInputs int `json:"private_inputs"`
}

// Size returns the sizes of the system that the circuit's backend proves.
func (c *Circuit) Size() Size {
	source := c.program.Source
	size := Size{
		Constraints: c.target.Constraints, Wires: c.target.Wires, Nonzeros: c.target.Nonzeros,
		PublicOutputs: source.Outputs, PublicInputs: source.PublicInputs, PrivateInputs: source.PrivateInputs,
	}
	if c.Backend() == Groth16 {
		size.BindingRows = backend.BindingRows(c.target.RowOutline.Header)
	}
	return size
}

func (c *Circuit) field() *field.Field { return c.program.Source.Pool.Field }
