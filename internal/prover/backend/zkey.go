package backend

import (
	"context"
	"errors"

	"github.com/llzkc/llzkc/internal/format/zkey"
	"github.com/llzkc/llzkc/internal/snark"
)

// ZKey converts a Groth16 key on BN254 or BLS12-381 to the form of snarkjs. The result has the same wires, rows and
// verifying key, and no history of a ceremony. It reports its progress to ctx.
func (pk *ProvingKey) ZKey(ctx context.Context) (_ *zkey.Key, err error) {
	defer guard("converting the key", &err)
	if pk.circuit.Scheme() != snark.Groth16 {
		return nil, errors.New("only Groth16 keys can be written as a .zkey file: the PLONK of snarkjs is not gnark's")
	}
	if pk.circuit.hasCommitment() {
		return nil, errors.New("the key of a circuit with lookups cannot be written as a .zkey file: " +
			"its proofs have a commitment, which snarkjs lacks; compile and set up without lookups")
	}
	return zkey.FromGnark(ctx, pk.circuit.rows, pk.groth16, pk.verifying)
}
