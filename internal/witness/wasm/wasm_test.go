package wasm_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

var unary = wasm.Type{Params: wasm.I64, Results: wasm.I64}

// define adds and exports a function from an i64 to an i64, with one more variable. Its code may call it.
func define(t testing.TB, m *wasm.Module, name, text string) int {
	t.Helper()
	index := m.Add(wasm.Func{Name: name, Type: unary, Locals: wasm.I64})
	code, err := m.Assemble(text)
	require.NoError(t, err)
	m.Funcs[index].Code = code
	m.Exports = append(m.Exports, wasm.Export{Name: name, Func: index})
	return index
}

// sample has each section that the package writes but that of globals.
func sample(t testing.TB) *wasm.Module {
	m := &wasm.Module{Pages: 1, TableSize: 1, Types: []wasm.Type{unary}}
	m.Data = []wasm.Data{{Offset: 200, Bytes: []byte{7, 1}}}
	// The variable must start at 0 in each call: triangle(n) is 1 + 2 + ... + n.
	triangle := define(t, m, "triangle", `
		loop
			local.get 0  i64.eqz  if  local.get 1  return  end
			local.get 1  local.get 0  i64.add  local.set 1
			local.get 0  i64.const 1  i64.sub  local.set 0
			br 0
		end
		unreachable`)
	m.Elements = []wasm.Elements{{Funcs: []int{triangle}}}
	define(t, m, "main", `
		local.get 0  call $triangle
		i64.const 4  call $triangle  i64.add
		i64.const 3  i32.const 0  call_indirect 0  i64.add
		i32.const 100  i64.load 100  i64.add`)
	return m
}

func sampleResult(n uint64) uint64 { return n*(n+1)/2 + 10 + 6 + 0x107 }

func instantiate(t *testing.T, m *wasm.Module, host func(wazero.HostModuleBuilder)) api.Module {
	t.Helper()
	r := wazero.NewRuntime(t.Context())
	t.Cleanup(func() { require.NoError(t, r.Close(context.Background())) })
	if host != nil {
		builder := r.NewHostModuleBuilder("host")
		host(builder)
		_, err := builder.Instantiate(t.Context())
		require.NoError(t, err)
	}
	instance, err := r.Instantiate(t.Context(), m.Encode())
	require.NoError(t, err)
	return instance
}

func call(t *testing.T, instance api.Module, name string, arg uint64) uint64 {
	t.Helper()
	results, err := instance.ExportedFunction(name).Call(t.Context(), arg)
	require.NoError(t, err)
	return results[0]
}

func TestAModuleRunsAfterARoundTrip(t *testing.T) {
	m, err := wasm.Decode(sample(t).Encode(), limits.Limits{})
	require.NoError(t, err)
	require.Equal(t, sampleResult(9), call(t, instantiate(t, m, nil), "main", 9))
}

func TestConstantsKeepTheirSign(t *testing.T) {
	for _, n := range []int64{0, 63, 64, -1, -64, -65, 8191, 8192, math.MaxInt64, math.MinInt64} {
		m := &wasm.Module{}
		index := define(t, m, "f", "i64.const 0")
		m.Funcs[index].Code[0].Arg = n
		m, err := wasm.Decode(m.Encode(), limits.Limits{})
		require.NoError(t, err)
		require.Equal(t, n, int64(call(t, instantiate(t, m, nil), "f", 0)))
	}
}

func TestInliningKeepsTheResult(t *testing.T) {
	m := sample(t)
	main := m.Find("main")
	isCall := wasm.Instruction{Op: wasm.Call, Arg: int64(m.Find("triangle"))}
	m.Inline(main, 5)
	require.Contains(t, m.Funcs[main].Code, isCall, "the callee is too long")
	m.Inline(main, 100)
	require.NotContains(t, m.Funcs[main].Code, isCall)
	require.Equal(t, sampleResult(9), call(t, instantiate(t, m, nil), "main", 9))
}

