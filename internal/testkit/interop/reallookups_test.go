package interop_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// Without lookups it has 185,000 rows.
func TestRSAWithLookups(t *testing.T) {
	main := fmt.Sprintf("{public [modulus]} = RSAVerifier65537(%d, %d)", rsaChunkBits, rsaChunks)
	program := mainFile(t, "@zk-email/circuits/lib/rsa.circom", main, testenv.NPM(t))
	t.Parallel()
	opts := circuits.Options{IncludeDirs: program.IncludeDirs, Lookups: true}
	circuit, err := circuits.CompileFile(t.Context(), program.Path, opts)
	require.NoError(t, err)
	require.LessOrEqual(t, circuit.Size().Constraints, 32_000)

	signature := newMaker(t).valid(circuit, recipe{give: (*maker).rsaSignature}, 0)
	w, err := circuit.Witness(t.Context(), circuits.InputJSON("input", signature.json(circuit)), circuits.WitnessOptions{})
	require.NoError(t, err)
	pk, vk, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	proof, err := pk.Prove(t.Context(), w)
	require.NoError(t, err)
	require.NoError(t, vk.Verify(w.Public(), proof))
}
