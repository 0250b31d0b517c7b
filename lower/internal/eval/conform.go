package eval

import (
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/polymorphic"
)

// conform returns v as a value of type t, where it is passed or cast.
//
// It checks the type again, since a template that verifies may still be ill-typed for some arguments: <@n x !F>
// may be passed for <3 x !F>, whatever @n is.
func (s *storage) conform(v value, t ir.Type) value {
	k := kindOf(t)
	switch {
	case k == unset:
		return v // a type variable takes anything
	case v.kind == unset:
		return s.blank(t)
	case v.kind != k:
		s.cursor.failf("%s is given where %s is expected", v.kind, t)
	case v.isChoice():
		return s.replaceAlternatives(v, func(v value) value { return s.conform(v, t) })
	case v.isFinished() && polymorphic.IsConcrete(t):
		if actual := v.location().layout.instance; actual != s.structs.of(t) {
			s.cursor.failf("%s is given where %s is expected", actual.instance, t)
		}
	case k == aggregate:
		return s.conformAggregate(v, t)
	}
	return v
}

func (s *storage) conformAggregate(v value, t ir.Type) value {
	wanted := s.shapes.of(t)
	if v.isGrowing() {
		v = aggregateAt(s.sized(v.place(), wanted))
	}
	actual := v.place().shape()
	if !agree(actual, wanted) {
		s.cursor.failf("%s is given where %s is expected", actual.Type(), t)
	}
	if !s.shapes.isConcrete(wanted) || actual.Matches(wanted) {
		return v
	}
	// v has open leaves where t has sizes. What they hold is copied out, which checks those sizes too.
	flat := s.newLocal(wanted)
	s.assign(flat, v)
	return aggregateAt(flat)
}
