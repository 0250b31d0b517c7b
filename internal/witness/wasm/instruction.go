package wasm

import "strings"

// An Instruction is an opcode and its one argument, if it has any.
type Instruction struct {
	Op  Op
	Arg int64
}

// An Op is an opcode.
type Op byte

// The opcodes that code outside the table below refers to.
const (
	Block        Op = 0x02
	Loop         Op = 0x03
	If           Op = 0x04
	Else         Op = 0x05
	End          Op = 0x0b
	Branch       Op = 0x0c
	BranchIf     Op = 0x0d
	Return       Op = 0x0f
	Call         Op = 0x10
	CallIndirect Op = 0x11
	LocalGet     Op = 0x20
	LocalSet     Op = 0x21
	GlobalGet    Op = 0x23
	GlobalSet    Op = 0x24
	MemoryGrow   Op = 0x40
	I32Const     Op = 0x41
	I64Const     Op = 0x42
	I64LessThan  Op = 0x53
	I32Add       Op = 0x6a
	I32Mul       Op = 0x6c
	I64Sub       Op = 0x7d
)

// NoResult is the argument of a block, a loop or an if that leaves no value.
const NoResult = 0x40

// An argument is the kind of thing that follows an opcode.
type argument uint8

const (
	unknownOp argument = iota
	noArgument
	resultArgument // NoResult, or the type of one value
	labelArgument  // how many blocks a branch leaves
	funcArgument
	typeArgument // followed by the number of the table, which is 0
	localArgument
	globalArgument
	offsetArgument // of a load or a store, after an alignment that is only a hint
	memoryArgument // the number of the memory, which is 0
	constantArgument
)

// The operations on two operands that both integer types have, in the order of their opcodes.
const (
	comparisons = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
	arithmetic  = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr"
)

// An opKind says what an instruction takes.
type opKind struct {
	argument argument
	growth   int8 // of the stack, without the parameters and the result of a call
}

// opRuns lists the instructions that the package knows, as runs of consecutive opcodes.
var opRuns = []struct {
	first Op
	opKind
	prefix, names string
}{
	{0x00, opKind{noArgument, 0}, "", "unreachable nop"},
	{Block, opKind{resultArgument, 0}, "", "block loop"},
	{If, opKind{resultArgument, -1}, "", "if"},
	{Else, opKind{noArgument, 0}, "", "else"},
	{End, opKind{noArgument, 0}, "", "end"},
	{Branch, opKind{labelArgument, 0}, "", "br"},
	{BranchIf, opKind{labelArgument, -1}, "", "br_if"},
	{Return, opKind{noArgument, 0}, "", "return"},
	{Call, opKind{funcArgument, 0}, "", "call"},
	{CallIndirect, opKind{typeArgument, -1}, "", "call_indirect"},
	{0x1a, opKind{noArgument, -1}, "", "drop"},
	{0x1b, opKind{noArgument, -2}, "", "select"},
	{LocalGet, opKind{localArgument, 1}, "", "local.get"},
	{LocalSet, opKind{localArgument, -1}, "", "local.set"},
	{0x22, opKind{localArgument, 0}, "", "local.tee"},
	{GlobalGet, opKind{globalArgument, 1}, "", "global.get"},
	{GlobalSet, opKind{globalArgument, -1}, "", "global.set"},
	{0x28, opKind{offsetArgument, 0}, "", "i32.load i64.load"},
	{0x2c, opKind{offsetArgument, 0}, "i32.", "load8_s load8_u load16_s load16_u"},
	{0x30, opKind{offsetArgument, 0}, "i64.", "load8_s load8_u load16_s load16_u load32_s load32_u"},
	{0x36, opKind{offsetArgument, -2}, "", "i32.store i64.store"},
	{0x3a, opKind{offsetArgument, -2}, "", "i32.store8 i32.store16 i64.store8 i64.store16 i64.store32"},
	{0x3f, opKind{memoryArgument, 1}, "", "memory.size"},
	{MemoryGrow, opKind{memoryArgument, 0}, "", "memory.grow"},
	{I32Const, opKind{constantArgument, 1}, "", "i32.const i64.const"},
	{0x45, opKind{noArgument, 0}, "i32.", "eqz"},
	{0x46, opKind{noArgument, -1}, "i32.", comparisons},
	{0x50, opKind{noArgument, 0}, "i64.", "eqz"},
	{0x51, opKind{noArgument, -1}, "i64.", comparisons},
	{0x67, opKind{noArgument, 0}, "i32.", "clz ctz popcnt"},
	{I32Add, opKind{noArgument, -1}, "i32.", arithmetic},
	{0x79, opKind{noArgument, 0}, "i64.", "clz ctz popcnt"},
	{0x7c, opKind{noArgument, -1}, "i64.", arithmetic},
	{0xa7, opKind{noArgument, 0}, "i32.", "wrap_i64"},
	{0xac, opKind{noArgument, 0}, "i64.", "extend_i32_s extend_i32_u"},
}

// opKinds has the kind of each opcode, and opsByName the opcode of each name. Neither changes.
var opKinds, opsByName = indexOps()

func indexOps() (kinds [256]opKind, byName map[string]Op) {
	byName = map[string]Op{}
	for _, run := range opRuns {
		for i, name := range strings.Fields(run.names) {
			op := run.first + Op(i)
			kinds[op] = run.opKind
			byName[run.prefix+name] = op
		}
	}
	return kinds, byName
}

func (op Op) argument() argument { return opKinds[op].argument }

// divides reports whether the instruction is a div or a rem, signed or unsigned.
func (op Op) divides() bool {
	const i32DivS, i32RemU, i64DivS, i64RemU = 0x6d, 0x70, 0x7f, 0x82
	return i32DivS <= op && op <= i32RemU || i64DivS <= op && op <= i64RemU
}

// opens reports whether the instruction needs an end.
func (op Op) opens() bool { return op.argument() == resultArgument }
