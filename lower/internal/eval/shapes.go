package eval

import (
	"math/big"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/budget"
	"github.com/llzkc/llzkc/polymorphic"
)

// A shape is a type with the positions of its leaves worked out.
type shape = bindings.Shape

// shapes makes the shape of each type once, refuses those that are too large, and answers questions about them.
type shapes struct {
	cursor *cursor
	budget *budget.Budget
	byType map[ir.Type]*shape
	facts  map[*shape]shapeFacts
}

type shapeFacts struct {
	isConcrete     bool
	hasOnlyScalars bool
}

func newShapes(c *cursor, b *budget.Budget) *shapes {
	return &shapes{cursor: c, budget: b, byType: map[ir.Type]*shape{}, facts: map[*shape]shapeFacts{}}
}

// of returns the shape of a type in which the parameters of templates have been replaced.
func (sh *shapes) of(t ir.Type) *shape {
	if s := sh.byType[t]; s != nil {
		return s
	}
	s, err := bindings.NewShape(t)
	sh.cursor.check(err)
	sh.checkExtent(s)
	sh.byType[t] = s
	return s
}

// ofArray returns the shape of an array with the given sizes.
func (sh *shapes) ofArray(dims []int, element ir.Type) *shape {
	const stepsPerNewType = 16
	t := &ir.ArrayType{Elem: element}
	for _, size := range dims {
		t.Dims = append(t.Dims, indexAttr(int64(size)))
	}
	sh.budget.Spend(len(dims) + stepsPerNewType)
	return sh.of(t)
}

func indexAttr(i int64) ir.IntAttr { return ir.IntAttr{Value: big.NewInt(i), Type: ir.IndexType{}} }

// ofInputs returns the shapes of the parameters of a struct's function, without self.
func (sh *shapes) ofInputs(c callee) (inputs []*shape) {
	params := c.function.def.FunctionType().Inputs
	if c.takesSelf() && len(params) > 0 {
		params = params[1:]
	}
	for _, declared := range params {
		t, err := c.instance.Type(declared)
		sh.cursor.check(err)
		inputs = append(inputs, sh.of(t))
	}
	return inputs
}

// checkExtent counts the leaves of s, where an empty part of an array counts as one: 10^12 empty
// rows take as long to visit or print as 10^12 elements.
func (sh *shapes) checkExtent(s *shape) (extent int) {
	switch {
	case s.IsLeaf():
		return 1
	case s.Element() != nil:
		extent = limits.Product(s.Dims()[0], max(sh.checkExtent(s.Element()), 1))
	default:
		for i := range s.Records() {
			_, record := s.Record(i)
			extent = limits.Sum(extent, sh.checkExtent(record))
		}
	}
	sh.budget.CheckArraySize(extent)
	return extent
}

// isConcrete reports whether the type of s leaves no size and no argument open.
func (sh *shapes) isConcrete(s *shape) bool { return sh.factsOf(s).isConcrete }

// hasOnlyScalars reports whether every leaf of s is a scalar.
func (sh *shapes) hasOnlyScalars(s *shape) bool { return sh.factsOf(s).hasOnlyScalars }

func (sh *shapes) factsOf(s *shape) shapeFacts {
	facts, isKnown := sh.facts[s]
	if isKnown {
		return facts
	}
	switch {
	case s.IsLeaf():
		facts.isConcrete = polymorphic.IsConcrete(s.Type())
		facts.hasOnlyScalars = kindOf(s.Type()).isScalar()
	case s.Element() != nil:
		facts = sh.factsOf(s.Element())
	default:
		facts = shapeFacts{isConcrete: true, hasOnlyScalars: true}
		for i := range s.Records() {
			_, record := s.Record(i)
			part := sh.factsOf(record)
			facts.isConcrete = facts.isConcrete && part.isConcrete
			facts.hasOnlyScalars = facts.hasOnlyScalars && part.hasOnlyScalars
		}
	}
	sh.facts[s] = facts
	return facts
}

// elementKind returns the kind of the elements of an array, through all its dimensions, or else that
// of the shape itself.
func elementKind(s *shape) kind {
	for s.Element() != nil {
		s = s.Element()
	}
	return kindOf(s.Type())
}

// areArraysOfOneLength reports whether a and b are arrays whose first dimensions are equal.
func areArraysOfOneLength(a, b *shape) bool {
	return a.Element() != nil && b.Element() != nil && a.Dims()[0] == b.Dims()[0]
}

// haveSameRecords reports whether a and b are PODs with the same names of records, and at least one.
func haveSameRecords(a, b *shape) bool {
	if a.Records() == 0 || a.Records() != b.Records() {
		return false
	}
	for i := range a.Records() {
		nameA, _ := a.Record(i)
		nameB, _ := b.Record(i)
		if nameA != nameB {
			return false
		}
	}
	return true
}

// agree reports whether two shapes are equal wherever both say something. <? x !F> agrees with <3 x !F>.
func agree(a, b *shape) bool {
	switch {
	case a == b:
		return true
	case a.IsLeaf() || b.IsLeaf():
		kindA, kindB := kindOf(a.Type()), kindOf(b.Type())
		return kindA == kindB || kindA == unset || kindB == unset
	case a.Element() != nil || b.Element() != nil:
		return areArraysOfOneLength(a, b) && agree(a.Element(), b.Element())
	case a.Records() == 0 && b.Records() == 0:
		return true
	case !haveSameRecords(a, b):
		return false
	}
	for i := range a.Records() {
		_, recordA := a.Record(i)
		_, recordB := b.Record(i)
		if !agree(recordA, recordB) {
			return false
		}
	}
	return true
}
