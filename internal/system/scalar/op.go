package scalar

import "strconv"

// An Op is what a Node does. Circuit files store these numbers, so a new op goes just before NumOps.
//
// Below, A, B and C are the fields of the node. [Op.Operands] says which of them are operands; the others
// are plain numbers. "Holds" means "is not 0".
type Op uint8

// The ops. [Apply] defines the arithmetic, the logic and the casts. Those take A and B, but the casts and Not
// ignore B.
const (
	// Arithmetic on felts. The integer ops read a felt as a number from 0 to p-1 or, if they are signed,
	// as one from -(p-1)/2 to (p-1)/2.

	Add Op = iota
	Sub
	Mul
	Div // in the field
	Pow
	UDiv
	UMod
	SDiv
	SMod
	Shl
	Shr
	CircomShl // Shl as circom has it: cut to the prime's length, and to the right if B is negative
	CircomShr
	And
	Or
	Xor
	Not
	Bit // bit B of A, for a B that is a small natural number
	Equal
	Less
	SignedLess

	// Logic on truth values.

	BoolAnd
	BoolOr
	BoolXor

	// Casts between indices and felts, each named for what it does with a value that does not fit.

	ToFeltAssert
	ToFeltSaturate
	ToFeltWrap
	ToFeltTruncate
	ToIndexAssert
	ToIndexSaturate
	ToIndexWrap

	// Arithmetic on indices, which are 64-bit integers.

	IntAdd
	IntSub
	IntMul
	IntMulHigh // the high half of the unsigned product
	IntUDiv
	IntURem
	IntSDiv
	IntSRem
	IntAnd
	IntOr
	IntXor
	IntShl
	IntUShr
	IntSShr
	IntEqual
	IntLess
	IntULess

	// Choosing among values.

	Param  // the next argument of the function
	Copy   // A
	Select // B if A holds, else C
	Index  // B*C + A, after checking that A is within a dimension of size C
	Pick   // entry A of the list

	// Control flow. The field B, a jump's target, is set only in a Sliced program.

	If     // unless A holds, go on after node B, the Else
	Else   // go on after node B, the End
	End    // closes an If
	Var    // a loop variable, which is A at first
	Loop   // unless A holds, go on after node B, the Repeat
	Set    // the Var A becomes B
	Repeat // go back to node B, the Loop

	// Calls.

	Call         // function A, with the list as its arguments
	CallUnfilled // a Call of @constrain on a component that @compute never ran
	Result       // result B of the call A; the Results of a call come right after it

	// The memory of components.

	Alloc   // the address of C new slots, which hold 0
	Address // the address B slots after the address A
	Load    // slot B from the address A
	Store   // slot B from the address A becomes C
	Move    // the C slots at the address A become those at the address B

	// Local arrays that are written at indices which depend on the witness.

	Array     // C cells that hold 0; in a Sliced program they are the function's cells from B on
	CellLoad  // cell B of the Array A
	CellStore // cell B of the Array A becomes C

	// LLZK's mutable globals and its RAM.

	GlobalLoad  // global leaf B
	GlobalStore // global leaf B becomes C
	RAMLoad     // the RAM at A
	RAMStore    // the RAM at A becomes B

	// Assertions and constraints.

	Assert      // computing the witness stops unless A holds
	Constrain   // the felts or truth values A and B are equal
	ConstrainIn // the list is rows of A felts, and its first row equals one of the others
	Nondet      // a new value that only the constraints determine
	Invalid     // A; but if a constraint needs it, compiling fails with Tables.Faults[B]

	// Output.

	Log // prints a line with the felts of the list; the format is in the message of its site

	// NumOps counts the ops that a Sliced program, and so a circuit file, can have.
	NumOps

	// The last two say where the source's data flow leads after folding has hidden it. For example,
	// "c or true" folds to true, and becomes Tie(true, c) if c comes from a division. Slicing follows
	// them to the ops that can fail, keeps those, and then drops the two.

	Tie   // A, which the source computes from B too
	Reach // A leads to a constraint
)

