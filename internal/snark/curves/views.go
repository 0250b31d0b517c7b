package curves

import "github.com/consensys/gnark/backend/plonk"

// The proofs and keys of a circuit with lookups have one commitment. Each view reaches that part through a function
// named Commitment, which in a new object first makes room for it. So call it only for such a circuit.

// Groth16Proof is a view of a Groth16 proof. B is in G2, and the others are in G1.
type Groth16Proof struct {
	A, B, C Point

	// Commitment returns the commitment, and σ times it. A prover can find the latter only for a sum of the points
	// of committed wires, so it is a proof of knowledge of their values.
	Commitment func() (commitment, knowledge Point)
}

// Groth16VerifyingKey is a view of a Groth16 verifying key.
type Groth16VerifyingKey struct {
	AlphaG1                  Point
	BetaG1, DeltaG1          Point // not needed to verify, and at infinity in a key from verification_key.json
	BetaG2, GammaG2, DeltaG2 Point
	// K is in G1, for the constant, each public wire, and the challenge of a commitment. snarkjs calls it IC.
	K Points

	// Commitment returns some point G of G2, and -σ times it.
	Commitment func() (g, minusSigmaG Point)

	// Precompute derives the pairing of α and β. Call it once the points are set.
	Precompute func() error
}

// Groth16ProvingKey is a view of a Groth16 proving key.
type Groth16ProvingKey struct {
	AlphaG1, BetaG1, DeltaG1 Point
	BetaG2, DeltaG2          Point
	// These have a point for each wire, except that they leave out the points at infinity.
	AG1, BG1, BG2 Points
	K             Points // in G1, for each private wire that is not committed
	Z             Points // in G1, one fewer than the size of the domain

	// Commitment returns the point in G1 of each committed wire, and σ times each of those.
	Commitment func() (basis, sigmaBasis Points)

	// InfinityA and InfinityB say which wires are left out of AG1, and which out of BG1 and BG2.
	InfinityA, InfinityB Omissions

	// SetDomain computes the tables of the FFT.
	SetDomain func(size uint64)
}

// Omissions is a view of the flags that say, for each wire, whether a list of points leaves it out.
type Omissions struct {
	flags *[]bool
	count *uint64
}

// Get returns the flags.
func (o Omissions) Get() []bool { return *o.flags }

// Set keeps the flags, and returns how many wires are not left out.
func (o Omissions) Set(flags []bool) (kept int) {
	for _, isOmitted := range flags {
		if !isOmitted {
			kept++
		}
	}
	*o.flags = flags
	*o.count = uint64(len(flags) - kept)
	return kept
}

// PLONKProof is a view of a PLONK proof. All its points are in G1. ζ is the place where the verifier asks for
// the values of the polynomials, and ω generates the domain.
type PLONKProof struct {
	L, R, O    Point // commit to the values in the three slots of the gates
	Z          Point // commits to the grand product, which shows that copies of a wire agree
	H1, H2, H3 Point // commit to the three parts of the quotient

	// Evaluations returns the values at ζ. In a new proof it first makes room for count of them.
	Evaluations func(count int) []Scalar
	Opening     Point // proves all of those values

	ShiftedEvaluation Scalar // the value of Z at ζω
	ShiftedOpening    Point  // proves that value

	// Commitment returns the commitment to the committed wires. With it, the value of Qcp is one more evaluation.
	Commitment func() Point
}

// PLONKVerifyingKey is a view of a PLONK verifying key.
type PLONKVerifyingKey struct {
	Size   *uint64 // of the domain; SetDomain sets it
	Public *uint64 // the number of public values

	Ql, Qr, Qm, Qo, Qk Point // in G1; commit to the coefficients of the gates, which are called selectors
	S1, S2, S3         Point // in G1; commit to the permutation that links the copies of each wire

	GeneratorG1, GeneratorG2, TauG2 Point

	// Commitment returns the commitment to the selector that marks the gates of committed wires, and the number of
	// the challenge's gate, counted from after those of the public values.
	Commitment func() (qcp Point, challengeGate *uint64)

	// SetDomain sets the size and all that follows from it. It fails if the curve has no such domain.
	SetDomain func(size uint64) error
	// Precompute derives the pairing lines of the two points in G2. Call it once they are set: without the
	// lines, gnark accepts any opening.
	Precompute func()
}

// PLONKProvingKey is a view of a PLONK proving key.
type PLONKProvingKey struct {
	Powers, Lagrange Points // in G1; the two forms of an [SRS]

	// SetVerifyingKey links the key to its verifying key, which the prover reads too.
	SetVerifyingKey func(plonk.VerifyingKey)
}

// only returns the one element of a list that gnark has for commitments. It adds that to an empty list.
func only[T any](list *[]T) *T {
	if len(*list) == 0 {
		*list = make([]T, 1)
	}
	return &(*list)[0]
}

// A Scalar is a pointer to an element of a curve's scalar field. Its bytes are big-endian.
type Scalar interface {
	Marshal() []byte
	SetBytesCanonical([]byte) error
}

// scalarsAt returns a function for [PLONKProof.Evaluations].
func scalarsAt[F any, PF interface {
	*F
	Scalar
}](list *[]F) func(count int) []Scalar {
	return func(count int) []Scalar {
		if *list == nil {
			*list = make([]F, count)
		}
		scalars := make([]Scalar, count)
		for i := range scalars {
			scalars[i] = PF(&(*list)[i])
		}
		return scalars
	}
}
