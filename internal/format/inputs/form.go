package inputs

import (
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// FormOf says which values an input for a circuit may give. A circuit from a .r1cs file has no members, so
// its outputs count as ports. With the names of a .sym file it has no ports either, and takes each wire by its path.
func FormOf(c *compiled.Circuit) Form {
	if c.Names != nil {
		return Form{Wires: c.Names}
	}
	form := Form{Members: c.Main, IsAuxiliary: c.IsAuxiliary}
	if c.Kind == compiled.FromR1CS {
		form.Ports = slices.Concat(c.Outputs, c.Inputs)
		return form
	}
	form.Ports = slices.Clone(c.Inputs)
	isInBus := func(p r1cs.Port) bool { return strings.Contains(p.Name, ".") }
	if slices.ContainsFunc(form.Ports, isInBus) {
		form.HasSourceNames = c.HasSourceNames()
		ranks := busRanks(c)
		for i, port := range form.Ports {
			form.Ports[i].BusRanks = ranks[port.Name]
		}
	}
	return form
}

// busRanks returns, for each port, how many dimensions each bus around it has. The circuit records that as remarks:
// "p[].x" says that p is an array with one dimension, and so gives the port p.x the ranks {1}.
func busRanks(c *compiled.Circuit) map[string][]int {
	ranks := map[string][]int{}
	for path := range c.Remarks(compiled.BusRemark) {
		name := strings.ReplaceAll(path, "[]", "")
		segments := strings.Split(path, ".")
		for _, bus := range segments[:len(segments)-1] {
			ranks[name] = append(ranks[name], strings.Count(bus, "[]"))
		}
	}
	return ranks
}
