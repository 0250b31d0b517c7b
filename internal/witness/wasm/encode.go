package wasm

import (
	"encoding/binary"
	"slices"
)

// An encoder writes a module. The format wants the imports first, so the functions get new numbers.
type encoder struct {
	*Module
	types            []Type
	imports, defined []*Func
	numbers          []int // of each of Funcs
}

// Encode returns the module in the binary format.
func (m *Module) Encode() []byte {
	e := newEncoder(m)
	file := []byte(Magic + version)
	file = appendSection(file, typeSection, e.types, appendType)
	file = appendSection(file, importSection, e.imports, e.appendImport)
	file = appendSection(file, funcSection, e.defined, e.appendSignature)
	file = appendSection(file, tableSection, []int{m.TableSize}, appendTable)
	file = appendSection(file, memorySection, []int{m.Pages}, appendSize)
	file = appendSection(file, globalSection, m.Globals, appendGlobal)
	file = appendSection(file, exportSection, append([]Export{theMemory}, m.Exports...), e.appendExport)
	file = appendSection(file, elementSection, m.Elements, e.appendElements)
	file = appendSection(file, codeSection, e.defined, e.appendBody)
	return appendSection(file, dataSection, m.Data, appendData)
}

// theMemory stands for the memory among the exports.
var theMemory = Export{Name: "memory", Func: -1}

func newEncoder(m *Module) *encoder {
	e := &encoder{Module: m, types: slices.Clone(m.Types), numbers: make([]int, len(m.Funcs))}
	for i := range m.Funcs {
		f := &m.Funcs[i]
		if !slices.Contains(e.types, f.Type) {
			e.types = append(e.types, f.Type)
		}
		if f.IsImport() {
			e.numbers[i] = len(e.imports)
			e.imports = append(e.imports, f)
		}
	}
	for i := range m.Funcs {
		if f := &m.Funcs[i]; !f.IsImport() {
			e.numbers[i] = len(e.imports) + len(e.defined)
			e.defined = append(e.defined, f)
		}
	}
	return e
}

func appendSection[T any](file []byte, id byte, entries []T, appendEntry func([]byte, T) []byte) []byte {
	if len(entries) == 0 {
		return file
	}
	return appendSized(append(file, id), func(b []byte) []byte {
		b = appendUnsigned(b, len(entries))
		for _, entry := range entries {
			b = appendEntry(b, entry)
		}
		return b
	})
}

// appendSized appends what fill appends, after its length.
func appendSized(b []byte, fill func([]byte) []byte) []byte {
	start := len(b)
	b = fill(b)
	return slices.Insert(b, start, appendUnsigned(nil, len(b)-start)...)
}

func appendUnsigned[N int | int64](b []byte, n N) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendSigned(b []byte, n int64) []byte {
	for n < -0x40 || n >= 0x40 {
		b = append(b, byte(n)|0x80)
		n >>= 7
	}
	return append(b, byte(n)&0x7f)
}

func appendBytes[T string | []byte](b []byte, content T) []byte {
	return append(appendUnsigned(b, len(content)), content...)
}

func appendType(b []byte, t Type) []byte {
	b = appendBytes(append(b, funcType), t.Params)
	return appendBytes(b, t.Results)
}

func (e *encoder) appendImport(b []byte, f *Func) []byte {
	b = appendBytes(b, f.From)
	b = appendBytes(b, f.Name)
	return e.appendSignature(append(b, funcKind), f)
}

func (e *encoder) appendSignature(b []byte, f *Func) []byte {
	return appendUnsigned(b, slices.Index(e.types, f.Type))
}

func appendTable(b []byte, size int) []byte { return appendSize(append(b, funcRef), size) }

func appendSize(b []byte, size int) []byte {
	const noLargest = 0
	return appendUnsigned(append(b, noLargest), size)
}

func appendGlobal(b []byte, value int64) []byte {
	const mutable = 1
	b = append(b, I64[0], mutable, byte(I64Const))
	return append(appendSigned(b, value), byte(End))
}

func (e *encoder) appendExport(b []byte, export Export) []byte {
	b = appendBytes(b, export.Name)
	if export == theMemory {
		return append(b, memoryKind, 0)
	}
	return appendUnsigned(append(b, funcKind), e.numbers[export.Func])
}

func appendOffset(b []byte, offset int32) []byte {
	b = append(b, 0, byte(I32Const))
	return append(appendSigned(b, int64(offset)), byte(End))
}

func (e *encoder) appendElements(b []byte, elements Elements) []byte {
	b = appendOffset(b, elements.Offset)
	b = appendUnsigned(b, len(elements.Funcs))
	for _, f := range elements.Funcs {
		b = appendUnsigned(b, e.numbers[f])
	}
	return b
}

func appendData(b []byte, data Data) []byte {
	return appendBytes(appendOffset(b, data.Offset), data.Bytes)
}

func (e *encoder) appendBody(b []byte, f *Func) []byte {
	return appendSized(b, func(b []byte) []byte {
		b = appendUnsigned(b, len(f.Locals))
		for _, kind := range []byte(f.Locals) {
			b = append(b, 1, kind) // a group of one
		}
		for _, in := range f.Code {
			b = e.appendInstruction(b, in)
		}
		return b
	})
}

func (e *encoder) appendInstruction(b []byte, in Instruction) []byte {
	b = append(b, byte(in.Op))
	switch in.Op.argument() {
	case noArgument:
		return b
	case constantArgument:
		return appendSigned(b, in.Arg)
	case funcArgument:
		return appendUnsigned(b, e.numbers[in.Arg])
	case offsetArgument:
		const unaligned = 0
		return appendUnsigned(append(b, unaligned), in.Arg)
	case typeArgument:
		const table = 0
		return append(appendUnsigned(b, in.Arg), table)
	default:
		return appendUnsigned(b, in.Arg)
	}
}
