package circuits_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// parts are sound templates, with names that tell lint nothing. A test's own source follows them.
const parts = `pragma circom 2.2.0;
template Split(n) {
	signal input x;
	signal output d[n];
	var total = 0;
	for (var i = n - 1; i >= 0; i--) { d[i] <-- (x >> i) & 1; d[i] * d[i] === d[i]; total = 2 * total + d[i]; }
	x === total;
}
template Below(n) {
	signal input a, b;
	signal output yes;
	component s = Split(n + 1);
	s.x <== 2 ** n + a - b;
	yes <== 1 - s.d[n];
}
template AtLeast(n) { signal input a, b; signal output yes; yes <== Below(n)(b, a + 1); }
template Times() { signal input a, b; signal output c; c <== a * b; }
template Powers() { signal input a; signal output square <== a * a; signal output cube <== square * a; }
template Invert() {
	signal input a;
	signal output inverse, fails;
	inverse <-- 1 / a;
	fails <== 1 - a * inverse;
	a * fails === 0;
}
`

func lintCircom(t *testing.T, source string, opts circuits.Options) *circuits.LintReport {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "c.circom", []byte(source), opts)
	require.NoError(t, err)
	report, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	return report
}

func findingsOfKind(report *circuits.LintReport, kind string) []circuits.Finding {
	return slices.DeleteFunc(slices.Clone(report.Findings), func(f circuits.Finding) bool { return f.Kind != kind })
}

// checkMisuses lints each source after the parts. The findings of one kind must be at just the lines that end in
// "// want TEXT", and their messages must have that text. A source without templates is the body of main, which has
// the inputs a and b.
func checkMisuses(t *testing.T, kind string, sources map[string]string) {
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			if !strings.Contains(source, "template") {
				source = "template Main() { signal input a, b;\n" + source + "\n}"
			}
			source = parts + source + "\ncomponent main = Main();"
			found := findingsOfKind(lintCircom(t, source, circuits.Options{}), kind)
			require.Len(t, found, strings.Count(source, "// want "))
			lines := strings.Split(source, "\n")
			for _, f := range found {
				_, want, isWanted := strings.Cut(lines[f.Line-1], "// want ")
				require.True(t, isWanted, "%v", f)
				require.Contains(t, f.Message, want)
			}
		})
	}
}

func TestUnusedOutputs(t *testing.T) {
	const chain = `component link[3];
		for (var i = 0; i < 3; i++) { link[i] = Below(8); link[i].b <== b; }
		link[0].a <== a; link[1].a <== link[0].yes; link[2].a <== link[1].yes;`
	checkMisuses(t, "unused-output", map[string]string{
		"an ignored comparison": `component ok = Below(8); // want the output main.ok.yes,
			ok.a <== a; ok.b <== b;`,
		"a required comparison": `component ok = Below(8); ok.a <== a; ok.b <== b; ok.yes === 1;`,
		"only the outermost": `component ok = AtLeast(8); // want main.ok.yes,
			ok.a <== a; ok.b <== b;`,
		"read only by witness code": `component t = Times(); // want main.t.c,
			t.a <== a; t.b <== b; signal output c <-- t.c; c * c === a;`,
		"kept in signals that nothing reads": `signal ok <== Below(8)(a, b); // want .yes,
			signal not <== 1 - ok; signal product <== not * a;`,
		"handed to an output":         `signal output ok <== Below(8)(a, b);`,
		"required to be other than 0": `signal c <== Times()(a, b); signal inverse <-- 1 / c; c * inverse === 1;`,
		"equal to another output":     `signal c <== Times()(a, b); signal d <== Times()(a, a); c === d;`,
		"a range check":               `_ <== Split(8)(a); _ <== Split(2)(b); _ <== Split(1)(a + b);`,
		"a value beside a used one":   `component p = Powers(); p.a <== a; p.cube === b;`,
		"a flag beside a used value": `component i = Invert(); // want main.i.fails,
			i.a <== a; i.inverse === b;`,
		"a value beside a used flag": `component i = Invert(); i.a <== a; i.fails === 0;`,
		"a loop that stops short": `component ok[4]; // want main.ok[2].yes (and 1 more),
			for (var i = 0; i < 4; i++) { ok[i] = Below(8); ok[i].a <== a; ok[i].b <== b + i; }
			ok[0].yes === 1; ok[1].yes === 1;`,
		"a value of which the array has used ones": `component t[2];
			for (var i = 0; i < 2; i++) { t[i] = Times(); t[i].a <== a; t[i].b <== b + i; }
			t[0].c === 6;`,
		"the result of a chain":     strings.Replace(chain, "\n", " // want main.link[2].yes,\n", 1),
		"the spare link of a chain": chain + `signal output both <== link[0].yes * link[1].yes;`,
		"a part of an array": `template Pair() { signal input a; signal output p[2] <== [a * a, a * a + 1]; }
			template Main() { signal input a; signal p[2] <== Pair()(a); p[1] === 5; }`,
		"a whole array": `template Pair() { signal input a; signal output p[2] <== [a * a, a * a + 1]; }
			template Main() { signal input a; component k = Pair(); k.a <== a; } // want main.k.p[0] (and 1 more),`,
		"an input that a check hands back": `template Bit() { signal input x; signal output y <== x; x * x === x; }
			template Main() { signal input a; _ <== Bit()(a); }`,
		"inputs are no outputs, under any name": `bus Two() { signal x, y; }
			template Check() { input Two() p; signal input compute; p.x * p.y === compute; }
			template Main() { signal input a; component k = Check(); k.p.x <-- a; k.p.y <-- a; k.compute <-- a * a; }`,
	})
}

