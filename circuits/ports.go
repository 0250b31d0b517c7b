package circuits

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
)

// An InputPort describes one argument of a circuit's main struct.
type InputPort struct {
	Name   string `json:"name"`  // empty if the argument has none
	Shape  []int  `json:"shape"` // empty for a single field element
	Public bool   `json:"public"`
}

// Inputs returns the arguments of the main struct, in order. A circuit from a .r1cs file has two
// arrays, "public_inputs" and "private_inputs", unless a .sym file names its inputs. A .zkey file has
// none, unless it has both a generator and a .sym file. A .sym file has the public inputs first.
func (c *Circuit) Inputs() []InputPort {
	listed := c.program.ListedInputs()
	if c.generator != nil && c.generator.hasPorts {
		listed = c.generator.ports
	}
	ports := make([]InputPort, len(listed))
	for i, port := range listed {
		ports[i] = InputPort{port.Name, append([]int{}, port.Dims...), port.Public}
	}
	return ports
}

// WriteInputTemplate writes JSON for [InputJSON] in which every value is 0: an object if each input has
// a name of its own, and else an array. The zeros need not satisfy the constraints.
func (c *Circuit) WriteInputTemplate(w io.Writer) error {
	if c.program.Kind == compiled.FromR1CS && (c.generator == nil || !c.generator.hasPorts) {
		return fmt.Errorf("%s has no input template without both %s and %s: it takes a .wtns file as its input, "+
			"and a generator cannot list its inputs", c.program.File, option.Wasm, option.Names)
	}
	ports, names := c.Inputs(), map[string]bool{}
	for _, port := range ports {
		if port.Name != "" && utf8.ValidString(port.Name) {
			names[port.Name] = true
		}
	}
	byName := len(names) == len(ports)
	opening, closing := "[", "]"
	if byName {
		opening, closing = "{", "}"
	}
	out, separator := bufio.NewWriter(w), ""
	fmt.Fprint(out, opening)
	for _, port := range ports {
		fmt.Fprint(out, separator, "\n  ")
		separator = ","
		if byName {
			key, err := json.Marshal(port.Name)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%s: ", key)
		}
		writeZeros(out, port.Shape)
	}
	fmt.Fprint(out, "\n", closing, "\n")
	return out.Flush()
}

// writeZeros writes strings, since many JSON tools round the large numbers that will replace them.
func writeZeros(out *bufio.Writer, shape []int) {
	if len(shape) == 0 {
		fmt.Fprint(out, `"0"`)
		return
	}
	fmt.Fprint(out, "[")
	for i := range shape[0] {
		if i > 0 {
			fmt.Fprint(out, ", ")
		}
		writeZeros(out, shape[1:])
	}
	fmt.Fprint(out, "]")
}
