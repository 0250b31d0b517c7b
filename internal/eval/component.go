package eval

import (
	"slices"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// A structure is an instance of a struct.
type structure struct {
	id       int
	instance *polymorphic.Instance
	members  *shape // as the records of a POD
	defs     []*ir.Op
	numbers  map[string]int
	layout   *layout
	// unfilled holds the leaves of members that are components which @compute never stores.
	unfilled  map[int]bool
	layingOut bool
	sizes     map[string]*sharedSize // by the name of the poly.expr
	// waiting counts, by definition, the children that circom has set up and not yet computed.
	waiting map[*ir.Op]int
}

func (e *evaluator) structureOf(t ir.Type) *structure {
	named, isStruct := t.(*ir.StructType)
	if !isStruct {
		e.failf("%s is not a struct", t)
	}
	instance, err := e.templates.Struct(named)
	e.check(err)
	if s := e.structs[instance]; s != nil {
		return s
	}
	s := &structure{
		id: len(e.structs), instance: instance,
		numbers: map[string]int{}, unfilled: map[int]bool{}, sizes: map[string]*sharedSize{}, waiting: map[*ir.Op]int{},
	}
	members, user := &ir.PodType{Records: []ir.Record{}}, e.instr
	for _, op := range instance.Def().Body(0).Ops {
		if op.Kind == ir.StructMember {
			e.instr = &instr{op: op}
			t, err := instance.Type(op.DeclaredType())
			e.check(err)
			e.shapeOf(t)
			s.numbers[op.SymbolName()], s.defs = len(s.defs), append(s.defs, op)
			members.Records = append(members.Records, ir.Record{Name: op.SymbolName(), Type: t})
		}
	}
	e.instr = user
	s.members, e.structs[instance] = e.shapeOf(members), s
	e.signals += s.members.Leaves()
	e.poll()
	return s
}

// role returns the function of s that does the work of @compute, @constrain or @product. A derived
// function gives way to the side that it was derived from, which may differ in name.
func (e *evaluator) role(s *structure, name string) callee {
	def := s.instance.Def()
	written := func(name string) bool { f := def.Child(name); return f != nil && !f.Attrs.Has("llzk.derived") }
	if name == "product" && !written(name) && written("compute") {
		name = "compute"
		if e.constraining {
			name = "constrain"
		}
	}
	f := def.Child(name)
	if f == nil || f.Kind != ir.FunctionDef {
		e.failf("%s has no function %s", s.instance, ir.Symbol(name))
	}
	return callee{e.function(f), s.instance}
}

func (c callee) is(name string) bool { return c.function.def.SymbolName() == name }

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
	if self.kind != component || self.isChoice() || self.at.building == nil {
		e.failf("struct.writem can only change the struct that this function makes")
	}
	e.assign(e.member(self), v)
}

func (e *evaluator) callStruct(def *ir.Op, name string, args []value) []value {
	if i := slices.IndexFunc(args, value.isChoice); i >= 0 {
		return e.split(args[i], func(v value) []value {
			return e.callStruct(def, name, slices.Concat(args[:i], []value{v}, args[i+1:]))
		})
	}
	if name == "constrain" {
		if len(args) > 0 && args[0].kind == unset {
			e.failf("this %s is never computed, and its type does not say which instance to constrain; %s", ir.Symbol(def.SymbolName()), tryConcrete)
		}
		if len(args) == 0 || args[0].kind != component || args[0].at.stored == nil || args[0].at.stored.layout.structure.instance.Def() != def {
			e.failf("the first argument of @constrain must be a finished component of %s", ir.Symbol(def.SymbolName()))
		}
		if e.addsConstraints() {
			e.runComponent(*args[0].at.stored, e.role(args[0].at.stored.layout.structure, name), args[1:])
		}
		return nil
	}
	computes := e.writesWitness()
	if len(e.instr.results) != 1 {
		e.failf("%s must return its struct", ir.Symbol(name))
	}
	s := e.structureOf(e.mappedResultType())
	if s.instance.Def() != def {
		e.failf("the call must return %s, not %s", ir.Symbol(def.SymbolName()), s.instance)
	}
	e.countWaiting(def, -1)
	if name == "product" {
		e.addsConstraints()
	}
	at := stored{address: node(index, e.emit(scalar.Alloc, 0, 0, 0)), movable: e.region == nil || !e.region.loop}
	if computes || name == "product" {
		at.layout = &layout{structure: s} // the true one may only be known after the call
		e.runComponent(at, e.role(s, name), args)
	}
	at.layout = e.layoutOfStruct(s)
	e.fn.Nodes[at.address.bits].C = scalar.Ref(at.layout.Size)
	return []value{e.storedComponent(at)}
}

// runComponent calls a function of the component at at.
func (e *evaluator) runComponent(at stored, c callee, args []value) {
	s, operands := e.componentFunction(at.layout.structure, c, e.address(&at), args)
	if at.unfilled {
		e.emitCall(scalar.CallUnfilled, s, operands)
	} else {
		e.emitCall(scalar.Call, s, operands)
	}
}

// componentFunction returns the scalar function for a call of c, and the operands to call it with.
func (e *evaluator) componentFunction(st *structure, c callee, address value, args []value) (*specialization, []scalar.Ref) {
	first := 0
	if c.is("constrain") {
		first = 1
		if c.function.fromCircom {
			e.dropEmptyInputs(c, args)
		}
	}
	e.conformArguments(c, args, first)
	tokens, ok := e.flattenAll(append([]value{address}, args...))
	if !ok {
		e.failf("an argument of %s holds a struct that is unfinished or is chosen by the witness", c)
	}
	// Constant inputs may shape the constraints. For the witness they would only multiply the code.
	operands := e.separate(tokens, func(k kind) bool { return k == felt && !e.constraining })
	key := specializationKey{callee: c, mode: mode{e.constraining, c.is("product")}}
	s := e.specialize(key, tokens, len(operands), func(_ *specialization, args []value) {
		e.builder.self = st
		if c.is("constrain") {
			args[0] = e.self()
			e.invoke(c, args)
		} else {
			e.finish(c, e.invoke(c, args[1:]))
		}
		e.fn.Component = st.layout.Layout
	})
	if !s.finished {
		e.failf("%s calls itself with the same template arguments", c)
	}
	return s, operands
}

// finish puts the struct that c returns into memory.
func (e *evaluator) finish(c callee, results []value) {
	caller := e.instr
	e.instr = &instr{op: c.function.def}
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
