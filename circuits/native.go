package circuits

import (
	"io"

	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/constraint"

	"github.com/llzkc/llzkc/internal/prover/backend"
)

// Gnark builds gnark's constraint system for the circuit's backend, with the binding rows for
// Groth16. Every wire is an input of it, so it needs no hints. The caller owns the result.
func (c *Circuit) Gnark() (constraint.ConstraintSystem, error) {
	circuit, err := c.backendCircuit()
	if err != nil {
		return nil, err
	}
	return circuit.Gnark(), nil
}

// Gnark returns gnark's full witness for the system of [Circuit.Gnark]. It includes the private
// inputs. The error is a [*FalseError] if the witness breaks a constraint.
func (w *Witness) Gnark() (witness.Witness, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	circuit, err := w.circuit.backendCircuit()
	if err != nil {
		return nil, err
	}
	systems, err := w.circuit.target.Load()
	if err != nil {
		return nil, err
	}
	return circuit.Witness(systems.Rows.Restrict(w.source.Assignment))
}

// WriteGnark writes the key for the ReadFrom method of gnark's own proving key, without the
// development mark. It must not run at the same time as another export of the key.
func (pk *ProvingKey) WriteGnark(w io.Writer) error { return pk.key.WriteNative(w) }

// WriteGnark writes the key for the ReadFrom method of gnark's own verifying key, without the
// development mark.
func (vk *VerifyingKey) WriteGnark(w io.Writer) error {
	if vk == nil || vk.key == nil {
		return errNoKey
	}
	return backend.WriteNativeVerifyingKey(w, vk.key)
}
