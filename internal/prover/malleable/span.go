package malleable

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

const (
	// eliminationBudget bounds the terms that Gaussian elimination writes: about a second's worth.
	eliminationBudget = 4_000_000
	// divisionCost is what a division counts for, in terms.
	divisionCost = 30
	// Another round of looking for lone wires pays if the last one settled more than one row in this many.
	rowsPerSettledRow = 10
)

// A span holds the linear combinations of the sides of a system's rows, as far as they concern its ports.
//
// Most wires are bound because some side has no other wire that is not bound, which takes no arithmetic
// to see. Only the remaining sides go through Gaussian elimination. If that runs out of its budget, the
// span holds too little, and each method errs on the safe side.
type span struct {
	pool     *field.Pool
	lastPort r1cs.Wire
	// isBound marks the wires that were found to be bound without elimination. The others are open.
	isBound   []bool
	openPorts int
	// isMentioned marks the ports that stand in some side with another open wire.
	isMentioned []bool
	// basis holds sums of open wires, each under its highest wire. Ports are the lowest wires, so the sums
	// that stand under a port are a basis of all that is bound among the open ports.
	basis  map[r1cs.Wire]r1cs.Combination
	budget int // what is left of eliminationBudget
}

// newSpan returns the span of rows. isFixed, which may be nil, names wires that count as bound anyway.
func newSpan(rows *r1cs.System, lastPort r1cs.Wire, isFixed func(r1cs.Wire) bool) *span {
	s := &span{
		pool:        rows.Pool.Scratch(0),
		lastPort:    lastPort,
		isBound:     make([]bool, rows.Wires),
		openPorts:   int(lastPort),
		isMentioned: make([]bool, lastPort+1),
		basis:       map[r1cs.Wire]r1cs.Combination{},
		budget:      eliminationBudget,
	}
	for w := range r1cs.Wire(rows.Wires) {
		s.isBound[w] = w == r1cs.One || (isFixed != nil && isFixed(w))
	}
	remaining := s.bindLoneWires(rows)
	for _, i := range remaining {
		for _, side := range sides(rows.Row(int(i))) {
			s.noteMentions(side)
		}
	}
	if !slices.Contains(s.isMentioned, true) {
		return s // elimination could bind no further port
	}
	for _, i := range remaining {
		for _, side := range sides(rows.Row(int(i))) {
			s.add(side)
		}
	}
	return s
}

func sides(row r1cs.Row) [3]r1cs.Combination { return [...]r1cs.Combination{row.A, row.B, row.C} }

// bindLoneWires marks each wire that is the only open one of a side. It returns the rows that may still
// have open wires, or none if every port is bound. It goes over the rows again for as long as that
// settles a tenth of them, so its time is linear.
func (s *span) bindLoneWires(rows *r1cs.System) (remaining []uint32) {
	for i := 0; i < rows.Len() && !s.hasEveryPort(); i++ {
		if !s.settle(rows.Row(i)) {
			remaining = append(remaining, uint32(i))
		}
	}
	for !s.hasEveryPort() {
		before := len(remaining)
		remaining = slices.DeleteFunc(remaining, func(i uint32) bool { return s.settle(rows.Row(int(i))) })
		if before-len(remaining) <= before/rowsPerSettledRow {
			return remaining
		}
		// A chain of copies may run against the order of the rows.
		slices.Reverse(remaining)
	}
	return nil
}

// settle binds the wires that stand alone in a side of the row, and reports whether none is left open.
func (s *span) settle(row r1cs.Row) bool {
	settled := true
	for _, side := range sides(row) {
		first := slices.IndexFunc(side, s.isOpen)
		switch {
		case first < 0:
			// Every wire of this side is bound.
		case slices.ContainsFunc(side[first+1:], s.isOpen):
			settled = false
		default:
			s.isBound[side[first].Wire] = true
			if side[first].Wire <= s.lastPort {
				s.openPorts--
			}
		}
	}
	return settled
}

func (s *span) isOpen(t r1cs.Term) bool { return !s.isBound[t.Wire] }

// noteMentions marks the open ports of a side.
func (s *span) noteMentions(side r1cs.Combination) {
	for _, t := range side {
		if t.Wire <= s.lastPort && s.isOpen(t) {
			s.isMentioned[t.Wire] = true
		}
	}
}

// hasEveryPort reports whether all ports were found to be bound without elimination.
func (s *span) hasEveryPort() bool { return s.openPorts == 0 }

func (s *span) isExhausted() bool { return s.budget < 0 }

// reduce returns what is left of sum after taking away all that the span is known to hold.
func (s *span) reduce(sum r1cs.Combination) r1cs.Combination {
	var rest r1cs.Combination
	for _, t := range sum {
		if s.isOpen(t) {
			rest = append(rest, t)
		}
	}
	for len(rest) > 0 && !s.isExhausted() {
		highest := rest[len(rest)-1]
		known := s.basis[highest.Wire]
		if known == nil {
			break
		}
		// Add the multiple of the known sum that cancels the highest wire.
		factor := s.pool.Neg(s.pool.Div(highest.Coeff, known[len(known)-1].Coeff))
		for _, t := range known {
			rest = append(rest, r1cs.Term{Coeff: s.pool.Mul(factor, t.Coeff), Wire: t.Wire})
		}
		s.budget -= divisionCost + len(rest)
		rest = r1cs.Normalize(s.pool, rest)
	}
	return rest
}

// add puts sum into the span. It reports false only if the span held it already.
func (s *span) add(sum r1cs.Combination) bool {
	rest := s.reduce(sum)
	if len(rest) > 0 && !s.isExhausted() {
		s.basis[rest[len(rest)-1].Wire] = rest
	}
	return len(rest) > 0
}

// surelyLacks reports true only if the port w is not bound.
func (s *span) surelyLacks(w r1cs.Wire) bool {
	if !s.isMentioned[w] {
		return !s.isBound[w]
	}
	rest := s.reduce(r1cs.Alone(w))
	return len(rest) > 0 && !s.isExhausted()
}

// sumsOfPorts returns sums of ports, of which every bound one is a linear combination. Unless the budget
// ran out, they are all bound themselves.
func (s *span) sumsOfPorts() (sums []r1cs.Combination) {
	for w := r1cs.One + 1; w <= s.lastPort; w++ {
		switch {
		case s.isBound[w], s.isExhausted() && s.isMentioned[w]:
			sums = append(sums, r1cs.Alone(w))
		case s.basis[w] != nil:
			sums = append(sums, s.basis[w])
		}
	}
	return sums
}
