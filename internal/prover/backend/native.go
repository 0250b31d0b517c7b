package backend

import (
	"io"
	"reflect"

	"github.com/llzkc/llzkc/internal/snark"
)

// WriteNative writes the key as gnark's WriteTo does.
func (pk *ProvingKey) WriteNative(w io.Writer) (err error) {
	defer guard("writing the proving key", &err)
	if pk.groth16 != nil {
		_, err = pk.groth16.WriteTo(w)
	} else {
		_, err = pk.plonk.WriteTo(w)
	}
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

// scratchCopy copies the struct that an interface points to. gnark changes a key's fields while it
// exports them, and other goroutines may be verifying with that key.
func scratchCopy[Key any](key Key) Key {
	original := reflect.ValueOf(key).Elem()
	duplicate := reflect.New(original.Type())
	duplicate.Elem().Set(original)
	return duplicate.Interface().(Key)
}
