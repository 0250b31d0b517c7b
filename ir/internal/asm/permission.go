package asm

import (
	"fmt"

	"github.com/llzkc/llzkc/ir"
)

// permission is a set of the function.allow_* flags.
type permission uint8

const (
	witness permission = 1 << iota
	constraint
	nonNative
)

// flag names the first permission of the set.
func (p permission) flag() string {
	switch {
	case p&witness != 0:
		return "function.allow_witness"
	case p&constraint != 0:
		return "function.allow_constraint"
	}
	return "function.allow_non_native_field_ops"
}

// permissionsOf returns what a function allows: its flags, and those that a function of a struct has
// without saying so.
func permissionsOf(function *ir.Op) (granted permission) {
	for p := witness; p <= nonNative; p <<= 1 {
		if function.Attrs.Has(p.flag()) {
			granted |= p
		}
	}
	switch roleOf(function) {
	case computeName:
		granted |= witness
	case constrainName:
		granted |= constraint
	case productName:
		granted |= witness | constraint
	}
	return granted
}

// permissionThroughParameter returns what a call such as @T::@compute needs, where @T is a template parameter.
func permissionThroughParameter(callee ir.SymbolRef) permission {
	if callee.Path[1] == constrainName {
		return constraint
	}
	return witness
}

// permitted demands that the enclosing function allows what the subject of the message, who, needs.
func (v *verifier) permitted(needs permission, who string) error {
	if v.body == nil { // outside a function, non-native ops need no flag
		needs &^= nonNative
	}
	if missing := needs &^ v.granted; missing != 0 {
		return fmt.Errorf("%s needs an enclosing function with the attribute %s", who, missing.flag())
	}
	return nil
}
