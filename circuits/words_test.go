package circuits_test

// This file writes one compression of SHA-256 on 32-bit words, in the ways in which a frontend might.

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// A wordStyle is a way to spell ops on words. The zero value is Noir's: masks, shifts, and no op but felt's own.
type wordStyle struct {
	name       string
	calls      bool // each rotation, and each of the six functions of the standard, is a function of the module
	arithmetic bool // it takes remainders, divides and multiplies, where the others mask and shift
	textbook   bool // ch and maj are as in the standard, and each sum of two words wraps at once
	members    bool // the result of each op is a member, and each use of one as a word checks its range again
	guarded    bool // the constraints, with the range checks, hold only if the first word of the state is not 0
	semantics  circuits.Semantics
}

const (
	wordBits     = 32
	wordMask     = 1<<wordBits - 1
	stateWords   = 8
	blockWords   = 16
	hashRounds   = 64
	nonNativeOps = "attributes {function.allow_non_native_field_ops}"
)

// A wordWriter writes the bodies of @compute and @constrain, or that of one function.
type wordWriter struct {
	wordStyle
	compute, constrain, declarations strings.Builder
	functions                        map[string]string // by name
	names                            int
}

// op writes an op for both sides, and returns its result.
func (w *wordWriter) op(format string, args ...any) string {
	w.names++
	name := fmt.Sprintf("%%v%d", w.names)
	line := name + " = " + fmt.Sprintf(format, args...) + "\n"
	w.compute.WriteString(line)
	w.constrain.WriteString(line)
	return name
}

func (w *wordWriter) number(n uint64) string { return w.op("felt.const %d : !F", n) }

func (w *wordWriter) felt(name, x, y string) string {
	return w.op("felt.%s %s, %s : !F, !F", name, x, y)
}

// checkRange constrains x to be a word.
func (w *wordWriter) checkRange(x string) {
	require := func(predicate string, bound uint64) {
		holds := w.op("bool.cmp %s(%s, %s) : !F, !F", predicate, x, w.number(bound))
		fmt.Fprintf(&w.constrain, "constrain.eq %s, %s : !F, !F\n", w.op("cast.tofelt %s : i1, !F", holds), w.number(1))
	}
	require("lt", 1<<wordBits)
	if w.semantics == circuits.Circom {
		require("ge", 0)
	}
}

// store makes x a member, and returns what later ops use in its place.
func (w *wordWriter) store(x, attributes string) string {
	member := "@" + x[1:]
	fmt.Fprintf(&w.declarations, "struct.member %s : !F %s\n", member, attributes)
	fmt.Fprintf(&w.compute, "struct.writem %%self[%s] = %s : !Main, !F\n", member, x)
	stored := w.op("struct.readm %%self[%s] : !Main, !F", member)
	fmt.Fprintf(&w.constrain, "constrain.eq %s, %s : !F, !F\n", stored, x)
	return stored
}

// word returns the result of an op that gives a word.
func (w *wordWriter) word(x string) string {
	if w.members {
		x = w.store(x, "")
		w.checkRange(x)
	}
	return x
}

func (w *wordWriter) and(x, y string) string { return w.word(w.felt("bit_and", x, y)) }
func (w *wordWriter) xor(x, y string) string { return w.word(w.felt("bit_xor", x, y)) }

func (w *wordWriter) wrap(x string) string {
	if w.arithmetic {
		return w.word(w.felt("umod", x, w.number(1<<wordBits)))
	}
	return w.and(x, w.number(wordMask))
}

func (w *wordWriter) shiftRight(x string, places uint64) string {
	if w.arithmetic {
		return w.word(w.felt("uintdiv", x, w.number(1<<places)))
	}
	return w.word(w.felt("shr", x, w.number(places)))
}

func (w *wordWriter) rotate(x string, places uint64) string {
	return w.function(fmt.Sprint("rotate", places), []string{x}, func(w *wordWriter, in []string) string {
		low := w.shiftRight(in[0], places)
		if w.arithmetic {
			return w.felt("add", low, w.wrap(w.felt("mul", in[0], w.number(1<<(wordBits-places)))))
		}
		return w.wrap(w.felt("bit_or", low, w.felt("shl", in[0], w.number(wordBits-places))))
	})
}

func (w *wordWriter) sum(first string, others ...string) string {
	for i, x := range others {
		first = w.felt("add", first, x)
		if w.members {
			first = w.store(first, "")
		}
		if w.textbook || i == len(others)-1 {
			first = w.wrap(first)
		}
	}
	return first
}

