package r1cs

import "github.com/llzkc/llzkc/internal/field"

// An Assignment gives each wire of a system a value.
type Assignment struct {
	// Pool is a scratch pool made from the system's, so it knows the coefficients too.
	Pool   *field.Pool
	Values []field.Value
}

// Holds reports whether the assignment satisfies a row.
func (a Assignment) Holds(row Row) bool {
	defer a.Pool.Release(a.Pool.Mark())
	product := a.Pool.Mul(row.A.Eval(a.Pool, a.Values), row.B.Eval(a.Pool, a.Values))
	return a.Pool.Equal(product, row.C.Eval(a.Pool, a.Values))
}

// Check returns the first row that the assignment does not satisfy.
func (s *System) Check(a Assignment) (row int, ok bool) {
	for i := range s.Len() {
		if !a.Holds(s.Row(i)) {
			return i, false
		}
	}
	return 0, true
}

// Select returns the values that an assignment of the system that s was derived from gives the wires
// of s. They stay in its pool, which need not know the coefficients of s.
func (s *System) Select(source Assignment) Assignment {
	values := make([]field.Value, s.Wires)
	for w := range values {
		values[w] = source.Values[s.Label(Wire(w))]
	}
	return Assignment{source.Pool, values}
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
