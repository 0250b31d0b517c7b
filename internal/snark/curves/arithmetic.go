package curves

import (
	"math/big"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/progress"
)

// Arithmetic computes with long lists of points of one group, which must be in the subgroup of prime order.
// gnark-crypto adds and multiplies the points. Each method returns a new list, adds its work to a meter as it
// goes, and fails only if the meter's context ends.
type Arithmetic interface {
	// Scale multiplies each point by one factor. In G1, the work is [MultiplyWork] for each point.
	Scale(meter *progress.Meter, list Points, factor *big.Int) (Points, error)
	// Sum computes each sum, from the lists that its terms name.
	Sum(meter *progress.Meter, sums *Sums, lists ...Points) (Points, error)
	// ToLagrange converts the multiples of a point by the powers of τ to the Lagrange form, for the domain
	// with as many elements.
	ToLagrange(meter *progress.Meter, powers Points) (Points, error)
}

// jacobian is a pointer to J, which is gnark-crypto's G1Jac or G2Jac for the affine point P. Points in that form
// add without a division. The zero J is the point at infinity.
type jacobian[P, J any] interface {
	*J
	FromAffine(*P) *J
	AddMixed(*P) *J
	AddAssign(*J) *J
	SubAssign(*J) *J
	ScalarMultiplication(*J, *big.Int) *J
}

// arithmetic is the [Arithmetic] of the group whose points are P in affine form and J in Jacobian form.
type arithmetic[P comparable, J any, PP affine[P], PJ jacobian[P, J]] struct {
	curve    PtauCurve
	weight   int64 // 1 or G2Weight
	toAffine func([]J) []P
}

func newArithmetic[P comparable, J any, PP affine[P], PJ jacobian[P, J]](
	curve PtauCurve, weight int64, toAffine func([]J) []P,
) Arithmetic {
	return arithmetic[P, J, PP, PJ]{curve: curve, weight: weight, toAffine: toAffine}
}

// fill returns a list of count points. compute sets point i, which starts at infinity, and returns its work in G1.
func (a arithmetic[P, J, PP, PJ]) fill(
	meter *progress.Meter, count int, compute func(i int, result PJ) int64,
) (Points, error) {
	list := grow.Make[[]P](count, count)
	err := metered(meter, count, func(from, to int) (work int64) {
		chunk := make([]J, to-from)
		for i := range chunk {
			work += compute(from+i, &chunk[i])
		}
		copy(list[from:], a.toAffine(chunk))
		return work * a.weight
	})
	if err != nil {
		return nil, err
	}
	return pointsAt[P, PP](&list), nil
}

func (a arithmetic[P, J, PP, PJ]) Scale(meter *progress.Meter, list Points, factor *big.Int) (Points, error) {
	points := sliceOf[P](list)
	return a.fill(meter, len(points), func(i int, result PJ) int64 {
		result.ScalarMultiplication(result.FromAffine(&points[i]), factor)
		return MultiplyWork
	})
}

func (a arithmetic[P, J, PP, PJ]) Sum(meter *progress.Meter, sums *Sums, lists ...Points) (Points, error) {
	var sources [][]P
	for _, list := range lists {
		sources = append(sources, sliceOf[P](list))
	}
	return a.fill(meter, sums.Len(), func(sum int, result PJ) int64 {
		var bundles []J
		var magnitudes []*big.Int
		for magnitude, terms := range sums.bundles(sum) {
			bundles = append(bundles, a.addWithSigns(terms, sources))
			magnitudes = append(magnitudes, magnitude)
		}
		work, byMultiExp := sums.plan(sum)
		if byMultiExp {
			affine := a.toAffine(bundles)
			total := a.curve.multiExp(pointsAt[P, PP](&affine), magnitudes)
			result.FromAffine(total.(point[P, PP]).at)
			return work
		}
		for i, magnitude := range magnitudes {
			a.multiply(&bundles[i], magnitude)
			result.AddAssign(&bundles[i])
		}
		return work
	})
}

// addWithSigns adds up the points of some terms, each with its sign and without its magnitude.
func (arithmetic[P, J, PP, PJ]) addWithSigns(terms []Multiple, sources [][]P) J {
	var plus, minus J
	for _, term := range terms {
		side := PJ(&plus)
		if term.Negative {
			side = &minus
		}
		side.AddMixed(&sources[term.List][term.Index])
	}
	return *PJ(&plus).SubAssign(&minus)
}

// multiply multiplies a point in place by a factor that is not negative, and reports whether that took any work.
func (arithmetic[P, J, PP, PJ]) multiply(p PJ, factor *big.Int) bool {
	if factor.BitLen() == 1 { // the factor is 1
		return false
	}
	p.ScalarMultiplication(p, factor)
	return true
}
