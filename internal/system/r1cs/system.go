// Package r1cs holds rank-1 constraint systems, as data.
//
// A [System] is a list of rows over numbered wires. A [Row] says A*B = C, where each of its three sides is a
// [Combination]: a sum of terms, each a coefficient times a wire. Wire 0, [One], always holds 1, and so carries the
// constants. With out, x and y as the wires 1, 2 and 3, the constraint out = x*y + 5 is
//
//	Row{A: {{1, 2}}, B: {{1, 3}}, C: {{-5, One}, {1, 1}}}
//
// which a [Speller] writes as "x * y == out - 5". An [Assignment] gives each wire a value.
package r1cs

import (
	"iter"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A Wire is a variable of a system. Wires are ordered as in circom: One, the public outputs, the
// public inputs, the private inputs, and the rest.
type Wire uint32

// One is the wire that always holds 1; its coefficient is a combination's constant.
const One Wire = 0

// A Row is the constraint A*B = C. In a linear row A and B are both empty, so it says that C is zero.
type Row struct{ A, B, C Combination }

// IsLinear reports whether the row has no product.
func (r Row) IsLinear() bool { return len(r.A) == 0 }

// An Origin says where a row comes from, as indices into tables that the compiled circuit keeps.
type Origin struct {
	Site      uint32 // the op
	Component uint32 // the component whose constraint it is
}

// Header gives the sizes of the groups of wires.
type Header struct {
	Wires         int // all of them, with One
	Outputs       int
	PublicInputs  int
	PrivateInputs int
}

// Public returns the number of public wires, without One. They are the wires 1 to Public().
func (h Header) Public() int { return h.Outputs + h.PublicInputs }

// An Outline is what is known of a system without reading its rows.
type Outline struct {
	Header
	// Pool is canonical and holds the coefficients.
	Pool *field.Pool
	// Labels gives, for each wire of a system derived from another, the wire that it was there.
	// It is nil if the wires are unchanged.
	Labels []Wire
}

// Declared is what a .r1cs file says about the signals that there were before its compiler optimized them.
type Declared struct {
	PrivateInputs int    // circom counts those too that it has removed
	Labels        []Wire // the number that each wire had then, or nil if that is its own for all of them
	// LacksLabels is set if the file came by way of a circuit file, which does not keep them.
	LacksLabels bool
}

// A System is a list of rows. Its terms are packed, since there may be tens of millions.
type System struct {
	Outline
	// LostFactor is set if Append was given a product such as x*0, of which it keeps neither factor. The row says the
	// same without them, but no longer mentions x, and so no longer ties x to a Groth16 proof.
	LostFactor bool
	// Declared is set in a system that was read from a .r1cs file.
	Declared Declared

	terms   []Term   // those of A, B and C of the first row, then those of the second, and so on
	ends    []uint32 // where A, B and C of each row end in terms
	origins []Origin
}

// NewSystem returns a system that has no rows yet.
func NewSystem(header Header, pool *field.Pool) *System {
	return &System{Outline: Outline{Header: header, Pool: pool}}
}

// Len returns the number of rows.
func (s *System) Len() int { return len(s.origins) }

// Nonzeros returns the number of terms in all rows.
func (s *System) Nonzeros() int { return len(s.terms) }

// Row returns row i. Its combinations are views and must not be changed.
func (s *System) Row(i int) Row {
	start := uint32(0)
	if i > 0 {
		start = s.ends[3*i-1]
	}
	endA := s.ends[3*i]
	endB := s.ends[3*i+1]
	endC := s.ends[3*i+2]
	return Row{A: s.terms[start:endA:endA], B: s.terms[endA:endB:endB], C: s.terms[endB:endC:endC]}
}

// Rows visits the rows in order.
func (s *System) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for i := range s.Len() {
			if !yield(s.Row(i)) {
				return
			}
		}
	}
}

// Origin returns where row i comes from.
func (s *System) Origin(i int) Origin { return s.origins[i] }

// SetOrigin changes where row i comes from.
func (s *System) SetOrigin(i int, origin Origin) { s.origins[i] = origin }

// Label returns the wire that w was before any optimization.
func (s *Outline) Label(w Wire) Wire {
	if s.Labels == nil {
		return w
	}
	return s.Labels[w]
}

// Clone returns a copy with a pool of its own, to which rows may be added.
func (s *System) Clone() *System {
	clone := *s
	clone.Pool = s.Pool.Clone()
	clone.terms = slices.Clone(s.terms)
	clone.ends = slices.Clone(s.ends)
	clone.origins = slices.Clone(s.origins)
	return &clone
}

// Reserve makes room for so many more rows and terms.
func (s *System) Reserve(rows, terms int) {
	s.terms = grow.By(s.terms, terms)
	s.ends = grow.By(s.ends, 3*rows)
	s.origins = grow.By(s.origins, rows)
}

// Append copies a row, whose combinations are normal, to the end of the system.
func (s *System) Append(row Row, origin Origin) {
	if len(row.A) == 0 || len(row.B) == 0 {
		s.LostFactor = s.LostFactor || len(row.A)+len(row.B) > 0
		row.A, row.B = nil, nil
	}
	s.Reserve(1, len(row.A)+len(row.B)+len(row.C))
	for _, side := range [...]Combination{row.A, row.B, row.C} {
		s.terms = append(s.terms, side...)
		s.ends = append(s.ends, uint32(len(s.terms)))
	}
	s.origins = append(s.origins, origin)
}

// Bit returns the wire that the row restricts to 0 and 1, if it says exactly that. It knows any spelling, such as
// x*(x - 1) = 0 or 2x*x = 2x: a row that is quadratic in one wire, and holds for 0 and for 1, has no third root.
func (r Row) Bit(pool *field.Pool) (_ Wire, isBit bool) {
	if r.IsLinear() || len(r.B) == 0 {
		return One, false
	}
	w := r.A[len(r.A)-1].Wire
	if w == One || r.B[len(r.B)-1].Wire != w {
		return One, false
	}
	// Most are w*(w - 1) = 0 or its mirror image, and need no arithmetic.
	if len(r.C) == 0 && (isRootOne(r.A) && len(r.B) == 1 || isRootOne(r.B) && len(r.A) == 1) {
		return w, true
	}
	var atZero, atOne [3]field.Value // A, B and C for the two values of w
	for i, side := range [...]Combination{r.A, r.B, r.C} {
		for _, t := range side {
			if t.Wire == One {
				atZero[i] = t.Coeff
			} else if t.Wire != w {
				return One, false
			}
			atOne[i] = pool.Add(atOne[i], t.Coeff)
		}
	}
	holds := func(sides [3]field.Value) bool { return pool.Equal(pool.Mul(sides[0], sides[1]), sides[2]) }
	return w, holds(atZero) && holds(atOne)
}

// isRootOne reports whether c is k*w - k for a small k.
func isRootOne(c Combination) bool {
	return len(c) == 2 && c[0].Wire == One && c[0].Coeff.IsSmall() && c[0].Coeff == -c[1].Coeff
}

// IsCopy reports whether the row is k*x - k*y = 0, as most rows of a circom circuit are. One of its two wires may be
// One. It sees that only for a small k, which needs no pool to negate.
func (r *Row) IsCopy() bool {
	return len(r.A) == 0 && len(r.C) == 2 && r.C[0].Coeff.IsSmall() && r.C[0].Coeff == -r.C[1].Coeff
}
