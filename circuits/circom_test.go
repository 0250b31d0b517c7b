package circuits_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/ir"
)

// What is expected of points.circom is what circom 2.2.3 gives.
const (
	pointsPath    = "testdata/points.circom"
	pointsInput   = `{"p": [1, 2, 3, 5, 4, 6], "factor": 10}`
	pointsPublic  = "[150 4 6 20 2 3 5 1 2 3 5 4 6]"
	pointsOutputs = `{"q[0].x": "150", "q[0].y": ["4", "6"], "q[1].x": "20", "q[1].y": ["2", "3"], "empty": [],
		"product": "5"}`
)

func compilePoints(t *testing.T, opts circuits.Options) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), pointsPath, opts)
	require.NoError(t, err)
	return circuit
}

func TestCircomSourceProves(t *testing.T) {
	for _, backend := range backends {
		for _, circuit := range freshAndSaved(t, pointsPath, circuits.Options{Backend: backend}) {
			requireProves(t, circuit, requireOutputsOf(t, circuit, pointsInput, pointsOutputs), pointsPublic)
			lines, err := loggedBy(t, circuit, pointsInput)
			require.NoError(t, err)
			require.Equal(t, []string{"scaling 1 by 2\n", "scaling 5 by 3\n"}, lines)
		}
	}
}

func TestABusOfCircomSourceTakesEveryForm(t *testing.T) {
	for _, circuit := range freshAndSaved(t, pointsPath, circuits.Options{}) {
		witness := requireOutputsOf(t, circuit, pointsInput, pointsOutputs)
		inputs := []circuits.Input{
			circuits.InputByName(map[string][]*big.Int{"p": integers(1, 2, 3, 5, 4, 6), "factor": integers(10)}),
			circuits.InputByName(map[string][]*big.Int{
				"p.x": integers(1, 5), "p[0].y": integers(2, 3), "p[1].y": integers(4, 6), "factor": integers(10),
			}),
			circuits.InputByPosition(integers(1), integers(2, 3), integers(5), integers(4, 6), nil, integers(10)),
		}
		for _, text := range []string{
			`{"p": [{"x": 1, "y": [2, 3]}, {"y": [4, 6], "x": 5}], "none": [], "factor": 10}`,
			`{"p": [[1, 2, 3], [5, 4, 6]], "factor": 10}`,
			`{"p[0].x": 1, "p[0].y[0]": 2, "main.p[0].y[1]": 3, "p[1]": [5, 4, 6], "factor": 10}`,
			`{"p.x": [1, 5], "p.y": [[2, 3], [4, 6]], "factor": 10}`,
			`[1, [2, 3], 5, [4, 6], [], 10]`,
			signalsJSON(witness),
		} {
			inputs = append(inputs, circuits.InputJSON("in", []byte(text)))
		}
		for i, input := range inputs {
			witness, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
			require.NoError(t, err, i)
			require.Equal(t, pointsPublic, fmt.Sprint(witness.Public()), i)
		}

		template := string(bytesOf(t, circuit.WriteInputTemplate))
		_, err := solve(t, circuit, template)
		require.NoError(t, err, template)
		_, err = solve(t, circuit, `{"p": [{"x": 1, "y": [2, 3]}, {"y": [4, 6]}], "factor": 10}`)
		require.ErrorContains(t, err, `in.json:1:1: input "p[1].x" must be one integer, but it is missing`)
	}
}

