// Package circuitfile reads and writes compiled circuits. docs/formats.md describes the format.
//
// A file is a container whose sections are runs of varints. Each thing in it has a method of encoder that writes it,
// and a method of decoder with the same name that reads it. Three habits keep the varints short:
//
//   - A number that is near the one before it is stored as a step, which is the difference. The wires 100, 101 and 99
//     become 100, +1 and -2.
//   - A number with a sign is stored in zigzag form, which counts 0, -1, 1, -2, 2 as 0, 1, 2, 3, 4.
//   - A large field element is stored once, in a table of numbers, and elsewhere as its index in that table.
//
// The rows are most of a file and are decoded only when they are needed, which is never for a
// witness that is not checked.
//
// Every later release must open these files, so the order of the fields is fixed.
package circuitfile

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

// The versions of the format. A file gets the lowest that can hold it, so that as many releases as possible open it.
const (
	firstVersion      = 1
	logVersion        = 2 // adds the op scalar.Log
	attachmentVersion = 3 // adds the sections of [Attachments]
	lookupVersion     = 4 // adds the sections of lookups, and is only for a circuit that has some
	addendVersion     = 5 // adds hints with an addend; the sections of lookups may be empty
)

func format() container.Format {
	return container.Format{Name: "circuit", Magic: container.CircuitMagic, Version: addendVersion}
}

func versionFor(c *compiled.Circuit, systems compiled.Systems, attachments Attachments) uint32 {
	switch {
	case c.Kind == compiled.FromLLZK && slices.ContainsFunc(c.Wiring.Hints, compiled.Hint.HasAddend):
		return addendVersion
	case systems.Lookups != nil:
		return lookupVersion
	case !attachments.isEmpty():
		return attachmentVersion
	case c.Kind == compiled.FromLLZK && c.Compute.HasLog():
		return logVersion
	}
	return firstVersion
}

// The sections, in the order of the file. A number section is the table of numbers for the sections after it.
const (
	summarySection = iota
	sourceNumberSection
	programSection
	sourceRowSection
	sourceOriginSection
	labelSection
	rowNumberSection
	rowSection
	rowOriginSection
	gateNumberSection
	gateSection
	gateOriginSection
	attachmentNameSection
	generatorSection
	symbolSection
	placementSection
	zkeySection
	lookupNumberSection
	lookupSection
	lookupOriginSection
	recipeNumberSection
	recipeSection
	sections
)

// sectionsIn returns how many of the sections a version has.
func sectionsIn(version uint32) int {
	switch {
	case version < attachmentVersion:
		return attachmentNameSection
	case version < lookupVersion:
		return lookupNumberSection
	}
	return sections
}

// Is reports whether data starts like a circuit file.
func Is(data []byte) bool { return format().Is(data) }

// Digest identifies the system that is proved. Names, locations and the witness program do not count,
// so keys outlive a change to those.
func Digest(systems compiled.Systems) container.Digest {
	prime := systems.Rows.Pool.Field
	var parts sectionList
	parts.addTables(systems.Lookups)
	if systems.Gates != nil {
		e := newEncoder(systems.Gates.Pool)
		e.gates(systems.Gates)
		return digest(prime, gatesScheme, e.numbers.bytes, e.bytes, parts[:])
	}
	e := newEncoder(systems.Rows.Pool)
	e.rows(systems.Rows)
	return digest(prime, rowsScheme, e.numbers.bytes, e.bytes, parts[:])
}

// The first thing that a digest covers, so that rows and gates never share one.
const (
	rowsScheme  = "llzkc groth16"
	gatesScheme = "llzkc plonk"
)

// digest hashes an encoded system with its table of numbers. It also covers the lookups, if sections has any.
func digest(f *field.Field, scheme string, numbers, system []byte, sections [][]byte) container.Digest {
	covered := [][]byte{[]byte(scheme), f.Prime().Bytes(), numbers, system}
	if hasLookups(sections) {
		covered = append(covered, sections[lookupNumberSection], sections[lookupSection])
	}
	hash := sha256.New()
	for _, part := range covered {
		hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(part))))
		hash.Write(part)
	}
	return container.Digest(hash.Sum(nil))
}
