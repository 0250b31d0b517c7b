package circuits_test

import (
	"bytes"
	"io"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/plonk"
	"github.com/consensys/gnark/backend/witness"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A factoring is a proof that 35 is 5 times 7, with all that led to it.
type factoring struct {
	circuit *circuits.Circuit
	witness *circuits.Witness
	pk      *circuits.ProvingKey
	vk      *circuits.VerifyingKey
	proof   *circuits.Proof
}

func proveFactoring(t *testing.T, opts circuits.Options) (f factoring) {
	t.Helper()
	var err error
	f.circuit, err = circuits.CompileFile(t.Context(), testenv.Root("cmd", "llzkc", "testdata", "product.llzk"), opts)
	require.NoError(t, err)
	f.witness, err = f.circuit.Witness(t.Context(), circuits.InputJSON("input", []byte(`[35, [5, 7]]`)), circuits.WitnessOptions{})
	require.NoError(t, err)
	f.pk, f.vk, err = f.circuit.DevSetup(t.Context())
	require.NoError(t, err)
	f.proof, err = f.pk.Prove(t.Context(), f.witness)
	require.NoError(t, err)
	return f
}

func readBack[T io.ReaderFrom](t *testing.T, target T, write func(io.Writer) error) T {
	t.Helper()
	var buffer bytes.Buffer
	require.NoError(t, write(&buffer))
	_, err := target.ReadFrom(&buffer)
	require.NoError(t, err)
	require.Zero(t, buffer.Len())
	return target
}

func TestGnarkAloneProvesFromTheExports(t *testing.T) {
	for _, backend := range backends {
		f := proveFactoring(t, circuits.Options{Backend: backend})
		var saved bytes.Buffer
		require.NoError(t, f.pk.Save(&saved))
		key, err := f.circuit.OpenProvingKey("key", saved.Bytes())
		require.NoError(t, err)
		system, err := f.circuit.Gnark()
		require.NoError(t, err)
		writeSystem := func(w io.Writer) error { _, err := system.WriteTo(w); return err }
		full, err := f.witness.Gnark()
		require.NoError(t, err)
		public, err := witness.New(ecc.BN254.ScalarField())
		require.NoError(t, err)
		values := make(chan any, 2)
		values <- 2
		values <- 35
		close(values)
		require.NoError(t, public.Fill(2, 0, values))

		if backend == circuits.Groth16 {
			proof, err := groth16.Prove(readBack(t, groth16.NewCS(ecc.BN254), writeSystem), readBack(t, groth16.NewProvingKey(ecc.BN254), key.WriteGnark), full)
			require.NoError(t, err)
			require.NoError(t, groth16.Verify(proof, readBack(t, groth16.NewVerifyingKey(ecc.BN254), key.VerifyingKey().WriteGnark), public))
		} else {
			proof, err := plonk.Prove(readBack(t, plonk.NewCS(ecc.BN254), writeSystem), readBack(t, plonk.NewProvingKey(ecc.BN254), key.WriteGnark), full)
			require.NoError(t, err)
			require.NoError(t, plonk.Verify(proof, readBack(t, plonk.NewVerifyingKey(ecc.BN254), key.VerifyingKey().WriteGnark), public))
		}

		unchecked, err := f.circuit.Witness(t.Context(), circuits.InputJSON("input", []byte(`[36, [5, 7]]`)), circuits.WitnessOptions{NoCheck: true})
		require.NoError(t, err)
		_, err = unchecked.Gnark()
		require.ErrorAs(t, err, new(*circuits.FalseError))
	}
}

// gnark negates the points of a Groth16 key in place while it writes the contract.
func TestExportingLeavesTheKeyUsable(t *testing.T) {
	f := proveFactoring(t, circuits.Options{})
	reader, writer := io.Pipe()
	var exporting sync.WaitGroup
	exporting.Go(func() { writer.CloseWithError(f.vk.WriteSolidity(writer)) })
	_, err := io.CopyN(io.Discard, reader, 1000)
	assert.NoError(t, err)
	assert.NoError(t, f.vk.Verify(f.witness.Public(), f.proof))
	_, err = io.Copy(io.Discard, reader)
	assert.NoError(t, err)
	exporting.Wait()
}

func TestSolidityRefusals(t *testing.T) {
	f := proveFactoring(t, circuits.Options{Field: "bls12377"})
	var source strings.Builder
	require.ErrorContains(t, f.vk.WriteSolidity(&source), "only for BN254 and BLS12-381")
	require.Empty(t, source.String())
	_, err := circuits.Calldata(f.witness.Public(), f.proof)
	require.ErrorContains(t, err, "only for BN254 and BLS12-381")

	f = proveFactoring(t, circuits.Options{Field: "bls12381"})
	require.ErrorContains(t, f.vk.WriteSolidityWith(&source, circuits.SnarkjsABI), "a coordinate of BLS12-381 does not fit")
	require.Empty(t, source.String())
	_, err = circuits.CalldataWith(f.witness.Public(), f.proof, circuits.SnarkjsABI)
	require.ErrorContains(t, err, "a coordinate of BLS12-381 does not fit")

	f = proveFactoring(t, circuits.Options{})
	for _, x := range []*big.Int{nil, big.NewInt(-1), ecc.BN254.ScalarField()} {
		_, err = circuits.Calldata([]*big.Int{x}, f.proof)
		require.ErrorAs(t, err, new(*circuits.InputError))
	}
	_, err = circuits.Calldata(nil, f.proof)
	require.ErrorContains(t, err, "at least one public value")
	_, err = circuits.Calldata(nil, nil)
	require.ErrorContains(t, err, "the proof is empty")
	empty := new(circuits.VerifyingKey)
	require.ErrorContains(t, empty.WriteSolidity(&source), "key is empty")
	require.ErrorContains(t, empty.WriteGnark(&source), "key is empty")
	require.ErrorContains(t, empty.Verify(nil, f.proof), "key is empty")
}