func TestTheSymbolsOfCircomSourceAreCircoms(t *testing.T) {
	ports := []string{"q[0].x", "q[0].y[0]", "q[0].y[1]", "q[1].x", "q[1].y[0]", "q[1].y[1]", "product",
		"p[0].x", "p[0].y[0]", "p[0].y[1]", "p[1].x", "p[1].y[0]", "p[1].y[1]", "factor"}
	for _, circuit := range freshAndSaved(t, pointsPath, circuits.Options{Optimization: circuits.O0}) {
		lines := strings.Fields(string(bytesOf(t, circuit.WriteSym)))
		require.Len(t, lines, 20)
		for i, name := range ports {
			require.Equal(t, fmt.Sprintf("%d,%d,2,main.%s", i+1, i+1, name), lines[i])
		}
		var inner []string
		for i, line := range lines[14:18] {
			inner = append(inner, strings.TrimPrefix(line, fmt.Sprintf("%d,%d,", 15+i, 15+i)))
		}
		require.ElementsMatch(t, inner,
			[]string{"0,main.scale[0].in", "0,main.scale[0].out", "1,main.scale[1].in", "1,main.scale[1].out"})
		require.Equal(t, []string{"19,-1,0,main.scale[0].hint", "20,-1,1,main.scale[1].hint"}, lines[18:])

		// The header counts the wires, the outputs, the public and the private inputs, and the labels.
		counts, err := binary.Append(nil, binary.LittleEndian, []uint32{19, 7, 6, 1, 21, 0})
		require.NoError(t, err)
		require.True(t, bytes.Contains(bytesOf(t, circuit.WriteR1CS), counts))
	}
}

func requireSquareFails(t *testing.T, circuit *circuits.Circuit) *ir.Error {
	t.Helper()
	_, err := solve(t, circuit, `{"p": [1, 2, 3, 5, 7, 6], "factor": 10}`)
	var failure *circuits.FalseError
	require.ErrorAs(t, err, &failure)
	require.Equal(t, "main.p[0].y[0] * main.p[0].y[0] == main.p[1].y[0]", failure.Constraint())
	var located *ir.Error
	require.ErrorAs(t, err, &located)
	require.Equal(t, ir.Position{File: pointsPath, Line: 34, Column: 5}, located.Pos)
	return located
}

func TestFailuresAndFindingsAreInCircomsTerms(t *testing.T) {
	for _, circuit := range freshAndSaved(t, pointsPath, circuits.Options{}) {
		require.Empty(t, requireSquareFails(t, circuit).Notes)
		report, err := circuit.Lint(t.Context(), nil)
		require.NoError(t, err)
		hint := report.Findings[0]
		require.Equal(t, []any{"main.scale[0].hint", pointsPath, 11}, []any{hint.Path, hint.File, hint.Line})
		var structs []string
		for _, s := range profileOf(t, circuit, circuits.ProfileOptions{}).Structs {
			structs = append(structs, s.Struct)
		}
		require.ElementsMatch(t, []string{"Points()", "Scale(2)", "Scale(3)"}, structs)
	}

	_, err := circuits.CompileFile(t.Context(), pointsPath, circuits.Options{Limits: circuits.Limits{Rows: 11}})
	require.ErrorContains(t, err, pointsPath+":34:5: the circuit has too many rows")
	require.NotContains(t, err.Error(), "compiled from here")
}

func TestLintReportsABusOnceAtItsDeclaration(t *testing.T) {
	const source = `pragma circom 2.2.0;
		bus Pair() { signal a; signal b; }
		template Idle() {
			input Pair() in[3];
			signal input k;
		}
		component main = Idle();`
	circuit, err := circuits.Compile(t.Context(), "idle.circom", []byte(source), circuits.Options{})
	require.NoError(t, err)
	report, err := circuit.Lint(t.Context(), nil)
	require.NoError(t, err)
	var found []string
	for _, f := range report.Findings {
		found = append(found, fmt.Sprintln(f.Kind, f.Path, f.Count, f.Line))
	}
	require.Equal(t, []string{"unconstrained-input main.in[0].a 6 4\n", "unconstrained-input main.k 1 5\n"}, found)
}

