package bindings

import (
	"errors"
	"fmt"
	"iter"
)

// The reasons why a leaf cannot be read or written.
var (
	ErrUnset     = errors.New("the element was never written")
	ErrInput     = errors.New("an argument is read-only")
	ErrStorage   = errors.New("the storage of a member is read-only")
	ErrProtected = errors.New("an aggregate is read-only while a call holds it as an argument")
)

// Load returns the scalar at a leaf, ErrUnset, or the error of the storage's Reader.
func (p Path[S]) Load() (scalar S, err error) {
	if !p.shape.IsLeaf() {
		return scalar, p.notLeaf()
	}
	v := p.find()
	switch {
	case v.isBound():
		return v.slot.scalar, nil
	case v.read == nil:
		return scalar, ErrUnset
	}
	return (*v.read)(v.offset)
}

// Store binds a leaf. The root must be Writable, or an input whose leaf is still unset.
func (p Path[S]) Store(scalar S) error {
	if !p.shape.IsLeaf() {
		return p.notLeaf()
	}
	if err := p.Writable(); err != nil && !p.awaitsInitialization() {
		return err
	}
	*p.open() = slot[S]{scalar: scalar, bound: true}
	return nil
}

// awaitsInitialization reports whether p is a leaf of an input that has no value yet, and so may be bound.
func (p Path[S]) awaitsInitialization() bool {
	if p.root.kind != Input || p.root.protection > 0 {
		return false
	}
	v := p.find()
	return !v.isBound() && v.read == nil
}

func (p Path[S]) notLeaf() error { return fmt.Errorf("%s is an aggregate, not a leaf", p.shape.typ) }

// Writable returns nil if p may be changed, and otherwise ErrInput, ErrStorage or ErrProtected.
// Only the root decides, never where its scalars came from.
func (p Path[S]) Writable() error {
	switch {
	case p.root.kind == Input:
		return ErrInput
	case p.root.kind == Storage:
		return ErrStorage
	case p.root.protection > 0:
		return ErrProtected
	}
	return nil
}

// Protect makes p's whole root read-only until the matching Unprotect. Calls nest.
func (p Path[S]) Protect() { p.root.protection++ }

// Unprotect undoes one Protect. Without one it does nothing.
func (p Path[S]) Unprotect() { p.root.protection = max(p.root.protection-1, 0) }

// Transfer replaces what p holds by a snapshot of source, so the two may overlap. No leaf is read,
// and unset leaves stay unset. The root must be Writable and the shapes must match.
func (p Path[S]) Transfer(source Path[S]) error {
	if err := p.Writable(); err != nil {
		return err
	}
	if !p.shape.Matches(source.shape) {
		return fmt.Errorf("cannot store %s in %s", source.shape.typ, p.shape.typ)
	}
	if p.shape.leaves > 0 && p != source {
		snapshot := source.snapshot()
		*p.open() = snapshot
	}
	return nil
}

// Copy returns a new local root that holds a snapshot of p.
func (p Path[S]) Copy() Path[S] {
	c := Create[S](Local, p.shape, nil)
	if p.shape.leaves > 0 {
		c.root.top = p.snapshot()
	}
	return c
}

// Differences visits, in order, the numbers of the leaves at which p may differ from other: all
// that do, and some that do not. It passes over what the two still share since a Transfer or Copy,
// and reads no leaf. If the shapes do not match it visits all leaves of p. Neither path's root may
// change during the visit.
func (p Path[S]) Differences(other Path[S]) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !p.shape.Matches(other.shape) {
			for i := range p.shape.leaves {
				if !yield(i) {
					return
				}
			}
		} else if p.shape.leaves > 0 {
			differences(p.find(), other.find(), topTier(p.shape), 0, p.shape.leaves, yield)
		}
	}
}
