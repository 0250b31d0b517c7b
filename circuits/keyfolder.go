package circuits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/filekind"
	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/support/atomicfile"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/readfile"
)

// A KeyFolder is a folder as "llzkc setup" writes it. It holds proving.key, verification_key.json, and
// circuit.llzkc, which is the compiled circuit that the keys were made for.
type KeyFolder struct {
	Path string
	// Replace lets Save replace the files that are there. Keys that are replaced are lost for good.
	Replace bool
}

// ProvingKeyPath returns the path of the file from [ProvingKey.Save].
func (f KeyFolder) ProvingKeyPath() string { return filepath.Join(f.Path, "proving.key") }

// VerifyingKeyPath returns the path of the file from [VerifyingKey.MarshalJSON].
func (f KeyFolder) VerifyingKeyPath() string { return filepath.Join(f.Path, "verification_key.json") }

// CircuitPath returns the path of the file from [Circuit.Save]. Folders of the first release lack it.
func (f KeyFolder) CircuitPath() string { return filepath.Join(f.Path, "circuit.llzkc") }

func (f KeyFolder) files() (provingKey, verifyingKey, circuit atomicfile.File) {
	file := func(path string, mustBeNew bool) atomicfile.File {
		return atomicfile.File{Path: path, Mode: atomicfile.Public, MakeFolder: true, MustBeNew: mustBeNew}
	}
	return file(f.ProvingKeyPath(), !f.Replace), file(f.VerifyingKeyPath(), !f.Replace), file(f.CircuitPath(), false)
}

// CheckWritable finds, before a long setup, what would keep Save from writing the folder.
func (f KeyFolder) CheckWritable(ctx context.Context) error {
	provingKey, verifyingKey, circuit := f.files()
	return atomicfile.Check(ctx, provingKey, verifyingKey, circuit)
}

// Save writes the folder's files, all or none. Without Replace, the error wraps [fs.ErrExist] if there
// are keys already. A circuit.llzkc that holds another circuit is then left alone, and wroteCircuit is
// false.
func (f KeyFolder) Save(ctx context.Context, pk *ProvingKey) (wroteCircuit bool, err error) {
	if _, err := pk.own(); err != nil {
		return false, err
	}
	provingKey, verifyingKey, circuit := f.files()
	provingKey.Write = pk.Save
	verifyingKey.Write = func(w io.Writer) error {
		data, err := pk.verifying.MarshalJSON()
		if err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	}
	circuit.Write = pk.circuit.saveForOwnKeys
	if !f.Replace && f.holdsAnotherCircuit(ctx, pk.circuit) {
		return false, atomicfile.Write(ctx, provingKey, verifyingKey)
	}
	return true, atomicfile.Write(ctx, provingKey, verifyingKey, circuit)
}

func (f KeyFolder) holdsAnotherCircuit(ctx context.Context, c *Circuit) bool {
	stored, err := f.openCircuit(ctx, Options{Limits: c.options.Limits})
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	return stored.digest() != c.digest()
}

func (f KeyFolder) openCircuit(ctx context.Context, opts Options) (*Circuit, error) {
	if _, err := opts.resolve(); err != nil {
		return nil, err
	}
	data, err := readfile.Path(f.CircuitPath(), opts.Limits.FileSize)
	if err != nil {
		return nil, err
	}
	return open(ctx, f.CircuitPath(), data, opts)
}

// Open returns the folder's proving key, for the folder's own circuit. opts apply as they do to any
// circuit file. A verification_key.json is not needed, but one that is not the key's is refused.
func (f KeyFolder) Open(ctx context.Context, opts Options) (*ProvingKey, error) {
	file, err := f.readKey()
	if err != nil {
		return nil, err
	}
	circuit, err := withAttachments(ctx, opts, func() (*Circuit, error) { return f.openCircuit(ctx, opts) })
	if err != nil {
		return nil, err
	}
	return f.openKey(ctx, circuit, file)
}

