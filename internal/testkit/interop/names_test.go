package interop_test

// This test reads circom's own .r1cs and .sym files, and compares what llzkc says of them with the source.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// circom removes unused and some of v at --O1, and at --O2 also sum. It still counts them in the .r1cs file.
const namedSource = `pragma circom 2.2.0;
bus Point() { signal x; signal y; }
template Mul() { signal input a, b; signal output c; signal t <== a * b; c <== t * a; signal loose <-- 1; }
template Turn() { input Point() p; output Point() q; q.x <== p.x * p.y; q.y <== p.x + p.y; }
template Main() {
    signal input v[2][2], unused, n[2], sum;
    input Point() p[2];
    signal output out[2];
    output Point() q[2];
    component m[2];
    for (var i = 0; i < 2; i++) {
        m[i] = Mul();
        m[i].a <== v[i][0];
        m[i].b <== n[i];
        out[i] <== m[i].c * v[1][1];
        q[i] <== Turn()(p[i]);
    }
    sum === n[0] + v[0][0];
}
component main {public [n]} = Main();
`

const namedInput = `{"v": [[2, 3], [4, 5]], "unused": 6, "n": [7, 8], "sum": 9, "p": [10, 11, 12, 13]}`

func TestNamesOfCircomsFiles(t *testing.T) {
	circom := testenv.NPM(t, "circom2", "cli.js")
	f := folder{t, t.TempDir()}
	f.write("c.circom", []byte(namedSource))
	source, honest := solve(t, filepath.Join(f.path, "c.circom"), namedInput, circuits.Options{})
	file := func(level int, extension string) string {
		return filepath.Join(f.path, fmt.Sprint(level), "c."+extension)
	}
	open := func(rowsLevel, namesLevel int) (*circuits.Circuit, error) {
		return circuits.CompileFile(t.Context(), file(rowsLevel, "r1cs"), circuits.Options{Names: file(namesLevel, "sym")})
	}
	for level := range 3 {
		require.NoError(t, os.Mkdir(filepath.Join(f.path, fmt.Sprint(level)), 0o700))
		cmd := exec.CommandContext(t.Context(), "node", circom, "c.circom", "--r1cs", "--sym",
			fmt.Sprint("--O", level), "-o", fmt.Sprint(level))
		cmd.Dir = f.path
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", output)

		imported, err := open(level, level)
		require.NoError(t, err)
		require.ElementsMatch(t, source.Inputs(), imported.Inputs(), "--O%d", level)
		requireSameSignals(t, imported, honest, string(must(os.ReadFile(file(level, "sym")))))
		if level > 0 {
			_, err = open(level, level-1)
			require.ErrorContains(t, err, "does not belong to")
		}
	}
	unoptimized := must(open(0, 0))
	require.Equal(t, findingsOf(t, source), findingsOf(t, unoptimized))
	require.Equal(t, sourceRowsOf(t, source), sourceRowsOf(t, unoptimized))
}

// requireSameSignals gives circom's rows the source's values, for the signals that have a wire in a .sym file.
func requireSameSignals(t *testing.T, imported *circuits.Circuit, honest *circuits.Witness, symbols string) {
	all, wires := maps.Collect(honest.Signals()), map[string]*big.Int{}
	for line := range strings.Lines(symbols) {
		if fields := strings.Split(strings.TrimSpace(line), ","); fields[1] != "-1" {
			wires[fields[3]] = all[fields[3]]
		}
	}
	witness := func() (*circuits.Witness, error) {
		input := circuits.InputJSON("all.json", must(json.Marshal(wires)))
		return imported.Witness(t.Context(), input, circuits.WitnessOptions{})
	}
	w, err := witness()
	require.NoError(t, err)
	require.JSONEq(t, string(must(json.Marshal(wires))), string(must(json.Marshal(maps.Collect(w.Signals())))))
	require.Equal(t, string(must(json.Marshal(honest.Outputs()))), string(must(json.Marshal(w.Outputs()))))

	// All but the wires of the lines stays, through llzkc's own optimizer.
	var written bytes.Buffer
	require.NoError(t, imported.WriteSym(&written))
	require.Equal(t, withoutWires(symbols), withoutWires(written.String()))

	wires["main.m[1].t"] = big.NewInt(1)
	_, err = witness()
	require.ErrorAs(t, err, new(*circuits.FalseError))
	require.Regexp(t, `a constraint fails (in|near) main\.m\[1\]\n  constraint: .*main\.m\[1\]\.t`, err.Error())
}

func withoutWires(symbols string) (lines []string) {
	for line := range strings.Lines(symbols) {
		fields := strings.Split(line, ",")
		lines = append(lines, fields[0]+","+fields[2]+","+fields[3])
	}
	return lines
}

func findingsOf(t *testing.T, circuit *circuits.Circuit) (messages []string) {
	for _, finding := range must(circuit.Lint(t.Context(), nil)).Findings {
		if strings.HasPrefix(finding.Kind, "unconstrained") {
			messages = append(messages, finding.Message)
		}
	}
	require.Len(t, messages, 3) // v[0][1], unused, and loose in both components
	return messages
}

// sourceRowsOf returns the instances and the rows of each path of a profile.
func sourceRowsOf(t *testing.T, circuit *circuits.Circuit) map[string][3]int {
	rows := map[string][3]int{}
	for _, c := range must(circuit.Profile(t.Context(), circuits.ProfileOptions{})).Components {
		rows[c.Path] = [3]int{c.Instances, c.Own.SourceRows, c.Total.SourceRows}
	}
	require.Len(t, rows, 3)
	return rows
}
