package lint

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// addMembers reports the signals that no row touches and the subcomponents that add no row.
func (f *findings) addMembers(touched []bool) {
	c := f.circuit
	accounted := make([]bool, c.Main.Size)
	for w, slot := range c.Wiring.Slots {
		if slot != compiled.NoSlot {
			accounted[slot] = touched[w] || w <= c.Source.Outputs // outputs have a finding of their own
		}
	}
	constrained := map[compiled.Component]bool{}
	for _, component := range c.Wiring.Components {
		constrained[component] = true
	}
	c.Main.Walk(func(p scalar.Place) bool {
		path := func() string { return string(c.Main.AppendPath([]byte("main"), p.Address, p.Layout)) }
		switch {
		case p.Struct != "" && p.Layout != c.Main && !constrained[compiled.Component{Address: p.Address, Layout: p.Layout}]:
			f.add(group{kind: UnconstrainedComponent, site: p.Site}, path)
			return false
		case p.IsSignal() && !accounted[p.Address]:
			f.add(group{kind: UnconstrainedSignal, site: p.Site}, path)
		}
		return true
	})
}
