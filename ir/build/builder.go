package build

import (
	"math"
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/internal/asm"
)

// A Builder makes one module. Get one from [New].
type Builder struct {
	module *ir.Op
	top    *Block

	pos ir.Position
	loc *ir.Location // pos as a location, which the ops there share; nil until one needs it

	reader *asm.Fragments      // gives types and attributes the form that they have in a file
	types  map[ir.Type]ir.Type // that form, for each array, POD, struct or function type seen so far

	blocks      []*Block     // all of them, so that Finish can find one that was left out
	definitions []definition // those with a body, which stays open until Finish
	structs     []*Struct

	err      error // the first
	finished bool
}

// A definition is an op such as a function or a struct, with the blocks of its regions.
type definition struct {
	op      *ir.Op
	regions []*Block
}

// New starts an empty module at pos, which becomes the current position.
//
// language is the value of llzk.lang, and may be empty. The compiler takes "circom" to mean the output of
// circom's own frontend, with circom's comparisons and shifts. attrs are further attributes of the module,
// such as llzk.fields.
func New(pos ir.Position, language string, attrs ...ir.NamedAttr) *Builder {
	b := &Builder{module: &ir.Op{Kind: ir.Module}, types: map[ir.Type]ir.Type{}}
	b.reader = asm.NewFragments(b.module, limits.MaxDepth)
	b.SetPos(pos)
	b.place(b.module)

	lang := ir.NamedAttr{Name: "llzk.lang", Value: ir.StringAttr(language)}
	if language == "" {
		lang.Value = ir.UnitAttr{}
	}
	b.module.Attrs = b.attrs(slices.Concat([]ir.NamedAttr{lang}, attrs))

	b.top = &Block{builder: b, block: &ir.Block{}, pos: b.pos, owner: b.module}
	b.module.Regions = []*ir.Region{{Blocks: []*ir.Block{b.top.block}}}
	b.definitions = []definition{{op: b.module, regions: []*Block{b.top}}}
	return b
}

// Top returns the body of the module. It is for the definitions that have no method here, such as templates.
func (b *Builder) Top() *Block { return b.top }

// Pos returns the current position.
func (b *Builder) Pos() ir.Position { return b.pos }

// SetPos sets the current position, which each op that is added from now on has, in whichever block.
// It is the op's Pos, and also its Loc, which is kept when the module is printed. A position without
// a line gives no Loc.
func (b *Builder) SetPos(pos ir.Position) {
	if pos == b.pos {
		return
	}
	if !fitsLocation(pos.Line) || !fitsLocation(pos.Column) {
		b.failf("the position %s has a line or column that is negative or too large", pos)
		return
	}
	b.pos = pos
	b.loc = nil
}

// fitsLocation reports whether a line or column can be written in a location, which has 32 bits for each.
func fitsLocation(n int) bool { return n >= 0 && uint64(n) <= math.MaxUint32 }

// place puts op at the current position.
func (b *Builder) place(op *ir.Op) {
	op.Pos = b.pos
	op.Loc = b.location()
}

// location returns the current position as a location, or nil if it has no line.
func (b *Builder) location() *ir.Location {
	if b.loc == nil && b.pos.Line > 0 {
		b.loc = &ir.Location{Kind: ir.FileLocation, Pos: b.pos}
	}
	return b.loc
}

// SetMain names the struct that is the circuit, such as a [Struct.Type]. It may be called once.
func (b *Builder) SetMain(t ir.Type) {
	t = b.typ(t)
	_, isStruct := t.(*ir.StructType)
	switch {
	case !isStruct:
		b.failf("main must be a struct type, not %.200s", t)
	case b.finished:
		b.failf("main cannot be set, since the module is finished")
	case b.module.Attrs.Has("llzk.main"):
		b.failf("main is set twice")
	default:
		b.module.Attrs = append(b.module.Attrs, ir.NamedAttr{Name: "llzk.main", Value: ir.TypeAttr{Type: t}})
	}
}

// Err returns the first error so far, or nil. It lets a caller stop early.
func (b *Builder) Err() error { return b.err }

// Finish ends the blocks of all definitions, and returns the module, linked and verified. Nothing can be
// added afterwards.
//
// The error is the first misuse of the builder, as an *[ir.Error]. If there was none, it holds the faults
// that the verifier finds, as verify.Module returns them.
func (b *Builder) Finish() (*ir.Op, error) {
	if !b.finished {
		b.finish()
		b.finished = true
	}
	if b.err != nil {
		return nil, b.err
	}
	return b.module, nil
}

func (b *Builder) finish() {
	// A block that was left out may hold constraints, and the circuit would be weaker without them.
	for _, block := range b.blocks {
		if block.owner == nil {
			b.fail(ir.Errorf(block.pos, "the block that was made here was never given to an op"))
		}
	}
	for _, s := range b.structs {
		s.finish()
	}
	for _, def := range b.definitions {
		closeRegions(def.op, def.regions)
		b.fail(asm.CompleteBuilt(def.op))
	}
	if b.err == nil {
		b.err = b.module.Link()
	}
	if b.err == nil {
		asm.GrantPermissions(b.module)
		b.err = asm.Verify(b.module)
	}
}

// fail keeps err if it is the first error. It may be nil.
func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// failf keeps an error at the current position, if it is the first.
func (b *Builder) failf(format string, args ...any) {
	if b.err == nil {
		b.err = ir.Errorf(b.pos, format, args...)
	}
}
