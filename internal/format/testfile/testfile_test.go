package testfile_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/testfile"
	"github.com/llzkc/llzkc/ir"
)

const everyKey = `{
"cases": [
  {"name": "first", "input": {"a": 1}, "output": "want.json", "max_rows": 0},
  {"name": "second", "main": "U()", "public": [], "reduce": false,
   "input": [1], "tamper": {"b":
2}, "fails": "why"},
  {"name": "third", "circuit": "d.llzk", "input": {}, "fails": true}
],
"circuit": "../c.circom", "main": "T(1)", "public": ["a"], "include": ["lib"], "field": "pallas", "reduce": true
}`

func TestParse(t *testing.T) {
	name := filepath.Join("tests", "t.json")
	at := func(line, column int) ir.Position { return ir.Position{File: name, Line: line, Column: column} }
	shared := testfile.Settings{
		Circuit: "c.circom", Main: "T(1)", Public: []string{"a"},
		Include: []string{filepath.Join("tests", "lib")}, Field: "pallas", Reduce: true,
	}
	second, third := shared, shared
	second.Main, second.Public, second.Reduce = "U()", []string{}, false
	third.Circuit = filepath.Join("tests", "d.llzk")

	cases, err := testfile.Parse(name, []byte(everyKey))
	require.NoError(t, err)
	require.Equal(t, []testfile.Case{
		{
			Name: "first", Pos: at(3, 3), Settings: shared, MaxRows: new(0),
			Input:  &testfile.Values{Pos: at(3, 30), JSON: []byte(`{"a": 1}`)},
			Output: &testfile.Values{Pos: at(3, 50), Path: filepath.Join("tests", "want.json")},
		},
		{
			Name: "second", Pos: at(4, 3), Settings: second, Fails: true, FailureText: "why",
			Input:  &testfile.Values{Pos: at(5, 13), JSON: []byte(`[1]`)},
			Tamper: &testfile.Values{Pos: at(5, 28), JSON: []byte("{\"b\":\n2}")},
		},
		{
			Name: "third", Pos: at(7, 3), Settings: third, Fails: true,
			Input: &testfile.Values{Pos: at(7, 51), JSON: []byte(`{}`)},
		},
	}, cases)
	require.Equal(t, at(5, 29), cases[1].Tamper.Locate(ir.Position{Line: 1, Column: 2}))
	require.Equal(t, at(6, 1), cases[1].Tamper.Locate(ir.Position{Line: 2, Column: 1}))
}

func TestSpellingsOfABound(t *testing.T) {
	for _, bound := range []string{`240`, `"240"`, `240.0`, `2.4e2`} {
		cases, err := testfile.Parse("t.json", []byte(`{"circuit": "c", "cases": [{"name": "n", "max_rows": `+bound+`}]}`))
		require.NoError(t, err)
		require.Equal(t, 240, *cases[0].MaxRows)
	}
}

func TestFaultyFiles(t *testing.T) {
	for text, want := range map[string]string{
		`{"cases": [],}`:             "t.json:1:14: not valid JSON: remove the comma",
		" \n":                        "t.json:1:1: the file is empty",
		`[]`:                         `t.json:1:1: a test file must be an object with "circuit" and "cases", not an array`,
		`{"circuit": "c"}`:           `t.json:1:1: the file has no "cases"`,
		`{"cases": []}`:              `t.json:1:11: "cases" is empty`,
		`{"cases": {}}`:              `t.json:1:11: "cases" must be an array of objects, not an object`,
		`{"cases": [1]}`:             "t.json:1:12: a case must be an object, not a number",
		`{"cases": [], "cases": []}`: `t.json:1:15: "cases" is given twice`,
		`{"case": []}`:               `t.json:1:2: unknown key "case"; did you mean cases?`,
		`{"x": 1}`:                   "the keys here are circuit, main, public, include, field, reduce, cases",
		`{"max_rows": 1}`:            `it belongs in one of the "cases"`,
		`{"params": [2]}`:            `as in "main": "Poseidon(2)"`,
		`{"pubs": []}`:               "did you mean public?",
		`{"circuit": " "}`:           `t.json:1:13: "circuit" must not be blank`,
		`{"main": null}`:             `t.json:1:10: "main" must be a string, not null`,
		`{"public": "a"}`:            `"public" must be an array of strings, not a string`,
		`{"include": ["a", 1]}`:      `t.json:1:19: "include[1]" must be a string, not a number`,
		`{"reduce": 1}`:              `"reduce" must be true or false, not a number`,
		`{"cases": [{"name": "n"}]}`: `t.json:1:12: the case has no "circuit"`,
	} {
		_, err := testfile.Parse("t.json", []byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestFaultyCases(t *testing.T) {
	for keys, want := range map[string]string{
		`"input": {}`: `t.json:2:1: the case has no "name"`,
		`"name": "n"`: "t.json:2:1: the case tests nothing",
		`"name": "n", "max_rows": 1, "fails": true`:                           `the case has no "input"`,
		`"name": "n", "max_rows": 1, "output": {}`:                            `the case has no "input"`,
		`"name": "n", "max_rows": 1, "tamper": {}`:                            `the case has no "input"`,
		`"name": "n", "input": {}, "outputs": {}`:                             `t.json:2:28: unknown key "outputs"; did you mean output?`,
		`"name": "n", "input": {}, "output": {}, "output": {}`:                `"output" is given twice`,
		`"name": "n", "input": {}, "output": null`:                            `"output" must be an object of signals, or the path of a file, not null`,
		`"name": "n", "input": {}, "output": {}, "fails": true`:               `an input that fails has no "output"`,
		`"name": "n", "input": {}, "output": {}, "tamper": {}`:                `a tampering that is caught has no "output"`,
		`"name": "n", "input": {}, "fails": false`:                            `t.json:2:37: "fails" must be true, or a part of the failure's message`,
		`"name": "n", "input": {}, "fails": ""`:                               `"fails" must not be blank`,
		`"name": "n", "max_rows": -1`:                                         `t.json:2:27: "max_rows" must be a whole number`,
		`"name": "n", "max_rows": 1.5`:                                        `"max_rows" must be a whole number`,
		`"name": "n", "max_rows": [1]`:                                        `"max_rows" must be a number, not an array`,
		`"name": "n", "max_rows": 1e30`:                                       `"max_rows" must be a whole number`,
		`"name": "n", "max_rows": "NaN"`:                                      `"max_rows" must be a whole number`,
		`"name": "n", "max_rows": 1},` + "\n" + `{"name": "n", "max_rows": 2`: `t.json:3:1: the case on line 2 is called "n" too`,
	} {
		_, err := testfile.Parse("t.json", []byte(`{"circuit": "c", "cases": [`+"\n{"+keys+"}]}"))
		assert.ErrorContains(t, err, want, keys)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everyKey))
	f.Add([]byte(`{"cases": [{"max_rows": [[]], "fails": null}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		cases, err := testfile.Parse("t.json", data)
		require.Equal(t, err == nil, len(cases) > 0)
		for _, c := range cases {
			require.True(t, c.Input != nil || c.MaxRows != nil, "a case that tests nothing")
		}
	})
}
