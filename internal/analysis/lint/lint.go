// Package lint looks for ways in which a circuit proves less than its author may think.
package lint

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// The kinds of finding. Scripts read them, so they never change.
const (
	UnconstrainedOutput    = "unconstrained-output"
	UnconstrainedInput     = "unconstrained-input"
	UnconstrainedSignal    = "unconstrained-signal"
	UnconstrainedComponent = "unconstrained-component"
	WitnessAssertion       = "witness-assertion"
	FreeOutput             = "free-output"
	UnrestrictedOutput     = "unrestricted-output"
)

// A Finding is one fault, or several of one declaration.
type Finding struct {
	Kind    string
	Site    scalar.Site // zero in an imported circuit
	Path    string      // of the first signal or component that it is about
	Count   int         // how many there are
	Message string
}

// findings groups by kind and declaration, in the order of first appearance.
type findings struct {
	circuit *compiled.Circuit
	list    []Finding
	index   map[group]int
}

type group struct {
	kind string
	site uint32
	port string // inputs share the site of their function
}

// add calls path only for the first of a group.
func (f *findings) add(g group, path func() string) {
	if i, known := f.index[g]; known {
		f.list[i].Count++
		return
	}
	if f.index == nil {
		f.index = map[group]int{}
	}
	f.index[g] = len(f.list)
	f.list = append(f.list, Finding{Kind: g.kind, Site: siteOf(f.circuit, g.site), Path: path(), Count: 1})
}

func siteOf(c *compiled.Circuit, site uint32) scalar.Site {
	if c.Kind == compiled.FromR1CS {
		return scalar.Site{}
	}
	return c.Compute.Sites[site]
}

func (f *findings) worded() []Finding {
	for i := range f.list {
		finding := &f.list[i]
		subject := finding.Path
		if finding.Count > 1 {
			subject += fmt.Sprintf(" (and %d more)", finding.Count-1)
		}
		switch finding.Kind {
		case UnconstrainedOutput:
			finding.Message = "no constraint touches the output " + subject + ", so a prover can claim any value for it"
		case UnconstrainedInput:
			finding.Message = "no constraint touches the input " + subject + ", so any value of it can be proved"
		case UnconstrainedSignal:
			finding.Message = "no constraint touches the signal " + subject
		case UnconstrainedComponent:
			finding.Message = "the subcomponent " + subject + " is never constrained: its @constrain is not called, or adds no constraint"
		case FreeOutput:
			finding.Message = "the output " + subject + " is not tied to the inputs: another value of it satisfies all constraints for the same inputs"
		}
	}
	return f.list
}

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

// addPorts reports the leaves of ports that are faulty.
func (f *findings) addPorts(kind string, ports []r1cs.Port, faulty func(r1cs.Wire) bool) {
	for i, port := range ports {
		for w := port.Wire; w < port.Wire+r1cs.Wire(port.Len()); w++ {
			if faulty(w) {
				f.add(group{kind, port.Site, fmt.Sprint(i)}, func() string { return f.circuit.WireName(w) })
			}
		}
	}
}

// Outputs finds the public outputs that no constraint touches.
func Outputs(c *compiled.Circuit, source *r1cs.System) []Finding {
	f, touched := &findings{circuit: c}, touchedWires(source)
	f.addPorts(UnconstrainedOutput, c.Outputs, func(w r1cs.Wire) bool { return !touched[w] })
	return f.worded()
}

// Structure finds all that needs no input.
func Structure(c *compiled.Circuit, source *r1cs.System) []Finding {
	f, touched := &findings{circuit: c}, touchedWires(source)
	untouched := func(w r1cs.Wire) bool { return !touched[w] }
	f.addPorts(UnconstrainedOutput, c.Outputs, untouched)
	f.addPorts(UnconstrainedInput, c.Inputs, untouched)
	if c.Kind == compiled.FromR1CS {
		for w := r1cs.Wire(1 + c.Source.Public() + c.Source.PrivateInputs); int(w) < c.Source.Wires; w++ {
			if untouched(w) {
				f.add(group{kind: UnconstrainedSignal}, func() string { return c.WireName(w) })
			}
		}
		return f.worded()
	}
	f.addMembers(touched)
	return append(f.worded(), assertions(c)...)
}

// assertions reports each assertion once, although circom copies it into both functions.
func assertions(c *compiled.Circuit) (found []Finding) {
	seen := map[scalar.Site]bool{}
	for _, program := range []*scalar.Sliced{c.Compute, c.Assertions} {
		for _, fn := range program.Funcs {
			for _, n := range fn.Nodes {
				if n.Op != scalar.Assert {
					continue
				}
				site := program.Sites[n.Site]
				key := site
				if site.Source.Line > 0 {
					key = scalar.Site{Source: site.Source}
				}
				if !seen[key] {
					seen[key] = true
					found = append(found, Finding{
						Kind: WitnessAssertion, Site: site, Count: 1,
						Message: "this assertion on witness values is no constraint, so a dishonest prover can ignore it; constrain the condition if the proof relies on it",
					})
				}
			}
		}
	}
	return found
}
