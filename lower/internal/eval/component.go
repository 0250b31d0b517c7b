package eval

// This file shows the memory of a finished component as a read-only object. No leaf of that holds anything:
// reading one leaves a Load node, or gives the subcomponent that lies there.

import (
	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A location says where a finished component, or a part of one, lies in memory: offset slots after the address base.
// Reading main.a.b.out adds up the offsets, and so needs no node but the Load.
type location struct {
	layout *layout
	base   scalar.Ref
	offset int
	// isNeverComputed is set for a subcomponent that its parent's @compute never stores.
	isNeverComputed bool
	// isMovable is set while base is an Alloc that could as well be the address of a member.
	isMovable bool
}

func (l *location) isSameAs(other *location) bool {
	return l.base == other.base && l.offset == other.offset && l.layout == other.layout
}

// addressOf returns a location as one scalar.
func (s *storage) addressOf(at *location) value {
	if at.offset == 0 {
		return fromNode(index, at.base)
	}
	return s.emit.addAddress(at.base, at.offset)
}

// componentAt returns the finished component at a location.
func (s *storage) componentAt(at location) value { return finishedComponent(s.memoryAt(at), &at) }

// memoryAt returns the object whose leaves are read from the memory at a location.
func (s *storage) memoryAt(at location) place {
	read := func(i int) (value, error) { return s.readMemory(at, i) }
	return s.adopt(bindings.Create(bindings.Storage, at.layout.shape, read))
}

// readMemory returns leaf i of what lies at a location.
func (s *storage) readMemory(whole location, i int) (value, error) {
	slot, leaf := whole.layout.leaf(i)
	at := location{layout: leaf, base: whole.base, offset: whole.offset + slot}
	k := kindOf(leaf.shape.Type())
	switch {
	case leaf.fault != nil && (k == component || s.emit.side == witnessSide):
		return value{}, nil // unset, which no constraint can use
	case leaf.fault != nil:
		return value{}, leaf.fault
	case leaf.instance != nil:
		parent := whole.layout.instance
		at.isNeverComputed = parent != nil && parent.neverComputed[i]
		return s.componentAt(at), nil
	case k == aggregate:
		return aggregateAt(s.memoryAt(at)), nil
	case !k.isScalar():
		return value{kind: k}, nil
	}
	v := s.emit.addValue(k, scalar.Node{Op: scalar.Load, A: at.base, B: scalar.Ref(at.offset)})
	if k != felt && s.emit.side == constraintSide {
		return s.emit.invalid(v, "a constraint needs a member that is not a felt, and only felts are wires"), nil
	}
	return v, nil
}
