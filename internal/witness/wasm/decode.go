package wasm

import (
	"bytes"
	"errors"
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/support/option"
)

const (
	// Magic is how a module starts.
	Magic   = "\x00asm"
	version = "\x01\x00\x00\x00"
)

// The numbers of the sections, in the order that they must have.
const (
	customSection = iota
	typeSection
	importSection
	funcSection
	tableSection
	memorySection
	globalSection
	exportSection
	startSection
	elementSection
	codeSection
	dataSection
	dataCountSection
)

// Other numbers of the format.
const (
	funcKind   = 0 // of an import or an export
	memoryKind = 2
	funcType   = 0x60
	funcRef    = 0x70
	funcNames  = 1 // the part of the section of names that has those of functions
)

// These bounds have no option, since circom stays far below them whatever the circuit.
const (
	maxEntries  = 256 // of types, imports or exports
	maxLocals   = 128 // with the parameters
	maxSegments = 1 << 20
	maxPages    = 1 << 16 // all that WebAssembly allows
)

// A ForeignError says that a module has something that circom never writes.
type ForeignError struct {
	Feature string // such as "a start function"
	// Imports has what was read of the imports, as "module.name". They often tell what the module is.
	Imports []string
}

func (e *ForeignError) Error() string { return "it has " + e.Feature }

// A decoder fills in a module.
type decoder struct {
	Module
	limits       limits.Limits
	imports      []string
	undefined    int // the first function that still lacks its code
	instructions int
	tableEntries int // in all segments so far
}

// Decode reads a module, which goes on to refer to file. Instances bounds its functions, CodeSize its instructions
// and Nesting its blocks. The error is a [*ForeignError] if the module is outside what the package takes.
func Decode(file []byte, l limits.Limits) (*Module, error) {
	if !bytes.HasPrefix(file, []byte(Magic+version)) {
		return nil, errors.New("it is not WebAssembly of version 1")
	}
	var err error
	r := &reader{file: file, offset: len(Magic + version), end: len(file), err: &err}
	d := decoder{limits: l.WithDefaults()}
	d.readSections(r)
	if d.undefined < len(d.Funcs) {
		r.damaged("the code is missing")
	}
	if foreign, is := errors.AsType[*ForeignError](err); is {
		foreign.Imports = d.imports
	}
	if err != nil {
		return nil, err
	}
	return &d.Module, nil
}

func (d *decoder) readSections(r *reader) {
	var last byte
	for r.more() {
		id := r.byte()
		section := r.part()
		switch {
		case id == customSection:
			d.readNames(section)
		case id == dataCountSection: // It only repeats a length.
		case id <= last:
			r.damaged("a section is out of order")
		default:
			last = id
			d.readSection(id, section)
			section.finish()
		}
	}
}

func (d *decoder) readSection(id byte, r *reader) {
	switch id {
	case typeSection:
		r.list("types", maxEntries, func() { d.readType(r) })
	case importSection:
		r.list("imports", maxEntries, func() { d.readImport(r) })
	case funcSection:
		d.readFuncs(r)
	case tableSection:
		r.list("tables", 1, func() { d.readTable(r) })
	case memorySection:
		r.list("memories", 1, func() { d.Pages = readSize(r, "pages of memory", maxPages) })
	case globalSection:
		r.list("globals", 0, nil)
	case exportSection:
		r.list("exports", maxEntries, func() { d.readExport(r) })
	case startSection:
		r.foreign("a start function")
	case elementSection:
		r.list("segments of a table", maxEntries, func() { d.readElements(r) })
	case codeSection:
		r.list("bodies of functions", len(d.Funcs)-d.undefined, func() { d.readBody(r.part()) })
	case dataSection:
		r.list("segments of data", maxSegments, func() { d.Data = append(d.Data, Data{readOffset(r), r.bytes()}) })
	default:
		r.foreign("a section of kind %d", id)
	}
}

func (d *decoder) readType(r *reader) {
	if r.byte() != funcType {
		r.foreign("a type that is no function's")
	}
	t := Type{Params: string(r.bytes()), Results: string(r.bytes())}
	if len(t.Params) > maxLocals || len(t.Results) > 1 {
		r.foreign("a function with %d parameters and %d results", len(t.Params), len(t.Results))
	}
	d.Types = append(d.Types, t)
}

