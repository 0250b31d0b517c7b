package optimizer

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// maxBitSum bounds the sums of bits that splitBitSums works with.
const maxBitSum = 2048

// A packing is a linear row, split into its bits (with its constant) and its other wires.
type packing struct{ bits, others combination }

// splitBitSums finds linear equations among bits alone, and splits those that hold over the integers
// by their weights. So a value that is decomposed twice has one set of bits, and bits that are
// packed and unpacked again are the same bits.
func (s *state) splitBitSums() {
	f := &bitSumFinder{state: s, isBit: s.inferBits(func(rowID) {}), values: map[wire]combination{}, byOthers: map[uint64]packing{}, used: map[rowID]bool{}}
	f.waiting = make([]bool, len(s.rows))
	for id, r := range s.live {
		if slices.ContainsFunc(r.terms, func(t r1cs.Term) bool { return f.isBit[t.Wire] }) {
			f.schedule(id)
		}
	}
	for next := 0; next < len(f.todo) && s.proceed(1); next++ {
		id := f.todo[next]
		f.waiting[id] = false
		f.visit(id)
	}
}

// schedule lists a row once, however many of its wires turn out to be sums of bits meanwhile.
func (f *bitSumFinder) schedule(id rowID) {
	if r := &f.rows[id]; !f.used[id] && !f.waiting[id] && !r.dead && r.isLinear() && !r.pinned && len(r.terms) <= maxBitSum {
		f.todo, f.waiting[id] = append(f.todo, id), true
	}
}

type bitSumFinder struct {
	*state
	isBit []bool
	// values gives some other wires as sums of bits.
	values   map[wire]combination
	byOthers map[uint64]packing
	// used holds the rows that others have been reduced by, which must therefore stay.
	used      map[rowID]bool
	todo      []rowID
	waiting   []bool // the rows in todo; those added since are all used
	exponents map[field.Value]int
}

func (f *bitSumFinder) visit(id rowID) {
	var p packing
	for _, t := range f.rows[id].terms {
		if value, known := f.values[t.Wire]; known {
			p.bits = f.appendScaled(p.bits, value, t.Coeff)
		} else if t.Wire == r1cs.One || f.isBit[t.Wire] {
			p.bits = append(p.bits, t)
		} else {
			p.others = append(p.others, t)
		}
		if len(p.bits)+len(p.others) > maxBitSum {
			return
		}
	}
	p.bits = r1cs.Normalize(f.pool, p.bits)
	switch len(p.others) {
	case 0:
		f.splitEquation(id, p.bits)
	case 1:
		t := p.others[0]
		f.values[t.Wire], f.used[id] = f.appendScaled(nil, p.bits, f.pool.Div(field.MinusOne, t.Coeff)), true
		f.rowsWith(t.Wire, f.schedule)
	default:
		key := f.ratiosKey(p.others)
		twin, seen := f.byOthers[key]
		if !seen {
			f.byOthers[key], f.used[id] = p, true
		} else if scale, _, ok := f.affine(twin.others, p.others); ok {
			f.splitEquation(id, f.sum(scaled{p.bits, field.One}, scaled{twin.bits, f.pool.Neg(scale)}))
		}
	}
}

// A weighted bit is a term whose coefficient is read as an integer.
type weighted struct {
	wire   wire
	weight *big.Int
}

