package eval

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// A kind is the type of a value, without sizes and arguments.
type kind uint8

const (
	unset kind = iota // never written
	felt
	index
	boolean
	aggregate // an array or POD
	component
	text // a string, which nothing but an external function can use
)

func (k kind) isScalar() bool { return k == felt || k == index || k == boolean }

var kindNames = [...]string{
	unset:     "an unset value",
	felt:      "a felt",
	index:     "an index",
	boolean:   "an i1",
	aggregate: "an array or POD",
	component: "a struct",
	text:      "a string",
}

func (k kind) String() string { return kindNames[k] }

// kindOf returns unset for a type that does not tell, such as a type variable.
func kindOf(t ir.Type) kind {
	switch t.(type) {
	case ir.FeltType:
		return felt
	case ir.IndexType:
		return index
	case ir.BoolType:
		return boolean
	case *ir.ArrayType, *ir.PodType:
		return aggregate
	case *ir.StructType:
		return component
	case ir.StringType:
		return text
	}
	return unset
}

// commonKind returns the kind that two values should both have. One that is unset takes the kind of the other.
//
// Two other kinds differ only in an ill-typed instance of a template. The one that comes first in the list below
// then counts as wanted, and the caller reports the other.
func commonKind(a, b value) kind {
	if a.kind == b.kind {
		return a.kind
	}
	for _, k := range [...]kind{text, component, aggregate, boolean, index, felt} {
		if a.kind == k || b.kind == k {
			return k
		}
	}
	return unset
}

// A form says how a value is held, and so which of its accessors may be called.
type form uint8

const (
	knownForm      form = iota // a scalar with a constant(); also a string, and the unset value, which reads as 0
	nodeForm                   // a scalar that its node() computes
	placeForm                  // an aggregate at a place()
	choiceForm                 // an aggregate or component that is one of its alternatives()
	unfinishedForm             // the struct that this function is making, with its members at a place()
	finishedForm               // a component at a location() in memory, which shows its members at a place()
)

// A value is what a name or a leaf stands for. It carries its own kind and shape, so type variables and unknown
// sizes need no solving. The zero value is unset.
//
// Values are copied all the time, so they are kept to three words. Only this file touches bits and referent.
type value struct {
	kind     kind
	form     form
	bits     field.Value // the constant or the node's number
	referent *referent   // of any other form
}

// A referent holds what does not fit into a value. The value's form says which fields are set. Copies of a value
// share it.
type referent struct {
	place    place
	choice   *choice
	location *location
}

// known returns a constant, given as a register of the witness machine would hold it.
func known(k kind, constant field.Value) value { return value{kind: k, bits: constant} }

func knownIndex(i int) value { return known(index, field.Value(i)) }

func truth(holds bool) value {
	if holds {
		return known(boolean, 1)
	}
	return known(boolean, 0)
}

// fromNode returns the scalar that a node computes.
func fromNode(k kind, r scalar.Ref) value {
	return value{kind: k, form: nodeForm, bits: field.Value(r)}
}

// aggregateAt returns the aggregate at p itself, and no copy.
func aggregateAt(p place) value {
	return value{kind: aggregate, form: placeForm, referent: &referent{place: p}}
}

func choiceOf(k kind, alternatives []alternative) value {
	return value{kind: k, form: choiceForm, referent: &referent{choice: &choice{alternatives: alternatives}}}
}

func unfinishedStruct(members place) value {
	return value{kind: component, form: unfinishedForm, referent: &referent{place: members}}
}

func finishedComponent(members place, at *location) value {
	return value{kind: component, form: finishedForm, referent: &referent{place: members, location: at}}
}

func (v value) isNode() bool       { return v.form == nodeForm }
func (v value) isChoice() bool     { return v.form == choiceForm }
func (v value) isUnfinished() bool { return v.form == unfinishedForm }
func (v value) isFinished() bool   { return v.form == finishedForm }

// hasPlace reports whether v is one certain aggregate or component.
func (v value) hasPlace() bool { return v.form == placeForm || v.isUnfinished() || v.isFinished() }

// is reports whether v is known to be the given constant.
func (v value) is(constant field.Value) bool { return v.form == knownForm && v.bits == constant }

func (v value) isTrue() bool  { return v.is(1) }
func (v value) isFalse() bool { return v.is(0) }

// constant returns a known felt as an element of the pool, an index as an int64, and an i1 as 0 or 1.
func (v value) constant() field.Value {
	if v.form != knownForm {
		panic("the value is not known")
	}
	return v.bits
}

func (v value) node() scalar.Ref {
	if v.form != nodeForm {
		panic("the value is no node")
	}
	return scalar.Ref(v.bits)
}

func (v value) place() place { return v.referent.place }

// moveTo gives an aggregate another place, under all its names. A growing array moves when it outgrows its object.
func (v value) moveTo(p place) { v.referent.place = p }

// location returns a pointer, since storing the component in a member changes it.
func (v value) location() *location { return v.referent.location }

// alternatives returns those of a choice. Any other value is its own only alternative.
func (v value) alternatives() []alternative {
	if v.isChoice() {
		return v.referent.choice.alternatives
	}
	return []alternative{{guard: value{kind: boolean, bits: 1}, value: v}}
}

// same reports whether a and b surely stand for the same scalar, or the same storage.
func same(a, b value) bool {
	switch {
	case a == b:
		return true
	case !a.hasPlace() || !b.hasPlace():
		return false
	case a.isFinished() && b.isFinished():
		return a.location().isSameAs(b.location())
	}
	return a.place().path == b.place().path
}
