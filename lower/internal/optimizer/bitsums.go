package optimizer

// This file finds linear equations among bits alone, and bitequations.go splits them. If a, b, c and d are bits,
//
//	x = a + 2b    and    x = c + 2d    give    a + 2b = c + 2d,    which splits into    a = c    and    b = d
//
// So a value that is decomposed twice ends with one set of bits, and bits that are packed and unpacked again are the
// same bits. The parts replace the second row. That is sound because the first row stays, and given the first, the
// second says the same as the equation.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// maxBitSum is the most terms in a row that splitBitSums works with. That is room for several whole decompositions.
const maxBitSum = 2048

// A packing is a linear row, sorted into its bits (with its constant) and its other wires.
type packing struct{ bits, others combination }

// A bitSumFinder is the state of one splitBitSums.
type bitSumFinder struct {
	*state
	isProvenBit []bool // unlike state.isBit, this is never wrong

	// asBits gives some other wires as sums of bits, from rows such as x = a + 2b.
	asBits map[wire]combination
	// byOthers holds rows such as x + y = a + 2b, by the ratiosKey of their other wires.
	byOthers map[uint64]packing
	// isDone marks the rows that must not be looked at again. Most are those in the two maps, which other rows are
	// rewritten by. If one of those were rewritten in turn, it would cancel itself out.
	isDone map[rowID]bool

	todo   []rowID
	isTodo []bool // for the rows that there were at the start; those added since are all done

	halvings map[field.Value]int // e for 1/2^e and for -1/2^e
}

func (s *state) splitBitSums() {
	f := &bitSumFinder{
		state:       s,
		isProvenBit: s.inferBits(func(rowID) {}),
		asBits:      map[wire]combination{},
		byOthers:    map[uint64]packing{},
		isDone:      map[rowID]bool{},
		isTodo:      make([]bool, len(s.rows)),
	}
	for id, r := range s.live {
		if slices.ContainsFunc(r.terms, func(t r1cs.Term) bool { return f.isProvenBit[t.Wire] }) {
			f.schedule(id)
		}
	}
	for next := 0; next < len(f.todo) && s.proceed(1); next++ {
		id := f.todo[next]
		f.isTodo[id] = false
		f.visit(id)
	}
}

// schedule lists a linear row once, however many of its wires turn out to be sums of bits meanwhile.
func (f *bitSumFinder) schedule(id rowID) {
	r := &f.rows[id]
	if f.isDone[id] || f.isTodo[id] || r.dead || r.pinned || !r.isLinear() || len(r.terms) > maxBitSum {
		return
	}
	f.todo = append(f.todo, id)
	f.isTodo[id] = true
}

func (f *bitSumFinder) visit(id rowID) {
	p, fits := f.packingOf(f.rows[id].terms)
	if !fits {
		return
	}
	switch len(p.others) {
	case 0:
		f.splitEquation(id, p.bits)
	case 1:
		// k*x + bits = 0 gives x = bits * (-1/k).
		x := p.others[0]
		f.asBits[x.Wire] = f.appendScaled(nil, p.bits, f.pool.Div(field.MinusOne, x.Coeff))
		f.isDone[id] = true
		f.rowsWith(x.Wire, f.schedule)
	default:
		f.subtractTwin(id, p)
	}
}

// packingOf sorts the terms of a linear row, with each wire that is a known sum of bits replaced by that sum.
func (f *bitSumFinder) packingOf(terms combination) (p packing, fits bool) {
	p.bits = make(combination, 0, len(terms))
	for _, t := range terms {
		bits, isKnown := f.asBits[t.Wire]
		switch {
		case isKnown:
			p.bits = f.appendScaled(p.bits, bits, t.Coeff)
		case t.Wire == r1cs.One || f.isProvenBit[t.Wire]:
			p.bits = append(p.bits, t)
		default:
			p.others = append(p.others, t)
		}
		if len(p.bits)+len(p.others) > maxBitSum {
			return packing{}, false
		}
	}
	p.bits = r1cs.Normalize(f.pool, p.bits)
	return p, true
}

// subtractTwin looks for an earlier row with the same other wires, up to scale. Subtracting that leaves only bits.
func (f *bitSumFinder) subtractTwin(id rowID, p packing) {
	key := f.ratiosKey(p.others)
	twin, isSeen := f.byOthers[key]
	if !isSeen {
		f.byOthers[key] = p
		f.isDone[id] = true
		return
	}
	if scale, _, matches := f.affine(twin.others, p.others); matches {
		f.splitEquation(id, f.sum(scaled{p.bits, field.One}, scaled{twin.bits, f.pool.Neg(scale)}))
	}
}
