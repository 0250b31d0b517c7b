package generator

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// A fake is a small generator over the prime 2^31 - 1. It takes the inputs a and b[2], and its witness is 1, a, b[0],
// b[1] and a + b[1]. The zero value works, and the fields make it go wrong.
type fake struct {
	compute string            // code that runs after the last input
	bodies  map[string]string // in place of those below; "" leaves a function out
	extra   []string          // the code of functions $f0, $f1 and so on, which take and return nothing
	isOld   bool              // as of circom 2.0.0
	change  func(*wasm.Module)
}

// The addresses in a fake.
const (
	fakePrime   = 1<<31 - 1
	fakeCell    = 8
	fakeTable   = fakeCell + 8 + 8
	fakeCounter = fakeTable + 5120 // of the inputs that are still to come
	fakeWires   = 6000
	fakeCursor  = 6100 // the address of the next letter of a message
	fakeTexts   = 6200 // "in T\0", "\n\0" and "\x1b[2J\0"
)

// These set the message.
var (
	sayPlace   = fmt.Sprintf("i32.const %d  i32.const %d  i32.store ", fakeCursor, fakeTexts)
	sayNewline = fmt.Sprintf("i32.const %d  i32.const %d  i32.store ", fakeCursor, fakeTexts+5)
	sayEscape  = fmt.Sprintf("i32.const %d  i32.const %d  i32.store ", fakeCursor, fakeTexts+7)
)

func (f fake) functions() map[string]string {
	isName := func(name string) string {
		_, low := hashName(name)
		return fmt.Sprintf("local.get 1  i32.const %d  i32.eq ", int32(low))
	}
	fill := strings.NewReplacer("CELL", fmt.Sprint(fakeCell), "COUNTER", fmt.Sprint(fakeCounter),
		"WIRES", fmt.Sprint(fakeWires), "CURSOR", fmt.Sprint(fakeCursor), "PRIME", fmt.Sprint(fakePrime))
	bodies := map[string]string{
		"getVersion":             "i32.const 2",
		"getFieldNumLen32":       "i32.const 2",
		"getRawPrime":            "i32.const CELL  i64.const PRIME  i64.store",
		"getSharedRWMemoryStart": "i32.const CELL",
		"getWitnessSize":         "i32.const 5",
		"getInputSize":           "i32.const 3",
		"getInputSignalSize":     isName("a") + isName("b") + "i32.const 2  i32.mul  i32.add",
		"init":                   "i32.const COUNTER  i32.const 3  i32.store  i32.const WIRES  i64.const 1  i64.store",
		"setInputSignal": isName("b") + `local.get 2  i32.add  i32.const 8  i32.mul  i32.const WIRES  i32.add
			i32.const CELL  i64.load  i64.store 8
			i32.const COUNTER  i32.const COUNTER  i32.load  i32.const 1  i32.sub  i32.store
			i32.const COUNTER  i32.load  br_if 0
			i32.const WIRES  i32.const WIRES  i64.load 8  i32.const WIRES  i64.load 24  i64.add  i64.store 32
			` + f.compute,
		"getWitness": "i32.const CELL  local.get 0  i32.const 8  i32.mul  i64.load WIRES  i64.store",
		"getMessageChar": `i32.const CURSOR  i32.load  i32.load8_u
			i32.const CURSOR  i32.const CURSOR  i32.load  i32.const 1  i32.add  i32.store`,
	}
	if f.isOld {
		bodies["getInputSize"], bodies["getInputSignalSize"] = "", ""
	}
	for name, body := range f.bodies {
		bodies[name] = body
	}
	for name, body := range bodies {
		bodies[name] = fill.Replace(body)
	}
	return bodies
}

func (f fake) encode(t testing.TB) []byte {
	t.Helper()
	m := &wasm.Module{Pages: 1, Data: []wasm.Data{{Offset: fakeTexts, Bytes: []byte("in T\x00\n\x00\x1b[2J\x00")}}}
	imports := circomFuncs()
	if f.isOld {
		imports = imports[:2]
		for i, name := range []string{"b", "a"} { // The table is not in the order of the signals.
			high, low := hashName(name)
			entry := binary.LittleEndian.AppendUint64(nil, uint64(high)<<32|uint64(low))
			m.Data = append(m.Data, wasm.Data{Offset: int32(fakeTable + 120*i), Bytes: append(entry, byte(2-i))})
		}
	}
	for _, h := range imports {
		m.Add(wasm.Func{From: circomModule, Name: h.name, Type: h.Type})
	}
	texts := map[int]string{}
	for i, text := range f.extra {
		texts[m.Add(wasm.Func{Name: fmt.Sprintf("f%d", i)})] = cmp.Or(text, "nop")
	}
	bodies := f.functions()
	for _, e := range exports {
		if bodies[e.name] != "" {
			index := m.Add(wasm.Func{Name: e.name, Type: e.Type})
			texts[index] = bodies[e.name]
			m.Exports = append(m.Exports, wasm.Export{Name: e.name, Func: index})
		}
	}
	for index, text := range texts {
		code, err := m.Assemble(text)
		require.NoError(t, err)
		m.Funcs[index].Code = code
	}
	if f.change != nil {
		f.change(m)
	}
	return m.Encode()
}

func (f fake) open(t testing.TB, opts Options) *Generator {
	t.Helper()
	g, err := Open(t.Context(), "c.wasm", f.encode(t), opts)
	require.NoError(t, err)
	return g
}

func fakeInputs(a field.Value) []compiled.NamedInput {
	return []compiled.NamedInput{{Name: "b", Values: []field.Value{20, 30}}, {Name: "a", Values: []field.Value{a}}}
}

func fakeWitness(a field.Value) []field.Value { return []field.Value{1, a, 20, 30, a + 30} }

func poolOf(g *Generator) *field.Pool { return g.field.NewPool().Scratch(0) }

func runFake(t testing.TB, g *Generator, a field.Value, log io.Writer) (r1cs.Assignment, error) {
	return g.Run(t.Context(), fakeInputs(a), poolOf(g), log)
}

func requireWorks(t testing.TB, g *Generator) {
	t.Helper()
	witness, err := runFake(t, g, 7, nil)
	require.NoError(t, err)
	require.Equal(t, fakeWitness(7), witness.Values)
}
