// Package revision numbers the sets of choices that decide which rows a source compiles to.
//
// Keys fit one constraint system, and a Groth16 ceremony cannot be repeated. So a change that gives
// a sound circuit other rows gets a new number and a method here, and the older numbers keep giving
// the rows that they always gave. The stages ask the methods, and never compare numbers.
package revision

import "fmt"

// A Number names a revision. The zero value stands for Latest.
type Number int

// The revisions.
const (
	First  Number = 1 // the rows of the first release
	Latest Number = 2
)

// Check refuses a number that this release does not have.
func (n Number) Check() error {
	if n < 0 || n > Latest {
		return fmt.Errorf("unknown revision %d; this release has the revisions %d to %d", n, First, Latest)
	}
	return nil
}

// KeepsPortsBound reports whether a gadget and an exported .r1cs file get a row for each input or
// output that the source's rows tie to a Groth16 proof, and the optimized rows do not.
func (n Number) KeepsPortsBound() bool { return n != First }

// KeepsRestrictions reports whether the evaluator is faithful by itself. That of the first release
// could lose a constraint, so its rows are only used once they are seen to have all that count.
func (n Number) KeepsRestrictions() bool { return n != First }

// TakesCircomSource reports whether there are any rows for circom source. The first release read only LLZK.
func (n Number) TakesCircomSource() bool { return n != First }

// InfersCircomFromSemantics reports whether a module that does not name its language counts as
// circom's output when it is compiled with circom's semantics.
func (n Number) InfersCircomFromSemantics() bool { return n != First }

// HasLookups reports whether lookups can be asked for. The first release had none.
func (n Number) HasLookups() bool { return n != First }

// WeighsProvingTime reports whether the optimizer goes by the prices of package cost. That of the first release
// removed nearly every row that it could, however long the others grew.
func (n Number) WeighsProvingTime() bool { return n != First }

// CarriesRanges reports whether ranges and known bits pass through arithmetic, selections and members, and are learnt
// within branches too.
func (n Number) CarriesRanges() bool { return n != First }

// SharesLongSums reports whether a long sum that many rows repeat gets a wire of its own.
func (n Number) SharesLongSums() bool { return n != First }
