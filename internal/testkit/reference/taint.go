package reference

import (
	"math/big"
	"slices"
)

// A taint says what a value has to do with an op that failed, such as a division by zero.
//
// An op's result is as tainted as its worst operand, whatever the numbers are: x * 0 is failed if x is.
// A constraint on a failed value is false. A failed value that reaches no constraint does no harm.
type taint uint8

const (
	clean taint = iota
	// A doubtful value is right, but would have been failed had a wire chosen another arm or element.
	// With q = 1/x and x = 0, [q, 5][i] is failed for i = 0 and doubtful for i = 1. The source's data
	// flow leads from q to the result in both cases, so a compiler may rule out the second as well.
	doubtful
	failed
)

// A mark is what a value inherits from the values that it is made of.
type mark struct {
	taint  taint
	onWire bool // it depends on a wire, even if only as x * 0 does
}

func (m mark) join(other mark) mark {
	return mark{max(m.taint, other.taint), m.onWire || other.onWire}
}

// passedOver returns what a result inherits from a value that a wire could have chosen, but did not.
func (m mark) passedOver() mark { return mark{min(m.taint, doubtful), true} }

// A datum is a value in a function with constraints: a scalar, a component, or a handle on the storage
// of an array or POD. The mark of a handle goes to all that is read or written through it.
type datum struct {
	mark
	number    *big.Int
	component *component
	parts     []*datum // the storage, along the first dimension or by record
	rivals    []*datum // other storage that the handle would stand for if wires had other values
	// shadow is a snapshot of the other side of a select on a constant. Its leaves flow into those that are
	// read through this handle.
	shadow *datum
}

func constant(n int) datum { return datum{number: big.NewInt(int64(n))} }

func (d datum) isAggregate() bool { return d.number == nil && d.component == nil }

func (d datum) marked(m mark) datum {
	d.mark = d.join(m)
	return d
}

// chosenOver returns d as the outcome of a choice that wires could have decided for other.
func (d datum) chosenOver(other datum) datum {
	if d.isAggregate() {
		d.rivals = slices.Concat(d.rivals, []*datum{&other}, other.rivals)
	}
	return d.marked(other.passedOver())
}

// shadowedBy returns d with the marks of other, leaf by leaf.
func (d datum) shadowedBy(other datum) datum {
	if !d.isAggregate() {
		return d.marked(other.mark)
	}
	if d.shadow != nil {
		other = other.shadowedBy(*d.shadow)
	}
	shadow := other.snapshot()
	d.shadow = &shadow
	return d
}

func (d datum) is(n int) bool { return d.number.IsInt64() && d.number.Int64() == int64(n) }

// contains reports whether index is within the first dimension of d.
func (d datum) contains(index datum) bool {
	return index.number.Sign() >= 0 && index.number.Int64() < int64(len(d.parts))
}

// part returns the part of d at an index that it contains.
func (d datum) part(index datum) datum {
	chosen := d.parts[index.number.Int64()].marked(d.join(index.mark))
	if d.shadow != nil {
		chosen = chosen.shadowedBy(d.shadow.part(index))
	}
	for i, other := range d.parts {
		if index.onWire && !index.is(i) {
			chosen = chosen.chosenOver(*other)
		}
	}
	for _, rival := range d.rivals {
		for i, other := range rival.parts {
			if index.onWire || index.is(i) {
				chosen = chosen.chosenOver(*other)
			}
		}
	}
	return chosen
}

// snapshot returns a copy of d whose leaves carry the marks themselves. A write replaces a leaf
// together with its mark, so that the handle of the copy is at worst doubtful.
func (d datum) snapshot() datum {
	if !d.isAggregate() {
		return d
	}
	copied := datum{mark: mark{taint: min(d.taint, doubtful)}}
	for i := range d.parts {
		part := d.part(constant(i)).snapshot()
		copied.parts = append(copied.parts, &part)
	}
	return copied
}

// leaves returns the scalars and components in the storage of d, or else d itself.
func (d *datum) leaves() (all []*datum) {
	if !d.isAggregate() {
		return []*datum{d}
	}
	for _, part := range d.parts {
		all = append(all, part.leaves()...)
	}
	return all
}

// worst joins the marks of d and of all its leaves.
func (d datum) worst() mark {
	copied := d.snapshot()
	all := copied.mark
	for _, leaf := range copied.leaves() {
		all = all.join(leaf.mark)
	}
	return all
}

// equals compares the numbers in two datums of one type.
func (d datum) equals(other datum) bool {
	return slices.EqualFunc(d.leaves(), other.leaves(), func(a, b *datum) bool { return a.number.Cmp(b.number) == 0 })
}

// A path says under which conditions an op runs. Its mark joins theirs.
type path struct {
	mark
	// An arm that its condition decides against is still run, as untaken, to follow its data flow. No op
	// fails there, no stored number changes, and its constraints need not hold. A failed scalar from
	// outside stays failed there, while what is stored in aggregates only casts doubt.
	untaken bool
}

// seen returns the mark that a value has for an op on this path.
func (p path) seen(m mark) mark {
	if p.untaken {
		return m.passedOver()
	}
	return m
}

// under returns the path into code that runs depending on a value with the given mark.
func (p path) under(condition mark) path {
	p.mark = p.join(p.seen(condition))
	return p
}

// failure returns the mark for the result of an op that fails on this path. It counts as depending on
// a wire, because it decides no branch: the number that goes with it means nothing.
func (p path) failure() mark {
	if p.untaken {
		return mark{onWire: true}
	}
	return mark{failed, true}
}

// write stores value in the part of an aggregate that the indices select.
func (p path) write(aggregate datum, indices []datum, value datum) {
	position, inBounds := locate(aggregate, indices)
	if !inBounds {
		position = position.join(p.failure())
	}
	control := p.under(aggregate.join(position))
	value = value.snapshot()
	for _, rival := range aggregate.rivals {
		path{control.passedOver(), true}.store(rival, indices, value)
	}
	if !inBounds || position.taint == failed {
		spoiled := p.seen(position).join(control.join(value.worst()).passedOver())
		for _, leaf := range aggregate.leaves() {
			leaf.mark = leaf.join(spoiled)
		}
		return
	}
	control.store(&aggregate, indices, value)
}

// locate joins the marks of the indices, and reports whether each is within its dimension.
func locate(aggregate datum, indices []datum) (position mark, inBounds bool) {
	inBounds = true
	for _, index := range indices {
		position = position.join(index.mark)
		inBounds = inBounds && aggregate.contains(index)
		if inBounds {
			aggregate = *aggregate.parts[index.number.Int64()]
		}
	}
	return position, inBounds
}

// store is write for a path that already includes the marks of the handle and the indices.
func (p path) store(target *datum, indices []datum, value datum) {
	switch {
	case len(indices) > 0:
		for i, part := range target.parts {
			if indices[0].is(i) {
				p.store(part, indices[1:], value)
			} else if indices[0].onWire {
				path{p.passedOver(), true}.store(part, indices[1:], value)
			}
		}
	case target.isAggregate():
		for i, part := range target.parts {
			p.store(part, nil, *value.parts[i])
		}
	case p.untaken:
		*target = target.chosenOver(value).marked(p.mark)
	case p.onWire:
		*target = value.chosenOver(*target).marked(p.mark)
	default:
		*target = value.marked(p.mark)
	}
}
