package curves

import (
	"io"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/constraint"
)

// A PtauCurve is a curve for which snarkjs has Powers of Tau files. Only these curves have setups that are not
// throwaway.
type PtauCurve interface {
	Curve

	// SameRatio reports whether each point of each list is the point before it times one and the same number.
	// It needs a list in each group, and two points at least in each list.
	SameRatio(lists ...Points) bool
	// ToLagrange converts powers of τ in G1 to the Lagrange form, for the domain with as many elements.
	ToLagrange(powers Points) (Points, error)
	// IsLagrangeForm reports whether ToLagrange would give lagrange, at a small part of its cost.
	IsLagrangeForm(lagrange, powers Points) (bool, error)
	// SRSOfPowers returns the reference string with these points. It takes two powers in G2.
	SRSOfPowers(powers Powers, lagrange Points) SRS

	// StartPhase2 returns the state of an R1CS's ceremony before any contribution.
	StartPhase2(system constraint.ConstraintSystem, powers Powers) (Phase2, Sealer)
	// NewPhase2 returns an empty state, to be filled from a file.
	NewPhase2() Phase2
	// Contribute returns the state after one more contribution, whose secret is fresh and is not kept.
	Contribute(previous Phase2) Phase2
	// VerifyContribution checks that next follows from previous. It leaves the subgroups to the caller.
	VerifyContribution(previous, next Phase2) error
}

// AllWithPtau returns the curves for which snarkjs has Powers of Tau files.
func AllWithPtau() []PtauCurve { return []PtauCurve{bn254Curve{}, bls12381Curve{}} }

// WithPtau returns the curve with an ID, or false if it has no Powers of Tau files.
func WithPtau(id ecc.ID) (PtauCurve, bool) { return find(AllWithPtau(), id) }

// HasDomainsOfSnarkjs reports whether gnark and snarkjs order the elements of a curve's domains alike, so that
// points in Lagrange form pass from one to the other. On BLS12-381 they start from different roots of unity.
func HasDomainsOfSnarkjs(id ecc.ID) bool { return id == ecc.BN254 }

// Powers holds the result of a Powers of Tau ceremony, which had the secrets τ, α and β. Each point is a
// multiple of its group's generator, and each list starts at i = 0. PLONK needs only TauG1 and TauG2.
type Powers struct {
	TauG1, TauG2 Points // τ^i
	AlphaTauG1   Points // α·τ^i
	BetaTauG1    Points // β·τ^i
	BetaG2       Point  // β
}

// A Phase2 is a view of one state of a Groth16 circuit's own ceremony. Each contribution multiplies δ by a
// secret, and divides the points of both lists by it. No method of a [PtauCurve] changes a state that it is given.
type Phase2 struct {
	DeltaG1, DeltaG2 Point
	Wires            Points  // in G1, one for each private wire; the K of the proving key
	Quotient         Points  // in G1; the Z of the proving key
	Previous         *[]byte // the hash of the state before
	// Proof shows that the last party knew its secret. It is written as two compressed points, with no counts.
	Proof interface {
		io.ReaderFrom
		io.WriterTo
	}

	// Gnark is the mpcsetup.Phase2 that the other fields point into.
	Gnark io.WriterTo
}

// A Sealer makes the keys of a ceremony from its last state and a public random value.
type Sealer func(last Phase2, beacon []byte) (groth16.ProvingKey, groth16.VerifyingKey)
