package eval

import (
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
	written := func(name string) bool {
		f := functionNamed(def, name)
		return f != nil && !f.Attrs.Has("llzk.derived")
	}
	switch {
	case written(name):
	case name == "product" && written("compute"):
		name = "compute"
		if e.constraining {
			name = "constrain"
		}
	case functionNamed(def, name) != nil && !e.AsFirstReleased:
		name = "product"
	}
	f := functionNamed(def, name)
	if f == nil {
		e.failf("%s has no function %s", s.instance, ir.Symbol(name))
	}
	return callee{e.function(f), s.instance}
}

// functionNamed returns a function of a struct, or nil. Members share the functions' names: a circom signal may
// well be called product.
func functionNamed(structDef *ir.Op, name string) *ir.Op {
	if child := structDef.Child(name); child != nil && child.Kind == ir.FunctionDef {
		return child
	}
	return nil
}

func (c callee) is(name string) bool { return c.function.def.SymbolName() == name }
