package circuits

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/prover/backend"
)

// A ProvingKey proves the witnesses of one [Circuit]. Goroutines may share it.
type ProvingKey struct {
	circuit   *Circuit
	verifying *VerifyingKey
	// Exactly one of these is set.
	key      *backend.ProvingKey
	imported *importedKey
	// openedFor is the circuit that the caller has, if circuit may be an earlier revision of it.
	openedFor *Circuit
}

func (c *Circuit) newProvingKey(key *backend.ProvingKey, dev bool) *ProvingKey {
	verifying := &VerifyingKey{field: c.field(), key: key.VerifyingKey(), dev: dev}
	return &ProvingKey{circuit: c, key: key, verifying: verifying}
}

// VerifyingKey returns the key that checks pk's proofs.
func (pk *ProvingKey) VerifyingKey() *VerifyingKey { return pk.verifying }

// IsDev reports whether the key comes from a throwaway setup, whose maker could forge proofs, or is a
// .zkey file without a contribution, with which anyone can.
func (pk *ProvingKey) IsDev() bool { return pk.verifying.IsDev() }

// Save writes the key, with its verifying key, as a file that [Circuit.OpenProvingKey] opens in this
// and every later release. The file holds no secret. A key from a .zkey file is refused: keep that file.
func (pk *ProvingKey) Save(w io.Writer) error {
	key, err := pk.own()
	if err != nil {
		return err
	}
	return key.Save(w, pk.circuit.digest(), pk.IsDev())
}

// own returns the key in gnark's form, which one from a .zkey file does not have.
func (pk *ProvingKey) own() (*backend.ProvingKey, error) {
	if pk.imported != nil {
		return nil, fmt.Errorf("%s is a .zkey file, which llzkc proves with as it is, and does not turn into "+
			"a proving key of its own or of gnark", pk.imported.name)
	}
	return pk.key, nil
}

// OpenProvingKey opens a file from [ProvingKey.Save], which errors call name. It refuses a key that
// is damaged, or that was made for another backend, curve or circuit.
//
// A key that an earlier release made from c's source fits too, unless Options.Revision names another
// revision. The source is then compiled again as that release did: see [ProvingKey.Circuit].
//
// data may also be a .zkey file, as for [Circuit.OpenZKey].
func (c *Circuit) OpenProvingKey(name string, data []byte) (*ProvingKey, error) {
	if zkey.Is(data) {
		return c.openZKey(context.Background(), name, bytes.NewReader(data))
	}
	file, err := readKeyFile(name, data)
	if err != nil {
		return nil, err
	}
	return c.openKey(context.Background(), name, file)
}

func readKeyFile(name string, data []byte) (*backend.KeyFile, error) {
	file, err := backend.ReadKeyFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

func (c *Circuit) openKey(ctx context.Context, name string, file *backend.KeyFile) (*ProvingKey, error) {
	if c.ownKey != nil {
		return nil, fmt.Errorf("%s brings its own proving key, and %s does not fit it; leave that out",
			c.ownKey.name, name)
	}
	if err := backend.CheckField(c.field()); err != nil {
		return nil, err
	}
	switch curve := c.field().Curve().String(); {
	case file.Scheme != string(c.Backend()):
		return nil, fmt.Errorf("%s is a key for the backend %q, but the circuit was compiled for %q; "+
			"compile it with the key's backend", name, file.Scheme, c.Backend())
	case file.Curve != curve:
		return nil, fmt.Errorf("%s is a key for the curve %q, but the circuit is on %q", name, file.Curve, curve)
	}
	fitting, err := c.withDigest(ctx, name, file.Digest)
	if err != nil {
		return nil, err
	}
	circuit, err := fitting.backendCircuit()
	if err != nil {
		return nil, err
	}
	key, err := circuit.OpenKey(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	pk := fitting.newProvingKey(key, file.Dev)
	pk.openedFor = c
	return pk, nil
}

// Circuit returns the circuit whose constraints pk proves. That is the one that pk was made or opened
// for, or else the same source at the earlier revision that the key turned out to need. [ProvingKey.Prove]
// takes a witness of either, but may have to compute one of the former again.
func (pk *ProvingKey) Circuit() *Circuit { return pk.circuit }

// ownWitness returns w as a witness of pk's circuit.
func (pk *ProvingKey) ownWitness(ctx context.Context, w *Witness) (*Witness, error) {
	switch {
	case w != nil && w.circuit == pk.circuit:
		return w, nil
	case w != nil && w.circuit == pk.openedFor:
		return w.forRevision(ctx, pk.circuit)
	}
	return nil, errors.New("the witness does not come from the circuit that the proving key was made for")
}
