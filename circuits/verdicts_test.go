package circuits_test

import (
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// soundParts has templates whose outputs are determined. That takes each line which ends in "// needed".
const soundParts = `pragma circom 2.1.0;
template Bits(n) {
	signal input x;
	signal output b[n];
	var sum = 0;
	for (var i = 0; i < n; i++) {
		b[i] <-- (x >> i) & 1;
		b[i] * (b[i] - 1) === 0; // needed by Bits(64)
		sum += b[i] * 2 ** i;
	}
	sum === x; // needed by Bits(64)
}
template Zero() {
	signal input x;
	signal inverse <-- x != 0 ? 1 / x : 0;
	signal output yes <-- x == 0;
	yes === 1 - x * inverse; // needed by Zero()
	x * yes === 0; // needed by Zero()
}
template Select(n) {
	signal input index;
	signal output hot[n];
	var sum = 0;
	for (var i = 0; i < n; i++) {
		hot[i] <-- index == i;
		hot[i] * (index - i) === 0; // needed by Select(5)
		sum += hot[i];
	}
	sum === 1; // needed by Select(5)
}
template Divide() {
	signal input a, b;
	signal output q <-- a \ b;
	signal output r <-- a % b;
	q * b + r === a; // needed by Divide()
	_ <== Bits(32)(q); // needed by Divide()
	_ <== Bits(32)(r); // needed by Divide()
	_ <== Bits(32)(b - r - 1); // needed by Divide()
}
template Root() {
	signal input square;
	signal output x <-- square == 9 ? 3 : 2;
	x * x === square; // needed by Root()
	_ <== Bits(16)(x); // needed by Root()
}
template Quotient() {
	signal input a, b;
	signal inverse <-- 1 / b;
	signal output q <-- a / b;
	inverse * b === 1; // needed by Quotient()
	q * b === a; // needed by Quotient()
}
template Product() {
	signal input a[2], b[2];
	signal c[3] <-- [a[0] * b[0], a[0] * b[1] + a[1] * b[0], a[1] * b[1]];
	for (var x = 0; x < 3; x++) {
		(a[0] + x * a[1]) * (b[0] + x * b[1]) === c[0] + x * c[1] + x * x * c[2]; // needed by Product()
	}
	signal output limb <-- (c[0] + c[1] * 256) % 65536;
	signal carry <-- (c[0] + c[1] * 256) \ 65536;
	for (var i = 0; i < 3; i++) { _ <== Bits(20)(c[i]); }
	c[0] + c[1] * 256 === limb + carry * 65536; // needed by Product()
	_ <== Bits(16)(limb); // needed by Product()
	_ <== Bits(16)(carry); // needed by Product()
}
`

func TestDeletingAnyNeededConstraintSetsAnOutputFree(t *testing.T) {
	lines, deleted := strings.Split(soundParts, "\n"), 0
	for i, line := range lines {
		_, main, isNeeded := strings.Cut(line, "// needed by ")
		if !isNeeded {
			continue
		}
		deleted++
		t.Run(fmt.Sprint(main, " line ", i+1), func(t *testing.T) {
			opts := circuits.Options{Main: main, Optimization: circuits.O0}
			sound := lintCircom(t, soundParts, opts)
			require.Equal(t, len(sound.Outputs), sound.Determined)
			require.Empty(t, findingsOfKind(sound, "zero-divisor"))

			careless := strings.Join(slices.Delete(slices.Clone(lines), i, i+1), "\n")
			found := findingsOfKind(lintCircom(t, careless, opts), "free-output")
			require.NotEmpty(t, found)
			for _, finding := range found {
				requireForgery(t, careless, main, finding)
			}
		})
	}
	require.Equal(t, 18, deleted)
}

// requireForgery gives the two witnesses of a finding to a circuit that is compiled anew, and optimized.
func requireForgery(t *testing.T, source, main string, finding circuits.Finding) {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "c.circom", []byte(source), circuits.Options{Main: main})
	require.NoError(t, err)
	var signals [2]map[string]string
	for i, forged := range []*circuits.Witness{finding.Evidence.First, finding.Evidence.Second} {
		var file strings.Builder
		require.NoError(t, forged.WriteWTNS(&file))
		w, err := circuit.Witness(t.Context(), circuits.InputWTNS("w.wtns", []byte(file.String())), circuits.WitnessOptions{})
		require.NoError(t, err)
		signals[i] = map[string]string{}
		for path, value := range w.Signals() {
			signals[i][path] = value.String()
		}
	}
	require.NotEqual(t, signals[0][finding.Path], signals[1][finding.Path])
	for _, input := range finding.Evidence.Inputs {
		require.Equal(t, [2]string{input.Value, input.Value}, [2]string{signals[0][input.Path], signals[1][input.Path]})
	}
	var differences []circuits.SignalDifference
	for path, first := range signals[0] {
		if first != signals[1][path] {
			differences = append(differences, circuits.SignalDifference{Path: path, First: first, Second: signals[1][path]})
		}
	}
	require.ElementsMatch(t, differences, finding.Evidence.Differences)
}

func lintWith(t *testing.T, circuit *circuits.Circuit, input string) *circuits.LintReport {
	t.Helper()
	w, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte(input)), circuits.WitnessOptions{})
	require.NoError(t, err)
	report, err := circuit.Lint(t.Context(), w)
	require.NoError(t, err)
	return report
}

// Only a root of a polynomial of degree 243 would set q free, and lint cannot find one.
const hardFactor = `pragma circom 2.1.0;
template Step() { signal input x, key; signal square <== x * x; signal output y <== square * x + key + 1; }
template Inner() {
	signal input factor;
	signal output q <-- 0;
	q * (factor - 5) === 0;
}
template Main() {
	signal input x;
	signal output same <== x;
	component inner = Inner();
	inner.factor <== Step()(Step()(Step()(Step()(Step()(x, x), x), x), x), x);
	signal output out[2] <== [inner.q, inner.q * x];
}
component main = Main();`

