// Package gates is the fourth stage of lowering, for PLONK only. It turns rank-1 rows into gates,
//
//	qL*l + qR*r + qO*o + qM*l*r + qC == 0
//
// where l, r and o are wires, and the five q are constants, the selectors. A row may have sums of any length, but a
// gate has three wires. So most gates add up sums, and the work of this stage is to need few of those.
//
// # An example
//
// This @constrain says that out = (a + b + 1) * c:
//
//	%ab      = felt.add %a, %b : !F, !F
//	%sum     = felt.add %ab, %one : !F, !F
//	%product = felt.mul %sum, %c : !F, !F
//	constrain.eq %out, %product : !F, !F
//
// It is the one row (a + b + 1) * c == out, and becomes two gates. The first adds a and b into a new wire t. The
// constant needs no gate, since (t + 1) * c is t*c + c, and the second gate has a selector for c anyway:
//
//	a + b - t == 0
//	-t*c - c + out == 0
//
// If another row has the factor 2a + 2b, that is 2t, and costs no further addition.
//
// # Terms
//
//   - A place of a gate is one of l, r and o, with its selector. It takes one term.
//   - An auxiliary wire is one that this stage adds, such as t. The gate that defines it is an addition.
//   - A sum is the terms of one side of a row, without its constant.
//   - A bit is a wire that a gate so far restricts to 0 and 1.
//
// # Why the gates are enough
//
// An auxiliary wire is the output of one addition of earlier wires. So it has exactly one possible value, and
// restricts nothing. Apart from such additions, a row becomes one gate that says the same as the row, given the gates
// before it. It is rewritten only by algebra, and by equations that those gates enforce. By induction, the gates so
// far say the same as the rows so far, and no row can be used to justify itself.
//
// Hashes and counts only propose what to reuse. Wires and coefficients are compared before it is used.
//
// # The files
//
//   - gates.go has [Lower], its state, and the lowering of a linear row.
//   - survey.go reads all rows first, to choose their order and to see which sums recur.
//   - product.go lowers a row with a product, and bits.go has its shortcuts for bits.
//   - sums.go reuses whole sums. additions.go adds terms up, and reuses parts of sums.
//   - terms.go has arithmetic on terms.
//
// Keys depend on the gates and their order. Any change to those needs a new revision; see internal/system/revision.
package gates