func TestMeteringCountsEachRound(t *testing.T) {
	m := sample(t)
	fits := m.Meter(wasm.Metering{
		Refuel:   m.Add(wasm.Func{From: "host", Name: "refuel", Type: unary}),
		TooDeep:  m.Add(wasm.Func{From: "host", Name: "tooDeep"}),
		MaxDepth: 1, MaxLength: 1000,
	})
	require.True(t, fits)
	var spent int64
	instance := instantiate(t, m, func(b wazero.HostModuleBuilder) {
		b.NewFunctionBuilder().WithFunc(func(count int64) int64 { spent -= count; return 0 }).Export("refuel")
		b.NewFunctionBuilder().WithFunc(func() { panic("too deep") }).Export("tooDeep")
	})
	cost := func(n uint64) int64 {
		spent = 0
		require.Equal(t, sampleResult(n), call(t, instance, "main", n))
		return spent
	}
	const instructionsInLoop = 16
	require.EqualValues(t, 100*instructionsInLoop, cost(105)-cost(5))
}

func TestEffortGrowsWithTheSquareOfOneFunction(t *testing.T) {
	for name, text := range map[string]func(n int) string{
		"branches": func(n int) string { return strings.Repeat("i32.const 0  if end ", n) },
		"stack":    func(n int) string { return strings.Repeat("i32.const 0 ", n) + strings.Repeat("drop ", n) },
	} {
		whole, pieces := &wasm.Module{}, &wasm.Module{}
		define(t, whole, "f", text(10_000))
		for range 100 {
			define(t, pieces, "f", text(100))
		}
		require.Greater(t, whole.Effort(), 50*pieces.Effort(), name)
	}
}

func TestAssembleRefusesUnknownWords(t *testing.T) {
	for _, text := range []string{"i32.plus", "call $nobody", "5"} {
		_, err := new(wasm.Module).Assemble(text)
		require.ErrorContains(t, err, "is no instruction, number or function")
	}
}

const header = wasm.Magic + "\x01\x00\x00\x00"

func section(id byte, content string) string { return string([]byte{id, byte(len(content))}) + content }

// withBody returns a module with one function, which takes and returns nothing.
func withBody(body string) string {
	return header + section(1, "\x01\x60\x00\x00") + section(3, "\x01\x00") +
		section(10, string([]byte{1, byte(len(body))})+body)
}

var refusals = []struct {
	file, reason string
	isForeign    bool
}{
	{wasm.Magic + "\x0d\x00\x01\x00", "not WebAssembly of version 1", false},
	{header + "\x01\x05\x01", "a length goes past the end at byte 10", false},
	{header + section(11, "\xff\xff\xff\xff\x0f"), "a length goes past the end", false},
	{header + "\x01\xff\xff\xff\xff\xff", "a number is malformed", false},
	{header + section(5, "\x00") + section(1, "\x00"), "a section is out of order", false},
	{header + section(1, "\x00\x00"), "something is left over", false},
	{header + section(3, "\x01\x00"), "an index is out of range", false},
	{header + section(1, "\x01\x60\x00\x00") + section(3, "\x01\x00"), "the code is missing", false},
	{withBody("\x00\x01"), "something is missing", false},
	// These would reach what metering and inlining add.
	{withBody("\x00\x10\x01\x0b"), "an index is out of range", false},
	{withBody("\x00\x20\x00\x0b"), "an index is out of range", false},
	{withBody("\x00\x0c\x01\x0b"), "an index is out of range", false},
	{withBody("\x00\x24\x00\x0b"), "the instruction 0x24", true},

	{withBody("\x00\xfc\x0b\x00\x0b"), "the instruction 0xfc", true}, // memory.fill takes any time.
	{withBody("\x01\xff\xff\xff\xff\x0f\x7f\x0b"), "more than 128 variables", true},
	{withBody("\x01\x01\x7c\x0b"), "values that are not integers", true},
	{header + section(1, "\x01\x60\x00\x02\x7f\x7f"), "0 parameters and 2 results", true},
	{header + section(2, "\x01\x01a\x01b\x02\x00\x01"), "an import that is no function", true},
	{header + section(4, "\x01\x70\x00\xff\xff\xff\x7f"), "268435455 entries in its table", true},
	{header + section(5, "\x01\x00\x81\x80\x04"), "65537 pages of memory", true},
	{header + section(5, "\x01\x03\x01\x01"), "a shared or 64-bit memory", true},
	{header + section(6, "\x01\x7f\x00\x41\x00\x0b"), "1 globals", true},
	{header + section(8, "\x00"), "a start function", true},
	{header + section(11, "\x01\x01\x00\x00"), "a segment without a constant offset", true},
}

