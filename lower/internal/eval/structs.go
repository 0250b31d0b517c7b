package eval

import (
	"cmp"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// The functions that a struct can have.
const (
	computeName   = "compute"
	constrainName = "constrain"
	productName   = "product"
)

// structs knows the instances of structs that the circuit uses: their members, and which function does what.
type structs struct {
	basics
	templates  *polymorphic.Monomorphizer
	library    *library
	oldFaults  firstReleaseFaults
	byInstance map[*polymorphic.Instance]*structInstance
}

// A structInstance is a struct with the arguments of its template filled in, such as @Num2Bits<[8]>.
type structInstance struct {
	id       int
	instance *polymorphic.Instance

	members       *shape // as the records of a POD
	memberDefs    []*ir.Op
	memberNumbers map[string]int

	// layout is nil until layouts has made it. isBeingLaidOut is set from when it starts on that.
	layout         *layout
	isBeingLaidOut bool
	// neverComputed holds the leaves of members that are components which @compute never stores.
	neverComputed map[int]bool

	circom circomNotes
}

func newStructs(b basics, templates *polymorphic.Monomorphizer, l *library, faults firstReleaseFaults) *structs {
	return &structs{
		basics:     b,
		templates:  templates,
		library:    l,
		oldFaults:  faults,
		byInstance: map[*polymorphic.Instance]*structInstance{},
	}
}

// of returns the instance that a type names.
func (ss *structs) of(t ir.Type) *structInstance {
	named, isStruct := t.(*ir.StructType)
	if !isStruct {
		ss.cursor.failf("%s is not a struct", t)
	}
	instance, err := ss.templates.Struct(named)
	ss.cursor.check(err)
	if s := ss.byInstance[instance]; s != nil {
		return s
	}
	s := &structInstance{
		id:            len(ss.byInstance),
		instance:      instance,
		memberNumbers: map[string]int{},
		neverComputed: map[int]bool{},
		circom:        newCircomNotes(),
	}
	members := &ir.PodType{Records: []ir.Record{}}
	for _, op := range instance.Def().Body(0).Ops {
		if op.Kind == ir.StructMember {
			s.memberNumbers[op.SymbolName()] = len(s.memberDefs)
			s.memberDefs = append(s.memberDefs, op)
			record := ir.Record{Name: op.SymbolName(), Type: ss.typeOfMember(instance, op)}
			members.Records = append(members.Records, record)
		}
	}
	s.members = ss.shapes.of(members)
	ss.byInstance[instance] = s
	ss.budget.AddSignals(s.members.Leaves())
	ss.budget.Check()
	return s
}

func (ss *structs) typeOfMember(instance *polymorphic.Instance, member *ir.Op) (t ir.Type) {
	ss.cursor.atDefinition(member, func() {
		var err error
		t, err = instance.Type(member.DeclaredType())
		ss.cursor.check(err)
		ss.shapes.of(t) // so that a bad size is reported at the member
	})
	return t
}

// functionFor returns the function of s that does the work of one side.
//
// A struct may have a @product, or a @compute and a @constrain, or all three. In the last case a tool has derived
// some from the others, and marked them llzk.derived. The ones that the author wrote count.
func (ss *structs) functionFor(s *structInstance, side side) callee {
	switch {
	case s.hasWritten(productName) || !s.hasWritten(computeName):
		return ss.functionNamed(s, productName)
	case side == constraintSide:
		return ss.functionNamed(s, constrainName)
	}
	return ss.functionNamed(s, computeName)
}

// calledFunction returns the function of s that runs, on the given side, where a call names one. A derived
// function gives way to the one that it was derived from.
func (ss *structs) calledFunction(s *structInstance, called string, side side) callee {
	if called == productName {
		return ss.functionFor(s, side)
	}
	isDerived := s.functionDef(called) != nil && !s.hasWritten(called)
	if isDerived && !ss.oldFaults.runsDerivedFunctions {
		return ss.functionNamed(s, productName)
	}
	return ss.functionNamed(s, called)
}

func (ss *structs) functionNamed(s *structInstance, symbol string) callee {
	def := s.functionDef(symbol)
	if def == nil {
		ss.cursor.failf("%s has no function %s", s.instance, ir.Symbol(symbol))
	}
	return callee{function: ss.library.function(def), instance: s.instance}
}

// hasWritten reports whether s has such a function, and it is not derived.
func (s *structInstance) hasWritten(symbol string) bool {
	def := s.functionDef(symbol)
	return def != nil && !def.Attrs.Has("llzk.derived")
}

// inputNames returns the names that the arguments of the witness function of s have.
func (s *structInstance) inputNames() map[string]bool {
	names := map[string]bool{}
	if def := cmp.Or(s.functionDef(computeName), s.functionDef(productName)); def != nil {
		for i := range def.FunctionType().Inputs {
			names[def.ArgAttrs(i).Text("function.arg_name")] = true
		}
	}
	return names
}

// functionDef returns a function of s, or nil. Members share the functions' names: a circom signal may
// well be called product.
func (s *structInstance) functionDef(symbol string) *ir.Op {
	if child := s.instance.Def().Child(symbol); child != nil && child.Kind == ir.FunctionDef {
		return child
	}
	return nil
}
