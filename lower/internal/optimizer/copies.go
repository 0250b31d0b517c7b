package optimizer

// This file loads the rows of the source, and is the first pass too: it merges the wires that rows x = y make equal.
// Those are most rows of a circom circuit, and union-find removes them far more cheaply than elimination would.
//
// It is sound because the wires of a class are equal in every solution before, and giving them all the value of
// their class satisfies the rows that were left out.

import (
	"cmp"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// loadWithoutCopies fills the state from the source. Each class of equal wires becomes one wire.
func (s *state) loadWithoutCopies() {
	parents, kept := s.mergeCopies()
	classes := s.numberClasses(parents)
	if s.trail != nil {
		s.trail.Classes = classes
	}

	spare := len(kept)/16 + 16 // room for the few rows that passes add, so that the slice need not move
	s.rows = grow.Make[[]row](len(kept), len(kept)+spare)
	isIrregular := make([]bool, len(kept))
	inParallel(len(kept), func(first, end int) {
		for id := first; id < end; id++ {
			isIrregular[id] = s.loadRow(&s.rows[id], kept[id], classes)
		}
	})
	// Adding coefficients changes the pool, so it waits until here, where only one goroutine runs.
	for id := range s.rows {
		if isIrregular[id] {
			s.normalize(&s.rows[id])
		}
	}
}

// A forest gives each wire a parent in its class. The lowest wire of a class is the root, and its own parent. Fixed
// wires are the lowest of all, so one that is in a class stands for it.
type forest []wire

func (f forest) root(w wire) wire {
	for f[w] != w {
		f[w] = f[f[w]] // halves the way for next time
		w = f[w]
	}
	return w
}

// mergeCopies returns the classes of equal wires, and the numbers of the source's rows that are still needed.
func (s *state) mergeCopies() (parents forest, kept []uint32) {
	parents = make(forest, s.source.Wires)
	for w := range parents {
		parents[w] = wire(w)
	}
	for i := range s.source.Len() {
		if sides := s.source.Row(i); sides.IsCopy() && sides.C[0].Wire != r1cs.One {
			x := parents.root(sides.C[0].Wire)
			y := parents.root(sides.C[1].Wire)
			if lower, higher := min(x, y), max(x, y); !s.isFixed(higher) { // two fixed wires keep their row
				parents[higher] = lower
				continue
			}
		}
		kept = append(kept, uint32(i))
	}
	return parents, kept
}

// numberClasses numbers the classes in the order of their roots, and returns the class of each wire of the source.
// It writes over parents as it goes: a wire's parent is lower, so the parent's entry is its class by then.
func (s *state) numberClasses(parents forest) []wire {
	classes := []wire(parents)
	for w, parent := range parents {
		if parent == wire(w) {
			classes[w] = wire(len(s.labels))
			s.labels = append(s.labels, wire(w))
		} else {
			classes[w] = classes[parent]
		}
	}
	return classes
}

// loadRow copies a row of the source into r, with classes for wires. It reports whether the row needs more than
// sorting, which it does if two terms are now of one wire, a coefficient is zero, or a factor is a constant.
func (s *state) loadRow(r *row, source uint32, classes []wire) (isIrregular bool) {
	*r = row{source: source, queued: true}
	r.set(s.source.Row(int(source)))
	for i, t := range r.terms {
		r.terms[i].Wire = classes[t.Wire]
	}
	sides := r.sides()
	for _, side := range [...]combination{sides.A, sides.B, sides.C} {
		slices.SortFunc(side, func(x, y r1cs.Term) int { return cmp.Compare(x.Wire, y.Wire) })
		for i, t := range side {
			if t.Coeff == field.Zero || (i > 0 && side[i-1].Wire == t.Wire) {
				isIrregular = true
			}
		}
	}
	return isIrregular || isLoneConstant(sides.A) || isLoneConstant(sides.B)
}

func isLoneConstant(c combination) bool { return len(c) == 1 && c[0].Wire == r1cs.One }

// normalize finishes the loading of an irregular row.
func (s *state) normalize(r *row) {
	sides := r.sides()
	sides.A = r1cs.Normalize(s.pool, sides.A)
	sides.B = r1cs.Normalize(s.pool, sides.B)
	sides.C = r1cs.Normalize(s.pool, sides.C)
	r.set(s.withoutConstantFactor(sides))
}
