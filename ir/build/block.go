package build

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/internal/asm"
)

// A Block is a sequence of ops that is being built: the body of a function, of a loop or of a branch.
// Get one from [Builder.Func], a [Struct] or [Block.NewBlock].
type Block struct {
	builder *Builder
	block   *ir.Block
	pos     ir.Position // where it was made

	outer *Block // the block that made it, to which its owner must be added
	depth int    // how many blocks are around it
	owner *ir.Op // the op whose region it is; nil until that op is added

	// end holds the values that were given to End. It becomes the terminator when the block is closed,
	// since the kind of terminator depends on the owner.
	end    *ir.Op
	closed bool
}

// A Spec describes an op for [Block.Add]. The comments on the [ir.Kind] constants give the order of each
// kind's operands and the names of its attributes.
type Spec struct {
	Kind     ir.Kind
	Operands []*ir.Value
	// MapOperands are the operands of the affine maps of array.new, pod.new, function.call or struct.readm.
	MapOperands []ir.MapOperands
	Attrs       ir.DictAttr
	// Results are the types of the results. If the slice is nil, they are inferred. Give them where they follow
	// from nothing, as in array.new, and for a call of a function that is not defined yet. If that function
	// returns nothing, give an empty slice.
	Results []ir.Type
	// Regions are the op's blocks, from NewBlock of the block that the op is added to. nil stands for a region
	// without a block, such as a missing else.
	//
	// The block of a definition, such as a function.def or a poly.template, stays open until Finish.
	// Any other block must be complete.
	Regions []*Block
}

// NewBlock returns an empty block with arguments of the given types. Its ops may use the values of blk
// and of the blocks around that. It must become a region of one op that is added to blk later.
func (blk *Block) NewBlock(args ...ir.Type) *Block {
	b := blk.builder
	inner := &Block{builder: b, block: &ir.Block{Args: b.values(args)}, pos: b.pos, outer: blk, depth: blk.depth + 1}
	if inner.depth >= limits.MaxDepth {
		b.failf("blocks are nested %d levels deep, which is too many", inner.depth)
	}
	b.blocks = append(b.blocks, inner)
	return inner
}

// Args returns the arguments of the block. Those of a function's body are the function's.
func (blk *Block) Args() []*ir.Value { return slices.Clone(blk.block.Args) }

// End ends the block with the values that it hands on. It adds the terminator that the block needs:
// function.return, scf.yield, or another. A block that hands on nothing need not be ended.
func (blk *Block) End(values ...*ir.Value) {
	if !blk.isOpen("a terminator") {
		return
	}
	blk.end = &ir.Op{Operands: slices.Clone(values)}
	blk.builder.place(blk.end)
	blk.builder.replaceMissing("the terminator", blk.end.Operands)
}

// Add adds any op of LLZK, arith or scf to the end of the block, and returns its results.
// A module is built as one file, so it cannot hold include.from, or a module with an llzk.lang of its own.
func (blk *Block) Add(spec Spec) []*ir.Value { return slices.Clone(blk.add(spec)) }

// add is Add without the copy: the slice that it returns is the op's own.
func (blk *Block) add(spec Spec) []*ir.Value {
	b := blk.builder
	op := b.newOp(spec)
	regions := blk.adopt(op, spec.Regions)
	if asm.Isolated(op.Kind) {
		b.definitions = append(b.definitions, definition{op: op, regions: regions})
		blk.append(op)
		return op.Results
	}
	closeRegions(op, regions)
	if err := asm.CompleteBuilt(op); err != nil {
		b.fail(err)
		if len(op.Results) == 0 {
			return []*ir.Value{standIn()}
		}
		return op.Results
	}
	for _, result := range op.Results {
		result.Type = b.inferredType(result.Type)
	}
	blk.append(op)
	return op.Results
}

// newOp makes an op at the current position from all that spec has but its regions.
func (b *Builder) newOp(spec Spec) *ir.Op {
	op := &ir.Op{Kind: spec.Kind, Operands: slices.Clone(spec.Operands), Attrs: b.attrs(spec.Attrs)}
	b.place(op)
	if spec.Results != nil {
		op.Results = b.values(spec.Results)
	}
	b.fail(asm.AddMapOperands(op, spec.MapOperands))
	b.replaceMissing(op.Name(), op.Operands)
	if op.Kind == ir.IncludeFrom || op.Kind == ir.Module && op.Attrs.Has("llzk.lang") {
		b.failf("%s: a module that is built cannot hold an include, or a module with its own llzk.lang", op.Name())
	}
	return op
}

