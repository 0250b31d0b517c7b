package filekind_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/filekind"
)

func TestOf(t *testing.T) {
	for start, want := range map[string]filekind.Kind{
		"":                                   filekind.Unknown,
		"hello":                              filekind.Unknown,
		"\x00asm\x01\x00\x00\x00":            filekind.Wasm,
		"zkey\x01\x00\x00\x00":               filekind.Zkey,
		"ptau\x01\x00\x00\x00":               filekind.Ptau,
		"r1cs\x01\x00\x00\x00":               filekind.R1CS,
		"wtns\x02\x00\x00\x00":               filekind.Witness,
		"LLZKCIR\x00":                        filekind.CircuitFile,
		"LLZKKEY\x00":                        filekind.ProvingKey,
		"LLZKCER\x00":                        filekind.Ceremony,
		"\ufeff1,1,0,main.out\r\n":           filekind.Symbols,
		"\n{ \"a\": 1}":                      filekind.JSON,
		"\xff\xfe[\x001\x00]\x00":            filekind.JSON,
		"{-# dialect_resources":              filekind.Source,
		"pragma circom 2.0.0;":               filekind.Source,
		"module {}":                          filekind.Source,
		"ML\xefR":                            filekind.Source,
		"\n\n<!DOCTYPE html>":                filekind.WebPage,
		"<?xml version=\"1.0\"?><Error>":     filekind.WebPage,
		"version https://git-lfs.github.com": filekind.LFSPointer,
	} {
		require.Equal(t, want, filekind.Of([]byte(start)), "%q", start)
	}
}

func TestTheNameCountsOnlyWhereTheStartTellsNothing(t *testing.T) {
	for _, test := range []struct {
		name, start string
		place       filekind.Place
		want        string
	}{
		{"c.wasm", "module {}", filekind.AsCircuit, ""},
		{"c.sym", `{"a": 1}`, filekind.AsInput, ""},
		{"c.sym", `{a: 1}`, filekind.AsInput, ""},
		{"in.json", "// comment\n{}", filekind.AsInput, ""},
		{"c.ptau", "zkey", filekind.AsCircuit, ""},
		{"c.txt", "", filekind.AsCircuit, ""},
		{"c.sym", "1,x", filekind.AsNames, ""},
		{"c.zkey", "ptau", filekind.AsCircuit, "c.zkey: this is a .ptau file, not a circuit"},
		{"c.zkey", "", filekind.AsCircuit, "by its name this is a .zkey file, but it is empty"},
		{"c.ZKEY", "zk", filekind.AsCircuit, "by its name this is a .zkey file, but it is cut short"},
		{"c.zkey", "404: Not Found", filekind.AsCircuit, "but it does not start as one does"},
		{"c.wasm", "", filekind.AsCircuit, "by its name this is a .wasm file, not a circuit"},
		{"c.zkey", "<html>", filekind.AsCircuit, "this is a web page, not a circuit"},
	} {
		err := filekind.Refuse(test.name, []byte(test.start), test.place)
		if test.want == "" {
			require.NoError(t, err, test)
		} else {
			require.ErrorContains(t, err, test.want, test)
		}
	}
}

func TestPeekLeavesAllOfAFileToRead(t *testing.T) {
	text := "[" + strings.Repeat("1, ", filekind.StartBytes) + "1]"
	path := filepath.Join(t.TempDir(), "input")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	whole, err := filekind.Peek(path, file, filekind.AsInput)
	require.NoError(t, err)
	require.Same(t, file, whole)
	data, err := io.ReadAll(whole)
	require.NoError(t, err)
	require.Equal(t, text, string(data))
}

func TestPeekDoesNotWaitForTheSecondLineOfAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	_, err = w.WriteString("[1]\n")
	require.NoError(t, err)
	whole, err := filekind.Peek("pipe", r, filekind.AsBatch)
	require.NoError(t, err)
	_, err = w.WriteString("[2]\n")
	require.NoError(t, err)
	require.NoError(t, w.Close())
	data, err := io.ReadAll(whole)
	require.NoError(t, err)
	require.Equal(t, "[1]\n[2]\n", string(data))
}
