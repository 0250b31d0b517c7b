package circuits_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/llzkc/llzkc/circuits"
)

type batchResult struct {
	Line                   int
	Status, Error          string
	Outputs, Public, Proof json.RawMessage
}

type batchFixture struct {
	*testing.T
	key  *circuits.ProvingKey
	path string
}

func newBatch(t *testing.T, backend circuits.Backend) batchFixture {
	circuit, err := circuits.CompileFile(t.Context(), "testdata/square.llzk", circuits.Options{Backend: backend})
	require.NoError(t, err)
	key, _, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	return batchFixture{t, key, filepath.Join(t.TempDir(), "results.jsonl")}
}

// squares returns a line for each x that satisfies square.llzk.
func squares(xs ...int) (lines string) {
	for _, x := range xs {
		lines += fmt.Sprintf("[%d, %d, 0, 7]\n", x, x*x)
	}
	return lines
}

func (b batchFixture) run(inputs string) (circuits.BatchSummary, error) {
	return b.key.ProveBatch(b.Context(), "in", strings.NewReader(inputs), b.path, circuits.BatchOptions{Jobs: 3})
}

func (b batchFixture) requireRun(inputs string, want circuits.BatchSummary) {
	b.Helper()
	summary, err := b.run(inputs)
	require.NoError(b, err)
	require.Equal(b, want, summary)
}

func (b batchFixture) text() string {
	data, err := os.ReadFile(b.path)
	require.NoError(b, err)
	return string(data)
}

func (b batchFixture) write(text string) {
	require.NoError(b, os.WriteFile(b.path, []byte(text), 0o666))
}

// results returns the results by line, and requires that no line has two and that every proof holds.
func (b batchFixture) results() map[int]batchResult {
	results := map[int]batchResult{}
	for line := range strings.Lines(b.text()) {
		var result batchResult
		require.NoError(b, json.Unmarshal([]byte(line), &result))
		require.NotContains(b, results, result.Line)
		results[result.Line] = result
		if result.Status == "proved" {
			proof, err := circuits.ParseProof("proof", result.Proof)
			require.NoError(b, err)
			public, err := circuits.ParsePublic("public", result.Public)
			require.NoError(b, err)
			require.NoError(b, b.key.VerifyingKey().Verify(public, proof))
		}
	}
	return results
}

func TestBatchGoesOnPastBadInputs(t *testing.T) {
	inputs := squares(3) + "\n \t\n[987654, 1, 1, 1]\n[987654,[\n" + strings.Repeat("9", 2<<20) + "\n" +
		strings.Repeat(" ", 200_000) + `{"x": 5, "a": 20, "b": 5, "tag": 1}`
	for _, backend := range backends {
		b := newBatch(t, backend)
		b.requireRun(inputs, circuits.BatchSummary{Proved: 2, False: 1, Failed: 2})
		results, text := b.results(), b.text()
		require.Len(t, results, 5)
		require.JSONEq(t, `{"powers": [["3", "9"], ["27", "81"]], "double": "6"}`, string(results[1].Outputs))
		require.JSONEq(t, `["5", "25", "125", "625", "10", "20", "5", "1"]`, string(results[7].Public))
		require.Equal(t, "false", results[4].Status)
		require.Regexp(t, `^testdata/square.llzk:26:\d+: a constraint fails in main\n  constraint: main.x \* main.x == main.a \+ main.b$`, results[4].Error)
		require.Equal(t, batchResult{Line: 5, Status: "error", Error: "in:5:9: not valid JSON: the text is cut short or ends wrongly; a batch takes one whole input on each line"}, results[5])
		require.Contains(t, results[6].Error, "in:6:1: the line has more than")

		b.requireRun(inputs, circuits.BatchSummary{Proved: 2, False: 1, Failed: 2, Resumed: 5})
		require.Equal(t, text, b.text())
	}
}

func TestBatchEncodings(t *testing.T) {
	b, plain := newBatch(t, circuits.Groth16), squares(2)+"\n"+squares(3)
	b.requireRun(plain, circuits.BatchSummary{Proved: 2})
	windows := strings.ReplaceAll(plain, "\n", "\r\n")
	variants := []string{windows, "\uFEFF" + plain, strings.TrimSpace(plain), plain + "\r\n\n", "\uFEFF" + squares(2) + "\uFEFF\n\uFEFF" + squares(3)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		require.NoError(t, err)
		variants = append(variants, wide)
	}
	for _, inputs := range variants {
		b.requireRun(inputs, circuits.BatchSummary{Proved: 2, Resumed: 2})
	}
}

func TestBatchNamesLinesThatEndInCR(t *testing.T) {
	b := newBatch(t, circuits.Groth16)
	b.requireRun(strings.ReplaceAll(squares(2, 3), "\n", "\r"), circuits.BatchSummary{Failed: 1})
	require.Contains(t, b.results()[1].Error, "not in CR alone")
}

func TestBatchResumesFromAnyCut(t *testing.T) {
	b, inputs := newBatch(t, circuits.Groth16), squares(1, 2, 3)
	b.requireRun(inputs, circuits.BatchSummary{Proved: 3})
	whole := b.text()
	first := strings.IndexByte(whole, '\n') + 1
	for _, cut := range []int{0, 1, 8, 9, first - 2, first - 1, first, first + 3, len(whole) - 2, len(whole) - 1} {
		for _, zeros := range []string{"", "\x00\x00"} {
			kept := whole[:strings.LastIndexByte(whole[:cut+1], '\n')+1] // a result that lacks only its newline is whole
			b.write(whole[:cut] + zeros)
			b.requireRun(inputs, circuits.BatchSummary{Proved: 3, Resumed: strings.Count(kept, "\n")})
			require.True(t, strings.HasPrefix(b.text(), kept))
			require.Len(t, b.results(), 3)
		}
	}
}

