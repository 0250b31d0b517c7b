package optimizer

import (
	"container/heap"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// substitutions holds what each eliminated wire equals. Rows are rewritten only when they are next
// looked at, so that a long row is rewritten once for many of its wires.
type substitutions struct {
	// order numbers the eliminated wires from 1. A definition mentions only wires that are live or
	// were eliminated later.
	order       []uint32
	definitions []combination
	weights     map[uint32]field.Value
	pending     orderHeap
	buffers     [3]combination
}

func newSubstitutions(wires int) substitutions {
	return substitutions{order: make([]uint32, wires), definitions: []combination{nil}, weights: map[uint32]field.Value{}}
}

func (s *state) define(w wire, value combination) {
	s.order[w], s.definitions = uint32(len(s.definitions)), append(s.definitions, value)
}

// forgetDefinitions frees them once no row needs them.
func (s *state) forgetDefinitions() { clear(s.definitions) }

func (s *state) isEliminated(t r1cs.Term) bool { return s.order[t.Wire] != 0 }

// resolve returns the definition of w in live wires. It expands earlier eliminations first, so each
// definition on the way is read once, and it does not store what it finds for those: for a chain of
// partial sums that would be quadratic.
func (s *state) resolve(w wire) combination {
	definition := s.definitions[s.order[w]]
	if !slices.ContainsFunc(definition, s.isEliminated) {
		return definition
	}
	var resolved combination
	for weight := field.One; ; {
		s.proceed(len(definition))
		for _, t := range definition {
			t.Coeff = s.pool.Mul(t.Coeff, weight)
			order := s.order[t.Wire]
			if order == 0 {
				resolved = append(resolved, t)
				continue
			}
			sum, queued := s.weights[order]
			if s.weights[order] = s.pool.Add(sum, t.Coeff); !queued {
				heap.Push(&s.pending, order)
			}
		}
		if len(s.pending) == 0 {
			break
		}
		next := heap.Pop(&s.pending).(uint32)
		definition, weight = s.definitions[next], s.weights[next]
		delete(s.weights, next)
	}
	resolved = r1cs.Normalize(s.pool, resolved)
	s.definitions[s.order[w]] = resolved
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
		out := s.buffers[i][:0]
		for _, t := range *side {
			if s.isEliminated(t) {
				out = s.appendScaled(out, s.resolve(t.Wire), t.Coeff)
			} else {
				out = append(out, t)
			}
		}
		s.buffers[i], *side = out, r1cs.Normalize(s.pool, out)
	}
	s.replace(id, sides)
}

type orderHeap []uint32

func (h orderHeap) Len() int           { return len(h) }
func (h orderHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h orderHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *orderHeap) Push(x any)        { *h = append(*h, x.(uint32)) }

func (h *orderHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
