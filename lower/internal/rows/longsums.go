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
	// stand in two rows, and so circuits that do not repeat much keep one row for each constraint.
	maxRepeatedTerms = 256
)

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
	isTooLong := func(terms int, repetitions int32) bool {
		return terms >= longSum && limits.Product(terms, int(max(repetitions, 0))) > maxRepeatedTerms
	}
	// To keep a sum for later is a repetition too. That bounds one which grows where demandsOf does not see it, as
	// when it is passed from call to call.
	termsAreTooLong := isTooLong(len(x.terms), max(d.rows-1, 1))
	if !termsAreTooLong && !isTooLong(x.factorTerms(), d.rows-1) {
		return x
	}
	if m.opts.ExpandLongSums || !m.opts.Revision.SharesLongSums() {
		m.countExpansion(len(x.terms)+x.factorTerms(), d)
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

// countExpansion counts the copies of a sum that are about to be written out. It stops if there are too many terms,
// or if it can see that there will be. They count as code, since the limit on rows would allow 16 GB of them.
func (m *rowMaker) countExpansion(terms int, d demand) {
	const (
		// That goes by memory: a term lies in a sum and in a row, and the array of rows grows by doubling.
		opsPerTerm = 4
		// What the first release compiled in 16 GB must still compile. It took about 100 bytes for each term in a row.
		firstReleaseTermsPerOp = 10
	)
	allowed, copies, writer := m.opts.Limits.CodeSize/opsPerTerm, d.copies, "only optimization level 0"
	if !m.opts.Revision.SharesLongSums() {
		allowed = limits.Product(m.opts.Limits.CodeSize, firstReleaseTermsPerOp)
		copies, writer = d.ownRows, "revision 1"
	}
	m.expandedTerms = limits.Sum(m.expandedTerms, limits.Product(terms, int(copies)))
	foreseen := limits.Sum(m.expandedTerms, limits.Product(terms, int(d.rowsAlongChain)))
	if foreseen/limits.Scale(m.main.Size) > allowed {
		m.exceeded("rows repeat long sums, which "+writer+" writes out in full, and those have too many terms",
			m.opts.Limits.CodeSize, option.CodeSize)
	}
}
