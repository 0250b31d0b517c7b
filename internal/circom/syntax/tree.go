package syntax

import "strings"

// This file has the syntax tree. The parser writes each shorthand out, so that later stages meet few forms:
//
//	x += y; x++                    x = x + y; x = x + 1
//	a ==> b; a --> b               b <== a; b <-- a
//	var x = 1, y[2];               var x; x = 1; var y[2];
//	signal (a, b) <== T()(x);      signal a; signal b; (a, b) <== T()(x);
//	T()(x);                        () <== T()(x);
//	log((a, b));                   log("(", a, b, ")");
//	for (init; cond; step) body    { init; Loop{cond, body, step} }
//
// A part that this repeats, such as the x in "x += y" or the bus in "Point() p, q;", is one node in both places.
// The fields that are marked "resolved" are filled in by package check.

// A File is one parsed source.
type File struct {
	Source      *Source
	Includes    []Include
	Definitions []*Definition
	Main        *Main // nil if it has none
	// AllowsCustom is set by "pragma custom_templates;".
	AllowsCustom bool
}

// An Include is an include statement.
type Include struct {
	Pos
	Path string
}

// A Main is the statement "component main {public [a, b]} = T(1);".
type Main struct {
	Pos
	Call   *Call
	Public []Name
}

// A Name is an identifier with its place.
type Name struct {
	Pos
	Text string
}

// A DefinitionKind tells templates, functions and buses apart.
type DefinitionKind uint8

// The kinds of definition.
const (
	Template DefinitionKind = iota
	Function
	Bus
)

// String returns the keyword for k.
func (k DefinitionKind) String() string { return [...]string{"template", "function", "bus"}[k] }

// A Definition is a template, a function or a bus.
type Definition struct {
	Pos
	Kind     DefinitionKind
	Name     string
	IsCustom bool      // it is a "template custom"
	Params   []*Symbol // all are variables
	Body     *Block
	Symbols  int // resolved: how many it declares, with the parameters
}

// Signature returns the name with the parameters, as in "Mux(n, k)".
func (d *Definition) Signature() string {
	names := make([]string, len(d.Params))
	for i, param := range d.Params {
		names[i] = param.Name
	}
	return d.Name + "(" + strings.Join(names, ", ") + ")"
}

// A SymbolKind says what a declared name stands for.
type SymbolKind uint8

// The kinds of symbol. One whose type is a bus counts as a signal, and a field of a bus as an Intermediate.
const (
	Variable SymbolKind = iota
	Component
	Input
	Output
	Intermediate
)

// IsSignal reports whether k is Input, Output or Intermediate.
func (k SymbolKind) IsSignal() bool { return k >= Input }

// A Symbol is one parameter or declared name. Two declarations of one name are two symbols.
type Symbol struct {
	Pos
	Kind   SymbolKind
	Name   string
	Number int // resolved: from 0 within its definition, with the parameters first
	// IsConstant is resolved. It is set for what the size of an array may use in a bus or a function: a parameter of
	// the bus, or a single variable that has a constant value from its declaration, and is assigned nowhere else.
	IsConstant bool
}

// A Node is a statement or an expression.
type Node interface{ Start() Pos }

// A Stmt is a statement.
type Stmt interface {
	Node
	isStmt()
}

// An Expr is an expression.
type Expr interface {
	Node
	isExpr()
}

// A Block is a list of statements in braces.
type Block struct {
	Pos
	Stmts []Stmt
}

// A Declaration declares one variable, component or signal.
type Declaration struct {
	Pos
	Symbol *Symbol
	Dims   []Expr
	Tags   []Name // of a signal
	Bus    *Call  // the type of a signal that is a bus, and else nil
}

// An AssignOp is the operator of an assignment.
type AssignOp uint8

// The operators of assignments.
const (
	Set       AssignOp = iota // =
	Hint                      // <--
	Constrain                 // <==
)

// String returns the spelling of op.
func (op AssignOp) String() string { return [...]string{"=", "<--", "<=="}[op] }

// An Assignment gives a value to an [Access], an [Underscore], or a [Tuple] of those.
type Assignment struct {
	Pos
	Target Expr
	Op     AssignOp
	Value  Expr
}

