// Package trace holds what is left of a circom program once all that is known at compile time has been done.
// Package interpret writes a trace, and package emit turns it into LLZK.
//
// # Shapes and operands
//
// A trace lists the statements that touch a signal, in the order in which they run. It keeps each in two parts. The
// operands are its known numbers: constants and indices. The shape is all the rest. This loop:
//
//	for (var i = 0; i < 3; i++) { out[i] <== in[2 - i] * 10**i; }
//
// runs three statements of one shape, "out[#0] <== in[#1] * #2". Rounds of a loop that have the same shapes become
// one Repeat, so the trace is:
//
//	repeat 3 { out[#0] <== in[#1] * #2 }      operands: 0 2 1   1 1 10   2 0 100
//
// The operands of a body are one list, in the order in which they are used. So a trace is exactly the statements
// that ran, and its shapes stay about as few as the lines of the source, however long the loops are.
package trace

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A Circuit is the trace of main, which leads to those of all the instances that it uses.
type Circuit struct {
	Pool *field.Pool // of the constants
	Main *Template
	// Scale says how many times the limits on work this circuit may take; see limits.Scale.
	Scale int
}

// A Template is the trace of one instance of a template.
type Template struct {
	Pos     syntax.Pos
	Name    string    // such as "Num2Bits"
	Label   string    // such as "Num2Bits(8)"
	Signals []*Signal // in the order of their declarations
	Groups  []*Group
	Body    Body
}

// A Signal is one declared signal, array of signals, bus or array of buses.
type Signal struct {
	Pos  syntax.Pos
	Name string
	Kind syntax.SymbolKind
	// Dims are its sizes. A bus is one flat array of all its signals, in circom's order.
	Dims []int
	// Pieces are the plain signals and arrays that make up a bus.
	Pieces   []Piece
	IsBus    bool
	IsPublic bool // it is a public input of main
}

// A Piece is a field of a bus that is no bus itself, under its full name, such as "points[1].x".
type Piece struct {
	Name   string
	Dims   []int
	Offset int // of its first signal in the flat array
}

// A Group is the components of one declaration that are the same instance. They are numbered in the order in which
// they are made, which a loop steps through evenly whatever their indices in the source are.
type Group struct {
	Pos      syntax.Pos
	Name     string // of the declaration
	Template *Template
	Names    []string // of each component, such as "eq[2][0]"
}

// A Function is the trace of a function for one pattern of arguments. What is known of those is built in.
type Function struct {
	Pos    syntax.Pos
	Name   string
	Params []*Storage // only those that are not wholly known
	Result *Storage   // nil if it is wholly known
	Body   Body
}

// A Body is the code of a template or a function.
type Body struct {
	Stmts []*Stmt
	// Operands are indices, and field.Values of the circuit's pool. The shapes say which is which.
	Operands []int64
}

// A Storage is a felt or an array that a body reads or writes:
//
//	                      Signal   Group   its first index
//	a variable            nil      nil
//	a signal              set      nil
//	a child's signal      set      set     the child's number in the group
//	the children          nil      set     the child's number in the group
type Storage struct {
	Dims   []int // without that of the group
	Signal *Signal
	Group  *Group
	// Depth counts the Ifs and Whiles around the declaration of a variable. It ends with the innermost of them.
	Depth int
	// IsWritten is set if some statement stores into it.
	IsWritten bool

	number int // among the storages of its body, from 1; 0 until it is first recorded
}

// An ExprKind says what an Expr is.
type ExprKind uint8

// The kinds of expression.
const (
	Constant ExprKind = iota // a known felt
	Index                    // a known index
	Load                     // Storage at the indices in Args; with too few of those, a part of an array
	Apply                    // Op on Args
)

// An Expr is an expression. An index that is not of the kind Index is a felt which depends on signals.
type Expr struct {
	Kind ExprKind
	Op   syntax.Operator
	// Operand is the value of a Constant or an Index that is given to a [Recorder]. In a shape it is which of its
	// statement's own operands that is.
	Operand int64
	Storage *Storage
	Args    []*Expr
}

// A StmtKind says what a Stmt does.
type StmtKind uint8

// The kinds of statement. Each names its Args in order. A target is a Load.
const (
	Store          StmtKind = iota // target, value
	Define                         // target, value: a Store for the witness, and a Constrain for the constraints
	Constrain                      // left, right
	Assert                         // condition; Text may say why it fails
	Log                            // the values; Text has "%d" for each, and "%%" for a percent sign
	Call                           // the arguments of Function, and then the target if it has a Result
	ComputeChild                   // the child
	ConstrainChild                 // the child
	If                             // condition: Body or Else
	Guard                          // condition: Body, in the scope around it; it skips what follows a return
	While                          // condition: Body
	Repeat                         // Body, Count times
)

// Sides is a set of the two things that a template is run for.
type Sides uint8

// The sides.
const (
	Witness Sides = 1 << iota
	Constraints
	Both = Witness | Constraints
)

// A Stmt is the shape of a statement. Equal shapes of one body are one Stmt.
type Stmt struct {
	Kind     StmtKind
	Sides    Sides // on which it has anything to do
	Pos      syntax.Pos
	Args     []*Expr
	Text     string
	Function *Function

	Body, Else []*Stmt
	Count      int

	// Own counts the operands in Args, which come first. Width counts those of the statements within too.
	Own, Width int

	number int // among the shapes of its body
}

// Width returns the number of operands that one run through some statements takes.
func Width(stmts []*Stmt) int {
	width := 0
	for _, s := range stmts {
		width += s.Width
	}
	return width
}
