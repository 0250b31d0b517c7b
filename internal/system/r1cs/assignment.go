package r1cs

import (
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
)

// An Assignment gives each wire of a system a value.
type Assignment struct {
	// Pool is a scratch pool made from the system's, so it knows the coefficients too.
	Pool   *field.Pool
	Values []field.Value
}

// Holds reports whether the assignment satisfies a row. It takes a pointer, because to copy a row costs as much as to
// check the usual one.
func (a Assignment) Holds(row *Row) bool {
	p := a.Pool
	if row.IsCopy() {
		return p.Equal(a.Values[row.C[0].Wire], a.Values[row.C[1].Wire])
	}
	mark := p.Mark()
	left := row.A.Eval(p, a.Values)
	right := left // a square needs its factor only once
	if !slices.Equal(row.A, row.B) {
		right = row.B.Eval(p, a.Values)
	}
	holds := p.Equal(p.Mul(left, right), row.C.Eval(p, a.Values))
	p.Release(mark)
	return holds
}

// Check returns the first row that the assignment does not satisfy.
func (s *System) Check(a Assignment) (number int, ok bool) {
	for i := range s.Len() {
		if row := s.Row(i); !a.Holds(&row) {
			return i, false
		}
	}
	return 0, true
}

// Select takes an assignment of the source rows, and returns the values of the wires that the optimized system s has
// kept. They stay in the pool of source, which need not know the coefficients of s.
func (s *Outline) Select(source Assignment) Assignment {
	values := grow.Make[[]field.Value](s.Wires, s.Wires)
	for w := range values {
		values[w] = source.Values[s.Label(Wire(w))]
	}
	return Assignment{Pool: source.Pool, Values: values}
}

// Restrict is Select with the values in a new pool, so that the rows of s can be checked.
func (s *System) Restrict(source Assignment) Assignment {
	a := s.Select(source)
	a.Pool = s.Pool.Scratch(len(a.Values))
	for w, v := range a.Values {
		a.Values[w] = a.Pool.Import(source.Pool, v)
	}
	return a
}
