package logderiv_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	gnarkbackend "github.com/consensys/gnark/backend"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/sha3"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/snark"
	"github.com/llzkc/llzkc/internal/snark/curves"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// The tables of lookuptest.New.
const (
	twoBits = iota
	threeBits
	squares
	odds
	triples
)

type values = map[r1cs.Wire]fr.Element

// A change gives some wires of one table of lookuptest.New other values. The sample's row still holds.
type change struct {
	about  string
	table  int
	values values
}

// apply makes the change, and counts the table's queries again. One that is no entry is not counted.
func (c change) apply(p *prover) {
	p.reset()
	for w, value := range c.values {
		p.inputs[inputOf(w)] = value
	}
	table, pool := &p.sample.Lookups.Tables[c.table], p.sample.Lookups.Pool
	equals := func(query, entry int) bool {
		for column, w := range table.Query(query) {
			if p.inputs[inputOf(w)].BigInt(new(big.Int)).Cmp(pool.Big(table.Value(pool, entry, column))) != 0 {
				return false
			}
		}
		return true
	}
	for entry := range table.Entries() {
		p.inputs[p.multiplicityOf(c.table, entry)].SetZero()
		for query := range table.Queries() {
			if equals(query, entry) {
				p.add(p.multiplicityOf(c.table, entry), integer(1))
			}
		}
	}
}

func falseQueries() []change {
	const (
		low, high, octal, odd = lookuptest.Low, lookuptest.High, lookuptest.Octal, lookuptest.Odd
		base, square          = lookuptest.Base, lookuptest.Square
		x, y, z               = lookuptest.X, lookuptest.Y, lookuptest.Z
	)
	sevenInItsLowWord := new(big.Int).SetBit(big.NewInt(7), 64, 1)
	return []change{
		{"one past the range", threeBits, values{octal: integer(8)}},
		{"p-1, which the table of odd numbers has", threeBits, values{octal: integer(-1)}},
		{"a fraction", threeBits, values{octal: ratio(1, 2)}},
		{"an entry plus 2^64", threeBits, values{octal: *new(fr.Element).SetBigInt(sevenInItsLowWord)}},
		{"limbs that wrap", twoBits, values{low: integer(0), high: ratio(15, 4)}},
		{"a limb that only the wider range has", twoBits, values{low: integer(7), high: integer(2)}},
		{"between two entries", odds, values{odd: integer(2)}},
		{"columns of two entries", squares, values{base: integer(2), square: integer(9)}},
		{"swapped columns", squares, values{base: integer(4), square: integer(2)}},
		{"columns with the sum of an entry", squares, values{base: integer(3), square: integer(3)}},
		{"an entry of a narrower table", squares, values{base: integer(3), square: integer(0)}},
		{"the last column of another entry", triples, values{z: integer(6)}},
		{"swapped later columns", triples, values{x: integer(0), y: integer(6), z: integer(5)}},
	}
}

func TestFalseQueriesAreRefusedBeforeGnark(t *testing.T) {
	eachProver(t, lookuptest.New(bn254(t)), func(t *testing.T, p *prover) {
		for _, c := range falseQueries() {
			a := r1cs.Assignment{Pool: p.sample.Assignment.Pool, Values: slices.Clone(p.sample.Assignment.Values)}
			for w, value := range c.values {
				a.Values[w] = a.Pool.FromBig(value.BigInt(new(big.Int)))
			}
			_, err := p.circuit.Witness(a)
			require.ErrorIs(t, err, backend.ErrUnsatisfied, c.about)
			require.Regexp(t, fmt.Sprintf(`^\D*query [01] of lookup table %d is none of its entries$`, c.table), err.Error())
		}
	})
}

// The prover counts its false query for no entry, or for any entry of any table.
func TestFalseQueriesCannotBeProved(t *testing.T) {
	eachProver(t, lookuptest.New(bn254(t)), func(t *testing.T, p *prover) {
		for _, c := range falseQueries() {
			c.apply(p)
			p.requireStuck(c.about)
			for input := p.multiplicityOf(0, 0); input < len(p.inputs); input++ {
				p.add(input, integer(1))
				p.requireStuck(fmt.Sprintf("%s, counted in input %d", c.about, input))
				p.add(input, integer(-1))
			}
		}

		// The same steps do prove another true query.
		change{table: squares, values: values{lookuptest.Base: integer(3), lookuptest.Square: integer(9)}}.apply(p)
		require.NoError(t, p.verify(p.mustProve()))
	})
}

func TestFalseMultiplicitiesCannotBeProved(t *testing.T) {
	eachProver(t, lookuptest.New(bn254(t)), func(t *testing.T, p *prover) {
		for input := p.multiplicityOf(0, 0); input < len(p.inputs); input++ {
			p.add(input, integer(1))
			p.requireStuck(fmt.Sprint("one too many in input ", input))
			p.add(input, integer(-1))
		}
		// Both ranges have the entry 3, so this would pass if the tables shared one equation.
		p.add(p.multiplicityOf(twoBits, 3), integer(-1))
		p.add(p.multiplicityOf(threeBits, 3), integer(1))
		p.requireStuck("a count that moved to another table")
	})
}

