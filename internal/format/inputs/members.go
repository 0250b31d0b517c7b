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
			if member.Step != "" {
				known.addField(p.record, member, 0)
				continue
			}
			for _, element := range member.Parts { // these have names of their own
				known.addField(p.record, element, member.Offset)
			}
		}
	}
	known[l] = p
	return p
}

// addField adds to a record a piece whose own offset counts from start.
func (known memberParts) addField(r *record, piece scalar.Part, start int) {
	field := known.of(piece.Layout)
	field.offset = start + piece.Offset
	r.add(piece.Step, field)
}
