package generator

// A shortcut is code that runs in place of a function of circom's library. It deals with the common cases, and calls
// the function for the others. It leaves the very bytes in the operands and the results that the function would. So a
// shortcut cannot change a witness, not even where circom's code goes wrong for one form of an element.
//
// A number is four limbs of 64 bits, from the lowest. An element is a header of two 32-bit words, and then a number.
// It has one of three forms, which the second word tells:
//
//   - A short element is the signed integer in the first word.
//   - A plain element is its number.
//   - A Montgomery element is its number divided by 2^256.
//
// The functions with F1m in their names take reduced numbers, those with int any numbers, and the others elements.
//
// wazero checks the bounds of each access to memory, unless it has just checked a larger offset from the same address.
// So where it can, the code here goes from the highest limb down.

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

// A shortcut is for the function with a name. Its parameters are the variables from 0 on, and shortcutLocals follow.
type shortcut struct{ function, code string }

// shortcutLocals has room for a number and two more limbs.
var shortcutLocals = strings.Repeat(wasm.I64, limbs+2)

const (
	limbs = numberSize / 8
	// original is the code that passes all parameters on to the library's function.
	original = "ORIGINAL\n"
)

func shortcuts(f *field.Field) []shortcut {
	zero, one := field.Limbs{}, field.Limbs{1}
	pool := f.NewPool()
	montgomeryOne := pool.Native(field.One)
	prime := pool.Unsigned(field.MinusOne)
	prime[0]++ // p - 1 is even, so nothing carries.

	return []shortcut{
		{"Fr_copy", copyElement}, // to, from
		{"Fr_int_copy", copyNumber(1, 0)},

		// These take x, perhaps y, and the result. Bits are 0 and 1, and many circuits have little else.
		{"Fr_F1m_add", addNumbers(prime)},
		{"Fr_F1m_sub", subtractNumbers(prime)},
		{"Fr_F1m_mul", when(equals(0, zero)+equals(1, zero)+"i32.or", set(2, zero)) +
			when(equals(1, montgomeryOne), copyNumber(2, 0)) +
			when(equals(0, montgomeryOne), copyNumber(2, 1)) +
			when(params(0, 1, 2)+"call $multiply", "") +
			original},
		{"Fr_F1m_square", params(0, 0, 1) + "call $Fr_F1m_mul"},
		{"Fr_F1m_toMontgomery", when(equals(0, zero), set(1, zero)) +
			when(equals(0, one), set(1, montgomeryOne)) +
			original},
		{"Fr_F1m_fromMontgomery", when(equals(0, zero), set(1, zero)) +
			when(equals(0, montgomeryOne), set(1, one)) +
			when(params(0, 1)+"call $fromMontgomery", "") +
			original},

		{"Fr_int_inverseMod", when(params(0, 2)+"call $invert", "") + original}, // x, the prime, the result
		{"Fr_int_div", when(params(0, 1, 2, 3)+"call $divide", "") + original},  // x, y, quotient, remainder

		// circom's loop counters and indices soon become plain elements, since comparing with one converts the other.
		{"Fr_isNegative", when(isShort(0), "local.get 0  i32.load  i32.const 0  i32.lt_s") +
			when(isSmallPlain(0), "i32.const 0") +
			original},
		{"Fr_toInt", when(isShort(0), "local.get 0  i32.load") +
			when(isSmallPlain(0), "local.get 0  i32.load 8") +
			original},
		{"Fr_eq", compare("eq", "eq")},
		{"Fr_neq", compare("ne", "ne")},
		{"Fr_lt", compare("lt_s", "lt_u")},
		{"Fr_leq", compare("le_s", "le_u")},
		{"Fr_gt", compare("gt_s", "gt_u")},
		{"Fr_geq", compare("ge_s", "ge_u")},
	}
}

// addShortcuts changes a module that has a known library, and imports the arithmetic of the host.
func addShortcuts(m *wasm.Module, f *field.Field) error {
	for _, s := range shortcuts(f) {
		index := m.Find(s.function)
		kept := m.Funcs[index]
		kept.Name += ".original"
		m.Add(kept)
		passOn := params([]int{0, 1, 2, 3}[:len(kept.Type.Params)]...) + "call $" + kept.Name + "\n"
		code, err := m.Assemble(strings.ReplaceAll(s.code, original, passOn))
		if err != nil {
			return err
		}
		m.Funcs[index].Code = code
		m.Funcs[index].Locals = shortcutLocals
	}
	return nil
}

// The rest of this file returns pieces of code. An int in it is the number of a parameter that holds an address.

// when does something and returns, if a condition holds.
func when(condition, action string) string { return condition + " if\n" + action + " return end\n" }

func params(numbers ...int) (code string) {
	for _, n := range numbers {
		code += fmt.Sprintf("local.get %d\n", n)
	}
	return code
}

// downwards joins the code for each limb of a number, from the highest.
func downwards(forLimb func(limb int) string) (code string) {
	for limb := limbs - 1; limb >= 0; limb-- {
		code += forLimb(limb)
	}
	return code
}

func loadLimb(x, limb int) string { return fmt.Sprintf("local.get %d  i64.load %d\n", x, 8*limb) }

