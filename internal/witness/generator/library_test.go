package generator

import (
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// The exported functions here need a generator from circom, which circom_test.go gives them.

// CheckRecognition checks that the library of a generator is known, and is not once anything in it changes.
func CheckRecognition(t *testing.T, code []byte, prime string) {
	digest := func(change func(m *wasm.Module)) string {
		m, err := decode(code, limits.Limits{})
		require.NoError(t, err)
		change(m)
		return findLibrary(m).digest(m)
	}
	unchanged := digest(func(*wasm.Module) {})
	require.Equal(t, prime, knownField(unchanged), "the digest is %s", unchanged)
	for name, change := range map[string]func(*wasm.Module){
		"code":     func(m *wasm.Module) { m.Funcs[m.Find("Fr_F1m_mul")].Code[0].Arg++ },
		"name":     func(m *wasm.Module) { m.Funcs[m.Find("Fr_lt")].Name = "Fr_gt" },
		"constant": func(m *wasm.Module) { m.Data = append(m.Data, wasm.Data{Offset: 608, Bytes: []byte{3}}) },
	} {
		require.Empty(t, knownField(digest(change)), name)
	}
}

// CheckNamesakes checks that no shortcut calls a function of the circuit that has the name of one of the host's.
func CheckNamesakes(t *testing.T, code []byte) {
	m, err := decode(code, limits.Limits{})
	require.NoError(t, err)
	namesake := m.Add(wasm.Func{Name: "multiply", Code: slices.Repeat([]wasm.Instruction{{Op: wasm.End}}, maxInlined+1)})
	_, err = accelerate(m)
	require.NoError(t, err)
	for _, f := range m.Funcs {
		require.False(t, slices.Contains(f.Code, wasm.Instruction{Op: wasm.Call, Arg: int64(namesake)}), f.Name)
	}
}

// instantiateLibrary returns an instance that exports every function of the library.
func instantiateLibrary(t *testing.T, code []byte, isAccelerated bool) *instance {
	opts := Options{Limits: limits.Limits{}.WithDefaults()}
	m, err := decode(code, opts.Limits)
	require.NoError(t, err)
	lib := findLibrary(m)
	for i := lib.first; i < lib.end; i++ {
		m.Exports = append(m.Exports, wasm.Export{Name: m.Funcs[i].Name, Func: i})
	}
	if !isAccelerated {
		m.Funcs[lib.first].Name = ""
	}
	p, err := newProgram(t.Context(), m, opts)
	require.NoError(t, err)
	t.Cleanup(p.close)
	require.Equal(t, isAccelerated, p.runtime.Module(ownModule).ExportedFunctionDefinitions()["multiply"] != nil)
	in, err := (&Generator{program: p, limits: opts.Limits}).newInstance(t.Context(), 1<<30)
	require.NoError(t, err)
	return in
}

// randomNumber favours the numbers at which a shortcut or a carry could go wrong.
func randomNumber(r *rand.Rand, prime *big.Int) []byte {
	n := new(big.Int)
	switch r.IntN(5) {
	case 0:
		n.Lsh(big.NewInt(1), []uint{31, 32, 63, 64, 128, 192, 256, 512}[r.IntN(8)])
	case 1:
		n.Rsh(prime, 1)
	case 2:
		for range 1 + r.IntN(limbs) {
			limb := []uint64{0, 1<<64 - 1, r.Uint64(), r.Uint64()}[r.IntN(4)]
			n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(limb))
		}
	case 3:
		n.SetInt64(r.Int64N(300))
	}
	n.Add(n, big.NewInt(r.Int64N(3)-1))
	bytes := n.Mod(n, prime).FillBytes(make([]byte, numberSize))
	slices.Reverse(bytes)
	return bytes
}

func randomElement(r *rand.Rand, prime *big.Int) []byte {
	short := []int32{0, 1, -1, 2, 253, 254, 1<<31 - 1, -1 << 31, int32(r.Uint32())}[r.IntN(9)]
	form := []uint32{0, 1 << 30, 1 << 31, 1 << 31, 3 << 30}[r.IntN(5)] // 1 << 30 is short, with a copy in the number.
	element := binary.LittleEndian.AppendUint32(nil, uint32(short))
	element = binary.LittleEndian.AppendUint32(element, form)
	return append(element, randomNumber(r, prime)...)
}

