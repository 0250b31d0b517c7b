// Package logderiv adds to one of gnark's constraint systems the rows or gates that prove a [lookup.Set]. They are a
// log-derivative argument under one of gnark's commitments.
//
// gnark's frontend has such an argument too, but may lay it out differently in any release, and keys fit only one
// layout. For the same reason, nothing that this package adds may ever change, nor its order.
//
// # The argument
//
// The multiplicity m(t) of an entry t is the number of queries that equal it. The prover commits to every query and
// every multiplicity. Prover and verifier both hash that commitment to get the challenge, X. Then, for each table,
//
//	Σ 1/(X - q) over its queries q  =  Σ m(t)/(X - t) over its entries t
//
// Each summand, a fraction, is a wire f with the constraint f*(X - q) = 1 or f*(X - t) = m(t).
//
// # Why it is sound
//
// Say that a query q is no entry, and read both sides as functions of X. The left has a pole at q. Its residue is
// the number of queries that equal q, which is below the prime and so is not 0. The right has no pole there, whatever
// the multiplicities are. So the sides differ, and with n entries and queries they agree for fewer than n values of
// X. At most n more make a denominator 0, which may leave a fraction free. The commitment fixes both functions before
// X is known, so each hash that a prover tries hits one of those values with a chance of about 2n in 2^250.
//
// That needs all of these:
//
//   - Every query wire is committed, or the prover could solve the equation for one of them once X is known.
//   - So is every multiplicity, for the same reason.
//   - Each table has an equation of its own. In a common one, an entry of one table would answer a query of another.
//
// No other wire need be committed, and no public value need be hashed: the claim is about the queries alone, and the
// proof system ties those to the rest.
//
// # Several columns
//
// A query or entry with the values c0, c1, c2 stands for c0 + c1*r + c2*r², where r is the weight. If r were a second
// challenge, the reasoning above would hold for functions of X and r. But gnark gives one challenge for a
// commitment, and its Groth16 contract takes one commitment.
//
// A low power of X will not do. With r = X, the fraction of the pair (c0, c1) is 1/((1-c1)*X - c0). That of (2, -1)
// is then half that of (1, 0), so the entry (1, 0) with the multiplicity 1/2 would answer the query (2, -1).
//
// So r is X^K, with K a power of two above n. Bring the difference of the two sides to a common denominator, with X
// and r as two variables. If a query is no entry, the numerator is not 0, and its degree in X is below n. Putting X^K
// for r turns each term X^i * r^j into X^(i + K*j). As i < K, no two terms meet, so the numerator is still not 0. This
// is Kronecker's substitution. No denominator becomes 0 either, since each keeps its term X. The degrees grow by a
// factor of at most K times the width, and so does the prover's chance: with a billion queries of a thousand columns
// it is still below 2^-170.
//
// # Why it hides the witness
//
// The commitment is part of the proof. In Groth16 it is a sum of fixed points, weighted by the committed values, so
// anyone could test a guess of those. One more committed wire, the mask, is random in each proof and prevents that.
// In PLONK gnark itself puts random values at two gates that commit to nothing: the challenge's and the last.
package logderiv

import (
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// maxRangeBits is the width of the widest range. A wider one would not fit into the largest domain of BN254.
const maxRangeBits = 27

// An Argument proves the lookups of one system. It is immutable, and so must be the set that it was made from.
type Argument struct {
	set *lookup.Set
	// numbers gives gnark's number for each wire of the rows that is in a query.
	numbers map[r1cs.Wire]wire
	indexes []lookup.Index // one for each table
}

// A wire is gnark's number for a wire.
type wire = uint32

// ForRows checks a set against its rows, and returns the argument for [Argument.AddRows].
func ForRows(set *lookup.Set, rows *r1cs.System) (*Argument, error) {
	return newArgument(set, rows.Pool.Field, func(w r1cs.Wire) (wire, bool) {
		return wire(w), uint64(w) > uint64(rows.Public()) && uint64(w) < uint64(rows.Wires)
	})
}

// ForGates checks a set against the gates that were made from its rows, and returns the argument for
// [Argument.AddGates].
func ForGates(set *lookup.Set, gates *plonk.System) (*Argument, error) {
	private := make(map[r1cs.Wire]wire, len(gates.Labels))
	for w := gates.Public; w < min(len(gates.Labels), gates.Wires); w++ {
		private[gates.Labels[w]] = wire(w)
	}
	return newArgument(set, gates.Pool.Field, func(w r1cs.Wire) (wire, bool) {
		number, isPrivate := private[w]
		return number, isPrivate
	})
}

func newArgument(
	set *lookup.Set, f *field.Field, numberOf func(r1cs.Wire) (number wire, isPrivate bool),
) (*Argument, error) {
	if set.Pool.Prime().Cmp(f.Prime()) != 0 {
		return nil, errors.New("the lookups are over another field than the circuit")
	}
	if len(set.Tables) == 0 {
		return nil, errors.New("the lookups have no table")
	}
	a := &Argument{set: set, numbers: map[r1cs.Wire]wire{}}
	for i := range set.Tables {
		t := &set.Tables[i]
		if err := checkShape(t); err != nil {
			return nil, fmt.Errorf("lookup table %d %w", i, err)
		}
		for _, w := range t.Wires {
			number, isPrivate := numberOf(w)
			if !isPrivate {
				return nil, fmt.Errorf("lookup table %d names wire %d, which is not a private wire", i, w)
			}
			if _, isTaken := a.numbers[w]; isTaken {
				return nil, fmt.Errorf("lookup table %d names wire %d, which is already in a query", i, w)
			}
			a.numbers[w] = number
		}
		a.indexes = append(a.indexes, lookup.NewIndex(set.Pool, t, t.Width))
	}
	return a, nil
}

// checkShape refuses a table whose fields do not fit together. Its error continues a sentence about the table.
func checkShape(t *lookup.Table) error {
	switch {
	case t.Width < 1:
		return errors.New("has no column")
	case t.Bits > maxRangeBits:
		return fmt.Errorf("is a range of %d bits, but at most %d can be proved", t.Bits, maxRangeBits)
	case t.IsRange() && (t.Width != 1 || len(t.Values) > 0):
		return errors.New("is a range, but has several columns or entries of its own")
	case len(t.Values)%t.Width != 0:
		return errors.New("has an incomplete entry")
	case len(t.Wires)%t.Width != 0 || len(t.Wires)/t.Width != t.Queries():
		return fmt.Errorf("has %d wires for %d queries of width %d", len(t.Wires), t.Queries(), t.Width)
	case t.Entries() == 0 || t.Queries() == 0:
		return errors.New("has no entry or no query")
	}
	return nil
}

// Multiplicities returns the values of the secret inputs that the argument adds after the system's own: for each
// table, how many queries equal each entry. They are small, and so mean the same in every pool. It fails if a query is
// no entry, and names no value then. The assignment must have all the wires of the rows.
func (a *Argument) Multiplicities(assignment r1cs.Assignment) ([]field.Value, error) {
	var all []field.Value
	for i := range a.set.Tables {
		t := &a.set.Tables[i]
		counts := make([]field.Value, t.Entries())
		for query := range t.Queries() {
			entry, found := a.indexes[i].FindQuery(assignment, t.Query(query))
			if !found {
				return nil, fmt.Errorf("query %d of lookup table %d is none of its entries", query, i)
			}
			counts[entry]++
		}
		all = append(all, counts...)
	}
	return all, nil
}
