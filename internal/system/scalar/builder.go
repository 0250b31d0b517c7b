package scalar

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A Builder makes the functions of one circuit, and the tables that they share. It checks nothing;
// [Program.Check] does that afterwards.
type Builder struct {
	Tables *Tables
	Funcs  []*Func

	constants map[constantKey]Ref
}

// constantKey tells a large felt, which is a reference into the pool, from an index with the same bits.
type constantKey struct {
	bits     field.Value
	isPooled bool
}

// NewBuilder returns a builder whose felts are in pool.
func NewBuilder(pool *field.Pool) *Builder {
	return &Builder{Tables: &Tables{Pool: pool}, constants: map[constantKey]Ref{}}
}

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
	r := ^Ref(len(b.Tables.Constants))
	b.Tables.Constants = append(b.Tables.Constants, key.bits)
	b.Tables.IsPooled = append(b.Tables.IsPooled, key.isPooled)
	b.constants[key] = r
	return r
}

// AddSite returns the number by which nodes refer to a place in the source.
func (b *Builder) AddSite(site Site) uint32 {
	b.Tables.Sites = append(b.Tables.Sites, site)
	return uint32(len(b.Tables.Sites) - 1)
}

// NewFunc starts a function. Several may be under construction at once, as when a callee is first needed
// in the middle of its caller.
func (b *Builder) NewFunc() *FuncBuilder {
	f := &FuncBuilder{Func: &Func{}, Index: len(b.Funcs)}
	b.Funcs = append(b.Funcs, f.Func)
	return f
}

// Program returns the functions so far as a program that starts at the function with the given index.
func (b *Builder) Program(entry int) *Program {
	return &Program{Tables: b.Tables, Funcs: b.Funcs, Entry: entry}
}

// A FuncBuilder appends nodes to one function.
type FuncBuilder struct {
	Func  *Func
	Index int    // of Func in its program
	Site  uint32 // that new nodes get
}

// Add appends a node at the current site. The methods below are spellings of it that name the fields.
func (f *FuncBuilder) Add(n Node) Ref {
	n.Site = f.Site
	if n.Op == Param {
		f.Func.Params++
	}
	f.Func.Nodes = append(grow.By(f.Func.Nodes, 1), n)
	return Ref(len(f.Func.Nodes) - 1)
}

// AddList appends an operand list, and returns where it starts.
func (f *FuncBuilder) AddList(operands []Ref) Ref {
	start := Ref(len(f.Func.Lists))
	f.Func.Lists = append(f.Func.Lists, operands...)
	return start
}

// Param adds a parameter. All of them come before any other node.
func (f *FuncBuilder) Param() Ref { return f.Add(Node{Op: Param}) }

// Binary adds a node with the two operands a and b, such as a Mul or a Constrain.
func (f *FuncBuilder) Binary(op Op, a, b Ref) Ref { return f.Add(Node{Op: op, A: a, B: b}) }

// Select adds a choice between two felts.
func (f *FuncBuilder) Select(condition, ifTrue, ifFalse Ref) Ref {
	return f.Add(Node{Op: Select, A: condition, B: ifTrue, C: ifFalse})
}

// Load reads a slot of the component at address.
func (f *FuncBuilder) Load(address Ref, slot int) Ref {
	return f.Add(Node{Op: Load, A: address, B: Ref(slot)})
}

// Store writes a slot of the component at address.
func (f *FuncBuilder) Store(address Ref, slot int, value Ref) {
	f.Add(Node{Op: Store, A: address, B: Ref(slot), C: value})
}

// If adds a branch. Each arm adds its own nodes.
func (f *FuncBuilder) If(condition Ref, then, otherwise func()) {
	f.Add(Node{Op: If, A: condition})
	then()
	f.Add(Node{Op: Else})
	otherwise()
	f.Add(Node{Op: End})
}

// Call calls a function whose Results are set, and returns them.
func (f *FuncBuilder) Call(callee *FuncBuilder, args ...Ref) []Ref {
	call := f.Add(Node{Op: Call, A: Ref(callee.Index), B: f.AddList(args), C: Ref(len(args))})
	results := make([]Ref, len(callee.Func.Results))
	for i := range results {
		results[i] = f.Add(Node{Op: Result, A: call, B: Ref(i)})
	}
	return results
}

// SetAllocSize gives an Alloc its size. The size of a component may be known only once the call that
// computes it has been evaluated, and that call needs the address first.
func (f *FuncBuilder) SetAllocSize(alloc Ref, slots int) { f.Func.Nodes[alloc].C = Ref(slots) }

// PlaceAlloc turns an Alloc into the address of a slot of parent. A subcomponent is then computed in the
// member that keeps it, and need not be copied there.
func (f *FuncBuilder) PlaceAlloc(alloc, parent Ref, slot int) {
	n := &f.Func.Nodes[alloc]
	n.Op = Address
	n.A = parent
	n.B = Ref(slot)
}

// A Checkpoint is a length of a function that [FuncBuilder.Rewind] can cut it back to.
type Checkpoint struct{ nodes, lists int }

// Checkpoint returns the function's length now.
func (f *FuncBuilder) Checkpoint() Checkpoint {
	return Checkpoint{nodes: len(f.Func.Nodes), lists: len(f.Func.Lists)}
}

// Rewind drops what was added since a checkpoint, and returns how many nodes that was.
func (f *FuncBuilder) Rewind(to Checkpoint) (dropped int) {
	dropped = len(f.Func.Nodes) - to.nodes
	f.Func.Nodes = f.Func.Nodes[:to.nodes]
	f.Func.Lists = f.Func.Lists[:to.lists]
	return dropped
}
