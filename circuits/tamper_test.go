package circuits_test

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/circomgen"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// No signal here is constrained, so every tampering has a witness to look at.
const looseCircom = `pragma circom 2.2.0;
bus Point() { signal x; signal y[2]; }
template Scale(k) {
    signal input in;
    signal output out;
    out <-- k * in;
}
template Loose() {
    signal input a;
    signal output out;
    output Point() p;
    signal copy, constant, either, skipped, never, chain[3];
    copy <-- a;
    constant <-- 4;
    if (copy > 5) { either <-- 1; } else { either <-- 2; }
    if (a > 100) { skipped <-- 9; }
    chain[0] <-- constant + skipped;
    for (var i = 1; i < 3; i++) { chain[i] <-- chain[i - 1] + 1; }
    component same[2], mixed[2];
    for (var i = 0; i < 2; i++) {
        same[i] = Scale(10);
        same[i].in <-- a;
        mixed[i] = Scale(i + 2);
        mixed[i].in <-- either;
    }
    p.x <-- same[0].out;
    p.y[0] <-- p.x + 1;
    p.y[1] <-- same[1].out;
    out <-- mixed[0].out + mixed[1].out;
}
component main = Loose();
`

func compileText(t *testing.T, name, source string) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), name, []byte(source), circuits.Options{})
	require.NoError(t, err)
	return circuit
}

func jsonOf(text string) circuits.Input { return circuits.InputJSON("values", []byte(text)) }

func decimalSignals(w *circuits.Witness) map[string]string {
	signals := map[string]string{}
	for path, value := range w.Signals() {
		signals[path] = value.String()
	}
	return signals
}

// movedSignals spells the signals in which a tampered witness differs from the honest one, in the order of their paths.
func movedSignals(t *testing.T, circuit *circuits.Circuit, input, changes string) string {
	t.Helper()
	honest, err := circuit.Witness(t.Context(), jsonOf(input), circuits.WitnessOptions{})
	require.NoError(t, err)
	tampered, err := circuit.Tamper(t.Context(), jsonOf(input), jsonOf(changes), circuits.WitnessOptions{})
	require.NoError(t, err)
	before, after := decimalSignals(honest), decimalSignals(tampered)
	var moved []string
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if before[path] != after[path] {
			moved = append(moved, strings.TrimPrefix(path, "main.")+"="+after[path])
		}
	}
	return strings.Join(moved, " ")
}

func TestTamperingMovesWhatFollowsAndNothingElse(t *testing.T) {
	fromSource := compileText(t, "loose.circom", looseCircom)
	var printed strings.Builder
	require.NoError(t, fromSource.WriteLLZK(&printed))
	fromLLZK := compileText(t, "loose.llzk", printed.String())
	for changes, want := range map[string]string{
		`{}`:                                  "",
		`{"out": 7}`:                          "out=7",
		`{"main.out": "0x10"}`:                "out=16",
		`{"copy": 9}`:                         "copy=9 either=1 mixed[0].in=1 mixed[0].out=2 mixed[1].in=1 mixed[1].out=3 out=5",
		`{"copy": 9, "either": 2}`:            "copy=9",
		`{"constant": 0}`:                     "chain[0]=0 chain[1]=1 chain[2]=2 constant=0",
		`{"chain[1]": 0}`:                     "chain[1]=0 chain[2]=1",
		`{"chain": [4, 0, 6]}`:                "chain[1]=0",
		`{"skipped": 1}`:                      "chain[0]=5 chain[1]=6 chain[2]=7 skipped=1",
		`{"never": 1}`:                        "never=1",
		`{"same[1].in": 1}`:                   "p.y[1]=10 same[1].in=1 same[1].out=10",
		`{"same[0].out": 1}`:                  "p.x=1 p.y[0]=2 same[0].out=1",
		`{"mixed[1]": {"out": 0}}`:            "mixed[1].out=0 out=4",
		`{"p": {"x": 1}}`:                     "p.x=1 p.y[0]=2",
		`{"p.y": [1, 2]}`:                     "p.y[0]=1 p.y[1]=2",
		`{"a": 1, "same[0].in": 3}`:           "a=1 copy=1 p.y[1]=10 same[1].in=1 same[1].out=10",
		`{"mixed": [{"out": 1}, {"out": 2}]}`: "mixed[0].out=1 mixed[1].out=2 out=3",
		`{"same.out": [30, 0]}`:               "p.y[1]=0 same[1].out=0",
	} {
		t.Run(changes, func(t *testing.T) {
			assert.Equal(t, want, movedSignals(t, fromSource, `{"a": 3}`, changes))
			assert.Equal(t, want, movedSignals(t, fromLLZK, `{"a": 3}`, changes), "from LLZK")
		})
	}
}

