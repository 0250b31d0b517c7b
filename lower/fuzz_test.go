package lower_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
	"github.com/llzkc/llzkc/lower"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

// FuzzCompile takes a case through all stages after some edits of whole words and lines, which leave
// a valid program far more often than edits of bytes do. Every two bytes of the script choose an edit.
// Since the cases change, keep a find as the source that the failure prints, in testdata/finds.
func FuzzCompile(f *testing.F) {
	paths, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "circuit.llzk"))
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	finds, err := filepath.Glob(filepath.Join("testdata", "finds", "*.llzk"))
	require.NoError(f, err)
	var sources [][]byte
	comments := regexp.MustCompile(`(?m)^\s*//.*\n`)
	for i, path := range append(paths, finds...) {
		source, err := os.ReadFile(path)
		require.NoError(f, err)
		sources = append(sources, comments.ReplaceAll(source, nil))
		f.Add(uint16(i), []byte{})
		f.Add(uint16(i), []byte("edit"))
	}
	f.Fuzz(func(t *testing.T, which uint16, script []byte) {
		const maxEdits = 8
		source := sources[int(which)%len(sources)]
		defer func() {
			if cause := recover(); cause != nil {
				t.Fatalf("%v\n%s\nfor\n%s", cause, debug.Stack(), source)
			}
		}()
		random, module := rand.New(rand.NewPCG(0, 0)), verified(t, source)
		for choice := range slices.Chunk(script[:min(len(script), 2*maxEdits)], 2) {
			random = rand.New(rand.NewPCG(uint64(choice[0]), uint64(choice[len(choice)-1])))
			before := source
			source = edited(source, random)
			if next := verified(t, source); next != nil {
				module = next
			} else {
				source = before
			}
		}
		if module != nil {
			checkStages(t, module, source, random)
		}
	})
}

// refused reports whether there is an error. Any will do but one that blames llzkc.
func refused(t *testing.T, err error, source []byte) bool {
	if err == nil {
		return false
	}
	if strings.Contains(err.Error(), "internal error") || strings.Contains(err.Error(), "program is malformed") {
		t.Fatalf("%v\nfor\n%s", err, source)
	}
	return true
}

// verified returns nil if source is no valid program.
func verified(t *testing.T, source []byte) *ir.Op {
	module, err := text.Parse("f.llzk", source)
	if refused(t, err, source) || refused(t, verify.Module(module), source) {
		return nil
	}
	return module
}

var lowLimits = lower.Limits{
	ArraySize: 1 << 12, Instances: 50, CallDepth: 30, Steps: 20_000, CodeSize: 10_000, Rows: 5_000,
}

// checkStages demands that a witness of the source rows satisfies the optimized rows and their gates.
func checkStages(t *testing.T, module *ir.Op, source []byte, random *rand.Rand) {
	c, err := lowertest.Module(t.Context(), module, lower.Options{Limits: lowLimits})
	if refused(t, err, source) {
		return
	}
	err = lower.PrintScalar(t.Context(), io.Discard, module, lower.Options{Limits: lowLimits})
	require.NoError(t, err, "%s", source)
	pool := c.Rows.Pool.Scratch(0)
	inputs := make([]field.Value, len(c.Wiring.Inputs))
	for i := range inputs {
		inputs[i] = pool.Int(random.Int64N(5) - 1)
	}
	solution, err := c.Solve(t.Context(), pool, inputs)
	solved := !refused(t, err, source)
	opts := optimizer.Options{Level: 1 + random.IntN(2), Gates: random.IntN(2) == 0}
	rows, err := optimizer.Run(t.Context(), c.Rows, opts)
	if refused(t, err, source) {
		require.False(t, solved, "%+v: %v\nfor\n%s", opts, err, source)
		return
	}
	gates := lowertest.Gates(rows)
	if solved {
		assignment := rows.Restrict(solution.Assignment)
		_, rowsHold := rows.Check(assignment)
		_, gatesHold := gates.Check(gates.Extend(assignment))
		require.True(t, rowsHold && gatesHold, "%+v: rows %t, gates %t\nfor\n%s", opts, rowsHold, gatesHold, source)
	}
}

// A wordKind is a set of words that may stand for each other. Without spellings, the replacement is
// another such word from the same file.
type wordKind struct {
	pattern   *regexp.Regexp
	spellings []string
}

func oneOf(words string) wordKind {
	spellings := strings.Fields(words)
	alternatives := strings.ReplaceAll(regexp.QuoteMeta(words), " ", "|")
	return wordKind{pattern: regexp.MustCompile(`\b(` + alternatives + `)\b`), spellings: spellings}
}

var wordKinds = []wordKind{
	{pattern: regexp.MustCompile(`%[\w#]+`)},
	{pattern: regexp.MustCompile(`@[\w$]+`)},
	{pattern: regexp.MustCompile(`![\w.]+(<[^<>]*>)?|\bindex\b|\bi1\b`)},
	{pattern: regexp.MustCompile(`\b\d+\b`), spellings: strings.Fields("0 1 2 3 5 -1 64 254 256 4294967296 " +
		"9223372036854775807 -9223372036854775808 18446744073709551616 ?")},
	oneOf("felt.add felt.sub felt.mul felt.div felt.pow felt.uintdiv felt.sintdiv felt.umod felt.smod " +
		"felt.shl felt.shr felt.bit_and felt.bit_or felt.bit_xor"),
	oneOf("arith.addi arith.subi arith.muli arith.divui arith.divsi arith.remui arith.remsi"),
	oneOf("eq ne lt le gt ge"),
}

func edited(source []byte, random *rand.Rand) []byte {
	lines := bytes.SplitAfter(source, []byte("\n"))
	at := random.IntN(len(lines))
	near := min(max(at+random.IntN(13)-6, 0), len(lines)-1)
	switch random.IntN(10) {
	case 0:
		return bytes.Join(slices.Delete(lines, at, at+1), nil)
	case 1:
		return bytes.Join(slices.Insert(lines, at, lines[near]), nil)
	case 2:
		lines[at], lines[near] = lines[near], lines[at]
		return bytes.Join(lines, nil)
	}
	kind := wordKinds[max(random.IntN(len(wordKinds)+3)-3, 0)] // values most often
	// find returns the first line from start on that has such a word, and one of them.
	find := func(start int) (int, []int) {
		for i := range lines {
			line := (start + i) % len(lines)
			if spans := kind.pattern.FindAllIndex(lines[line], -1); spans != nil {
				return line, spans[random.IntN(len(spans))]
			}
		}
		return 0, nil
	}
	at, span := find(at)
	if span == nil {
		return source
	}
	near, other := find(near)
	old, word := lines[at][span[0]:span[1]], lines[near][other[0]:other[1]]
	if kind.spellings != nil {
		word = []byte(kind.spellings[random.IntN(len(kind.spellings))])
	}
	if random.IntN(6) == 0 { // a size or a type must often change in all places to stay valid
		return bytes.ReplaceAll(source, old, word)
	}
	lines[at] = slices.Concat(lines[at][:span[0]], word, lines[at][span[1]:])
	return bytes.Join(lines, nil)
}
