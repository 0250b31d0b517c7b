package backend

import (
	"bytes"
	"io"
	"reflect"

	"github.com/consensys/gnark/backend/groth16"
	gnarkplonk "github.com/consensys/gnark/backend/plonk"

	"github.com/llzkc/llzkc/internal/snark"
)

// WriteNative writes the key as gnark's WriteTo does.
func (pk *ProvingKey) WriteNative(w io.Writer) (err error) {
	defer guard("writing the proving key", &err)
	if pk.groth16 != nil {
		_, err = pk.groth16.WriteTo(w)
		return err
	}
	// gnark's PLONK key holds the verifying key, and changes it while it is written.
	scratch := scratchCopy(pk.plonk)
	pk.circuit.curve.PLONKProvingKey(scratch).SetVerifyingKey(scratchCopy(pk.verifying.PLONK))
	_, err = scratch.WriteTo(w)
	return err
}

// WriteNativeVerifyingKey writes a key as gnark's WriteTo does.
func WriteNativeVerifyingKey(w io.Writer, vk *snark.VerifyingKey) (err error) {
	defer guard("writing the verifying key", &err)
	if vk.Scheme == snark.Groth16 {
		_, err = scratchCopy(vk.Groth16).WriteTo(w)
	} else {
		_, err = scratchCopy(vk.PLONK).WriteTo(w)
	}
	return err
}

// CopyNative returns gnark's key, in a copy that shares no memory with pk. Only that of pk's scheme is set.
func (pk *ProvingKey) CopyNative() (_ groth16.ProvingKey, _ gnarkplonk.ProvingKey, err error) {
	defer guard("copying the proving key", &err)
	duplicate := pk.circuit.newKey()
	if err := duplicate.decode(pk.encode()); err != nil {
		return nil, nil, err
	}
	return duplicate.groth16, duplicate.plonk, nil
}

// CopyVerifyingKey returns a copy that shares no memory with vk.
func CopyVerifyingKey(vk *snark.VerifyingKey) (_ *snark.VerifyingKey, err error) {
	defer guard("copying the verifying key", &err)
	duplicate := *vk
	if vk.Scheme == snark.Groth16 {
		duplicate.Groth16 = groth16.NewVerifyingKey(vk.Curve)
		return &duplicate, transfer(duplicate.Groth16, scratchCopy(vk.Groth16))
	}
	duplicate.PLONK = gnarkplonk.NewVerifyingKey(vk.Curve)
	return &duplicate, transfer(duplicate.PLONK, scratchCopy(vk.PLONK))
}

// CopyProof returns a copy that shares no memory with proof.
func CopyProof(proof *snark.Proof) (_ *snark.Proof, err error) {
	defer guard("copying the proof", &err)
	duplicate := *proof
	if proof.Scheme == snark.Groth16 {
		duplicate.Groth16 = groth16.NewProof(proof.Curve)
		return &duplicate, transfer(duplicate.Groth16, proof.Groth16)
	}
	duplicate.PLONK = gnarkplonk.NewProof(proof.Curve)
	return &duplicate, transfer(duplicate.PLONK, proof.PLONK)
}

// transfer fills one of gnark's objects from another, through their encoding.
func transfer(to io.ReaderFrom, from io.WriterTo) error {
	var encoded bytes.Buffer
	if _, err := from.WriteTo(&encoded); err != nil {
		return err
	}
	_, err := to.ReadFrom(&encoded)
	return err
}

// scratchCopy copies the struct that an interface points to. gnark changes a key's fields while it
// exports them, and other goroutines may be verifying with that key.
func scratchCopy[Key any](key Key) Key {
	original := reflect.ValueOf(key).Elem()
	duplicate := reflect.New(original.Type())
	duplicate.Elem().Set(original)
	return duplicate.Interface().(Key)
}
