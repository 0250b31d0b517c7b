package batch_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/batch"
)

func FuzzLines(f *testing.F) {
	f.Add([]byte("{\"a\": 1}\r\n\n \t\n[2]"), uint16(100))
	f.Add(append(bytes.Repeat([]byte("1"), 5000), "\n[2]\n"...), uint16(4500))
	f.Fuzz(func(t *testing.T, data []byte, limit uint16) {
		want := bytes.SplitAfter(data, []byte("\n"))
		for line, err := range batch.Lines(bytes.NewReader(data), int(limit)) {
			require.NoError(t, err)
			text := want[line.Number-1]
			require.True(t, bytes.HasPrefix(data[line.Offset:], text))
			require.Equal(t, len(text) > int(limit), line.TooLong)
			require.True(t, line.TooLong || bytes.Equal(text, line.Text))
			want[line.Number-1] = nil
		}
		for _, skipped := range want {
			require.Empty(t, bytes.Trim(skipped, " \t\r\n\uFEFF"))
		}
	})
}

// FuzzResults demands that a file is refused and left alone, or keeps its results when one is added.
func FuzzResults(f *testing.F) {
	const first = `{"line":1,"status":"proved","key":"k","public":["1"],"proof":{}}`
	const second = `{"line":3,"status":"false","key":"k","error":"no"}`
	for _, seed := range []string{
		"", first + "\n" + second, "\uFEFF" + second + "\r\n\r\n" + first + "\r\n",
		first + "\n" + second[:20] + "\x00\x00", "notes\n",
	} {
		f.Add([]byte(seed))
	}
	path := filepath.Join(f.TempDir(), "results")
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, os.WriteFile(path, data, 0o600))
		results, err := batch.Open(path, "k", 1<<10)
		if err != nil {
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, string(data), string(after))
			return
		}
		want := earlier(t, results)
		added := batch.Result{Line: 1, Status: batch.Failed, Key: "k"}
		for want[added.Line].Line != 0 {
			added.Line++
		}
		want[added.Line] = added
		require.NoError(t, results.Repair())
		require.NoError(t, results.Append(added))
		require.NoError(t, results.Close())

		results, err = batch.Open(path, "k", 1<<10+len("\n"))
		require.NoError(t, err)
		defer results.Close()
		require.Equal(t, want, earlier(t, results))
	})
}

func earlier(t *testing.T, results *batch.Results) map[int]batch.Result {
	byLine := map[int]batch.Result{}
	for i := range results.Count() {
		result, err := results.Earlier(i)
		require.NoError(t, err)
		byLine[results.LineOf(i)] = result
	}
	return byLine
}