func TestPathsThroughArraysOfBusesAndOfComponentsWithGaps(t *testing.T) {
	circuit := compileText(t, "c.circom", `pragma circom 2.2.0;
bus Pair() { signal x; signal y; }
template Plus(k) { signal input in; signal output out <-- in + k; }
template Main() {
    input Pair() given[2];
    output Pair() swapped[2];
    component sparse[3];
    for (var i = 0; i < 2; i++) {
        sparse[2 * i] = Plus(i);
        sparse[2 * i].in <-- given[i].y;
        swapped[i].x <-- sparse[2 * i].out;
        swapped[i].y <-- given[i].x;
    }
}
component main = Main();`)
	const input = `{"given": [1, 2, 3, 4]}`
	for changes, want := range map[string]string{
		`{"given[1]": {"x": 9}}`:            "given[1].x=9 swapped[1].y=9",
		`{"swapped[1]": [7, 8]}`:            "swapped[1].x=7 swapped[1].y=8",
		`{"swapped": [{"y": 7}, {"x": 8}]}`: "swapped[0].y=7 swapped[1].x=8",
		`{"swapped": [2, 7, 8, 3]}`:         "swapped[0].y=7 swapped[1].x=8",
		`{"sparse[2].out": 9}`:              "sparse[2].out=9 swapped[1].x=9",
	} {
		assert.Equal(t, want, movedSignals(t, circuit, input, changes), changes)
	}
	// The second of these must not be taken for sparse[2].
	_, err := circuit.Tamper(t.Context(), jsonOf(input), jsonOf(`{"sparse": [{"out": 1}, {"out": 2}]}`), circuits.WitnessOptions{})
	require.ErrorContains(t, err, `signal "sparse" must be an object with [0], [2]`)
}

// A network is a random circuit in which each signal is x*y + k of two earlier ones, some through a subcomponent.
type network []struct {
	x, y, k int
	isChild bool
}

func randomNetwork(random *rand.Rand) network {
	n := make(network, 2+random.IntN(8))
	for i := 1; i < len(n); i++ {
		n[i].x, n[i].y, n[i].k, n[i].isChild = random.IntN(i), random.IntN(i), random.IntN(2), random.IntN(2) == 0
	}
	return n
}

func (n network) source() string {
	var b strings.Builder
	b.WriteString("template Child(k) { signal input x, y; signal output out <== x * y + k; }\n")
	fmt.Fprintf(&b, "template Main() { signal input a; signal s[%d]; s[0] <== a;\n", len(n))
	for i, s := range n[1:] {
		if s.isChild {
			fmt.Fprintf(&b, "component c%[1]d = Child(%[4]d); c%[1]d.x <== s[%[2]d]; c%[1]d.y <-- s[%[3]d]; s[%[1]d] <== c%[1]d.out;\n",
				i+1, s.x, s.y, s.k)
		} else {
			fmt.Fprintf(&b, "s[%d] <-- s[%d] * s[%d] + %d;\n", i+1, s.x, s.y, s.k)
		}
	}
	return b.String() + "}\ncomponent main = Main();"
}