// opNames are the names that [Program.Print] uses.
var opNames = [...]string{
	Add: "add", Sub: "sub", Mul: "mul", Div: "div", Pow: "pow",
	UDiv: "udiv", UMod: "umod", SDiv: "sdiv", SMod: "smod",
	Shl: "shl", Shr: "shr", CircomShl: "circom_shl", CircomShr: "circom_shr",
	And: "and", Or: "or", Xor: "xor", Not: "not", Bit: "bit",
	Equal: "equal", Less: "less", SignedLess: "signed_less",
	BoolAnd: "bool.and", BoolOr: "bool.or", BoolXor: "bool.xor",
	ToFeltAssert: "to_felt.assert", ToFeltSaturate: "to_felt.saturate",
	ToFeltWrap: "to_felt.wrap", ToFeltTruncate: "to_felt.truncate",
	ToIndexAssert: "to_index.assert", ToIndexSaturate: "to_index.saturate", ToIndexWrap: "to_index.wrap",
	IntAdd: "int.add", IntSub: "int.sub", IntMul: "int.mul", IntMulHigh: "int.mul_high",
	IntUDiv: "int.udiv", IntURem: "int.urem", IntSDiv: "int.sdiv", IntSRem: "int.srem",
	IntAnd: "int.and", IntOr: "int.or", IntXor: "int.xor",
	IntShl: "int.shl", IntUShr: "int.ushr", IntSShr: "int.sshr",
	IntEqual: "int.equal", IntLess: "int.less", IntULess: "int.uless",
	Param: "param", Copy: "copy", Select: "select", Index: "index", Pick: "pick",
	If: "if", Else: "else", End: "end", Var: "var", Loop: "while", Set: "set", Repeat: "repeat",
	Call: "call", CallUnfilled: "call_unfilled", Result: "result",
	Alloc: "alloc", Address: "address", Load: "load", Store: "store", Move: "move",
	Array: "array", CellLoad: "cell.load", CellStore: "cell.store",
	GlobalLoad: "global.load", GlobalStore: "global.store", RAMLoad: "ram.load", RAMStore: "ram.store",
	Assert: "assert", Constrain: "constrain", ConstrainIn: "constrain_in", Nondet: "nondet", Invalid: "invalid",
	Log: "log", Tie: "tie", Reach: "reach",
}

func (op Op) isKnown() bool { return int(op) < len(opNames) && opNames[op] != "" }

// String returns the name that a printed program has for op.
func (op Op) String() string {
	if !op.isKnown() {
		return "op" + strconv.Itoa(int(op))
	}
	return opNames[op]
}

// hasValue reports whether a node with this op may be an operand.
func (op Op) hasValue() bool {
	switch op {
	case If, Else, End, Loop, Set, Repeat, Call, CallUnfilled, Store, Move, CellStore, GlobalStore, RAMStore,
		Assert, Constrain, ConstrainIn, Log, Reach:
		return false
	}
	return true
}

// Operands is a set of the fields of a Node that hold operands.
type Operands uint8

// The members of an Operands.
const (
	UsesA Operands = 1 << iota
	UsesB
	UsesC
	UsesList // the C operands in Func.Lists from B on
)

// Operands returns the fields that hold op's operands.
func (op Op) Operands() Operands {
	switch op {
	case Param, Else, End, Repeat, Alloc, Array, GlobalLoad, Nondet:
		return 0
	case Copy, If, Var, Loop, Result, Address, Load, RAMLoad, Assert, Invalid, Reach:
		return UsesA
	case Select, CellStore:
		return UsesA | UsesB | UsesC
	case Store:
		return UsesA | UsesC
	case GlobalStore:
		return UsesC
	case Pick:
		return UsesA | UsesList
	case Call, CallUnfilled, ConstrainIn, Log:
		return UsesList
	}
	return UsesA | UsesB
}

// EachOperand visits the operands in n's own fields, and not those of its list.
func (n *Node) EachOperand(visit func(*Ref)) {
	uses := n.Op.Operands()
	if uses&UsesA != 0 {
		visit(&n.A)
	}
	if uses&UsesB != 0 {
		visit(&n.B)
	}
	if uses&UsesC != 0 {
		visit(&n.C)
	}
}
