package optimizer

// This file says which rows mention a wire.

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// occurrences lists for each wire all the rows that mention it, and some that no longer do. Nothing is ever taken
// out. A slice for each of millions of wires would be too dear, so the lists lie in two shared ones.
type occurrences struct {
	// The rows that mentioned the wire w when they were loaded are initial[starts[w]:starts[w+1]].
	starts  []uint32
	initial []rowID
	// Those that have come to mention it since are a linked list in later, which starts at heads[w].
	heads []link
	later []occurrence

	// uses estimates how many sides mention each wire. It is exact only right after countUses.
	uses []int32
}

// A link is a position in occurrences.later, plus one. 0 ends a list.
type link uint32

type occurrence struct {
	row  rowID
	next link
}

// indexOccurrences lists the rows as they were loaded, by a counting sort.
func (s *state) indexOccurrences() {
	wires := len(s.labels)
	s.heads = make([]link, wires)
	s.uses = make([]int32, wires)

	// The list of w is filled through the cursor starts[w+1], which goes from where that list starts to where it
	// ends. That is where the next one starts, so each entry ends up right. Hence the counts go into starts[w+2].
	s.starts = make([]uint32, wires+2)
	for id := range s.rows {
		wiresOf(s.rows[id].sides(), func(w wire) { s.starts[w+2]++ })
	}
	for w := range wires {
		s.starts[w+2] += s.starts[w+1]
	}
	s.initial = make([]rowID, s.starts[wires+1])
	for id := range s.rows {
		wiresOf(s.rows[id].sides(), func(w wire) {
			cursor := &s.starts[w+1]
			s.initial[*cursor] = rowID(id)
			*cursor++
		})
	}
}

func (s *state) countUses() {
	clear(s.uses)
	for id := range s.rows {
		for _, t := range s.rows[id].terms {
			s.uses[t.Wire]++
		}
	}
}

// recordOccurrences adds a row that is being replaced to the lists of the wires that are new in it.
func (o *occurrences) recordOccurrences(id rowID, before, after r1cs.Row) {
	wiresOf(after, func(w wire) {
		// The wires come in ascending order, so the old sides are read just once.
		isNew := true
		for _, side := range [...]*combination{&before.A, &before.B, &before.C} {
			for firstWire(*side) < w {
				*side = (*side)[1:]
			}
			if firstWire(*side) == w {
				isNew = false
			}
		}
		if isNew {
			o.later = append(grow.By(o.later, 1), occurrence{row: id, next: o.heads[w]})
			o.heads[w] = link(len(o.later))
		}
	})
}

// rowsWith visits every row that mentions w. It may visit others too, and some twice.
func (o *occurrences) rowsWith(w wire, visit func(rowID)) {
	for _, id := range o.initial[o.starts[w]:o.starts[w+1]] {
		visit(id)
	}
	for at := o.heads[w]; at != 0; at = o.later[at-1].next {
		visit(o.later[at-1].row)
	}
}

// A census says exactly how many live rows mention each wire. The passes that remove a wire because no other row
// has it need that, where occurrences would be too vague. They take one, and keep it up to date themselves.
type census []struct {
	rows uint32
	// xor is that of the rows' numbers. With one row it is that row, and with two it gives either from the other.
	xor rowID
}

func (s *state) takeCensus() census {
	c := make(census, len(s.labels))
	for id, r := range s.live {
		c.addRow(id, r.sides())
	}
	return c
}

func (c census) addRow(id rowID, sides r1cs.Row) {
	wiresOf(sides, func(w wire) {
		c[w].rows++
		c[w].xor ^= id
	})
}

func (c census) removeRow(id rowID, sides r1cs.Row) {
	wiresOf(sides, func(w wire) { c.remove(w, id) })
}

// remove notes that a row no longer mentions w.
func (c census) remove(w wire, id rowID) {
	c[w].rows--
	c[w].xor ^= id
}

// onlyRow returns the row that mentions w, if there is exactly one.
func (c census) onlyRow(w wire) (_ rowID, found bool) { return c[w].xor, c[w].rows == 1 }

// otherRow takes a row that mentions w, and returns the other one, if there are exactly two.
func (c census) otherRow(w wire, id rowID) (_ rowID, found bool) {
	return c[w].xor ^ id, c[w].rows == 2
}
