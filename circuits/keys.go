package circuits

import (
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/backend"
)

// A ProvingKey proves the witnesses of one [Circuit]. Goroutines may share it.
type ProvingKey struct {
	circuit   *Circuit
	key       *backend.ProvingKey
	verifying *VerifyingKey
}

func (c *Circuit) newProvingKey(key *backend.ProvingKey, dev bool) *ProvingKey {
	return &ProvingKey{c, key, &VerifyingKey{field: c.rows.Pool.Field, key: key.VerifyingKey(), dev: dev}}
}

// VerifyingKey returns the key that checks pk's proofs.
func (pk *ProvingKey) VerifyingKey() *VerifyingKey { return pk.verifying }

// IsDev reports whether the key comes from a throwaway setup, whose maker could forge proofs.
func (pk *ProvingKey) IsDev() bool { return pk.verifying.IsDev() }

// Save writes the key, with its verifying key, as a file that [Circuit.OpenProvingKey] opens in this
// and every later release. The file holds no secret.
func (pk *ProvingKey) Save(w io.Writer) error {
	return pk.key.Save(w, pk.circuit.digest(), pk.IsDev())
}

// OpenProvingKey opens a file from [ProvingKey.Save], which errors call name. It refuses a key that
// is damaged, or that was made for another backend, curve or [Circuit.Digest].
func (c *Circuit) OpenProvingKey(name string, data []byte) (*ProvingKey, error) {
	file, err := backend.ReadKeyFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := backend.CheckField(c.rows.Pool.Field); err != nil {
		return nil, err
	}
	switch curve := c.rows.Pool.Curve().String(); {
	case file.Scheme != string(c.Backend()):
		return nil, fmt.Errorf("%s is a key for the backend %q, but the circuit was compiled for %q; compile it with the key's backend", name, file.Scheme, c.Backend())
	case file.Curve != curve:
		return nil, fmt.Errorf("%s is a key for the curve %q, but the circuit is on %q", name, file.Curve, curve)
	case file.Digest != c.digest():
		return nil, c.foreignError(name, file.Digest.String())
	}
	circuit, err := c.backendCircuit()
	if err != nil {
		return nil, err
	}
	key, err := circuit.OpenKey(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return c.newProvingKey(key, file.Dev), nil
}

func (c *Circuit) foreignError(name, digest string) error {
	return fmt.Errorf("%s was made for another circuit (digest %.16s, not %.16s); use the circuit file, or the source, options and release of llzkc, that it was made with",
		name, digest, c.Digest())
}
