package lint

// This file has the checks that need only the source rows.

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// touchedWires marks the wires that some row mentions.
func touchedWires(s *r1cs.System) []bool {
	touched := make([]bool, s.Wires)
	for i := range s.Len() {
		row := s.Row(i)
		for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
			for _, t := range side {
				touched[t.Wire] = true
			}
		}
	}
	return touched
}

// Outputs finds the public outputs that no constraint touches.
func Outputs(c *compiled.Circuit, source *r1cs.System) []Finding {
	f := &findings{circuit: c}
	touched := touchedWires(source)
	f.addPorts(UnconstrainedOutput, c.OutputPorts(), func(w r1cs.Wire) bool { return !touched[w] })
	return f.worded()
}

// Structure finds all that needs no input.
func Structure(c *compiled.Circuit, source *r1cs.System) []Finding {
	f := &findings{circuit: c}
	touched := touchedWires(source)
	untouched := func(w r1cs.Wire) bool { return !touched[w] }
	f.addPorts(UnconstrainedOutput, c.OutputPorts(), untouched)
	f.addPorts(UnconstrainedInput, c.InputPorts(), untouched)
	if c.Kind == compiled.FromR1CS {
		f.addImportedSignals(touched)
		return f.worded()
	}
	f.addMembers(touched)
	return append(f.worded(), assertions(c)...)
}

// addImportedSignals reports the wires after the inputs that no row touches. Without names they form one group.
func (f *findings) addImportedSignals(touched []bool) {
	c := f.circuit
	for w := r1cs.Wire(1 + c.Source.Public() + c.WiredPrivateInputs()); int(w) < c.Source.Wires; w++ {
		if touched[w] {
			continue
		}
		g := group{kind: UnconstrainedSignal}
		if c.Names != nil {
			g.instance, g.name = c.Names.Declaration(w)
		}
		f.add(g, func() string { return c.WireName(w) })
	}
}

const assertionMessage = "this assertion on witness values is no constraint, so a dishonest prover can ignore it; " +
	"constrain the condition if the proof relies on it"

// assertions reports each assertion once. circom's frontend copies one into both functions, so two count as the same
// if they have the same place in the frontend's source.
func assertions(c *compiled.Circuit) (found []Finding) {
	seen := map[scalar.Site]bool{}
	for _, site := range append(assertionSites(c.Compute), assertionSites(c.Assertions)...) {
		key := site
		if site.Source.Line > 0 {
			key = scalar.Site{Source: site.Source}
		}
		if !seen[key] {
			seen[key] = true
			found = append(found, Finding{Kind: WitnessAssertion, Site: site, Count: 1, Message: assertionMessage})
		}
	}
	return found
}

// assertionSites returns the sites of a program's assertions, each once, in order.
func assertionSites(program *scalar.Sliced) (sites []scalar.Site) {
	seen := map[uint32]bool{}
	for _, fn := range program.Funcs {
		for _, n := range fn.Nodes {
			if n.Op == scalar.Assert && !seen[n.Site] {
				seen[n.Site] = true
				sites = append(sites, program.Sites[n.Site])
			}
		}
	}
	return sites
}

// addMembers reports the signals that no row touches and the subcomponents that add no row.
func (f *findings) addMembers(touched []bool) {
	c := f.circuit
	accounted := make([]bool, c.Main.Size) // the slots that need no finding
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
		isSubcomponent := p.Struct != "" && p.Layout != c.Main
		switch {
		case isSubcomponent && !constrained[compiled.Component{Address: p.Address, Layout: p.Layout}]:
			f.add(group{kind: UnconstrainedComponent, site: p.Site}, path)
			return false // its signals would only repeat that
		case p.IsSignal() && !accounted[p.Address]:
			f.add(group{kind: UnconstrainedSignal, site: p.Site}, path)
		}
		return true
	})
}
