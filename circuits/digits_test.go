package circuits_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// A limb is an llzk.nondet with a weight, and with text that restricts %u to the values from low to high.
type limb struct {
	weight    *big.Int
	low, high int64
	check     string
}

const (
	asBit    = "%less = felt.sub %u, %one  %p = felt.mul %u, %less  constrain.eq %p, %zero : !f"
	asSquare = "%p = felt.mul %u, %u  constrain.eq %p, %u : !f"
	asRange  = `%above = bool.cmp ge(%u, %low)  constrain.eq %above, %true : i1
		%below = bool.cmp le(%u, %high)  constrain.eq %below, %true : i1`
	asTable = `%middle = felt.add %low, %one  %table = array.new %middle, %high, %low : <3 x !f>
		constrain.in %table, %u : !array.type<3 x !f>, !f`
)

// ofOneLimb matches the values that each limb has its own of.
var ofOneLimb = regexp.MustCompile(`%(u|low|high|weight|less|p|above|below|middle|table|term|at|out|gap)\b`)

// weightedSum returns a circuit that says scale*x = scale*sum, and that out[i] is limb i. The test gives the
// outputs, so the witness holds only if llzkc finds the same limbs.
func weightedSum(t *testing.T, limbs []limb, scale *big.Int) *circuits.Circuit {
	t.Helper()
	var body strings.Builder
	for i, l := range limbs {
		text := fmt.Sprintf(`%%u = llzk.nondet : !f
			%%low = felt.const %d  %%high = felt.const %d  %%weight = felt.const %d
			%s
			%%term = felt.mul %%u, %%weight  %%sum%d = felt.add %%sum%d, %%term
			%%at = arith.constant %d : index  %%out = array.read %%outs[%%at] : !outs, !f
			%%gap = felt.sub %%out, %%u
			`, l.low, l.high, l.weight, l.check, i+1, i, i)
		body.WriteString(ofOneLimb.ReplaceAllString(text, fmt.Sprintf("${0}_%d", i)))
	}
	// The solver could read the limbs off gap = 0. It cannot off gap * (sum + 2^200) = 0, with both factors open.
	far := new(big.Int).Lsh(big.NewInt(1), 200)
	fmt.Fprintf(&body, "%%far = felt.const %d  %%nonzero = felt.add %%sum%d, %%far\n", far, len(limbs))
	for i := range limbs {
		fmt.Fprintf(&body, "%%none%d = felt.mul %%gap_%[1]d, %%nonzero  constrain.eq %%none%[1]d, %%zero : !f\n", i)
	}
	source := fmt.Sprintf(`!f = !felt.type
		!outs = !array.type<%d x !f>
		module attributes {llzk.lang = "ACIR", llzk.main = !struct.type<@M>} { struct.def @M {
		struct.member @out : !outs {llzk.pub}
		function.def @compute(%%x: !f {function.arg_name = "x"}) -> !struct.type<@M> {
			%%self = struct.new : <@M>  function.return %%self : !struct.type<@M> }
		function.def @constrain(%%self: !struct.type<@M>, %%x: !f) attributes {function.allow_non_native_field_ops} {
			%%zero = felt.const 0  %%one = felt.const 1  %%true = arith.constant true  %%sum0 = felt.const 0
			%%outs = struct.readm %%self[@out] : <@M>, !outs
			%s
			%%scale = felt.const %d  %%left = felt.mul %%sum%[1]d, %%scale  %%right = felt.mul %%x, %%scale
			constrain.eq %%left, %%right : !f
			function.return } } }`, len(limbs), &body, scale)
	circuit, err := circuits.Compile(t.Context(), "sum.llzk", []byte(source), circuits.Options{Optimization: circuits.O0})
	require.NoError(t, err)
	return circuit
}

// solveSum gives the circuit the weighted sum of digits, plus excess.
func solveSum(t *testing.T, circuit *circuits.Circuit, limbs []limb, digits []int64, excess *big.Int) error {
	x := new(big.Int).Set(excess)
	for i, l := range limbs {
		x.Add(x, new(big.Int).Mul(l.weight, big.NewInt(digits[i])))
	}
	input := circuits.InputByName(map[string][]*big.Int{"x": {x}, "main.out": integers(digits...)})
	_, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{Reduce: true})
	return err
}

func TestLimbsOfAnyWidthAndOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 150 {
		var limbs []limb
		weight := big.NewInt(1 + rng.Int64N(3))
		for range 2 + rng.IntN(5) {
			low := rng.Int64N(2) * rng.Int64N(50)
			l := []limb{
				{nil, 0, 1, asBit}, {nil, 0, 1, asSquare}, {nil, low, low + 2, asTable},
				{nil, 0, 1<<(1+rng.IntN(32)) - 1, asRange}, {nil, low, low + 1 + rng.Int64N(1000), asRange},
			}[rng.IntN(5)]
			l.weight = new(big.Int).Mul(weight, big.NewInt(1-2*rng.Int64N(2)))
			limbs = append(limbs, l)
			weight = new(big.Int).Mul(weight, big.NewInt(l.high-l.low+1))
		}
		rng.Shuffle(len(limbs), func(i, j int) { limbs[i], limbs[j] = limbs[j], limbs[i] })
		scale := new(big.Int).Exp(big.NewInt(7), big.NewInt(rng.Int64N(2)*200), bn254Field(t).Prime())
		circuit := weightedSum(t, limbs, scale)
		for range 4 {
			var digits []int64
			for _, l := range limbs {
				digits = append(digits, []int64{l.low, l.high, l.low + rng.Int64N(l.high-l.low)}[rng.IntN(3)])
			}
			require.NoError(t, solveSum(t, circuit, limbs, digits, new(big.Int)), "%v %v", limbs, digits)
			// The limbs cover a stretch shorter than the next weight, so this is beyond them.
			err := solveSum(t, circuit, limbs, digits, weight)
			require.ErrorAs(t, err, new(*circuits.FalseError), "%v %v", limbs, digits)
			require.ErrorContains(t, err, "a constraint fails")
		}
	}
}

func TestDigitsOfAWholeFieldElementAreCanonical(t *testing.T) {
	prime := bn254Field(t).Prime()
	for _, width := range []int{1, 8} {
		var limbs []limb
		for shift := 0; shift < prime.BitLen(); shift += width {
			limbs = append(limbs, limb{new(big.Int).Lsh(big.NewInt(1), uint(shift)), 0, 1<<width - 1, asRange})
		}
		slices.Reverse(limbs)
		circuit := weightedSum(t, limbs, big.NewInt(1))
		for _, x := range []*big.Int{big.NewInt(5), new(big.Int).Rsh(prime, 1), new(big.Int).Sub(prime, big.NewInt(1))} {
			var digits []int64
			for _, l := range limbs {
				digit := new(big.Int).Quo(x, l.weight)
				digits = append(digits, digit.And(digit, big.NewInt(l.high)).Int64())
			}
			require.NoError(t, solveSum(t, circuit, limbs, digits, new(big.Int)), "%d in limbs of %d bits", x, width)
		}
	}
}

func TestSumsThatAreNoPositionalSystem(t *testing.T) {
	var limbs []limb
	for _, weight := range integers(3, 5, 7, 8) {
		limbs = append(limbs, limb{weight, 0, 1, asBit})
	}
	circuit := weightedSum(t, limbs, big.NewInt(1))
	require.NoError(t, solveSum(t, circuit, limbs, []int64{1, 0, 1, 0}, new(big.Int)), "10 is only 3 + 7")
	err := solveSum(t, circuit, limbs, []int64{1, 1, 0, 0}, new(big.Int))
	require.ErrorContains(t, err, "cannot solve for this llzk.nondet", "8 is 3 + 5 too")
	err = solveSum(t, circuit, limbs, []int64{1, 0, 0, 0}, big.NewInt(1))
	require.ErrorAs(t, err, new(*circuits.FalseError), "4 is no sum of the weights")
	require.ErrorContains(t, err, "a constraint fails")

	limbs[0].check = ""
	err = solveSum(t, weightedSum(t, limbs, big.NewInt(1)), limbs, []int64{1, 0, 1, 0}, new(big.Int))
	require.ErrorContains(t, err, "cannot solve for this llzk.nondet", "one limb has no range")
}
