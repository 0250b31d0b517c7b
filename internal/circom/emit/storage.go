package emit

// This file reads and writes variables and the template's own signals.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/build"
)

// A holder is the LLZK value that stands for a storage. It is an array, also for a single felt, unless isFelt is
// set. Then it is the felt itself, and is never written.
type holder struct {
	value  *ir.Value
	isFelt bool
}

// A scope is a block in which variables are declared.
type scope struct {
	block     *build.Block
	variables map[*trace.Storage]holder
}

func newScope(block *build.Block) *scope {
	return &scope{block: block, variables: map[*trace.Storage]holder{}}
}

// newArray returns a holder whose elements are not written yet. A single felt starts as 0 for the witness, which the
// flag for a function's return relies on. For the constraints it does not, so that the backend would refuse its use.
func (b *body) newArray(block *build.Block, dims []int) holder {
	switch {
	case len(dims) > 0:
		return holder{value: block.TypedOp(ir.ArrayNew, b.arrayOf(b.felt, dims...))}
	case b.side == trace.Witness:
		return holder{value: block.TypedOp(ir.ArrayNew, b.arrayOf(b.felt, 1), b.constant(field.Zero))}
	}
	return holder{value: block.TypedOp(ir.ArrayNew, b.arrayOf(b.felt, 1))}
}

func (b *body) variable(s *trace.Storage) holder {
	in := b.scopes[s.Depth]
	if _, exists := in.variables[s]; !exists {
		in.variables[s] = b.newArray(in.block, s.Dims)
	}
	return in.variables[s]
}

// signal returns one of the template's own: for the constraints its member, and for the witness an array that goes
// there in the end.
func (b *body) signal(s *trace.Signal) holder {
	if _, exists := b.signals[s]; !exists {
		top := b.levels[0].block
		if b.side == trace.Witness {
			b.signals[s] = b.newArray(top, s.Dims)
		} else {
			b.signals[s] = holder{value: top.Read(b.self, b.component.signals[s]), isFelt: len(s.Dims) == 0}
		}
	}
	return b.signals[s]
}

func (b *body) holderOf(s *trace.Storage) holder {
	if s.Signal != nil {
		return b.signal(s.Signal)
	}
	return b.variable(s)
}

// whole returns the value that a holder has, for a storage of the given sizes.
func (b *body) whole(h holder, dims []int) *ir.Value {
	if len(dims) == 0 && !h.isFelt {
		return b.block.Op(ir.ArrayRead, h.value, b.index(0))
	}
	return h.value
}

// part returns an element or a part of an array that has the given number of dimensions.
func (b *body) part(array *ir.Value, rank int, indices []*ir.Value) *ir.Value {
	operands := append([]*ir.Value{array}, indices...)
	switch len(indices) {
	case 0:
		return array
	case rank:
		return b.block.Op(ir.ArrayRead, operands...)
	}
	return b.block.Op(ir.ArrayExtract, operands...)
}

func (b *body) load(e *trace.Expr) *ir.Value {
	s := e.Storage
	if s.Group != nil {
		return b.loadFromChild(e)
	}
	return b.part(b.whole(b.holderOf(s), s.Dims), len(s.Dims), b.indices(e.Args))
}

func (b *body) store(target *trace.Expr, v *ir.Value) {
	s := target.Storage
	var array *ir.Value
	if s.Group != nil {
		array = b.stagedInputs(s.Group, s.Signal)
	} else {
		array = b.holderOf(s).value
	}
	indices := b.indices(target.Args)
	if len(indices) == 0 {
		indices = []*ir.Value{b.index(0)}
	}
	b.block.Op(ir.ArrayWrite, slices.Concat([]*ir.Value{array}, indices, []*ir.Value{v})...)
}
