package witness

import (
	"slices"

	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/r1cs"
)

// An Unknown is the wire of an llzk.nondet that a constraint uses.
type Unknown struct {
	Wire r1cs.Wire
	Site uint32
}

// A solver finds unknowns by propagation: a row that is linear in one open wire, given the values
// so far, fixes that wire, and a hint fires once its inputs are there.
type solver struct {
	r1cs.Assignment
	system *r1cs.System
	hints  []Hint
	// cause gives, for each wire without a value, an unknown that it waits for.
	cause map[r1cs.Wire]*Unknown
	// A task is a row or, from system.Len() on, a hint.
	watchers map[r1cs.Wire][]int
	queue    []int
	queued   map[int]bool
	stuck    map[int]*Unknown
}

func (w *Wiring) solveUnknowns(system *r1cs.System, a r1cs.Assignment) *Unknown {
	s := &solver{
		Assignment: a, system: system, hints: w.Hints, cause: map[r1cs.Wire]*Unknown{},
		watchers: map[r1cs.Wire][]int{}, queued: map[int]bool{}, stuck: map[int]*Unknown{},
	}
	for i, u := range w.Unknowns {
		s.cause[u.Wire] = &w.Unknowns[i]
	}
	for i := range w.Hints {
		h := &w.Hints[i]
		cause := s.watch(system.Len()+i, h.Inputs...)
		if cause == nil {
			h.Apply(a)
		}
		for n := 0; cause != nil && n < h.Count; n++ {
			s.cause[h.Out+r1cs.Wire(n)] = cause
		}
	}
	for i := range system.Len() {
		row := system.Row(i)
		s.watch(i, row.A, row.B, row.C)
	}
	for next := 0; next < len(s.queue); next++ {
		task := s.queue[next]
		s.queued[task] = false
		if task < system.Len() {
			s.stuck[task] = s.solveRow(system.Row(task))
		} else {
			s.fire(&s.hints[task-system.Len()])
		}
	}
	// A wire that is still open but holds up no row may be anything, so it stays 0.
	for _, task := range s.queue {
		if cause := s.stuck[task]; cause != nil {
			return cause
		}
	}
	return nil
}

// watch queues a task that has open wires, and returns the cause of one.
func (s *solver) watch(task int, combinations ...r1cs.Combination) (cause *Unknown) {
	for _, c := range combinations {
		for _, t := range c {
			if open := s.cause[t.Wire]; open != nil {
				cause, s.watchers[t.Wire] = open, append(s.watchers[t.Wire], task)
				s.enqueue(task)
			}
		}
	}
	return cause
}

func (s *solver) enqueue(task int) {
	if !s.queued[task] {
		s.queued[task], s.queue = true, append(s.queue, task)
	}
}

func (s *solver) settle(w r1cs.Wire) {
	if s.cause[w] != nil {
		delete(s.cause, w)
		for _, task := range s.watchers[w] {
			s.enqueue(task)
		}
	}
}

func (s *solver) isOpen(t r1cs.Term) bool { return s.cause[t.Wire] != nil }

func (s *solver) fire(h *Hint) {
	for _, c := range h.Inputs {
		if slices.ContainsFunc(c, s.isOpen) {
			return
		}
	}
	// A wire that a row has fixed in the meantime keeps its value, since others were derived from it.
	earlier := slices.Clone(s.Values[h.Out:][:h.Count])
	h.Apply(s.Assignment)
	for n, value := range earlier {
		if w := h.Out + r1cs.Wire(n); s.cause[w] == nil {
			s.Values[w] = value
		} else {
			s.settle(w)
		}
	}
}

// solveRow returns an unknown if the row still depends on one that it cannot fix.
func (s *solver) solveRow(row r1cs.Row) *Unknown {
	if slices.ContainsFunc(row.A, s.isOpen) {
		row.A, row.B = row.B, row.A
	}
	if i := slices.IndexFunc(row.A, s.isOpen); i >= 0 {
		return s.cause[row.A[i].Wire]
	}
	// Open wires hold 0, so evaluating gives the known part.
	factor := row.A.Eval(s.Pool, s.Values)
	rest := s.Pool.Sub(row.C.Eval(s.Pool, s.Values), s.Pool.Mul(factor, row.B.Eval(s.Pool, s.Values)))
	var open r1cs.Combination
	for _, side := range []struct {
		terms r1cs.Combination
		scale field.Value
	}{{row.B, factor}, {row.C, field.MinusOne}} {
		for _, t := range side.terms {
			if s.isOpen(t) {
				open = append(open, r1cs.Term{Coeff: s.Pool.Mul(t.Coeff, side.scale), Wire: t.Wire})
			}
		}
	}
	switch open = r1cs.Normalize(s.Pool, open); len(open) {
	case 0:
		return nil
	case 1:
		s.Values[open[0].Wire] = s.Pool.Div(rest, open[0].Coeff)
		s.settle(open[0].Wire)
		return nil
	}
	return s.cause[open[0].Wire]
}
