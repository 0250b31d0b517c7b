package types

import (
	"fmt"

	"github.com/llzkc/llzkc/ir"
)

const maxParts = 1 << 20

// CheckSize refuses a type that has over 2^20 parts when written out. Types share their parts, so
// a few aliases or instances can describe one that nothing could traverse. It stops at the limit.
func CheckSize(t ir.Type) error {
	if remaining(t, maxParts) < 0 {
		return fmt.Errorf("a type has more than %d parts when written out; "+
			"use arrays in place of nested records", maxParts)
	}
	return nil
}

// remaining returns budget less the number of parts of t. It stops counting once that is negative.
func remaining(t ir.Type, budget int) int {
	budget--
	if budget < 0 {
		return budget
	}
	switch t := t.(type) {
	case *ir.ArrayType:
		budget = remaining(t.Elem, budget-len(t.Dims))
	case *ir.PodType:
		for _, record := range t.Records {
			budget = remaining(record.Type, budget)
		}
	case *ir.StructType:
		for _, arg := range t.Args {
			inner, _ := arg.(ir.TypeAttr)
			budget = remaining(inner.Type, budget)
		}
	case *ir.FunctionType:
		for _, list := range [][]ir.Type{t.Inputs, t.Results} {
			for _, part := range list {
				budget = remaining(part, budget)
			}
		}
	}
	return budget
}
