package circuitfile

import (
	"fmt"
	"math"
	"math/big"
	"sync"
	"sync/atomic"

	"github.com/llzkc/llzkc/internal/format/container"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A File is a circuit file whose checksum has been verified. Goroutines may share it.
type File struct {
	// Circuit and Target are nil if the circuit is the .zkey among the attachments.
	Circuit     *compiled.Circuit
	Target      *compiled.Target
	Digest      container.Digest
	Attachments Attachments

	name    string
	parts   [][]byte
	numbers *decoder // has read the large numbers of the program and of the source rows
}

// Read reads a circuit file, and keeps data. Errors call it name.
func Read(name string, data []byte, lim limits.Limits) (*File, error) {
	envelope, err := format().ReadByVersion(data, sectionsIn)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &File{Digest: envelope.Digest, name: name, parts: envelope.Sections}
	if err := f.decode(func() { f.readVersion(envelope.Version, lim) }); err != nil {
		return nil, err
	}
	return f, nil
}

// readVersion reads what a version has, apart from the rows.
func (f *File) readVersion(version uint32, lim limits.Limits) {
	if version < attachmentVersion {
		f.readAllButRows(lim)
		return
	}
	f.readAttachedFiles()
	if f.Attachments.ZKey.IsPresent() {
		require(len(f.parts[summarySection]) == 0, "it has both rows and a .zkey")
		require(!f.hasLookups(), "it has both lookups and a .zkey")
	} else {
		f.readAllButRows(lim)
	}
	f.readPlacement()
}

// decode runs read, and puts the file's name before its error.
func (f *File) decode(read func()) error {
	if err := decode(read); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

// onDemand returns a function that decodes a part of f the first time that it is called.
func onDemand[Part any](f *File, read func() Part) func() (Part, error) {
	return sync.OnceValues(func() (part Part, err error) {
		err = f.decode(func() { part = read() })
		return part, err
	})
}

// optimizationLevels counts -O 0, 1 and 2.
const optimizationLevels = 3

// readAllButRows sets f.Circuit and f.Target, whose rows and gates are decoded when they are first loaded.
func (f *File) readAllButRows(lim limits.Limits) {
	d := &decoder{bytes: f.parts[summarySection]}
	prime, err := field.New(new(big.Int).SetBytes([]byte(d.text())))
	require(err == nil, "its prime is not supported")
	var target compiled.TargetOutline
	target.HasLookups = f.hasLookups()
	target.HasGates = d.flag()
	target.Level = d.below(optimizationLevels)
	target.Constraints = d.below(math.MaxInt)
	target.Wires = d.below(math.MaxInt)
	target.Nonzeros = d.below(math.MaxInt)
	source := r1cs.Outline{Header: d.header(), Pool: prime.NewPool()}
	target.RowOutline = r1cs.Outline{Header: d.header(), Pool: prime.NewPool()}
	f.checkSizes(source.Header, target.RowOutline.Header, lim)

	f.Circuit = &compiled.Circuit{Kind: compiled.FromR1CS, Limits: lim}
	f.Circuit.Source = compiled.Stored(source, &sourceRows{file: f, load: onDemand(f, f.readSource)})
	port := func() r1cs.Port { return d.port(source.Wires) }
	f.Circuit.SetInputs(readList(d, port))
	f.Circuit.Outputs = readList(d, port)
	f.Circuit.File = d.text()
	d.end()

	f.numbers = newDecoder(source.Pool, f.parts[sourceNumberSection])
	if len(f.parts[programSection]) > 0 {
		f.Circuit.Kind = compiled.FromLLZK
		f.numbers.section(f.parts[programSection]).witnessProgram(f.Circuit)
	}
	target.RowOutline.Labels = f.readLabels(source.Header, target.RowOutline.Header)
	f.Target = compiled.StoredTarget(target, onDemand(f, f.readSystems))
}

// checkSizes applies the limits before anything is allocated for the wires or the rows.
func (f *File) checkSizes(source, optimized r1cs.Header, lim limits.Limits) {
	samePublicWires := optimized.Outputs == source.Outputs && optimized.PublicInputs == source.PublicInputs
	require(samePublicWires, "the optimized rows have other public wires")
	mostWires := 2 * max(lim.Rows, lim.ArraySize)
	requireWithin(source.Wires <= mostWires, "the circuit has too many wires for its rows", lim.Rows, option.Rows)
	rows := &decoder{bytes: f.parts[sourceRowSection]}
	rows.header() // the number of rows comes after it
	requireWithin(rows.count() <= lim.Rows, "the circuit has too many rows", lim.Rows, option.Rows)
}

// readLabels returns the source wire of each optimized wire, or nil if the rows were not optimized.
func (f *File) readLabels(source, optimized r1cs.Header) []r1cs.Wire {
	d := f.numbers.section(f.parts[labelSection])
	if len(d.bytes) == 0 {
		require(optimized == source && !f.hasLookups(), "the wires have no labels")
		return nil
	}
	labels := d.labels(f.labelCount(source))
	require(len(labels) == optimized.Wires, "some wires have no label")
	requireInOrder(labels[:1+source.Public()], r1cs.One)
	d.end()
	return labels
}

// origins returns a decoder for a section of origins, with the bounds that the circuit gives them.
func (f *File) origins(section int) *originDecoder {
	// The origin of a row from a .r1cs file is its number there.
	d := &originDecoder{decoder: decoder{bytes: f.parts[section]}, sites: math.MaxInt32, components: 1}
	if f.Circuit.Kind == compiled.FromLLZK {
		d.sites = len(f.Circuit.Compute.Sites)
		d.components = len(f.Circuit.Wiring.Components)
	}
	return d
}

func (f *File) readSource() *r1cs.System {
	rows := &r1cs.System{Outline: f.Circuit.Source.Outline}
	f.numbers.section(f.parts[sourceRowSection]).rows(rows, f.origins(sourceOriginSection))
	return rows
}

func (f *File) readSystems() compiled.Systems {
	rows := &r1cs.System{Outline: f.Target.RowOutline}
	prime := rows.Pool.Field
	// The digest covers what is proved: the gates if there are any, and else the rows.
	scheme := rowsScheme
	numbers, proved := f.parts[rowNumberSection], f.parts[rowSection]
	newDecoder(rows.Pool, numbers).section(proved).rows(rows, f.origins(rowOriginSection))
	systems := compiled.Systems{Rows: rows}
	if f.Target.HasGates {
		pool := prime.NewPool()
		scheme = gatesScheme
		numbers, proved = f.parts[gateNumberSection], f.parts[gateSection]
		d := newDecoder(pool, numbers).section(proved)
		systems.Gates = d.gates(pool, rows.Header, f.origins(gateOriginSection))
	}
	if f.hasLookups() {
		systems.Lookups = f.readLookups(prime, rows.Header)
	}
	require(digest(prime, scheme, numbers, proved, f.parts) == f.Digest, "its rows do not match its digest")
	return systems
}

// sourceRows is the [compiled.RowStore] of a file's source rows.
type sourceRows struct {
	file *File
	load func() (*r1cs.System, error)
	used atomic.Bool
}

func (s *sourceRows) Load() (*r1cs.System, error) {
	s.used.Store(true)
	return s.load()
}

// Confirm checks the first witness as the rows stream by, which costs half as much as keeping them.
// If there is a second, keeping them pays.
func (s *sourceRows) Confirm(a r1cs.Assignment) bool {
	wasUsed := s.used.Swap(true)
	if wasUsed {
		return false
	}
	err := decode(func() {
		d := s.file.numbers.section(s.file.parts[sourceRowSection])
		reserveNothing := func(int, int) {}
		d.eachRow(s.file.Circuit.Source.Header, reserveNothing, func(row *r1cs.Row) {
			require(a.Holds(row), "a row fails")
		})
	})
	return err == nil
}
