package curves

import (
	"context"
	"math/big"
	"sort"
	"unsafe"

	"github.com/consensys/gnark-crypto/ecc"
)

// A ZKeyCurve is a curve for which snarkjs has .zkey files, which hold Groth16 keys.
//
// For a domain of size n, ω is snarkjs's n-th root of unity and g is its 2n-th. The rows lie at the powers of ω.
// The odd points are g, g·ω, g·ω², and so on, which lie halfway between the rows.
type ZKeyCurve interface {
	PtauCurve

	// MaxDomain returns the size of the largest domain that has odd points.
	MaxDomain() int64
	// AtOddPoints takes a result of zeros, one for each odd point, and sets it to A·B - C there. A and B are the
	// polynomials that take the values of the rows' factors at the rows, and C takes those of their products.
	AtOddPoints(ctx context.Context, result []Residue, rows Factors, values []Residue) error

	// SumG1 and SumG2 add up each point times the value of its wire.
	SumG1(ctx context.Context, list WirePoints, values []Residue) (Point, error)
	SumG2(ctx context.Context, list WirePoints, values []Residue) (Point, error)

	// firstOddPoint returns g.
	firstOddPoint(domain int) *big.Int
}

// AllWithZKey returns the curves for which snarkjs has .zkey files.
func AllWithZKey() []ZKeyCurve { return []ZKeyCurve{bn254Curve{}, bls12381Curve{}} }

// WithZKey returns the curve with an ID, or false if it has no .zkey files.
func WithZKey(id ecc.ID) (ZKeyCurve, bool) { return find(AllWithZKey(), id) }

// A Residue is an element x of the scalar field of a ZKeyCurve, as gnark-crypto holds it: the limbs of x·R, the
// lowest first, where R is 2^256. That is called the Montgomery form.
type Residue [4]uint64

// IsBelow compares the limbs of two residues as numbers.
func (x Residue) IsBelow(y Residue) bool { return areReduced(x[:], y[:]) }

// elementsOf returns the same memory as a slice of F, which is a curve's fr.Element.
func elementsOf[F ~[4]uint64](list []Residue) []F {
	return unsafe.Slice((*F)(unsafe.Pointer(unsafe.SliceData(list))), len(list))
}

// Factors holds the A and B of each row of a system, and not its C.
type Factors struct {
	Terms []Term // sorted by Factor
	// Coefficients holds each coefficient x as a .zkey does, which is as the Residue of x·R.
	Coefficients []Residue
	// IsInGnarksOrder says that row i lies at the i-th power of gnark's root of unity, and not at that of ω.
	IsInGnarksOrder bool
}

// factorFrom returns the index of the first term from i on that starts a factor, or the number of terms. Goroutines
// that divide the terms at such places never add to the same sum.
func (f Factors) factorFrom(i int) int {
	if i == 0 {
		return 0
	}
	// One factor may span many chunks, and walking to its end from each would take quadratic time.
	before, rest := f.Terms[i-1], f.Terms[i:]
	return i + sort.Search(len(rest), func(k int) bool { return rest[k].Factor > before.Factor })
}

// A Term is a coefficient times a wire.
type Term struct {
	Factor      uint32 // 2i for the A of row i, and 2i+1 for its B
	Wire        uint32
	Coefficient uint32 // an index into Coefficients
}

// Row returns the number of the term's row.
func (t Term) Row() uint32 { return t.Factor / 2 }

// Side returns 0 for a term of A, and 1 for one of B.
func (t Term) Side() uint32 { return t.Factor % 2 }
