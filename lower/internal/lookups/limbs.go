package lookups

// This file replaces the bits of runs with limbs. The rows see three neighbours a, b and c of a run only as
// a + 2b + 4c, with the column of a. So the limb n takes the place of a, and b and c go, with all three own rows.
//
// It is sound because the table of n has exactly the numbers from 0 to 7, and the bits of any of those satisfy the
// rows that went and give the others the same sum. Each width has a table of its own. With one table for all, the top
// limb of a 20-bit number would pass for 16 bits where it may have 4.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// gone stands in a list of substitutes for a wire that is replaced by 0.
const gone = ^wire(0)

// replaceRuns cuts each run into limbs as widths says, and commits the result.
func (e *editor) replaceRuns(runs []run, widths widthPlan) {
	substitutes := make([]wire, e.rows.Wires)
	for w := range substitutes {
		substitutes[w] = wire(w)
	}
	isDropped := make([]bool, e.rows.Len())
	tables := map[int]int{} // by width
	for _, rest := range runs {
		for len(rest) > 0 {
			width := widths(len(rest))
			bits := rest[:width]
			rest = rest[width:]
			if width == 1 {
				continue
			}
			if _, exists := tables[width]; !exists {
				tables[width] = e.addTable(lookup.Table{Width: 1, Bits: width})
			}
			limb := e.addLimb(bits, substitutes)
			e.addQuery(tables[width], limb, e.rows.Origin(bits[0].ownRow))
			for _, bit := range bits {
				isDropped[bit.ownRow] = true
			}
		}
	}

	var sides [3]combination // reused from row to row
	for i := range e.rows.Len() {
		if isDropped[i] {
			continue
		}
		for k, side := range sidesOf(e.rows.Row(i)) {
			sides[k] = sides[k][:0]
			for _, t := range side {
				if t.Wire = substitutes[t.Wire]; t.Wire != gone {
					sides[k] = append(sides[k], t)
				}
			}
			sides[k] = r1cs.Normalize(e.pool, sides[k])
		}
		e.out.Append(r1cs.Row{A: sides[0], B: sides[1], C: sides[2]}, e.rows.Origin(i))
	}
	e.commit()
}

// addLimb adds the wire that stands for some bits, and notes what takes the place of each.
//
// A bit c whose column has the other sign counts in the limb as 1 - c. Since a - 2c is (a + 2*(1 - c)) - 2, it leaves
// its own coefficient behind as a constant. So it is replaced by 1, where any other is replaced by 0.
func (e *editor) addLimb(bits run, substitutes []wire) wire {
	var value combination
	weight := field.One
	for _, bit := range bits {
		if bit.isFlipped == bits[0].isFlipped {
			value = append(value, r1cs.Term{Coeff: weight, Wire: bit.wire})
			substitutes[bit.wire] = gone
		} else {
			value = append(value, r1cs.Term{Coeff: weight, Wire: r1cs.One})
			value = append(value, r1cs.Term{Coeff: e.pool.Neg(weight), Wire: bit.wire})
			substitutes[bit.wire] = r1cs.One
		}
		weight = e.pool.Add(weight, weight)
	}
	limb := e.addWire(value)
	substitutes[bits[0].wire] = limb
	return limb
}
