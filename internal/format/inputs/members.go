package inputs

import "github.com/llzkc/llzkc/internal/system/scalar"

// memberParts turns layouts into parts whose offsets are slots. It converts each layout once, since many
// components share one.
type memberParts map[*scalar.Layout]part

func (known memberParts) of(l *scalar.Layout) part {
	p, found := known[l]
	switch {
	case found:
		return p
	case l.IsSignal():
		p = part{area: memberArea}
	case l.Element != nil && l.Element.Size > 0: // an array of equal elements
		p = arrayOf(known.of(l.Element), []int{l.Size / l.Element.Size}, l.Element.Size)
	default:
		p = part{area: memberArea, record: newRecord()}
		for _, member := range l.Parts {
			field := known.of(member.Layout)
			field.offset = member.Offset
			p.record.add(member.Step, field)
		}
	}
	known[l] = p
	return p
}