// evaluate computes the signals with math/big. isCaught says that one with a constraint has got another value.
func (n network) evaluate(a *big.Int, changes map[string][]*big.Int) (signals map[string]string, isCaught bool) {
	signals = map[string]string{}
	assign := func(path string, value *big.Int, isConstrained bool) *big.Int {
		if changed, isChanged := changes[path]; isChanged {
			isCaught = isCaught || isConstrained && changed[0].Cmp(value) != 0
			value = changed[0]
		}
		signals[path] = value.String()
		return value
	}
	values := []*big.Int{assign("main.s[0]", assign("main.a", a, false), true)}
	for i := 1; i < len(n); i++ {
		x, y, child := values[n[i].x], values[n[i].y], fmt.Sprint("main.c", i)
		if n[i].isChild {
			x, y = assign(child+".x", x, true), assign(child+".y", y, false)
		}
		value := new(big.Int).Mul(x, y)
		value.Add(value, big.NewInt(int64(n[i].k))).Mod(value, ecc.BN254.ScalarField())
		if n[i].isChild {
			value = assign(child+".out", value, true)
		}
		values = append(values, assign(fmt.Sprintf("main.s[%d]", i), value, n[i].isChild))
	}
	return signals, isCaught
}

func TestTamperingAgreesWithPlainArithmetic(t *testing.T) {
	verdicts := map[bool]int{}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		n := randomNetwork(random)
		circuit := compileText(t, "network.circom", n.source())
		a := new(big.Int).SetUint64(random.Uint64())
		input := circuits.InputByPosition([]*big.Int{a})
		honest, _ := n.evaluate(a, nil)
		paths := slices.Sorted(maps.Keys(honest))
		for range 10 {
			changes := map[string][]*big.Int{}
			for range 1 + random.IntN(2) {
				value := new(big.Int).SetUint64(random.Uint64())
				changes[paths[random.IntN(len(paths))]] = []*big.Int{value.Lsh(value, random.UintN(180))}
			}
			want, isCaught := n.evaluate(a, changes)
			w, err := circuit.Tamper(t.Context(), input, circuits.InputByName(changes), circuits.WitnessOptions{NoCheck: true})
			require.NoError(t, err)
			require.Equal(t, want, decimalSignals(w), "%s\n%v", n.source(), changes)

			_, err = circuit.Tamper(t.Context(), input, circuits.InputByName(changes), circuits.WitnessOptions{})
			if isCaught {
				require.ErrorAs(t, err, new(*circuits.FalseError), "%s\n%v", n.source(), changes)
				require.ErrorAs(t, w.Check(t.Context()), new(*circuits.FalseError))
			} else {
				require.NoError(t, err, "%s\n%v", n.source(), changes)
			}
			verdicts[isCaught]++
		}
	}
	require.Greater(t, min(verdicts[true], verdicts[false]), 50)
}

// checkEachSignalCanBeSet takes a sample of the signals of an honest witness. Setting one to the value that it has must
// change nothing, and setting it to another must show.
func checkEachSignalCanBeSet(t *testing.T, circuit *circuits.Circuit, input circuits.Input, honest *circuits.Witness) {
	t.Helper()
	signals := maps.Collect(honest.Signals())
	paths := slices.Sorted(maps.Keys(signals))
	for i := 0; i < len(paths); i += 1 + len(paths)/12 {
		path := paths[i]
		set := func(value *big.Int) circuits.Input { return circuits.InputByName(map[string][]*big.Int{path: {value}}) }
		same, err := circuit.Tamper(t.Context(), input, set(signals[path]), circuits.WitnessOptions{})
		require.NoError(t, err, path)
		require.Equal(t, decimalSignals(honest), decimalSignals(same), path)

		other := big.NewInt(int64(1 - signals[path].Sign())) // 0 becomes 1, and anything else 0
		changed, err := circuit.Tamper(t.Context(), input, set(other), circuits.WitnessOptions{NoCheck: true})
		require.NoError(t, err, path)
		require.Equal(t, other.String(), decimalSignals(changed)[path], path)
	}
}

