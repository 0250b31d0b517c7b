package optimizer

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
)

// An example gives the numbers of products and of linear rows that a pass leaves.
type example struct {
	name             string
	prime            int64
	wires, rows      string
	products, linear int
}

// contradictory stands for the number of products if the pass must find a contradiction.
const contradictory = -1

type pass struct {
	name string
	run  func(*state)
	// The pass must change each of hits, and none of misses.
	hits, misses []example
}

func allPasses() []pass {
	return []pass{{
		"constants and copies", func(s *state) { s.eliminate(s.isConstantOrCopy) },
		[]example{
			{"constant factor", 5, "ab|k", "2k = 4; k*a = b", 0, 1},
			{"copy that shows late", 5, "ab|kx", "k = 1; k*a = x; x*x = b", 1, 0},
			{"zero factor", 5, "ab|k", "k = 0; k*a = b", 0, 1},
			{"two values", 5, "a|k", "k = 1; k = 2", contradictory, 0},
		}, []example{
			{"public constant", 7, "a|", "a = 6", 0, 1},
			{"public copy", 5, "ab|", "a = b", 0, 1},
			{"opposite", 5, "ab|x", "x = -a; x*x = b", 1, 1},
		},
	}, {
		"linear elimination", (*state).eliminateWhileItPays,
		[]example{
			{"sum", 5, "abc|x", "x = a+2b; x*x = c", 1, 0},
			{"repeated wire", 7, "ab|xy", "x = 2a; y = 3a; x+y = b", 0, 1},
			{"cancelled factor", 5, "ab|xy", "x = a+1; y = a-1; (x-y)*a = b", 0, 1},
			{"chain", 5, "ab|xyz", "x = a+1; y = x+a; z = y+2x; z*y = b", 1, 0},
			{"public rows stay", 5, "abc|", "a = b+1; b = 2c; a*a = c", 1, 2},
			{"public row twice", 5, "ab|", "a = 2b; 3a = 6b", 0, 1},
			{"public values differ", 5, "ab|", "a = b; a = b+1", contradictory, 0},
		}, []example{{"products", 5, "ab|x", "a*a = x; x*x = b", 2, 0}},
	}, {
		"elimination around bits", func(s *state) { s.eliminate(s.isCheapOrWithoutBits) },
		[]example{{"negation", 5, "ac|b", "bits a; b = 1-a; b*c = a", 2, 0}},
		[]example{{"packing", 7, "c|abx", "bits ab; x = a+2b; x*x = c", 3, 1}},
	}, {
		"equal products", func(s *state) {
			s.mergesProducts = true
			s.eliminate(func(pivot) bool { return false })
		},
		[]example{
			{"swapped", 5, "abcd|", "a*b = c; b*a = d", 1, 1},
			{"scaled and shifted", 7, "abc|d", "(a+1)*b = c; (3b+1)*(2a+5) = d", 1, 1},
			{"told apart by ratios", 5, "ab|cde", "(a+b)*a = c; (a+2b)*a = d; (2a+4b)*a = e", 2, 1},
			{"zero square", 5, "ab|", "(a+b+1)*(2a+2b+2) = 0", 0, 1},
			{"two values", 5, "ab|", "a*b = 1; a*b = 2", contradictory, 0},
		}, []example{
			{"other ratio", 5, "abcd|", "(a+b)*a = c; (a+2b)*a = d", 2, 0},
			{"one factor", 5, "abc|de", "a*b = d; a*c = e", 2, 0},
			{"two roots", 5, "a|", "a*(a+1) = 0", 1, 0},
			{"square of one", 5, "a|", "a*a = 1", 1, 0},
		},
	}, {
		"dependent products", (*state).cancelMonomials,
		[]example{
			{"distributed", 5, "abcdef|", "a*b = d; a*c = e; (a+2)*(b+2c+1) = f", 2, 1},
			{"square of a sum", 5, "ab|cdef", "a*a = c; b*b = d; a*b = e; (a+b)*(a+b) = f", 3, 1},
			{"implied", 5, "abc|de", "a*b = d; a*c = e; a*(b+c) = d+e", 2, 0},
		}, []example{
			{"monomial of its own", 5, "ab|cde", "a*a = c; b*b = d; (a+b)*(a+b) = e", 3, 0},
			{"independent", 5, "abc|de", "a*(b+c) = d; a*(b-c) = e", 2, 0},
		},
	}, {
		"shared factors", (*state).factorProducts,
		[]example{
			{"plain", 5, "abcd|t", "a*b = t; a*c = d-t", 1, 0},
			{"scaled and shifted", 5, "abcd|t", "b*(a+1) = 2t+a; (3a+1)*c = d+t", 1, 0},
			{"factors cancel", 5, "abd|t", "a*b = t; a*b = d+t", 0, 1},
		}, []example{
			{"public link", 5, "abcdt|", "a*b = t; a*c = d-t", 2, 0},
			{"third use", 5, "abcd|t", "a*b = t; a*c = d-t; t*t = b", 3, 0},
			{"link in a factor", 5, "abd|t", "a*b = t; a*t = d-t", 2, 0},
			{"no shared factor", 5, "abcd|t", "a*b = t; c*c = d-t", 2, 0},
		},
	}, {
		"unused wires", (*state).dropUnused,
		[]example{
			{"chain", 5, "a|xy", "a*a = x; x*x = y", 0, 0},
			{"zero product", 5, "ab|x", "(x+a)*b = 0", 0, 0},
			{"factor repeated", 5, "ab|x", "(x+a)*b = 2x+2a", 0, 0},
		}, []example{
			{"public", 5, "ab|", "a*a = b", 1, 0},
			{"inverse", 5, "a|x", "a*x = 1", 1, 0},
			{"square root", 5, "a|x", "x*x = a", 1, 0},
			{"factor shifted", 5, "a|x", "x*a = x+1", 1, 0},
			{"other factor repeated", 5, "a|x", "x*a = x+a", 1, 0},
			{"two uses", 5, "ab|x", "a*a = x; b*b = x", 2, 0},
		},
	}, {
		"implied bits", (*state).dropImpliedBooleans,
		[]example{
			{"and", 5, "abc|", "bits abc; a*b = c", 3, 0},
			{"xor in a circle", 5, "abc|", "bits abc; 2a*b = a+b-c; 2b*c = b+c-a; 2a*c = a+c-b", 5, 0},
			{"negation", 5, "ab|", "bits ab; a = 1-b", 1, 1},
			{"through another", 5, "abd|c", "bits abd; a*b = c; c*a = d", 4, 0},
		}, []example{
			{"sum", 5, "abc|", "bits abc; a+b = c", 3, 1},
			{"input is no bit", 5, "abc|", "bits ac; a*b = c", 3, 0},
			{"roots 0 and 2", 5, "abc|", "bits ac; b*(b-2) = 0; a*b = c", 4, 0},
			{"roots 1 and 2", 5, "abc|", "bits ac; (b-1)*(b-2) = 0; a*b = c", 4, 0},
			{"half", 5, "abc|", "bits abc; a*b = 2c", 4, 0},
		},
	}, {
		"sums of bits", (*state).splitBitSums,
		[]example{
			{"decomposed twice", 7, "ab|cdx", "bits abcd; x = a+2b; x = c+2d", 4, 3},
			{"sum decomposed twice", 13, "ab|cdxy", "bits abcd; x+y = a+2b; 2x+2y = 2c+4d", 4, 3},
			{"constant", 13, "abc|", "bits abc; a+2b+4c = 5", 3, 3},
			{"all set", 5, "abc|", "bits abc; a+b-c = 2", 3, 3},
			{"repacked", 31, "abc|defxy", "bits abcdef; x = a+2b; y = x+4c; y = d+2e+4f", 6, 5},
			{"out of range", 13, "ab|", "bits ab; a+2b = 4", contradictory, 0},
		}, []example{
			{"as long as the prime", 7, "abc|defx", "bits abcdef; x = a+2b+4c; x = d+2e+4f", 6, 2},
			{"zero or the prime", 7, "abcd|", "bits abcd; a+2b+2c+2d = 0", 4, 1},
			{"carry", 13, "ab|cd", "bits abcd; a+b = c+2d", 4, 1},
			{"no bit", 13, "ab|cd", "bits abc; a+2b = c+2d", 3, 1},
			{"other ratio", 13, "ab|cdxy", "bits abcd; x+y = a+2b; x+2y = c+2d", 4, 2},
		},
	}}
}

