package ir

// Kind says which op an [Op] is. Kinds are small consecutive numbers, which may differ between
// releases: store an op's name, not its kind.
type Kind uint8

// The kinds of op. A comment gives the operands where their order is not plain, and the attributes.
// Keywords such as predicates are a [StringAttr], whichever form they were read from.
const (
	// Unknown is an op of another dialect. It may change the statement, so it must not be ignored.
	Unknown Kind = iota
	// Specification is an op of verif, smt or smt_info, or a cast to an smt type. It adds no
	// constraint and computes nothing, so a backend passes over it and its regions.
	Specification

	Module // sym_name, if named

	FeltConst // value (FeltAttr)
	FeltAdd
	FeltSub
	FeltMul
	FeltDiv
	FeltPow
	FeltUIntDiv
	FeltUMod
	FeltSIntDiv
	FeltSMod
	FeltShl
	FeltShr
	FeltBitAnd
	FeltBitOr
	FeltBitXor
	FeltNeg
	FeltInv
	FeltBitNot

	BoolCmp // predicate (eq, ne, lt, le, gt or ge)
	BoolAnd
	BoolOr
	BoolXor
	BoolNot
	BoolAssert // msg, if any
	BoolForall // %array; the block's argument is the element
	BoolExists // like BoolForall
	BoolYield

	CastToFelt  // overflow (assert, sat, wrap or trunc; always present)
	CastToIndex // like CastToFelt

	LLZKNondet

	ArrayNew     // %elements or map operands; see Op.SplitOperands
	ArrayRead    // %array, %indices
	ArrayWrite   // %array, %indices, %value
	ArrayExtract // %array, %indices
	ArrayInsert  // %array, %indices, %subarray
	ArrayLen     // %array, %dimension

	PodNew   // %values, map operands; initializedRecords (ArrayAttr of StringAttr, one for each value)
	PodRead  // %pod; record_name (StringAttr)
	PodWrite // %pod, %value; record_name

	StructDef    // sym_name
	StructMember // sym_name, type; the flags llzk.pub, signal and column
	StructNew
	StructReadM  // %struct, map operands; member_name (SymbolRef), tableOffset if any
	StructWriteM // %struct, %value; member_name

	FunctionDef  // sym_name, function_type; sym_visibility, arg_attrs and res_attrs if any
	FunctionCall // %arguments, map operands; callee (SymbolRef), templateParams (ArrayAttr) if any
	FunctionReturn

	ConstrainEq
	ConstrainIn // %table, %element

	GlobalDef   // sym_name, type, the flag constant; initial_value if any (a scalar or an ArrayAttr)
	GlobalRead  // name_ref (SymbolRef), the flag constant
	GlobalWrite // %value; name_ref

	RAMLoad  // %address
	RAMStore // %address, %value

	StringNew // value (StringAttr)

	IncludeFrom // sym_name, path

	PolyTemplate // sym_name
	PolyParam    // sym_name; type_opt if any
	PolyExpr     // sym_name
	PolyYield
	PolyReadConst // const_name (SymbolRef)
	PolyApplyMap  // %dims, %syms; map (*AffineMap)
	PolyUnifiableCast

	ArithConstant // value (BoolAttr for i1, otherwise IntAttr)
	ArithAddI
	ArithSubI
	ArithMulI
	ArithDivUI
	ArithDivSI
	ArithRemUI
	ArithRemSI
	ArithCeilDivUI
	ArithCeilDivSI
	ArithFloorDivSI
	ArithAndI
	ArithOrI
	ArithXOrI
	ArithShLI
	ArithShRUI
	ArithShRSI
	ArithMinUI
	ArithMinSI
	ArithMaxUI
	ArithMaxSI
	ArithCmpI   // predicate (eq, ne, slt, sle, sgt, sge, ult, ule, ugt or uge)
	ArithSelect // %condition, %then, %else
	ArithIndexCast
	ArithIndexCastUI
	ArithExtUI
	ArithExtSI
	ArithTruncI
	ArithBitcast
	ArithAddUIExtended // gives the sum and the carry
	ArithMulUIExtended // gives the low and the high half
	ArithMulSIExtended // gives the low and the high half

	ScfIf        // %condition; regions then and else, which may have no block
	ScfFor       // %lower, %upper, %step, %initial; the flag unsignedCmp; the block takes the counter first
	ScfWhile     // %initial; regions before and after
	ScfCondition // %condition, %values
	ScfYield
	ScfExecuteRegion
	ScfIndexSwitch // %index; cases (ArrayAttr of IntAttr); the default region, then one for each case

	numKinds
)

