package inputs

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/internal/field"
)

// ByName is [Parse] for a flat slice of integers under each port's name. Its errors have no position.
func ByName(values map[string][]*big.Int, ports []Port, pool *field.Pool) ([]field.Value, error) {
	index, err := portList(ports).index()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, known := index[name]; !known {
			return nil, portList(ports).unknown(name)
		}
	}
	ordered := make([][]*big.Int, len(ports))
	for i, port := range ports {
		var given bool
		if ordered[i], given = values[port.Name]; !given {
			return nil, portList(ports).fault(i, missing)
		}
	}
	return ByPosition(ordered, ports, pool)
}

// ByPosition is [ByName] for slices in the order of the ports.
func ByPosition(values [][]*big.Int, ports []Port, pool *field.Pool) (leaves []field.Value, _ error) {
	list, integers := portList(ports), newIntegerParser(pool)
	for i, port := range ports {
		if i == len(values) {
			return nil, list.fault(i, missing)
		}
		if want := Leaves(port.Dims); len(values[i]) != want {
			return nil, list.fault(i, "it "+wrongLength(len(values[i]), want))
		}
		for j, x := range values[i] {
			v, problem := integers.convert(x)
			if problem != "" {
				path := ""
				if len(port.Dims) > 0 {
					path = fmt.Sprintf("[%d]", j)
				}
				return nil, list.fault(i, subject(path)+" "+problem)
			}
			leaves = append(leaves, v)
		}
	}
	if len(values) > len(ports) {
		return nil, list.tooMany()
	}
	return leaves, nil
}
