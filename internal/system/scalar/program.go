package scalar

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// A Ref is an operand. From 0 on it is the number of a node of the same function. A negative one is a constant:
// -1 is Tables.Constants[0], -2 is Constants[1], and in general r is Constants[^r].
type Ref int32

// IsConstant reports whether r refers to Program.Constants.
func (r Ref) IsConstant() bool { return r < 0 }

// SelfAddress is the first parameter of a struct's function: the address of the component that it runs on.
const SelfAddress Ref = 0

// A Node is one operation. Its Op says which of A, B and C are operands and which are plain numbers.
type Node struct {
	Op Op
	// Integer marks a Select, Pick, Copy or Tie of indices, whose constants are no field elements.
	Integer bool
	// Risk is set in the code for constraints, before it is sliced.
	Risk    Risk
	A, B, C Ref
	Site    uint32
}

// A Risk says whether a node's value comes from an op that can fail, such as a division by a wire.
type Risk uint8

// The risks.
const (
	Safe           Risk = iota
	FollowsFailure      // the node cannot fail, but may be computed from one that can
	CanFail             // the node can fail
)

// A Func is a function. Its first Params nodes are Param nodes.
type Func struct {
	Params  int
	Nodes   []Node
	Lists   []Ref // the operand lists of nodes
	Results []Ref
	// Cells is the number of registers that Array nodes take, after those of the nodes.
	Cells int
	// Component is set in a function of a struct, whose first parameter is the address of the struct.
	Component *Layout
	// Recursive marks at least one function on every cycle of calls.
	Recursive bool
}

// List returns the operand list of a node that has one.
func (f *Func) List(n *Node) []Ref { return f.Lists[n.B : n.B+n.C] }

// A Site is a place in the source.
type Site struct {
	Pos     ir.Position // in the LLZK file
	Source  ir.Position // in the frontend's file; zero if unknown
	Message string      // of an assertion; for a Log, see LogMessage
}

// Best returns the place in the frontend's source, if that is known, and else the one in the LLZK.
func (s Site) Best() ir.Position {
	if s.Source.Line > 0 {
		return s.Source
	}
	return s.Pos
}

// Error returns an error at the best place, with a note of the other.
func (s Site) Error(message string) *ir.Error {
	err := &ir.Error{Pos: s.Best(), Msg: message}
	if err.Pos != s.Pos {
		err.Notes = []ir.Note{{Pos: s.Pos, Msg: "here in the LLZK"}}
	}
	return err
}

// Tables is what the programs of one circuit share.
type Tables struct {
	Pool      *field.Pool
	Constants []field.Value
	// IsPooled tells the constants that refer to Pool from large indices, which look alike.
	IsPooled []bool
	Sites    []Site
	Globals  []Ref // the first value of each leaf of the mutable globals
	// Faults holds the errors of Invalid nodes.
	Faults []*ir.Error
}

// Constant returns the value of a constant operand.
func (t *Tables) Constant(r Ref) field.Value { return t.Constants[^r] }

// A Program is a set of functions. Entry takes the address of main and then main's inputs.
type Program struct {
	*Tables
	Funcs []*Func
	Entry int
}
