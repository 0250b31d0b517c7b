package compiled

import (
	"cmp"
	"fmt"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness"
)

// Len returns the number of leaves.
func (p Port) Len() int { return inputs.Leaves(p.Dims) }

// WireName returns the path of a wire of Source, such as main.lt.n2b.out[3]. An auxiliary wire is
// named by its number.
func (c *Circuit) WireName(w r1cs.Wire) string {
	if !c.IsImported() && c.Wiring.Slots[w] != witness.NoSlot {
		return c.slotPath(int(c.Wiring.Slots[w]))
	}
	if w == r1cs.One {
		return "one"
	}
	if int(w) > c.Source.Public()+c.Source.PrivateInputs {
		return fmt.Sprintf("main.$aux%d", w)
	}
	ports := c.Inputs
	if int(w) <= c.Source.Outputs {
		ports = c.Outputs
	}
	for i, port := range ports {
		span, offset := port.Len(), int(w)-int(port.Wire)
		if offset < 0 || offset >= span {
			continue
		}
		name := "main." + cmp.Or(port.Name, fmt.Sprintf("$arg%d", i))
		for _, size := range port.Dims {
			span /= size
			name, offset = fmt.Sprintf("%s[%d]", name, offset/span), offset%span
		}
		return name
	}
	return ""
}

// slotPath returns the path of a slot of main's memory.
func (c *Circuit) slotPath(slot int) string {
	return string(c.Main.AppendPath([]byte("main"), slot, nil))
}

// componentPath names a component by its type if it is no member of anything.
func (c *Circuit) componentPath(component witness.Component) string {
	if component.Address >= c.Main.Size {
		return component.Layout.Struct
	}
	return string(c.Main.AppendPath([]byte("main"), component.Address, component.Layout))
}