// splitEquation replaces a row by the parts of equation, which it is equivalent to given the used
// rows, if there are several.
func (f *bitSumFinder) splitEquation(id rowID, equation combination) {
	if _, constant := equation.Constant(); constant {
		f.replace(id, r1cs.Row{C: equation})
		f.used[id] = true
		return
	}
	target, terms := f.asIntegers(equation)
	low, high := bounds(terms)
	// The sum is congruent to the target, and equal to it if no other such value is in its range.
	if !reduceInto(target, f.pool.Prime(), low, high) {
		return
	}
	slices.SortStableFunc(terms, func(a, b weighted) int { return int(a.weight.TrailingZeroBits()) - int(b.weight.TrailingZeroBits()) })
	var parts []combination
	low, high = new(big.Int), new(big.Int)
	for first, i := 0, 0; i < len(terms); i++ {
		extend(low, high, terms[i].weight)
		// All later weights are multiples of a power of two, which fixes these terms modulo it.
		value := new(big.Int).Set(target)
		if i+1 < len(terms) && !reduceInto(value, new(big.Int).Lsh(big.NewInt(1), terms[i+1].weight.TrailingZeroBits()), low, high) {
			continue
		}
		if value.Cmp(low) < 0 || value.Cmp(high) > 0 {
			f.contradict(id)
			return
		}
		parts = append(parts, f.equations(terms[first:i+1], value, low, high)...)
		target.Sub(target, value)
		first, low, high = i+1, new(big.Int), new(big.Int)
	}
	if len(parts) > 1 {
		for _, part := range parts {
			f.addLinear(id, part)
			f.used[rowID(len(f.rows)-1)] = true
		}
		f.drop(id)
	}
}

// equations says that terms add up to value. At either end of their range that fixes every bit.
func (f *bitSumFinder) equations(terms []weighted, value, low, high *big.Int) (parts []combination) {
	if atHigh := value.Cmp(high) == 0; atHigh || value.Cmp(low) == 0 {
		for _, t := range terms {
			part := combination{{Coeff: field.One, Wire: t.wire}}
			if atHigh == (t.weight.Sign() > 0) {
				part = append(constantTerm(field.MinusOne), part...)
			}
			parts = append(parts, part)
		}
		return parts
	}
	unit := new(big.Int).Lsh(big.NewInt(1), terms[0].weight.TrailingZeroBits())
	if new(big.Int).Rem(value, unit).Sign() != 0 {
		unit.SetInt64(1)
	}
	part := constantTerm(f.pool.Neg(f.pool.FromBig(new(big.Int).Quo(value, unit))))
	for _, t := range terms {
		part = append(part, r1cs.Term{Coeff: f.pool.FromBig(new(big.Int).Quo(t.weight, unit)), Wire: t.wire})
	}
	return []combination{r1cs.Normalize(f.pool, part)}
}

// reduceInto changes x to the least number from low on that is congruent to it, and reports whether
// the next one is above high.
func reduceInto(x, modulus, low, high *big.Int) bool {
	x.Sub(x, low).Mod(x, modulus).Add(x, low)
	return new(big.Int).Add(x, modulus).Cmp(high) > 0
}

func bounds(terms []weighted) (low, high *big.Int) {
	low, high = new(big.Int), new(big.Int)
	for _, t := range terms {
		extend(low, high, t.weight)
	}
	return low, high
}

func extend(low, high, weight *big.Int) {
	if weight.Sign() < 0 {
		low.Add(low, weight)
	} else {
		high.Add(high, weight)
	}
}

// asIntegers scales an equation so that its least power of two weighs 1, and reads its coefficients
// as signed. Any scale would be sound; this one gives small weights for sums of bits.
func (f *bitSumFinder) asIntegers(equation combination) (target *big.Int, terms []weighted) {
	p := f.pool
	if f.exponents == nil {
		f.exponents = map[field.Value]int{}
		for e, power, half := 0, field.One, p.Inv(p.Int(2)); e < p.Bits(); e, power = e+1, p.Mul(power, half) {
			f.exponents[power], f.exponents[p.Neg(power)] = e, e
		}
	}
	constant, bits := equation.Split()
	scale, shift := p.Inv(bits[0].Coeff), 0
	for _, t := range bits {
		if ratio := p.Mul(t.Coeff, scale); !ratio.IsSmall() {
			shift = max(shift, f.exponents[ratio])
		}
	}
	scale = p.ShiftLeft(scale, p.Int(int64(shift)))
	for _, t := range bits {
		c := p.Mul(t.Coeff, scale)
		weight := p.Big(c)
		if p.IsNegative(c) {
			weight.Sub(weight, p.Prime())
		}
		terms = append(terms, weighted{t.Wire, weight})
	}
	return p.Big(p.Neg(p.Mul(constant, scale))), terms
}
