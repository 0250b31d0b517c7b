// Package wasm reads, changes and writes WebAssembly modules, so that a witness generator can be bounded and made
// faster before it runs.
//
// It takes only the part of WebAssembly that circom uses: integer instructions, one memory and one table of
// functions. Every instruction in that part takes a bounded time, which is what lets [Module.Meter] bound a run by
// counting them. The package checks each count and each index. It leaves the checking of types to the runtime.
package wasm

import "slices"

// PageSize is the unit of a memory's size, in bytes.
const PageSize = 1 << 16

// The types of values, as they are encoded.
const (
	I32 = "\x7f"
	I64 = "\x7e"
)

// A Type is the signature of a function, with one byte for each value, as in Type{Params: I32 + I32}.
type Type struct{ Params, Results string }

// A Module is a WebAssembly module. Everything in it refers to a function by its index in Funcs.
type Module struct {
	Funcs   []Func
	Exports []Export // of functions
	Types   []Type   // those that a call_indirect can name
	Globals []int64  // the first values of mutable i64s; a module that was read has none

	Pages int // the first size of the memory, which is exported as "memory"
	Data  []Data

	TableSize int
	Elements  []Elements
}

// A Func is a function. It is imported if it has no code, and imports may stand anywhere among the others.
type Func struct {
	Name   string // of an import within From; else from the section of names, if there is one
	From   string // the module that an import comes from
	Type   Type
	Locals string        // the types of the variables that follow the parameters
	Code   []Instruction // with the last end
	Cost   int           // what a call of an import counts as in [Module.Meter], in instructions
}

// IsImport reports whether the host provides the function.
func (f *Func) IsImport() bool { return len(f.Code) == 0 }

// An Export gives a function a name by which the host can call it.
type Export struct {
	Name string
	Func int
}

// Data is a part of what the memory holds at first.
type Data struct {
	Offset int32
	Bytes  []byte
}

// Elements is a part of the table that call_indirect goes through.
type Elements struct {
	Offset int32
	Funcs  []int
}

// Add appends a function, and returns its index.
func (m *Module) Add(f Func) int {
	m.Funcs = append(m.Funcs, f)
	return len(m.Funcs) - 1
}

// Exported returns the function that is exported under a name, or nil.
func (m *Module) Exported(name string) *Func {
	i := slices.IndexFunc(m.Exports, func(e Export) bool { return e.Name == name })
	if i < 0 {
		return nil
	}
	return &m.Funcs[m.Exports[i].Func]
}

// Find returns the index of the first function with a name, or -1.
func (m *Module) Find(name string) int {
	return slices.IndexFunc(m.Funcs, func(f Func) bool { return f.Name == name })
}
