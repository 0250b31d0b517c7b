// Package lookups is a stage of lowering that runs only on request. It replaces rows with lookups, which say that some
// wires hold an entry of a constant table; see internal/system/lookup. docs/lookups.md is the longer account.
//
// It reads nothing but rows, so it serves LLZK, circom and .r1cs files alike. It knows three shapes.
//
// # Runs of bits
//
// If the bits a, b and c are only ever used as a + 2b + 4c, that sum is any number from 0 to 7. So
//
//	a, b and c are bits    x == a + 2b + 4c        become        n is in 0..7    x == n
//
// # Products of differences
//
// constrain.in is a product that must be zero. So is the same test in circom:
//
//	(x - 3) * (x - 5) == p    p * (x - 8) == 0        become        n is in {3, 5, 8}    x == n
//
// # Selectors
//
// A read of the constant table [7, 4, 9] at the index x has a selector for each element. In
//
//	s0 * x == 0    s1 * (x - 1) == 0    s2 * (x - 2) == 0    s0 + s1 + s2 == 1    y == 7*s0 + 4*s1 + 9*s2
//
// only that of x can be other than zero. They become: (n, v) is in {(0, 7), (1, 4), (2, 9)}, x == n and y == v.
//
// # The invariant
//
// It is the optimizer's, but that wires may be added. A solution before a rewrite gives one after it, by the recipes of
// the added wires. A solution after it, lookups included, gives one before it, by choosing the wires that were
// removed. Fixed wires keep their values both ways, so the same public values are provable. The file of each shape says
// why that holds for it, and the tests try all values over small primes.
//
// # Terms
//
//   - A fixed wire must stay, as in the optimizer: the constant 1, the public wires, and with Options.KeepInputs the
//     private inputs.
//   - A label names a wire however the wires are renumbered. That of a source wire is its number there, and those of
//     added wires come after.
//   - The column of a wire is its coefficient in each side of each row.
//   - A run is a list of bits in which each has twice the column of the one before it.
//   - A limb is a wire that stands for some neighbours in a run. Its width is their number.
//   - A read is the rows of one product of differences or of one set of selectors. It becomes one query.
//
// # The files
//
//   - lookups.go has [Lower] and the order of the steps, and prices.go says what is worth doing. estimate.go has
//     [Estimate].
//   - draft.go has the system under way, and editor.go the way to rewrite it.
//   - runs.go finds runs, after packedbits.go has brought back the bits that the optimizer hid. widths.go chooses the
//     limbs, and limbs.go puts them in.
//   - differences.go and selectors.go find reads, with grids.go for those of several dimensions. forms.go works out
//     their tables, and reads.go puts the queries in.
//
// Keys depend on the result. Any change to it needs a new revision; see internal/system/revision.
package lookups
