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
	rows      *r1cs.System
	pool      *field.Pool         // canonical, so values can be compared with ==
	exponents map[field.Value]int // e for 2^e, and -e for its inverse

	// For each wire.
	honest []field.Value
	values []field.Value // in the witness that is being tried, if it is known
	known  []bool
	isBit  []bool
	users  [][]uint32 // the rows that mention it

	// exact is set while every step must be forced, and not merely possible.
	exact  bool
	trail  []r1cs.Wire // the wires that undo will forget
	queue  []uint32    // the rows to look at again
	queued []bool
	work   int // the terms read so far
}

// inverseWork is about how many terms can be read in the time of one inversion.
const inverseWork = 100

func newSearch(rows *r1cs.System, source r1cs.Assignment) *search {
	p := rows.Pool.Clone()
	s := &search{
		rows:      rows,
		pool:      p,
		exponents: map[field.Value]int{},
		values:    make([]field.Value, rows.Wires),
		known:     make([]bool, rows.Wires),
		isBit:     make([]bool, rows.Wires),
		users:     make([][]uint32, rows.Wires),
		queued:    make([]bool, rows.Len()),
	}
	for _, v := range rows.Select(source).Values {
		s.honest = append(s.honest, p.Import(source.Pool, v))
	}
	power := field.One
	for e := range p.Bits() {
		s.exponents[p.Inv(power)] = -e
		s.exponents[power] = e
		power = p.Add(power, power)
	}
	for i := range rows.Len() {
		row := rows.Row(i)
		for _, t := range slices.Concat(row.A, row.B, row.C) {
			users := s.users[t.Wire]
			isListed := len(users) > 0 && users[len(users)-1] == uint32(i)
			if t.Wire != r1cs.One && !isListed {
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
	s.exact = false
	s.trail = nil
}

func (s *search) enqueue(row uint32) {
	if !s.queued[row] {
		s.queued[row] = true
		s.queue = append(s.queue, row)
	}
}

func (s *search) set(w r1cs.Wire, v field.Value) {
	s.known[w] = true
	s.values[w] = v
	s.trail = append(s.trail, w)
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

// propagate sets all the wires that the queued rows force, and reports whether no row is broken.
func (s *search) propagate() bool {
	ok := true
	for next := 0; next < len(s.queue); next++ {
		s.queued[s.queue[next]] = false
		if ok { // after a broken row, it only empties the queue
			ok = s.solve(s.rows.Row(int(s.queue[next])))
		}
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

// solve sets the wires that a row forces. It reports false if the row cannot hold, and true if it may.
func (s *search) solve(row r1cs.Row) (mayHold bool) {
	p := s.pool
	a := s.part(row.A)
	b := s.part(row.B)
	if len(a.open) > 0 {
		a, b = b, a
	}
	if len(a.open) > 0 {
		return true // both factors are open, so the row is not linear yet
	}
	// With a known, a*b = c is c.open - a*b.open = a*b.known - c.known.
	c := s.part(row.C)
	for _, t := range b.open {
		c.open = append(c.open, r1cs.Term{Coeff: p.Neg(p.Mul(t.Coeff, a.known)), Wire: t.Wire})
	}
	open := r1cs.Normalize(p, c.open)
	target := p.Sub(p.Mul(a.known, b.known), c.known)
	switch len(open) {
	case 0:
		return target == field.Zero
	case 1:
		s.work += inverseWork
		s.set(open[0].Wire, p.Div(target, open[0].Coeff))
		return true
	}
	return s.solveBits(open, target)
}

// solveBits is solve for open = target, where open has several terms. It can solve that if they are bits whose
// weights are distinct powers of two, up to sign and a common scale.
func (s *search) solveBits(open r1cs.Combination, target field.Value) (mayHold bool) {
	p := s.pool
	if slices.ContainsFunc(open, func(t r1cs.Term) bool { return !s.isBit[t.Wire] }) {
		return true
	}
	s.work += inverseWork
	scale := p.Inv(open[0].Coeff)
	target = p.Mul(target, scale)
	exponents := make([]int, len(open))
	flipped := make([]uint, len(open))
	for i, t := range open {
		weight := p.Mul(t.Coeff, scale)
		if _, isPower := s.exponents[weight]; !isPower {
			// -k*bit is k*(1 - bit) - k, so solve for the flipped bit, whose weight is positive.
			target = p.Sub(target, weight)
			weight = p.Neg(weight)
			flipped[i] = 1
		}
		exponent, isPower := s.exponents[weight]
		if !isPower {
			return true
		}
		exponents[i] = exponent
	}

	// Scaled so that the least weight is 1, the wires are the bits of a number at the places that mask has.
	least := slices.Min(exponents)
	mask := new(big.Int)
	for _, e := range exponents {
		if mask.Bit(e-least) == 1 {
			return true // two have the same weight
		}
		mask.SetBit(mask, e-least, 1)
	}
	if s.exact && mask.Cmp(p.Prime()) >= 0 {
		return true // the bits of the value plus p might do as well
	}
	value := p.Big(p.ShiftLeft(target, p.Int(int64(-least))))
	for _, number := range []*big.Int{value, new(big.Int).Add(value, p.Prime())} {
		if new(big.Int).AndNot(number, mask).Sign() == 0 {
			for i, t := range open {
				s.set(t.Wire, field.Value(number.Bit(exponents[i]-least)^flipped[i]))
			}
			return true
		}
	}
	return false
}
