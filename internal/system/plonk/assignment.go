package plonk

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An Assignment gives each wire of a gate system a value.
type Assignment struct {
	// Pool is a scratch pool made from the system's, so it knows the selectors too.
	Pool   *field.Pool
	Values []field.Value
}

// Extend takes an assignment of the source system, which it only reads, and adds the values of the auxiliary wires.
func (s *System) Extend(source r1cs.Assignment) Assignment {
	a := Assignment{Pool: s.Pool.Scratch(s.Wires), Values: make([]field.Value, len(s.Labels), s.Wires)}
	for w, label := range s.Labels {
		a.Values[w] = a.Pool.Import(source.Pool, source.Values[label])
	}
	// Intermediate results stay in a pool of their own, so the assignment holds only wire values.
	work := s.Pool.Scratch(0)
	for i := range s.Gates {
		g := &s.Gates[i]
		definesNextWire := int(g.O) == len(a.Values) && g.QO != field.Zero
		if !definesNextWire {
			continue
		}
		// QO is -1 in such a gate, so O equals the rest of it.
		mark := work.Mark()
		value := g.withoutO(work, work.Import(a.Pool, a.Values[g.L]), work.Import(a.Pool, a.Values[g.R]))
		a.Values = append(a.Values, a.Pool.Import(work, value))
		work.Release(mark)
	}
	return a
}

// Holds reports whether the assignment satisfies a gate.
func (a Assignment) Holds(g *Gate) bool {
	defer a.Pool.Release(a.Pool.Mark())
	rest := g.withoutO(a.Pool, a.at(g.L), a.at(g.R))
	return a.Pool.Add(rest, a.Pool.Mul(g.QO, a.at(g.O))) == field.Zero
}

// at returns the value of a wire. A gate names wire 0 where it uses none, even in a system that has no wire at all.
func (a Assignment) at(w Wire) field.Value {
	if w == 0 && len(a.Values) == 0 {
		return field.Zero
	}
	return a.Values[w]
}

// Check returns the first gate that the assignment does not satisfy.
func (s *System) Check(a Assignment) (gate int, ok bool) {
	for i := range s.Gates {
		if !a.Holds(&s.Gates[i]) {
			return i, false
		}
	}
	return 0, true
}

// withoutO returns QL*l + QR*r + QM*l*r + QC.
func (g *Gate) withoutO(pool *field.Pool, l, r field.Value) field.Value {
	left := pool.Mul(l, pool.Add(g.QL, pool.Mul(g.QM, r)))
	return pool.Add(pool.Add(left, pool.Mul(g.QR, r)), g.QC)
}
