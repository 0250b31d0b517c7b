package eval

// This file spells the ops of the arith dialect as scalar ops. Their operands are indices or i1s.

import (
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// intOps has the ops on two indices that are one scalar op.
var intOps = [...]scalar.Op{
	ir.ArithAddI:  scalar.IntAdd,
	ir.ArithSubI:  scalar.IntSub,
	ir.ArithMulI:  scalar.IntMul,
	ir.ArithDivUI: scalar.IntUDiv,
	ir.ArithDivSI: scalar.IntSDiv,
	ir.ArithRemUI: scalar.IntURem,
	ir.ArithRemSI: scalar.IntSRem,
	ir.ArithAndI:  scalar.IntAnd,
	ir.ArithOrI:   scalar.IntOr,
	ir.ArithXOrI:  scalar.IntXor,
	ir.ArithShLI:  scalar.IntShl,
	ir.ArithShRUI: scalar.IntUShr,
	ir.ArithShRSI: scalar.IntSShr,
}

// integerOp evaluates an op on two indices or two i1s, whose result is of kind to.
func (em *emitter) integerOp(op ir.Kind, to kind, a, b value) value {
	if a.kind == boolean && to == boolean {
		// Modulo 2, a product is an "and", and a sum or a difference is an "xor".
		switch op {
		case ir.ArithAndI, ir.ArithMulI:
			return em.and(a, em.as(boolean, b))
		case ir.ArithOrI:
			return em.or(a, em.as(boolean, b))
		case ir.ArithXOrI, ir.ArithAddI, ir.ArithSubI:
			return em.apply(boolean, scalar.BoolXor, a, em.as(boolean, b))
		}
	}
	return em.narrow(to, em.indexOp(op, em.widen(op, a), em.widen(op, b)))
}

// integerCast evaluates a cast among indices and i1s.
func (em *emitter) integerCast(op ir.Kind, to kind, v value) value {
	return em.narrow(to, em.widen(op, v))
}

// widen extends an i1 to an index. If op reads its operands as signed, true becomes -1.
func (em *emitter) widen(op ir.Kind, v value) value {
	if v.kind != boolean {
		return em.as(index, v)
	}
	switch op {
	case ir.ArithDivSI, ir.ArithRemSI, ir.ArithCeilDivSI, ir.ArithFloorDivSI, ir.ArithShRSI,
		ir.ArithMinSI, ir.ArithMaxSI, ir.ArithIndexCast, ir.ArithExtSI:
		return em.choose(v, knownIndex(-1), knownIndex(0))
	}
	return em.toIndex(mustFit, v)
}

// narrow cuts an index down to its lowest bit, if an i1 is wanted.
func (em *emitter) narrow(to kind, v value) value {
	if to != boolean {
		return v
	}
	lowestBit := em.apply(index, scalar.IntAnd, v, knownIndex(1))
	return em.apply(boolean, scalar.IntEqual, lowestBit, knownIndex(1))
}

// indexOp evaluates an op on two indices.
func (em *emitter) indexOp(op ir.Kind, a, b value) value {
	switch op {
	case ir.ArithMinUI:
		return em.choose(em.compareInts("ult", a, b), a, b)
	case ir.ArithMinSI:
		return em.choose(em.compareInts("slt", a, b), a, b)
	case ir.ArithMaxUI:
		return em.choose(em.compareInts("ult", a, b), b, a)
	case ir.ArithMaxSI:
		return em.choose(em.compareInts("slt", a, b), b, a)
	case ir.ArithCeilDivUI:
		isInexact := em.compareInts("ne", em.indexOp(ir.ArithRemUI, a, b), knownIndex(0))
		quotient := em.indexOp(ir.ArithDivUI, a, b)
		return em.indexOp(ir.ArithAddI, quotient, em.toIndex(mustFit, isInexact))
	case ir.ArithCeilDivSI, ir.ArithFloorDivSI:
		return em.roundedDivision(op, a, b)
	}
	return em.apply(index, intOps[op], a, b)
}

// roundedDivision evaluates arith.ceildivsi or arith.floordivsi. The plain division rounds towards 0, so an
// inexact quotient is one too small for ceildivsi if it is positive, and one too large for floordivsi if not.
func (em *emitter) roundedDivision(op ir.Kind, a, b value) value {
	zero := knownIndex(0)
	isInexact := em.compareInts("ne", em.indexOp(ir.ArithRemSI, a, b), zero)
	isNegative := em.compareInts("slt", em.indexOp(ir.ArithXOrI, a, b), zero) // the signs differ
	// floordivsi leaves this first node unused. It is made all the same, since steps decide what is inlined.
	correction := em.choose(isNegative, zero, knownIndex(1))
	if op == ir.ArithFloorDivSI {
		correction = em.choose(isNegative, knownIndex(-1), zero)
	}
	quotient := em.indexOp(ir.ArithDivSI, a, b)
	return em.indexOp(ir.ArithAddI, quotient, em.choose(isInexact, correction, zero))
}

// extendedOp evaluates an op on two indices that gives two results: a sum and its carry, or the low and the high
// half of a product.
func (em *emitter) extendedOp(op ir.Kind, a, b value) []value {
	if op == ir.ArithAddUIExtended {
		sum := em.indexOp(ir.ArithAddI, a, b)
		return []value{sum, em.compareInts("ult", sum, a)}
	}
	high := em.apply(index, scalar.IntMulHigh, a, b)
	if op == ir.ArithMulSIExtended {
		// Read as unsigned, a negative factor is 2^64 too large, which adds the other factor to the high half.
		zero := knownIndex(0)
		high = em.indexOp(ir.ArithSubI, high, em.choose(em.compareInts("slt", a, zero), b, zero))
		high = em.indexOp(ir.ArithSubI, high, em.choose(em.compareInts("slt", b, zero), a, zero))
	}
	return []value{em.indexOp(ir.ArithMulI, a, b), high}
}
