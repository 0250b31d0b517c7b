package interop_test

import (
	"cmp"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A template is a call of one of circomlib's, with what is known of it from elsewhere.
type template struct {
	files, call string
	// want is "free" for the faults that audits have published, "determined" for what plainly
	// computes a function of its inputs, and "" for the rest.
	want string
}

// circomlibTemplates has each template of circomlib 2.0.5, and Num2Bits a second time with 254 bits.
func circomlibTemplates() (all []template) {
	const base = "[5299619240641551281634865583518297030282874472190772894086521144482721001553, " +
		"16950150798460657717958625567821834550301663161624707787222815936182638968203]"
	add := func(want, files string, calls ...string) {
		for _, call := range calls {
			all = append(all, template{files: files, call: call, want: want})
		}
	}
	add("free", "multiplexer", "Decoder(8)")
	add("free", "montgomery", "Edwards2Montgomery()", "Montgomery2Edwards()", "MontgomeryAdd()", "MontgomeryDouble()")
	add("free", "escalarmulany", "BitElementMulAny()")
	add("free", "pedersen", "Window4()")
	add("free", "escalarmulfix", "WindowMulFix()")
	add("free", "bitify", "Num2Bits(254)")

	sound := func(files string, calls ...string) { add("determined", files, calls...) }
	sound("comparators", "IsZero()", "IsEqual()", "ForceEqualIfEnabled()", "LessThan(252)", "LessEqThan(64)",
		"GreaterThan(64)", "GreaterEqThan(64)")
	sound("compconstant", "CompConstant(1234567)")
	sound("sign", "Sign()")
	sound("aliascheck", "AliasCheck()")
	sound("bitify", "Num2Bits(253)", "Num2Bits_strict()", "Bits2Num(253)", "Bits2Num_strict()", "Num2BitsNeg(64)")
	sound("gates", "XOR()", "AND()", "OR()", "NOT()", "NAND()", "NOR()", "MultiAND(9)")
	sound("binsum", "BinSum(32, 5)")
	sound("binsub", "BinSub(32)")
	sound("switcher", "Switcher()")
	sound("multiplexer", "EscalarProduct(8)", "Multiplexer(4, 16)")
	for bits := 1; bits <= 4; bits++ {
		sound(fmt.Sprint("mux", bits), fmt.Sprintf("Mux%d()", bits), fmt.Sprintf("MultiMux%d(3)", bits))
	}
	sound("poseidon", "Sigma()", "Ark(2, [1, 2], 0)", "Mix(2, [[1, 2], [3, 4]])", "MixLast(2, [[1, 2], [3, 4]], 0)",
		"MixS(2, [1, 2, 3], 0)", "PoseidonEx(4, 3)", "Poseidon(2)")
	sound("poseidon_old", "Sigma()", "Ark(2, [1, 2], 0)", "Mix(2, [[1, 2], [3, 4]])", "Poseidon(2)")
	sound("mimc", "MiMC7(91)", "MultiMiMC7(2, 91)")
	sound("mimcsponge", "MiMCFeistel(220)", "MiMCSponge(2, 220, 2)")
	sound("sha256/sha256", "Xor3(32)", "ShR(32, 3)", "RotR(32, 7)", "Ch_t(32)", "Maj_t(32)", "H(0)", "K(0)", "T1()", "T2()",
		"SmallSigma(7, 18, 3)", "BigSigma(2, 13, 22)", "SigmaPlus()", "Sha256compression()", "Sha256(512)")
	sound("sha256/sha256_2", "Sha256_2()")
	sound("sha256/main", "Main()")
	sound("babyjub", "BabyAdd()", "BabyDbl()", "BabyCheck()")
	sound("escalarmulany", "Multiplexor2()")
	sound("smt/smthash_mimc", "SMTHash1()", "SMTHash2()")
	sound("smt/smtverifier", "SMTHash1()", "SMTHash2()", "SMTLevIns(10)", "SMTVerifierSM()", "SMTVerifierLevel()",
		"SMTVerifier(10)")
	sound("smt/smtprocessor", "SMTProcessorSM()", "SMTProcessorLevel()", "SMTProcessor(10)")

	other := func(files string, calls ...string) { add("", files, calls...) }
	other("babyjub", "BabyPbk()")
	other("escalarmul", "EscalarMulWindow("+base+", 0)", "EscalarMul(253, "+base+")")
	other("escalarmulany", "SegmentMulAny(148)", "EscalarMulAny(253)")
	other("escalarmulfix", "SegmentMulFix(82)", "EscalarMulFix(253, "+base+")")
	other("pedersen", "Segment(50)", "Pedersen(256)")
	other("pedersen_old", "Pedersen(256)")
	other("pointbits", "Bits2Point()", "Bits2Point_Strict()", "Point2Bits()", "Point2Bits_Strict()")
	other("eddsa", "EdDSAVerifier(80)")
	other("eddsamimc", "EdDSAMiMCVerifier()")
	other("eddsamimcsponge", "EdDSAMiMCSpongeVerifier()")
	other("eddsaposeidon", "EdDSAPoseidonVerifier()")
	return all
}

// verdictOn returns "free" if an output is, and else "undecided" if one is, or "determined", or "" without outputs.
func verdictOn(report *circuits.LintReport) string {
	switch {
	case report.Free > 0:
		return "free"
	case report.Undecided > 0:
		return "undecided"
	case report.Determined > 0:
		return "determined"
	}
	return ""
}

// With -v this prints the figures of docs/debugging.md.
func TestVerdictsOnCircomlib(t *testing.T) {
	library := testenv.NPM(t, "circomlib", "circuits")
	counts := map[string]int{}
	for _, test := range circomlibTemplates() {
		name, _, _ := strings.Cut(test.call, ", [")
		t.Run(test.files+"/"+name[:min(len(name), 30)], func(t *testing.T) {
			source := fmt.Appendf(nil, "pragma circom 2.0.0; include %q;", test.files+".circom")
			opts := circuits.Options{Main: test.call, IncludeDirs: []string{library}, Optimization: circuits.O0}
			circuit, err := circuits.Compile(t.Context(), "c.circom", source, opts)
			require.NoError(t, err)
			report, err := circuit.Lint(t.Context(), nil)
			require.NoError(t, err)
			verdict := verdictOn(report)
			counts[verdict]++
			t.Logf("%d determined, %d free, %d undecided", report.Determined, report.Free, report.Undecided)
			if verdict != "" {
				require.Equal(t, cmp.Or(test.want, verdict), verdict)
			}
			for _, finding := range report.Findings {
				if finding.Kind == "free-output" {
					requireBothHold(t, circuit, finding.Evidence)
				}
			}
		})
	}
	t.Logf("templates by verdict: %v", counts)
	withOutputs := counts["determined"] + counts["free"] + counts["undecided"]
	require.LessOrEqual(t, 10*counts["undecided"], withOutputs)
}

// requireBothHold has the circuit read the two witnesses of a forgery from their files, and so check them.
func requireBothHold(t *testing.T, circuit *circuits.Circuit, forgery *circuits.Evidence) {
	t.Helper()
	var outputs []circuits.Outputs
	for _, w := range []*circuits.Witness{forgery.First, forgery.Second} {
		var file strings.Builder
		require.NoError(t, w.WriteWTNS(&file))
		read, err := circuit.Witness(t.Context(), circuits.InputWTNS("w.wtns", []byte(file.String())), circuits.WitnessOptions{})
		require.NoError(t, err)
		outputs = append(outputs, read.Outputs())
	}
	require.NotEqual(t, outputs[0], outputs[1])
}

// circom removes the input unused, and still counts it. The wire of hint then stands where the second input would.
func TestAHintIsNotTakenForAnInputThatCircomRemoved(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.write("c.circom", []byte(`pragma circom 2.1.0;
		template T() { signal input unused, a; signal hint <-- a + unused; signal output out <== hint * a; }
		component main = T();`))
	compile := func(level string) *circuits.Circuit {
		cmd := exec.CommandContext(t.Context(), "node", testenv.NPM(t, "circom2", "cli.js"), "c.circom", "--r1cs", level)
		cmd.Dir = f.path
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return must(circuits.CompileFile(t.Context(), filepath.Join(f.path, "c.r1cs"), circuits.Options{}))
	}
	lint := func(circuit *circuits.Circuit) *circuits.LintReport { return must(circuit.Lint(t.Context(), nil)) }
	byWayOf := func(name string, write func(io.Writer) error) *circuits.Circuit {
		f.stream(name, write)
		return must(circuits.CompileFile(t.Context(), filepath.Join(f.path, name), circuits.Options{}))
	}
	require.Equal(t, "free", verdictOn(lint(compile("--O0"))))

	optimized := compile("--O1")
	for _, circuit := range []*circuits.Circuit{optimized, byWayOf("c.llzkc", optimized.Save)} {
		report := lint(circuit)
		require.Equal(t, "undecided", verdictOn(report))
		require.True(t, report.Stops[0].InputsRemoved)
	}
	require.Equal(t, "free", verdictOn(lint(byWayOf("exported.r1cs", optimized.WriteR1CS))))
}