// readSignature reads the index of a type. Only here are its values checked, so that the imports are known by the time
// that another program's module is refused for its floats.
func (d *decoder) readSignature(r *reader) Type {
	i := r.index(len(d.Types))
	if !r.ok() {
		return Type{}
	}
	checkIntegers(r, d.Types[i].Params+d.Types[i].Results)
	return d.Types[i]
}

func checkIntegers(r *reader, types string) {
	if strings.Trim(types, I32+I64) != "" {
		r.foreign("values that are not integers")
	}
}

func (d *decoder) readImport(r *reader) {
	f := Func{From: string(r.bytes()), Name: string(r.bytes())}
	d.imports = append(d.imports, f.From+"."+f.Name)
	if r.byte() != funcKind {
		r.foreign("an import that is no function")
	}
	f.Type = d.readSignature(r)
	d.Add(f)
	d.undefined++
}

// maxFuncs allows two functions for each instance of a template, as many again for circom's functions, and those that
// every generator has.
func (d *decoder) maxFuncs() int {
	return limits.Sum(limits.Product(4, d.limits.Instances), maxEntries)
}

func (d *decoder) readFuncs(r *reader) {
	n := r.count()
	if n > d.maxFuncs() {
		r.fail(errors.New(limits.Exceeded("it has too many functions", d.limits.Instances, option.Instances)))
	}
	for i := 0; i < n && r.ok(); i++ {
		d.Add(Func{Type: d.readSignature(r)})
	}
}

func (d *decoder) readTable(r *reader) {
	if r.byte() != funcRef {
		r.foreign("a table of other things than functions")
	}
	d.TableSize = readSize(r, "entries in its table", len(d.Funcs))
}

// readSize reads the first size of a memory or a table. It drops the largest size, which the host decides.
func readSize(r *reader, what string, most int) int {
	const hasLargest = 1
	flags := r.byte()
	size := r.unsigned()
	if flags == hasLargest {
		r.unsigned()
	}
	switch {
	case flags > hasLargest:
		r.foreign("a shared or 64-bit memory or table")
	case size > int64(most):
		r.foreign("%d %s", size, what)
	}
	return int(size)
}

func (d *decoder) readExport(r *reader) {
	name := string(r.bytes())
	if r.byte() != funcKind {
		r.unsigned()
		return
	}
	d.Exports = append(d.Exports, Export{Name: name, Func: r.index(len(d.Funcs))})
}

// readOffset reads the start of a segment, which is for the one table or memory and has a constant place in it.
func readOffset(r *reader) int32 {
	isPlain := r.byte() == 0 && Op(r.byte()) == I32Const
	offset := r.signed()
	if !isPlain || Op(r.byte()) != End {
		r.foreign("a segment without a constant offset")
	}
	return int32(offset)
}

func (d *decoder) readElements(r *reader) {
	e := Elements{Offset: readOffset(r)}
	r.list("entries in its table", d.TableSize, func() { e.Funcs = append(e.Funcs, r.index(len(d.Funcs))) })
	d.Elements = append(d.Elements, e)
	d.tableEntries += len(e.Funcs)
	if d.tableEntries > d.TableSize { // Each takes time and memory in every run.
		r.foreign("more entries for its table than that holds")
	}
}

// readNames takes the names of functions from a custom section, if it has them. Damage there does not matter.
func (d *decoder) readNames(section *reader) {
	r := &reader{file: section.file, offset: section.offset, end: section.end, err: new(error)}
	if string(r.bytes()) != "name" {
		return
	}
	for r.more() {
		kind := r.byte()
		part := r.part()
		if kind != funcNames {
			continue
		}
		part.list("names", len(d.Funcs), func() {
			if f := &d.Funcs[part.index(len(d.Funcs))]; part.ok() {
				f.setName(string(part.bytes()))
			}
		})
	}
}

// setName names a function, unless it is an import, whose name says what it imports.
func (f *Func) setName(name string) {
	if !f.IsImport() {
		f.Name = name
	}
}
