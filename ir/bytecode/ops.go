package bytecode

import (
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/internal/asm"
)

// The bits that say which parts an op has.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseListOrders
	hasProperties
	firstUnknownPart
)

// topLevel reads the block that is the file. As in text, anything but a single module is wrapped in one.
func (r *reader) topLevel() *ir.Op {
	c := &r.ops
	wrapper := &ir.Op{Kind: ir.Module, Pos: ir.Position{File: c.file, Line: 1, Column: 1}}
	r.root = r.newRoot(wrapper)
	r.place = &place{label: c.file}
	body := r.block(c)
	c.finish("the ops")
	switch {
	case len(body.Ops) == 0:
		c.fail("the file holds no LLZK module")
	case len(body.Ops) == 1 && body.Ops[0].Kind == ir.Module:
		return body.Ops[0]
	}
	wrapper.Regions = []*ir.Region{{Blocks: []*ir.Block{body}}}
	complete(wrapper)
	return wrapper
}

func complete(op *ir.Op) {
	if err := asm.Complete(op); err != nil {
		panic(err)
	}
}

func (r *reader) block(c *cursor) *ir.Block {
	block := &ir.Block{}
	numOps, hasArgs := c.flagged()
	if hasArgs {
		args := list(c, r.argument)
		r.settle(c)
		block.Args = r.values.define(c, args)
		if c.byte() != 0 {
			skipUseListOrders(c, len(args))
		}
	}
	for range c.fitting(numOps) {
		block.Ops = append(block.Ops, r.operation(c))
	}
	return block
}

// settle takes from the file's budget the parts of the types and attributes that have been referred to
// since it was last called.
func (r *reader) settle(c *cursor) {
	r.parts.spend(c, r.extent.parts)
	r.extent = extent{}
}

func (r *reader) operation(c *cursor) *ir.Op {
	outerRoot := r.root
	outerPlace := r.place
	name := pick(c, r.opNames, c.varint(), "name of an op")
	parts := c.byte()
	if parts >= firstUnknownPart {
		c.damaged("an op has parts that are not known")
	}
	op := &ir.Op{Loc: r.knownLocation(c)}
	r.settle(c)
	op.Pos = r.place.next(op.Loc)
	asm.SetName(op, name.dialect+"."+name.name)
	if op.Kind == ir.Module && r.depth == 0 {
		r.root = r.newRoot(op)
	}
	if parts&hasAttrs != 0 {
		r.discardableAttrs(c, op)
	}
	if parts&hasProperties != 0 {
		if !name.registered {
			panic(ir.Errorf(op.Pos, "the properties of %s cannot be read: "+
				"the tool that wrote the file did not know the op", op.Name()))
		}
		r.inherentAttrs(*pick(c, r.properties, c.varint(), "list of properties"), op)
	}
	var results []value
	if parts&hasResults != 0 {
		results = list(c, r.result)
	}
	if parts&hasOperands != 0 {
		op.Operands = r.operands(c, op)
	}
	r.settle(c)
	if parts&hasSuccessors != 0 {
		panic(ir.Errorf(op.Pos, "branches between blocks are not supported; use scf.if, scf.for or scf.while"))
	}
	if parts&hasUseListOrders != 0 {
		skipUseListOrders(c, len(results))
	}
	if parts&hasRegions != 0 {
		if symbol := op.SymbolName(); symbol != "" {
			r.place = r.place.inside(c.file, symbol)
		}
		r.regions(c, op)
	}
	op.Results = r.values.define(c, results) // only now, so that the regions cannot use them
	complete(op)
	r.root = outerRoot
	r.place = outerPlace
	return op
}

// discardableAttrs reads the dictionary of op: the attributes that its kind does not define. If they make
// a module a root, they are read again, since their own symbols resolve from that module.
func (r *reader) discardableAttrs(c *cursor, op *ir.Op) {
	again := *c
	dict := attrOf[ir.DictAttr](r, c, "a dictionary")
	if op.Kind == ir.Module && dict.Has("llzk.lang") && r.root.module != op {
		r.root = r.newRoot(op)
		dict = attrOf[ir.DictAttr](r, &again, "a dictionary")
	}
	if dict.Has(asm.VerbatimAttr) {
		panic(ir.Errorf(op.Pos, "the attribute %s is reserved", asm.VerbatimAttr))
	}
	op.Attrs = append(op.Attrs, dict...) // a copy, for ops share dictionaries
}

func (r *reader) regions(c *cursor, op *ir.Op) {
	r.enter(c)
	count, apart := c.flagged()
	outer := r.values
	if apart { // the regions use no value from outside, and number their own from 0
		section := c.nestedSection(opSection)
		c = &section
		r.values.base = len(r.values.slots)
	}
	if asm.Isolated(op.Kind) {
		r.values.firstVisible = len(r.values.slots)
	}
	for range c.fitting(count) {
		op.Regions = append(op.Regions, r.region(c, op))
	}
	if apart {
		c.finish("the regions of an op")
	}
	outer.slots = r.values.slots
	r.values = outer
	r.leave()
}

func (r *reader) region(c *cursor, op *ir.Op) *ir.Region {
	switch blocks := c.count(); {
	case blocks == 0:
		return &ir.Region{}
	case blocks > 1:
		panic(ir.Errorf(op.Pos, "regions with several blocks are not supported; use scf.if, scf.for or scf.while"))
	}
	count := c.count()
	r.unmade -= count
	if r.unmade < 0 {
		c.damaged("the regions announce more values than the file can hold")
	}
	start := r.values.open(count)
	block := r.block(c)
	r.values.close(c, start)
	return &ir.Region{Blocks: []*ir.Block{block}}
}
