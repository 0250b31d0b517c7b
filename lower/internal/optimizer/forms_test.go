package optimizer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// spellRows takes the names of the source's wires as parse does.
func spellRows(s *r1cs.System, wires string) (rows []string) {
	names := "1" + strings.Replace(wires, "|", "", 1)
	speller := r1cs.Speller{Pool: s.Pool, Name: func(w wire) string { return string(names[s.Label(w)]) }}
	for i := range s.Len() {
		rows = append(rows, speller.Row(s.Row(i)))
	}
	return rows
}

// liveRows returns the rows of s as they stand, before finish would choose the order of their factors.
func liveRows(s *state) *r1cs.System {
	system := r1cs.NewSystem(s.source.Header, s.pool)
	system.Labels = s.labels
	for _, r := range s.live {
		system.Append(r.sides(), r1cs.Origin{})
	}
	return system
}

// These are the examples of docs/optimizer.md and of the comments. passes_test.go has many more, and compares their
// solutions instead of their form.
func TestWhatEachPassLeaves(t *testing.T) {
	passes := map[string]func(*state){"copies": func(*state) {}} // loading merges those
	for _, pass := range allPasses() {
		passes[pass.name] = pass.run
	}
	const bitA, bitB = "a * (a - 1) == 0", "b * (b - 1) == 0"
	for _, test := range []struct {
		pass, wires, rows string
		want              []string
	}{
		{"copies", "ab|x", "x = a; x*x = b", []string{"a * a == b"}},
		{"copies", "ab|", "b = a", []string{"a - b == 0"}},
		{"constants and copies", "ab|k", "k = 3; k*a = b", []string{"-3*a + b == 0"}},
		{"linear elimination", "abc|x", "x = a+2b; x*x = c", []string{"(a + 2*b) * (a + 2*b) == c"}},
		{"equal products", "ab|", "(a-b)*(a-b) = 0", []string{"a - b == 0"}},
		{"equal products", "abcd|", "a*b = c; (a+1)*b = d", []string{"a * b == c", "b + c - d == 0"}},
		{
			"dependent products", "abcdef|", "a*b = d; a*c = e; a*(b+c) = f",
			[]string{"a * b == d", "a * c == e", "d + e - f == 0"},
		},
		{"shared factors", "abcd|t", "a*b = t; a*c = d-t", []string{"a * (b + c) == d"}},
		{"unused wires", "ab|xy", "a*b = x; a*y = 1", []string{"a * y == 1"}},
		{"implied bits", "abc|", "bits abc; a*b = c", []string{bitA, bitB, "a * b == c"}},
		{
			"sums of bits", "ab|cdx", "bits abcd; x = a+2b; x = c+2d",
			[]string{
				bitA, bitB, "c * (c - 1) == 0", "d * (d - 1) == 0", "a + 2*b - x == 0", "a - c == 0", "b - d == 0",
			},
		},
	} {
		t.Run(test.pass, func(t *testing.T) {
			s := newState(t.Context(), parse(fieldOf(t, 101), test.wires, test.rows), Options{Level: 2})
			passes[test.pass](s)
			require.NoError(t, s.err)
			require.Equal(t, test.want, spellRows(liveRows(s), test.wires))
		})
	}
}

// This is the example of the package comment, with s for sum, c for copy and o for out.
func TestWhatEachLevelLeaves(t *testing.T) {
	const wires = "oab|sc"
	source := parse(fieldOf(t, 101), wires, "a+b = s; s = c; c*c = o")
	for level, want := range map[int][]string{
		1: {"-a - b + s == 0", "s * s == o"},
		2: {"(a + b) * (a + b) == o"},
	} {
		optimized, err := Run(t.Context(), source, Options{Level: level})
		require.NoError(t, err)
		require.Equal(t, want, spellRows(optimized, wires))
	}
}

func TestSharedFactorBecomesB(t *testing.T) {
	const wires = "abcde|"
	optimized, err := Run(t.Context(), parse(fieldOf(t, 101), wires, "a*b = d; a*c = e"), Options{Level: 1})
	require.NoError(t, err)
	require.Equal(t, []string{"b * a == d", "c * a == e"}, spellRows(optimized, wires))
}
