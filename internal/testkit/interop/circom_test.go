package interop_test

// These tests compare llzkc with circom on other people's circuits, which come from the pinned npm packages. They
// leave out none of circomlib's test circuits. LLZKC_CIRCOM may name a native circom, which is faster.

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A recipe says how to make inputs for a circuit.
type recipe struct {
	// bits is the size of the random values for the signals that give does not set.
	bits int
	// give, if set, returns the signals that cannot be random in a valid input. Its round counts from 0.
	give func(m *maker, round int) signals
	// spoil, if set, names a signal that makes a valid input false when its first element grows by 2^250.
	spoil string
}

// validInputs is how many valid inputs each circuit gets.
const validInputs = 3

// mainFile writes a program that includes a file and has the given main component.
func mainFile(t *testing.T, include, main string, includeDirs ...string) circompeer.Program {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.circom")
	source := fmt.Sprintf("pragma circom 2.1.6;\ninclude %q;\ncomponent main %s;\n", include, main)
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return circompeer.Program{Path: path, IncludeDirs: includeDirs}
}

// requireAgreement requires that circom and llzkc make the same system of a program, and the same witnesses,
// and that the LLZK which llzkc writes for it gives that system again.
func requireAgreement(t *testing.T, peer *circompeer.Peer, program circompeer.Program, inputs recipe) {
	t.Helper()
	theirs, err := peer.Compile(t.Context(), program, t.TempDir())
	require.NoError(t, err)
	circuit, err := circuits.CompileFile(t.Context(), program.Path, program.Options())
	require.NoError(t, err)
	require.NoError(t, theirs.Compare(circuit))
	require.NoError(t, circompeer.CheckLLZK(t.Context(), circuit))

	m := newMaker(t)
	passes := func(given signals) bool {
		passed, err := theirs.CompareWitness(t.Context(), circuit, given.json(circuit))
		require.NoError(t, err)
		return passed
	}
	for round := range validInputs {
		require.True(t, passes(m.valid(circuit, inputs, round)), "both fail on valid input %d", round)
	}
	if inputs.spoil != "" {
		require.False(t, passes(m.spoiled(circuit, inputs)), "both pass with a wrong %s", inputs.spoil)
	}
	// These need not be valid. They reach divisions by zero, and comparisons and shifts of negative numbers.
	passes(m.random(circuit, 0))
	passes(m.random(circuit, elementBits))
}

func TestCircomAgreesOnRealCircuits(t *testing.T) {
	testenv.NPM(t)
	t.Parallel()
	peer := circompeer.New(t)
	t.Run("zk-email's RSA", func(t *testing.T) {
		t.Parallel()
		main := fmt.Sprintf("{public [modulus]} = RSAVerifier65537(%d, %d)", rsaChunkBits, rsaChunks)
		program := mainFile(t, "@zk-email/circuits/lib/rsa.circom", main, testenv.NPM(t))
		requireAgreement(t, peer, program, recipe{give: (*maker).rsaSignature, spoil: "signature"})
	})
	t.Run("Semaphore", func(t *testing.T) {
		t.Parallel()
		program := mainFile(t, "semaphore.circom", "{public [message, scope]} = Semaphore(20)",
			testenv.NPM(t, "@semaphore-protocol", "circuits", "src"),
			testenv.NPM(t, "@zk-kit", "binary-merkle-root.circom", "src"),
			testenv.NPM(t, "circomlib", "circuits"))
		member := func(m *maker, round int) signals {
			return signals{"merkleProofLength": small(10 * int64(round)), "merkleProofIndex": one(m.integer(20))}
		}
		requireAgreement(t, peer, program, recipe{bits: scalarBits, give: member, spoil: "merkleProofIndex"})
	})
	t.Run("circomlib", func(t *testing.T) {
		t.Parallel()
		testCircomlib(t, peer)
	})
}
