package circuits

import (
	"context"
	"errors"

	gnarkbackend "github.com/consensys/gnark/backend"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/support/progress"
)

func (c *Circuit) backendCircuit() (*backend.Circuit, error) {
	systems, err := c.target.Load()
	if err != nil {
		return nil, err
	}
	if systems.Gates != nil {
		return backend.FromGates(systems.Gates, systems.Lookups)
	}
	return backend.FromRows(systems.Rows, systems.Lookups)
}

// Prove proves a witness of the circuit that the key was made for, and verifies the proof before
// returning it. The error is a [*FalseError] if the witness breaks a constraint.
//
// gnark cannot be interrupted: if ctx ends, Prove returns at once while the proof keeps its memory and
// cores until it is finished. Use a [Limiter] to bound the proofs that really run.
func (pk *ProvingKey) Prove(ctx context.Context, w *Witness) (*Proof, error) {
	return pk.ProveWith(ctx, w)
}

// ProveWith is [ProvingKey.Prove] with gnark's prover options. The proof is verified with the hashes
// that they name. An option that holds a hash.Hash must not serve two proofs at once, and a proof goes
// on after ctx ends.
//
// A PLONK proof depends on its hashes, and does not record them. With others than the default, it
// passes only [VerifyingKey.VerifyWith] with the matching options: not Verify, the command or the
// Solidity verifier. A gnark circuit that verifies a PLONK proof needs such a one, made with
// GetNativeProverOptions of gnark's std/recursion/plonk.
//
// A Groth16 proof depends on a hash only if its circuit has lookups. The default is then Keccak-256, as
// in the Solidity verifier, and a gnark circuit needs GetNativeProverOptions of std/recursion/groth16.
func (pk *ProvingKey) ProveWith(ctx context.Context, w *Witness, options ...gnarkbackend.ProverOption) (*Proof, error) {
	w, err := pk.ownWitness(ctx, w)
	if err != nil {
		return nil, err
	}
	matched, err := backend.OptionsOf(pk.verifying.key, options)
	if err != nil {
		return nil, err
	}
	progress.Step(pk.circuit.options.reporting(ctx), "proving")
	var proof *Proof
	err = await(ctx, func() (err error) {
		if pk.imported != nil { // gnark's options change nothing about a Groth16 proof without lookups
			proof, err = pk.proveImported(ctx, w)
		} else {
			proof, err = pk.proveWithGnark(w, matched)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return proof, nil
}

// proveWithGnark returns a proof that has been verified.
func (pk *ProvingKey) proveWithGnark(w *Witness, options backend.Options) (*Proof, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	systems, err := pk.circuit.target.Load()
	if err != nil {
		return nil, err
	}
	made, err := pk.key.Prove(systems.Assign(w.source.Assignment), options.Prover...)
	if errors.Is(err, backend.ErrUnsatisfied) {
		return nil, &FalseError{err}
	}
	if err != nil {
		return nil, err
	}
	// With a bad key gnark gives a bad proof and no error. The statement is true, so this is no FalseError.
	proof := &Proof{made}
	if pk.verifying.VerifyWith(w.Public(), proof, options.Verifier...) != nil {
		return nil, errors.New("the proving key gave a proof that does not verify, so it is damaged; " +
			"copy or make it again")
	}
	return proof, nil
}

// await runs work that takes no context, and stops waiting for it when ctx ends. Under [Limiter.Do],
// the work keeps the slot until it is over.
func await(ctx context.Context, work func() error) error {
	leave, err := joinSlot(ctx)
	if err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() {
		err := work()
		leave()
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
