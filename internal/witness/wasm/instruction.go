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
	LocalTee     Op = 0x22
	GlobalGet    Op = 0x23
	GlobalSet    Op = 0x24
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

// The operations that the two integer types share, in the order of their opcodes.
const (
	comparisons = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
	arithmetic  = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr"
)

// opRuns lists the instructions that the package knows, as runs of consecutive opcodes.
var opRuns = []struct {
	first         Op
	argument      argument
	prefix, names string
}{
	{0x00, noArgument, "", "unreachable nop"},
	{Block, resultArgument, "", "block loop if"},
	{Else, noArgument, "", "else"},
	{End, noArgument, "", "end"},
	{Branch, labelArgument, "", "br br_if"},
	{Return, noArgument, "", "return"},
	{Call, funcArgument, "", "call"},
	{CallIndirect, typeArgument, "", "call_indirect"},
	{0x1a, noArgument, "", "drop select"},
	{LocalGet, localArgument, "local.", "get set tee"},
	{GlobalGet, globalArgument, "global.", "get set"},
	{0x28, offsetArgument, "", "i32.load i64.load"},
	{0x2c, offsetArgument, "i32.", "load8_s load8_u load16_s load16_u"},
	{0x30, offsetArgument, "i64.", "load8_s load8_u load16_s load16_u load32_s load32_u"},
	{0x36, offsetArgument, "", "i32.store i64.store"},
	{0x3a, offsetArgument, "", "i32.store8 i32.store16 i64.store8 i64.store16 i64.store32"},
	{0x3f, memoryArgument, "memory.", "size grow"},
	{I32Const, constantArgument, "", "i32.const i64.const"},
	{0x45, noArgument, "i32.", comparisons},
	{0x50, noArgument, "i64.", comparisons},
	{0x67, noArgument, "i32.", arithmetic},
	{0x79, noArgument, "i64.", arithmetic},
	{0xa7, noArgument, "", "i32.wrap_i64"},
	{0xac, noArgument, "i64.", "extend_i32_s extend_i32_u"},
}

// arguments has the kind of each opcode's argument, and opsByName the opcode of each name. Neither changes.
var arguments, opsByName = indexOps()

func indexOps() (arguments [256]argument, byName map[string]Op) {
	byName = map[string]Op{}
	for _, run := range opRuns {
		for i, name := range strings.Fields(run.names) {
			op := run.first + Op(i)
			arguments[op] = run.argument
			byName[run.prefix+name] = op
		}
	}
	return arguments, byName
}

// opens reports whether the instruction needs an end.
func (op Op) opens() bool { return arguments[op] == resultArgument }
