package optimizer

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
)

// Each case has the rows that prices lead to, and those of the first revision, which has none.
func TestWhatPricesChange(t *testing.T) {
	const bitB = "b * (b - 1) == 0"
	for name, test := range map[string]struct {
		opts         Options
		wires, rows  string
		want, before []string
	}{
		"a bit that must enter B is cheaper there than another wire": {
			Options{Level: 1}, "o|bcx", "bits b; c = 1-b; c*x = o",
			[]string{bitB, "-b - c + 1 == 0", "x * c == o"},
			[]string{bitB, "-b - c + 1 == 0", "c * x == o"},
		},
		"a public wire is in A anyway": {
			Options{Level: 1}, "po|x", "x*p = o", []string{"p * x == o"}, []string{"x * p == o"},
		},
		"a full wire goes, and not a bit": {
			Options{Level: 2}, "pqr|bx", "bits b; x = p+q+b; p*q = x+r; q*r = x; p*r = 2x+q",
			[]string{bitB, "p * q == p + q + r + b", "r * q == p + q + b", "p * r == 2*p + 3*q + 2*b"},
			[]string{"(-p - q + x) * (-p - q + x - 1) == 0", "p * q == r + x", "r * q == x", "r * p == q + 2*x"},
		},
		"a public wire in B is not replaced by others": {
			Options{Level: 2}, "abs|x", "s = 2a+2b; s*s = 4; a*x = 1; b*x = 2; x*x = a+b",
			[]string{"2*a + 2*b - s == 0", "s * s == 4", "a * x == 1", "b * x == 2", "x * x == a + b"},
			[]string{
				"2*a + 2*b - s == 0", "(2*a + 2*b) * (2*a + 2*b) == 4", "a * x == 1", "b * x == 2", "x * x == a + b",
			},
		},
		"an equal product stays if it is fewer gates": {
			Options{Level: 2, Gates: true}, "abcd|", "a*b = c; (a+1)*(b+1) = d",
			[]string{"a * b == c", "(a + 1) * (b + 1) == d"},
			[]string{"a * b == c", "a + b + c - d + 1 == 0"},
		},
		"a dependent product stays if it is fewer gates": {
			Options{Level: 2, Gates: true}, "abcdef|", "a*b = d; a*c = e; (a+1)*(b+c) = f",
			[]string{"b * a == d", "c * a == e", "(b + c) * (a + 1) == f"},
			[]string{"b * a == d", "c * a == e", "b + c + d + e - f == 0"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for number, want := range map[revision.Number][]string{revision.Latest: test.want, revision.First: test.before} {
				test.opts.Revision = number
				optimized, err := Run(t.Context(), parse(fieldOf(t, 101), test.wires, test.rows), test.opts)
				require.NoError(t, err)
				require.Equal(t, want, spellRows(optimized, test.wires), "revision %d", number)
			}
		})
	}
}

// The second product equals the first but for a shift. As a linear row it would repeat the C of the first.
func TestOnlyAShortSumIsCopiedIntoAnEqualProduct(t *testing.T) {
	for terms, isCopied := range map[int]bool{30: true, 300: false} {
		w, inputs := newWorkshop(t, 1, 0, 2+terms)
		x, y := inputs[0], inputs[1]
		w.Append(r1cs.Row{A: r1cs.Alone(x), B: r1cs.Alone(y), C: w.plain(inputs[2:]...)}, r1cs.Origin{})
		w.product(w.plain(x, r1cs.One), r1cs.Alone(y))
		s := newState(t.Context(), w.System, Options{Level: 2})
		require.Equal(t, isCopied, s.subtractProduct(1, 0), "%d terms", terms)
	}
}

// Each square equals the first, so its wire becomes a copy of that one's. Were those uses not counted, a long sum
// for that wire would seem to be used once, and be copied into all the products.
func TestUsesOfMergedProductsAreCounted(t *testing.T) {
	const n = 50
	w, inputs := newWorkshop(t, 1, n, n+1)
	for _, input := range inputs[:n] {
		w.publish(w.product(r1cs.Alone(w.square(inputs[n])), r1cs.Alone(input)))
	}
	s := newState(t.Context(), w.System, Options{Level: 2, Gates: true})
	s.mergesProducts = true
	s.eliminate(s.isWorthwhile)
	estimated := slices.Clone(s.uses)
	s.countUses()
	for x, exact := range s.uses {
		require.GreaterOrEqual(t, estimated[x], exact, "wire %d", x)
	}
}

// Two sums have most terms in common, and each has a product's result that it could be solved for.
func TestSumsWithCommonPartsStayLinearForGates(t *testing.T) {
	const n = 20
	w, inputs := newWorkshop(t, 1, 2, n)
	for _, x := range inputs {
		w.Append(r1cs.Row{A: r1cs.Alone(x), B: r1cs.Alone(x), C: constantTerm(w.Pool.Mul(w.values[x], w.values[x]))}, r1cs.Origin{})
	}
	for i := range 2 {
		w.publish(w.sum(w.plain(append(inputs[:n:n], w.product(r1cs.Alone(inputs[i]), r1cs.Alone(inputs[2])))...)))
	}
	for number, linearRows := range map[revision.Number]int{revision.Latest: 2, revision.First: 0} {
		rows := w.optimize(t, Options{Level: 2, Gates: true, Revision: number})
		require.Equal(t, linearRows, rows.Len()-countProducts(rows), "revision %d", number)
	}
}

func TestInputIsNotReplacedByItsBits(t *testing.T) {
	for inputs, staysAWire := range map[int]bool{0: false, 1: true} {
		source := parse(fieldOf(t, 101), "pq|xabc", "bits abc; x = a+2b+8c; x*x = p; x*p = q")
		source.PrivateInputs = inputs
		optimized, err := Run(t.Context(), source, Options{Level: 2})
		require.NoError(t, err)
		require.Equal(t, staysAWire, slices.Contains(optimized.Labels, 3))
	}
}

// Once s is gone, a and b are in both factors. So t can then go for nothing.
func TestWiresThatEnteredAFactorArePaidForOnce(t *testing.T) {
	source := parse(fieldOf(t, 101), "abpq|st", "s = a+b; t = a+2b; s*s = p; t*t = q")
	s := newState(t.Context(), source, Options{Level: 2})
	s.placeWires()
	var gains []bool
	s.eliminate(func(p pivot) bool {
		gains = append(gains, p.loss < 0)
		return true
	})
	require.Equal(t, []bool{false, true}, slices.Compact(gains))
}
