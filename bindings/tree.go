package bindings

import "sort"

// The leaves of a root hang in a tree that follows its shape. A node has a slot for each of its parts, and
// a slot holds a scalar or a further node. A POD is one node, with a slot for each record. A long array is
// split into tiers, so that no node of it has more than fanout slots: an array of 20 elements has a top
// node with 3 slots, each of which spans up to 8 elements, and under each a node with a slot for each element.
//
// Nodes are made only where something is written, and copied only when they must be. Transfer points to the
// source's node and marks it as shared. Store copies the shared nodes on its way down to the leaf. So
// neither costs more than the depth of the tree.

// fanout is the most slots in a node of an array.
const fanout = 8

// A backdrop is what the leaves of a subtree hold until they are bound: the leaves of some storage
// from an offset on, or nothing.
type backdrop[S any] struct {
	read   *Reader[S]
	offset int
}

// from returns the backdrop of the part that begins so many leaves further on.
func (b backdrop[S]) from(offset int) backdrop[S] {
	if b.read != nil {
		b.offset += offset
	}
	return b
}

type node[S any] struct {
	backdrop[S]
	slots  []slot[S] // nil until the first change
	shared bool      // more than one slot may point to it, so it must be copied before it is changed
}

// A slot that is neither bound nor has a node shows the backdrop of the node that holds it.
type slot[S any] struct {
	node   *node[S]
	scalar S
	bound  bool
}

// A tier is a level of the tree: it says how the slots of a node there divide its leaves.
type tier struct {
	shape *Shape
	span  int // of an array: how many elements each slot covers
}

func topTier(s *Shape) tier { return tier{shape: s, span: s.span} }

// width returns the number of slots.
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
	return tier{shape: t.shape, span: t.span / fanout}, i * t.span * element.leaves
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

// viewOf returns the view of s, where outer is the backdrop that it shows if it has no node.
func viewOf[S any](s *slot[S], outer backdrop[S]) view[S] {
	if s.node != nil {
		outer = s.node.backdrop
	}
	return view[S]{s, outer}
}

// child returns the view of slot i, whose first leaf is at offset start.
func (v view[S]) child(i, start int) view[S] {
	if v.isBare() {
		return view[S]{nil, v.from(start)}
	}
	return viewOf(&v.slot.node.slots[i], v.from(start))
}

// find descends to p, which has leaves, without changing anything.
func (p Path[S]) find() view[S] {
	v := viewOf(&p.root.top, backdrop[S]{})
	offset := p.offset // of p within v
	for t := topTier(p.root.shape); t.shape != p.shape; {
		if v.isBare() {
			return view[S]{nil, v.from(offset)}
		}
		i := t.slotOf(offset)
		next, start := t.below(i)
		t = next
		v = v.child(i, start)
		offset -= start
	}
	return v
}

// open descends to p, which has leaves, and returns its slot for writing. On the way it makes the nodes that
// are missing, and copies those that are shared.
func (p Path[S]) open() *slot[S] {
	s := &p.root.top
	var outer backdrop[S] // what s shows if it has no node
	offset := p.offset    // of p within s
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
		t = next
		s = &n.slots[i]
		outer = n.from(start)
		offset -= start
	}
	return s
}

// clone copies one node. The nodes under it now have two parents, so they become shared.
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

// differences yields the offsets of the leaves at which a and b may differ. Both are of tier t, and hold so
// many leaves, the first of which is at offset base. It reports false once yield has.
func differences[S any](a, b view[S], t tier, base, leaves int, yield func(int) bool) bool {
	switch {
	case leaves <= 0: // a slot beyond the end of an array
		return true
	case a.subtree() != nil && a.subtree() == b.subtree():
		return true
	case a.isBare() && b.isBare() && a.backdrop == b.backdrop:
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
