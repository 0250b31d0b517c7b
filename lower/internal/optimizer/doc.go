// Package optimizer is the third stage of lowering. It takes rank-1 rows, and returns fewer rows over fewer wires
// that prove the same. docs/optimizer.md is the longer account.
//
// # An example
//
// This @constrain has the public inputs a and b, the output out, and the private members sum and copy:
//
//	%ab = felt.add %a, %b : !F, !F
//	constrain.eq %sum, %ab : !F, !F
//	constrain.eq %copy, %sum : !F, !F
//	%square = felt.mul %copy, %copy : !F, !F
//	constrain.eq %out, %square : !F, !F
//
// Package rows makes a row of each constraint:
//
//	sum - a - b == 0
//	copy - sum == 0
//	copy * copy == out
//
// The second row is a copy, so one wire stands for both of its wires from the start. The first is linear, and says
// what sum is. So a + b takes the place of sum, and that row goes too:
//
//	(a + b) * (a + b) == out
//
// # The invariant
//
// A solution of the rows before a pass is a solution after it. A solution after it can be extended to one before,
// by computing the wires that the pass removed: here, sum = copy = a + b. Public wires are never removed, so the same
// public values are provable. No pass adds a wire, or changes what one means.
//
// The second half is what soundness rests on. A pass keeps it in one of two ways:
//
//   - It replaces a row with others that say the same, given rows which stay.
//   - It drops a row that some private wire, which then is in no other row, can always satisfy. It tells
//     noteRemoval how to compute that wire.
//
// Hashes, counts and costs only decide what is tried. Whether it is done is decided on the rows themselves.
//
// # Terms
//
//   - A row is a product, A * B == C, or linear, C == 0. A, B and C are its sides, and A and B its factors.
//   - A row is live until it is dropped. A wire is live until it is eliminated.
//   - A fixed wire must stay: the constant 1, the public wires, and with Options.KeepInputs the private inputs.
//   - To eliminate a wire is to solve a linear row for it, and put the result, its definition, in its place in all
//     other rows. That wire is the row's pivot.
//   - A pinned row was solved for a fixed wire. It has to stay, since nothing else would say what that wire is.
//   - A bit is a wire that the rows restrict to 0 and 1.
//   - A loss is the time that a change adds to a proof, by the prices of package cost.
//   - A class is a set of wires that rows such as x == y make equal.
//   - A side is normal if its wires are in order, each is there once, and no coefficient is 0.
//
// # The files
//
// optimize.go has [Run] and the order of the passes. state.go has the rows under way, and combinations.go,
// multiplier.go and occurrences.go what all passes use on them. finish.go makes the result, and trail.go records how to
// undo it.
//
// Each pass has a file: copies.go, linear.go (with pivot.go, agenda.go and substitute.go), products.go,
// monomials.go, factor.go, unused.go, booleans.go, bitsums.go (with bitequations.go), and orient.go.
//
// What a change costs is in prices.go for Groth16, and in gatecounts.go for PLONK. search.go decides how far
// elimination goes, with estimate.go and checkpoint.go.
//
// The order in which rows are looked at decides the result, and keys depend on that. Any change to it needs a new
// revision; see internal/system/revision.
package optimizer
