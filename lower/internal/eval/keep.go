package eval

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// finish puts the struct that c returns into memory.
func (e *evaluator) finish(c callee, results []value) {
	caller := e.instr
	e.instr = &instr{op: c.function.def}
	for i := range results {
		results[i] = e.bare(results[i])
	}
	if len(results) != 1 || results[0].kind != component || results[0].isChoice() || results[0].at.building == nil {
		e.failf("%s must return the struct that it makes with struct.new", c)
	}
	s, members := e.builder.self, *results[0].at
	if s.layout == nil {
		e.layOut(s, &members)
	}
	e.keep(members, s.layout, 0)
	e.instr = caller
}

// keep writes the leaves of p to the slots of self from base on. For the constraints of a @product
// it only settles where the subcomponents are.
func (e *evaluator) keep(p place, l *layout, base int) {
	if !p.shape().Matches(l.shape) {
		conformed := e.newLocal(l.shape)
		e.assign(conformed, p.valueOf(aggregate))
		p = conformed
	}
	e.spend(p.shape().Leaves())
	for i := range p.shape().Leaves() {
		offset, leaf := l.leaf(i)
		v := e.load(p.leaf(i))
		if v.kind == unset && leaf.structure != nil && l.structure != nil {
			l.structure.unfilled[i] = true
		}
		if v.kind == unset && leaf.structure != nil {
			e.builder.self.layout.MarkUncomputed(base + offset)
		}
		e.keepLeaf(v, leaf, base+offset)
	}
}

func (e *evaluator) keepLeaf(v value, l *layout, slot int) {
	switch {
	case v.isChoice():
		e.forEach(v, func(v value) { e.keepLeaf(v, l, slot) })
	case v.kind == unset && l.structure != nil && !e.constraining:
		e.fillUnused(l.structure, slot)
	case v.kind != unset && l.fault != nil:
		e.failf("this struct is computed twice with the same template arguments, but its members differ in type")
	case v.kind == aggregate:
		e.keep(e.sized(*v.at, l.shape), l, slot)
	case v.kind == component:
		e.keepComponent(v.at.stored, l, slot)
	case v.kind.isScalar() && !v.is(0) && !e.constraining:
		e.emit(scalar.Store, selfAddress, scalar.Ref(slot), e.ref(v))
	}
}

// keepComponent lets a subcomponent be computed in its place, so that it need not be copied.
func (e *evaluator) keepComponent(s *stored, l *layout, slot int) {
	switch {
	case s == nil:
		e.failf("a struct cannot be a member of itself")
	case s.layout != l:
		e.failf("a member cannot hold %s, which is not of its type", s.layout.structure.instance)
	case s.movable && e.region == nil:
		alloc := &e.fn.Nodes[s.address.bits]
		alloc.Op, alloc.A, alloc.B, s.movable = scalar.Address, selfAddress, scalar.Ref(slot), false
	case e.constraining:
		e.failf("in @product each subcomponent must be stored in exactly one member, whatever the witness is")
	default:
		target := e.emit(scalar.Address, selfAddress, scalar.Ref(slot), 0)
		e.emit(scalar.Move, target, e.ref(e.address(s)), scalar.Ref(l.Size))
	}
}
