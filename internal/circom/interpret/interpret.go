package interpret

import (
	"context"
	"math/big"
	"slices"
	"strconv"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
)

// An interpreter holds what lasts for the whole circuit.
type interpreter struct {
	pool   *field.Pool
	budget budget

	// These hold what has been run, by the definition and the pattern of the arguments.
	instances map[callKey]*instance
	functions map[callKey]*specialization
	buses     map[callKey]*bus

	// These hold what has been read off the syntax tree.
	numbers    map[*syntax.Number]field.Value
	usages     map[syntax.Node]*usage
	interfaces map[*syntax.Definition]*templateInterface
}

// Run traces a main component, which package check must have passed. The limits must have their defaults filled in.
func Run(ctx context.Context, main *syntax.Main, f *field.Field, bounds limits.Limits) (c *trace.Circuit, err error) {
	in := &interpreter{
		pool:       f.NewPool(),
		budget:     budget{ctx: ctx, limits: bounds},
		instances:  map[callKey]*instance{},
		functions:  map[callKey]*specialization{},
		buses:      map[callKey]*bus{},
		numbers:    map[*syntax.Number]field.Value{},
		usages:     map[syntax.Node]*usage{},
		interfaces: map[*syntax.Definition]*templateInterface{},
	}
	defer func() { err = errorOf(recover(), main.Pos) }()

	outside := &frame{interpreter: in, at: main.Pos}
	made := outside.instantiate(main.Call, outside.knownArguments(main.Call), nil, "main")
	outside.checkMain(main, made)
	return &trace.Circuit{Pool: in.pool, Main: made.Template, Scale: limits.Scale(in.budget.signals)}, nil
}

// checkMain marks the public inputs, and refuses tags on any input.
func (f *frame) checkMain(main *syntax.Main, made *instance) {
	for _, name := range main.Public {
		s := made.signals[name.Text]
		if s == nil || s.Kind != syntax.Input {
			f.failAt(name.Pos, "%s has no input %s; only inputs can be made public, and outputs always are",
				made.Label, name.Text)
		}
		s.IsPublic = true
	}
	for _, s := range made.inputs {
		if tag, hasOne := s.tags.anyDeclared(); hasOne {
			f.failAt(s.Pos, "the input %s of main has the tag %s, which nothing vouches for; "+
				"wrap the template in one that checks the input and adds the tag", s.Name, tag)
		}
	}
}

// number returns the value of a literal, modulo the prime.
func (f *frame) number(n *syntax.Number) field.Value {
	const digitsInWord = 15 // of either base
	if len(n.Digits) <= digitsInWord {
		small, _ := strconv.ParseInt(n.Digits, n.Base, 64) // the parser has checked the digits
		return f.pool.Int(small)
	}
	v, isConverted := f.numbers[n]
	if !isConverted {
		large, _ := new(big.Int).SetString(n.Digits, n.Base)
		v = f.pool.FromBig(large)
		f.numbers[n] = v
	}
	return v
}

// elementName returns the name of an element of an array, by its number in row-major order: "m[1][2]".
func elementName(name string, dims []int, number int) string {
	text := []byte(name)
	for _, index := range indicesOf(dims, number) {
		text = append(text, '[')
		text = strconv.AppendInt(text, int64(index), 10)
		text = append(text, ']')
	}
	return string(text)
}

// indicesOf returns the indices of an element, by its number in row-major order.
func indicesOf(dims []int, number int) []int {
	indices := make([]int, len(dims))
	for d, size := range slices.Backward(dims) {
		indices[d] = number % max(size, 1)
		number /= max(size, 1)
	}
	return indices
}