func TestDecodeRefuses(t *testing.T) {
	for _, c := range refusals {
		_, err := wasm.Decode([]byte(c.file), limits.Limits{})
		require.ErrorContains(t, err, c.reason)
		_, isForeign := errors.AsType[*wasm.ForeignError](err)
		require.Equal(t, c.isForeign, isForeign, c.reason)
	}
}

func TestDecodeKeepsToTheLimits(t *testing.T) {
	m := &wasm.Module{}
	define(t, m, "f", "block block nop end end  i64.const 0")
	for range 300 {
		m.Add(m.Funcs[0])
	}
	file := m.Encode()
	for option, l := range map[string]limits.Limits{
		"Nesting": {Nesting: 1}, "CodeSize": {CodeSize: 301*7 - 1}, "Instances": {Instances: 1},
	} {
		_, err := wasm.Decode(file, l)
		require.ErrorContains(t, err, "raise it with Options.Limits."+option)
	}
	_, err := wasm.Decode(file, limits.Limits{Nesting: 2, CodeSize: 301 * 7, Instances: 100})
	require.NoError(t, err)
}

func TestSegmentsTogetherFitTheTable(t *testing.T) {
	m := sample(t)
	m.Elements = append(m.Elements, m.Elements[0])
	_, err := wasm.Decode(m.Encode(), limits.Limits{})
	require.ErrorContains(t, err, "more entries for its table than that holds")
}

func TestNamesAreOptional(t *testing.T) {
	for names, want := range map[string]string{"\x01\x05\x01\x00\x02ab": "ab", "\x01\x05\x01\x07\x02ab": "", "\x01\x7f": ""} {
		m, err := wasm.Decode([]byte(withBody("\x00\x0b")+section(0, "\x04name"+names)), limits.Limits{})
		require.NoError(t, err)
		require.Equal(t, want, m.Funcs[0].Name)
	}
}

// FuzzDecode checks that a module that is read can be written, read again and rewritten.
func FuzzDecode(f *testing.F) {
	f.Add(sample(f).Encode())
	f.Add([]byte(withBody("\x00\x0b") + section(0, "\x04name\x01\x05\x01\x00\x02ab")))
	for _, c := range refusals {
		f.Add([]byte(c.file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := wasm.Decode(file, limits.Limits{})
		if err != nil {
			return
		}
		again, err := wasm.Decode(m.Encode(), limits.Limits{})
		if _, isForeign := errors.AsType[*wasm.ForeignError](err); !isForeign { // The memory is one more export.
			require.NoError(t, err)
			require.Equal(t, m.Encode(), again.Encode())
		}
		for i := range min(len(m.Funcs), 3) {
			m.Inline(i, 20)
		}
		m.Meter(wasm.Metering{Refuel: m.Add(wasm.Func{Type: unary}), TooDeep: m.Add(wasm.Func{}), MaxLength: 1 << 20})
		require.GreaterOrEqual(t, m.Effort(), int64(0))
		require.NotEmpty(t, m.Encode())
	})
}
