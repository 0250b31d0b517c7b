package eval

// This file puts the struct that @compute or @product returns into the memory of its component.
//
// The constraint side of a @product stores nothing. But it comes here too, since it must learn in which member each
// subcomponent lies.

import "github.com/llzkc/llzkc/internal/system/scalar"

// storeResult stores what c has returned, and lays out its struct if that had to wait for this.
func (e *evaluator) storeResult(c callee, results []value) {
	if len(results) != 1 || !e.emit.untiedAny(results[0]).isUnfinished() {
		e.cursor.failf("%s must return the struct that it makes with struct.new", c)
	}
	members := e.emit.untiedAny(results[0]).place()
	if e.self.layout == nil {
		e.layouts.layOutStruct(e.self, &evidence{storage: e.storage, place: members, mayAssume: e.mayAssumeInstance})
	}
	e.storeLeaves(members, e.self.layout, 0)
}

// storeLeaves stores the leaves of p, by the layout l, in the slots of self from firstSlot on.
func (e *evaluator) storeLeaves(p place, l *layout, firstSlot int) {
	if !p.shape().Matches(l.shape) {
		conformed := e.storage.newLocal(l.shape)
		e.storage.assign(conformed, aggregateAt(p))
		p = conformed
	}
	e.budget.Spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		offset, leaf := l.leaf(i)
		v := e.storage.load(p.leaf(i))
		if v.kind == unset && leaf.instance != nil {
			e.self.layout.MarkUncomputed(firstSlot + offset)
			if l.instance != nil {
				l.instance.neverComputed[i] = true
			}
		}
		e.storeLeaf(v, leaf, firstSlot+offset)
	}
}

func (e *evaluator) storeLeaf(v value, l *layout, slot int) {
	switch {
	case v.isChoice():
		e.storage.forEach(v, func(v value) { e.storeLeaf(v, l, slot) })
	case v.kind == unset:
		if l.instance != nil && e.side == witnessSide {
			e.computeEmptySlot(l.instance, slot)
		}
	case l.fault != nil: // nothing was stored here when the struct was laid out
		e.cursor.failf("this struct is computed twice with the same template arguments, but its members differ in type")
	case v.kind == aggregate:
		e.storeLeaves(e.storage.sized(v.place(), l.shape), l, slot)
	case v.isUnfinished():
		e.cursor.failf("a struct cannot be a member of itself")
	case v.isFinished():
		e.storeComponent(v.location(), l, slot)
	case v.kind.isScalar() && e.side == witnessSide && !v.is(0): // the memory starts as 0
		e.emit.add(scalar.Node{Op: scalar.Store, A: scalar.SelfAddress, B: scalar.Ref(slot), C: e.emit.ref(v)})
	}
}

// storeComponent lets a subcomponent be computed in its member, if it can, so that it need not be copied there.
func (e *evaluator) storeComponent(at *location, l *layout, slot int) {
	switch {
	case at.layout != l:
		e.cursor.failf("a member cannot hold %s, which is not of its type", at.layout.instance.instance)
	case at.isMovable && e.storage.region == nil:
		e.emit.out.PlaceAlloc(at.base, scalar.SelfAddress, slot)
		at.isMovable = false // a second member that holds it gets a copy
	case e.side == constraintSide:
		e.cursor.failf("in @product each subcomponent must be stored in exactly one member, whatever the witness is")
	default:
		target := e.emit.addAddress(scalar.SelfAddress, slot)
		source := e.storage.addressOf(at)
		e.emit.add(scalar.Node{Op: scalar.Move, A: target.node(), B: source.node(), C: scalar.Ref(l.Size)})
	}
}