func TestEachSignalOfTheCasesCanBeSet(t *testing.T) {
	inputs, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "output.json"))
	require.NoError(t, err)
	require.NotEmpty(t, inputs)
	for _, path := range inputs {
		f := folder(filepath.Dir(path))
		t.Run(filepath.Base(string(f)), func(t *testing.T) {
			circuit := f.compile(t, circuits.Options{Optimization: circuits.O0})
			checkEachSignalCanBeSet(t, circuit, f.input(t, "input.json"), f.witness(t, circuit, "input.json"))
		})
	}
}

func TestEachSignalOfRandomCircomCanBeSet(t *testing.T) {
	checked := 0
	for seed := range uint64(30) {
		program := circomgen.Valid(seed)
		opts := circuits.Options{Field: program.Prime, Optimization: circuits.O0}
		circuit, err := circuits.Compile(t.Context(), "random.circom", []byte(program.Source), opts)
		require.NoError(t, err)
		input := circuits.InputJSON("input", circompeer.Input(circuit, func(_ string, i int) *big.Int { return big.NewInt(int64(i + 2)) }))
		if honest, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{}); err == nil {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { checkEachSignalCanBeSet(t, circuit, input, honest) })
			checked++
		}
	}
	require.Greater(t, checked, 15)
}

// Other frontends use a value again after they have written it to a member, where the source reads the signal.
const reusingLLZK = `!F = !felt.type
!Main = !struct.type<@Main>
module attributes {llzk.lang, llzk.main = !struct.type<@Main>} {
  struct.def @Main {
    struct.member @hint : !F
    struct.member @out : !F {llzk.pub}
    function.def @compute(%a: !F) -> !Main {
      %self = struct.new : !Main
      %square = felt.mul %a, %a : !F, !F
      struct.writem %self[@hint] = %square : !Main, !F
      %out = felt.add %square, %a : !F, !F
      struct.writem %self[@out] = %out : !Main, !F
      function.return %self : !Main
    }
    function.def @constrain(%self: !Main, %a: !F) {
      %hint = struct.readm %self[@hint] : !Main, !F
      %out = struct.readm %self[@out] : !Main, !F
      %square = felt.mul %a, %a : !F, !F
      %sum = felt.add SUMMAND, %a : !F, !F
      constrain.eq %out, %sum : !F, !F
      function.return
    }
  }
}
`

func TestAmbiguousLLZKIsReadAsSuitsTheProver(t *testing.T) {
	readsSignal := compileText(t, "c.llzk", strings.Replace(reusingLLZK, "SUMMAND", "%hint", 1))
	require.Equal(t, "hint=1 out=4", movedSignals(t, readsSignal, `[3]`, `{"hint": 1}`))

	// Here out must not follow, or its constraint would seem to catch a signal that is in fact free.
	readsVariable := compileText(t, "c.llzk", strings.Replace(reusingLLZK, "SUMMAND", "%square", 1))
	require.Equal(t, "hint=1", movedSignals(t, readsVariable, `[3]`, `{"hint": 1}`))

	_, err := readsSignal.Tamper(t.Context(), jsonOf(`[3]`), jsonOf(`{"out": 1}`), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "c.llzk:20:7: a constraint fails")
}

func TestOnlyAConstraintCatchesATampering(t *testing.T) {
	circuit := compileText(t, "c.circom", `template Main() {
    signal input a;
    signal output hint, quotient, element;
    var table[2] = [5, 6];
    hint <-- a;
    assert(hint == 1);
    quotient <-- 10 \ hint;
    element <-- table[hint];
}
component main = Main();`)
	var log strings.Builder
	w, err := circuit.Tamper(t.Context(), jsonOf(`[1]`), jsonOf(`{"hint": 0}`), circuits.WitnessOptions{Log: &log})
	require.NoError(t, err)
	require.Equal(t, "0", decimalSignals(w)["main.quotient"])
	require.Equal(t, "c.circom:6:5: note: an assertion fails, but that is no constraint, and a dishonest prover goes on\n", log.String())
	require.Equal(t, "element=5 hint=2 quotient=5", movedSignals(t, circuit, `[1]`, `{"hint": 2}`))

	_, err = circuit.Witness(t.Context(), jsonOf(`[0]`), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "an assertion fails", "an honest prover still stops")
}

