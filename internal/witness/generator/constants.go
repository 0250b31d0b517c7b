package generator

// circom fills an array of constants with one call for each element, each time that its template or function runs:
//
//	i32.const 5  i32.const 40  i32.mul  local.get $variables  i32.add  ;; to variable 5
//	i32.const 8887264                                                  ;; from this constant
//	call $Fr_copy
//
// For Poseidon that is nine tenths of the code, and a third of the time. This file turns each run of such copies into a
// list of addresses, and one call of the host that goes through the list.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/witness/wasm"
)

const (
	// elementSize is that of a number and the 8 bytes before it.
	elementSize = 8 + numberSize
	// copyLength is the number of instructions in one copy, and targetLength of those that say where it goes.
	copyLength   = 7
	targetLength = 5
	// A run of fewer than minRun copies is not worth a call of the host. maxRun keeps that call short.
	minRun, maxRun = 8, 4096
	// copiesPerStep is how many of them count as a step.
	copiesPerStep = 4
)

// constantRuns has, for each run, the addresses that it copies from.
type constantRuns [][]uint32

// A constantCopy is one copy of a constant to a variable.
type constantCopy struct {
	variable, base int64 // the number of the variable, and of the local that holds the address of the first
	from           uint32
}

// copyAt returns the copy that code starts with, if any. copyFunc is the index of Fr_copy.
func copyAt(code []wasm.Instruction, copyFunc int) (c constantCopy, found bool) {
	if len(code) < copyLength || code[copyLength-1].Op != wasm.Call {
		return c, false
	}
	c = constantCopy{variable: code[0].Arg, base: code[3].Arg, from: uint32(code[5].Arg)}
	return c, [copyLength]wasm.Instruction(code) == [...]wasm.Instruction{
		{Op: wasm.I32Const, Arg: c.variable},
		{Op: wasm.I32Const, Arg: elementSize},
		{Op: wasm.I32Mul},
		{Op: wasm.LocalGet, Arg: c.base},
		{Op: wasm.I32Add},
		{Op: wasm.I32Const, Arg: int64(int32(c.from))},
		{Op: wasm.Call, Arg: int64(copyFunc)},
	}
}

// runAt returns the sources of the copies to consecutive variables that code starts with.
func runAt(code []wasm.Instruction, copyFunc int) (sources []uint32) {
	first, _ := copyAt(code, copyFunc)
	for len(sources) < maxRun {
		c, found := copyAt(code[len(sources)*copyLength:], copyFunc)
		if !found || c.base != first.base || c.variable != first.variable+int64(len(sources)) {
			break
		}
		sources = append(sources, c.from)
	}
	return sources
}

// gatherConstants replaces the runs in a module with a known library. It returns the function that they now call.
func gatherConstants(m *wasm.Module) hostFunc {
	runs := new(constantRuns)
	host := hostFunc{name: "copyConstants", Type: wasm.Type{Params: i32 + i32}, steps: 4, run: runs.copy}
	hostIndex := m.Add(host.asImport())
	copyFunc := m.Find("Fr_copy")
	for i := range m.Funcs {
		m.Funcs[i].Code = runs.replace(m.Funcs[i].Code, copyFunc, hostIndex)
	}
	return host
}

// replace changes code in place, which only gets shorter.
func (runs *constantRuns) replace(code []wasm.Instruction, copyFunc, hostIndex int) []wasm.Instruction {
	kept := code[:0]
	for len(code) > 0 {
		sources := runAt(code, copyFunc)
		if len(sources) < minRun {
			kept = append(kept, code[0])
			code = code[1:]
			continue
		}
		kept = append(kept, code[:targetLength]...)
		kept = append(kept,
			wasm.Instruction{Op: wasm.I32Const, Arg: int64(len(*runs))},
			wasm.Instruction{Op: wasm.Call, Arg: int64(hostIndex)})
		*runs = append(*runs, slices.Clip(sources))
		code = code[len(sources)*copyLength:]
	}
	return kept
}

// copy takes the address of the first variable, and the number of a run.
func (runs *constantRuns) copy(in *instance, stack []uint64) {
	sources := (*runs)[uint32(stack[1])]
	in.spend(int64(len(sources)) * fuelPerStep / copiesPerStep)
	variables, ok := in.memory.at(uint32(stack[0]), len(sources)*elementSize)
	if !ok {
		in.stop(errOutOfBounds)
	}
	all := in.memory.bytes
	for _, address := range sources {
		if uint64(address)+elementSize > uint64(len(all)) {
			in.stop(errOutOfBounds)
		}
		to, from := variables[:elementSize], all[address:][:elementSize]
		// Go copies pieces of this size in registers, and larger ones with a call.
		*(*[16]byte)(to) = [16]byte(from)
		*(*[16]byte)(to[16:]) = [16]byte(from[16:])
		*(*[8]byte)(to[32:]) = [8]byte(from[32:])
		variables = variables[elementSize:]
	}
}
