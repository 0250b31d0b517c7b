package eval

// This file evaluates struct.new, struct.readm and struct.writem.
//
// While @compute runs, the members of its struct are an ordinary object. They go to memory only when it returns:
// see result.go. Any other component is finished, and reading a member of it leaves a Load.

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

func (e *evaluator) newStruct() value {
	e.requireWitnessCode()
	if e.self == nil || e.structs.of(e.resultType()) != e.self {
		e.cursor.failf("struct.new can only make the struct whose function it stands in")
	}
	members := e.storage.newLocal(e.self.members)
	members.holdsSignals = e.library.options.marksAssignments
	return unfinishedStruct(members)
}

// selfInMemory returns the component that this function runs on, as a finished one.
func (e *evaluator) selfInMemory() value {
	return e.storage.componentAt(location{layout: e.layouts.ofStruct(e.self), base: scalar.SelfAddress})
}

// member returns the member of v that the current op names.
func (e *evaluator) member(v value) place {
	if v.kind != component {
		e.cursor.failf("%s is used where a struct is needed", v.kind)
	}
	owner := e.self
	if v.isFinished() {
		owner = v.location().layout.instance
	}
	memberName := e.cursor.instr.keyword
	number, exists := owner.memberNumbers[memberName]
	if !exists {
		e.cursor.failf("%s has no member %s", owner.instance, ir.Symbol(memberName))
	}
	return v.place().child(number)
}

func (e *evaluator) readMember(v value) value {
	if offset := e.cursor.op().Attrs.Get("tableOffset"); offset != nil {
		e.refuseTableOffset(offset)
	}
	switch {
	case v.isChoice():
		return e.storage.mapChoice(v, e.readMember)
	case v.kind == unset:
		return e.storage.blank(e.resultType())
	case v.isUnfinished() && e.side == witnessSide:
		return e.readUnfinishedMember(e.member(v))
	case v.isUnfinished():
		v = e.selfInMemory() // a member that @product reads back is the wire, and not what was written to it
	}
	return e.storage.contents(e.member(v))
}

// readUnfinishedMember returns a copy, since the member may be written again. A copy of an aggregate is read-only,
// as the members of a finished component are. Otherwise this would seem to change the member, and would not:
//
//	%a = struct.readm %self[@a]
//	array.write %a[%i] = %x
func (e *evaluator) readUnfinishedMember(member place) value {
	held := e.storage.read(member)
	for _, alt := range held.alternatives() {
		if alt.value.kind == aggregate {
			copied := alt.value.place()
			copied.path.Protect() // and never unprotected
			copied.isCopyOfMember = true
		}
	}
	return held
}

// refuseTableOffset fails unless the offset is 0. It may be a number, a parameter of the template or an affine map.
func (e *evaluator) refuseTableOffset(offset ir.Attr) {
	if ref, isSymbol := offset.(ir.SymbolRef); isSymbol {
		var err error
		offset, err = e.cursor.frame.instance.Constant(ref)
		e.cursor.check(err)
	}
	var rows value
	if m, isMap := offset.(*ir.AffineMap); isMap {
		rows = e.applyMap(m)
	} else {
		rows = e.emit.literal(offset, index)
	}
	if !rows.is(0) {
		e.cursor.failf("tableOffset reads another row of a trace table, which has no meaning in R1CS or PLONK; " +
			"unroll the table into a member for each row")
	}
}

// writeMember has results only where assignments are marked: see readsAfter.
func (e *evaluator) writeMember(self, v value) []value {
	e.requireWitnessCode()
	self = e.emit.untiedAny(self) // its ties may go, since no constraint reads what is written to a member
	if !self.isUnfinished() {
		e.cursor.failf("struct.writem can only change the struct that this function makes")
	}
	member := e.member(self)
	if e.cursor.instr.role == flushesHolder {
		e.storage.assign(member, v)
		return nil
	}
	e.storage.write(member, v)
	return e.readsAfter(member, v)
}
