package eval

import (
	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// stored says where a finished component is.
type stored struct {
	layout   *layout
	address  value
	offset   int
	unfilled bool
	// movable is set while address is an Alloc that could as well be the place of a member.
	movable bool
}

func (e *evaluator) address(s *stored) value {
	if s.offset == 0 {
		return s.address
	}
	return node(index, e.emit(scalar.Address, e.ref(s.address), scalar.Ref(s.offset), 0))
}

func (e *evaluator) storedComponent(s stored) value {
	p := e.storage(s)
	p.stored = &s
	return p.valueOf(component)
}

// storage returns the read-only root whose leaves are read from the memory at s.
func (e *evaluator) storage(s stored) place {
	return e.adopt(bindings.Create(bindings.Storage, s.layout.shape, func(i int) (value, error) {
		offset, leaf := s.layout.leaf(i)
		at := stored{layout: leaf, address: s.address, offset: s.offset + offset}
		switch k := kindOf(leaf.shape.Type()); {
		case leaf.fault != nil && (k == component || !e.constraining):
			return value{}, nil // unset, which no constraint can use
		case leaf.fault != nil:
			return value{}, leaf.fault
		case leaf.structure != nil:
			at.unfilled = s.layout.structure != nil && s.layout.structure.unfilled[i]
			return e.storedComponent(at), nil
		case k == aggregate:
			return e.storage(at).valueOf(aggregate), nil
		case !k.isScalar():
			return value{kind: k}, nil
		case k != felt && e.constraining:
			return e.invalid(e.loadSlot(k, at), "a constraint needs a member that is not a felt, and only felts are wires"), nil
		default:
			return e.loadSlot(k, at), nil
		}
	}))
}

func (e *evaluator) loadSlot(k kind, at stored) value {
	return node(k, e.emit(scalar.Load, e.ref(at.address), scalar.Ref(at.offset), 0))
}

func (e *evaluator) self() value {
	return e.storedComponent(stored{layout: e.layoutOfStruct(e.builder.self), address: node(index, selfAddress)})
}

func (e *evaluator) newStruct() value {
	e.writesWitness()
	if e.builder.self == nil || e.structureOf(e.resultType(0)) != e.builder.self {
		e.failf("struct.new can only make the struct whose function it stands in")
	}
	p := e.newLocal(e.builder.self.members)
	p.building = e.builder
	return p.valueOf(component)
}

func (e *evaluator) member(v value) place {
	if v.kind != component {
		e.failf("%s is used where a struct is needed", v.kind)
	}
	s := e.builder.self
	if v.at.stored != nil {
		s = v.at.stored.layout.structure
	}
	number, exists := s.numbers[e.instr.name]
	if !exists {
		e.failf("%s has no member %s", s.instance, ir.Symbol(e.instr.name))
	}
	return v.at.child(number)
}

func (e *evaluator) readMember(v value) value {
	if offset := e.instr.op.Attrs.Get("tableOffset"); offset != nil {
		e.refuseTableOffset(offset)
	}
	switch {
	case v.isChoice():
		return e.mapChoice(v, e.readMember)
	case v.kind == unset:
		return e.blank(e.resultType(0))
	case v.kind == component && v.at.building != nil && e.constraining:
		v = e.self() // a member read back in @product is the wire, not what was written to it
	}
	p := e.member(v)
	if p.building == nil {
		return e.contents(p)
	}
	held := e.read(p)
	for _, alt := range alternativesOf(held) {
		if alt.value.kind == aggregate {
			// For good: a write to it would not reach the member, and must not seem to.
			alt.value.at.path.Protect()
			alt.value.at.member = true
		}
	}
	return held
}

func (e *evaluator) refuseTableOffset(offset ir.Attr) {
	if ref, symbolic := offset.(ir.SymbolRef); symbolic {
		var err error
		offset, err = e.frame.instance.Constant(ref)
		e.check(err)
	}
	var rows value
	if m, mapped := offset.(*ir.AffineMap); mapped {
		rows = e.evalMap(m)
	} else {
		rows = e.literal(offset, index)
	}
	if !rows.is(0) {
		e.failf("tableOffset reads another row of a trace table, which has no meaning in R1CS or PLONK; unroll the table into a member for each row")
	}
}

func (e *evaluator) writeMember(self, v value) {
	e.writesWitness()
	self = e.bare(self) // no constraint reads what is written to a member
	if self.kind != component || self.isChoice() || self.at.building == nil {
		e.failf("struct.writem can only change the struct that this function makes")
	}
	e.assign(e.member(self), v)
}