// OpenFor returns the folder's proving key for the given circuit, which it takes as [Compile] does.
// Compute witnesses with [ProvingKey.Circuit].
//
// If source has the constraints of the folder's circuit.llzkc, the optimized ones are taken from that
// file. That saves the optimizer's time, and works whatever the optimizer of this release would do. If that file
// has lookups, [Options].Lookups need not be set.
func (f KeyFolder) OpenFor(ctx context.Context, name string, source []byte, opts Options) (*ProvingKey, error) {
	file, err := f.readKey()
	if err != nil {
		return nil, err
	}
	// The circuit file only saves work, so one that is missing or does not fit is passed over.
	var stored *Circuit
	if !circuitfile.Is(source) {
		stored = f.circuitWithDigest(ctx, file.Digest, opts.Limits)
	}
	opts.Lookups = opts.Lookups || (stored != nil && stored.HasLookups())
	circuit, err := compileLike(ctx, stored, name, source, opts)
	if err != nil {
		return nil, err
	}
	key, err := f.openKey(ctx, circuit, file)
	if _, differs := errors.AsType[*anotherCircuitError](err); differs && stored != nil {
		return nil, fmt.Errorf("%w\n%s", err, f.describeChange(name, circuit, stored))
	}
	return key, err
}

func (f KeyFolder) circuitWithDigest(ctx context.Context, digest container.Digest, lim Limits) *Circuit {
	stored, err := f.openCircuit(ctx, Options{Limits: lim})
	if err != nil || stored.digest() != digest {
		return nil
	}
	return stored
}

func (f KeyFolder) describeChange(name string, given, stored *Circuit) string {
	if level := stored.options.Optimization; level != given.options.Optimization {
		return fmt.Sprintf("the keys are for optimization level %s, and not %s", level, given.options.Optimization)
	}
	if given.HasLookups() && !stored.HasLookups() {
		return fmt.Sprintf("the keys were made without %s", option.Lookups)
	}
	if _, _, areEqual := equalSourceRows(given, stored); areEqual && given.options.Revision != 0 {
		return fmt.Sprintf("the keys are for another revision than %d; leave the revision out", given.options.Revision)
	}
	return fmt.Sprintf("the constraints of %s have changed since the keys were made; make new keys, or prove with %s",
		name, f.CircuitPath())
}

func (f KeyFolder) readKey() (*backend.KeyFile, error) {
	if info, err := os.Stat(f.Path); err == nil && !info.IsDir() {
		return nil, cmp.Or(filekind.RefusePath(f.Path, filekind.AsKeys),
			fmt.Errorf("%s is not a folder; give the folder that holds proving.key", f.Path))
	}
	data, err := readfile.AnySize(f.ProvingKeyPath())
	if err != nil {
		return nil, fmt.Errorf("%w; give the folder that 'llzkc setup' wrote", err)
	}
	return readKeyFile(f.ProvingKeyPath(), data)
}

func (f KeyFolder) openKey(ctx context.Context, circuit *Circuit, file *backend.KeyFile) (*ProvingKey, error) {
	key, err := circuit.openKey(ctx, f.ProvingKeyPath(), file)
	if err != nil {
		return nil, err
	}
	if err := f.checkVerifyingKey(key); err != nil {
		return nil, err
	}
	return key, nil
}

// checkVerifyingKey refuses a folder whose verification key would reject the proofs of its proving key.
func (f KeyFolder) checkVerifyingKey(key *ProvingKey) error {
	path := f.VerifyingKeyPath()
	data, err := readfile.Path(path, prooffile.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var stored *VerifyingKey
	if err == nil {
		stored, err = ParseVerifyingKey(path, data)
	}
	const advice = "take both files from one setup, or remove verification_key.json"
	if err != nil {
		return fmt.Errorf("%w\n%s is not the verification key of %s; %s", err, path, f.ProvingKeyPath(), advice)
	}
	if !stored.Equal(key.verifying) {
		return fmt.Errorf("%s is not the verification key of %s, and would reject its proofs; %s",
			path, f.ProvingKeyPath(), advice)
	}
	return nil
}
