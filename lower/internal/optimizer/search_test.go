package optimizer

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/lower/internal/gates"
)

// butterflies has the shape of a number-theoretic transform, whose results are squared.
func butterflies(t *testing.T, layers int) *workshop {
	n := 1 << layers
	w, layer := newWorkshop(t, 1, n, n)
	for range layers {
		var next []wire
		for i := range n / 2 {
			twiddle := w.large()
			for _, k := range []field.Value{twiddle, w.Pool.Neg(twiddle)} {
				next = append(next, w.sum(append(r1cs.Alone(layer[i]), r1cs.Term{Coeff: k, Wire: layer[i+n/2]})))
			}
		}
		layer = next
	}
	w.publishSquares(layer)
	return w
}

// denseLayers has layers of the given widths, in which each wire is a sum of all the layer before.
func denseLayers(t *testing.T, widths ...int) *workshop {
	w, layer := newWorkshop(t, 1, widths[len(widths)-1], widths[0])
	for _, width := range widths[1:] {
		var next []wire
		for range width {
			next = append(next, w.sum(w.weighted(layer...)))
		}
		layer = next
	}
	w.publishSquares(layer)
	return w
}

// sharedSum uses one sum in many products.
func sharedSum(t *testing.T, terms, uses int) *workshop {
	w, inputs := newWorkshop(t, 1, 1, terms)
	sum, product := w.sum(w.weighted(inputs...)), inputs[0]
	for range uses {
		product = w.product(w.plain(product, r1cs.One), r1cs.Alone(sum))
	}
	w.publish(product)
	return w
}

// sumsInProducts has n sums of the same inputs, and uses each in four products.
func sumsInProducts(t *testing.T, n, terms int) *workshop {
	w, inputs := newWorkshop(t, 1, 1, terms+1)
	product := inputs[terms]
	for range n {
		sum := w.sum(w.weighted(inputs[:terms]...))
		for range 4 {
			product = w.product(r1cs.Alone(sum), w.plain(product, r1cs.One))
		}
	}
	w.publish(product)
	return w
}

// maskedBits adds a bit to three inputs. To eliminate the bit would put those into B.
func maskedBits(t *testing.T, n int) *workshop {
	w, inputs := newWorkshop(t, 1, n, 3*n)
	for three := range slices.Chunk(inputs, 3) {
		w.publish(w.sum(w.plain(append(three, w.bit())...)))
	}
	return w
}

// The first revision stands for a compiler that removes every row that it can.
func TestEliminationStopsWhereItNoLongerPays(t *testing.T) {
	for name, w := range map[string]*workshop{
		"butterflies": butterflies(t, 8),
		"funnel":      denseLayers(t, 2000, 4),
		"bottleneck":  denseLayers(t, 100, 2, 100),
		"shared sum":  sharedSum(t, 100, 150),
		"masked bits": maskedBits(t, 750),
	} {
		t.Run(name, func(t *testing.T) {
			rows := w.optimize(t, Options{Level: 2})
			require.Equal(t, w.Wires-w.Len(), rows.Wires-rows.Len(), "each row that goes takes one wire")
			w.requireNoSlower(t, rows, w.optimize(t, Options{Level: 1}))
			fewest := w.optimize(t, Options{Level: 2, Revision: revision.First})
			require.Greater(t, rows.Len(), fewest.Len())
			require.Less(t, w.time(rows), w.time(fewest)*9/10)
		})
	}
}

func TestTransformOfAThousandPointsStaysSparse(t *testing.T) {
	w := butterflies(t, 10)
	rows := w.optimize(t, Options{Level: 2})
	require.LessOrEqual(t, rows.Len(), 4096)
	require.LessOrEqual(t, rows.Nonzeros(), 300_000)
	require.Less(t, w.time(rows), w.time(w.optimize(t, Options{Level: 1})))
}

// The first eliminations in a dense layer lose, and only all of them together gain.
func TestDenseLayersAreMerged(t *testing.T) {
	const width = 32
	require.Equal(t, width, denseLayers(t, width, width, width, width).optimize(t, Options{Level: 2}).Len())
}

// Each sum brings 5 rows, and one of those can go at a loss.
func TestLossesAreTakenOnlyToHalveTheDomain(t *testing.T) {
	const terms, bindingRows = 100, 1 + 1 + 101
	justAbove := sumsInProducts(t, 800, terms)
	require.Equal(t, 4096, justAbove.optimize(t, Options{Level: 2}).Len()+bindingRows)
	require.Equal(t, 5*800, justAbove.optimize(t, Options{Level: 2, KeepInputs: true}).Len(), "a gadget has no domain")
	outOfReach := sumsInProducts(t, 700, terms)
	require.Equal(t, 5*700, outOfReach.optimize(t, Options{Level: 2}).Len())
}

// To eliminate all the bits would still be faster than to eliminate none, since the domain halves. But 20 are enough.
func TestHalvedDomainExcusesNoFurtherLosses(t *testing.T) {
	const n, bindingRows = 200, 1 + 4*200
	w := maskedBits(t, n)
	for w.Len()+bindingRows-n < 4096+20 { // n rows are copies
		w.root()
	}
	rows := w.optimize(t, Options{Level: 2}).Len() + bindingRows
	require.LessOrEqual(t, rows, 4096)
	require.Greater(t, rows, 4096-n/2)
}

// randomCircuit has a few layers, each of which repeats one small pattern on wires of the earlier ones.
func randomCircuit(t *testing.T, seed uint64) *workshop {
	const width = 200
	w, earlier := newWorkshop(t, seed, width, width<<(seed%3))
	for range 2 + w.rng.IntN(5) {
		pattern, terms, isWeighted := w.rng.IntN(7), 1<<w.rng.IntN(6), w.rng.IntN(2) == 0
		recent := earlier[len(earlier)-width>>w.rng.IntN(3):]
		if w.rng.IntN(3) == 0 {
			recent = earlier
		}
		pick := func() wire { return recent[w.rng.IntN(len(recent))] }
		someSum := func() combination {
			var wires []wire
			for range terms {
				wires = append(wires, pick())
			}
			if isWeighted {
				return w.weighted(wires...)
			}
			return w.plain(wires...)
		}
		x, y := pick(), pick()
		for range width {
			earlier = append(earlier, []func() wire{
				func() wire { return w.sum(someSum()) },
				func() wire { return w.sum(w.plain(earlier[len(earlier)-1], pick())) },
				func() wire { return w.sum(w.plain(w.bit(), w.bit(), pick())) },
				w.bit,
				func() wire { return w.square(pick()) },
				func() wire { return w.product(someSum(), r1cs.Alone(pick())) },
				func() wire { return w.product(w.weighted(x, r1cs.One), w.weighted(y, r1cs.One)) },
			}[pattern]())
		}
	}
	w.publishSquares(earlier[len(earlier)-width:])
	return w
}

func TestLevelTwoIsNoSlowerOnRandomCircuits(t *testing.T) {
	for seed := range uint64(trials(10)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := randomCircuit(t, seed)
			rows, copiesOnly := w.optimize(t, Options{Level: 2}), w.optimize(t, Options{Level: 1})
			w.requireNoSlower(t, rows, copiesOnly)
			w.requireNoSlower(t, rows, w.optimize(t, Options{Level: 2, Revision: revision.First}))
			forGates := w.optimize(t, Options{Level: 2, Gates: true})
			gatesBefore := gates.Lower(copiesOnly, revision.Latest).Size()
			require.LessOrEqual(t, gates.Lower(forGates, revision.Latest).Size(), gatesBefore*101/100)
		})
	}
}
