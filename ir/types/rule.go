// Package types holds LLZK's type rules. The readers, the builder, the verifier and package polymorphic
// all use them. Take this call of a function in a template that has the parameter @N:
//
//	function.def @reverse(%v: !array.type<@N x !felt.type>) -> !array.type<@N x !felt.type>
//
//	%r = function.call @T::@reverse(%a) : (!array.type<3 x !felt.type>) -> !array.type<3 x !felt.type>
//
// The type of %a is concrete: it leaves nothing open. That of %v is not, but the two unify, which means
// that they can be equal in some instance of the template ([Unify]). Matching them binds @N to 3
// ([BindCall]). Substituting that into the declared result ([Bindings.Apply]) infers the type of %r, and
// [Infer] does all of this for any op.
package types

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/llzkc/llzkc/ir"
)

// A Rule derives the result types of the ops of one dialect.
type Rule struct {
	Dialect string
	// Results is called only once every operand has a type. It must give every result one.
	Results func(op *ir.Op) ([]ir.Type, error)
}

var builtinRules = sync.OnceValue(func() []Rule {
	return []Rule{
		{"felt", feltRule},
		{"array", arrayRule},
		{"cast", castRule},
		{"pod", podRule},
		{"bool", boolRule},
		{"arith", arithRule},
		{"scf", scfRule},
		{"struct", structRule},
		{"function", functionRule},
		{"constrain", written},
		{"poly", polyRule},
		{"global", globalRule},
		{"llzk", written},
		{"ram", written},
		{"string", stringRule},
		{"include", written},
		{"builtin", written},
	}
})

// Infer returns the types of op's results, by the first rule that recognizes its dialect. The given
// rules are tried before those of LLZK, arith and scf. Where nothing else fixes a type, as in
// llzk.nondet, it is the one that the result already has. No type in the answer is nil.
func Infer(op *ir.Op, rules ...Rule) ([]ir.Type, error) {
	rule := ruleFor(op, rules)
	if rule == nil {
		return nil, fmt.Errorf("no type rule knows the op %s", op.Name())
	}
	for i := range op.Operands {
		if operand(op, i) == nil {
			return nil, fmt.Errorf("the type of operand %d is not known yet", i+1)
		}
	}
	results, err := rule.Results(op)
	switch {
	case err != nil:
		return nil, err
	case len(results) < len(op.Results) || slices.Contains(results, nil):
		return nil, errors.New("the type of a result follows from nothing, so it must be given")
	}
	return results, nil
}

// ruleFor returns the rule of op's dialect, or nil. The built-in rules do not cover an unknown op, even
// if its name begins like those that they know.
func ruleFor(op *ir.Op, extra []Rule) *Rule {
	dialect := op.Dialect()
	rule := findRule(extra, dialect)
	if rule == nil && op.Kind != ir.Unknown {
		rule = findRule(builtinRules(), dialect)
	}
	return rule
}

func findRule(rules []Rule, dialect string) *Rule {
	for i := range rules {
		if rules[i].Dialect == dialect {
			return &rules[i]
		}
	}
	return nil
}

// operand returns the type of operand i, or nil if there is no such operand.
func operand(op *ir.Op, i int) ir.Type {
	if i >= len(op.Operands) || op.Operands[i] == nil {
		return nil
	}
	return op.Operands[i].Type
}

func typesOf(values []*ir.Value) []ir.Type {
	types := make([]ir.Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}

// written is the rule for ops whose result types follow from nothing: they are those that the op has.
func written(op *ir.Op) ([]ir.Type, error) { return typesOf(op.Results), nil }

// one is the answer of a rule for an op with one result.
func one(t ir.Type, err error) ([]ir.Type, error) { return []ir.Type{t}, err }

// settle chooses the type of result i. Where the derived type has open parts, the written one may
// say more: a function that returns an array of size ? may be called as returning one of size 3.
func settle(op *ir.Op, i int, derived ir.Type) ir.Type {
	if i >= len(op.Results) || derived == nil {
		return derived
	}
	given := op.Results[i].Type
	if given != nil && given != derived && !IsConcrete(derived) && Unify(derived, given) {
		return given
	}
	return derived
}
