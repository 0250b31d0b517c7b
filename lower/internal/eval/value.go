package eval

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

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

func (k kind) isScalar() bool { return k >= felt && k <= boolean }

func (k kind) String() string {
	return [...]string{"an unset value", "a felt", "an index", "an i1", "an array or POD", "a struct", "a string"}[k]
}

// kindOf returns unset for a type that does not tell.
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

// A value is what an SSA name or a leaf stands for. It carries its own kind and shape, so type
// variables and unknown sizes need no solving.
type value struct {
	kind    kind
	dynamic bool
	bits    field.Value // a scalar as a register would hold it or, if dynamic, the node that has it
	at      *place      // of an aggregate or component
}

func known(k kind, bits field.Value) value { return value{kind: k, bits: bits} }

func node(k kind, r scalar.Ref) value { return value{kind: k, dynamic: true, bits: field.Value(r)} }

func integer(i int) value { return known(index, field.Value(i)) }

func truth(holds bool) value {
	if holds {
		return known(boolean, 1)
	}
	return known(boolean, 0)
}

func (v value) is(bits field.Value) bool { return !v.dynamic && v.bits == bits }

// same reports whether a and b surely stand for the same scalar or storage.
func same(a, b value) bool {
	switch {
	case a == b:
		return true
	case a.at == nil || b.at == nil || a.isChoice() || b.isChoice():
		return false
	case a.kind == component && a.at.stored != nil && b.at.stored != nil:
		return a.at.stored.address == b.at.stored.address && a.at.stored.offset == b.at.stored.offset &&
			a.at.stored.layout == b.at.stored.layout
	}
	return a.at.path == b.at.path
}

// as checks that v is a scalar of kind k, which a verified template need not be once instantiated.
func (e *evaluator) as(k kind, v value) value {
	if v.kind == k {
		return v
	}
	if v.kind != unset {
		e.failf("%s is used where %s is needed", v.kind, k)
	}
	return e.unsetScalar(k)
}

// unsetScalar is what reading an unset leaf gives: 0 for the witness, and an error for a constraint.
func (e *evaluator) unsetScalar(k kind) value {
	if !e.constraining {
		return known(k, 0)
	}
	return e.invalid(known(k, 0), "a constraint needs an element that was never written")
}

// invalid returns a value that it is an error for a constraint to depend on.
func (e *evaluator) invalid(v value, reason string) value {
	if e.instr.fault == 0 {
		e.tables.Faults = append(e.tables.Faults, e.errorf("%s", reason))
		e.instr.fault = scalar.Ref(len(e.tables.Faults))
	}
	return node(v.kind, e.emit(scalar.Invalid, e.ref(v), e.instr.fault-1, 0))
}

// constantIndex returns an index that the circuit's structure depends on.
func (e *evaluator) constantIndex(v value, what string) int64 {
	if v = e.untied(e.as(index, v)); v.dynamic {
		e.failf("%s must be known at compile time, but depends on the witness", what)
	}
	return int64(v.bits)
}