func TestEachUnusedOutputOfAComponentIsListed(t *testing.T) {
	source := parts + `template Main() { signal input a; component p = Powers(); p.a <== a; } component main = Main();`
	var paths []string
	for _, f := range findingsOfKind(lintCircom(t, source, circuits.Options{}), "unused-output") {
		paths = append(paths, f.Path)
	}
	require.Equal(t, []string{"main.p.square", "main.p.cube"}, paths)
}

func TestAnUnusedOutputInLLZK(t *testing.T) {
	const tieToInput = "constrain.eq %out, %x : !F, !F"
	for _, constraints := range [][]string{{callChild, tieToInput}, {callChild, tieHint, tieToInput}} {
		report, err := compileLinted(t, constraints...).Lint(t.Context(), nil)
		require.NoError(t, err)
		found := findingsOfKind(report, "unused-output")
		require.Len(t, found, 1)
		require.Equal(t, []any{"main.mul.out", 20}, []any{found[0].Path, found[0].Line})
	}
}

func TestRangeChecks(t *testing.T) {
	const withoutBitRows = `template Loose(from) {
			signal input x; signal output d[3];
			for (var i = 0; i < 3; i++) { d[i] <-- (x >> i) & 1; if (i >= from) { d[i] * (d[i] - 1) === 0; } }
			x === d[0] + 2 * d[1] + 4 * d[2]; %s
		}
		template Main() { signal input a; component s = Loose(%d); s.x <== a; %s }`
	const useAll = "signal output p <== s.d[0] * s.d[1]; signal output q <== s.d[2] * a;"
	checkMisuses(t, "ineffective-range-check", map[string]string{
		"all but the top bit of the prime": `_ <== Split(253)(a);`,
		"as wide as the prime": `component s = Split(254); // want main.s restricts nothing: every element of the field fits into its 254 bits; use at most 253
			s.x <== a;`,
		"as wide, but for its bits": `signal d[254] <== Split(254)(a); d[253] === 0;`,
		"in a wrapper": `template Fits(n) { signal input x; _ <== Split(n)(x); }
			template Main() { signal input a, b; Fits(8)(a);
				Fits(256)(b); // want its 256 bits
			}`,
		"a value that is only assigned": `component s = Split(8); // want main.s restricts nothing: no constraint ties the value
			s.x <-- a;`,
		"a sum with a loose hint": `signal h <-- b; component s = Split(8); // want no constraint ties the value
			s.x <== a + h;`,
		"a hint that is used":        `signal h <-- a \ 2; _ <== Split(8)(h); a === 2 * h;`,
		"a hint whose bits are used": `component s = Split(2); s.x <-- a; s.d[0] * s.d[1] === b;`,
		"among other rows": `signal h <-- a; signal d[2] <-- [h & 1, h >> 1]; a * a === b;
			d[0] * d[0] === d[0]; d[1] * d[1] === d[1];
			3 * h === 3 * d[0] + 6 * d[1]; // want main.d[1] restricts nothing: no constraint ties`,
		"no digit is a bit":         fmt.Sprintf(withoutBitRows, "// want the digit main.s.d[0] a bit", 3, ""),
		"one digit is no bit":       fmt.Sprintf(withoutBitRows, "// want the digit main.s.d[0] a bit", 1, ""),
		"used digits are no bits":   fmt.Sprintf(withoutBitRows, "// want the digit main.s.d[0] a bit", 3, useAll),
		"all digits are bits":       fmt.Sprintf(withoutBitRows, "", 0, useAll),
		"the parent makes the bits": fmt.Sprintf(withoutBitRows, "", 1, "s.d[0] * s.d[0] === s.d[0];"),
		"packing given values": `template Pack() { signal input d[3]; signal output x <== d[0] + 2 * d[1] + 4 * d[2]; }
			template Main() { signal input d[3]; signal output x <== Pack()(d); }`,
		"a sum that computes one signal": `signal p <== a * b; signal q <== p * p; signal rest <== a - 2 * p - 4 * q;`,
	})
}

