package inputs

import (
	"cmp"
	"fmt"
	"slices"
)

// A Port is one input of a circuit.
type Port struct {
	Name string // "" if the argument has none
	Dims []int  // empty for a single integer
	// Ranks says, for a signal of a bus, how many of Dims belong to each bus that it is in. The port
	// p.x[2] has the Ranks {1} if it stands for p[2].x, and {0} if for p.x[2]. It is nil if unknown.
	Ranks []int
}

type portList []Port

func (ports portList) hasOwnName(port int) bool {
	name := ports[port].Name
	isNamesake := func(other Port) bool { return other.Name == name }
	return name != "" && !slices.ContainsFunc(ports[:port], isNamesake) && !slices.ContainsFunc(ports[port+1:], isNamesake)
}

func (ports portList) unnamed(port int) error {
	label := target{name: ports[port].Name, position: port + 1}.label()
	return fmt.Errorf(`%s has no name of its own, so give the inputs as an array, by position, or call it "$arg%d"; %s`,
		label, port, ports.signature())
}

func (ports portList) unknown(name string) error {
	seen := map[string]bool{}
	for i, port := range ports {
		if port.Name == "" || seen[port.Name] {
			return ports.unnamed(i)
		}
		seen[port.Name] = true
	}
	return fmt.Errorf("unknown input %.64q; %s", name, ports.signature())
}

func (ports portList) tooMany() error { return fmt.Errorf("too many inputs; %s", ports.signature()) }

// signature lists the inputs that the circuit takes.
func (ports portList) signature() string {
	if len(ports) == 0 {
		return "the circuit takes no inputs"
	}
	var list []string
	for i, port := range ports {
		list = append(list, cmp.Or(port.Name, fmt.Sprintf("#%d", i+1))+brackets(port.Dims))
	}
	return "the circuit takes " + abridged(list)
}

// Leaves returns the number of field elements in a value of the given shape.
func Leaves(dims []int) int {
	n := 1
	for _, d := range dims {
		n *= d
	}
	return n
}
