package circuits_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

const (
	// quickRows is the size of the largest circuits that are tested without LLZKC_LONG_TESTS.
	quickRows = 40_000
	// provedRows is the size of the largest circuits that LLZKC_PROVE_ALL proves.
	provedRows = 20_000
)

// A corpusEntry is a circuit from the circom frontend, with what circom itself made of the source.
type corpusEntry struct {
	folder
	name string
	rows int // circom's count at --O0
}

func readCorpus(t *testing.T) []corpusEntry {
	var corpus []corpusEntry
	for _, circuit := range testenv.Corpus(t) {
		corpus = append(corpus, corpusEntry{folder(circuit.Dir), circuit.Name, circuit.O0})
	}
	return corpus
}

// unfilledRows returns the number of rows that a circuit has beyond circom's. The frontend
// constrains every slot of a component array, while circom skips those that the source never fills.
func unfilledRows(name string) int {
	const (
		switcher = 3            // aux, outL and outR
		maximum  = switcher     // Max(n) has n+1 switchers and leaves the first unfilled
		argMax   = 2 * switcher // ArgMax(n) has two such arrays
	)
	switch name {
	case "Max_test":
		return maximum
	case "GlobalMaxPooling2D_test":
		return 3 * maximum // one for each channel
	case "MaxPooling2D_stride_test":
		return 3 * 3 * 3 * maximum // one for each output
	case "mnist_test", "mnist_convnet_test", "mnist_latest_test", "mnist_latest_precision_test":
		return argMax
	case "test_secp256k1_poc":
		return 182 + 1 // CheckCarryToZero fills five of its six Num2Bits(182): the bits, and their sum
	}
	return 0
}

func TestCorpus(t *testing.T) {
	for _, entry := range readCorpus(t) {
		if entry.has("error.txt") {
			continue
		}
		t.Run(entry.name, func(t *testing.T) {
			if entry.rows <= quickRows {
				t.Parallel() // the others take turns, to bound the memory
			} else if !testenv.Long() {
				t.Skip("set LLZKC_LONG_TESTS=1 for the large circuits")
			}
			circuit := entry.compile(t, circuits.Options{Optimization: circuits.O0})
			entry.checkWitnesses(t, circuit)
			require.Equal(t, entry.rows+unfilledRows(entry.name), circuit.Size().Constraints, "rows at -O 0")
		})
	}
}

// Witness.Gnark checks the rows that are proved, and each query.
func TestCorpusWitnessesSatisfyTheLookups(t *testing.T) {
	withLookups := 0
	for _, entry := range readCorpus(t) {
		if entry.rows > provedRows || !entry.has("output.json") || entry.has("error.txt") {
			continue
		}
		circuit := entry.compile(t, circuits.Options{Lookups: true})
		if circuit.HasLookups() {
			withLookups++
			_, err := entry.witness(t, circuit, "input.json").Gnark()
			require.NoError(t, err, entry.name)
		}
	}
	require.Positive(t, withLookups)
}

// The frontend gives a circom variable and the input that it copies one value, so a write to the
// variable changes the input. The meaning of the source is lost.
func TestCorpusRefusesWriteToArgument(t *testing.T) {
	aes := folder(testenv.Shared(t, "corpus", "aes_256_ctr_test"))
	before, line := aes.refusal(t, circuits.Options{}, "an argument is read-only")
	require.Contains(t, line, "array.write %arg2[")
	function := before[strings.LastIndex(before, "function.def"):]
	require.Regexp(t, `^function.def @constrain\(%arg0: !struct.type<@AES256CTR_8::.*, %arg2: `, function)
}

func TestCorpusProofs(t *testing.T) {
	sample := []string{
		"babycheck_test",    // no public wires
		"utils_isExpirable", // one row, and none once optimized
		"main",              // a public input
		"tranpose_test",     // linear rows only
		"lessthan", "mimc_test", "test_bigmod_22",
	}
	all := os.Getenv("LLZKC_PROVE_ALL") != ""
	corpus := slices.DeleteFunc(readCorpus(t), func(entry corpusEntry) bool {
		return entry.rows > provedRows || !all && !slices.Contains(sample, entry.name)
	})
	require.GreaterOrEqual(t, len(corpus), len(sample))
	for _, entry := range corpus {
		for _, backend := range backends {
			t.Run(entry.name+"/"+string(backend), func(t *testing.T) {
				t.Parallel()
				entry.checkProof(t, entry.compile(t, circuits.Options{Backend: backend}))
			})
		}
	}
}
