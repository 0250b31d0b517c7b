package circuits

// This file takes a .zkey file as a circuit, and writes one. zkeyfit.go takes one as the key of another circuit.

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/support/readfile"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A zkeyFile is a .zkey file that has been read.
type zkeyFile struct {
	*zkey.Key
	name      string
	verifying *VerifyingKey
}

// A sizedReader is a file of which any part can be read, as a [bytes.Reader] or an [io.SectionReader] is.
type sizedReader interface {
	io.ReaderAt
	Size() int64
}

// zkeyInPlace returns a reader of the file if that is a regular .zkey file. Keys reach gigabytes, and reading their
// points from the file to where the prover needs them spares a copy.
func zkeyInPlace(file fs.File) (_ sizedReader, isZKey bool) {
	parts, readsParts := file.(io.ReaderAt)
	info, err := file.Stat()
	if !readsParts || err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	start := make([]byte, len("zkey"))
	if _, err := parts.ReadAt(start, 0); err != nil || !zkey.Is(start) {
		return nil, false
	}
	return io.NewSectionReader(parts, 0, info.Size()), true
}

// openZKey reads the start of a .zkey file, up to its verifying key.
func openZKey(name string, contents sizedReader, lim Limits) (*zkey.File, *VerifyingKey, error) {
	// The default of FileSize is for files that are read whole. A key's size follows from its rows, which are limited.
	if lim.FileSize > 0 && contents.Size() > int64(lim.FileSize) {
		return nil, nil, readfile.TooLarge(name, lim.FileSize)
	}
	file, err := zkey.Open(contents, contents.Size(), limits.Limits(lim).WithDefaults())
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	scalars, err := field.New(file.Curve.ID().ScalarField())
	if err != nil {
		return nil, nil, err
	}
	return file, &VerifyingKey{field: scalars, key: file.VerifyingKey(), dev: file.IsForgeable()}, nil
}

// readZKey reads all of a .zkey file. The options must be resolved.
func readZKey(ctx context.Context, name string, contents sizedReader, opts Options) (*zkeyFile, error) {
	file, verifying, err := openZKey(name, contents, opts.Limits)
	if err != nil {
		return nil, err
	}
	progress.Step(opts.reporting(ctx), "reading the key")
	key, err := file.Load()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &zkeyFile{Key: key, name: name, verifying: verifying}, ctx.Err()
}

// OpenVerifyingKey returns the verifying key in the file at path, which is a .zkey file or what [ParseVerifyingKey]
// takes. Of a .zkey it reads only the start. It refuses one without a contribution, as ParseVerifyingKey
// refuses its JSON.
func OpenVerifyingKey(path string) (*VerifyingKey, error) {
	return withFile(nil, path, func(file fs.File) (*VerifyingKey, error) {
		contents, isZKey := zkeyInPlace(file)
		if !isZKey {
			return readVerifyingKey(path, file)
		}
		_, verifying, err := openZKey(path, contents, Limits{Rows: limits.MaxCount})
		if err == nil && verifying.IsDev() {
			err = fmt.Errorf("%s has had no contribution, so anyone can forge its proofs, and to verify one shows "+
				"nothing; run 'snarkjs zkey contribute' on it", path)
		}
		if err != nil {
			return nil, &InputError{err}
		}
		return verifying, nil
	})
}

