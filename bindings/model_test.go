package bindings_test

import (
	"math/rand/v2"

	"github.com/llzkc/llzkc/ir"
)

// A cell is what a leaf holds: a scalar, a place in some storage, or, if zero, nothing.
type cell struct{ scalar, storage, offset int }

// A value is the naive model of an aggregate: it is built in full and copied eagerly.
type value struct {
	typ    ir.Type
	isLeaf bool
	isPod  bool
	rank   int
	parts  []*value
	cell   cell
}

func build(typ ir.Type) *value {
	v := &value{typ: typ}
	switch t := typ.(type) {
	case *ir.PodType:
		v.isPod = true
		for _, r := range t.Records {
			v.parts = append(v.parts, build(r.Type))
		}
	case *ir.ArrayType:
		v.isLeaf = typ == unsized
		if v.isLeaf {
			break
		}
		row := t.Elem
		v.rank = len(t.Dims)
		if v.rank > 1 {
			row = &ir.ArrayType{Dims: t.Dims[1:], Elem: t.Elem}
		}
		for range t.Dims[0].(ir.IntAttr).Value.Int64() {
			v.parts = append(v.parts, build(row))
		}
	default:
		v.isLeaf = true
	}
	return v
}

func (v *value) leaves() []*value { return v.appendLeaves(nil) }

func (v *value) appendLeaves(all []*value) []*value {
	if v.isLeaf {
		return append(all, v)
	}
	for _, part := range v.parts {
		all = part.appendLeaves(all)
	}
	return all
}

func (v *value) cells() (all []cell) {
	for _, leaf := range v.leaves() {
		all = append(all, leaf.cell)
	}
	return all
}

func (v *value) assign(cells []cell) {
	for i, leaf := range v.leaves() {
		leaf.cell = cells[i]
	}
}

// outline spells a type without its leaf types, so that types match if their outlines are equal.
func outline(typ ir.Type) string {
	s := ""
	switch t := typ.(type) {
	case *ir.PodType:
		for _, r := range t.Records {
			s += r.Name + ":" + outline(r.Type)
		}
		return "{" + s + "}"
	case *ir.ArrayType:
		if typ != unsized {
			for _, dim := range t.Dims {
				s += dim.(ir.IntAttr).Value.String() + ","
			}
			return "[" + s + outline(t.Elem) + "]"
		}
	}
	return "."
}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

// randomType returns a type of about budget leaves at most. Sizes straddle the powers of the tree's
// fanout, and records repeat so that parts of one root can be transferred to each other.
func randomType(r *rand.Rand, depth, budget int) ir.Type {
	switch choice := r.IntN(10); {
	case depth == 0 || choice == 0:
		return pick[ir.Type](r, felt, felt, ir.IndexType{}, unsized, pod())
	case choice < 5:
		parts := make([]ir.Type, pick(r, 0, 1, 2, 2, 3, 3, 4, 10))
		for i := range parts {
			if i > 0 && r.IntN(3) == 0 {
				parts[i] = parts[r.IntN(i)]
			} else {
				parts[i] = randomType(r, depth-1, budget/len(parts))
			}
		}
		return pod(parts...)
	}
	sizes := make([]int, pick(r, 1, 1, 2, 3))
	for i := range sizes {
		sizes[i] = pick(r, 0, 1, 2, 2, 3, 3, 7, 8, 9, 17, 64, 65, 73, 513)
		if sizes[i] > budget {
			sizes[i] = 1 + r.IntN(2)
		}
		budget /= max(sizes[i], 1)
	}
	return array(randomType(r, depth-1, budget), sizes...)
}
