// Package equations holds rows in the form in which lint reasons about them.
//
// It differs from package r1cs in two ways. A variable, or [Var], stands for all the wires that rows x = y make equal,
// which leaves a fifth of the rows of a circom circuit. And numbers are integers, since much of the reasoning is about
// when a sum stays below the prime.
//
// Variables are numbered in the order in which the rows first mention them, the factors of a row before its result.
// Rows stand about in the order in which a witness is computed. So a variable is upstream of those with greater
// numbers, and that guides the heuristics. No proof rests on it.
//
// A *big.Int that is stored anywhere, here or in the packages above, is never changed.
package equations

import "math/big"

// A Var is a variable of a system.
type Var int32

// One is the variable that always holds 1.
const One Var = 0

// A Row says A*B = C. A linear row has no A and B, and says that C is zero.
type Row struct{ A, B, C Sum }

// IsLinear reports whether the row has no product.
func (r *Row) IsLinear() bool { return len(r.A) == 0 }

// Len returns the number of terms.
func (r *Row) Len() int { return len(r.A) + len(r.B) + len(r.C) }

// Vars visits the variables of a row but One. One that is in several sides comes several times.
func (r *Row) Vars(yield func(Var) bool) {
	for _, side := range [...]Sum{r.A, r.B, r.C} {
		for _, t := range side {
			if t.Var != One && !yield(t.Var) {
				return
			}
		}
	}
}

// IsSolvableFor reports whether v is in C and in no factor, so that the other variables always give it one value.
func (r *Row) IsSolvableFor(v Var) bool { return r.C.Has(v) && !r.A.Has(v) && !r.B.Has(v) }

// A System is a list of rows. It does not change once it is made.
type System struct {
	*Field
	Rows []Row
	// Vars counts the variables with One, and Terms the terms of all rows.
	Vars, Terms int

	uses     []int32 // the rows of the first variable, then those of the second, and so on
	usesFrom []int32 // where those of each variable start
}

// NewSystem returns the system of some rows.
func NewSystem(f *Field, vars int, rows []Row) *System {
	s := &System{Field: f, Rows: rows, Vars: vars, usesFrom: make([]int32, vars+1)}
	s.eachUse(func(v Var, _ int32) { s.usesFrom[v+1]++ })
	for v := range vars {
		s.usesFrom[v+1] += s.usesFrom[v]
	}
	s.uses = make([]int32, s.usesFrom[vars])
	filled := make([]int32, vars)
	s.eachUse(func(v Var, row int32) {
		s.uses[s.usesFrom[v]+filled[v]] = row
		filled[v]++
	})
	for i := range rows {
		s.Terms += rows[i].Len()
	}
	return s
}

// eachUse visits each variable once for each row that has it.
func (s *System) eachUse(visit func(v Var, row int32)) {
	nextRow := make([]int32, s.Vars) // for each variable, the row after the last one that had it
	for i := range int32(len(s.Rows)) {
		for v := range s.Rows[i].Vars {
			if nextRow[v] <= i {
				nextRow[v] = i + 1
				visit(v, i)
			}
		}
	}
}

// Uses returns the rows that have v, in ascending order.
func (s *System) Uses(v Var) []int32 { return s.uses[s.usesFrom[v]:s.usesFrom[v+1]] }

// FirstUses returns the first few rows that have v. A rule that looks for a row of some shape searches only those.
func (s *System) FirstUses(v Var) []int32 {
	const count = 8
	uses := s.Uses(v)
	return uses[:min(len(uses), count)]
}

// Definition returns the row that computes v from the variables before it, or nil if v is an input or a hint.
func (s *System) Definition(v Var) *Row {
	if len(s.Uses(v)) == 0 {
		return nil
	}
	row := &s.Rows[s.Uses(v)[0]]
	if !row.IsSolvableFor(v) || row.C[len(row.C)-1].Var != v {
		return nil
	}
	return row
}

// Error returns A*B - C for the given values of the variables. It is zero if the row holds.
func (f *Field) Error(r *Row, valueOf func(Var) *big.Int) *big.Int {
	difference := new(big.Int)
	if !r.IsLinear() {
		difference.Mul(f.Eval(r.A, valueOf), f.Eval(r.B, valueOf))
	}
	return f.Reduce(difference.Sub(difference, f.Eval(r.C, valueOf)))
}

// Excerpt returns the rows from first up to end as a system of their own. vars tells which of s's variables each of
// its own is. They are numbered anew, so equal components give equal rows wherever they stand.
func (s *System) Excerpt(first, end int) (rows []Row, vars []Var) {
	vars = []Var{One}
	numbers := map[Var]Var{One: One}
	renumber := func(side Sum) Sum {
		renumbered := make(Sum, len(side))
		for i, t := range side {
			if _, isNumbered := numbers[t.Var]; !isNumbered {
				numbers[t.Var] = Var(len(vars))
				vars = append(vars, t.Var)
			}
			renumbered[i] = Term{Coeff: t.Coeff, Var: numbers[t.Var]}
		}
		return s.Normalize(renumbered)
	}
	for _, row := range s.Rows[first:end] {
		rows = append(rows, Row{A: renumber(row.A), B: renumber(row.B), C: renumber(row.C)})
	}
	return rows, vars
}

// Quadratic returns the coefficients of A*B - C as a polynomial in v, if the row's other variables were zero.
func (f *Field) Quadratic(v Var, row *Row) (quadratic, linear, constant *big.Int) {
	a0, a1 := f.Coefficient(row.A, One), f.Coefficient(row.A, v)
	b0, b1 := f.Coefficient(row.B, One), f.Coefficient(row.B, v)
	c0, c1 := f.Coefficient(row.C, One), f.Coefficient(row.C, v)
	return f.Mul(a1, b1), f.Sub(f.Add(f.Mul(a1, b0), f.Mul(a0, b1)), c1), f.Sub(f.Mul(a0, b0), c0)
}
