package plonk

import (
	"slices"

	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/r1cs"
)

// Lower returns gates that an assignment of source can be extended to satisfy exactly if it
// satisfies the rows. It does not change source.
func Lower(source *r1cs.System) *System {
	s := &System{
		Pool:   source.Pool.Clone(),
		Gates:  make([]Gate, 0, source.Len()),
		Wires:  source.Wires - 1,
		Public: source.Public(),
		Labels: make([]r1cs.Wire, source.Wires-1),
	}
	for w := range s.Labels {
		s.Labels[w] = r1cs.Wire(w + 1)
	}
	l := lowering{System: s}
	for i := range source.Len() {
		l.origin = source.Origin(i)
		l.row(source.Row(i))
	}
	return s
}

type lowering struct {
	*System
	origin r1cs.Origin
	buffer r1cs.Combination
}

// A term is a coefficient times a gate wire. The zero term leaves a slot unused.
type term struct {
	coeff field.Value
	wire  Wire
}

func termOf(t r1cs.Term) term { return term{t.Coeff, Wire(t.Wire - 1)} }

// split parts a normal combination into its constant and its other terms.
func split(c r1cs.Combination) (field.Value, r1cs.Combination) {
	if len(c) > 0 && c[0].Wire == r1cs.One {
		return c[0].Coeff, c[1:]
	}
	return field.Zero, c
}

func (l *lowering) row(row r1cs.Row) {
	if k, ok := row.A.Constant(); ok {
		l.linear(l.difference(k, row.B, row.C))
	} else if k, ok := row.B.Constant(); ok {
		l.linear(l.difference(k, row.A, row.C))
	} else {
		l.product(row)
	}
}

// difference returns k*a - c, which lasts until the next row.
func (l *lowering) difference(k field.Value, a, c r1cs.Combination) r1cs.Combination {
	l.buffer = l.buffer[:0]
	for _, t := range a {
		l.buffer = append(l.buffer, r1cs.Term{Coeff: l.Pool.Mul(k, t.Coeff), Wire: t.Wire})
	}
	for _, t := range c {
		l.buffer = append(l.buffer, r1cs.Term{Coeff: l.Pool.Neg(t.Coeff), Wire: t.Wire})
	}
	return r1cs.Normalize(l.Pool, l.buffer)
}

// linear constrains c to be zero. A constant other than zero gives a gate that never holds.
func (l *lowering) linear(c r1cs.Combination) {
	if len(c) == 0 {
		return
	}
	constant, terms := split(c)
	var slots [3]term
	head := min(len(terms), 2)
	for i, t := range terms[:head] {
		slots[i] = termOf(t)
	}
	slots[2] = l.sum(terms[head:])
	l.emit(slots[0], slots[1], slots[2], field.Zero, constant)
}

// product lowers (x+a)*(y+b) = C, where x and y are each brought down to one term.
func (l *lowering) product(row r1cs.Row) {
	pool := l.Pool
	a, xs := split(row.A)
	b, ys := split(row.B)
	c, zs := split(row.C)
	x := l.sum(xs)
	y := x
	if !slices.Equal(xs, ys) {
		y = l.sum(ys)
	}
	left, right := term{pool.Mul(x.coeff, b), x.wire}, term{pool.Mul(y.coeff, a), y.wire}
	l.buffer = l.buffer[:0]
	for _, z := range zs {
		switch termOf(z).wire {
		case x.wire:
			left.coeff = pool.Sub(left.coeff, z.Coeff)
		case y.wire:
			right.coeff = pool.Sub(right.coeff, z.Coeff)
		default:
			l.buffer = append(l.buffer, z)
		}
	}
	out := l.sum(l.buffer)
	out.coeff = pool.Neg(out.coeff)
	l.emit(left, right, out, pool.Mul(x.coeff, y.coeff), pool.Sub(pool.Mul(a, b), c))
}

// sum returns one term that equals terms, at the cost of a gate for each term but the first.
func (l *lowering) sum(terms r1cs.Combination) term {
	if len(terms) == 0 {
		return term{}
	}
	total := termOf(terms[0])
	for _, t := range terms[1:] {
		auxiliary := Wire(l.Wires)
		l.Wires++
		l.emit(total, termOf(t), term{field.MinusOne, auxiliary}, field.Zero, field.Zero)
		total = term{field.One, auxiliary}
	}
	return total
}

func (l *lowering) emit(left, right, out term, product, constant field.Value) {
	l.Gates = append(l.Gates, Gate{
		QL: left.coeff, QR: right.coeff, QO: out.coeff, QM: product, QC: constant,
		L: left.wire, R: right.wire, O: out.wire,
		Origin: l.origin,
	})
}