func TestWrittenLLZKIsTheSameCircuit(t *testing.T) {
	for _, opts := range []circuits.Options{{Optimization: circuits.O0}, {Field: "pallas"}, {Backend: circuits.PLONK}} {
		fromCircom := compilePoints(t, opts)
		llzk := bytesOf(t, fromCircom.WriteLLZK)
		require.NoError(t, circuits.Check(t.Context(), "points.llzk", llzk, circuits.Options{}))
		opts.Field = ""
		fromLLZK, err := circuits.Compile(t.Context(), "points.llzk", llzk, opts)
		require.NoError(t, err)
		require.Equal(t, fromCircom.Digest(), fromLLZK.Digest())
		require.Equal(t, bytesOf(t, fromCircom.WriteSym), bytesOf(t, fromLLZK.WriteSym))
		requireOutputsOf(t, fromLLZK, pointsInput, pointsOutputs)
		require.Equal(t, "points.llzk", requireSquareFails(t, fromLLZK).Notes[0].Pos.File)
		require.ErrorContains(t, fromLLZK.WriteLLZK(io.Discard), "is LLZK already")
	}
	require.ErrorContains(t, reopened(t, compilePoints(t, circuits.Options{})).WriteLLZK(io.Discard), "does not keep")
	imported, err := circuits.Compile(t.Context(), "rows.r1cs", r1csOf(t), circuits.Options{})
	require.NoError(t, err)
	require.ErrorContains(t, imported.WriteLLZK(io.Discard), "a .r1cs file has no LLZK")
}

func TestMainAndPublicChooseTheCircuit(t *testing.T) {
	for want, opts := range map[string]circuits.Options{
		"[{in [] false}]": {Main: "Scale(7)"},
		"[{in [] true}]":  {Main: "Scale(7)", Public: []string{"in"}},
	} {
		circuit := compilePoints(t, opts)
		require.Equal(t, want, fmt.Sprint(circuit.Inputs()))
		requireOutputsOf(t, circuit, `{"in": 6}`, `{"out": "42"}`)
		require.Contains(t, string(bytesOf(t, func(w io.Writer) error {
			return circuit.Dump(t.Context(), w, circuits.Scalar)
		})), `log "scaling %d by %d" of [%1, 7]`)
	}
	require.Equal(t, 1, compilePoints(t, circuits.Options{Public: []string{"factor"}}).Size().PublicInputs)
	require.Zero(t, compilePoints(t, circuits.Options{Public: []string{}}).Size().PublicInputs)
}

func TestOptionsThatDoNotFitTheSourceAreRefused(t *testing.T) {
	points, err := os.ReadFile(pointsPath)
	require.NoError(t, err)
	for reason, opts := range map[string]circuits.Options{
		"leave out Options.Semantics": {Semantics: circuits.LLZK},
		"leave out Options.Revision":  {Revision: 1},
		`unknown field "pluto"`:       {Field: "pluto"},
	} {
		_, err := circuits.Compile(t.Context(), "p", points, opts)
		require.ErrorContains(t, err, reason)
		require.ErrorContains(t, circuits.Check(t.Context(), "p", points, opts), reason)
	}
	circuit := compilePoints(t, circuits.Options{Semantics: circuits.Circom, Revision: 2})

	public := circuits.Options{Public: []string{"p"}}
	for _, source := range [][]byte{[]byte(sumSource), r1csOf(t), bytesOf(t, circuit.Save)} {
		_, err := circuits.Compile(t.Context(), "other", source, public)
		require.ErrorContains(t, err, "Options.Public")
	}
	require.ErrorContains(t, circuits.Check(t.Context(), "other", []byte(sumSource), public), "Options.Public")
	_, err = circuits.CompileModule(t.Context(), new(ir.Op), public)
	require.ErrorContains(t, err, "Options.Public")
}

func TestAModuleMayDeclareAFieldThatCircomNames(t *testing.T) {
	source := strings.NewReplacer(
		"llzk.lang,", `llzk.lang, llzk.fields = [#felt.field<"pallas", 7>],`,
		"!felt.type", `!felt.type<"pallas">`,
		"felt.add %a, %b", `felt.add %a, %b : !felt.type<"pallas">, !felt.type<"pallas">`,
	).Replace(sumSource)
	for _, name := range []string{"", "pallas"} {
		circuit, err := circuits.Compile(t.Context(), "sum.llzk", []byte(source), circuits.Options{Field: name})
		require.NoError(t, err)
		requireOutputsOf(t, circuit, "[4, 5]", `{"out": "2"}`)
	}
}

