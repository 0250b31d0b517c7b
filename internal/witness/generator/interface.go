package generator

// This file says what a module must look like to be a generator of circom 2.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// An export is one of the functions that llzkc calls.
type export int

// They have circom's names, except for start, which is init there.
const (
	getVersion export = iota
	getFieldNumLen32
	getRawPrime
	getSharedRWMemoryStart
	getWitnessSize
	getInputSize
	getInputSignalSize
	start
	setInputSignal
	getWitness
	getMessageChar
	numExports
)

const i32 = wasm.I32

var binaryType = wasm.Type{Params: i32 + i32, Results: i32}

var exports = [numExports]struct {
	name string
	wasm.Type
	optional bool // the first versions lack it
}{
	getVersion:             {name: "getVersion", Type: wasm.Type{Results: i32}},
	getFieldNumLen32:       {name: "getFieldNumLen32", Type: wasm.Type{Results: i32}},
	getRawPrime:            {name: "getRawPrime"},
	getSharedRWMemoryStart: {name: "getSharedRWMemoryStart", Type: wasm.Type{Results: i32}},
	getWitnessSize:         {name: "getWitnessSize", Type: wasm.Type{Results: i32}},
	getInputSize:           {name: "getInputSize", Type: wasm.Type{Results: i32}, optional: true},
	getInputSignalSize:     {name: "getInputSignalSize", Type: binaryType, optional: true},
	start:                  {name: "init", Type: wasm.Type{Params: i32}},
	setInputSignal:         {name: "setInputSignal", Type: wasm.Type{Params: i32 + i32 + i32}},
	getWitness:             {name: "getWitness", Type: wasm.Type{Params: i32}},
	getMessageChar:         {name: "getMessageChar", Type: wasm.Type{Results: i32}},
}

func notGenerator(why string) error {
	return errors.New("it is WebAssembly, but not a witness generator of circom 2: " + why)
}

// decode reads a module, and refuses it unless it has the imports and exports of a generator.
func decode(code []byte, l limits.Limits) (*wasm.Module, error) {
	m, err := wasm.Decode(code, l)
	if foreign, is := errors.AsType[*wasm.ForeignError](err); is {
		if err := checkImports(foreign.Imports); err != nil {
			return nil, err
		}
		return nil, notGenerator(foreign.Error())
	}
	if err != nil {
		return nil, err
	}
	if err := checkImports(importsOf(m)); err != nil {
		return nil, err
	}
	return m, checkExports(m)
}

func importsOf(m *wasm.Module) (imports []string) {
	for _, f := range m.Funcs {
		if f.IsImport() {
			imports = append(imports, f.From+"."+f.Name)
		}
	}
	return imports
}

// checkImports takes names as "module.name".
func checkImports(imports []string) error {
	for _, name := range imports {
		isOffered := func(f hostFunc) bool { return name == circomModule+"."+f.name }
		switch {
		case slices.ContainsFunc(circomFuncs(), isOffered):
		case name == "env.memory" || name == "runtime.error":
			return errors.New("it imports its memory or its error handler, as the witness generators of circom 1 " +
				"(0.5.x) do, and llzkc runs those of circom 2; compute a .wtns file with snarkjs, and give that")
		case strings.HasPrefix(name, "wasi"):
			return notGenerator(fmt.Sprintf("it imports %.80q, and llzkc gives no access to the system (WASI)", name))
		default:
			return notGenerator(fmt.Sprintf("it imports %.80q", name))
		}
	}
	return nil
}

func checkExports(m *wasm.Module) error {
	for _, want := range exports {
		switch f := m.Exported(want.name); {
		case f == nil && want.optional:
		case f == nil:
			return notGenerator("it lacks the function " + want.name)
		case f.Type != want.Type || f.IsImport():
			return notGenerator("its function " + want.name + " is of another kind than circom's")
		}
	}
	return nil
}
