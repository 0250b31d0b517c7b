package interpret

// This file reads, sets and passes tags, and refuses what breaks their rules.

import "github.com/llzkc/llzkc/internal/circom/syntax"

func (f *frame) tagValue(p *place, e *syntax.Access) scalar {
	t, _ := p.tags.current(p.tag)
	switch {
	case t.hasValue:
	case p.signal.Kind == syntax.Input:
		f.failAt(e.Pos, "the tag %s of the input %s has no value; assign a signal that has this tag with a value",
			t.name, p.signal.Name)
	default:
		f.failAt(e.Pos, "the tag %s of %s has no value here; set it before the signal is assigned",
			t.name, p.signal.Name)
	}
	return knownScalar(t.value)
}

// setTag runs an assignment such as "out.maxbit = 8".
func (f *frame) setTag(p *place, op syntax.AssignOp, v *value) {
	f.requireKnownControl("the assignment of a tag")
	switch {
	case op != syntax.Set:
		f.fail("%s is a tag; set it with =", p.tag.name)
	case !v.isScalar() || !v.scalar.isKnown():
		f.fail("the value of a tag must be a single value that is known at compile time")
	case p.signal.Kind == syntax.Input:
		f.fail("a tag of an input gets its value from the component above, and cannot be set")
	case p.tags.isStarted:
		f.fail("the tag %s is set after %s is assigned; set it first", p.tag.name, p.signal.Name)
	case p.tag.isSet:
		f.fail("the tag %s of %s is set twice", p.tag.name, p.signal.Name)
	}
	p.tag.value = v.scalar.constant
	p.tag.hasValue = true
	p.tag.isSet = true
}

// passTags gives a place the tags of a value that is assigned to it or, if it is a child's input, checks them.
func (f *frame) passTags(p *place, given *tags) {
	if p.child == nil {
		for _, outer := range p.outerTags {
			outer.isStarted = true
		}
		p.tags.inherit(given)
		return
	}
	for _, outer := range p.outerTags {
		if len(outer.entries) > 0 {
			f.fail("the input %s.%s needs the tag %s on a whole bus; assign a bus that has it, and not one field",
				p.child.name, p.signal.Name, outer.entries[0].name)
		}
	}
	f.requireTags(p, p.tags, given)
}

func (f *frame) requireTags(p *place, needed *tagState, given *tags) {
	for _, entry := range needed.entries {
		switch t, isFound := given.find(entry.name); {
		case !isFound:
			f.fail("the input %s.%s needs the tag %s, which this value lacks; assign it, with <==, a signal that has "+
				"the tag, such as the output of a template that checks it", p.child.name, p.signal.Name, entry.name)
		case t != entry.tag:
			f.fail("the tag %s has another value here than in an earlier assignment to %s.%s; "+
				"all elements of an input must agree", entry.name, p.child.name, p.signal.Name)
		}
	}
	for _, inner := range needed.fields {
		f.requireTags(p, inner, given.ofField(inner.name))
	}
}
