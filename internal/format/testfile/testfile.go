// Package testfile reads the JSON files of "llzkc test":
//
//	{
//	  "circuit": "bits.circom",
//	  "main": "Num2Bits(2)",
//	  "cases": [
//	    {"name": "two", "input": {"in": 2}, "output": {"out": [0, 1]}},
//	    {"name": "too large", "input": {"in": 4}, "fails": true},
//	    {"name": "no other bits", "input": {"in": 2}, "tamper": {"out": [2, 0]}},
//	    {"name": "size", "main": "Num2Bits(64)", "max_rows": 64}
//	  ]
//	}
//
// A test that checks less than its author thinks is worse than none. So whatever could be a slip is refused: an unknown
// key, a key that comes twice, and expectations that cannot hold together.
//
// The values of signals are left as text, since only the circuit knows their shapes. docs/testing.md has the format.
package testfile

import "github.com/llzkc/llzkc/ir"

// A Case is one test. It has an Input or a MaxRows or both, and at most one of Output and Tamper.
type Case struct {
	Name string
	Pos  ir.Position
	Settings

	Input  *Values // nil if the case only bounds the rows
	Output *Values // what some signals must be, or nil
	Tamper *Values // changes that a constraint must catch, or nil
	// Fails says that the input must be refuted or, with Tamper, the changes. It excludes Output.
	Fails bool
	// FailureText must be part of the message of that failure. It may be empty.
	FailureText string
	MaxRows     *int // or nil
}

// Settings are what a file may give once for all cases, and a case for itself. Paths are ready to be opened.
type Settings struct {
	Circuit string
	Main    string
	Public  []string // nil if it is not given
	Include []string
	Field   string
	Reduce  bool
}

// Values are those of some signals: either JSON within the test file, or a file of their own.
type Values struct {
	Pos  ir.Position // where JSON starts
	JSON []byte
	Path string // if JSON is nil
}

// Locate returns the place in the test file of a place in v.JSON.
func (v *Values) Locate(within ir.Position) ir.Position {
	pos := ir.Position{File: v.Pos.File, Line: v.Pos.Line + within.Line - 1, Column: within.Column}
	if within.Line == 1 {
		pos.Column += v.Pos.Column - 1
	}
	return pos
}
