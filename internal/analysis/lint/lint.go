// Package lint looks for ways in which a circuit proves less than its author may think.
//
// The usual one is a signal that is computed but not constrained, as circom's "out <-- a * b" without a "===".
// Then no row mentions out, and a prover can claim any value for it. The checks go from cheap to dear:
//
//   - [Outputs] and [Structure] look at which wires the source rows touch, which is to say mention.
//   - [Misuses] looks for sound parts that are used in a way that proves nothing, such as an ignored comparison.
//   - [UnrestrictedOutputs] looks at what the optimized rows still say about the outputs.
//   - An [Audit] proves that the inputs determine the outputs, or searches for two witnesses that disagree.
//     It also searches for inputs on which the witness code divides by zero.
//
// Each can miss faults, so a circuit without findings may still be unsound.
package lint

import (
	"fmt"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Finding is one fault, or several of one declaration.
type Finding struct {
	Kind    string
	Site    scalar.Site // zero in an imported circuit
	Path    string      // of the first signal or component that it is about
	Count   int         // how many there are
	Message string
	// Evidence is set for a FreeOutput and a ZeroDivisor.
	Evidence *Evidence
}

// subject names what the finding is about, for its message.
func (f *Finding) subject() string {
	if f.Count == 1 {
		return f.Path
	}
	return fmt.Sprintf("%s (and %d more)", f.Path, f.Count-1)
}

// findings gathers faults into one Finding for each group, in the order of first appearance. So an array of a
// thousand unconstrained signals is reported once.
type findings struct {
	circuit *compiled.Circuit
	list    []Finding
	index   map[group]int // into list
}

// A group is the faults of one kind at one declaration.
type group struct {
	kind string
	site uint32
	port int // which of the declared ports it is, since all inputs may have the site of their function
	// An imported circuit has no sites. With a .sym file, these tell the declaration of a signal.
	instance int
	name     string
}

// add notes one fault. It calls path only for the first of a group, since spelling a path takes time.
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

// worded returns the findings with their messages, which had to wait for the counts.
func (f *findings) worded() []Finding {
	for i := range f.list {
		finding := &f.list[i]
		subject := finding.subject()
		switch finding.Kind {
		case UnconstrainedOutput:
			finding.Message = "no constraint touches the output " + subject +
				", so a prover can claim any value for it"
		case UnconstrainedInput:
			finding.Message = "no constraint touches the input " + subject + ", so any value of it can be proved"
		case UnconstrainedSignal:
			finding.Message = "no constraint touches the signal " + subject
		case UnconstrainedComponent:
			finding.Message = "the subcomponent " + subject +
				" is never constrained: its @constrain is not called, or adds no constraint"
			if f.circuit.HasSourceNames() {
				finding.Message = "the subcomponent " + subject + " adds no constraint"
			}
		case FreeOutput:
			finding.Message = "the output " + subject +
				" is not tied to the inputs: another value of it satisfies all constraints for the same inputs"
		}
	}
	return f.list
}

// addPorts reports the wires of ports that are faulty.
func (f *findings) addPorts(kind string, ports []r1cs.Port, isFaulty func(r1cs.Wire) bool) {
	for i, d := range declarationsOf(f.circuit, ports) {
		for w := d.first; w < d.end; w++ {
			if isFaulty(w) {
				f.add(group{kind: kind, site: d.site, port: i}, func() string { return f.circuit.WireName(w) })
			}
		}
	}
}

// A declaration is one input or output of the source, with its run of wires.
type declaration struct {
	name       string
	site       uint32
	first, end r1cs.Wire
}

// declarationsOf returns one for each port, except that ports such as p[0].x and p[1].x form one bus.
func declarationsOf(c *compiled.Circuit, ports []r1cs.Port) (all []declaration) {
	hasSourceNames := c.HasSourceNames() || c.Names != nil
	for _, port := range ports {
		end := port.Wire + r1cs.Wire(port.Len())
		name := compiled.FirstName(port.Name)
		last := len(all) - 1
		switch {
		case port.Len() == 0:
		case hasSourceNames && last >= 0 && all[last].name == name && all[last].end == port.Wire:
			all[last].end = end
		default:
			all = append(all, declaration{name: name, site: port.Site, first: port.Wire, end: end})
		}
	}
	return all
}
