package circuits_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
)

func namesAndLogs() folder { return folder(testenv.Root("testdata", "cases", "names_and_logs")) }

// compileReplaced compiles the circuit of a folder with some of its text replaced.
func compileReplaced(t *testing.T, f folder, opts circuits.Options, pairs ...string) (*circuits.Circuit, error) {
	t.Helper()
	source := f.read(t, "circuit.llzk")
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, source, pairs[i])
		source = strings.ReplaceAll(source, pairs[i], pairs[i+1])
	}
	return circuits.Compile(t.Context(), "c.llzk", []byte(source), opts)
}

// requireFault requires an error with the given reason, on a line of a folder's circuit that holds the given text.
func requireFault(t *testing.T, f folder, err error, reason, onLine string) {
	t.Helper()
	var located *ir.Error
	require.ErrorAs(t, err, &located, reason)
	require.Contains(t, located.Msg, reason)
	require.Contains(t, strings.Split(f.read(t, "circuit.llzk"), "\n")[located.Pos.Line-1], onLine, reason)
}

const (
	gridNames = `["grid[0][0]", "grid[1][0]"]`
	busNames  = `["p.x", "p.y"]`
)

func TestNamesStandInEveryPath(t *testing.T) {
	f := namesAndLogs()
	compiled := f.compile(t, circuits.Options{Optimization: circuits.O0})
	for _, circuit := range []*circuits.Circuit{compiled, reopened(t, compiled)} {
		require.JSONEq(t, `{"main.x": "3", "main.out": "81", "main.grid[0][0].result": "9",
			"main.grid[1][0].result": "81", "main.p.x": "9", "main.p.y": "81"}`,
			signalsJSON(f.witness(t, circuit, "input.json")))
		require.Contains(t, string(bytesOf(t, circuit.WriteSym)), ",main.grid[1][0].result\n")
		require.Contains(t, string(bytesOf(t, circuit.WriteFlattened)), `struct.member @"grid[1][0].result"`)

		report, err := circuit.Lint(t.Context(), nil)
		require.NoError(t, err)
		require.Equal(t, []any{"main.p.x", 2}, []any{report.Findings[0].Path, report.Findings[0].Count})

		squares := profileOf(t, circuit, circuits.ProfileOptions{}).Components[1]
		require.Equal(t, []any{"main.grid[*][*]", "Power(2)", 2}, []any{squares.Path, squares.Struct, squares.Instances})
	}
}

func TestMembersAreGivenByTheirNames(t *testing.T) {
	circuit := namesAndLogs().compile(t, circuits.Options{})
	solve := func(members string) error {
		input := circuits.InputJSON("in", []byte(`{"x": 3, `+members+`}`))
		_, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
		return err
	}
	require.NoError(t, solve(`"main.p.y": 81, "main.grid[0][0]": {"result": 9}`))
	require.ErrorContains(t, solve(`"main.p.y": 9`), "@compute gives main.p.y another value")
	require.ErrorContains(t, solve(`"main.bus[1]": 81`), "is the path of no input or member")

	var failure *circuits.FalseError
	require.ErrorAs(t, solve(`"main.grid[0][0].result": 8`), &failure)
	require.Equal(t, "main.grid[0][0]", failure.Component())
	require.Equal(t, "main.x * main.x == main.grid[0][0].result", failure.Constraint())
}

func TestNamesThatDoNotFitAreRefused(t *testing.T) {
	f := namesAndLogs()
	for names, reason := range map[string]string{
		`["a"]`:                      "one name for each element of the member: 2, not 1",
		`["a", "b", "c"]`:            "one name for each element of the member: 2, not 3",
		`"a"`:                        "must be a list of strings",
		`["a", 1]`:                   "name 2 is not",
		`["", "b"]`:                  "name 1 is not",
		`["a", "a"]`:                 `the names "a" and "a" would give two signals of @Main one path`,
		`["a", "out"]`:               `the names "out" and "out" would give`,
		`["a", "grid[1][0].result"]`: `the names "grid[1][0]" and "grid[1][0].result" would give`,
	} {
		_, err := compileReplaced(t, f, circuits.Options{}, busNames, names)
		requireFault(t, f, err, reason, "struct.member @bus")
	}

	_, err := compileReplaced(t, f, circuits.Options{}, " {llzkc.names = "+busNames+"}", "", gridNames, `["a", "bus[1]"]`)
	requireFault(t, f, err, `the names "bus" and "bus[1]" would give`, "struct.member @squares")

	const last = busNames + "}"
	_, err = compileReplaced(t, f, circuits.Options{}, last, last+` struct.member @flag : i1 {llzkc.names = ["f"]}`)
	requireFault(t, f, err, "is for a felt, a component or an array of those, not for i1", "struct.member @bus")

	_, err = compileReplaced(t, f, circuits.Options{}, `"Power(2)"`, "2")
	requireFault(t, f, err, "llzkc.label must be a string", "struct.def @Square")
}