// function writes body where it is used or, in the style with calls, once as a function.
func (w *wordWriter) function(name string, args []string, body func(*wordWriter, []string) string) string {
	if !w.calls {
		return body(w, args)
	}
	if w.functions[name] == "" {
		callee := &wordWriter{wordStyle: w.wordStyle, functions: w.functions}
		params := []string{"%a", "%b", "%c"}[:len(args)]
		result := body(callee, params)
		w.functions[name] = fmt.Sprintf("function.def @%s(%s: !F) -> !F %s {\n%sfunction.return %s : !F\n}\n",
			name, strings.Join(params, ": !F, "), nonNativeOps, &callee.compute, result)
	}
	types := strings.Join(slices.Repeat([]string{"!F"}, len(args)), ", ")
	return w.op("function.call @%s(%s) : (%s) -> !F", name, strings.Join(args, ", "), types)
}

// sigma is the xor of two rotations and of a third one, or else of a shift.
func (w *wordWriter) sigma(x string, a, b, c uint64, shifts bool) string {
	return w.function(fmt.Sprint("sigma", a), []string{x}, func(w *wordWriter, in []string) string {
		last := w.rotate
		if shifts {
			last = w.shiftRight
		}
		return w.xor(w.xor(w.rotate(in[0], a), w.rotate(in[0], b)), last(in[0], c))
	})
}

func choose(w *wordWriter, in []string) string {
	e, f, g := in[0], in[1], in[2]
	if w.textbook {
		return w.xor(w.and(e, f), w.and(w.felt("sub", w.number(wordMask), e), g))
	}
	return w.xor(g, w.and(e, w.xor(f, g)))
}

func majority(w *wordWriter, in []string) string {
	a, b, c := in[0], in[1], in[2]
	if w.textbook {
		return w.xor(w.xor(w.and(a, b), w.and(a, c)), w.and(b, c))
	}
	return w.xor(w.and(a, b), w.and(c, w.xor(a, b)))
}

func (w *wordWriter) compress(state, block []string) (next []string) {
	schedule := slices.Clone(block)
	for i := blockWords; i < hashRounds; i++ {
		s0 := w.sigma(schedule[i-15], 7, 18, 3, true)
		s1 := w.sigma(schedule[i-2], 17, 19, 10, true)
		schedule = append(schedule, w.sum(schedule[i-16], s0, schedule[i-7], s1))
	}
	v := state // a to h
	for i, k := range rootFractions(3, hashRounds) {
		ch := w.function("ch", v[4:7], choose)
		t1 := w.sum(v[7], w.sigma(v[4], 6, 11, 25, false), ch, w.number(k), schedule[i])
		a := w.sum(t1, w.sigma(v[0], 2, 13, 22, false), w.function("maj", v[0:3], majority))
		v = []string{a, v[0], v[1], v[2], w.sum(v[3], t1), v[4], v[5], v[6]}
	}
	for i := range state {
		next = append(next, w.sum(state[i], v[i]))
	}
	return next
}

// rootFractions returns the first 32 bits after the point of the square or cube roots of the first primes. That is
// how the standard defines its constants.
func rootFractions(degree int64, count int) (fractions []uint64) {
	for prime := int64(2); len(fractions) < count; prime++ {
		if !big.NewInt(prime).ProbablyPrime(0) {
			continue
		}
		scaled := new(big.Int).Lsh(big.NewInt(prime), uint(degree*wordBits))
		var root uint64
		for bit := uint64(1) << (wordBits + 4); bit > 0; bit >>= 1 {
			if new(big.Int).Exp(new(big.Int).SetUint64(root|bit), big.NewInt(degree), nil).Cmp(scaled) <= 0 {
				root |= bit
			}
		}
		fractions = append(fractions, root&wordMask)
	}
	return fractions
}

// sha256Module returns a main whose public inputs are the state and the block, and whose outputs are the next state.
func sha256Module(style wordStyle) string {
	w := &wordWriter{wordStyle: style, functions: map[string]string{}}
	var inputs []string
	for i := range stateWords + blockWords {
		inputs = append(inputs, fmt.Sprintf("%%in%d", i))
		w.checkRange(inputs[i])
	}
	for _, x := range w.compress(inputs[:stateWords], inputs[stateWords:]) {
		w.store(w.felt("add", x, w.number(0)), "{llzk.pub}") // x may be the name of another member
	}
	constraints := w.constrain.String()
	if style.guarded {
		constraints = "%zero = felt.const 0 : !F\n%isOn = bool.cmp ne(%in0, %zero) : !F, !F\n" +
			"scf.if %isOn {\n" + constraints + "}\n"
	}
	var functions []string
	for _, text := range w.functions {
		functions = append(functions, text)
	}
	sort.Strings(functions)
	return fmt.Sprintf(`!F = !felt.type<"bn254">
!Main = !struct.type<@Main>
module attributes {llzk.lang = "ACIR", llzk.main = !Main} {
%s
struct.def @Main {
%s
function.def @compute(%s) -> !Main %s {
%%self = struct.new : !Main
%sfunction.return %%self : !Main
}
function.def @constrain(%%self: !Main, %[3]s) %[4]s {
%[6]sfunction.return
}}}`, strings.Join(functions, ""), &w.declarations, strings.Join(inputs, ": !F {llzk.pub}, ")+": !F {llzk.pub}",
		nonNativeOps, &w.compute, constraints)
}