func TestUndecidedOutputsNameWhereTheProofStopped(t *testing.T) {
	circuit, err := circuits.Compile(t.Context(), "c.circom", []byte(hardFactor), circuits.Options{})
	require.NoError(t, err)
	report, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	require.Equal(t, []circuits.OutputVerdict{
		{Path: "main.same", Verdict: "determined"},
		{Path: "main.out[0]", Verdict: "undecided"},
		{Path: "main.out[1]", Verdict: "undecided"},
	}, report.Outputs)
	require.Len(t, report.Stops, 1)
	require.Regexp(t, `^c.circom:6:2: undecided: main.out\[0\] \(and 1 more\); the proof stopped at main.inner.q in main.inner\n`+
		`  row \d+: main.inner.q \* \(main.inner.factor - 5\) == 0\n`, report.Stops[0].String())

	report = lintWith(t, circuit, `{"x": 2}`)
	require.Equal(t, [4]int{1, 0, 2, 0}, [4]int{report.Determined, report.Free, report.Fixed, report.Undecided})
	require.Empty(t, report.Stops)
}

func TestAGivenInputReachesWhatTheSearchCannotGuess(t *testing.T) {
	value := big.NewInt(123456789)
	for range 5 {
		cube := new(big.Int).Exp(value, big.NewInt(3), nil)
		value.Add(cube, big.NewInt(123456789+1))
	}
	prime, _ := new(big.Int).SetString("21888242871839275222246405745257275088548364400416034343698204186575808495617", 10)
	source := strings.Replace(hardFactor, "factor - 5", "factor - "+value.Mod(value, prime).String(), 1)
	circuit, err := circuits.Compile(t.Context(), "c.circom", []byte(source), circuits.Options{})
	require.NoError(t, err)
	report := lintWith(t, circuit, `{"x": 123456789}`)
	require.Equal(t, 2, report.Free)
	evidence := report.Findings[0].Evidence
	require.Equal(t, []circuits.SignalValue{{Path: "main.x", Value: "123456789"}}, evidence.Inputs)
	require.Equal(t, "main.inner.q at line 5", fmt.Sprint(evidence.Unpinned.Path, " at line ", evidence.Unpinned.Line))

	// A circuit file has only the declarations, and finds the same.
	require.Equal(t, 2, lintWith(t, reopened(t, circuit), `{"x": 123456789}`).Free)
}

func TestZeroDivisors(t *testing.T) {
	for body, wantB := range map[string]string{
		"q <-- a / b; q * b === a;":                                                                         "0",
		"q <-- a / (b - 1234567); q * (b - 1234567) === a;":                                                 "1234567",
		"q <-- a % b; q * (q - 1) === 0;":                                                                   "0",
		"q <-- 1 / b; signal zero <== 1 - q * b; zero * b === 0;":                                           "0",
		"q <-- 1 / b; q * b === 1;":                                                                         "", // the constraints rule it out
		"q <-- b != 0 ? a / b : 0; q * b === a;":                                                            "", // the code does
		"var v = 0; if (b != 0) { v = a / b; } q <-- v; q * b === a;":                                       "",
		"q <-- a / (b + 1); q * (b + 1) === a; b * (b - 1) === 0;":                                          "", // the range does
		"signal s <== b * b; q <-- a / (s - 5); q * (s - 5) === a;":                                         "", // 5 is no square
		"signal s <== b * b; q <-- a / (s - 1234321); q * (s - 1234321) === a; (b - 1111) * (b - 7) === 0;": "1111",
	} {
		t.Run(body, func(t *testing.T) {
			source := "pragma circom 2.1.0; template T() { signal input a, b; signal q;\n" + body + "\n} component main = T();"
			found := findingsOfKind(lintCircom(t, source, circuits.Options{}), "zero-divisor")
			if wantB == "" {
				require.Empty(t, found)
				return
			}
			require.Len(t, found, 1)
			require.Equal(t, 2, found[0].Line)
			require.Contains(t, found[0].Evidence.Inputs, circuits.SignalValue{Path: "main.b", Value: wantB})
		})
	}
}

func TestContradictionsAreReported(t *testing.T) {
	for square, lines := range map[int][]int{5: {3}, 4: nil} { // 5 is no square modulo the prime of BN254
		source := fmt.Sprintf("pragma circom 2.1.0; template T() { signal input a;\nsignal output out <== a + 1;\n"+
			"a * (a + 2) === %d - 1;\n} component main = T();", square)
		var got []int
		for _, finding := range findingsOfKind(lintCircom(t, source, circuits.Options{}), "unsatisfiable") {
			got = append(got, finding.Line)
		}
		require.Equal(t, lines, got)
	}
}

func TestVerdictsOnKnownFaults(t *testing.T) {
	path := testenv.Shared(t, "faults", "five_free_outputs.circom")
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	circuit, err := circuits.CompileFile(t.Context(), path, circuits.Options{Optimization: circuits.O0})
	require.NoError(t, err)
	withoutInput, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	for _, report := range []*circuits.LintReport{withoutInput, lintWith(t, circuit, `{"a": 16, "b": 3}`)} {
		found := findingsOfKind(report, "free-output")
		require.Len(t, found, 5)
		for _, finding := range found {
			requireForgery(t, string(source), "", finding)
		}
	}

	circuit, err = circuits.CompileFile(t.Context(), testenv.Shared(t, "faults", "bigint_product.llzk"), circuits.Options{})
	require.NoError(t, err)
	report, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	require.Equal(t, 63, report.Determined)
}