func TestEachPass(t *testing.T) {
	for _, pass := range allPasses() {
		for i, e := range append(pass.hits, pass.misses...) {
			t.Run(pass.name+"/"+e.name, func(t *testing.T) {
				source := parse(fieldOf(t, e.prime), e.wires, e.rows)
				before := solutions(t, source, labelsOf(source))
				require.LessOrEqual(t, len(before.points), maxPoints)
				s := newState(t.Context(), source, Options{Level: 2})
				pass.run(s)
				if e.products == contradictory {
					require.NoError(t, before.checkError(s.err))
					return
				}
				require.NoError(t, s.err)
				require.Equal(t, i < len(pass.hits), s.changes > 0, "whether it fires")
				after := snapshot(t, s)
				require.NoError(t, before.check(solutions(t, after, labelsOf(after)), int(s.fixed)), describe(after))
				require.Equal(t, e.products, countProducts(after), describe(after))
				require.Equal(t, e.linear, after.Len()-countProducts(after), describe(after))
			})
		}
	}
}

func TestCopiesKeepInputsIfAsked(t *testing.T) {
	source := parse(fieldOf(t, 5), "a|xyz", "x = z; z = y; z*y = a")
	source.PrivateInputs = 2
	for keep, want := range map[bool][]wire{false: {0, 1, 2}, true: {0, 1, 2, 3}} {
		after, err := Run(t.Context(), source, Options{Level: 1, KeepInputs: keep})
		require.NoError(t, err)
		require.Equal(t, want, after.Labels)
		require.Equal(t, len(want)-2, after.PrivateInputs)
		require.Equal(t, len(want)-2, after.Len())
	}
}

// A row that defines a public wire is never rewritten, so it must hold no private one.
func TestPivotIsPrivateWhateverItCosts(t *testing.T) {
	s := newState(t.Context(), parse(fieldOf(t, 5), "a|b", "a = 2b; bits b"), Options{Level: 2})
	s.isBit = s.explicitBits(nil)
	s.uses = []int32{0, math.MinInt32, math.MaxInt32}
	require.Equal(t, wire(2), s.choosePivot(s.rows[0].terms).Wire)
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	f, err := field.Named("bn254")
	require.NoError(t, err)
	_, err = Run(ctx, build(f, 100_000, forwardChain), Options{Level: 2})
	require.ErrorIs(t, err, context.Canceled)
}
