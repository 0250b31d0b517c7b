package testenv

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

// A CorpusCircuit is a circuit from the circom frontend, with what circom and snarkjs made of its source.
type CorpusCircuit struct {
	Name, Dir string
	Refused   bool // it must not compile
	O0, O2    int  // circom's rows
	Nonzeros  int  // at --O2
	Gates     int  // snarkjs's PLONK size
}

// Corpus lists the shared corpus.
func Corpus(t testing.TB) (corpus []CorpusCircuit) {
	t.Helper()
	file, err := os.Open(Shared(t, "corpus", "INDEX.tsv"))
	require.NoError(t, err)
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma, table.LazyQuotes = '\t', true
	records, err := table.ReadAll()
	require.NoError(t, err)
	require.Greater(t, len(records), 1)
	require.Equal(t, []string{"circuit", "O0", "O1", "O2", "O2_wires", "O2_nonzeros", "snarkjs_plonk"}, records[0][:7])
	for _, record := range records[1:] {
		count := func(column int) int {
			n, err := strconv.Atoi(record[column])
			require.NoError(t, err)
			return n
		}
		dir := Shared(t, "corpus", record[0])
		_, err := os.Stat(filepath.Join(dir, "error.txt"))
		corpus = append(corpus, CorpusCircuit{record[0], dir, err == nil, count(1), count(3), count(5), count(6)})
	}
	return corpus
}
