package generator

// This file does arithmetic for circom's library, which has no way to multiply words of 64 bits.
//
// A number is 32 little-endian bytes in the generator's memory. Each function takes the addresses of its operands and
// results, and returns 1. It returns 0 and writes nothing if an operand is not one that circom's code would give it.
// The library's own function then runs.

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

const (
	numberSize = 32
	wordSize   = bits.UintSize / 8 // of math/big
)

type number = *[numberSize]byte

// An arithmetic is that of a curve's field. gnark-crypto has the same Montgomery form as circom there.
type arithmetic struct{ *field.Field }

func arithmeticFuncs(f *field.Field) []hostFunc {
	a := arithmetic{f}
	three := wasm.Type{Params: i32 + i32 + i32, Results: i32}
	four := wasm.Type{Params: i32 + i32 + i32 + i32, Results: i32}
	return []hostFunc{
		{name: "multiply", Type: three, steps: 2, run: a.multiply},
		{name: "fromMontgomery", Type: binaryType, steps: 2, run: a.fromMontgomery},
		{name: "invert", Type: binaryType, steps: 100, run: a.invert},
		{name: "divide", Type: four, steps: 8, run: divide},
	}
}

// number returns the number at an address, or nil if that is outside the memory.
func (m *memory) number(address uint64) number {
	if bytes, ok := m.at(uint32(address), numberSize); ok {
		return number(bytes)
	}
	return nil
}

// load reads a field element, and reports whether there is one.
func (a arithmetic) load(x *field.Limbs, n number) bool {
	if n == nil {
		return false
	}
	for i := range numberSize / 8 {
		x[i] = binary.LittleEndian.Uint64(n[8*i:])
	}
	return a.IsReduced(x)
}

func store(n number, x *field.Limbs) {
	for i := range numberSize / 8 {
		binary.LittleEndian.PutUint64(n[8*i:], x[i])
	}
}

// What the functions return.
const (
	declined = 0
	done     = 1
)

// multiply takes x, y and z, and sets z to the Montgomery product.
func (a arithmetic) multiply(in *instance, stack []uint64) {
	var x, y field.Limbs
	z := in.memory.number(stack[2])
	if z == nil || !a.load(&x, in.memory.number(stack[0])) || !a.load(&y, in.memory.number(stack[1])) {
		stack[0] = declined
		return
	}
	a.MulNative(&x, &x, &y)
	store(z, &x)
	stack[0] = done
}

// fromMontgomery takes x and z, and sets z to the integer that x stands for.
func (a arithmetic) fromMontgomery(in *instance, stack []uint64) {
	var x field.Limbs
	z := in.memory.number(stack[1])
	if z == nil || !a.load(&x, in.memory.number(stack[0])) {
		stack[0] = declined
		return
	}
	a.MulNative(&x, &x, &field.Limbs{1})
	store(z, &x)
	stack[0] = done
}

// invert takes x and z, and sets z to 1/x, or to 0 for 0. Neither is in Montgomery form.
func (a arithmetic) invert(in *instance, stack []uint64) {
	var x field.Limbs
	z := in.memory.number(stack[1])
	if z == nil || !a.load(&x, in.memory.number(stack[0])) {
		stack[0] = declined
		return
	}
	x = a.InvertUnsigned(x)
	store(z, &x)
	stack[0] = done
}

// A division holds the integers of divide, so that it allocates nothing.
type division struct{ x, y, quotient, remainder big.Int }

// divide takes x, y, and the places for their quotient and remainder as integers.
func divide(in *instance, stack []uint64) {
	m := in.memory
	numbers := [...]number{m.number(stack[0]), m.number(stack[1]), m.number(stack[2]), m.number(stack[3])}
	// circom's function starts by copying x to the remainder, and takes a result at address 0 to be unwanted.
	isOdd := numbers[3] == numbers[1] || numbers[3] == numbers[2] || uint32(stack[2]) == 0 || uint32(stack[3]) == 0
	if isOdd || slices.Contains(numbers[:], nil) || *numbers[1] == [numberSize]byte{} {
		stack[0] = declined
		return
	}
	d := &in.division
	loadBig(&d.x, numbers[0])
	loadBig(&d.y, numbers[1])
	d.quotient.QuoRem(&d.x, &d.y, &d.remainder)
	storeBig(numbers[2], &d.quotient)
	storeBig(numbers[3], &d.remainder)
	stack[0] = done
}

func loadBig(x *big.Int, n number) {
	words := x.Bits()[:0]
	for i := 0; i < numberSize; i += wordSize {
		if wordSize == 4 {
			words = append(words, big.Word(binary.LittleEndian.Uint32(n[i:])))
		} else {
			words = append(words, big.Word(binary.LittleEndian.Uint64(n[i:])))
		}
	}
	x.SetBits(words)
}

func storeBig(n number, x *big.Int) {
	clear(n[:])
	for i, word := range x.Bits() {
		if wordSize == 4 {
			binary.LittleEndian.PutUint32(n[i*wordSize:], uint32(word))
		} else {
			binary.LittleEndian.PutUint64(n[i*wordSize:], uint64(word))
		}
	}
}