// circuitOfZKey returns the circuit that a .zkey file stands for. It has the key's wires, and refuses to give rows: the
// key lacks their third part, and without that they would state something else.
func circuitOfZKey(ctx context.Context, name string, contents sizedReader, asked Options) (*Circuit, error) {
	opts, err := asked.resolve()
	if err != nil {
		return nil, err
	}
	if err := asked.checkForZKey(name); err != nil {
		return nil, err
	}
	opts.Optimization = O0
	key, err := readZKey(ctx, name, contents, opts)
	if err != nil {
		return nil, err
	}
	scalars := key.verifying.field
	if err := checkAskedField(scalars, opts); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	noRows := fmt.Errorf("%s holds only two of the three parts of each constraint, which is enough to prove with it, "+
		"but not for this; give the .r1cs file or the source that it was made from", name)
	// A .zkey does not say which public values are outputs, so all count as outputs.
	outline := r1cs.Outline{Header: r1cs.Header{Wires: key.Wires, Outputs: key.Public}, Pool: scalars.NewPool()}
	program := &compiled.Circuit{
		Kind:    compiled.FromR1CS,
		File:    name,
		Source:  compiled.Stored(outline, absentRows{noRows}),
		Outputs: []r1cs.Port{{Name: "public", Dims: []int{key.Public}, Public: true, Wire: 1}},
	}
	sizes := compiled.TargetOutline{
		RowOutline: outline, Constraints: key.Rows(), Wires: key.Wires, Nonzeros: key.Nonzeros(),
	}
	return &Circuit{
		options: opts,
		program: program,
		target:  compiled.StoredTarget(sizes, func() (compiled.Systems, error) { return compiled.Systems{}, noRows }),
		digest:  sync.OnceValue(key.digest),
		ownKey:  key,
	}, nil
}

// absentRows is the [compiled.RowStore] of a .zkey.
type absentRows struct{ why error }

func (a absentRows) Load() (*r1cs.System, error) { return nil, a.why }
func (absentRows) Confirm(r1cs.Assignment) bool  { return false }

// digest stands in for that of the rows. It is the hash of the verification key's JSON.
func (k *zkeyFile) digest() container.Digest {
	text, _ := k.verifying.MarshalJSON() // it fails only for an empty key
	return sha256.Sum256(text)
}

// checkForZKey refuses the options that would change a circuit, since a key cannot follow them.
func (o Options) checkForZKey(name string) error {
	switch {
	case o.Backend == PLONK:
		return fmt.Errorf("%s is a Groth16 key, and cannot prove with %s; leave out the backend", name, PLONK)
	case o.Optimization != "" && o.Optimization != O0:
		return fmt.Errorf("%s fits only the constraints that it was made for, so they cannot be optimized; "+
			"leave out %s", name, option.Optimization)
	case o.Lookups:
		return zkeyHasNoLookups(name)
	case o.Main != "" || o.Semantics != "" || o.Public != nil:
		return fmt.Errorf("%s is compiled already; %s, %s and %s apply to its source",
			name, option.Main, option.Public, option.Semantics)
	}
	return nil
}

// ProvingKey returns the key that a circuit from a .zkey file brings. Any other circuit has none, which is an error.
func (c *Circuit) ProvingKey() (*ProvingKey, error) {
	if c.ownKey == nil {
		return nil, ErrNoProvingKey
	}
	return c.keyOfRows(c.ownKey, &c.program.Source.Outline), nil
}

// ErrNoProvingKey is the error of [Circuit.ProvingKey] for a circuit that does not come from a .zkey file.
var ErrNoProvingKey = errors.New("only a .zkey file brings its own proving key; open one, or set one up")

// asAttachment returns the key in the form in which a circuit file holds it.
func (k *zkeyFile) asAttachment() (circuitfile.Attachment, error) {
	var data bytes.Buffer
	err := k.Write(&data)
	return circuitfile.Attachment{Name: k.name, Data: data.Bytes()}, err
}

// WriteZKey writes a Groth16 key on BN254 or BLS12-381 as a .zkey file, with which snarkjs and rapidsnark can prove.
// Its witnesses are those that [Witness.WriteWTNS] writes for the key's circuit, compiled without
// [Options].Names. circom's generator does not fit it, unless that circuit is circom's .r1cs file at [O0].
//
// The file has no history of contributions, so "snarkjs zkey verify" refuses it, and it has no development mark.
// Converting takes longer than a proof. A key that came from a .zkey file is written as it was, and that of a
// circuit with lookups is refused.
func (pk *ProvingKey) WriteZKey(ctx context.Context, w io.Writer) error {
	if pk.imported != nil {
		return pk.imported.Write(w)
	}
	var key *zkey.Key
	err := await(ctx, func() (err error) {
		key, err = pk.key.ZKey(pk.circuit.options.reporting(ctx))
		return err
	})
	if err != nil {
		return err
	}
	return key.Write(w)
}
