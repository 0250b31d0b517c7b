package scalar

// An Op is what a Node does. Circuit files store these numbers, so new ops go at the end.
type Op uint8

// Apply defines the ops before Param. They take A and B; the casts and Not ignore B.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Pow
	UDiv
	UMod
	SDiv
	SMod
	Shl
	Shr
	CircomShl
	CircomShr
	And
	Or
	Xor
	Not
	Bit // bit B of A, for a B that is a small natural number
	Equal
	Less
	SignedLess

	BoolAnd
	BoolOr
	BoolXor

	ToFeltAssert
	ToFeltSaturate
	ToFeltWrap
	ToFeltTruncate
	ToIndexAssert
	ToIndexSaturate
	ToIndexWrap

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

	Param
	Copy   // A
	Select // B if A holds, else C
	Index  // B*C + A, after checking that A is within a dimension of size C
	Pick   // entry A of the list

	If     // unless A holds, go on after node B, the Else
	Else   // go on after node B, the End
	End    //
	Var    // a loop variable, A at first
	Loop   // unless A holds, go on after node B, the Repeat
	Set    // variable A becomes B
	Repeat // go back to node B, the Loop

	Call         // function A, with the list as arguments
	CallUnfilled // a Call of @constrain on a component that @compute never ran
	Result       // result B of the call A, which comes just before the Results

	Alloc   // the address of C new zeros
	Address // A + B
	Load    // the slot at A + B
	Store   // the slot at A + B becomes C
	Move    // the C slots at A become those at B

	Array     // C zeros, in the cells from B on
	CellLoad  // cell B of array A
	CellStore // cell B of array A becomes C

	GlobalLoad  // global leaf B
	GlobalStore // global leaf B becomes C
	RAMLoad     // the RAM at A
	RAMStore    // the RAM at A becomes B

	Assert      // witness generation stops unless A holds
	Constrain   // the felts or truth values A and B are equal
	ConstrainIn // the list is rows of A felts, and its first row equals one of the others
	Nondet      // a new unknown
	Invalid     // A, but fault B if a constraint needs it

	NumOps // of those that a slice can have, and so a circuit file

	// These say where the source's data flow leads, after folding has hidden it. Slice follows them to
	// the ops that can fail, and then drops them.

	Tie   // A, which the source computes from B too
	Reach // A leads to a constraint
)

// Operands is a set of the fields of a Node that hold operands.
type Operands uint8

// The members of an Operands.
const (
	UsesA Operands = 1 << iota
	UsesB
	UsesC
	UsesList // the C operands in Func.Lists from B on
)

// IsArithmetic reports whether Apply defines op.
func (op Op) IsArithmetic() bool { return op < Param }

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
	case Call, CallUnfilled, ConstrainIn:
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
