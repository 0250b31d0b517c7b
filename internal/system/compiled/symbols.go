package compiled

// This file gives an imported circuit the names of circom's .sym file.

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// NoWire is the wire of a signal that was optimized away.
const NoWire = -1

// A Symbol is what a .sym file says about one signal.
type Symbol struct {
	Label     int    // the signal's number before any optimization
	Wire      int    // or NoWire
	Component int    // shared by all components of one instance of a template
	Name      string // a path such as main.lt.n2b.out[3]
}

// Names are the signals of a circuit FromR1CS. Goroutines may share them.
type Names struct {
	File    string   // the .sym file
	Symbols []Symbol // in the order of their labels

	byWire []int32 // the index in Symbols of each wire's name, and unnamed for the constant

	outputs, inputs []r1cs.Port // of the signals that have wires
	listedInputs    []r1cs.Port // also those that were optimized away; their Wire means nothing
	privateWires    int         // how many wires the private inputs have

	// Few commands need these, so they are made on first use.
	wiresByName func() []r1cs.Wire
	tree        func() *ComponentTree
}

const unnamed = -1

// SetNames names the wires of a circuit FromR1CS after the symbols of the .sym file with the given name. It refuses
// the symbols of another circuit, as far as the wires and their labels tell. It does not load the rows, and keeps
// symbols. It is only for a circuit that is still being made.
func (c *Circuit) SetNames(file string, symbols []Symbol) error {
	if c.Kind != FromR1CS {
		return fmt.Errorf("%s: a .sym file is for a .r1cs file or a .zkey, and this circuit has names of its own", file)
	}
	byLabel := func(a, b Symbol) int { return cmp.Compare(a.Label, b.Label) }
	if !slices.IsSortedFunc(symbols, byLabel) {
		symbols = slices.SortedFunc(slices.Values(symbols), byLabel)
	}
	n := &Names{File: file, Symbols: symbols}
	misfit := n.nameWires(c.Source.Wires)
	if misfit == "" {
		misfit = cmp.Or(n.compareLabels(c.Declared.Labels), n.comparePublic(c.Source.Header))
	}
	if misfit != "" {
		return fmt.Errorf("%s does not belong to %s: %s; give the .sym file from the same run of the compiler, "+
			"since each of --O0, --O1 and --O2 numbers the wires in its own way", file, c.File, misfit)
	}
	n.findPorts(c.Source.Header, max(c.Declared.PrivateInputs, c.Source.PrivateInputs))
	n.wiresByName = sync.OnceValue(n.sortWiresByName)
	n.tree = sync.OnceValue(n.growTree)
	c.Names = n
	return nil
}

// nameWires gives each wire its name, or says why the symbols do not fit so many wires. Of the several names that
// circom 0.5 gives a wire, it takes the one that is closest to main.
func (n *Names) nameWires(wires int) (misfit string) {
	if len(n.Symbols) == 0 {
		return "it lists no signals"
	}
	last := 0
	for _, symbol := range n.Symbols {
		last = max(last, symbol.Wire)
	}
	if last != wires-1 {
		return fmt.Sprintf("it is for %d wires, and the circuit has %d", last+1, wires)
	}
	depth := func(symbol int32) int { return strings.Count(n.Symbols[symbol].Name, ".") }
	n.byWire = slices.Repeat([]int32{unnamed}, wires)
	for i, symbol := range n.Symbols {
		if symbol.Wire <= int(r1cs.One) {
			continue
		}
		if known := n.byWire[symbol.Wire]; known == unnamed || depth(int32(i)) < depth(known) {
			n.byWire[symbol.Wire] = int32(i)
		}
	}
	if i := slices.Index(n.byWire[1:], unnamed); i >= 0 {
		return fmt.Sprintf("it has no name for wire %d", i+1)
	}
	return ""
}

// compareLabels says how the symbols contradict the label that a .r1cs file has for each wire, if they do.
func (n *Names) compareLabels(labels []r1cs.Wire) (misfit string) {
	for wire := 1; wire < len(labels); wire++ {
		own := n.Symbol(r1cs.Wire(wire))
		if int64(own.Label) == int64(labels[wire]) {
			continue
		}
		// The label may be that of another name of the same wire.
		i := sort.Search(len(n.Symbols), func(i int) bool { return int64(n.Symbols[i].Label) >= int64(labels[wire]) })
		if i == len(n.Symbols) || int64(n.Symbols[i].Label) != int64(labels[wire]) || n.Symbols[i].Wire != wire {
			return fmt.Sprintf("it gives wire %d the label %d, and the circuit gives it %d",
				wire, own.Label, labels[wire])
		}
	}
	return ""
}

// comparePublic says so if the outputs or the public wires would end in the middle of an array.
func (n *Names) comparePublic(h r1cs.Header) (misfit string) {
	if !n.isInWireOrder() {
		return ""
	}
	for _, group := range []struct {
		name string
		last int
	}{{"public wires", h.Public()}, {"outputs", h.Outputs}} {
		next := int(n.byWire[group.last]) + 1
		if group.last > 0 && next < len(n.Symbols) && isLaterElement(n.Symbols[next-1].Name, n.Symbols[next].Name) {
			return fmt.Sprintf("the circuit's %s would end at %.200q, in the middle of an array",
				group.name, n.Symbols[next-1].Name)
		}
	}
	return ""
}

