// Package types holds LLZK's type rules: inference, unification and substitution. The readers, the
// verifier and package polymorphic all use them.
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
		{"felt", feltRule}, {"array", arrayRule}, {"cast", castRule}, {"pod", podRule}, {"bool", boolRule},
		{"arith", arithRule}, {"scf", scfRule}, {"struct", structRule}, {"function", functionRule},
		{"constrain", written}, {"poly", polyRule}, {"global", globalRule}, {"llzk", written}, {"ram", written},
		{"string", stringRule}, {"include", written}, {"builtin", written},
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

func ruleFor(op *ir.Op, extra []Rule) *Rule {
	dialect := op.Dialect()
	if op.Kind != ir.Unknown && !slices.ContainsFunc(extra, func(r Rule) bool { return r.Dialect == dialect }) {
		extra = builtinRules()
	}
	for i := range extra {
		if extra[i].Dialect == dialect {
			return &extra[i]
		}
	}
	return nil
}

// operand returns nil if there is no such operand.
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

func written(op *ir.Op) ([]ir.Type, error) { return typesOf(op.Results), nil }

func one(t ir.Type, err error) ([]ir.Type, error) { return []ir.Type{t}, err }

// settle chooses the type of result i. Where the derived type has open parts, the written one may
// say more.
func settle(op *ir.Op, i int, derived ir.Type) ir.Type {
	if i < len(op.Results) && derived != nil {
		if t := op.Results[i].Type; t != nil && t != derived && !IsConcrete(derived) && Unify(derived, t) {
			return t
		}
	}
	return derived
}
