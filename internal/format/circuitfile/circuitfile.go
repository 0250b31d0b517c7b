// Package circuitfile reads and writes compiled circuits. docs/formats.md describes the format.
//
// The rows are most of a file and are decoded only when they are needed, which is never for a
// witness that is not checked.
package circuitfile

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
)

func format() container.Format {
	return container.Format{Name: "circuit", Magic: container.CircuitMagic, Version: 1}
}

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
	sections
)

// Is reports whether data starts like a circuit file.
func Is(data []byte) bool { return format().Is(data) }

// Digest identifies the system that is proved. Names, locations and the witness program do not count,
// so keys outlive a change to those.
func Digest(systems compiled.Systems) container.Digest {
	rows, gates := systems.Rows, systems.Gates
	e := newEncoder(rows.Pool)
	if gates != nil {
		e = newEncoder(gates.Pool)
		e.gates(gates)
	} else {
		e.rows(rows)
	}
	return digest(rows.Pool.Field, gates != nil, e.numbers.bytes, e.bytes)
}

func digest(f *field.Field, isPLONK bool, numbers, system []byte) container.Digest {
	scheme, hash := "llzkc groth16", sha256.New()
	if isPLONK {
		scheme = "llzkc plonk"
	}
	for _, part := range [][]byte{[]byte(scheme), f.Prime().Bytes(), numbers, system} {
		hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(part))))
		hash.Write(part)
	}
	return container.Digest(hash.Sum(nil))
}