var kindNames = [numKinds]string{
	Unknown:       "unknown op",
	Specification: "specification",

	Module: "builtin.module",

	FeltConst:   "felt.const",
	FeltAdd:     "felt.add",
	FeltSub:     "felt.sub",
	FeltMul:     "felt.mul",
	FeltDiv:     "felt.div",
	FeltPow:     "felt.pow",
	FeltUIntDiv: "felt.uintdiv",
	FeltUMod:    "felt.umod",
	FeltSIntDiv: "felt.sintdiv",
	FeltSMod:    "felt.smod",
	FeltShl:     "felt.shl",
	FeltShr:     "felt.shr",
	FeltBitAnd:  "felt.bit_and",
	FeltBitOr:   "felt.bit_or",
	FeltBitXor:  "felt.bit_xor",
	FeltNeg:     "felt.neg",
	FeltInv:     "felt.inv",
	FeltBitNot:  "felt.bit_not",

	BoolCmp:    "bool.cmp",
	BoolAnd:    "bool.and",
	BoolOr:     "bool.or",
	BoolXor:    "bool.xor",
	BoolNot:    "bool.not",
	BoolAssert: "bool.assert",
	BoolForall: "bool.forall",
	BoolExists: "bool.exists",
	BoolYield:  "bool.yield",

	CastToFelt:  "cast.tofelt",
	CastToIndex: "cast.toindex",

	LLZKNondet: "llzk.nondet",

	ArrayNew:     "array.new",
	ArrayRead:    "array.read",
	ArrayWrite:   "array.write",
	ArrayExtract: "array.extract",
	ArrayInsert:  "array.insert",
	ArrayLen:     "array.len",

	PodNew:   "pod.new",
	PodRead:  "pod.read",
	PodWrite: "pod.write",

	StructDef:    "struct.def",
	StructMember: "struct.member",
	StructNew:    "struct.new",
	StructReadM:  "struct.readm",
	StructWriteM: "struct.writem",

	FunctionDef:    "function.def",
	FunctionCall:   "function.call",
	FunctionReturn: "function.return",

	ConstrainEq: "constrain.eq",
	ConstrainIn: "constrain.in",

	GlobalDef:   "global.def",
	GlobalRead:  "global.read",
	GlobalWrite: "global.write",

	RAMLoad:  "ram.load",
	RAMStore: "ram.store",

	StringNew: "string.new",

	IncludeFrom: "include.from",

	PolyTemplate:      "poly.template",
	PolyParam:         "poly.param",
	PolyExpr:          "poly.expr",
	PolyYield:         "poly.yield",
	PolyReadConst:     "poly.read_const",
	PolyApplyMap:      "poly.applymap",
	PolyUnifiableCast: "poly.unifiable_cast",

	ArithConstant:      "arith.constant",
	ArithAddI:          "arith.addi",
	ArithSubI:          "arith.subi",
	ArithMulI:          "arith.muli",
	ArithDivUI:         "arith.divui",
	ArithDivSI:         "arith.divsi",
	ArithRemUI:         "arith.remui",
	ArithRemSI:         "arith.remsi",
	ArithCeilDivUI:     "arith.ceildivui",
	ArithCeilDivSI:     "arith.ceildivsi",
	ArithFloorDivSI:    "arith.floordivsi",
	ArithAndI:          "arith.andi",
	ArithOrI:           "arith.ori",
	ArithXOrI:          "arith.xori",
	ArithShLI:          "arith.shli",
	ArithShRUI:         "arith.shrui",
	ArithShRSI:         "arith.shrsi",
	ArithMinUI:         "arith.minui",
	ArithMinSI:         "arith.minsi",
	ArithMaxUI:         "arith.maxui",
	ArithMaxSI:         "arith.maxsi",
	ArithCmpI:          "arith.cmpi",
	ArithSelect:        "arith.select",
	ArithIndexCast:     "arith.index_cast",
	ArithIndexCastUI:   "arith.index_castui",
	ArithExtUI:         "arith.extui",
	ArithExtSI:         "arith.extsi",
	ArithTruncI:        "arith.trunci",
	ArithBitcast:       "arith.bitcast",
	ArithAddUIExtended: "arith.addui_extended",
	ArithMulUIExtended: "arith.mului_extended",
	ArithMulSIExtended: "arith.mulsi_extended",

	ScfIf:            "scf.if",
	ScfFor:           "scf.for",
	ScfWhile:         "scf.while",
	ScfCondition:     "scf.condition",
	ScfYield:         "scf.yield",
	ScfExecuteRegion: "scf.execute_region",
	ScfIndexSwitch:   "scf.index_switch",
}

// String returns the name of the op, such as "felt.add".
func (k Kind) String() string {
	if k >= numKinds {
		k = Unknown
	}
	return kindNames[k]
}
