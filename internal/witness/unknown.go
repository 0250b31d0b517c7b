package witness

// This file finds the values of unknowns from the rows. Noir's frontend writes an inverse, for example, as
//
//	%u = llzk.nondet : !F
//	%product = felt.mul %u, %x : !F, !F
//	constrain.eq %product, %one : !F, !F
//
// Once x has a value, that row is linear in u alone, and so fixes it.

import (
	"maps"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A solver finds unknowns by propagation. A row that is linear in one open wire, given the values so far, fixes that
// wire, and a hint is applied once its inputs have values. When that stalls, it turns to the ranges of the open wires.
//
// Its unit of work is a task: the number of a row or, from system.Len() on, that of a hint.
type solver struct {
	r1cs.Assignment // an open wire holds 0
	system          *r1cs.System
	hints           []compiled.Hint

	// cause has an entry for each open wire: an unknown that it waits for, which an error can point at.
	cause    map[r1cs.Wire]*compiled.Unknown
	watchers map[r1cs.Wire][]int // the tasks that have each open wire
	queue    worklist            // the tasks to try again, because one of their wires has got a value
	stuck    map[int]r1cs.Wire   // the rows that propagation cannot solve yet, each with one of its open wires
	refuted  bool                // whether some row fails whatever its open wires hold

	// The rest is for ranges.go.
	prime     *big.Int
	spans     map[r1cs.Wire]span
	products  map[r1cs.Wire]rootProduct
	isHintBit map[r1cs.Wire]bool
	ranged    worklist // the stuck rows that ranges may solve
	choices   worklist // those that they solve in several ways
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

func newSolver(system *r1cs.System, hints []compiled.Hint, a r1cs.Assignment) *solver {
	return &solver{
		Assignment: a,
		system:     system,
		hints:      hints,
		cause:      map[r1cs.Wire]*compiled.Unknown{},
		watchers:   map[r1cs.Wire][]int{},
		stuck:      map[int]r1cs.Wire{},
		prime:      a.Pool.Prime(),
		spans:      map[r1cs.Wire]span{},
		products:   map[r1cs.Wire]rootProduct{},
		isHintBit:  map[r1cs.Wire]bool{},
	}
}

// solveUnknowns completes a, in which only the unknowns and the hints' wires lack values. It returns an unknown that
// it could not find and that a row needs, or nil.
func solveUnknowns(w *compiled.Wiring, system *r1cs.System, a r1cs.Assignment) *compiled.Unknown {
	s := newSolver(system, w.Hints, a)
	for i, u := range w.Unknowns {
		s.cause[u.Wire] = &w.Unknowns[i]
	}
	for i := range w.Hints {
		h := &w.Hints[i]
		cause := s.watch(system.Len()+i, h.Inputs...)
		if cause == nil {
			ApplyHint(h, a)
			continue
		}
		for n := range r1cs.Wire(h.Count) {
			s.cause[h.Out+n] = cause
			s.isHintBit[h.Out+n] = h.Op == scalar.Bit
		}
	}
	s.watchRows()
	s.solve()
	return s.finish(w.Unknowns)
}

// watchRows queues the rows that have open wires.
func (s *solver) watchRows() {
	for i := range s.system.Len() {
		row := s.system.Row(i)
		s.watch(i, row.A, row.B, row.C)
	}
}

// solve takes the cheapest kind of step first, and makes a choice only when no row forces a value.
func (s *solver) solve() {
	for {
		s.propagate()
		if s.refuted {
			return
		}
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

// propagate works off the queue.
func (s *solver) propagate() {
	for !s.queue.isEmpty() {
		task := s.queue.pop()
		if task >= s.system.Len() {
			s.tryHint(&s.hints[task-s.system.Len()])
			continue
		}
		if open, isStuck := s.solveRow(s.system.Row(task)); isStuck {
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
		s.updateCause(&s.hints[i])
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
		if !s.Holds(new(s.system.Row(row))) {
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

// updateCause gives the wires of h that are still open the cause of an input that is still open.
func (s *solver) updateCause(h *compiled.Hint) {
	cause := s.waitsFor(h)
	if cause == nil {
		return
	}
	for n := range r1cs.Wire(h.Count) {
		if s.cause[h.Out+n] != nil {
			s.cause[h.Out+n] = cause
		}
	}
}

// watch queues a task that has open wires, and returns the cause of one.
func (s *solver) watch(task int, combinations ...r1cs.Combination) (cause *compiled.Unknown) {
	for _, c := range combinations {
		for _, t := range c {
			if open := s.cause[t.Wire]; open != nil {
				cause = open
				s.watchers[t.Wire] = append(s.watchers[t.Wire], task)
				s.queue.push(task)
			}
		}
	}
	return cause
}

// settle makes the value that a wire holds final, and queues the tasks that have waited for it.
func (s *solver) settle(w r1cs.Wire) {
	if s.cause[w] != nil {
		delete(s.cause, w)
		for _, task := range s.watchers[w] {
			s.queue.push(task)
		}
	}
}

func (s *solver) isOpen(t r1cs.Term) bool { return s.cause[t.Wire] != nil }

// tryHint applies a hint, unless one of its inputs is open.
func (s *solver) tryHint(h *compiled.Hint) {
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

// solveRow fixes the open wire of a row, if it can. It returns an open wire if
// the row still depends on one that it cannot fix.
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
	open = s.appendOpen(open, row.B, factor)
	open = s.appendOpen(open, row.C, field.MinusOne)
	return r1cs.Normalize(s.Pool, open), total, true
}

// appendOpen appends the open terms of scale*c.
func (s *solver) appendOpen(to, c r1cs.Combination, scale field.Value) r1cs.Combination {
	for _, t := range c {
		if s.isOpen(t) {
			to = append(to, r1cs.Term{Coeff: s.Pool.Mul(t.Coeff, scale), Wire: t.Wire})
		}
	}
	return to
}
