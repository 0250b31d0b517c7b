package lint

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
	isOutput := func(w r1cs.Wire) bool { return int(w) <= rows.Outputs }
	var open []r1cs.Wire
	for w := range r1cs.Wire(rows.Wires) {
		if !s.known[w] {
			open = append(open, w)
		}
	}
	outputs := open[:len(open)-len(slices.DeleteFunc(slices.Clone(open), isOutput))]
	guesses := s.guessOrder(open)

	free, undecided, budget := make([]bool, rows.Wires), len(outputs), s.work+searchBudget
	for _, w := range slices.Concat(outputs, guesses) {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if undecided == 0 || s.work > budget {
			break
		}
		if !free[w] && s.tryMoving(w, guesses) {
			for _, output := range outputs {
				if !free[output] && s.values[output] != s.honest[output] {
					free[output], undecided = true, undecided-1
				}
			}
		}
		s.undo()
	}
	f := &findings{circuit: c}
	f.addPorts(FreeOutput, c.Outputs, func(w r1cs.Wire) bool { return free[w] })
	return f.worded(), undecided, nil
}

// guessOrder puts first the wires that no product seems to compute, since the others follow from them.
func (s *search) guessOrder(open []r1cs.Wire) []r1cs.Wire {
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
			rank[w] = 2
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
		if s.work++; ok && !s.known[next] {
			s.set(next, s.honest[next])
			ok = s.propagate()
		}
	}
	return ok
}

// otherValue returns the second root of a row that is quadratic in w alone, or else the next value.
func (s *search) otherValue(w r1cs.Wire) field.Value {
	p := s.pool
	for _, i := range s.users[w] {
		row := s.rows.Row(int(i))
		a, b, c := s.part(row.A), s.part(row.B), s.part(row.C)
		if len(a.open) != 1 || len(b.open) != 1 || a.open[0].Wire != w || b.open[0].Wire != w {
			continue
		}
		linear := p.Add(p.Mul(a.open[0].Coeff, b.known), p.Mul(b.open[0].Coeff, a.known))
		if len(c.open) == 1 && c.open[0].Wire == w {
			linear = p.Sub(linear, c.open[0].Coeff)
		} else if len(c.open) > 0 {
			continue
		}
		sumOfRoots := p.Neg(p.Div(linear, p.Mul(a.open[0].Coeff, b.open[0].Coeff)))
		return p.Sub(sumOfRoots, s.honest[w])
	}
	return p.Add(s.honest[w], field.One)
}
