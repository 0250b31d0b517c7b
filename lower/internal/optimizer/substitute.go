package optimizer

// This file puts definitions in the place of eliminated wires. It does so lazily: a row is rewritten only when it is
// next looked at, so that a long row is rewritten once for many of its wires.

import (
	"container/heap"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// substitutions holds what each eliminated wire equals.
//
// A definition is made of wires that are live at the time. Some of those may be eliminated later, so it leads only to
// later definitions, and never in a circle.
type substitutions struct {
	turnOf      []turn        // for each wire
	definitions []combination // for each turn

	// The definitions that resolve has yet to expand, each with its coefficient.
	pending turnHeap
	weights map[turn]field.Value

	buffers [3]combination // for the sides of the row that refresh rewrites
}

// A turn numbers the eliminations from 1.
type turn = uint32

// stillLive is the turn of a wire that has not been eliminated.
const stillLive turn = 0

func newSubstitutions(wires int) substitutions {
	return substitutions{
		turnOf:      make([]turn, wires),
		definitions: []combination{stillLive: nil},
		weights:     map[turn]field.Value{},
	}
}

func (s *state) define(w wire, definition combination) {
	s.turnOf[w] = turn(len(s.definitions))
	s.definitions = append(s.definitions, definition)
}

// forgetDefinitions frees them once no row needs them.
func (s *state) forgetDefinitions() { clear(s.definitions) }

func (s *state) isEliminated(t r1cs.Term) bool { return s.turnOf[t.Wire] != stillLive }

// resolve returns the definition of w in live wires.
//
// It expands the definitions on the way in the order of their turns. By the time it gets to one, all that lead to it
// have added to its weight, so each is read once. It stores the result for w, but not for those others: for a chain
// of partial sums, s1 = s2 + a, s2 = s3 + b, ..., that would take quadratic room.
func (s *state) resolve(w wire) combination {
	definition := s.definitions[s.turnOf[w]]
	if !slices.ContainsFunc(definition, s.isEliminated) {
		return definition
	}
	resolved := s.expand(nil, definition, field.One)
	for len(s.pending) > 0 {
		next := heap.Pop(&s.pending).(turn)
		weight := s.weights[next]
		delete(s.weights, next)
		resolved = s.expand(resolved, s.definitions[next], weight)
	}
	resolved = r1cs.Normalize(s.pool, resolved)
	s.definitions[s.turnOf[w]] = resolved
	return resolved
}

// expand appends the live terms of weight*definition to resolved, and adds its other terms to those that are pending.
func (s *state) expand(resolved, definition combination, weight field.Value) combination {
	s.proceed(len(definition))
	for _, t := range definition {
		t.Coeff = s.pool.Mul(t.Coeff, weight)
		later := s.turnOf[t.Wire]
		if later == stillLive {
			resolved = append(resolved, t)
			continue
		}
		sum, isPending := s.weights[later]
		s.weights[later] = s.pool.Add(sum, t.Coeff)
		if !isPending {
			heap.Push(&s.pending, later)
		}
	}
	return resolved
}

// refresh rewrites a row in live wires.
func (s *state) refresh(id rowID) {
	r := &s.rows[id]
	if r.pinned || !slices.ContainsFunc(r.terms, s.isEliminated) {
		return
	}
	sides := r.sides()
	for i, side := range [...]*combination{&sides.A, &sides.B, &sides.C} {
		rewritten := s.buffers[i][:0]
		for _, t := range *side {
			if s.isEliminated(t) {
				rewritten = s.appendScaled(rewritten, s.resolve(t.Wire), t.Coeff)
			} else {
				rewritten = append(rewritten, t)
			}
		}
		s.buffers[i] = rewritten
		*side = r1cs.Normalize(s.pool, rewritten)
	}
	s.replace(id, sides)
}

// A turnHeap gives out the earliest turn first.
type turnHeap []turn

func (h turnHeap) Len() int           { return len(h) }
func (h turnHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h turnHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *turnHeap) Push(x any)        { *h = append(*h, x.(turn)) }

func (h *turnHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