func TestNamesMayGoOnWhereAnArrayEnds(t *testing.T) {
	f := namesAndLogs()
	circuit, err := compileReplaced(t, f, circuits.Options{},
		" {llzkc.names = "+busNames+"}", ` struct.member @none : !array.type<0 x !F> {llzkc.names = []}`,
		gridNames, `["bus[2]", "out.next"]`)
	require.NoError(t, err)
	all := signalsJSON(f.witness(t, circuit, "input.json"))
	require.JSONEq(t, `{"main.x": "3", "main.out": "81", "main.bus[0]": "9", "main.bus[1]": "81",
		"main.bus[2].result": "9", "main.out.next.result": "81"}`, all)
	_, err = circuit.Witness(t.Context(), circuits.InputJSON("all", []byte(all)), circuits.WitnessOptions{})
	require.NoError(t, err)
}

func TestNamesFollowRowMajorOrder(t *testing.T) {
	const source = `!F = !felt.type
		module attributes {llzk.lang, llzk.main = !struct.type<@Main>} { struct.def @Main {
		  struct.member @m : !array.type<2,2 x !F> {llzkc.names = ["a", "b", "c", "\1B[2J"]}
		  function.def @compute() -> !struct.type<@Main> {
		    %self = struct.new : <@Main>
		    %1 = felt.const 1  %2 = felt.const 2  %3 = felt.const 3  %4 = felt.const 4
		    %m = array.new %1, %2, %3, %4 : <2,2 x !F>
		    struct.writem %self[@m] = %m : <@Main>, !array.type<2,2 x !F>
		    function.return %self : !struct.type<@Main>
		  }
		  function.def @constrain(%self: !struct.type<@Main>) { function.return }
		} }`
	circuit, err := circuits.Compile(t.Context(), "m.llzk", []byte(source), circuits.Options{})
	require.NoError(t, err)
	witness, err := circuit.Witness(t.Context(), circuits.InputByPosition(), circuits.WitnessOptions{})
	require.NoError(t, err)
	var signals []string
	for path, value := range witness.Signals() {
		signals = append(signals, fmt.Sprint(path, "=", value))
	}
	require.Equal(t, []string{"main.a=1", "main.b=2", "main.c=3", "main.\x1b[2J=4"}, signals)

	wrong, err := json.Marshal(map[string]int{"main.\x1b[2J": 5})
	require.NoError(t, err)
	_, err = circuit.Witness(t.Context(), circuits.InputJSON("in", wrong), circuits.WitnessOptions{})
	require.ErrorContains(t, err, "another value")
	require.NotContains(t, err.Error(), "\x1b")
}

func TestAnOutputGoesByANameThatReplacesItsOwn(t *testing.T) {
	const hidden = "!F> {llzkc.names = " + busNames
	for names, key := range map[string]string{`["compute[0]", "compute[1]"]`: "compute", busNames: "bus"} {
		f := namesAndLogs()
		circuit, err := compileReplaced(t, f, circuits.Options{}, hidden, "!F> {llzk.pub, llzkc.names = "+names,
			"@out : !F {llzk.pub}", `@out : !F {llzk.pub, llzkc.names = ["constrain"]}`)
		require.NoError(t, err)
		requireOutputsOf(t, circuit, "[3]", `{"constrain": "81", "`+key+`": ["9", "81"]}`)
	}
}

func TestInstancesWithOneLabelStayApart(t *testing.T) {
	const end = "function.return\n    }\n  }\n}"
	circuit, err := compileReplaced(t, namesAndLogs(), circuits.Options{},
		end, `function.return } } {llzkc.label = "Power(2)"} }`)
	require.NoError(t, err)
	instances := map[string]int{}
	for _, s := range profileOf(t, circuit, circuits.ProfileOptions{}).Structs {
		instances[s.Struct] = s.Instances
	}
	require.Equal(t, map[string]int{"Power(2)": 2, "Power(2) #2": 1}, instances)
}
