package r1cs

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A Trail says how to compute the wires that the optimizer removed from those that it kept.
//
// The optimizer first merges the wires that are copies of each other into classes, and then works on those.
type Trail struct {
	Pool       *field.Pool // knows the coefficients of the source and of the removals
	Classes    []Wire      // the class of each wire of the source
	NumClasses int
	Kept       []Wire // the wire of the source that each optimized wire is
	Removals   []Removal
}

// A Removal is a class that left the system, with the row over classes that gives its value. The class is
// only in C. The row's other classes are kept, or were removed later, or may hold anything.
type Removal struct {
	Class Wire
	Row   Row
}

// Wires returns the number of wires after optimization.
func (t *Trail) Wires() int { return len(t.Kept) }

// Extend returns an assignment of the source's wires that agrees with one of the optimized wires. It
// satisfies the source exactly if the given one satisfies the optimized rows. A removed wire that may
// hold several values gets one of them.
func (t *Trail) Extend(optimized Assignment) Assignment {
	pool := t.Pool.Scratch(t.NumClasses)
	values := make([]field.Value, t.NumClasses)
	for w, label := range t.Kept {
		values[t.Classes[label]] = pool.Import(optimized.Pool, optimized.Values[w])
	}
	for _, r := range slices.Backward(t.Removals) {
		// The class still holds 0, so evaluating C gives the rest of C.
		product := pool.Mul(r.Row.A.Eval(pool, values), r.Row.B.Eval(pool, values))
		lack := pool.Sub(product, r.Row.C.Eval(pool, values))
		values[r.Class] = pool.Div(lack, r.Row.C.Coefficient(r.Class))
	}
	source := Assignment{Pool: pool, Values: make([]field.Value, len(t.Classes))}
	for w, class := range t.Classes {
		source.Values[w] = values[class]
	}
	return source
}
