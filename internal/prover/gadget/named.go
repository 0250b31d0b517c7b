package gadget

// This file takes arguments by name. A key is the name of a port or, as in JSON, that of a part of one or of a bus
// around several: "m[1]" for a row of the port m, and "p" for all of the ports p[0].x, p[0].y and so on.

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/consensys/gnark/frontend"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// inOrder returns named arguments by position.
func (g *Gadget) inOrder(named map[string]frontend.Variable) ([]frontend.Variable, error) {
	ports := g.program.Inputs
	others := maps.Clone(named) // those whose keys are no ports
	seen := map[string]bool{}
	for i, port := range ports {
		if port.Name == "" || seen[port.Name] {
			return nil, fmt.Errorf("input #%d has no name of its own, so give the inputs by position; %s",
				i+1, g.signature())
		}
		seen[port.Name] = true
		delete(others, port.Name)
	}
	leaves, err := g.spread(others)
	if err != nil {
		return nil, err
	}
	arguments := make([]frontend.Variable, len(ports))
	for i, port := range ports {
		arguments[i], err = g.argumentFor(port, named, leaves[:port.Len()])
		if err != nil {
			return nil, err
		}
		leaves = leaves[port.Len():]
	}
	return arguments, nil
}

// spread returns, for each leaf of the ports, the variable that some arguments give it, or nil.
func (g *Gadget) spread(named map[string]frontend.Variable) ([]frontend.Variable, error) {
	leaves := make([]frontend.Variable, len(g.program.Wiring.Inputs))
	if len(named) == 0 {
		return leaves, nil
	}
	directory := inputs.NewDirectory(inputs.FormOf(g.program))
	for _, key := range slices.Sorted(maps.Keys(named)) {
		entry, err := directory.Find(key)
		if err != nil {
			return nil, err
		}
		given, err := leavesOf(reflect.ValueOf(named[key]), 0, r1cs.Port{Name: key, Dims: entry.Shape})
		if err != nil {
			return nil, err
		}
		for i, leaf := range entry.Leaves {
			if leaves[leaf] != nil {
				return nil, fmt.Errorf("input %q is given twice, in whole or in part", key)
			}
			leaves[leaf] = given[i]
		}
	}
	return leaves, nil
}

// argumentFor returns what is given under a port's own name, or else its leaves from spread.
func (g *Gadget) argumentFor(
	port r1cs.Port, named map[string]frontend.Variable, leaves []frontend.Variable,
) (frontend.Variable, error) {
	argument, isNamed := named[port.Name]
	given := 0
	for _, leaf := range leaves {
		if leaf != nil {
			given++
		}
	}
	switch {
	case isNamed && given > 0:
		return nil, fmt.Errorf("input %q is given twice, in whole or in part", port.Name)
	case isNamed:
		return argument, nil
	case given == 0 && len(leaves) > 0:
		return nil, fmt.Errorf("input %q is missing; %s", port.Name, g.signature())
	case given < len(leaves):
		return nil, fmt.Errorf("input %q has only %d of its %d elements", port.Name, given, len(leaves))
	case len(port.Dims) == 0:
		return leaves[0], nil
	}
	return leaves, nil
}
