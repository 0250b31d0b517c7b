package bindings

import "sort"

// The leaves of a root hang in a tree that follows its shape, with long arrays split into tiers.
// Transfer shares a subtree and Store copies the shared nodes on its way down, so neither costs
// more than the depth of the tree.

const fanout = 8

// A backdrop is what the leaves of a subtree hold until they are bound: the leaves of some storage
// from an offset on, or nothing.
type backdrop[S any] struct {
	read   *Reader[S]
	offset int
}

func (b backdrop[S]) from(offset int) backdrop[S] {
	if b.read != nil {
		b.offset += offset
	}
	return b
}

type node[S any] struct {
	backdrop[S]
	slots  []slot[S] // nil until the first change
	shared bool
}

// A slot that is neither bound nor has a node shows the backdrop of the node that holds it.
type slot[S any] struct {
	node   *node[S]
	scalar S
	bound  bool
}

// A tier is a level of the tree.
type tier struct {
	shape *Shape
	span  int
}

func topTier(s *Shape) tier { return tier{s, s.span} }

func (t tier) width() int {
	if t.shape.element == nil {
		return len(t.shape.records)
	}
	if t.span == t.shape.span {
		return (t.shape.dims[0] + t.span - 1) / t.span
	}
	return fanout
}

// slotOf returns the slot that holds the leaf at offset.
func (t tier) slotOf(offset int) int {
	if t.shape.element != nil {
		return offset / (t.span * t.shape.element.leaves)
	}
	records := t.shape.records
	return sort.Search(len(records), func(i int) bool { return records[i].offset+records[i].shape.leaves > offset })
}

// below returns the tier under slot i and the offset of its first leaf.
func (t tier) below(i int) (tier, int) {
	element := t.shape.element
	switch {
	case element == nil:
		return topTier(t.shape.records[i].shape), t.shape.records[i].offset
	case t.span == 1:
		return topTier(element), i * element.leaves
	}
	return tier{t.shape, t.span / fanout}, i * t.span * element.leaves
}

// A view is a slot together with the backdrop that applies to it.
type view[S any] struct {
	slot *slot[S] // nil if only the backdrop is there
	backdrop[S]
}

func (v view[S]) subtree() *node[S] {
	if v.slot == nil {
		return nil
	}
	return v.slot.node
}

func (v view[S]) isBound() bool { return v.slot != nil && v.slot.bound }

// isBare reports whether the backdrop alone gives every leaf.
func (v view[S]) isBare() bool {
	return !v.isBound() && (v.subtree() == nil || v.slot.node.slots == nil)
}

func viewOf[S any](s *slot[S], outer backdrop[S]) view[S] {
	if s.node != nil {
		outer = s.node.backdrop
	}
	return view[S]{s, outer}
}

func (v view[S]) child(i, start int) view[S] {
	if v.isBare() {
		return view[S]{nil, v.from(start)}
	}
	return viewOf(&v.slot.node.slots[i], v.from(start))
}

// find descends to p, which has leaves, without changing anything.
func (p Path[S]) find() view[S] {
	v, offset := viewOf(&p.root.top, backdrop[S]{}), p.offset
	for t := topTier(p.root.shape); t.shape != p.shape; {
		if v.isBare() {
			return view[S]{nil, v.from(offset)}
		}
		i := t.slotOf(offset)
		next, start := t.below(i)
		t, v, offset = next, v.child(i, start), offset-start
	}
	return v
}

// open descends to p, which has leaves, and makes every node above it the root's own.
func (p Path[S]) open() *slot[S] {
	s, outer, offset := &p.root.top, backdrop[S]{}, p.offset
	for t := topTier(p.root.shape); t.shape != p.shape; {
		switch {
		case s.node == nil:
			s.node = &node[S]{backdrop: outer}
		case s.node.shared:
			s.node = s.node.clone()
		}
		n := s.node
		if n.slots == nil {
			n.slots = make([]slot[S], t.width())
		}
		i := t.slotOf(offset)
		next, start := t.below(i)
		t, s, outer, offset = next, &n.slots[i], n.from(start), offset-start
	}
	return s
}

func (n *node[S]) clone() *node[S] {
	c := &node[S]{backdrop: n.backdrop, slots: append([]slot[S](nil), n.slots...)}
	for i := range c.slots {
		if child := c.slots[i].node; child != nil {
			child.shared = true
		}
	}
	return c
}

// snapshot returns a slot that keeps showing what p holds now.
func (p Path[S]) snapshot() slot[S] {
	v := p.find()
	switch {
	case v.isBound():
		return *v.slot
	case v.subtree() != nil:
		v.slot.node.shared = true
		return *v.slot
	}
	return slot[S]{node: &node[S]{backdrop: v.backdrop}}
}

// differences yields the offsets, from base on, of the leaves that a and b do not plainly share.
func differences[S any](a, b view[S], t tier, base, leaves int, yield func(int) bool) bool {
	switch {
	case leaves <= 0, a.subtree() != nil && a.subtree() == b.subtree(), a.isBare() && b.isBare() && a.backdrop == b.backdrop:
		return true
	case t.shape.IsLeaf():
		return yield(base)
	}
	for i := range t.width() {
		next, start := t.below(i)
		size := next.shape.leaves
		if t.shape.element != nil {
			size = min(t.span*t.shape.element.leaves, leaves-start)
		}
		if !differences(a.child(i, start), b.child(i, start), next, base+start, size, yield) {
			return false
		}
	}
	return true
}