// A Constraint is "Left === Right".
type Constraint struct {
	Pos
	Left, Right Expr
}

// An If is a branch. Else may be nil.
type If struct {
	Pos
	Cond       Expr
	Then, Else Stmt
}

// A Loop is a while or a for. Step is nil in a while.
type Loop struct {
	Pos
	Cond       Expr
	Body, Step Stmt
}

// A Return ends a function.
type Return struct {
	Pos
	Value Expr
}

// An Assert is "assert(Cond)".
type Assert struct {
	Pos
	Cond Expr
}

// A Log is "log(...)".
type Log struct {
	Pos
	Args []LogArg
}

// A LogArg is an expression or, if Value is nil, a string.
type LogArg struct {
	Value Expr
	Text  string // without its quotes
}

// A Number is a literal. Files of constants have many thousands, so it is converted only if it is used.
type Number struct {
	Pos
	Digits string // without 0x
	Base   int    // 10 or 16
}

// An Access is a name, and the indices and fields that follow it, as in hash[i].out[0].
type Access struct {
	Pos
	Name   string
	Steps  []Step
	Symbol *Symbol // resolved
}

// A Step is "[Index]" or, if Index is nil, ".Field". A field is a signal of a component or of a bus, or a tag.
type Step struct {
	Pos
	Index Expr
	Field string
}

// An Operator is that of a [Unary] or a [Binary].
type Operator uint8

// The operators. The last three are the unary ones.
const (
	Add          Operator = iota // +
	Sub                          // -
	Mul                          // *
	Div                          // /
	Pow                          // **
	IntDiv                       // \
	Mod                          // %
	ShiftLeft                    // <<
	ShiftRight                   // >>
	BitAnd                       // &
	BitOr                        // |
	BitXor                       // ^
	Equal                        // ==
	NotEqual                     // !=
	Less                         // <
	LessEqual                    // <=
	Greater                      // >
	GreaterEqual                 // >=
	And                          // &&
	Or                           // ||
	Negate                       // -
	Not                          // !
	Complement                   // ~
)

// A Unary is "Op X".
type Unary struct {
	Pos
	Op Operator
	X  Expr
}

// A Binary is "X Op Y". Its place is that of the operator.
type Binary struct {
	Pos
	Op   Operator
	X, Y Expr
}

// A Conditional is "Cond ? Then : Else".
type Conditional struct {
	Pos
	Cond, Then, Else Expr
}

// A Call gives arguments to a function, a template or a bus.
type Call struct {
	Pos
	Name       string
	Args       []Expr
	Definition *Definition // resolved
	// IsParallel is set by the word parallel before it, which changes nothing but circom's C++ code.
	IsParallel bool
}

// An Anonymous is an anonymous component, as in "IsZero()(x)". circom names its signals after its place.
type Anonymous struct {
	Pos
	Call   *Call
	Inputs []AnonymousInput
}

// An AnonymousInput is "Name Op Value", or only a value. Then Name is empty and Op is Constrain.
type AnonymousInput struct {
	Pos
	Name  string
	Op    AssignOp
	Value Expr
}

// An Array is "[a, b]". It has at least one element.
type Array struct {
	Pos
	Elements []Expr
}

// A Tuple is "(a, b)".
type Tuple struct {
	Pos
	Elements []Expr
}

// An Underscore is the target that throws its value away.
type Underscore struct{ Pos }

func (*Block) isStmt()       {}
func (*Declaration) isStmt() {}
func (*Assignment) isStmt()  {}
func (*Constraint) isStmt()  {}
func (*If) isStmt()          {}
func (*Loop) isStmt()        {}
func (*Return) isStmt()      {}
func (*Assert) isStmt()      {}
func (*Log) isStmt()         {}

func (*Number) isExpr()      {}
func (*Access) isExpr()      {}
func (*Unary) isExpr()       {}
func (*Binary) isExpr()      {}
func (*Conditional) isExpr() {}
func (*Call) isExpr()        {}
func (*Anonymous) isExpr()   {}
func (*Array) isExpr()       {}
func (*Tuple) isExpr()       {}
func (*Underscore) isExpr()  {}
