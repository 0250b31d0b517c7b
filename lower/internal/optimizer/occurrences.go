package optimizer

import (
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// occurrences lists for each wire the rows that mention it, and some that no longer do.
type occurrences struct {
	starts  []uint32 // into initial
	initial []rowID
	heads   []uint32 // into later, plus one
	later   []occurrence
	// uses estimates how many sides mention each wire. It only steers the choice of pivots.
	uses []int32
}

type occurrence struct {
	row  rowID
	next uint32
}

func (s *state) indexOccurrences() {
	wires := len(s.labels)
	s.occurrences = occurrences{starts: make([]uint32, wires+2), heads: make([]uint32, wires), uses: make([]int32, wires)}
	for id := range s.rows {
		wiresOf(s.rows[id].sides(), func(w wire) { s.starts[w+2]++ })
	}
	for w := range wires {
		s.starts[w+2] += s.starts[w+1]
	}
	s.initial = make([]rowID, s.starts[wires+1])
	for id := range s.rows {
		wiresOf(s.rows[id].sides(), func(w wire) {
			s.initial[s.starts[w+1]] = rowID(id)
			s.starts[w+1]++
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

func (o *occurrences) recordOccurrences(id rowID, before, after r1cs.Row) {
	wiresOf(after, func(w wire) {
		known := false
		for _, side := range [...]*combination{&before.A, &before.B, &before.C} {
			for len(*side) > 0 && (*side)[0].Wire < w {
				*side = (*side)[1:]
			}
			known = known || len(*side) > 0 && (*side)[0].Wire == w
		}
		if !known {
			o.later = append(grow.By(o.later, 1), occurrence{id, o.heads[w]})
			o.heads[w] = uint32(len(o.later))
		}
	})
}

// rowsWith may visit a row twice.
func (o *occurrences) rowsWith(w wire, visit func(rowID)) {
	for _, id := range o.initial[o.starts[w]:o.starts[w+1]] {
		visit(id)
	}
	for i := o.heads[w]; i != 0; i = o.later[i-1].next {
		visit(o.later[i-1].row)
	}
}