// values returns a new value of each type. The slice is not nil.
func (b *Builder) values(types []ir.Type) []*ir.Value {
	values := make([]*ir.Value, len(types))
	for i, t := range types {
		values[i] = &ir.Value{Type: b.typ(t)}
	}
	return values
}

// standIn returns a value to use in place of one that is missing, once that has been reported.
func standIn() *ir.Value { return &ir.Value{Type: ir.NoneType{}} }

// replaceMissing reports the operands that are no values, and puts stand-ins in their place.
func (b *Builder) replaceMissing(user string, operands []*ir.Value) {
	for i, operand := range operands {
		if operand == nil || operand.Type == nil {
			b.failf("%s: operand %d is nil or has no type", user, i+1)
			operands[i] = standIn()
		}
	}
}

// adopt makes blocks the regions of op, which is about to be added to blk. It returns them, with nil in
// place of each that op cannot have.
func (blk *Block) adopt(op *ir.Op, blocks []*Block) []*Block {
	adopted := make([]*Block, len(blocks))
	for i, inner := range blocks {
		region := &ir.Region{}
		switch {
		case inner == nil:
		case inner.outer != blk:
			blk.builder.failf("%s: region %d must come from NewBlock of the block that the op is added to",
				op.Name(), i+1)
		case inner.owner != nil:
			blk.builder.failf("%s: region %d is a block that belongs to %s already", op.Name(), i+1, inner.owner.Name())
		default:
			inner.owner = op
			region.Blocks = []*ir.Block{inner.block}
			adopted[i] = inner
		}
		op.Regions = append(op.Regions, region)
	}
	return adopted
}

// closeRegions gives the blocks of op their terminators. Nothing can be added to them afterwards.
func closeRegions(op *ir.Op, regions []*Block) {
	for i, blk := range regions {
		if blk != nil {
			blk.terminate(op, i)
			blk.closed = true
		}
	}
}

// terminate adds the terminator of the block, which is the given region of owner.
func (blk *Block) terminate(owner *ir.Op, region int) {
	kind, needed := asm.Terminator(owner.Kind, region)
	end := blk.end
	switch {
	case !needed && end != nil:
		blk.builder.fail(ir.Errorf(end.Pos, "the body of %s hands on no values, so it cannot be ended", owner.Name()))
		return
	case !needed:
		return
	case end == nil && blk.endsWith(kind): // the caller added it as an op
		return
	case end == nil && kind == ir.ScfYield: // completing the owner adds it, in the form that is not printed
		return
	case end == nil:
		end = &ir.Op{Pos: owner.Pos, Loc: owner.Loc}
	}
	end.Kind = kind
	if err := asm.CompleteBuilt(end); err != nil {
		blk.builder.fail(err)
		return
	}
	blk.block.Ops = append(blk.block.Ops, end)
}

func (blk *Block) endsWith(kind ir.Kind) bool {
	ops := blk.block.Ops
	return len(ops) > 0 && ops[len(ops)-1].Kind == kind
}

// append puts op at the end of the block.
func (blk *Block) append(op *ir.Op) {
	if !blk.isOpen(op.Name()) {
		return
	}
	// A definition is entered under its name at once, so that later ops can take their types from it.
	if op.Attrs.Has("sym_name") && blk.holdsDefinitions() {
		blk.builder.fail(blk.owner.Define(op))
		return
	}
	blk.block.Ops = append(blk.block.Ops, op)
}

func (blk *Block) holdsDefinitions() bool {
	if blk.owner == nil {
		return false
	}
	kind := blk.owner.Kind
	return kind == ir.Module || kind == ir.PolyTemplate || kind == ir.StructDef
}

// isOpen reports whether something can be added to the block. If not, that is an error about what.
func (blk *Block) isOpen(what string) bool {
	b := blk.builder
	switch {
	case b.finished:
		b.failf("%s cannot be added, since the module is finished", what)
	case blk.closed:
		b.failf("%s cannot be added to a block that was given to %s already", what, blk.owner.Name())
	case blk.end != nil:
		b.failf("%s cannot be added to a block that was ended at %s", what, blk.end.Pos)
	default:
		return true
	}
	return false
}
