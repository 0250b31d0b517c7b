package ptau

import (
	"errors"
	"slices"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	mpcbls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381/mpcsetup"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	mpcbn254 "github.com/consensys/gnark-crypto/ecc/bn254/mpcsetup"

	"github.com/llzkc/llzkc/internal/prover/points"
)

// A Reader reads the points of files on one curve.
type Reader[G1, G2 comparable] struct {
	points.Curve[G1, G2]
	sameRatio func(sequences ...any) error
}

// BN254 returns the reader for the curve that snarkjs calls bn128.
func BN254() Reader[bn254.G1Affine, bn254.G2Affine] {
	return Reader[bn254.G1Affine, bn254.G2Affine]{points.BN254(), mpcbn254.SameRatioMany}
}

// BLS12381 returns the reader for BLS12-381.
func BLS12381() Reader[bls12381.G1Affine, bls12381.G2Affine] {
	return Reader[bls12381.G1Affine, bls12381.G2Affine]{points.BLS12381(), mpcbls12381.SameRatioMany}
}

// Powers holds multiples of the generators by τ^i, ατ^i and βτ^i from i = 0 on, and by β.
type Powers[G1, G2 comparable] struct {
	TauG1, Alpha, Beta []G1
	TauG2              []G2
	BetaG2             G2
}

var errKnownSecret = errors.New("the secrets of the Powers of Tau file are trivial, as in a file that nobody has contributed to, so anyone could forge proofs; use the result of a public ceremony")

// Tau reads and checks the first powers of τ alone, at least two in each group.
func (r Reader[G1, G2]) Tau(f *File, inG1, inG2 int) (p Powers[G1, G2], err error) {
	if p.TauG1, err = readPoints(f, r.G1, tauG1Section, 0, inG1); err != nil {
		return p, err
	}
	if p.TauG2, err = readPoints(f, r.G2, tauG2Section, 0, inG2); err != nil {
		return p, err
	}
	if p.TauG1[0] != r.G1.Generator || p.TauG2[0] != r.G2.Generator {
		return p, damaged("its powers do not start with the generators")
	}
	if r.sameRatio(p.TauG1, p.TauG2) != nil {
		return p, damaged("its points are not the powers of one number")
	}
	// A generator that comes again means that τ is 1 or another root of unity.
	if p.TauG1[1] == *new(G1) || slices.Contains(p.TauG1[1:], r.G1.Generator) {
		return p, errKnownSecret
	}
	return p, nil
}

// All reads and checks what Groth16 needs for a domain of size n.
func (r Reader[G1, G2]) All(f *File, n int) (p Powers[G1, G2], err error) {
	checked := max(n, 2) // a ratio takes two
	if p, err = r.Tau(f, 2*checked-1, checked); err != nil {
		return p, err
	}
	if p.Alpha, err = readPoints(f, r.G1, alphaSection, 0, checked); err != nil {
		return p, err
	}
	if p.Beta, err = readPoints(f, r.G1, betaSection, 0, checked); err != nil {
		return p, err
	}
	betaG2, err := readPoints(f, r.G2, betaG2Section, 0, 1)
	if err != nil {
		return p, err
	}
	for _, secret := range []G1{p.Alpha[0], p.Beta[0]} {
		if secret == *new(G1) || slices.Contains(p.TauG1, secret) || p.Alpha[0] == p.Beta[0] {
			return p, errKnownSecret
		}
	}
	if r.sameRatio(p.Alpha, p.TauG2[:2]) != nil || r.sameRatio(p.Beta, p.TauG2[:2]) != nil ||
		r.sameRatio([]G1{r.G1.Generator, p.Beta[0]}, []G2{r.G2.Generator, betaG2[0]}) != nil {
		return p, damaged("its multiples of alpha and beta do not fit its powers")
	}
	return Powers[G1, G2]{p.TauG1[:2*n-1], p.Alpha[:n], p.Beta[:n], p.TauG2[:n], betaG2[0]}, nil
}

// Prepared reports whether the file has the Lagrange form of its powers.
func (f *File) Prepared() bool { return f.sections[lagrangeSection] != nil }

// Lagrange reads a prepared file's Lagrange form for a domain of size n. The points are in the
// subgroup; the caller must check that they fit the powers.
func (r Reader[G1, G2]) Lagrange(f *File, n int) ([]G1, error) {
	return readPoints(f, r.G1, lagrangeSection, n-1, n) // after those for 1, 2, 4, ..., n/2
}

func readPoints[P comparable](f *File, group points.Group[P], section uint32, first, count int) ([]P, error) {
	size := int64(group.Size())
	data, err := read(f.sections[section], int64(first)*size, int64(count)*size)
	if err != nil {
		return nil, err
	}
	list, err := group.Decode(data, count)
	if err != nil {
		return nil, damaged("section %d: %w", section, err)
	}
	return list, nil
}
