package curves

import (
	"math/big"
	"slices"
	"unsafe"
)

// A Point is a place that holds a point of G1 or G2, such as a field of one of gnark's keys.
type Point interface {
	// Set copies the point that another place holds.
	Set(Point)
	Equal(Point) bool
	IsInfinity() bool
	IsOnCurve() bool
	// IsInSubgroup reports whether the point is in the curve's subgroup of prime order.
	IsInSubgroup() bool
	// Plus and Times return a sum and a multiple, each in a new place. Times needs a point of the subgroup.
	Plus(Point) Point
	Times(*big.Int) Point
	// Marshal returns x and then y. Each is its coefficients from the highest down, in big-endian bytes.
	Marshal() []byte
	// Unmarshal sets the point from such bytes, and only then checks that it is in the subgroup of prime order.
	Unmarshal([]byte) error
}

// Points is a place that holds a slice of points of one group.
type Points interface {
	// Set makes this place hold the same slice as another. No point is copied.
	Set(Points)
	Len() int
	At(i int) Point
	Slice(from, to int) Points
	Contains(Point) bool

	// isOnCurve is At(i).IsOnCurve() in one call, for the millions of points of a key.
	isOnCurve(i int) bool
	// gnarkSlice returns the slice itself, such as a []bn254.G1Affine.
	gnarkSlice() any
	// limbs returns the memory of all the points.
	limbs() []uint64
}

// affine is a pointer to P, which is gnark-crypto's G1Affine or G2Affine of some curve.
type affine[P any] interface {
	*P
	IsInfinity() bool
	IsOnCurve() bool
	IsInSubGroup() bool
	Add(a, b *P) *P
	ScalarMultiplication(*P, *big.Int) *P
	Marshal() []byte
	Unmarshal([]byte) error
}

// pointAt returns the place of one of gnark's points.
func pointAt[P comparable, PP affine[P]](p *P) Point { return point[P, PP]{p} }

type point[P comparable, PP affine[P]] struct{ at *P }

func (p point[P, PP]) Set(other Point)             { *p.at = *other.(point[P, PP]).at }
func (p point[P, PP]) Equal(other Point) bool      { return *p.at == *other.(point[P, PP]).at }
func (p point[P, PP]) IsInfinity() bool            { return PP(p.at).IsInfinity() }
func (p point[P, PP]) IsOnCurve() bool             { return PP(p.at).IsOnCurve() }
func (p point[P, PP]) Marshal() []byte             { return PP(p.at).Marshal() }
func (p point[P, PP]) Unmarshal(data []byte) error { return PP(p.at).Unmarshal(data) }
func (p point[P, PP]) IsInSubgroup() bool          { return PP(p.at).IsInSubGroup() }

func (p point[P, PP]) Plus(other Point) Point {
	return point[P, PP]{PP(new(P)).Add(p.at, other.(point[P, PP]).at)}
}

func (p point[P, PP]) Times(k *big.Int) Point {
	return point[P, PP]{PP(new(P)).ScalarMultiplication(p.at, k)}
}

// pointsAt returns the place of a slice of gnark's points.
func pointsAt[P comparable, PP affine[P]](list *[]P) Points { return points[P, PP]{list} }

// sliceOf returns the slice of gnark's points that a place holds.
func sliceOf[P any](list Points) []P { return list.gnarkSlice().([]P) }

type points[P comparable, PP affine[P]] struct{ at *[]P }

func (l points[P, PP]) Set(other Points) { *l.at = sliceOf[P](other) }
func (l points[P, PP]) Len() int         { return len(*l.at) }
func (l points[P, PP]) At(i int) Point   { return point[P, PP]{&(*l.at)[i]} }
func (l points[P, PP]) gnarkSlice() any  { return *l.at }

func (l points[P, PP]) isOnCurve(i int) bool { return PP(&(*l.at)[i]).IsOnCurve() }

func (l points[P, PP]) Slice(from, to int) Points {
	// The capacity ends with the part, so that an append by gnark cannot overwrite the points that follow.
	part := (*l.at)[from:to:to]
	return points[P, PP]{&part}
}

func (l points[P, PP]) Contains(p Point) bool { return slices.Contains(*l.at, *p.(point[P, PP]).at) }

// limbs relies on an affine point being nothing but the limbs of its coordinates. That makes a key of a gigabyte
// readable in one pass, with no call for each coordinate.
func (l points[P, PP]) limbs() []uint64 {
	first := unsafe.SliceData(*l.at)
	limbsPerPoint := int(unsafe.Sizeof(*first)) / limbBytes
	return unsafe.Slice((*uint64)(unsafe.Pointer(first)), l.Len()*limbsPerPoint)
}
