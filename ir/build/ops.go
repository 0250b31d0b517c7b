package build

// This file has the short forms of Block.Add.

import (
	"math/big"

	"github.com/llzkc/llzkc/ir"
)

// Op adds an op that needs nothing but its operands, such as felt.add, cast.toindex, array.read, array.write
// or constrain.eq. It returns the op's first result, or nil if it has none.
func (blk *Block) Op(kind ir.Kind, operands ...*ir.Value) *ir.Value {
	return first(blk.add(Spec{Kind: kind, Operands: operands}))
}

// TypedOp adds an op whose one result has the type t, which does not follow from its operands:
// array.new, pod.new, cast.tofelt or llzk.nondet, for example.
//
// array.new takes all its elements in row-major order, or none. pod.new takes a value for each record
// in order, or none.
func (blk *Block) TypedOp(kind ir.Kind, t ir.Type, operands ...*ir.Value) *ir.Value {
	return first(blk.add(Spec{Kind: kind, Operands: operands, Results: []ir.Type{t}}))
}

func first(values []*ir.Value) *ir.Value {
	if len(values) == 0 {
		return nil
	}
	return values[0]
}

// Const adds the constant n of type t, which is a felt, index or i1 type. A felt stands for its remainder
// modulo the prime.
func (blk *Block) Const(t ir.Type, n *big.Int) *ir.Value {
	spec := Spec{Kind: ir.ArithConstant, Attrs: attr("value", ir.IntAttr{Value: n, Type: t})}
	switch t := t.(type) {
	case ir.FeltType:
		spec = Spec{Kind: ir.FeltConst, Attrs: attr("value", ir.FeltAttr{Value: n, Field: t.Field})}
	case ir.IndexType, ir.BoolType:
	default:
		blk.builder.failf("a constant must be a felt, an index or an i1, not %.200v", t)
		return standIn()
	}
	return first(blk.add(spec))
}

// Index adds a constant of type index.
func (blk *Block) Index(n int) *ir.Value { return blk.Const(ir.IndexType{}, big.NewInt(int64(n))) }

// Compare adds a comparison, whose result is an i1.
//
// For felts it is bool.cmp, and predicate is eq, ne, lt, le, gt or ge. For indices and i1 it is arith.cmpi,
// and predicate is eq, ne, or one of the other four with s for signed or u for unsigned before it, such as slt.
func (blk *Block) Compare(predicate string, x, y *ir.Value) *ir.Value {
	kind := ir.BoolCmp
	switch typeOf(x).(type) {
	case ir.IndexType, ir.BoolType:
		kind = ir.ArithCmpI
	}
	attrs := attr("predicate", ir.StringAttr(predicate))
	return first(blk.add(Spec{Kind: kind, Operands: []*ir.Value{x, y}, Attrs: attrs}))
}

// Read adds the read of a member of a struct, or of a record of a POD.
func (blk *Block) Read(container *ir.Value, name string) *ir.Value {
	return first(blk.add(access(ir.StructReadM, ir.PodRead, name, container)))
}

// Write adds the write of a member of a struct, or of a record of a POD.
func (blk *Block) Write(container *ir.Value, name string, value *ir.Value) {
	blk.add(access(ir.StructWriteM, ir.PodWrite, name, container, value))
}

// access describes an op on the part called name of its first operand, which decides between the two kinds.
func access(onStruct, onPod ir.Kind, name string, operands ...*ir.Value) Spec {
	if _, isPod := typeOf(operands[0]).(*ir.PodType); isPod {
		return Spec{Kind: onPod, Operands: operands, Attrs: attr("record_name", ir.StringAttr(name))}
	}
	return Spec{Kind: onStruct, Operands: operands, Attrs: attr("member_name", Symbol(name))}
}

// ReadGlobal adds the read of a global, such as Symbol("table").
func (blk *Block) ReadGlobal(global ir.SymbolRef) *ir.Value {
	return first(blk.add(Spec{Kind: ir.GlobalRead, Attrs: attr("name_ref", global)}))
}

// Call adds a call, and returns its results. The callee is a free function such as Symbol("f"), or a
// function of a struct such as Symbol("Child", "compute").
func (blk *Block) Call(callee ir.SymbolRef, args ...*ir.Value) []*ir.Value {
	return blk.Add(Spec{Kind: ir.FunctionCall, Operands: args, Attrs: attr("callee", callee)})
}

// If adds an scf.if, and returns the values that the block that is taken ends with. The blocks have no
// arguments. otherwise may be nil if there are no results.
func (blk *Block) If(condition *ir.Value, then, otherwise *Block) []*ir.Value {
	return blk.Add(Spec{Kind: ir.ScfIf, Operands: []*ir.Value{condition}, Regions: []*Block{then, otherwise}})
}

// For adds an scf.for, whose counter goes from lower in steps of step while it is below upper.
//
// The loop carries values from one round to the next, which start as initial. body takes the counter and
// the carried values, and ends with the next carried values. For returns the last.
func (blk *Block) For(lower, upper, step *ir.Value, initial []*ir.Value, body *Block) []*ir.Value {
	operands := append([]*ir.Value{lower, upper, step}, initial...)
	return blk.Add(Spec{Kind: ir.ScfFor, Operands: operands, Regions: []*Block{body}})
}

// While adds an scf.while.
//
// The loop carries values from one round to the next, which start as initial. test takes the carried
// values, and ends with a condition and then the values to pass on. If the condition is true, body takes
// those, and ends with the next carried values. If it is false, While returns them.
func (blk *Block) While(initial []*ir.Value, test, body *Block) []*ir.Value {
	return blk.Add(Spec{Kind: ir.ScfWhile, Operands: initial, Regions: []*Block{test, body}})
}

func attr(name string, value ir.Attr) ir.DictAttr { return ir.DictAttr{{Name: name, Value: value}} }

// typeOf returns nil for a value that is missing, which adding the op then reports.
func typeOf(v *ir.Value) ir.Type {
	if v == nil {
		return nil
	}
	return v.Type
}
