package interpret

// This file follows a name through its indices and fields, to a view or a tag.

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
)

// A place is where an access leads.
type place struct {
	view
	// tags are those of the signal, or of the field of a bus, that the view is or is within. outerTags are those of
	// the buses around it.
	tags      *tagState
	outerTags []*tagState
	// tag is set if the access ends in the name of a tag.
	tag *tagEntry
	// lacksIndices is set in a field of a whole array of buses. That has tags, as in points.x.maxbit, but no value.
	lacksIndices bool
}

func (f *frame) evalAccess(e *syntax.Access) value {
	if array := f.bindings[e.Symbol.Number].children; array != nil {
		return f.evalChildAccess(e, array)
	}
	p := f.follow(f.placeOfSymbol(e), e, e.Steps)
	v := f.valueAt(&p, e)
	if p.variable != nil {
		v.tags = p.variable.tags
	}
	return v
}

// valueAt returns what a place holds, with the tags of a signal.
func (f *frame) valueAt(p *place, e *syntax.Access) value {
	if p.tag != nil {
		return scalarValue(f.tagValue(p, e))
	}
	statement := f.at
	f.at = e.Pos // so that a signal without a value is pointed at
	if p.signal != nil && p.unknown == nil && p.size() > 0 {
		f.requireAssigned(&p.view, 0)
	}
	f.at = statement
	v := f.valueOf(p.view)
	if p.signal != nil {
		v.tags = p.tags.passedOn(p.child != nil)
	}
	return v
}

// placeOfSymbol returns the whole of the variable or signal with which an access starts.
func (f *frame) placeOfSymbol(e *syntax.Access) place {
	switch b := f.bindings[e.Symbol.Number]; {
	case b.variable != nil:
		return place{view: variableView(b.variable)}
	case b.signal != nil:
		return placeOfSignal(b.signal, nil)
	}
	f.failAt(e.Pos, "%s has no value here", e.Name)
	return place{}
}

func placeOfSignal(s *signal, owner *child) place {
	return place{view: view{shape: s.shape, signal: s, child: owner}, tags: s.tags}
}

// follow takes the steps of an access from p.
func (f *frame) follow(p place, e *syntax.Access, steps []syntax.Step) place {
	for i := range steps {
		step := &steps[i]
		switch {
		case p.tag != nil:
			f.failAt(step.Pos, "a tag is a single value, and has no elements or fields")
		case step.Index == nil:
			f.enterField(&p, step)
		case len(p.dims) == 0:
			f.failAt(step.Pos, "%s has too few dimensions for this index", e.Name)
		default:
			f.enterElement(&p.view, step.Index, f.evalScalar(step.Index), i)
		}
	}
	if p.lacksIndices && p.tag == nil {
		f.failAt(e.Pos, "this is an array of buses; give its indices before the name of a field")
	}
	if p.bus != nil && p.tag == nil {
		f.spend(p.bus.weight) // for passing on the tags of its fields
	}
	return p
}

// enterElement narrows a view to one element. For any whole but a bus, dimension says which of its indices this is.
func (f *frame) enterElement(v *view, source syntax.Expr, index scalar, dimension int) {
	size := v.dims[0]
	v.dims = v.dims[1:]
	stride := v.size()
	if index.isKnown() {
		v.offset += stride * f.checkedIndex(source, index, size)
		return
	}
	v.unknown = append(v.unknown, unknownIndex{index: f.settled(source, index), dimension: dimension, stride: stride})
}

// settled computes an index into a temporary. It then keeps its value while an array is assigned element by element,
// as in m[m[0][0]] = [1, 2].
func (f *frame) settled(source syntax.Expr, index scalar) *trace.Expr {
	v := scalarValue(index)
	return f.temporaryCopy(source, forIndex, &v, true).scalar.computed
}

func (f *frame) checkedIndex(source syntax.Expr, index scalar, size int) int {
	i, isExact := f.pool.Uint64(index.constant)
	if !isExact || i >= uint64(size) {
		f.failAt(source.Start(), "the index %s is outside a dimension of size %d",
			f.pool.SignedText(index.constant), size)
	}
	return int(i)
}

// enterField narrows a place to a field of its bus, or to one of its tags.
func (f *frame) enterField(p *place, step *syntax.Step) {
	if p.signal == nil {
		f.failAt(step.Pos, "a variable has no field or tag %s", step.Field)
	}
	if p.bus != nil {
		if number, exists := p.bus.fieldNumbers[step.Field]; exists {
			inner := p.bus.fields[number]
			p.lacksIndices = p.lacksIndices || len(p.dims) > 0
			p.shape = inner.shape
			p.offset += inner.offset
			p.outerTags = append(p.outerTags, p.tags)
			p.tags = p.tags.fields[number]
			return
		}
	}
	p.tag = p.tags.find(step.Field)
	if p.tag == nil || !p.tag.isDeclared {
		f.failAt(step.Pos, "%s is declared with no tag or field %s", p.signal.Name, step.Field)
	}
}
