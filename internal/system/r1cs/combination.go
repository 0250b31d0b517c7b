package r1cs

import (
	"cmp"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
)

// A Term is a coefficient times a wire.
type Term struct {
	Coeff field.Value
	Wire  Wire
}

// A Combination is a sum of terms. It is normal if its wires ascend and no coefficient is zero.
type Combination []Term

// Alone returns the sum that is just w.
func Alone(w Wire) Combination { return Combination{{Coeff: field.One, Wire: w}} }

// Normalize sorts c in place, adds up the terms of each wire and drops those that vanish.
func Normalize(pool *field.Pool, c Combination) Combination {
	slices.SortFunc(c, func(a, b Term) int { return cmp.Compare(a.Wire, b.Wire) })
	out := c[:0]
	for i := 0; i < len(c); {
		sum := c[i]
		i++
		for i < len(c) && c[i].Wire == sum.Wire {
			sum.Coeff = pool.Add(sum.Coeff, c[i].Coeff)
			i++
		}
		if sum.Coeff != field.Zero {
			out = append(out, sum)
		}
	}
	return out
}

// Constant returns the value of a normal combination that has no wire but One.
func (c Combination) Constant() (field.Value, bool) {
	switch {
	case len(c) == 0:
		return field.Zero, true
	case len(c) == 1 && c[0].Wire == One:
		return c[0].Coeff, true
	}
	return field.Zero, false
}

// Split returns the constant of a normal combination, and its other terms.
func (c Combination) Split() (field.Value, Combination) {
	if len(c) > 0 && c[0].Wire == One {
		return c[0].Coeff, c[1:]
	}
	return field.Zero, c
}

// Coefficient returns that of w in a normal combination.
func (c Combination) Coefficient(w Wire) field.Value {
	i, found := slices.BinarySearchFunc(c, w, func(t Term, w Wire) int { return cmp.Compare(t.Wire, w) })
	if found {
		return c[i].Coeff
	}
	return field.Zero
}

// Eval returns the value of c. The pool must know both the coefficients and the values.
func (c Combination) Eval(pool *field.Pool, values []field.Value) field.Value {
	// Adding a small Value to a large one costs a multiplication, to convert it. A sum of bits would pay that for each
	// of its low bits, so those have a sum of their own.
	var lowBits, rest field.Value
	for _, t := range c {
		switch v := values[t.Wire]; {
		case v == field.Zero:
		case v == field.One && t.Coeff.IsSmall():
			lowBits = pool.Add(lowBits, t.Coeff)
		case t.Coeff == field.MinusOne: // this needs no multiplication
			rest = pool.Sub(rest, v)
		default:
			rest = pool.Add(rest, pool.Mul(t.Coeff, v))
		}
	}
	return pool.Add(lowBits, rest)
}
