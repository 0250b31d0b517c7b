package witness

import (
	"maps"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A solver finds unknowns by propagation: a row that is linear in one open wire, given the values
// so far, fixes that wire, and a hint fires once its inputs are there. When that stalls, it turns
// to the ranges of the open wires.
type solver struct {
	r1cs.Assignment
	system *r1cs.System
	hints  []compiled.Hint
	// cause gives, for each wire without a value, an unknown that it waits for.
	cause map[r1cs.Wire]*compiled.Unknown
	// A task is a row or, from system.Len() on, a hint.
	watchers map[r1cs.Wire][]int
	queue    worklist
	stuck    map[int]r1cs.Wire // an open wire of each row that waits
	// refuted is set once a row fails whatever its open wires hold.
	refuted bool

	prime     *big.Int
	spans     map[r1cs.Wire]span
	products  map[r1cs.Wire]rootProduct
	isHintBit map[r1cs.Wire]bool
	// ranged holds the stuck rows that ranges may solve, and choices those that they solve in several ways.
	ranged, choices worklist
}

// A worklist is a queue that holds each task at most once.
type worklist struct {
	tasks  []int
	queued map[int]bool
}

func (l *worklist) isEmpty() bool { return len(l.tasks) == 0 }

func (l *worklist) push(task int) {
	if l.queued == nil {
		l.queued = map[int]bool{}
	}
	if !l.queued[task] {
		l.queued[task] = true
		l.tasks = append(l.tasks, task)
	}
}

func (l *worklist) pop() int {
	task := l.tasks[0]
	l.tasks = l.tasks[1:]
	delete(l.queued, task)
	return task
}

func solveUnknowns(w *compiled.Wiring, system *r1cs.System, a r1cs.Assignment) *compiled.Unknown {
	s := &solver{
		Assignment: a, system: system, hints: w.Hints, cause: map[r1cs.Wire]*compiled.Unknown{},
		watchers: map[r1cs.Wire][]int{}, stuck: map[int]r1cs.Wire{},
		prime: a.Pool.Prime(), spans: map[r1cs.Wire]span{}, products: map[r1cs.Wire]rootProduct{},
		isHintBit: map[r1cs.Wire]bool{},
	}
	for i, u := range w.Unknowns {
		s.cause[u.Wire] = &w.Unknowns[i]
	}
	for i := range w.Hints {
		h := &w.Hints[i]
		cause := s.watch(system.Len()+i, h.Inputs...)
		if cause == nil {
			ApplyHint(h, a)
		}
		for n := 0; cause != nil && n < h.Count; n++ {
			s.cause[h.Out+r1cs.Wire(n)] = cause
			s.isHintBit[h.Out+r1cs.Wire(n)] = h.Op == scalar.Bit
		}
	}
	for i := range system.Len() {
		row := system.Row(i)
		s.watch(i, row.A, row.B, row.C)
	}
	s.solve()
	return s.finish(w.Unknowns)
}

// solve takes the cheapest kind of step first, and makes a choice only when no row forces a value.
func (s *solver) solve() {
	for s.propagate(); !s.refuted; s.propagate() {
		mayChoose := s.ranged.isEmpty()
		next := &s.ranged
		if mayChoose {
			next = &s.choices
		}
		if next.isEmpty() {
			return
		}
		task := next.pop()
		if _, waits := s.stuck[task]; waits {
			s.useRanges(task, mayChoose)
		}
	}
}

func (s *solver) propagate() {
	for !s.queue.isEmpty() {
		task := s.queue.pop()
		if task >= s.system.Len() {
			s.fire(&s.hints[task-s.system.Len()])
		} else if open, stuck := s.solveRow(s.system.Row(task)); stuck {
			s.stuck[task] = open
			s.ranged.push(task)
		} else {
			delete(s.stuck, task)
		}
	}
}

// finish leaves the open unknowns at 0, which serves if they only matter in an arm that is not
// taken. Otherwise it returns one that a failing row was waiting for.
func (s *solver) finish(unknowns []compiled.Unknown) *compiled.Unknown {
	if s.refuted {
		return nil // the statement is false, which checking the rows will say
	}
	// The unknown that a hint first waited for may have been found since.
	for i := range s.hints {
		s.block(&s.hints[i], s.waitsFor(&s.hints[i]))
	}
	waiting := map[int]*compiled.Unknown{}
	for row, open := range s.stuck {
		waiting[row] = s.cause[open]
	}
	for _, u := range unknowns {
		s.settle(u.Wire)
	}
	s.propagate()
	for _, row := range slices.Sorted(maps.Keys(waiting)) {
		if !s.Holds(s.system.Row(row)) {
			return waiting[row]
		}
	}
	return nil
}

// waitsFor returns the cause of an open input of h, or nil.
func (s *solver) waitsFor(h *compiled.Hint) *compiled.Unknown {
	for _, c := range h.Inputs {
		if i := slices.IndexFunc(c, s.isOpen); i >= 0 {
			return s.cause[c[i].Wire]
		}
	}
	return nil
}

// block gives the wires of h that are still open a new cause.
func (s *solver) block(h *compiled.Hint, cause *compiled.Unknown) {
	for w := h.Out; cause != nil && w < h.Out+r1cs.Wire(h.Count); w++ {
		if s.cause[w] != nil {
			s.cause[w] = cause
		}
	}
}

// watch queues a task that has open wires, and returns the cause of one.
func (s *solver) watch(task int, combinations ...r1cs.Combination) (cause *compiled.Unknown) {
	for _, c := range combinations {
		for _, t := range c {
			if open := s.cause[t.Wire]; open != nil {
				cause, s.watchers[t.Wire] = open, append(s.watchers[t.Wire], task)
				s.queue.push(task)
			}
		}
	}
	return cause
}

func (s *solver) settle(w r1cs.Wire) {
	if s.cause[w] != nil {
		delete(s.cause, w)
		for _, task := range s.watchers[w] {
			s.queue.push(task)
		}
	}
}

func (s *solver) isOpen(t r1cs.Term) bool { return s.cause[t.Wire] != nil }

func (s *solver) fire(h *compiled.Hint) {
	if s.waitsFor(h) != nil {
		return
	}
	// A wire that a row has fixed in the meantime keeps its value, since others were derived from it.
	earlier := slices.Clone(s.Values[h.Out:][:h.Count])
	ApplyHint(h, s.Assignment)
	for n, value := range earlier {
		if w := h.Out + r1cs.Wire(n); s.cause[w] == nil {
			s.Values[w] = value
		} else {
			s.settle(w)
		}
	}
}

// solveRow returns an open wire if the row still depends on one that it cannot fix.
func (s *solver) solveRow(row r1cs.Row) (wire r1cs.Wire, stuck bool) {
	open, total, isLinear := s.linearize(row)
	switch {
	case !isLinear:
		return row.B[slices.IndexFunc(row.B, s.isOpen)].Wire, true
	case len(open) == 0:
		s.refuted = s.refuted || total != field.Zero
		return 0, false
	case len(open) == 1:
		s.Values[open[0].Wire] = s.Pool.Div(total, open[0].Coeff)
		s.settle(open[0].Wire)
		return 0, false
	}
	return open[0].Wire, true
}

// linearize rewrites a row as open = total, given the values so far, unless both factors have open wires.
func (s *solver) linearize(row r1cs.Row) (open r1cs.Combination, total field.Value, isLinear bool) {
	if slices.ContainsFunc(row.A, s.isOpen) {
		row.A, row.B = row.B, row.A
	}
	if slices.ContainsFunc(row.A, s.isOpen) {
		return nil, field.Zero, false
	}
	// Open wires hold 0, so evaluating gives the known part.
	factor := row.A.Eval(s.Pool, s.Values)
	total = s.Pool.Sub(row.C.Eval(s.Pool, s.Values), s.Pool.Mul(factor, row.B.Eval(s.Pool, s.Values)))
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
	return r1cs.Normalize(s.Pool, open), total, true
}
