package jsonscan_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/jsonscan"
)

func file(text string) jsonscan.File { return jsonscan.File{Name: "f.json", Text: []byte(text)} }

func TestScanningKeepsRepeatedKeysAndPositions(t *testing.T) {
	s := file(`{"a": [1, {"]": "\""}, []],` + "\n" + ` "\u0061": -2e3}`).ScanFrom(0)
	require.Equal(t, "an object", s.Kind())
	s.Enter()

	require.True(t, s.More())
	require.Equal(t, "a", string(s.Literal()))
	require.Equal(t, "an array", s.Kind())
	require.Equal(t, 3, s.ArrayLength())
	require.Equal(t, byte('1'), s.PeekInside())
	s.Skip()

	require.True(t, s.More())
	require.Equal(t, "a", string(s.Literal()))
	require.Equal(t, "a number", s.Kind())
	require.EqualError(t, s.Errorf(s.Offset, "here"), "f.json:2:12: here")
	require.Equal(t, "-2e3", string(s.Literal()))
	require.False(t, s.More())
}

func TestALiteralMayEndTheText(t *testing.T) {
	require.Equal(t, "42", string(file("42").ScanFrom(0).Literal()))
}

func TestSyntaxErrorsHaveAnOffset(t *testing.T) {
	for text, want := range map[string]int{"": 0, "x": 0, "[1,]": 3, "[1": 1, "[] []": 3} {
		offset, err := file(text).CheckSyntax()
		require.Error(t, err, text)
		require.Equal(t, want, offset, text)
	}
	_, err := file(" [1] ").CheckSyntax()
	require.NoError(t, err)
}
