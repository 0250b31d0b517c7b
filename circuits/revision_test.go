package circuits_test

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// frozenDigests reads what the first release gave: for each circuit, the start of its digest under
// each heading, such as "plonk_O2".
func frozenDigests(t *testing.T) (headings []string, byCircuit map[string][]string) {
	t.Helper()
	file, err := os.Open(testenv.Root("testdata", "revisions", "1.tsv"))
	require.NoError(t, err)
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	records, err := table.ReadAll()
	require.NoError(t, err)
	byCircuit = map[string][]string{}
	for _, record := range records[1:] {
		byCircuit[record[0]] = record[1:]
	}
	return records[0][1:], byCircuit
}

func checkFrozenDigest(t *testing.T, path, heading, want string) {
	t.Helper()
	backend, level, _ := strings.Cut(heading, "_O")
	opts := circuits.Options{Backend: circuits.Backend(backend), Optimization: circuits.Optimization(level), Revision: 1}
	circuit, err := circuits.CompileFile(t.Context(), path, opts)
	require.NoError(t, err)
	require.Equal(t, want, circuit.Digest()[:len(want)], "%s: keys from the first release would not fit", heading)
}

func TestRevisionOneKeepsTheDigestsOfTheProject(t *testing.T) {
	headings, digests := frozenDigests(t)
	require.Contains(t, digests, "examples/merkle/circuit.llzk")
	for name, frozen := range digests {
		if strings.HasPrefix(name, "corpus/") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i, heading := range headings {
				checkFrozenDigest(t, testenv.Root(name), heading, frozen[i])
			}
		})
	}
}

func TestRevisionOneKeepsTheDigestsOfTheCorpus(t *testing.T) {
	// Up to this size a circuit is tried at every level. Larger ones are tried at the default level.
	const smallRows = 2_000
	headings, digests := frozenDigests(t)
	for _, entry := range readCorpus(t) {
		if entry.has("error.txt") {
			continue
		}
		t.Run(entry.name, func(t *testing.T) {
			if entry.rows <= quickRows {
				t.Parallel()
			} else if !testenv.Long() {
				t.Skip("set LLZKC_LONG_TESTS=1 for the large circuits")
			}
			frozen := digests["corpus/"+entry.name]
			require.Len(t, frozen, len(headings))
			for i, heading := range headings {
				if entry.rows <= smallRows || strings.HasSuffix(heading, "_O2") {
					checkFrozenDigest(t, entry.path("circuit.llzk"), heading, frozen[i])
				}
			}
		})
	}
}

func TestUnknownRevisionIsRefused(t *testing.T) {
	for _, number := range []int{-1, 1000} {
		_, err := circuits.CompileFile(t.Context(), "testdata/square.llzk", circuits.Options{Revision: number})
		require.ErrorContains(t, err, "unknown revision")
	}
}
