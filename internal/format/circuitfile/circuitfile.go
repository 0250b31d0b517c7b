// Package circuitfile reads and writes compiled circuits. docs/formats.md describes the format.
//
// The rows are most of a file and are decoded only when they are needed, which is never for a
// witness that is not checked.
package circuitfile

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/llzkc/llzkc/internal/compiled"
	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/plonk"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

func format() container.Format {
	return container.Format{Name: "circuit", Magic: "LLZKCIR\x00", Version: 1}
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

// Contents is what a circuit file holds.
type Contents struct {
	Program *compiled.Circuit
	Level   int
	Rows    *r1cs.System  // after optimization
	Gates   *plonk.System // nil for Groth16
	// These are the sizes of the system that is proved, so that they are known without decoding it.
	Constraints, Wires, Nonzeros int
}

// Digest identifies the system that is proved. Names, locations and the witness program do not count,
// so keys outlive a change to those.
func Digest(rows *r1cs.System, gates *plonk.System) container.Digest {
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

// Write writes a circuit file.
func Write(w io.Writer, c Contents) error {
	var parts [sections][]byte
	source := c.Program.Source
	summary := newEncoder(source.Pool)
	summary.text(string(source.Pool.Prime().Bytes()))
	summary.flag(c.Gates != nil)
	for _, n := range []int{c.Level, c.Constraints, c.Wires, c.Nonzeros} {
		summary.uint(n)
	}
	summary.header(source.Header)
	summary.header(c.Rows.Header)
	writeList(summary, c.Program.Inputs, summary.port)
	writeList(summary, c.Program.Outputs, summary.port)
	summary.text(c.Program.File)
	program, constraints, labels := summary.sibling(), summary.sibling(), summary.sibling()
	if !c.Program.IsImported() {
		program.witnessProgram(c.Program)
	}
	constraints.rows(source)
	if c.Rows.Labels != nil {
		labels.labels(c.Rows.Labels)
	}
	parts[summarySection], parts[sourceNumberSection], parts[programSection] = summary.bytes, summary.numbers.bytes, program.bytes
	parts[sourceRowSection], parts[sourceOriginSection] = constraints.bytes, encodeOrigins(source.Len(), source.Origin)
	parts[labelSection] = labels.bytes

	rows := newEncoder(c.Rows.Pool)
	rows.rows(c.Rows)
	parts[rowNumberSection], parts[rowSection], parts[rowOriginSection] = rows.numbers.bytes, rows.bytes, encodeOrigins(c.Rows.Len(), c.Rows.Origin)
	proved := rows
	if c.Gates != nil {
		proved = newEncoder(c.Gates.Pool)
		proved.gates(c.Gates)
		parts[gateNumberSection], parts[gateSection] = proved.numbers.bytes, proved.bytes
		parts[gateOriginSection] = encodeOrigins(len(c.Gates.Gates), func(i int) r1cs.Origin { return c.Gates.Gates[i].Origin })
	}
	return format().Write(w, digest(source.Pool.Field, c.Gates != nil, proved.numbers.bytes, proved.bytes), parts[:]...)
}

// A File is a circuit file whose checksum has been verified. Program.Source has no rows until
// Program.LoadRows returns, and Rows and Gates have none until LoadSystem does. Goroutines may share it.
type File struct {
	Contents
	Digest     container.Digest
	LoadSystem func() error

	parts   [][]byte
	numbers *decoder
}

// Read reads a circuit file, and keeps data. Errors call it name.
func Read(name string, data []byte, lim limits.Limits) (*File, error) {
	envelope, err := format().Read(data, sections)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	once := func(read func()) func() error {
		return sync.OnceValue(func() error {
			if err := decode(read); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		})
	}
	f := &File{Digest: envelope.Digest, parts: envelope.Sections}
	if err := once(func() { f.readProgram(lim) })(); err != nil {
		return nil, err
	}
	f.Program.Stored, f.LoadSystem = &sourceRows{file: f, load: once(f.readSource)}, once(f.readSystem)
	return f, nil
}

type sourceRows struct {
	file *File
	load func() error
	used atomic.Bool
}

func (s *sourceRows) Load() error {
	s.used.Store(true)
	return s.load()
}

// Confirm checks the first witness as the rows stream by, which costs half as much as keeping them.
// If there is a second, keeping them pays.
func (s *sourceRows) Confirm(a r1cs.Assignment) bool {
	return !s.used.Swap(true) && decode(func() {
		d := s.file.numbers.section(s.file.parts[sourceRowSection])
		d.eachRow(s.file.Program.Source.Header, func(int, int) {}, func(row r1cs.Row) { require(a.Holds(row), "a row fails") })
	}) == nil
}

func (f *File) readProgram(lim limits.Limits) {
	d := &decoder{bytes: f.parts[summarySection]}
	prime, err := field.New(new(big.Int).SetBytes([]byte(d.text())))
	require(err == nil, "its prime is not supported")
	if d.flag() {
		f.Gates = &plonk.System{}
	}
	f.Level, f.Constraints, f.Wires, f.Nonzeros = d.below(3), d.below(math.MaxInt), d.below(math.MaxInt), d.below(math.MaxInt)
	source := &r1cs.System{Header: d.header(), Pool: prime.NewPool()}
	f.Rows = &r1cs.System{Header: d.header(), Pool: prime.NewPool()}
	require(f.Rows.Outputs == source.Outputs && f.Rows.PublicInputs == source.PublicInputs, "the optimized rows have other public wires")
	requireWithin(source.Wires <= 2*max(lim.Rows, lim.ArraySize), "the circuit has too many wires for its rows", lim.Rows, "max-rows")
	rows := &decoder{bytes: f.parts[sourceRowSection]}
	rows.header()
	requireWithin(rows.count() <= lim.Rows, "the circuit has too many rows", lim.Rows, "max-rows")
	port := func() compiled.Port { return d.port(source.Wires) }
	f.Program = &compiled.Circuit{Source: source, Inputs: readList(d, port), Outputs: readList(d, port), File: d.text(), Limits: lim}
	d.end()

	f.numbers = newDecoder(source.Pool, f.parts[sourceNumberSection])
	if len(f.parts[programSection]) > 0 {
		f.numbers.section(f.parts[programSection]).witnessProgram(f.Program)
	}
	if d := f.numbers.section(f.parts[labelSection]); len(d.bytes) > 0 {
		f.Rows.Labels = d.labels(source.Wires)
		require(len(f.Rows.Labels) == f.Rows.Wires, "some wires have no label")
		requireInOrder(f.Rows.Labels[:1+source.Public()], r1cs.One)
		d.end()
	} else {
		require(f.Rows.Header == source.Header, "the wires have no labels")
	}
}

func (f *File) origins(section int) *originDecoder {
	d := &originDecoder{decoder: decoder{bytes: f.parts[section]}, sites: math.MaxInt32, components: 1}
	if !f.Program.IsImported() {
		d.sites, d.components = len(f.Program.Compute.Sites), len(f.Program.Wiring.Components)
	}
	return d
}

func (f *File) readSource() {
	f.numbers.section(f.parts[sourceRowSection]).rows(f.Program.Source, f.origins(sourceOriginSection))
}

func (f *File) readSystem() {
	prime, numbers, system := f.Rows.Pool.Field, f.parts[rowNumberSection], f.parts[rowSection]
	newDecoder(f.Rows.Pool, numbers).section(system).rows(f.Rows, f.origins(rowOriginSection))
	if f.Gates != nil {
		pool := prime.NewPool()
		numbers, system = f.parts[gateNumberSection], f.parts[gateSection]
		*f.Gates = *newDecoder(pool, numbers).section(system).gates(pool, f.Rows.Header, f.origins(gateOriginSection))
	}
	require(digest(prime, f.Gates != nil, numbers, system) == f.Digest, "its rows do not match its digest")
}
