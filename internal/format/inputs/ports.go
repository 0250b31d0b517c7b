package inputs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A portList is the inputs of a circuit. It words the errors about the list as a whole.
type portList []r1cs.Port

// hasOwnName reports whether a port has a name that no other has.
func (ports portList) hasOwnName(port int) bool {
	name := ports[port].Name
	isNamesake := func(other r1cs.Port) bool { return other.Name == name }
	isShared := slices.ContainsFunc(ports[:port], isNamesake) || slices.ContainsFunc(ports[port+1:], isNamesake)
	return name != "" && !isShared
}

// unnamed is the error for a port that no name can reach.
func (ports portList) unnamed(port int) error {
	label := target{name: ports[port].Name, position: port + 1}.label()
	return fmt.Errorf(`%s has no name of its own, so give the inputs as an array, by position, `+
		`or call it "$arg%d"; %s`, label, port, ports.signature())
}

// unknown is the error for a name that no port has. If some port lacks a name of its own, that is the likely cause.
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
	return "the circuit takes " + usertext.Abridged(list)
}