func storeLimb(x, limb int, value string) string {
	return fmt.Sprintf("local.get %d\n%s i64.store %d\n", x, value, 8*limb)
}

func constant(limb uint64) string { return fmt.Sprintf("i64.const %d\n", int64(limb)) }

func equals(x int, n field.Limbs) string {
	differences := downwards(func(limb int) string {
		if n[limb] == 0 {
			return loadLimb(x, limb)
		}
		return loadLimb(x, limb) + constant(n[limb]) + "i64.xor\n"
	})
	return differences + "i64.or  i64.or  i64.or  i64.eqz\n"
}

func set(x int, n field.Limbs) string {
	return downwards(func(limb int) string { return storeLimb(x, limb, constant(n[limb])) })
}

func copyNumber(to, from int) string {
	return downwards(func(limb int) string { return storeLimb(to, limb, loadLimb(from, limb)) })
}

// copyElement copies the header by halves. They are often just written, and a processor stalls on a wider load then.
const copyElement = `
	local.get 0  local.get 1  i64.load 32  i64.store 32
	local.get 0  local.get 1  i64.load 24  i64.store 24
	local.get 0  local.get 1  i64.load 16  i64.store 16
	local.get 0  local.get 1  i64.load 8   i64.store 8
	local.get 0  local.get 1  i32.load 4   i32.store 4
	local.get 0  local.get 1  i32.load     i32.store`

// isShort tests the top bit of the header.
func isShort(x int) string {
	return fmt.Sprintf("local.get %d  i32.load 4  i32.const 0  i32.ge_s\n", x)
}

// isSmallPlain tests for a plain element below 2^64. The top two bits of the header are then 1 and 0.
func isSmallPlain(x int) string {
	return fmt.Sprintf(`
		local.get %[1]d  i64.load 32
		local.get %[1]d  i64.load 24  i64.or
		local.get %[1]d  i64.load 16  i64.or
		local.get %[1]d  i64.load32_u 4  i64.const 0x80000000  i64.xor  i64.or
		i64.eqz
	`, x)
}

// compare takes the result, x and y. It needs the comparison for signed integers, and that for unsigned ones. The
// result is a short 0 or 1.
func compare(signed, unsigned string) string {
	const setResult = "  i64.extend_i32_u  i64.store"
	return when(isShort(1)+isShort(2)+"i32.and",
		"local.get 0  local.get 1  i32.load  local.get 2  i32.load  i32."+signed+setResult) +
		when(isSmallPlain(1)+isSmallPlain(2)+"i32.and",
			"local.get 0  local.get 1  i64.load 8  local.get 2  i64.load 8  i64."+unsigned+setResult) +
		original
}

// The variables of addNumbers and subtractNumbers, after the parameters x, y and the result.
const (
	firstLimb = 3 // of the sum or the difference
	carry     = firstLimb + limbs
	operand   = carry + 1
)

// accumulate adds a number to the one in the variables, and leaves the carry of 0 or 1 in its own. With subtract it
// adds the complement and 1, so a carry of 0 says that the difference is negative.
func accumulate(limbOf func(limb int) string, subtract bool) string {
	code := fmt.Sprintf("i64.const 0  local.set %d\n", carry)
	complement := ""
	if subtract {
		code = fmt.Sprintf("i64.const 1  local.set %d\n", carry)
		complement = "i64.const -1  i64.xor"
	}
	for limb := range limbs {
		// A sum has wrapped if it is below one of its terms.
		code += limbOf(limb) + complement + fmt.Sprintf(`
			local.tee %[3]d  local.get %[1]d  i64.add  local.tee %[1]d  local.get %[3]d  i64.lt_u
			local.get %[1]d  local.get %[2]d  i64.add  local.tee %[1]d  local.get %[2]d  i64.lt_u
			i32.or  i64.extend_i32_u  local.set %[2]d
		`, firstLimb+limb, carry, operand)
	}
	return code
}

func loadVariables(x int) string {
	return downwards(func(limb int) string { return loadLimb(x, limb) + fmt.Sprintf("local.set %d\n", firstLimb+limb) })
}

func storeVariables(x int) string {
	return downwards(func(limb int) string { return storeLimb(x, limb, params(firstLimb+limb)) })
}

// addNumbers relies on the prime being below 2^255, so that the sum fits.
func addNumbers(prime field.Limbs) string {
	top := limbs - 1
	return loadVariables(0) +
		accumulate(func(limb int) string { return loadLimb(1, limb) }, false) +
		storeVariables(2) +
		when(params(firstLimb+top)+constant(prime[top])+"i64.lt_u", "") +
		accumulate(func(limb int) string { return constant(prime[limb]) }, true) +
		when(params(carry)+"i64.eqz", "") +
		storeVariables(2)
}

func subtractNumbers(prime field.Limbs) string {
	return loadVariables(0) +
		accumulate(func(limb int) string { return loadLimb(1, limb) }, true) +
		params(carry) + "i64.eqz  if\n" +
		accumulate(func(limb int) string { return constant(prime[limb]) }, false) +
		"end\n" +
		storeVariables(2)
}
