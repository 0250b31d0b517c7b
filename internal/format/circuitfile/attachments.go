package circuitfile

import (
	"math"

	"github.com/llzkc/llzkc/internal/system/compiled"
)

// Attachments are the files of circom and snarkjs that a circuit file holds beside its circuit. Each may be absent.
type Attachments struct {
	// Generator is circom's .wasm file, and Symbols its .sym file. They are for a circuit that has no program.
	Generator, Symbols Attachment
	// DeclaredInputs counts the private inputs of a .r1cs file, with those that circom has optimized away. The
	// symbols need it, and the rows do not keep it.
	DeclaredInputs int
	// Placement is what a circuit that has a program keeps of a .sym file.
	Placement *compiled.Placement
	// ZKey is a .zkey file. It is the circuit too, so a file that has one has no rows.
	ZKey Attachment
}

// An Attachment is a whole file, with the name by which messages call it. One that is absent has no data.
type Attachment struct {
	Name string
	Data []byte
}

// IsPresent reports whether there is a file.
func (a Attachment) IsPresent() bool { return len(a.Data) > 0 }

func (a Attachments) isEmpty() bool {
	return !a.Generator.IsPresent() && !a.Symbols.IsPresent() && a.Placement == nil && !a.ZKey.IsPresent()
}

// addAttachments fills the sections of version 3. The names share one, so that each file is a section as it is.
func (parts *sectionList) addAttachments(a Attachments) {
	names := new(encoder)
	for _, name := range []string{a.Generator.Name, a.Symbols.Name, a.ZKey.Name} {
		names.text(name)
	}
	names.uint(a.DeclaredInputs)
	parts[attachmentNameSection] = names.bytes
	parts[generatorSection] = a.Generator.Data
	parts[symbolSection] = a.Symbols.Data
	parts[zkeySection] = a.ZKey.Data
	if a.Placement != nil {
		placement := new(encoder)
		placement.placement(a.Placement)
		parts[placementSection] = placement.bytes
	}
}

// readAttachedFiles sets all of f.Attachments but the placement, which can only be checked against a circuit.
func (f *File) readAttachedFiles() {
	names := &decoder{bytes: f.parts[attachmentNameSection]}
	f.Attachments.Generator = Attachment{Name: names.text(), Data: f.parts[generatorSection]}
	f.Attachments.Symbols = Attachment{Name: names.text(), Data: f.parts[symbolSection]}
	f.Attachments.ZKey = Attachment{Name: names.text(), Data: f.parts[zkeySection]}
	f.Attachments.DeclaredInputs = names.below(math.MaxInt)
	names.end()
}

// readPlacement also requires that each attachment is one that the circuit can have.
func (f *File) readPlacement() {
	hasPlacement := len(f.parts[placementSection]) > 0
	if f.Circuit == nil || f.Circuit.Kind == compiled.FromR1CS {
		require(!hasPlacement, "it places signals, but has no program")
		return
	}
	hasFiles := f.Attachments.Generator.IsPresent() || f.Attachments.Symbols.IsPresent()
	require(!hasFiles, "it has both a program and circom's files")
	if hasPlacement {
		d := &decoder{bytes: f.parts[placementSection]}
		f.Attachments.Placement = d.placement(f.Circuit)
		d.end()
	}
}

func (e *encoder) placement(p *compiled.Placement) {
	e.text(p.File)
	var previous compiled.Signal
	writeList(e, p.Signals, func(signal compiled.Signal) {
		e.step(int64(previous), int64(signal))
		previous = signal
	})
}

func (d *decoder) placement(c *compiled.Circuit) *compiled.Placement {
	p := &compiled.Placement{File: d.text()}
	previous := 0
	p.Signals = readList(d, func() compiled.Signal {
		previous = d.step(previous, c.Source.Wires+c.Main.Size)
		return compiled.Signal(previous)
	})
	require(len(p.Signals) > c.Source.Public(), "a public value has no place")
	for wire := range 1 + c.Source.Public() {
		require(int(p.Signals[wire]) == wire, "the public values are placed in another order")
	}
	return p
}
