package lint

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A search fills in the wires that the rows force, given those that are known. A row forces a wire
// that it is linear in alone, and bits whose weights are distinct powers of two.
type search struct {
	rows           *r1cs.System
	pool           *field.Pool
	honest, values []field.Value
	known, isBit   []bool
	users          [][]uint32
	exponents      map[field.Value]int // of the powers of two and of their inverses

	// exact is set while every step must be forced, and not merely possible.
	exact  bool
	trail  []r1cs.Wire
	queue  []uint32
	queued []bool
	work   int
}

func newSearch(rows *r1cs.System, source r1cs.Assignment) *search {
	p := rows.Pool.Clone()
	s := &search{
		rows: rows, pool: p, known: make([]bool, rows.Wires), isBit: make([]bool, rows.Wires), users: make([][]uint32, rows.Wires),
		values: make([]field.Value, rows.Wires), exponents: map[field.Value]int{}, queued: make([]bool, rows.Len()),
	}
	for _, v := range rows.Select(source).Values {
		s.honest = append(s.honest, p.Import(source.Pool, v))
	}
	for e, power := 0, field.One; e < p.Bits(); e, power = e+1, p.Add(power, power) {
		s.exponents[p.Inv(power)], s.exponents[power] = -e, e
	}
	for i := range rows.Len() {
		row := rows.Row(i)
		for _, t := range slices.Concat(row.A, row.B, row.C) {
			if users := s.users[t.Wire]; t.Wire != r1cs.One && (len(users) == 0 || users[len(users)-1] != uint32(i)) {
				s.users[t.Wire] = append(users, uint32(i))
			}
		}
		if w, isBit := row.Bit(p); isBit {
			s.isBit[w] = true
		}
	}
	return s
}

// fixInputs makes the inputs known for good, with all that they force.
func (s *search) fixInputs() {
	s.set(r1cs.One, field.One)
	for w := 1 + s.rows.Outputs; w <= s.rows.Public()+s.rows.PrivateInputs; w++ {
		s.set(r1cs.Wire(w), s.honest[w])
	}
	for i := range s.rows.Len() {
		s.enqueue(uint32(i))
	}
	s.exact = true
	s.propagate()
	s.exact, s.trail = false, nil
}

func (s *search) enqueue(row uint32) {
	if !s.queued[row] {
		s.queued[row], s.queue = true, append(s.queue, row)
	}
}

func (s *search) set(w r1cs.Wire, v field.Value) {
	s.known[w], s.values[w], s.trail = true, v, append(s.trail, w)
	for _, row := range s.users[w] {
		s.enqueue(row)
	}
}

// undo forgets all that was set since fixInputs.
func (s *search) undo() {
	for _, w := range s.trail {
		s.known[w] = false
	}
	s.trail = s.trail[:0]
}

// propagate reports whether no row is broken.
func (s *search) propagate() bool {
	ok := true
	for next := 0; next < len(s.queue); next++ {
		s.queued[s.queue[next]] = false
		ok = ok && s.solve(s.rows.Row(int(s.queue[next])))
	}
	s.queue = s.queue[:0]
	return ok
}

// A part is a combination, split into the value of its known wires and the other terms.
type part struct {
	known field.Value
	open  r1cs.Combination
}

func (s *search) part(c r1cs.Combination) (p part) {
	s.work += len(c) + 1
	for _, t := range c {
		if s.known[t.Wire] {
			p.known = s.pool.Add(p.known, s.pool.Mul(t.Coeff, s.values[t.Wire]))
		} else {
			p.open = append(p.open, t)
		}
	}
	return p
}

func (s *search) solve(row r1cs.Row) bool {
	p, a, b := s.pool, s.part(row.A), s.part(row.B)
	if len(a.open) > 0 {
		a, b = b, a
	}
	if len(a.open) > 0 {
		return true
	}
	c := s.part(row.C)
	for _, t := range b.open {
		c.open = append(c.open, r1cs.Term{Coeff: p.Neg(p.Mul(t.Coeff, a.known)), Wire: t.Wire})
	}
	open, target := r1cs.Normalize(p, c.open), p.Sub(p.Mul(a.known, b.known), c.known)
	switch len(open) {
	case 0:
		return target == field.Zero
	case 1:
		s.work += 100 // an inverse
		s.set(open[0].Wire, p.Div(target, open[0].Coeff))
		return true
	}
	return s.solveBits(open, target)
}

// solveBits solves open = target if the terms are bits with distinct powers of two as weights.
func (s *search) solveBits(open r1cs.Combination, target field.Value) bool {
	p := s.pool
	if slices.ContainsFunc(open, func(t r1cs.Term) bool { return !s.isBit[t.Wire] }) {
		return true
	}
	s.work += 100
	scale, exponents := p.Inv(open[0].Coeff), make([]int, len(open))
	target, flipped := p.Mul(target, scale), make([]uint, len(open))
	for i, t := range open {
		weight := p.Mul(t.Coeff, scale)
		if _, isPower := s.exponents[weight]; !isPower {
			// A bit with a negative weight is 1 less one with a positive weight.
			weight, target, flipped[i] = p.Neg(weight), p.Sub(target, weight), 1
		}
		var isPower bool
		if exponents[i], isPower = s.exponents[weight]; !isPower {
			return true
		}
	}
	least, mask := slices.Min(exponents), new(big.Int)
	for _, e := range exponents {
		if mask.Bit(e-least) == 1 {
			return true
		}
		mask.SetBit(mask, e-least, 1)
	}
	if s.exact && mask.Cmp(p.Prime()) >= 0 {
		return true // the bits of the value plus p might do as well
	}
	value := p.Big(p.ShiftLeft(target, p.Int(int64(-least))))
	for range 2 {
		if new(big.Int).AndNot(value, mask).Sign() == 0 {
			for i, t := range open {
				s.set(t.Wire, field.Value(value.Bit(exponents[i]-least)^flipped[i]))
			}
			return true
		}
		value.Add(value, p.Prime())
	}
	return false
}
