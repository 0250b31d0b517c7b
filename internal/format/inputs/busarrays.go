package inputs

// llzkc's own frontend for circom makes one port for each signal of each bus in an array, so that the wires have
// circom's order. "input Point() p[2]" becomes p[0].x, p[0].y, p[1].x and p[1].y. This file bundles those into p.x[2]
// and p.y[2], which buses.go can put together.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A bundle is the ports whose names differ only in their indices. A port in no array of buses is a bundle of one.
type bundle struct {
	name    string // without the indices
	members []int  // the numbers of the ports, in order
}

// arrangeForm is arrange for the ports of a form.
func arrangeForm(form Form) (inputs part, byPort []part) {
	if form.HasSourceNames {
		if inputs, byPort, ok := arrangeBundles(form.Ports); ok {
			return inputs, byPort
		}
	}
	return arrange(form.Ports)
}

// arrangeBundles is arrange for ports whose names have the indices of their buses. It declines if they do not fill
// their arrays in row-major order.
func arrangeBundles(ports portList) (inputs part, byPort []part, ok bool) {
	bundles := bundlesOf(ports)
	merged := make(portList, len(bundles))
	for i, b := range bundles {
		merged[i], ok = b.asPort(ports)
		if !ok {
			return part{}, nil, false
		}
	}
	inputs, byBundle := arrange(merged)
	byPort = make([]part, len(ports))
	for i, b := range bundles {
		for element, port := range b.members {
			busAxes := len(merged[i].Dims) - len(ports[port].Dims)
			byPort[port] = byBundle[i].element(busAxes, element)
			named, found := inputs.find("." + ports[port].Name)
			if !found || named.offset != byPort[port].offset || !slices.Equal(named.axes, byPort[port].axes) {
				return part{}, nil, false
			}
		}
	}
	return inputs, byPort, true
}

func bundlesOf(ports portList) (bundles []bundle) {
	index := regexp.MustCompile(`\[\d+\]`)
	numbers := map[string]int{}
	for i, port := range ports {
		name := index.ReplaceAllLiteralString(port.Name, "")
		if _, seen := numbers[name]; !seen {
			numbers[name] = len(bundles)
			bundles = append(bundles, bundle{name: name})
		}
		b := &bundles[numbers[name]]
		b.members = append(b.members, i)
	}
	return bundles
}

// asPort returns one port with all the felts of a bundle. The last member tells the sizes of the arrays: if that is
// s[1].ends[2].x, the port is s.ends.x[2][3], with the ranks {1, 1}.
func (b bundle) asPort(ports portList) (merged r1cs.Port, ok bool) {
	last := ports[b.members[len(b.members)-1]]
	merged.Name = b.name
	elements := 1
	segments := strings.Split(last.Name, ".")
	for _, bus := range segments[:len(segments)-1] {
		indices := strings.Split(bus, "[")[1:]
		merged.BusRanks = append(merged.BusRanks, len(indices))
		for _, text := range indices {
			i, err := strconv.Atoi(strings.TrimSuffix(text, "]"))
			if err != nil || i < 0 || i >= len(b.members) {
				return r1cs.Port{}, false
			}
			merged.Dims = append(merged.Dims, i+1)
			elements = limits.Product(elements, i+1)
		}
	}
	merged.Dims = append(merged.Dims, last.Dims...)
	differsInShape := func(port int) bool { return !slices.Equal(ports[port].Dims, last.Dims) }
	return merged, elements == len(b.members) && !slices.ContainsFunc(b.members, differsInShape)
}