func TestOnlyATamperingThatIsNotCaughtCanBeProved(t *testing.T) {
	circuit := compileText(t, "c.circom", `template Root() {
    signal input square;
    signal output root <-- 3;
    root * root === square;
}
component main = Root();`)
	provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
	require.NoError(t, err)
	other, err := circuit.Tamper(t.Context(), jsonOf(`[9]`), jsonOf(`{"root": -3}`), circuits.WitnessOptions{})
	require.NoError(t, err)
	proof, err := provingKey.Prove(t.Context(), other)
	require.NoError(t, err)
	require.NoError(t, verifyingKey.Verify([]*big.Int{new(big.Int).Sub(ecc.BN254.ScalarField(), big.NewInt(3))}, proof))

	wrong, err := circuit.Tamper(t.Context(), jsonOf(`[9]`), jsonOf(`{"root": 4}`), circuits.WitnessOptions{NoCheck: true})
	require.NoError(t, err)
	_, err = provingKey.Prove(t.Context(), wrong)
	require.ErrorAs(t, err, new(*circuits.FalseError))
}

func TestChangesThatDoNotFit(t *testing.T) {
	circuit := compileText(t, "loose.circom", looseCircom)
	for changes, want := range map[string]string{
		`{"constnat": 1}`:           `values:1:2: "constnat" is the path of no signal; did you mean constant?`,
		`{"zzz": 1}`:                "main has a, out, p, copy,",
		`{"same[0].zzz": 1}`:        "main.same[0] has in, out",
		`{"chain[3]": 1}`:           "main.chain is an array of length 3",
		`{"out.x": 1}`:              "main.out is a single signal",
		`{"chain": [1, 2]}`:         `signal "chain" must be an array of shape [3], but it has length 2, not 3`,
		`{"p": {"z": 1}}`:           `has the unknown field "z"`,
		`{"out": 1, "main.out": 1}`: "is given twice",
		`{"out": 1.5}`:              "has a fraction",
		`[1]`:                       "expected an object of signals by their paths, found an array",
		`{"out": "` + ecc.BN254.ScalarField().String() + `"}`: "WitnessOptions.Reduce",
	} {
		_, err := circuit.Tamper(t.Context(), jsonOf(`[3]`), jsonOf(changes), circuits.WitnessOptions{})
		assert.ErrorAs(t, err, new(*circuits.InputError), changes)
		assert.ErrorContains(t, err, want, changes)
	}
	_, err := circuit.Tamper(t.Context(), jsonOf(`[3]`), circuits.InputByPosition(), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "must be given by their paths")
}

func TestCircuitFileTakesChangesToItsInputsOnly(t *testing.T) {
	var saved bytes.Buffer
	require.NoError(t, compileText(t, "loose.circom", looseCircom).Save(&saved))
	circuit := compileText(t, "loose.llzkc", saved.String())
	require.Contains(t, movedSignals(t, circuit, `[3]`, `{"a": 1}`), "p.x=10")
	_, err := circuit.Tamper(t.Context(), jsonOf(`[3]`), jsonOf(`{"out": 1}`), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "only its inputs can be overridden; give the source as the circuit")
	require.NotErrorAs(t, err, new(*circuits.FalseError))
}

func TestCancelledTamperingIsNoCatch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := compileText(t, "loose.circom", looseCircom).Tamper(ctx, jsonOf(`[3]`), jsonOf(`{"out": 1}`), circuits.WitnessOptions{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestConcurrentTamperings(t *testing.T) {
	circuit := compileText(t, "loose.circom", looseCircom)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			value := new(big.Int).Lsh(big.NewInt(1), uint(100+i))
			changes := circuits.InputByName(map[string][]*big.Int{"chain[1]": {value}})
			w, err := circuit.Tamper(t.Context(), jsonOf(`[3]`), changes, circuits.WitnessOptions{})
			if assert.NoError(t, err) {
				assert.Equal(t, new(big.Int).Add(value, big.NewInt(1)).String(), decimalSignals(w)["main.chain[2]"])
			}
		})
	}
	group.Wait()
}
