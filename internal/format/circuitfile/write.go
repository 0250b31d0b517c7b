package circuitfile

import (
	"io"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// Write writes a circuit file. It fails if circuit or target come from a file that is damaged.
func Write(w io.Writer, circuit *compiled.Circuit, target *compiled.Target, attachments Attachments) error {
	source, err := circuit.Source.Load()
	if err != nil {
		return err
	}
	systems, err := target.Load()
	if err != nil {
		return err
	}
	var parts sectionList
	parts.addSource(circuit, source, target)
	digest := parts.addSystems(systems)
	parts.addAttachments(attachments)
	return parts.write(w, versionFor(circuit, systems, attachments), digest)
}

// WriteZKey writes the file of a circuit that is the .zkey among the attachments.
func WriteZKey(w io.Writer, digest container.Digest, attachments Attachments) error {
	var parts sectionList
	parts.addAttachments(attachments)
	return parts.write(w, attachmentVersion, digest)
}

// A sectionList holds the bytes of each section.
type sectionList [sections][]byte

func (parts *sectionList) write(w io.Writer, version uint32, digest container.Digest) error {
	written := format()
	written.Version = version
	return written.Write(w, digest, parts[:sectionsIn(version)]...)
}

// addSource fills the sections up to the labels, which share one table of large numbers.
func (parts *sectionList) addSource(circuit *compiled.Circuit, source *r1cs.System, target *compiled.Target) {
	summary := newEncoder(source.Pool)
	summary.text(string(source.Pool.Prime().Bytes()))
	summary.flag(target.HasGates)
	for _, n := range []int{target.Level, target.Constraints, target.Wires, target.Nonzeros} {
		summary.uint(n)
	}
	summary.header(source.Header)
	summary.header(target.RowOutline.Header)
	writeList(summary, circuit.Inputs, summary.port)
	writeList(summary, circuit.Outputs, summary.port)
	summary.text(circuit.File)

	program := summary.sibling()
	if circuit.Kind == compiled.FromLLZK {
		program.witnessProgram(circuit)
	}
	constraints := summary.sibling()
	constraints.rows(source)
	labels := summary.sibling()
	if target.RowOutline.Labels != nil {
		labels.labels(target.RowOutline.Labels)
	}

	parts[summarySection] = summary.bytes
	parts[sourceNumberSection] = summary.numbers.bytes
	parts[programSection] = program.bytes
	parts[sourceRowSection] = constraints.bytes
	parts[sourceOriginSection] = encodeOrigins(source.Len(), source.Origin)
	parts[labelSection] = labels.bytes
}

// addSystems fills the sections of the optimized rows, the gates and the lookups, and returns their [Digest].
func (parts *sectionList) addSystems(systems compiled.Systems) container.Digest {
	prime := systems.Rows.Pool.Field
	parts.addTables(systems.Lookups)
	parts.addRecipes(systems.Lookups)
	rows := newEncoder(systems.Rows.Pool)
	rows.rows(systems.Rows)
	parts[rowNumberSection] = rows.numbers.bytes
	parts[rowSection] = rows.bytes
	parts[rowOriginSection] = encodeOrigins(systems.Rows.Len(), systems.Rows.Origin)
	if systems.Gates == nil {
		return digest(prime, rowsScheme, rows.numbers.bytes, rows.bytes, parts[:])
	}

	gates := newEncoder(systems.Gates.Pool)
	gates.gates(systems.Gates)
	parts[gateNumberSection] = gates.numbers.bytes
	parts[gateSection] = gates.bytes
	originOf := func(i int) r1cs.Origin { return systems.Gates.Gates[i].Origin }
	parts[gateOriginSection] = encodeOrigins(len(systems.Gates.Gates), originOf)
	return digest(prime, gatesScheme, gates.numbers.bytes, gates.bytes, parts[:])
}