func TestComparisons(t *testing.T) {
	const connect = "ok.a <== a; ok.b <== b; ok.yes === 1;"
	checkMisuses(t, "unbounded-comparison", map[string]string{
		"no bounds":                "component ok = Below(8); // want main.ok is for values of 8 bits, but no other constraint is known to bound main.a, main.b;\n" + connect,
		"one bound":                "_ <== Split(8)(a); component ok = Below(8); // want to bound main.b;\n" + connect,
		"both bounds":              "_ <== Split(8)(a); _ <== Split(8)(b); component ok = Below(8);" + connect,
		"bounds that come later":   "component ok = Below(8);" + connect + "_ <== Split(8)(a); _ <== Split(8)(b);",
		"wide bounds":              "_ <== Split(200)(a); _ <== Split(8)(b); component ok = Below(8);" + connect,
		"a bound that is none":     "_ <== Split(254)(a); _ <== Split(8)(b); component ok = Below(8); // want to bound main.a;\n" + connect,
		"bounds that wrap":         "_ <== Split(253)(a); signal ok <== Below(252)(a + 2 ** 252, 1); // want wrap around the prime\nok === 1;",
		"computed from bounded":    "_ <== Split(8)(a); signal ok <== Below(16)(a * a, a + 7); ok === 1;",
		"against a constant":       "signal ok <== Below(8)(a, 100); // want to bound main.a;\nok === 1;",
		"at the outermost wrapper": "component ok = AtLeast(8); // want the comparison main.ok is\n" + connect,
		"main is the comparator":   "signal output yes <== AtLeast(8)(a, b);",
		"main does more": `signal output yes <== AtLeast(8)(a, b); // want to bound
			signal output c <== a * b;`,
		"written out": `component s = Split(9); // want the comparison main.s is for values of 8 bits
			s.x <== a + 256 - b; s.d[8] === 0;`,
		"the top bit of a value": `signal d[9] <== Split(9)(a); d[8] === b;`,
		"the sign of a value":    `signal d[9] <== Split(9)(a + 256); d[8] === b;`,
		"a subtraction":          `signal output d[9] <== Split(9)(a + 256 - b);`,
	})
}

// In a small field, trying all values shows which range checks pass everything and which comparisons can be wrong.
func TestMisusesAgreeWithTryingAllValues(t *testing.T) {
	for _, prime := range []int{131, 137, 251} {
		has := func(kind, format string, args ...any) bool {
			source := parts + "template Main() { signal input a, b;" + fmt.Sprintf(format, args...) + "} component main = Main();"
			return len(findingsOfKind(lintCircom(t, source, circuits.Options{Field: fmt.Sprint(prime)}), kind)) > 0
		}
		for width := 2; width <= 9; width++ {
			passes := map[int]bool{}
			for value := range 1 << width {
				passes[value%prime] = true
			}
			require.Equal(t, len(passes) == prime, has("ineffective-range-check", "_ <== Split(%d)(a);", width), "%d bits of %d", width, prime)
		}
		for n := 2; n <= 5; n++ {
			for _, widths := range [][2]int{{2, 2}, {5, 5}, {6, 6}, {7, 2}, {2, 7}, {7, 7}} {
				canBeWrong := false
				for a := range 1 << widths[0] {
					for b := range 1 << widths[1] {
						shifted := (a + 1<<n - b + prime) % prime
						canBeWrong = canBeWrong || (shifted < 2<<n && (shifted < 1<<n) != (a < b))
					}
				}
				const body = "_ <== Split(%d)(a); _ <== Split(%d)(b); signal output yes <== Below(%d)(a, b);"
				require.Equal(t, canBeWrong, has("unbounded-comparison", body, widths[0], widths[1], n), "%v, %d bits, modulo %d", widths, n, prime)
			}
		}
	}
}

func TestACircuitFileHasAllMisusesButUnusedOutputs(t *testing.T) {
	source := parts + `template Main() { signal input a, b; _ <== Below(8)(a, b); _ <== Split(254)(a); } component main = Main();`
	circuit, err := circuits.Compile(t.Context(), "c.circom", []byte(source), circuits.Options{})
	require.NoError(t, err)
	report, err := reopened(t, circuit).Lint(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, report.Findings, 2)
	require.Equal(t, "ineffective-range-check", report.Findings[0].Kind)
	require.Equal(t, "unbounded-comparison", report.Findings[1].Kind)
}

func TestEveryDeclarationHasAFindingOfItsOwn(t *testing.T) {
	const count = 300
	source := "pragma circom 2.1.0; template Main() {"
	for i := range count {
		source += fmt.Sprintf("\nsignal input i%d; signal h%[1]d <-- i%[1]d; signal output o%[1]d <-- 1;", i)
	}
	report := lintCircom(t, source+"} component main = Main();", circuits.Options{})
	for kind, name := range map[string]string{"unconstrained-input": "i", "unconstrained-signal": "h", "unconstrained-output": "o"} {
		found := findingsOfKind(report, kind)
		require.Len(t, found, count)
		for i, f := range found {
			require.Equal(t, []any{fmt.Sprintf("main.%s%d", name, i), 1, i + 2}, []any{f.Path, f.Count, f.Line})
		}
	}
}
