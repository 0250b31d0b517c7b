package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func TestSummaryBoundsTheInputs(t *testing.T) {
	circuit, err := circuits.CompileFile(t.Context(), "testdata/product.llzk", circuits.Options{})
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, summarize(circuit, 1).print(&text))
	require.Contains(t, text.String(), "inputs:\n  public   n\n  ... and 1 more;")
	require.NotContains(t, text.String(), "factors")
}