// CheckLibrary calls the functions that a circuit uses, with and without acceleration. Each must leave the same bytes
// in its operands and its result, also where some of those are one element.
func CheckLibrary(t *testing.T, code []byte, prime string, rounds int) {
	const (
		elements = 3
		address  = 2048 // of those; the table of inputs is there, which is not needed
	)
	f, err := field.Parse(prime)
	require.NoError(t, err)
	plain, fast := instantiateLibrary(t, code, false), instantiateLibrary(t, code, true)
	r := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{
		"copy", "add", "sub", "neg", "mul", "div", "inv", "idiv", "mod", "pow", "shl", "shr", "band", "bor", "bxor", "bnot",
		"eq", "neq", "lt", "leq", "gt", "geq", "land", "lor", "lnot", "isTrue", "toInt", "toLongNormal",
	} {
		original, accelerated := plain.module.ExportedFunction("Fr_"+name), fast.module.ExportedFunction("Fr_"+name)
		for range rounds {
			var before []byte
			for range elements {
				before = append(before, randomElement(r, f.Prime())...)
			}
			args := make([]uint64, len(original.Definition().ParamTypes()))
			isAliased := r.IntN(8) == 0
			for i := range args {
				args[i] = uint64(address + elementSize*i)
				if isAliased {
					args[i] = uint64(address + elementSize*r.IntN(elements))
				}
			}
			copy(plain.memory.bytes[address:], before)
			copy(fast.memory.bytes[address:], before)
			want, wantErr := original.Call(plain, args...)
			got, gotErr := accelerated.Call(fast, args...)
			require.Equal(t, wantErr == nil, gotErr == nil, "%s %v on %x", name, args, before)
			for i := range want {
				require.Equal(t, uint32(want[i]), uint32(got[i]), "%s %v on %x", name, args, before)
			}
			after := func(in *instance) []byte { return in.memory.bytes[address:][:len(before)] }
			require.Equal(t, after(plain), after(fast), "%s %v on %x", name, args, before)
		}
	}
}

func TestTheHostDeclinesOddOperands(t *testing.T) {
	f, err := field.Parse("bn128")
	require.NoError(t, err)
	const zero, one, unreduced, result, outside = 32, 64, 96, 128, 1<<32 - 8
	for _, c := range []struct {
		function  int
		good, odd []uint64
	}{
		{0, []uint64{one, one, result}, []uint64{one, unreduced, result}},
		{0, []uint64{one, one, result}, []uint64{one, one, outside}},
		{1, []uint64{one, result}, []uint64{outside, result}},
		{2, []uint64{zero, result}, []uint64{unreduced, result}},
		{3, []uint64{one, one, result, zero}, []uint64{one, zero, result, unreduced}},
		{3, []uint64{one, one, result, zero}, []uint64{one, one, outside, zero}},
	} {
		before := make([]byte, 160)
		before[one], before[unreduced+numberSize-1] = 1, 0xff
		in := &instance{memory: &memory{bytes: slices.Clone(before)}}
		host := arithmeticFuncs(f)[c.function]
		host.run(in, c.odd)
		require.EqualValues(t, declined, c.odd[0], host.name)
		require.Equal(t, before, in.memory.bytes)
		host.run(in, c.good)
		require.EqualValues(t, done, c.good[0], host.name)
	}
}

func TestOnlyConsecutiveCopiesAreGathered(t *testing.T) {
	const copyFunc, host = 5, 6
	copies := func(base int64, variables ...int64) (code []wasm.Instruction) {
		for _, v := range variables {
			code = append(code, []wasm.Instruction{
				{Op: wasm.I32Const, Arg: v}, {Op: wasm.I32Const, Arg: 40}, {Op: wasm.I32Mul}, {Op: wasm.LocalGet, Arg: base},
				{Op: wasm.I32Add}, {Op: wasm.I32Const, Arg: 100 * v}, {Op: wasm.Call, Arg: copyFunc},
			}...)
		}
		return code
	}
	var runs constantRuns
	for _, code := range [][]wasm.Instruction{
		copies(0, 1, 2, 3, 4, 6, 7, 8, 9),
		slices.Concat(copies(0, 1, 2, 3, 4), copies(1, 5, 6, 7, 8)),
	} {
		require.Equal(t, code, runs.replace(slices.Clone(code), copyFunc, host))
	}
	run := copies(0, 1, 2, 3, 4, 5, 6, 7, 8)
	require.Equal(t, run, runs.replace(slices.Clone(run), copyFunc+2, host), "they call another function")
	require.Len(t, runs.replace(run, copyFunc, host), targetLength+2)
	require.Equal(t, constantRuns{{100, 200, 300, 400, 500, 600, 700, 800}}, runs)

	for _, size := range []int{100, 839} { // too small for the variables, and for the last constant
		in := &instance{Context: t.Context(), memory: &memory{bytes: make([]byte, size)}, fuel: 1 << 20}
		require.PanicsWithValue(t, errOutOfBounds, func() { runs.copy(in, []uint64{0, 0}) })
	}
}