func TestBatchResumesAfterAnEditor(t *testing.T) {
	b := newBatch(t, circuits.Groth16)
	b.requireRun(squares(1, 2), circuits.BatchSummary{Proved: 2})
	b.write("\uFEFF" + strings.ReplaceAll(b.text(), "\n", "\r\n\r\n") + ` {"line":3,"sta`)
	b.requireRun(squares(1, 2, 3), circuits.BatchSummary{Proved: 3, Resumed: 2})
	b.requireRun(squares(1, 2, 3), circuits.BatchSummary{Proved: 3, Resumed: 3})
}

func TestBatchFillsGapsAndTakesMoreInputs(t *testing.T) {
	b := newBatch(t, circuits.Groth16)
	b.requireRun("\n"+squares(2)+"\n"+squares(4), circuits.BatchSummary{Proved: 2})
	b.requireRun(squares(1, 2, 3, 4, 5), circuits.BatchSummary{Proved: 5, Resumed: 2})
	require.Len(t, b.results(), 5)
}

func TestBatchRefusesForeignResults(t *testing.T) {
	b, other := newBatch(t, circuits.Groth16), newBatch(t, circuits.Groth16)
	inputs := "\n" + squares(2) + "[]\n" + squares(4)
	b.requireRun(inputs, circuits.BatchSummary{Proved: 2, Failed: 1})
	other.requireRun(inputs, circuits.BatchSummary{Proved: 2, Failed: 1})
	good, results := b.text(), b.results()
	for _, test := range []struct{ inputs, results, want string }{
		{squares(1, 2) + "[]\n" + squares(5, 6), good + `{"line":9,`, "in:4: that input has other public values"},
		{squares(1, 2, 3, 4), good, `in:3: its status is "error", but that input gives "proved"`},
		{squares(1, 2) + "[]\n", good, "in:4: there is no input"},
		{"\n\n[]\n" + squares(4), good, "in:2: there is no input"},
		{inputs, other.text(), "other keys or for another circuit"},
		{inputs, strings.Replace(good, string(results[2].Proof), string(results[4].Proof), 1), "in:2: its proof does not verify"},
		{inputs, strings.Replace(good, `"double":"4"`, `"double":"5"`, 1), "other public values"},
		{inputs, good + good, "two results for line 2"},
		{inputs, `{"line":9,` + "\n" + good, "results.jsonl:1: this is not a result"},
		{inputs, inputs, "results.jsonl:2: this is not a result"},
		{inputs, "my notes", "not a result"},
		{inputs, `{"line":1}`, "not a result"},
		{inputs, strings.Repeat("x", 2<<20), "not a result"},
	} {
		b.write(test.results)
		_, err := b.run(test.inputs)
		require.ErrorContains(t, err, test.want)
		require.NotErrorAs(t, err, new(*circuits.FalseError))
		require.Equal(t, test.results, b.text())
	}
}

func TestBatchIsExclusiveAndCanBeCalledOff(t *testing.T) {
	b, inputs := newBatch(t, circuits.Groth16), squares(1, 2, 3, 4)
	ctx, cancel := context.WithCancel(t.Context())
	var second error
	_, err := b.key.ProveBatch(ctx, "in", strings.NewReader(inputs), b.path, circuits.BatchOptions{Jobs: 1, OnResult: func(int, error) {
		_, second = b.run(inputs)
		cancel()
	}})
	require.ErrorIs(t, err, context.Canceled)
	require.ErrorContains(t, second, "another batch is writing")
	b.requireRun(inputs, circuits.BatchSummary{Proved: 4, Resumed: 1})
}

func TestBatchKeepsItsProofsWhenReadingFails(t *testing.T) {
	b, broken := newBatch(t, circuits.Groth16), errors.New("broken")
	inputs := io.MultiReader(strings.NewReader(squares(1, 2)+"[3,"), iotest.ErrReader(broken))
	_, err := b.key.ProveBatch(t.Context(), "in", inputs, b.path, circuits.BatchOptions{})
	require.ErrorIs(t, err, broken)
	b.requireRun(squares(1, 2, 3), circuits.BatchSummary{Proved: 3, Resumed: 2})
}

func TestBatchStreams(t *testing.T) {
	b := newBatch(t, circuits.Groth16)
	line := strings.Repeat(" ", 100_000) + squares(3)
	inputs := bytes.NewReader([]byte(strings.Repeat(line, 10)))
	counted, ahead := &countingReader{Reader: inputs}, 0
	_, err := b.key.ProveBatch(t.Context(), "in", counted, b.path, circuits.BatchOptions{Jobs: 1, OnResult: func(number int, _ error) {
		ahead = max(ahead, int(counted.bytes.Load())/len(line)-number)
	}})
	require.NoError(t, err)
	require.LessOrEqual(t, ahead, 1)
}

type countingReader struct {
	io.Reader
	bytes atomic.Int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.bytes.Add(int64(n))
	return n, err
}

func TestEmptyBatchIsAnError(t *testing.T) {
	b := newBatch(t, circuits.Groth16)
	for _, inputs := range []string{"", "\n", " \t\r\n\r\n ", "\uFEFF", "\xff\xfe\r\x00\n\x00"} {
		_, err := b.run(inputs)
		require.ErrorContains(t, err, "in is empty")
		require.ErrorAs(t, err, new(*circuits.InputError))
		require.NoFileExists(t, b.path)
	}
}