// With the query 8, the equation holds for a known X if the entry 0 has the multiplicity X/(X-8).
func TestMultiplicityChosenAfterTheChallenge(t *testing.T) {
	eachProver(t, lookuptest.New(bn254(t)), func(t *testing.T, p *prover) {
		change{table: threeBits, values: values{lookuptest.Octal: integer(8)}}.apply(p)
		watched := newWatchedHash()
		challenge := func() fr.Element {
			p.requireStuck("the query 8", withFixedMask(), gnarkbackend.WithProverHashToFieldFunction(watched))
			return watched.challenge
		}
		x := challenge()
		if p.scheme == snark.Groth16 {
			require.Equal(t, x, challenge(), "the same inputs give the same challenge")
		}
		eight := integer(8)
		p.inputs[p.multiplicityOf(threeBits, 0)].Div(&x, new(fr.Element).Sub(&x, &eight))
		require.NotEqual(t, x, challenge())

		// The forgery is right, and only the hash stops it.
		rigged := riggedHash{Hash: sha3.NewLegacyKeccak256(), challenge: x}
		forged := p.mustProve(gnarkbackend.WithProverHashToFieldFunction(rigged))
		require.NoError(t, p.verify(forged, gnarkbackend.WithVerifierHashToFieldFunction(rigged)))
		require.Equal(t, backend.ErrInvalidProof, p.verify(forged))
	})
}

// A prover could keep its challenge if it could commit to one value and then use another.
func TestEachQueryAndMultiplicityIsCommitted(t *testing.T) {
	eachProver(t, lookuptest.New(bn254(t)), func(t *testing.T, p *prover) {
		standIn := inputOf(lookuptest.Unchecked)
		for input := inputOf(lookuptest.Low); input < len(p.inputs); input++ {
			if input == standIn {
				continue
			}
			p.reset()
			p.commitToAnother(input, standIn)
			p.inputs[standIn] = p.inputs[input]
			if input == len(p.inputs)-1 {
				require.NoError(t, p.verify(p.mustProve()), "a stand-in with the same value")
			}
			p.add(standIn, integer(1))
			require.Equal(t, backend.ErrInvalidProof, p.verify(p.mustProve()), "input %d", input)
		}
	})
}

// Each of these would pass if the weight of a column were that low power of X.
func TestPartialFractionsDoNotMakeAQuery(t *testing.T) {
	f := bn254(t)
	rows := r1cstest.System(f, 4, 1)
	table := lookuptest.Table(2, []field.Value{1, 0, 3, 0}, 2, 3)
	sample := lookuptest.Sample{
		Rows:       rows,
		Lookups:    &lookup.Set{Pool: f.NewPool(), Tables: []lookup.Table{table}},
		Assignment: r1cstest.Assign(rows, 0, 1, 0),
	}
	eachProver(t, sample, func(_ *testing.T, p *prover) {
		for about, queryAndMultiplicities := range map[string][]fr.Element{
			"r = X":  {integer(2), integer(-1), ratio(1, 2), integer(0)},  // 1/(2X - 2)
			"r = X²": {ratio(3, 4), ratio(1, 4), integer(2), integer(-2)}, // -4/((X-1)(X-3))
		} {
			copy(p.inputs[inputOf(2):], queryAndMultiplicities)
			p.requireStuck(about)
		}
	})
}

// commitmentOf returns the points of a proof that belong to its commitment, which is the first.
func commitmentOf(proof *snark.Proof) []curves.Point {
	curve, _ := curves.Of(proof.Curve)
	if proof.Scheme == snark.PLONK {
		return []curves.Point{curve.PLONKProof(proof.PLONK).Commitment()}
	}
	commitment, knowledge := curve.Groth16Proof(proof.Groth16).Commitment()
	return []curves.Point{commitment, knowledge}
}

func TestCommitmentsAreRandomAndBelongToTheirProof(t *testing.T) {
	eachProver(t, lookuptest.Small(bn254(t)), func(t *testing.T, p *prover) {
		other := commitmentOf(p.mustProve())
		for i := range other {
			proof := p.mustProve()
			require.False(t, commitmentOf(proof)[i].Equal(other[i]), "two proofs of one witness")
			commitmentOf(proof)[i].Set(other[i])
			require.Equal(t, backend.ErrInvalidProof, p.verify(proof), "point %d of another proof", i)
		}
		// Twice the commitment has twice its proof of knowledge, so only the rest of the proof can refuse it.
		proof := p.mustProve()
		for _, point := range commitmentOf(proof) {
			point.Set(point.Plus(point))
		}
		require.Equal(t, backend.ErrInvalidProof, p.verify(proof))
	})
}
