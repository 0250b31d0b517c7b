package curves

import (
	"io"
	"math/big"
	"math/bits"

	"github.com/consensys/gnark-crypto/ecc"
)

// A PtauCurve is a curve for which snarkjs has Powers of Tau files. Only these curves have setups that are not
// throwaway.
type PtauCurve interface {
	Curve

	// InG1 and InG2 compute with lists of points of one group.
	InG1() Arithmetic
	InG2() Arithmetic

	// RootExponent returns the k for which snarkjs's root of unity for a domain is the k-th power of gnark's. It is
	// odd, and 1 on BN254.
	RootExponent(domain int) uint32
	// SameRatio reports whether each point of each list is the point before it times one and the same number.
	// It needs a list in each group, and two points at least in each list.
	SameRatio(lists ...Points) bool
	// IsLagrangeForm reports whether [Arithmetic.ToLagrange] would give lagrange, at the cost of two
	// multi-exponentiations. Both lists must be in the subgroup of prime order: a part of small order would
	// often vanish from the random sums that it compares.
	IsLagrangeForm(lagrange, powers Points) bool
	// SRSOfPowers returns the reference string with these points. It takes two powers in G2.
	SRSOfPowers(powers Powers, lagrange Points) SRS

	// NewPhase2 returns an empty state of a ceremony, for the caller to fill.
	NewPhase2(hasCommitment bool) Phase2
	// DrawSecrets returns fresh secrets, and sets their proofs in a state that has its Previous already.
	DrawSecrets(next Phase2) Secrets
	// BeaconSecrets returns the last contribution of a ceremony, which anyone can compute from a public random value.
	BeaconSecrets(last Phase2, lastHash, beacon []byte) Secrets
	// VerifyContribution checks that next follows from previous. It leaves the subgroups to the caller.
	VerifyContribution(previous, next Phase2) error

	// multiExp returns the sum of each point times its factor.
	multiExp(list Points, factors []*big.Int) Point
	// rootOfUnity returns the number whose powers are gnark's domain of the given size.
	rootOfUnity(size int) *big.Int
}

// beaconPurpose is hashed with the beacon. It is the text that gnark's Seal uses, so both give the same keys.
const beaconPurpose = "Groth16 MPC Setup - Phase2"

// must returns the result of a call of gnark-crypto that fails only on a bug in its caller, such as two lists of
// different lengths.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// AllWithPtau returns the curves for which snarkjs has Powers of Tau files.
func AllWithPtau() []PtauCurve { return []PtauCurve{bn254Curve{}, bls12381Curve{}} }

// WithPtau returns the curve with an ID, or false if it has no Powers of Tau files.
func WithPtau(id ecc.ID) (PtauCurve, bool) { return find(AllWithPtau(), id) }

// Powers holds the result of a Powers of Tau ceremony, which had the secrets τ, α and β. Each point is a
// multiple of its group's generator, and each list starts at i = 0. PLONK needs only TauG1 and TauG2.
type Powers struct {
	TauG1, TauG2 Points // τ^i
	AlphaTauG1   Points // α·τ^i
	BetaTauG1    Points // β·τ^i
	BetaG2       Point  // β
}

// Lagrange holds the lists of [Powers] in Lagrange form, for one domain. In place of τ^i they have the value at τ
// of the polynomial that is 1 at element i of the domain, and 0 at the others. So point i stands for row i.
type Lagrange struct {
	TauG1, TauG2, AlphaTauG1, BetaTauG1 Points
}

// A Phase2 is a view of one state of a Groth16 circuit's own ceremony. Each contribution multiplies δ by a
// secret, and divides the points of both lists by it.
type Phase2 struct {
	DeltaG1, DeltaG2 Point
	Wires            Points  // in G1, one for each private wire that is not committed; the K of the proving key
	Quotient         Points  // in G1; the Z of the proving key
	Previous         *[]byte // the hash of the state before
	Proof            SecretProof
	Sigma            *Sigma // nil unless the circuit has a commitment

	// Gnark is the mpcsetup.Phase2 that the other fields point into.
	Gnark io.WriterTo
}

// Sigma is the part of a [Phase2] that belongs to a commitment. Each contribution multiplies σ by a secret of its
// own, and the points of the list too.
type Sigma struct {
	G2    Point
	Wires Points // in G1, σ times the point of each committed wire
	Proof SecretProof
}

// A SecretProof shows that the last party knew its secret. It is written as two compressed points, with no counts.
type SecretProof interface {
	io.ReaderFrom
	io.WriterTo
}

// Secrets are the factors of one contribution. Sigma is nil unless the circuit has a commitment.
type Secrets struct {
	Delta, Sigma *big.Int
}

// PlaceInQuotient returns the place that the point for x^i has in the Quotient of a [Phase2], for a domain of the
// given size. gnark's prover wants the bits of i in reverse: in a domain of 8, i = 001 has place 100.
func PlaceInQuotient(i, domain int) int {
	unusedBits := bits.UintSize - bits.TrailingZeros(uint(domain))
	return int(bits.Reverse(uint(i)) >> unusedBits)
}
