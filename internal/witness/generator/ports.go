package generator

import (
	"iter"
	"strings"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Ports lists the generator's inputs with their dimensions. It finds them among the paths of a .sym file, such as
// "main.path[2][1]", which must come in the order of their labels. It reports false if those do not have exactly the
// generator's inputs.
//
// The ports have no Wire and are not Public, since a generator knows neither. An array of buses has a port for each
// signal of each bus, such as "p[1].x".
func (g *Generator) Ports(paths iter.Seq[string]) (ports []r1cs.Port, fits bool) {
	var inputs []string
	var lastName string
	var isInput bool
	for path := range paths {
		steps, isInMain := strings.CutPrefix(path, "main.")
		name := compiled.FirstName(steps)
		if name != lastName { // The signals of a component follow one another, and may be millions.
			lastName = name
			_, isInput = g.InputSize(name)
		}
		if isInMain && isInput {
			inputs = append(inputs, path)
		}
	}
	ports = compiled.GroupPorts(inputs)
	for i, port := range ports {
		if size, _ := g.InputSize(port.Name); size != port.Len() {
			return nil, false
		}
		ports[i].Wire = 0
	}
	if len(inputs) != g.InputCount() {
		return nil, false
	}
	return ports, true
}
