package curves

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
)

// A Multiple is one point times a coefficient, as a term of a sum.
type Multiple struct {
	Magnitude uint32 // the index of the coefficient's absolute value
	Negative  bool   // the coefficient's sign
	List      uint8  // which list of points the point is in
	Index     uint32 // the place of the point in that list
}

// Sums describes many sums of multiples of points. It holds no point, so it serves both groups.
type Sums struct {
	magnitudes []*big.Int
	// terms holds one sum after the other, each in the order of its magnitudes. Sum i starts at starts[i].
	terms  []Multiple
	starts []int
}

// NewSums collects count sums. terms gives each term with the number of its sum, in any order, and runs twice.
func NewSums(count int, magnitudes []*big.Int, terms iter.Seq2[int, Multiple]) *Sums {
	starts := make([]int, count+1)
	for sum := range terms {
		starts[sum+1]++
	}
	for sum := range count {
		starts[sum+1] += starts[sum]
	}
	s := &Sums{magnitudes: magnitudes, terms: make([]Multiple, starts[count]), starts: starts}
	next := slices.Clone(starts)
	for sum, term := range terms {
		s.terms[next[sum]] = term
		next[sum]++
	}
	for sum := range count {
		slices.SortFunc(s.termsOf(sum), func(a, b Multiple) int { return cmp.Compare(a.Magnitude, b.Magnitude) })
	}
	return s
}

// Len returns the number of sums.
func (s *Sums) Len() int { return len(s.starts) - 1 }

func (s *Sums) termsOf(sum int) []Multiple { return s.terms[s.starts[sum]:s.starts[sum+1]] }

// bundles gives the terms of a sum that share a magnitude, with that magnitude. Each such bundle takes only one
// multiplication: 5·P - 5·Q + 7·R is 5·(P - Q) + 7·R.
func (s *Sums) bundles(sum int) iter.Seq2[*big.Int, []Multiple] {
	return func(yield func(*big.Int, []Multiple) bool) {
		for rest := s.termsOf(sum); len(rest) > 0; {
			size := 1
			for size < len(rest) && rest[size].Magnitude == rest[0].Magnitude {
				size++
			}
			if !yield(s.magnitudes[rest[0].Magnitude], rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// Work returns the work of [Arithmetic.Sum] in G1.
func (s *Sums) Work() int64 {
	var total int64
	for sum := range s.Len() {
		work, _ := s.plan(sum)
		total += work
	}
	return total
}

// plan returns the work of one sum, and whether a multi-exponentiation is the quicker way to multiply its bundles.
func (s *Sums) plan(sum int) (work int64, byMultiExp bool) {
	var oneByOne int64
	atOnce := int64(multiExpStartWork)
	for magnitude := range s.bundles(sum) {
		oneByOne += int64(magnitude.BitLen())
		atOnce += smallMultiExpWork
	}
	additions := int64(len(s.termsOf(sum)))
	return additions + min(oneByOne, atOnce), atOnce < oneByOne
}
