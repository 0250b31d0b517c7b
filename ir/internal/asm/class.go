package asm

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// class is a set of kinds of type, such as aFelt | anIndex. It says what an operand or a result may be.
type class uint16

const (
	aFelt class = 1 << iota
	aBool
	anIndex
	anArray
	aPod
	aStruct
	aString
	aVariable // !poly.tvar
	aNone
	aForeign // such as i64, which arith may compute with

	anInteger = aBool | anIndex | aForeign
	aNumber   = aFelt | aBool | anIndex | aVariable
	aValue    = aNumber | anArray | aPod | aStruct | aString
	anything  = aValue | aNone | aForeign
)

func classOf(t ir.Type) class {
	switch t.(type) {
	case ir.FeltType:
		return aFelt
	case ir.BoolType:
		return aBool
	case ir.IndexType:
		return anIndex
	case *ir.ArrayType:
		return anArray
	case *ir.PodType:
		return aPod
	case *ir.StructType:
		return aStruct
	case ir.StringType:
		return aString
	case ir.TypeVar:
		return aVariable
	case ir.NoneType:
		return aNone
	}
	return aForeign
}

func (c class) String() string {
	if c == aValue {
		return "of an LLZK type"
	}
	var names []string
	// The names are in the order of the bits. The classes after them are not worth naming in a message.
	for i, name := range []string{"a felt", "an i1", "an index", "an array", "a POD", "a struct", "a string"} {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

func (c class) has(t ir.Type) bool { return c&classOf(t) != 0 }

func (c class) check(what string, t ir.Type) error {
	if c.has(t) {
		return nil
	}
	return fmt.Errorf("%s must be %s, not %.200s", what, c, t)
}

func checkClasses(def *opDef, op *ir.Op) error {
	if len(def.takes) > 0 {
		for i, operand := range op.Operands {
			allowed := def.takes[min(i, len(def.takes)-1)]
			if !allowed.has(operand.Type) {
				return allowed.check(fmt.Sprint("operand ", i+1), operand.Type)
			}
		}
	}
	if def.gives != 0 {
		return def.gives.check("the result", op.Results[0].Type)
	}
	return nil
}

// indices demands that all values are of type index.
func indices(values []*ir.Value) error {
	for _, value := range values {
		if err := anIndex.check("an index", value.Type); err != nil {
			return err
		}
	}
	return nil
}

// leavesAre reports whether everything that t holds in arrays and PODs is of class c.
func leavesAre(c class, t ir.Type) bool {
	switch t := t.(type) {
	case *ir.ArrayType:
		return leavesAre(c, t.Elem)
	case *ir.PodType:
		for _, record := range t.Records {
			if !leavesAre(c, record.Type) {
				return false
			}
		}
		return true
	}
	return c.has(t)
}
