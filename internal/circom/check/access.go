package check

// This file follows a name through its indices and fields.

import (
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A role is what an access leads to.
type role uint8

const (
	toVariable role = iota
	toComponent
	toSignal
	toOwnTag
	toChildTag // of a component's output
)

// A place is where an access leads. The type of a component means nothing.
type place struct {
	valueType
	role role
}

var nowhere = place{valueType: faulty}

func (s *scope) typeOfAccess(e *syntax.Access) valueType {
	p := s.follow(e)
	if p.role == toComponent {
		s.refuse(e.Pos, "%s is a component, and has no value; name one of its outputs, as in %[1]s.out", e.Name)
		return faulty
	}
	return p.valueType
}

func (s *scope) follow(e *syntax.Access) place {
	for _, step := range e.Steps {
		if step.Index != nil {
			s.requireSingle(step.Index, "an index")
		}
	}
	switch e.Symbol.Kind {
	case syntax.Variable:
		return s.followVariable(e)
	case syntax.Component:
		return s.followComponent(e)
	}
	return s.followSignal(e, s.variant.declarations[e.Symbol.Number], e.Steps)
}

// leadingIndices returns the number of steps before the first field.
func leadingIndices(steps []syntax.Step) int {
	if field := firstField(steps); field >= 0 {
		return field
	}
	return len(steps)
}

// takeIndices takes the indices with which some steps start from an array of the given name and type.
func (s *scope) takeIndices(name string, t valueType, steps []syntax.Step) (left valueType, rest []syntax.Step) {
	indices := leadingIndices(steps)
	if indices > t.rank {
		s.refuse(steps[t.rank].Pos, "%s is %s, so this is one index too many", name, t)
		return faulty, nil
	}
	t.rank -= indices
	return t, steps[indices:]
}

func (s *scope) followVariable(e *syntax.Access) place {
	t, rest := s.takeIndices(e.Name, s.variant.typeOfSymbol(e.Symbol), e.Steps)
	if len(rest) > 0 {
		s.refuse(rest[0].Pos, "%s is a variable, which has no fields or tags; use the signal that has %s",
			e.Name, rest[0].Field)
		return nowhere
	}
	return place{valueType: t, role: toVariable}
}

func (s *scope) followComponent(e *syntax.Access) place {
	rank := s.variant.typeOfSymbol(e.Symbol).rank
	indices := leadingIndices(e.Steps)
	if indices != rank {
		s.refuse(e.Pos, "%s is declared with %s, and needs an index for each, but has %d; "+
			"components are used one at a time", e.Name, usertext.Count(rank, "dimension"), indices)
		return nowhere
	}
	rest := e.Steps[indices:]
	if len(rest) == 0 {
		return place{role: toComponent}
	}
	made := s.variant.made[e.Name]
	if made == nil {
		s.refuse(e.Pos, "the component %s is never given a template; write %[1]s = T(...) first", e.Name)
		return nowhere
	}
	port := s.portAt(made.Definition, rest[0])
	if port == nil {
		return nowhere
	}
	p := s.followSignal(e, port, rest[1:])
	if p.role != toOwnTag {
		return p
	}
	if port.Symbol.Kind == syntax.Input {
		s.refuse(e.Pos, "the tags of a component's input cannot be read or set from outside; "+
			"they come from the signal that is assigned to %s, so use that one's", port.Symbol.Name)
		return nowhere
	}
	p.role = toChildTag
	return p
}

// followSignal takes some steps from the signal that d declares.
//
// A tag belongs to a whole array, so no index may lead to it: points.x.maxbit, and not points[0].x.maxbit. Anything
// else needs all indices before a field: points[0].x, and not points.x.
func (s *scope) followSignal(e *syntax.Access, d *syntax.Declaration, steps []syntax.Step) place {
	all := steps
	var notIndexed *syntax.Declaration // the first array of buses of which a field is taken
	for {
		t, rest := s.takeIndices(d.Symbol.Name, declaredType(d), steps)
		switch {
		case t.isFaulty:
			return nowhere
		case len(rest) == 0 && notIndexed != nil:
			s.refuse(e.Pos, "%s is %s; give an index for each before a field", notIndexed.Symbol.Name,
				declaredType(notIndexed))
			return nowhere
		case len(rest) == 0:
			return place{valueType: t, role: toSignal}
		}
		var field *syntax.Declaration
		if t.of != nil {
			field = s.portsOf(t.of).byName[rest[0].Field]
		}
		if field == nil {
			return s.followTag(e, d, all, rest)
		}
		if t.rank > 0 && notIndexed == nil {
			notIndexed = d
		}
		d, steps = field, rest[1:]
	}
}

// followTag is for the rest of all steps within a signal, of which the first can only be a tag of d.
func (s *scope) followTag(e *syntax.Access, d *syntax.Declaration, all, rest []syntax.Step) place {
	name := rest[0].Field
	index := slices.IndexFunc(all, func(step syntax.Step) bool { return step.Index != nil })
	switch {
	case !slices.ContainsFunc(d.Tags, func(tag syntax.Name) bool { return tag.Text == name }):
		s.refuseMember(d, rest[0])
	case len(rest) > 1:
		s.refuse(rest[1].Pos, "%s is a tag, which is a single value without elements or fields", name)
	case index >= 0:
		s.refuse(all[index].Pos, "the tag %s belongs to the whole array; leave out this index", name)
	default:
		s.isTag[e] = true
		return place{valueType: single, role: toOwnTag}
	}
	return nowhere
}

// refuseMember is for a step that names neither a field nor a tag of d.
func (s *scope) refuseMember(d *syntax.Declaration, step syntax.Step) {
	if s.faults.IsFull() {
		return
	}
	var members []string
	what, advice := "tag", "a tag can be used by name only if the signal's declaration lists it"
	if d.Bus != nil {
		members = slices.Sorted(maps.Keys(s.portsOf(d.Bus.Definition).byName))
		what, advice = "field or tag", "its fields are "+list(members)
	}
	for _, tag := range d.Tags {
		members = append(members, tag.Text)
	}
	advice = usertext.DidYouMean(step.Field, slices.Values(members), advice)
	s.refuse(step.Pos, "%s has no %s %s; %s", d.Symbol.Name, what, step.Field, advice).
		Note(d.Symbol.Pos, "%s is declared here", d.Symbol.Name)
}
