package circuits

import "github.com/llzkc/llzkc/internal/system/r1cs"

// reuseTarget gives c the optimized rows and gates of stored, if the two have the same source rows and
// options. It reports whether it did. stored may be nil, and must not be used afterwards.
//
// A circuit file does not say which revision optimized its rows, so none are taken if c's options ask for one.
//
// c keeps its own witness program and locations, since those may change while the constraints do not.
func (c *Circuit) reuseTarget(stored *Circuit) bool {
	if stored == nil || stored.Backend() != c.Backend() || stored.options.Optimization != c.options.Optimization {
		return false
	}
	if stored.HasLookups() != c.options.Lookups { // even if c turns out to gain nothing by them
		return false
	}
	if c.options.Revision != 0 {
		return false
	}
	source, storedSource, areEqual := equalSourceRows(c, stored)
	if !areEqual {
		return false
	}
	systems, err := stored.target.Load()
	if err != nil {
		return false
	}
	// A row's origin is a number in the tables of its circuit, and those of c may be in another order.
	origins := map[r1cs.Origin]r1cs.Origin{}
	for i := range source.Len() {
		origins[storedSource.Origin(i)] = source.Origin(i)
	}
	for i := range systems.Rows.Len() {
		systems.Rows.SetOrigin(i, origins[systems.Rows.Origin(i)])
	}
	if systems.Gates != nil {
		for i := range systems.Gates.Gates {
			gate := &systems.Gates.Gates[i]
			gate.Origin = origins[gate.Origin]
		}
	}
	if systems.Lookups != nil {
		for _, table := range systems.Lookups.Tables {
			for i, origin := range table.Origins {
				table.Origins[i] = origins[origin]
			}
		}
	}
	c.target = stored.target
	c.digest = stored.digest
	return true
}

// equalSourceRows returns the source rows of two circuits, and whether both can be read and are the same.
func equalSourceRows(a, b *Circuit) (ofA, ofB *r1cs.System, areEqual bool) {
	ofA, errA := a.program.Source.Load()
	ofB, errB := b.program.Source.Load()
	return ofA, ofB, errA == nil && errB == nil && ofA.Equal(ofB)
}
