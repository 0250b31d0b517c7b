package inputs

import "fmt"

// A Directory finds the felts of the inputs that a key names. It is for a caller whose values are no integers.
type Directory struct {
	ports  portList
	inputs part
	leaves []int // for each cell
}

// An Entry is what a key names.
type Entry struct {
	// Leaves are its felts in flat order, each as its number among those of all ports.
	Leaves []int
	// Shape is that of an array. The felts of a bus count as its last dimension.
	Shape []int
}

// NewDirectory returns the directory of a form's inputs.
func NewDirectory(form Form) *Directory {
	inputs, byPort := arrangeForm(form)
	d := &Directory{ports: form.Ports, inputs: inputs, leaves: make([]int, inputs.count())}
	leaf := 0
	for _, port := range byPort {
		for cell := range port.offsets {
			d.leaves[cell] = leaf
			leaf++
		}
	}
	return d
}

// Find returns what a key such as "p", "p[1]" or "p.x" names.
func (d *Directory) Find(key string) (entry Entry, err error) {
	p, found := d.inputs.find("." + key)
	switch {
	case !found:
		return Entry{}, d.ports.unknown(key)
	case p.record != nil && p.record.orderUnknown:
		return Entry{}, fmt.Errorf("input %.200q cannot be given whole, since the circuit does not record whether "+
			"it is an array of buses or a bus of arrays; %s", key, d.ports.signature())
	}
	for cell := range p.offsets {
		entry.Leaves = append(entry.Leaves, d.leaves[cell])
	}
	for _, a := range p.axes {
		entry.Shape = append(entry.Shape, a.length)
	}
	if p.record != nil {
		entry.Shape = append(entry.Shape, p.record.count)
	}
	return entry, nil
}
