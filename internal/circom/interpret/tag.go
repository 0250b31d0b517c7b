package interpret

// This file keeps the tags of signals. A tag is a claim about a signal, such as {binary} or {maxbit} with the value 8.
// It adds no constraint, but an input that declares it takes only signals that have it.
//
// A tag belongs to a whole array. One that is assigned with <== inherits the tags on which all its values agree.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A tag is a name, with or without a value.
type tag struct {
	name     string
	value    field.Value // 0 if it has none
	hasValue bool
}

// tags are those that a value carries. They never change, and nil has none.
type tags struct {
	list   []tag
	fields map[string]*tags // of a bus
}

func (t *tags) find(name string) (_ tag, isFound bool) {
	if t != nil {
		for _, candidate := range t.list {
			if candidate.name == name {
				return candidate, true
			}
		}
	}
	return tag{}, false
}

func (t *tags) ofField(name string) *tags {
	if t == nil {
		return nil
	}
	return t.fields[name]
}

// sharedWith returns the tags that both have, with the same value or with none.
func (t *tags) sharedWith(other *tags) *tags {
	if t == nil || other == nil {
		return nil
	}
	shared := &tags{fields: map[string]*tags{}}
	for _, mine := range t.list {
		if theirs, _ := other.find(mine.name); theirs == mine {
			shared.list = append(shared.list, mine)
		}
	}
	for name, inner := range t.fields {
		shared.fields[name] = inner.sharedWith(other.fields[name])
	}
	return shared
}

// A tagState has the tags of a signal, or of a field in all its buses, while the signal is being assigned.
type tagState struct {
	name    string
	entries []tagEntry
	fields  []*tagState // in the order of the bus's fields
	// unassigned counts the felts that have no value yet. Until it is 0, what is inherited may still be lost.
	unassigned int
	isStarted  bool // some part has been assigned
}

type tagEntry struct {
	tag
	isDeclared bool
	isSet      bool // by an assignment such as "out.maxbit = 8", which wins over what is inherited
}

// newTagState returns the state for a signal or field of which there are so many copies.
func newTagState(name string, declared []syntax.Name, s shape, copies int) *tagState {
	state := &tagState{name: name, unassigned: copies * s.size()}
	for _, d := range declared {
		state.entries = append(state.entries, tagEntry{tag: tag{name: d.Text}, isDeclared: true})
	}
	if s.bus != nil {
		for _, inner := range s.bus.fields {
			ofField := newTagState(inner.name, inner.tags, inner.shape, copies*product(s.dims))
			state.fields = append(state.fields, ofField)
		}
	}
	return state
}

func (s *tagState) find(name string) *tagEntry {
	for i := range s.entries {
		if s.entries[i].name == name {
			return &s.entries[i]
		}
	}
	return nil
}

// anyDeclared returns a tag that is declared on the signal, or within its bus.
func (s *tagState) anyDeclared() (name string, isFound bool) {
	if len(s.entries) > 0 {
		return s.entries[0].name, true
	}
	for _, inner := range s.fields {
		if name, isFound = inner.anyDeclared(); isFound {
			return name, true
		}
	}
	return "", false
}

// receive gives the tags of an input their values.
func (s *tagState) receive(path string, given givenTags) {
	s.unassigned = 0
	s.isStarted = true
	for i := range s.entries {
		entry := &s.entries[i]
		entry.value, entry.hasValue = given[path+"."+entry.name]
	}
	for _, inner := range s.fields {
		inner.receive(path+"."+inner.name, given)
	}
}

// countUnassigned changes the counts for one felt of a signal, whose elements are of the bus b or are felts.
func (s *tagState) countUnassigned(b *bus, felt, change int) {
	s.unassigned += change
	if b != nil {
		within := felt % b.size
		number := b.fieldAt(within)
		s.fields[number].countUnassigned(b.fields[number].shape.bus, within-b.fields[number].offset, change)
	}
}

// current returns what can be relied on of an entry so far.
func (s *tagState) current(entry *tagEntry) (_ tag, exists bool) {
	if entry.isSet || s.unassigned == 0 {
		return entry.tag, true
	}
	return tag{name: entry.name}, entry.isDeclared
}

// passedOn returns the tags of the signal's value. A parent sees only those that are declared.
func (s *tagState) passedOn(isToParent bool) *tags {
	if len(s.entries) == 0 && len(s.fields) == 0 {
		return nil
	}
	passed := &tags{}
	for i := range s.entries {
		if t, exists := s.current(&s.entries[i]); exists && (s.entries[i].isDeclared || !isToParent) {
			passed.list = append(passed.list, t)
		}
	}
	for _, inner := range s.fields {
		if ofField := inner.passedOn(isToParent); ofField != nil {
			if passed.fields == nil {
				passed.fields = map[string]*tags{}
			}
			passed.fields[inner.name] = ofField
		}
	}
	return passed
}

// inherit takes the tags of a value that is assigned to a part of the signal.
func (s *tagState) inherit(from *tags) {
	if !s.isStarted && from != nil {
		for _, t := range from.list {
			switch entry := s.find(t.name); {
			case entry == nil:
				s.entries = append(s.entries, tagEntry{tag: t})
			case !entry.isSet:
				entry.tag = t
			}
		}
	}
	s.isStarted = true
	// Where the parts disagree, a tag that is declared loses its value, and any other is lost.
	disagrees := func(entry tagEntry) bool {
		t, _ := from.find(entry.name)
		return t != entry.tag && !entry.isSet
	}
	s.entries = slices.DeleteFunc(s.entries, func(entry tagEntry) bool { return disagrees(entry) && !entry.isDeclared })
	for i, entry := range s.entries {
		if disagrees(entry) {
			s.entries[i].tag = tag{name: entry.name}
		}
	}
	for _, inner := range s.fields {
		inner.inherit(from.ofField(inner.name))
	}
}
