package syntax_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

// TestGroupingIsThatOfCircom has circom assert that each expression equals its grouped form, for several operands.
func TestGroupingIsThatOfCircom(t *testing.T) {
	peer := circompeer.New(t)
	compile := func(all []grouping) error {
		var source strings.Builder
		source.WriteString("pragma circom 2.2.0;\nfunction compare(a, b, c) {\n")
		for _, g := range all {
			fmt.Fprintf(&source, "if (%s) { assert((%s) == %s); }\n", whenDefined(g), g.plain, g.grouped)
		}
		source.WriteString(`return 0; }
			template T() {
				_ = compare(7, 6, 2) + compare(2, 9, 3) + compare(1, 1, 1) + compare(0, 2, 1) + compare(5, 2, 2);
				_ = compare(1, 0, 0) + compare(0, 0, 0) + compare(3, 1, 0) + compare(0, 0, 2);
			}
			component main = T();`)
		program := circompeer.Program{Path: filepath.Join(t.TempDir(), "t.circom"), NoWitnesses: true}
		require.NoError(t, os.WriteFile(program.Path, []byte(source.String()), 0o600))
		_, err := peer.Compile(t.Context(), program, t.TempDir())
		return err
	}
	require.NoError(t, compile(groupings()))
	require.ErrorContains(t, compile([]grouping{{"a ** b ** c", "(a ** (b ** c))"}}), "False assert")
}

// whenDefined returns the condition under which circom can compute an expression: it refuses a division by 0, and a
// shift by a huge number. For the same reason, c divides b in all the operands above.
func whenDefined(g grouping) string {
	divides, shifts := strings.ContainsAny(g.plain, `/\%`), strings.Contains(g.plain, "<<") || strings.Contains(g.plain, ">>")
	switch {
	case shifts && strings.Contains(g.plain, "~b"):
		return "0"
	case divides && strings.Contains(g.plain, "!b"):
		return "b == 0"
	case divides:
		return "b * c != 0"
	}
	return "1"
}
