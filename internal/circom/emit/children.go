package emit

// This file runs the children of a component, and reaches their signals.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

type stagedKey struct {
	group *trace.Group
	input *trace.Signal
}

// stagedInputs returns the array in which @compute collects one input of all the children of a group.
func (b *body) stagedInputs(g *trace.Group, input *trace.Signal) *ir.Value {
	key := stagedKey{group: g, input: input}
	if b.staged[key] == nil {
		b.staged[key] = b.newArray(b.levels[0].block, slices.Concat([]int{len(g.Names)}, input.Dims)).value
	}
	return b.staged[key]
}

// childArray returns the array in which @compute collects the children of a group.
func (b *body) childArray(g *trace.Group) *ir.Value {
	if b.children[g] == nil {
		b.children[g] = b.levels[0].block.TypedOp(ir.ArrayNew, b.arrayOf(b.structs[g.Template].Type(), len(g.Names)))
	}
	return b.children[g]
}

// computeChild runs the @compute of the child that a Load names.
func (b *body) computeChild(e *trace.Expr) {
	g := e.Storage.Group
	child := b.structs[g.Template]
	number := b.operand(e.Args[0]).value
	var args []*ir.Value
	for _, input := range child.inputs {
		args = append(args, b.part(b.stagedInputs(g, input), 1+len(input.Dims), []*ir.Value{number}))
	}
	computed := b.block.Call(build.Symbol(child.name, "compute"), args...)[0]
	b.block.Op(ir.ArrayWrite, b.childArray(g), number, computed)
}

// constrainChild runs the @constrain of the child that a Load names, on the child's own wires for its inputs.
func (b *body) constrainChild(e *trace.Expr) {
	g := e.Storage.Group
	child := b.structs[g.Template]
	finished := b.finishedChild(g, b.operand(e.Args[0]))
	args := []*ir.Value{finished.value}
	for _, input := range child.inputs {
		args = append(args, b.memberOf(finished, child.signals[input]).value)
	}
	b.block.Call(build.Symbol(child.name, "constrain"), args...)
}

// finishedChild reads a child out of self, in @constrain.
func (b *body) finishedChild(g *trace.Group, number leveled) leveled {
	member := b.memberOf(leveled{value: b.self}, b.component.groups[g])
	if groupDims(g) == nil {
		return member
	}
	key := valueKey{kind: ir.ArrayRead, x: member.value, y: number.value}
	return b.once(number.level, key, func(block *build.Block) *ir.Value {
		return block.Op(ir.ArrayRead, member.value, number.value)
	})
}

// memberOf reads a member in @constrain, where none changes.
func (b *body) memberOf(component leveled, symbol string) leveled {
	key := valueKey{kind: ir.StructReadM, x: component.value, name: symbol}
	return b.once(component.level, key, func(block *build.Block) *ir.Value {
		return block.Read(component.value, symbol)
	})
}

func (b *body) loadFromChild(e *trace.Expr) *ir.Value {
	g, s := e.Storage.Group, e.Storage.Signal
	if b.side == trace.Witness && s.Kind == syntax.Input {
		return b.part(b.stagedInputs(g, s), 1+len(s.Dims), b.indices(e.Args))
	}
	symbol := b.structs[g.Template].signals[s]
	number := b.operand(e.Args[0])
	var member *ir.Value
	if b.side == trace.Witness {
		member = b.block.Read(b.block.Op(ir.ArrayRead, b.childArray(g), number.value), symbol)
	} else {
		member = b.memberOf(b.finishedChild(g, number), symbol).value
	}
	return b.part(member, len(s.Dims), b.indices(e.Args[1:]))
}
