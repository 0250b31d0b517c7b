package circuits

import (
	"errors"
	"io"
	"math/big"

	"github.com/llzkc/llzkc/internal/format/prooffile"
	"github.com/llzkc/llzkc/internal/system/field"
)

var (
	errNoKey   = errors.New("the verifying key is empty; get one from a setup or from ParseVerifyingKey")
	errNoProof = errors.New("the proof is empty; get one from Prove or from ParseProof")
)

// MarshalJSON returns verification_key.json, indented and with a final newline. For Groth16 without
// lookups it is the format of snarkjs. It records whether the key [VerifyingKey.IsDev].
func (vk *VerifyingKey) MarshalJSON() ([]byte, error) {
	if vk == nil || vk.key == nil {
		return nil, errNoKey
	}
	return prooffile.MarshalKey(vk.key, vk.dev)
}

// UnmarshalJSON is [ParseVerifyingKey] for a key inside a larger document.
func (vk *VerifyingKey) UnmarshalJSON(data []byte) error {
	parsed, err := ParseVerifyingKey("key", data)
	if err == nil {
		*vk = *parsed
	}
	return err
}

// ParseVerifyingKey reads a verification_key.json from llzkc, or a Groth16 one from snarkjs. It
// refuses malformed and plainly degenerate keys with an [*InputError] that calls the file name.
// Whether the key belongs to the right circuit and an honest setup is for the caller to know.
func ParseVerifyingKey(name string, data []byte) (*VerifyingKey, error) {
	key, dev, err := prooffile.ParseKey(name, data)
	if err != nil {
		return nil, &InputError{err}
	}
	f, err := field.New(key.Curve.ScalarField())
	if err != nil {
		return nil, err
	}
	return &VerifyingKey{field: f, key: key, dev: dev}, nil
}

// readVerifyingKey reads no more of a file than ParseVerifyingKey needs to find it too large.
func readVerifyingKey(name string, file io.Reader) (*VerifyingKey, error) {
	data, err := io.ReadAll(io.LimitReader(file, prooffile.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return ParseVerifyingKey(name, data)
}

// MarshalJSON returns proof.json, indented and with a final newline. For Groth16 without lookups it
// is the format of snarkjs.
func (p *Proof) MarshalJSON() ([]byte, error) {
	if p == nil || p.proof == nil {
		return nil, errNoProof
	}
	return prooffile.MarshalProof(p.proof)
}

// UnmarshalJSON is [ParseProof] for a proof inside a larger document.
func (p *Proof) UnmarshalJSON(data []byte) error {
	parsed, err := ParseProof("proof", data)
	if err == nil {
		*p = *parsed
	}
	return err
}

// ParseProof reads a proof.json from llzkc, or a Groth16 one from snarkjs. The data may come from
// anyone. The error is an [*InputError] that calls the file name.
func ParseProof(name string, data []byte) (*Proof, error) {
	proof, err := prooffile.ParseProof(name, data)
	if err != nil {
		return nil, &InputError{err}
	}
	return &Proof{proof: proof}, nil
}

// MarshalPublic returns public.json, an array of decimal strings, indented and with a final newline.
func MarshalPublic(public []*big.Int) ([]byte, error) {
	data, err := prooffile.MarshalPublic(public)
	if err != nil {
		return nil, &InputError{err}
	}
	return data, nil
}

// ParsePublic reads public.json. The data may come from anyone. The error is an [*InputError] that
// calls the file name. The file names no field, so it is [VerifyingKey.Verify] that refuses a value
// of p or more.
func ParsePublic(name string, data []byte) ([]*big.Int, error) {
	public, err := prooffile.ParsePublic(name, data)
	if err != nil {
		return nil, &InputError{err}
	}
	return public, nil
}