// firstBlock returns the inputs that hash a message of less than 56 bytes.
func firstBlock(message string) (inputs [][]*big.Int) {
	block := make([]byte, sha256.BlockSize)
	block[copy(block, message)] = 0x80
	binary.BigEndian.PutUint64(block[sha256.BlockSize-8:], uint64(8*len(message)))
	for _, word := range rootFractions(2, stateWords) {
		inputs = append(inputs, []*big.Int{new(big.Int).SetUint64(word)})
	}
	for word := range slices.Chunk(block, 4) {
		inputs = append(inputs, []*big.Int{new(big.Int).SetBytes(word)})
	}
	return inputs
}

func requireSHA256(t *testing.T, circuit *circuits.Circuit, message string) {
	t.Helper()
	inputs := firstBlock(message)
	witness, err := circuit.Witness(t.Context(), circuits.InputByPosition(inputs...), circuits.WitnessOptions{})
	require.NoError(t, err)
	var digest [sha256.Size]byte
	for i, word := range witness.Public()[:stateWords] {
		word.FillBytes(digest[4*i:][:4])
	}
	require.Equal(t, sha256.Sum256([]byte(message)), digest)

	inputs[stateWords][0].Lsh(big.NewInt(1), wordBits)
	_, err = circuit.Witness(t.Context(), circuits.InputByPosition(inputs...), circuits.WitnessOptions{})
	require.ErrorAs(t, err, new(*circuits.FalseError), "a word of 33 bits")
}

func TestSHA256OnWords(t *testing.T) {
	// circomlib's compression, which is written on bits, takes about 30,000 rows.
	const target = 32_000
	tests := []struct {
		style   wordStyle
		maxRows int
	}{
		{wordStyle{name: "as Noir"}, target},
		{wordStyle{name: "calls", calls: true}, target},
		{wordStyle{name: "remainders", arithmetic: true}, target},
		{wordStyle{name: "members", members: true}, target},
		{wordStyle{name: "in a branch", guarded: true}, target},
		{wordStyle{name: "textbook", textbook: true}, target},
		// A signed comparison leaves half the field, and so the first of an input's two checks takes 254 rows.
		{wordStyle{name: "circom", semantics: circuits.Circom}, target + (stateWords+blockWords)*254},
	}
	for _, test := range tests {
		t.Run(test.style.name, func(t *testing.T) {
			opts := circuits.Options{Semantics: test.style.semantics}
			circuit, err := circuits.Compile(t.Context(), "sha256.llzk", []byte(sha256Module(test.style)), opts)
			require.NoError(t, err)
			t.Logf("%+v", circuit.Size())
			require.LessOrEqual(t, circuit.Size().Constraints, test.maxRows)
			requireSHA256(t, circuit, "")
			requireSHA256(t, circuit, strings.Repeat("\xff", 55))
		})
	}
}

func TestSHA256OnWordsForPLONK(t *testing.T) {
	opts := circuits.Options{Backend: circuits.PLONK}
	circuit, err := circuits.Compile(t.Context(), "sha256.llzk", []byte(sha256Module(wordStyle{})), opts)
	require.NoError(t, err)
	t.Logf("%+v", circuit.Size())
	require.LessOrEqual(t, circuit.Size().Constraints, 1<<16)
	requireSHA256(t, circuit, "abc")
}

// The first release splits words in other ways, so not even the auxiliary wires of its source rows are the same.
func TestKeyOfFirstReleaseTakesWitnessesOnWords(t *testing.T) {
	sum := folder(testenv.Root("testdata", "cases", "noir_wrapping_add"))
	first, latest := sum.compile(t, circuits.Options{Revision: 1}), sum.compile(t, circuits.Options{})
	require.Equal(t, 470, first.Size().Constraints)
	made, verifyingKey, err := first.DevSetup(t.Context())
	require.NoError(t, err)
	var stored bytes.Buffer
	require.NoError(t, made.Save(&stored))
	key, err := latest.OpenProvingKey("stored", stored.Bytes())
	require.NoError(t, err)

	for _, writer := range []*circuits.Circuit{first, latest} {
		file, written := witnessAndFile(t, writer, sum.input(t, "input.json"))
		for _, reader := range []*circuits.Circuit{key.Circuit(), latest} {
			for _, input := range []circuits.Input{file, sum.input(t, "input.json")} {
				witness, err := reader.Witness(t.Context(), input, circuits.WitnessOptions{})
				require.NoError(t, err)
				proof, err := key.Prove(t.Context(), witness)
				require.NoError(t, err)
				require.NoError(t, verifyingKey.Verify(written.Public(), proof))
			}
		}
	}
}