func TestCircomIncludesInAFileSystem(t *testing.T) {
	file := func(text string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("pragma circom 2.0.0;\n" + text)}
	}
	files := fstest.MapFS{
		"src/main.circom": file(`include "two.circom"; include "pkg/three.circom";
			template T() { signal output out <== two() * three(); } component main = T();`),
		"lib/two.circom":                file("function two() { return 2; }"),
		"node_modules/pkg/three.circom": file("function three() { return 3; }"),
	}
	circuit, err := circuits.CompileFS(t.Context(), files, "src/main.circom", circuits.Options{IncludeDirs: []string{"lib"}})
	require.NoError(t, err)
	require.ElementsMatch(t, []string{"lib/two.circom", "node_modules/pkg/three.circom"}, circuit.Includes())
	requireOutputsOf(t, circuit, "{}", `{"out": "6"}`)

	_, err = circuits.CompileFS(t.Context(), files, "src/main.circom", circuits.Options{})
	require.ErrorContains(t, err, `src/main.circom:2:1: cannot include "two.circom"`)
}

func TestKeysOfCircomSourceOutliveItsLogs(t *testing.T) {
	key, _, err := compilePoints(t, circuits.Options{}).DevSetup(t.Context())
	require.NoError(t, err)
	keys := circuits.KeyFolder{Path: t.TempDir()}
	_, err = keys.Save(t.Context(), key)
	require.NoError(t, err)
	points, err := os.ReadFile(pointsPath)
	require.NoError(t, err)
	open := func(old, replacement string) (steps []string, _ error) {
		opts := circuits.Options{Progress: func(step string) { steps = append(steps, step) }}
		_, err := keys.OpenFor(t.Context(), "p.circom", bytes.Replace(points, []byte(old), []byte(replacement), 1), opts)
		return steps, err
	}

	steps, err := open("log(", "// log(")
	require.NoError(t, err)
	require.Equal(t, []string{"translating circom", "evaluating", "lowering"}, steps)

	// No earlier revision took circom source, so none is tried.
	steps, err = open("i + 2", "i + 3")
	require.ErrorContains(t, err, "the constraints of p.circom have changed")
	require.Equal(t, []string{"translating circom", "evaluating", "lowering", "optimizing"}, steps)
}

func TestCircomSourceIsNotReadOnceCalledOff(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := circuits.CompileFile(ctx, pointsPath, circuits.Options{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestAWitnessGetsMoreStepsInALargerCircuit(t *testing.T) {
	const source = `pragma circom 2.1.0;
		template Count(n) {
			signal input rounds;
			signal output out;
			signal unused[n];
			var i = 0;
			while (i < rounds) { i++; }
			out <-- i;
		}`
	witness := func(signals int) error {
		opts := circuits.Options{Main: fmt.Sprintf("Count(%d)", signals), Limits: circuits.Limits{Steps: 1_000_000}}
		circuit, err := circuits.Compile(t.Context(), "count.circom", []byte(source), opts)
		require.NoError(t, err)
		_, err = circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[300000]")), circuits.WitnessOptions{})
		return err
	}
	require.ErrorContains(t, witness(1), "computing the witness takes too many steps")
	require.NoError(t, witness(4<<16))
}

// A short array is kept as single values, and a long one moves to memory at its first such write.
func TestWitnessCodeWritesAtAnIndexThatItComputes(t *testing.T) {
	const source = `pragma circom 2.1.0;
		template Tally(n) {
			signal input votes[4];
			signal output out[3];
			var tally[n];
			tally[1] = 100;
			for (var i = 0; i < 4; i++) {
				if (votes[i] != 0) { tally[votes[i]] += i + 1; }
			}
			var copy[n] = tally;
			tally[votes[0]] = 0;
			out <-- [copy[1], copy[2], tally[2]];
		}`
	for _, main := range []string{"Tally(3)", "Tally(30)"} {
		circuit, err := circuits.Compile(t.Context(), "tally.circom", []byte(source), circuits.Options{Main: main})
		require.NoError(t, err)
		requireOutputsOf(t, circuit, `{"votes": [2, 1, 0, 2]}`, `{"out": ["102", "5", "0"]}`)
	}
}
