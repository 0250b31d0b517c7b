// Package rows is the second stage of lowering. It turns the scalar program of @constrain into rank-1 rows,
// A * B == C, in which A, B and C are sums of multiples of wires.
//
// # An example
//
// This @constrain says that out = a*b + c/d:
//
//	%ab  = felt.mul %a, %b : !F, !F
//	%q   = felt.div %c, %d : !F, !F
//	%sum = felt.add %ab, %q : !F, !F
//	%out = struct.readm %self[@out] : <@Main>, !F
//	constrain.eq %out, %sum : !F, !F
//
// The evaluator hands it on in scalar form, where %1 to %4 are the inputs:
//
//	%5 = mul %1, %2
//	%6 = div %3, %4
//	%7 = add %5, %6
//	%8 = load %0[0]  // self.out
//	constrain %8, %7
//
// This stage runs that program with expressions over wires in place of values. %5 is the product a*b, and
// needs no row yet. No polynomial divides, so %6 gets a new wire for the inverse of d, and a row that leaves that
// wire one value. %6 is then the product c*inverse. A row has room for one product only, so the constraint gives
// the other a wire:
//
//	d * inverse == 1
//	a * b == ab
//	c * inverse == out - ab
//
// # Terms
//
//   - An expression, [expr], is what one row can hold: a sum of multiples of wires, and at most one product of
//     two such sums. It is flat if it has no product. A truth value is an expression that is 0 or 1.
//   - An auxiliary wire is one that this stage adds, such as inverse and ab.
//   - A hint tells the witness machine the honest value of auxiliary wires. It proves nothing: a dishonest
//     prover may put any value there, and only rows can stop that.
//   - A defining row gives auxiliary wires their values, and can be satisfied whatever the operands are, as
//     a * b == ab can. A restricting row rules some operands out, as the row of the inverse rules out d = 0.
//   - An arm is one side of a branch whose condition depends on wires. Rows are made for both arms.
//   - A fact is something that the rows so far imply, such as the range of a wire or the bits of a value. Later ops
//     use facts to get by with fewer rows.
//   - A word is a value that is known to have fewer bits than the prime.
//
// # Why the rows are enough
//
// Each op is lowered so that two things hold for any values of its operands. If the op is defined for them, the
// hints satisfy its rows, and every solution of its rows has the op's result. If it is not defined, its rows have
// no solution. The function for each op says why that is so, and the tests try all values over small primes.
//
// In an arm both need hold only if the arm is taken, and the rows must have a solution if it is not. So defining
// rows are added as they are, and every restricting row goes through [rowMaker.require].
//
// An op may also rely on facts. Those follow from rows that stay in the system, so they hold in every solution;
// facts.go has the rules that keep it so.
//
// An op for which there are no such rows is refused. Nothing is skipped.
//
// # The files
//
// From the outside in:
//
//   - rows.go has [Lower] and its state, wires.go makes wires and rows, and errors.go stops at faults and limits.
//   - plan.go decides when each node of a function is lowered, and frame.go goes through one call of it.
//   - expr.go and sum.go have expressions, and algebra.go the small vocabulary that the other files use.
//   - longsums.go gives a wire to a long sum that many rows would repeat, and demand.go counts those rows.
//   - constrain.go lowers constraints, and branch.go confines rows to an arm.
//   - ops.go lowers the ops on felts, with bits.go, compare.go, shift.go and divide.go for those that read a
//     felt as an integer.
//   - facts.go keeps the facts. ranges.go finds ranges, with the arithmetic of span.go. words.go finds the bits of
//     words, logic.go computes with bits, and wrap.go leaves out masks that a later one makes needless.
//   - index.go lowers the ops on indices, with cast.go for casts, and access.go for reading and writing arrays.
//
// The order in which wires and rows are made is part of the result, and keys depend on it. Even swapping two
// calls that make rows needs a new revision; see internal/system/revision.
package rows