// isInWireOrder reports whether later labels have later wires, as in circom 2. In circom 0.5 the labels follow the
// declarations, and only the wires put the outputs and the inputs first.
func (n *Names) isInWireOrder() bool {
	previous := NoWire
	for _, symbol := range n.Symbols {
		if symbol.Wire == NoWire {
			continue
		}
		if symbol.Wire <= previous {
			return false
		}
		previous = symbol.Wire
	}
	return true
}

// findPorts groups the outputs and the inputs. private counts the private inputs before circom's optimizer.
func (n *Names) findPorts(h r1cs.Header, private int) {
	firstPublicInput, firstPrivateInput := 1+h.Outputs, 1+h.Public()
	n.outputs = n.portsOfWires(1, h.Outputs, true)
	public := n.portsOfWires(firstPublicInput, h.PublicInputs, true)
	if !n.isInWireOrder() {
		n.inputs = slices.Concat(public, n.portsOfWires(firstPrivateInput, h.PrivateInputs, false))
		n.listedInputs, n.privateWires = n.inputs, h.PrivateInputs
		return
	}
	// The header cannot say which wires are inputs, because circom still counts those that it has removed. If it
	// removed two, the header's last two "inputs" are other signals. The labels can tell, since there
	// the inputs follow each other.
	var paths []string
	for _, symbol := range n.Symbols[n.byWire[h.Public()]+1:] {
		if symbol.Wire == int(r1cs.One) {
			continue
		}
		isCounted := symbol.Label-h.Public() <= private
		if !isCounted && (len(paths) == 0 || declaredName(symbol.Name) != declaredName(paths[len(paths)-1])) {
			break
		}
		paths = append(paths, symbol.Name)
		if symbol.Wire != NoWire {
			n.privateWires++
		}
	}
	n.inputs = slices.Concat(public, n.portsOfWires(firstPrivateInput, n.privateWires, false))
	n.listedInputs = slices.Concat(public, GroupPorts(paths))
}

// portsOfWires groups count wires from first on.
func (n *Names) portsOfWires(first, count int, public bool) []r1cs.Port {
	paths := make([]string, count)
	for i := range paths {
		paths[i] = n.Symbol(r1cs.Wire(first + i)).Name
	}
	ports := GroupPorts(paths)
	for i := range ports {
		ports[i].Wire += r1cs.Wire(first)
		ports[i].Public = public
	}
	return ports
}

// Symbol returns the symbol that names a wire.
func (n *Names) Symbol(w r1cs.Wire) Symbol {
	if w == r1cs.One {
		return Symbol{Name: constantName}
	}
	return n.Symbols[n.byWire[w]]
}

// WiresNamed returns the wires that have a path, in order. There are two only if main has an input and a member of
// one name, which LLZK allows.
func (n *Names) WiresNamed(path string) []r1cs.Wire {
	wires := n.wiresByName()
	start := sort.Search(len(wires), func(i int) bool { return n.Symbol(wires[i]).Name >= path })
	end := start
	for end < len(wires) && n.Symbol(wires[end]).Name == path {
		end++
	}
	return wires[start:end]
}

func (n *Names) sortWiresByName() []r1cs.Wire {
	wires := make([]r1cs.Wire, len(n.byWire)-1)
	for i := range wires {
		wires[i] = r1cs.Wire(i + 1)
	}
	slices.SortFunc(wires, func(a, b r1cs.Wire) int {
		return cmp.Or(strings.Compare(n.Symbol(a).Name, n.Symbol(b).Name), cmp.Compare(a, b))
	})
	return wires
}

// OutputPorts returns the outputs under the best names that there are: those of a .sym file, or else Outputs.
func (c *Circuit) OutputPorts() []r1cs.Port {
	if c.Names != nil {
		return c.Names.outputs
	}
	return c.Outputs
}

// InputPorts is OutputPorts for the inputs that have wires. Where circom has optimized a part of an array away,
// each element that is left is a port of its own.
func (c *Circuit) InputPorts() []r1cs.Port {
	if c.Names != nil {
		return c.Names.inputs
	}
	return c.Inputs
}

// ListedInputs returns the inputs as the source declares them, whether or not they have wires. So the wires of these
// ports mean nothing.
func (c *Circuit) ListedInputs() []r1cs.Port {
	if c.Names != nil {
		return c.Names.listedInputs
	}
	return c.Inputs
}

// WiredPrivateInputs returns how many of the wires after the public ones are private inputs. The header of a .r1cs
// file may count too many, which this knows only from a .sym file.
func (c *Circuit) WiredPrivateInputs() int {
	if c.Names != nil {
		return c.Names.privateWires
	}
	return c.Source.PrivateInputs
}

// CertainPrivateInputs is WiredPrivateInputs for a caller that must not take another signal for an input. areAll is
// false if the source may have had more.
func (c *Circuit) CertainPrivateInputs() (count int, areAll bool) {
	count = c.WiredPrivateInputs()
	switch labels := c.Declared.Labels; {
	case c.Kind != FromR1CS || c.Names != nil:
	case c.Declared.LacksLabels:
		return 0, false
	case labels != nil && slices.IsSorted(labels):
		// These are the labels of circom 2, in which the inputs follow each other whether they were removed or not.
		end, _ := slices.BinarySearch(labels, r1cs.Wire(1+c.Source.Public()+c.Declared.PrivateInputs))
		count = min(count, max(end-1-c.Source.Public(), 0))
	}
	return count, count >= c.Declared.PrivateInputs
}
