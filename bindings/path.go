// Package bindings flattens arrays, PODs and members to single values, for a compiler whose target has
// nothing else.
//
// An array or a POD, which is LLZK's record, is an aggregate, and each single value in it is a leaf. An
// aggregate is never built as a value. It is named by a [Path]: a root, which is one whole allocation or
// argument, and a place within that root. Only leaves are bound to values. Those are scalars, of a type S that
// this package knows nothing about.
//
// # An example
//
//	function.def @first(%row: !array.type<2 x !felt.type>) -> !felt.type {
//	  %e = array.read %row[%c0] : <2 x !felt.type>, !felt.type                       // 5
//	  function.return %e : !felt.type
//	}
//
//	%v = array.new : <2 x !felt.type>                                                // 1
//	array.write %v[%c0] = %x : <2 x !felt.type>, !felt.type                          // 2
//	%m = array.new : <3,2 x !felt.type>
//	array.insert %m[%c1] = %v : <3,2 x !felt.type>, <2 x !felt.type>                 // 3
//	%y = function.call @first(%v) : (!array.type<2 x !felt.type>) -> !felt.type      // 4
//	array.write %v[%c1] = %y : <2 x !felt.type>, !felt.type                          // 6
//
// A compiler that runs these ops does this:
//
//  1. [NewShape] works out where the two leaves of the type lie, and [Create] makes a [Local] root v of that
//     [Shape]. Both leaves are unset.
//  2. [Path.Select] extends v to v[0], and [Path.Store] binds that leaf to the scalar of %x.
//  3. [Path.Transfer] makes m[1] a snapshot of v: later writes to one do not show in the other.
//  4. The call passes the path v itself, and no copy. [Path.Protect] makes its root read-only first.
//  5. [Path.Load] of v[0] gives the scalar of %x. If @first wrote to %row, Store would fail with
//     [ErrProtected], where it would otherwise change the caller's array behind its back.
//  6. After the call, [Path.Unprotect] has made v writable again. Protection nests, so if @first passes
//     %row on, the end of that inner call leaves the root protected.
//
// The two other kinds of root are always read-only: an [Input] holds an argument that comes from outside, and
// [Storage] holds the members of a component, which a [Reader] fetches when they are loaded.
//
// # Cost
//
// Copies are lazy: Store and Transfer take time logarithmic in the size of the root, whatever they move.
//
// Roots that have exchanged leaves through Transfer or Copy must be used from one goroutine.
package bindings

import (
	"iter"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// Kind says where the leaves of a root come from, and so whether they may change.
type Kind uint8

// The kinds of root.
const (
	Local   Kind = iota // an allocation; writable unless protected
	Input               // an argument of a function; each leaf is bound once
	Storage             // the members of a component, read on demand
)

// A Reader gives the leaf of some storage at an offset. It is called on each Load of that leaf,
// from the root itself or from a copy, and at no other time. It must always give the same scalar
// for an offset, or copies would not be snapshots.
type Reader[S any] func(offset int) (S, error)

type root[S any] struct {
	kind       Kind
	shape      *Shape
	top        slot[S]
	protection int // how many calls of Protect have not been undone
}

// A Path names an aggregate or a leaf within a root. Paths are equal if they name the same one.
type Path[S any] struct {
	root   *root[S]
	shape  *Shape
	offset int
}

// Create returns a new root. Its leaves come from read or, if that is nil, start unset.
func Create[S any](kind Kind, shape *Shape, read Reader[S]) Path[S] {
	r := &root[S]{kind: kind, shape: shape}
	if read != nil {
		r.top.node = &node[S]{backdrop: backdrop[S]{read: &read}}
	}
	return Path[S]{root: r, shape: shape}
}

// Shape returns the shape of what p names.
func (p Path[S]) Shape() *Shape { return p.shape }

// Offset returns how many leaves of the root come before p.
func (p Path[S]) Offset() int { return p.offset }

// Root returns the path of p's whole root.
func (p Path[S]) Root() Path[S] { return Path[S]{root: p.root, shape: p.root.shape} }

// Child extends p, which must be a POD, by its record i. Select is the checked form.
func (p Path[S]) Child(i int) Path[S] {
	r := &p.shape.records[i]
	return Path[S]{root: p.root, shape: r.shape, offset: p.offset + r.offset}
}

// Element extends p, which must be a static array, by an index within its first dimension. Select
// is the checked form.
func (p Path[S]) Element(i int) Path[S] {
	return Path[S]{root: p.root, shape: p.shape.element, offset: p.offset + i*p.shape.element.leaves}
}

// Leaf returns the path of leaf i of p, which must be below p.Shape().Leaves().
func (p Path[S]) Leaf(i int) Path[S] {
	target := p.offset + i
	for !p.shape.IsLeaf() {
		if p.shape.element != nil {
			p = p.Element((target - p.offset) / p.shape.element.leaves)
		} else {
			p = p.Child(topTier(p.shape).slotOf(target - p.offset))
		}
	}
	return p
}

// A Step leads from an aggregate to one of its parts.
type Step struct {
	record   string
	index    int64
	isRecord bool
}

// Index is the step along the first dimension of an array.
func Index(i int64) Step { return Step{index: i} }

// Record is the step to a record of a POD.
func Record(name string) Step { return Step{record: name, isRecord: true} }

// Select extends p by a step. If there is no such part it returns an *ir.Error at site.
func (p Path[S]) Select(site ir.Position, step Step) (Path[S], error) {
	if step.isRecord {
		i := slices.IndexFunc(p.shape.records, func(r record) bool { return r.name == step.record })
		if i < 0 {
			return Path[S]{}, ir.Errorf(site, "%s has no record %s", p.shape.typ, ir.Symbol(step.record))
		}
		return p.Child(i), nil
	}
	if p.shape.element == nil {
		return Path[S]{}, ir.Errorf(site, "cannot index %s: it is not an array of static size", p.shape.typ)
	}
	size := p.shape.dims[0]
	if step.index < 0 || step.index >= int64(size) {
		return Path[S]{}, ir.Errorf(site, "index %d is outside a dimension of size %d", step.index, size)
	}
	return p.Element(int(step.index)), nil
}

// Elements visits the elements of a static array, through all its dimensions, in row-major order.
// Elements that are aggregates are left whole. Anything else has no elements.
func (p Path[S]) Elements() iter.Seq[Path[S]] {
	return func(yield func(Path[S]) bool) {
		if p.shape.element != nil && !slices.Contains(p.shape.dims, 0) {
			p.elements(len(p.shape.dims), yield)
		}
	}
}

func (p Path[S]) elements(rank int, yield func(Path[S]) bool) bool {
	if rank == 0 {
		return yield(p)
	}
	for i := range p.shape.dims[0] {
		if !p.Element(i).elements(rank-1, yield) {
			return false
		}
	}
	return true
}

// Walk visits the leaves of p in order. It reads none of them.
func (p Path[S]) Walk() iter.Seq[Path[S]] {
	return func(yield func(Path[S]) bool) {
		for i := range p.shape.leaves {
			if !yield(p.Leaf(i)) {
				return
			}
		}
	}
}
