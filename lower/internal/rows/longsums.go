package rows

// This file gives a wire to a long sum that many rows would repeat. In
//
//	for (var i = 0; i < n; i++) { total += a[i]; total * a[i] === out; }
//
// row i would have i terms, and all rows together n*n/2. With a wire for the total whenever it has grown long, the
// terms, the time and the memory stay in proportion to n. A row "wire = sum" leaves the wire one value, so the same
// statements are provable.

import (
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// These numbers decide which sums get wires. Changing them needs a new revision.
const (
	// longSum is the least number of terms in a sum that gets a wire.
	longSum = 32
	// maxRepeatedTerms is how many terms the repetitions of one sum may have together. The bits of a whole felt can
	// stand in three rows, and so circuits that do not repeat much keep one row for each constraint.
	maxRepeatedTerms = 512
)

// A demand says how often a value is needed.
type demand struct {
	// uses is how often its terms are copied, into a row or into another sum.
	uses int32
	// rows is in how many rows they end up, also by way of other sums. It stops at maxRepeatedTerms + 1.
	rows int32
}

// add counts so many uses, each of which leads to so many rows.
func (d *demand) add(uses int, rows int32) {
	const maxUses = 1 << 30
	d.uses = int32(min(int64(d.uses)+int64(uses), maxUses))
	d.rows = int32(min(int64(d.rows)+int64(uses)*int64(rows), maxRepeatedTerms+1))
}

// demandsOf estimates the demand for each node of a function. It goes backwards, so that it has seen the users of a
// node before the node. A call or a return counts as one use, and the function at its other end counts for itself.
func demandsOf(f *scalar.Func) []demand {
	demands := make([]demand, len(f.Nodes))
	use := func(r scalar.Ref, uses int, rows int32) {
		if !r.IsConstant() {
			demands[r].add(uses, rows)
		}
	}
	for _, r := range f.Results {
		use(r, 1, 1)
	}
	for i := len(f.Nodes) - 1; i >= 0; i-- {
		n, onward := &f.Nodes[i], demands[i].rows
		switch {
		case isLinear(n), n.Op == scalar.IntAdd, n.Op == scalar.IntSub:
			use(n.A, 1, onward)
			use(n.B, 1, onward)
		case n.Op == scalar.BoolOr, n.Op == scalar.BoolXor: // both are in a product, and in the result beside it
			use(n.A, 1, 1+onward)
			use(n.B, 1, 1+onward)
		case n.Op == scalar.Select: // A*(B - C) + C
			use(n.A, 1, 1)
			use(n.B, 1, 1)
			use(n.C, 1, 1+onward)
		case n.Op == scalar.Index: // a row for each element
			use(n.A, int(n.C), 1)
		case n.Op == scalar.If: // a row for each constraint of both arms, so at most one for each node up to the End
			use(n.A, int(f.Nodes[n.B].B)-i, 1)
		default:
			n.EachOperand(func(r *scalar.Ref) { use(*r, 1, 1) })
		}
		if n.Op.Operands()&scalar.UsesList == 0 {
			continue
		}
		for k, r := range f.List(n) {
			if width := int(n.A); n.Op == scalar.ConstrainIn && k < width { // a row for each entry of the table
				use(r, int(n.C)/width-1, 1)
			} else {
				use(r, 1, 1)
			}
		}
	}
	return demands
}

// factorTerms returns the number of terms that a row needs for the product of x, which is none once that has a wire.
func (x expr) factorTerms() int {
	if x.product == nil || x.product.wire != noWire {
		return 0
	}
	return len(x.product.a) + len(x.product.b)
}

// setValue gives a node of the current frame its value, or a wire that equals it.
func (m *rowMaker) setValue(r scalar.Ref, x expr) {
	f := m.frame
	if len(x.terms) >= longSum || x.factorTerms() >= longSum {
		if f.plan.demands == nil { // most functions have no long sum
			f.plan.demands = demandsOf(f.fn)
		}
		x = m.shorten(x, f.plan.demands[r])
	}
	f.registers[f.plan.register[r]] = x
}

// shorten returns x with wires in place of those of its parts that are too long for the demand.
func (m *rowMaker) shorten(x expr, d demand) expr {
	if !m.opts.Revision.SharesLongSums() {
		return x
	}
	isTooLong := func(terms int, repetitions int32) bool {
		return terms >= longSum && limits.Product(terms, int(max(repetitions, 0))) > maxRepeatedTerms
	}
	// To keep a sum for later is a repetition too. That bounds one which grows where demandsOf does not see it, as
	// when it is passed from call to call.
	termsAreTooLong := isTooLong(len(x.terms), max(d.rows-1, 1))
	if !termsAreTooLong && !isTooLong(x.factorTerms(), d.rows-1) {
		return x
	}
	if m.opts.ExpandLongSums {
		m.countExpansion(limits.Product(len(x.terms)+x.factorTerms(), int(d.uses)))
		return x
	}
	short := m.flat(x)
	if termsAreTooLong {
		w := m.define(short)
		m.learnEqual(w, short, nil)
		short = m.wire(w)
	}
	short.index = x.index
	return short
}

// countExpansion counts terms that are about to be written out, and stops if they are too many. They grow with the
// square of a circuit's size or faster, so they count as code: the limit on rows would allow 16 GB of them.
func (m *rowMaker) countExpansion(terms int) {
	m.expandedTerms = limits.Sum(m.expandedTerms, terms)
	if m.expandedTerms/limits.Scale(m.main.Size) > m.opts.Limits.CodeSize {
		m.exceeded("rows repeat long sums, which only optimization level 0 writes out in full, and those have too "+
			"many terms", m.opts.Limits.CodeSize, option.CodeSize)
	}
}
