package scalar

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
)

// A Builder makes the functions of one circuit, and the tables that they share. It checks nothing;
// [Program.Check] does that afterwards.
type Builder struct {
	tables    *Tables
	funcs     []*Func
	constants map[constantKey]Ref
}

// constantKey tells a large felt, which is a reference into the pool, from an index with the same bits.
type constantKey struct {
	bits     field.Value
	isPooled bool
}

// NewBuilder returns a builder whose felts are in pool.
func NewBuilder(pool *field.Pool) *Builder {
	return &Builder{tables: &Tables{Pool: pool}, constants: map[constantKey]Ref{}}
}

// Tables returns the tables so far, for reading.
func (b *Builder) Tables() *Tables { return b.tables }

// Func returns the function with the given index, for reading.
func (b *Builder) Func(index int) *Func { return b.funcs[index] }

// Felt returns the operand for a constant field element.
func (b *Builder) Felt(v field.Value) Ref {
	return b.constant(constantKey{bits: v, isPooled: !v.IsSmall()})
}

// Integer returns the operand for a constant index, or for a truth value as 0 or 1.
func (b *Builder) Integer(i int64) Ref {
	return b.constant(constantKey{bits: field.Value(i)})
}

func (b *Builder) constant(key constantKey) Ref {
	if r, isKnown := b.constants[key]; isKnown {
		return r
	}
	r := ^Ref(len(b.tables.Constants))
	b.tables.Constants = append(b.tables.Constants, key.bits)
	b.tables.IsPooled = append(b.tables.IsPooled, key.isPooled)
	b.constants[key] = r
	return r
}

// AddSite returns the number by which nodes refer to a place in the source.
func (b *Builder) AddSite(site Site) uint32 {
	b.tables.Sites = append(b.tables.Sites, site)
	return uint32(len(b.tables.Sites) - 1)
}

// AddFault returns the number by which Invalid nodes refer to an error.
func (b *Builder) AddFault(err *ir.Error) Ref {
	b.tables.Faults = append(b.tables.Faults, err)
	return Ref(len(b.tables.Faults) - 1)
}

// AddGlobal adds one leaf of a mutable global, which holds the given constant at first.
func (b *Builder) AddGlobal(initial Ref) { b.tables.Globals = append(b.tables.Globals, initial) }

// NewFunc starts a function. Several may be under construction at once, as when a callee is first needed
// in the middle of its caller.
func (b *Builder) NewFunc() *FuncBuilder {
	f := &FuncBuilder{index: len(b.funcs)}
	b.funcs = append(b.funcs, &f.fn)
	return f
}

// NewScratchFunc starts a function that is no part of any program, and so has no index.
func NewScratchFunc() *FuncBuilder { return &FuncBuilder{index: -1} }

// Program returns the functions so far as a program that starts at the function with the given index.
func (b *Builder) Program(entry int) *Program {
	return &Program{Tables: b.tables, Funcs: b.funcs, Entry: entry}
}

// A FuncBuilder appends nodes to one function. Only SetAllocSize, PlaceAlloc and Rewind change what has
// been added.
type FuncBuilder struct {
	fn    Func
	index int
}

// Index returns the number by which a Call refers to the function.
func (f *FuncBuilder) Index() int { return f.index }

// Len returns the number of nodes so far, which is the Ref of the next one.
func (f *FuncBuilder) Len() int { return len(f.fn.Nodes) }

// Node returns a copy of a node that has been added.
func (f *FuncBuilder) Node(r Ref) Node { return f.fn.Nodes[r] }

// Add appends a node. All Params must come before any other node.
func (f *FuncBuilder) Add(n Node) Ref {
	if n.Op == Param {
		f.fn.Params++
	}
	f.fn.Nodes = append(grow.By(f.fn.Nodes, 1), n)
	return Ref(len(f.fn.Nodes) - 1)
}

// AddList appends an operand list, and returns where it starts.
func (f *FuncBuilder) AddList(operands []Ref) Ref {
	start := Ref(len(f.fn.Lists))
	f.fn.Lists = append(f.fn.Lists, operands...)
	return start
}

// AddResults appends to the values that the function returns.
func (f *FuncBuilder) AddResults(results ...Ref) { f.fn.Results = append(f.fn.Results, results...) }

// SetComponent records that the first parameter is the address of a component with the given layout.
func (f *FuncBuilder) SetComponent(layout *Layout) { f.fn.Component = layout }

// MarkRecursive records that the function may call itself, directly or not.
func (f *FuncBuilder) MarkRecursive() { f.fn.Recursive = true }

// SetAllocSize gives an Alloc its size. The size of a component may be known only once the call that
// computes it has been evaluated, and that call needs the address first.
func (f *FuncBuilder) SetAllocSize(alloc Ref, slots int) { f.fn.Nodes[alloc].C = Ref(slots) }

// PlaceAlloc turns an Alloc into the address of a slot of parent. A subcomponent is then computed in the
// member that keeps it, and need not be copied there.
func (f *FuncBuilder) PlaceAlloc(alloc, parent Ref, slot int) {
	n := &f.fn.Nodes[alloc]
	n.Op = Address
	n.A = parent
	n.B = Ref(slot)
}

// A Checkpoint is a length of a function that [FuncBuilder.Rewind] can cut it back to.
type Checkpoint struct{ nodes, lists int }

// Checkpoint returns the function's length now.
func (f *FuncBuilder) Checkpoint() Checkpoint {
	return Checkpoint{nodes: len(f.fn.Nodes), lists: len(f.fn.Lists)}
}

// Rewind drops what was added since a checkpoint, and returns how many nodes that was.
func (f *FuncBuilder) Rewind(to Checkpoint) (dropped int) {
	dropped = len(f.fn.Nodes) - to.nodes
	f.fn.Nodes = f.fn.Nodes[:to.nodes]
	f.fn.Lists = f.fn.Lists[:to.lists]
	return dropped
}
