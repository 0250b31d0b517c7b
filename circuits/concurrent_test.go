package circuits_test

import (
	"bytes"
	"math/big"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// A circuit from a file decodes its parts on first use, so the goroutines here race to that too.
func TestConcurrentProving(t *testing.T) {
	for _, backend := range backends {
		ctx := t.Context()
		compiled, err := circuits.CompileFile(ctx, "testdata/square.llzk", circuits.Options{Backend: backend})
		require.NoError(t, err)
		madeKey, verifyingKey, err := compiled.DevSetup(ctx)
		require.NoError(t, err)
		var circuitFile, keyFile bytes.Buffer
		require.NoError(t, compiled.Save(&circuitFile))
		require.NoError(t, madeKey.Save(&keyFile))

		circuit, err := circuits.Compile(ctx, "square.llzkc", circuitFile.Bytes(), circuits.Options{})
		require.NoError(t, err)
		openKey := sync.OnceValues(func() (*circuits.ProvingKey, error) { return circuit.OpenProvingKey("proving.key", keyFile.Bytes()) })
		// Values beyond a machine word live in pools, which goroutines must not share.
		power := func(x *big.Int, n int64) *big.Int { return new(big.Int).Exp(x, big.NewInt(n), nil) }
		input := func(x *big.Int) circuits.Input {
			return circuits.InputByPosition([]*big.Int{x}, []*big.Int{power(x, 2)}, integers(0), integers(7))
		}
		sharedX := big.NewInt(1 << 60)
		shared, err := circuit.Witness(ctx, input(sharedX), circuits.WitnessOptions{NoCheck: true})
		require.NoError(t, err)

		var group sync.WaitGroup
		for i := range int64(8) {
			group.Go(func() {
				x := big.NewInt(1<<61 + i)
				witness, err := circuit.Witness(ctx, input(x), circuits.WitnessOptions{NoCheck: i%2 == 0})
				if !assert.NoError(t, err) {
					return
				}
				if i < 3 {
					x, witness = sharedX, shared
				}
				key, err := openKey()
				if !assert.NoError(t, err) {
					return
				}
				proof, err := key.Prove(ctx, witness)
				assert.NoError(t, err)
				public := append([]*big.Int{x, power(x, 2), power(x, 3), power(x, 4), new(big.Int).Lsh(x, 1), power(x, 2)}, integers(0, 7)...)
				assert.NoError(t, verifyingKey.Verify(public, proof))
				assert.NoError(t, key.VerifyingKey().Verify(witness.Public(), proof))

				_, err = circuit.Witness(ctx, circuits.InputByPosition([]*big.Int{x}, integers(1), integers(1), integers(1)), circuits.WitnessOptions{})
				assert.ErrorAs(t, err, new(*circuits.FalseError))
			})
		}
		group.Wait()
	}
}
