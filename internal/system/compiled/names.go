package compiled

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// constantName is the name of the wire that holds 1.
const constantName = "one"

// WireName returns the path of a wire of Source, such as main.lt.n2b.out[3]. An auxiliary wire is
// named by its number, and so is one that was added for a lookup, whose label is beyond Source.
func (c *Circuit) WireName(w r1cs.Wire) string {
	if int(w) >= c.Source.Wires {
		return fmt.Sprintf("main.$lookup%d", int(w)-c.Source.Wires)
	}
	if c.Kind == FromLLZK && c.Wiring.Slots[w] != NoSlot {
		return c.SlotPath(int(c.Wiring.Slots[w]))
	}
	if c.Names != nil {
		return c.Names.Symbol(w).Name
	}
	if w == r1cs.One {
		return constantName
	}
	if int(w) > c.Source.Public()+c.Source.PrivateInputs {
		return fmt.Sprintf("main.$aux%d", w)
	}
	if int(w) <= c.Source.Outputs { // only those of a .r1cs file have no slots, and they form one array
		return nameInPort(c.Outputs, 0, w)
	}
	later := sort.Search(len(c.inputsByWire), func(i int) bool { return c.Inputs[c.inputsByWire[i]].Wire > w })
	if later == 0 {
		return ""
	}
	return nameInPort(c.Inputs, c.inputsByWire[later-1], w)
}

// nameInPort returns the path of a wire of port i, or "" if there is no such port or it lacks the wire.
func nameInPort(ports []r1cs.Port, i int, w r1cs.Wire) string {
	if i >= len(ports) {
		return ""
	}
	port := ports[i]
	span, offset := port.Len(), int(w)-int(port.Wire)
	if offset < 0 || offset >= span {
		return ""
	}
	name := "main." + cmp.Or(port.Name, fmt.Sprintf("$arg%d", i))
	for _, size := range port.Dims {
		span /= size
		name, offset = fmt.Sprintf("%s[%d]", name, offset/span), offset%span
	}
	return name
}

// SlotPath returns the path of a slot of main's memory.
func (c *Circuit) SlotPath(slot int) string {
	return string(c.Main.AppendPath([]byte("main"), slot, nil))
}

// ComponentPath names a component by its type if it is no member of anything.
func (c *Circuit) ComponentPath(component Component) string {
	if component.Address >= c.Main.Size {
		return component.Layout.Struct
	}
	return string(c.Main.AppendPath([]byte("main"), component.Address, component.Layout))
}

// PrintableName is WireName for a message, in which a name must not act on the terminal.
func (c *Circuit) PrintableName(w r1cs.Wire) string { return usertext.Printable(c.WireName(w)) }

// Locate returns the site and the component that a row comes from. The circuit must be FromLLZK.
func (c *Circuit) Locate(origin r1cs.Origin) (site scalar.Site, component string) {
	return c.Compute.Sites[origin.Site], c.ComponentPath(c.Wiring.Components[origin.Component])
}

// inComponent returns " in main.k" for a row of a circuit FromR1CS that has names, and else "". It says "near" where
// the component is only an estimate.
func (c *Circuit) inComponent(origin r1cs.Origin) string {
	if c.Names == nil {
		return ""
	}
	rows, err := c.Source.Load()
	if err != nil || int64(origin.Site) >= int64(rows.Len()) { // only in a damaged circuit file
		return ""
	}
	tree := c.Names.Tree()
	path := usertext.Printable(tree.Components[tree.OfRow(rows.Row(int(origin.Site)))].Path)
	if tree.IsOptimized {
		return " near " + path
	}
	return " in " + path
}
