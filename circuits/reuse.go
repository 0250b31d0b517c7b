package circuits

import "github.com/llzkc/llzkc/internal/system/r1cs"

// reuseSystems gives c the optimized rows and gates of stored, if the two have the same source rows and
// options. It reports whether it did. stored must not be used afterwards.
//
// c keeps its own witness program and locations, since those may change while the constraints do not.
func (c *Circuit) reuseSystems(stored *Circuit) bool {
	if stored == nil || stored.Backend() != c.Backend() || stored.options.Optimization != c.options.Optimization {
		return false
	}
	source := c.program.Source
	if stored.program.LoadRows() != nil || !source.Equal(stored.program.Source) || stored.loadSystem() != nil {
		return false
	}
	// A row's origin is a number in the tables of its circuit, and those of c may be in another order.
	origins := map[r1cs.Origin]r1cs.Origin{}
	for i := range source.Len() {
		origins[stored.program.Source.Origin(i)] = source.Origin(i)
	}
	for i := range stored.rows.Len() {
		stored.rows.SetOrigin(i, origins[stored.rows.Origin(i)])
	}
	if stored.gates != nil {
		for i := range stored.gates.Gates {
			gate := &stored.gates.Gates[i]
			gate.Origin = origins[gate.Origin]
		}
	}
	c.rows = stored.rows
	c.gates = stored.gates
	c.size = stored.size
	c.digest = stored.digest
	return true
}
