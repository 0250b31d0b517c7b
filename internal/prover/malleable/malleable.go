// Package malleable finds the inputs and outputs that a system's rows do not tie to a Groth16 proof.
//
// A proof sees the wires only through the sides A, B and C of the rows. If the wires can shift in a way
// that changes no side, anyone can shift a finished proof along with them, without knowing its witness.
// In x*x = a+b, for example, a can go up by 1 while b goes down by 1. That holds whether b is public or
// private, so it is not enough that a row mentions a.
//
// A sum of wires is bound if no such shift changes it, which is when it is a linear combination of
// sides. In the example x and a+b are bound, and a is not. Constants never shift, and are left out.
//
// The ports of a system are its inputs and outputs. They are the wires from 1 on, and have the same
// numbers before and after optimization.
//
// "Bound" has only this meaning here. It is what Groth16's binding rows achieve for the public wires.
package malleable

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Rebind returns the optimized rows, followed by a row s*1 = s for each sum s of ports that the source
// binds and that they do not. Such a row holds for all values. No argument is changed.
//
// Keys depend on these rows, so choosing other ones needs a new revision.
func Rebind(source, optimized *r1cs.System, lastPort r1cs.Wire) *r1cs.System {
	if optimized == source {
		return optimized
	}
	after := newSpan(optimized, lastPort, nil)
	if after.hasEveryPort() {
		return optimized
	}
	before := newSpan(source, lastPort, nil)
	return bind(optimized, after, before.pool, before.sumsOfPorts())
}

// BindAll is Rebind for a source that binds every port.
func BindAll(rows *r1cs.System, lastPort r1cs.Wire) *r1cs.System {
	var ports []r1cs.Combination
	for w := r1cs.One + 1; w <= lastPort; w++ {
		ports = append(ports, r1cs.Alone(w))
	}
	return bind(rows, newSpan(rows, lastPort, nil), rows.Pool, ports)
}

// bind adds a row for each sum that the span of the rows lacks. pool holds the coefficients of the sums.
func bind(rows *r1cs.System, bound *span, pool *field.Pool, sums []r1cs.Combination) *r1cs.System {
	result := rows
	for _, sum := range sums {
		isNew := bound.add(imported(bound.pool, pool, sum))
		if !isNew {
			continue
		}
		if result == rows {
			result = rows.Clone() // only once a row is needed, which is rare
		}
		// The shorter s*0 = 0 would do too, but a reader may drop a product with an empty side.
		side := imported(result.Pool, pool, sum)
		result.Append(r1cs.Row{A: side, B: r1cs.Alone(r1cs.One), C: side}, r1cs.Origin{})
	}
	return result
}

// FreeOutputs marks, by wire, outputs that can shift while all public inputs stay. From any solution of
// the rows, such an output can reach every value. No mark is false, but in a very dense system some may
// be missing.
func FreeOutputs(rows *r1cs.System) []bool {
	lastOutput := r1cs.Wire(rows.Outputs)
	isPublicInput := func(w r1cs.Wire) bool { return w > lastOutput && int(w) <= rows.Public() }
	bound := newSpan(rows, lastOutput, isPublicInput)
	free := make([]bool, 1+rows.Outputs)
	for w := r1cs.One + 1; w <= lastOutput; w++ {
		free[w] = bound.surelyLacks(w)
	}
	return free
}

// imported returns a copy of sum whose coefficients are in another pool.
func imported(to, from *field.Pool, sum r1cs.Combination) r1cs.Combination {
	result := make(r1cs.Combination, len(sum))
	for i, t := range sum {
		result[i] = r1cs.Term{Coeff: to.Import(from, t.Coeff), Wire: t.Wire}
	}
	return result
}
