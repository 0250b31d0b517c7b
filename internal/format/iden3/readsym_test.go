package iden3_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/llzkc/llzkc/internal/format/iden3"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const sampleSymbols = "1,1,1,main.out\n2,-1,1,main.in[0]\n3,2,0,main.c.x\n"

func TestReadSymbolsAsUsersSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleSymbols)
	require.NoError(t, err)
	want := []iden3.SymbolLine{
		{Label: 1, Wire: 1, Component: 1, Name: "main.out"},
		{Label: 2, Wire: iden3.NoWire, Component: 1, Name: "main.in[0]"},
		{Label: 3, Wire: 2, Component: 0, Name: "main.c.x"},
	}
	for name, text := range map[string]string{
		"clean":            sampleSymbols,
		"CRLF":             strings.ReplaceAll(sampleSymbols, "\n", "\r\n"),
		"blank lines":      "\n" + strings.ReplaceAll(sampleSymbols, "\n", "\n \n"),
		"no final newline": strings.TrimSpace(sampleSymbols),
		"spaces":           strings.ReplaceAll(sampleSymbols, ",", " , "),
		"byte-order mark":  "\ufeff" + sampleSymbols,
		"UTF-16":           utf16,
	} {
		got, err := iden3.ReadSymbols("c.sym", []byte(text))
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
		require.True(t, iden3.IsSymbols([]byte(text)), name)
	}
}

func TestReadSymbolsTakesTheAliasesOfCircom05(t *testing.T) {
	got, err := iden3.ReadSymbols("c.sym", []byte("3,1,1,main.c.x\n1,1,0,main.out\n"))
	require.NoError(t, err)
	require.Equal(t, []iden3.SymbolLine{
		{Label: 3, Wire: 1, Component: 1, Name: "main.c.x"},
		{Label: 1, Wire: 1, Component: 0, Name: "main.out"},
	}, got)
}

func TestReadSymbolsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                "c.sym: the file lists no signals",
		"1,1,0,main.a\n\n2,2":                "c.sym:3:3: the line has fewer than four fields",
		"x,1,0,main.a":                       "c.sym:1:1: the label is not a number from 0 to 2147483646",
		"1,-2,0,main.a":                      "c.sym:1:3: the wire is not a number from -1 to",
		"1,2147483648,0,main.a":              "c.sym:1:3: the wire is not a number",
		"1,1,-1,main.a":                      "c.sym:1:5: the component is not a number from 0",
		"1,1,0, \n":                          "c.sym:1:7: the name is missing",
		"1,1,0,main.a,b":                     "c.sym:1:7: the name has a comma or a control character",
		"1,1,0,main.\x1b[2J":                 "c.sym:1:7: the name has a comma or a control character",
		"\n" + sampleSymbols + sampleSymbols: "c.sym:5:1: label 1 is also on line 2",
	} {
		_, err := iden3.ReadSymbols("c.sym", []byte(text))
		require.ErrorContains(t, err, want, text)
	}
}

func TestIsSymbolsRefusesOtherFiles(t *testing.T) {
	for _, text := range []string{"", "1,2,3,4\n", `[1,2,3,"main"]`, "pragma circom 2.0.0;", "r1cs\x01\x00"} {
		require.False(t, iden3.IsSymbols([]byte(text)), text)
	}
}

// What is read must come back the same when it is written in the plainest form.
func FuzzReadSymbols(f *testing.F) {
	f.Add([]byte(sampleSymbols))
	f.Add([]byte("\xff\xfe2\x00,\x001\x00,\x000\x00,\x00a\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		symbols, err := iden3.ReadSymbols("c.sym", data)
		if err != nil {
			require.ErrorContains(t, err, "c.sym")
			return
		}
		var plain []byte
		for _, s := range symbols {
			plain = fmt.Appendf(plain, "%d,%d,%d,%s\n", s.Label, s.Wire, s.Component, s.Name)
		}
		again, err := iden3.ReadSymbols("c.sym", plain)
		require.NoError(t, err)
		require.Equal(t, symbols, again)
	})
}

func BenchmarkReadSymbols(b *testing.B) {
	var data []byte
	for i := range 1 << 20 {
		data = fmt.Appendf(data, "%d,%d,7,main.hashers[%d].rounds.state[%d]\n", i+1, i+1, i>>8, i&255)
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		_, err := iden3.ReadSymbols("c.sym", data)
		require.NoError(b, err)
	}
}
