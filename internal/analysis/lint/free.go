package lint

// This file searches for a second witness. If the only row is out * out == in, and the honest out is 3, it moves out
// to the other root, -3, finds that no row breaks, and reports out.

import (
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// searchBudget bounds the terms that the search for second witnesses reads: a few seconds' worth.
const searchBudget = 100_000_000

// FreeOutputs looks for outputs that can move while the inputs keep the values that they have in
// honest, which satisfies the rows. Each finding rests on a second witness, so none is false. It
// also returns how many outputs it could show neither to be free nor to be fixed.
//
// rows should be optimized, which makes the search short, and must have kept their inputs. They then relate
// inputs and outputs exactly as the source rows do.
func FreeOutputs(
	ctx context.Context, c *compiled.Circuit, rows *r1cs.System, honest r1cs.Assignment,
) (_ []Finding, undecided int, err error) {
	s := newSearch(rows, honest)
	s.fixInputs()
	var open, outputs []r1cs.Wire // the wires that the inputs do not force, and the outputs among them
	for w := range r1cs.Wire(rows.Wires) {
		if s.known[w] {
			continue
		}
		open = append(open, w)
		if int(w) <= rows.Outputs {
			outputs = append(outputs, w)
		}
	}
	guesses := s.guessOrder(open)

	isFree := make([]bool, rows.Wires)
	undecided = len(outputs)
	maxWork := s.work + searchBudget
	// Moving another wire may move an output with it.
	for _, w := range slices.Concat(outputs, guesses) {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if undecided == 0 || s.work > maxWork {
			break
		}
		if !isFree[w] && s.tryMoving(w, guesses) {
			for _, output := range outputs {
				if !isFree[output] && s.values[output] != s.honest[output] {
					isFree[output] = true
					undecided--
				}
			}
		}
		s.undo()
	}
	f := &findings{circuit: c}
	f.addPorts(FreeOutput, c.OutputPorts(), func(w r1cs.Wire) bool { return isFree[w] })
	return f.worded(), undecided, nil
}

// guessOrder puts first the wires that nothing seems to compute, since the others follow from them. A wire comes
// later if it is in the C of a product, and later if it is a bit. The outputs are among the last.
func (s *search) guessOrder(open []r1cs.Wire) []r1cs.Wire {
	const lastRank = 2
	rank := make([]int, s.rows.Wires)
	for i := range s.rows.Len() {
		if row := s.rows.Row(i); !row.IsLinear() {
			for _, t := range row.C {
				rank[t.Wire] = 1
			}
		}
	}
	for w := range rank {
		if w <= s.rows.Outputs {
			rank[w] = lastRank
		} else if s.isBit[w] {
			rank[w]++
		}
	}
	order := slices.Clone(open)
	slices.SortStableFunc(order, func(a, b r1cs.Wire) int { return rank[a] - rank[b] })
	return order
}

// tryMoving gives w another value and reports whether that extends to a witness. Wires that are not
// forced keep their honest values.
func (s *search) tryMoving(w r1cs.Wire, guesses []r1cs.Wire) bool {
	s.set(w, s.otherValue(w))
	ok := s.propagate()
	for _, next := range guesses {
		s.work++
		if ok && !s.known[next] {
			s.set(next, s.honest[next])
			ok = s.propagate()
		}
	}
	return ok
}

// otherValue returns a value for w that differs from the honest one, if it can. Where a row is quadratic in w alone,
// only its second root has a chance. Otherwise any value is as good as the next.
func (s *search) otherValue(w r1cs.Wire) field.Value {
	p := s.pool
	hasOnlyW := func(side part) bool { return len(side.open) == 1 && side.open[0].Wire == w }
	for _, i := range s.users[w] {
		row := s.rows.Row(int(i))
		a := s.part(row.A)
		b := s.part(row.B)
		c := s.part(row.C)
		if !hasOnlyW(a) || !hasOnlyW(b) || (len(c.open) > 0 && !hasOnlyW(c)) {
			continue
		}
		// The row is quadratic*w*w + linear*w + constant = 0, whose roots add up to -linear/quadratic.
		quadratic := p.Mul(a.open[0].Coeff, b.open[0].Coeff)
		linear := p.Add(p.Mul(a.open[0].Coeff, b.known), p.Mul(b.open[0].Coeff, a.known))
		linear = p.Sub(linear, c.open.Coefficient(w))
		sumOfRoots := p.Neg(p.Div(linear, quadratic))
		return p.Sub(sumOfRoots, s.honest[w])
	}
	return p.Add(s.honest[w], field.One)
}
