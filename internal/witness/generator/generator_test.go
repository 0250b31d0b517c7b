package generator

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/witness/wasm"
)

func TestAGeneratorDescribesItself(t *testing.T) {
	for _, isOld := range []bool{false, true} {
		g := fake{isOld: isOld}.open(t, Options{})
		require.EqualValues(t, fakePrime, g.Prime().Int64())
		require.Equal(t, 5, g.Wires())
		require.Equal(t, 3, g.InputCount())
		for name, want := range map[string]int{"a": 1, "b": 2, "c": 0, "": 0} {
			size, found := g.InputSize(name)
			require.Equal(t, want, size)
			require.Equal(t, want > 0, found)
		}
		requireWorks(t, g)
	}
	require.True(t, Is(fake{}.encode(t)))
	require.False(t, Is([]byte("zkey")))
}

func importing(from, name string, signature wasm.Type) fake {
	return fake{change: func(m *wasm.Module) { m.Add(wasm.Func{From: from, Name: name, Type: signature}) }}
}

func with(name, body string) fake { return fake{bodies: map[string]string{name: body}} }

func TestOpenRefuses(t *testing.T) {
	const endless = "loop  br 0  end  i32.const 0"
	for reason, f := range map[string]fake{
		`imports "wasi_snapshot_preview1.fd_write", and llzkc gives no access`: importing(
			"wasi_snapshot_preview1", "fd_write", wasm.Type{}),
		`not a witness generator of circom 2: it imports "env.\x1babort"`: importing("env", "\x1babort", wasm.Type{}),
		`it imports "llzkc.refuel"`:                                       importing(ownModule, "refuel", wasm.Type{Params: wasm.I64, Results: wasm.I64}),
		"as the witness generators of circom 1":                           importing("runtime", "error", wasm.Type{}),
		"signature mismatch":                                              importing("runtime", "exceptionHandler", wasm.Type{}),

		"it lacks the function getWitness": with("getWitness", ""),
		"its function init is of another kind": {
			change: func(m *wasm.Module) { m.Exported("init").Type = wasm.Type{} }},
		"it is not valid":                       with("getVersion", "i64.const 2"),
		"a witness generator of circom 3":       with("getVersion", "i32.const 3"),
		"it claims 0 wires":                     with("getWitnessSize", "i32.const 0"),
		"it claims 4294967295 wires":            with("getWitnessSize", "i32.const -1"),
		"takes too many inputs":                 with("getInputSize", "i32.const -1"),
		"its prime has more than":               with("getFieldNumLen32", "i32.const -1"),
		"takes 16 bytes for a prime of 31 bits": with("getFieldNumLen32", "i32.const 4"),
		"its prime is outside its memory":       with("getSharedRWMemoryStart", "i32.const -4"),
		"prime":                                 with("getRawPrime", "i32.const CELL  i64.const 15  i64.store"),
		"takes too many steps":                  with("getVersion", endless),
		"it fails before it has any input":      with("getRawPrime", raising(4)),
		"out of bounds memory access": {
			change: func(m *wasm.Module) { m.Data = append(m.Data, wasm.Data{Offset: 1 << 20, Bytes: []byte{1}}) }},
	} {
		_, err := Open(t.Context(), "c.wasm", f.encode(t), Options{})
		assert.ErrorContains(t, err, reason)
		assert.ErrorContains(t, err, "c.wasm: ")
		assert.NotErrorAs(t, err, new(*compiled.FalseError))
	}
}

// wazero would take minutes or many gigabytes for each of these.
func TestOpenRefusesWhatIsCostlyToCompile(t *testing.T) {
	loads := func(n int) string { return "i32.const 0 " + strings.Repeat("i32.load ", n) + "drop " }
	branches := func(n int) string { return strings.Repeat("local.get 0  br_if 0 ", n) }
	for name, code := range map[string]string{
		"branches":           branches(20_000),
		"loads":              loads(300_000),
		"loads and branches": loads(30_000) + branches(5000),
	} {
		_, err := Open(t.Context(), "c.wasm", fake{compute: code}.encode(t), Options{})
		assert.ErrorContains(t, err,
			"compiling the witness generator takes too many steps: the limit is 250000000; raise it", name)
	}
}

func TestCircom1IsKnownByItsMemory(t *testing.T) {
	const importsMemory = "\x02\x0f\x01\x03env\x06memory\x02\x00\x01"
	_, err := Open(t.Context(), "c.wasm", []byte(wasm.Magic+"\x01\x00\x00\x00"+importsMemory), Options{})
	require.ErrorContains(t, err, "as the witness generators of circom 1")
}

func TestOpenKeepsToTheLimits(t *testing.T) {
	large := fake{change: func(m *wasm.Module) { m.Pages = 100 }}
	_, err := Open(t.Context(), "c.wasm", large.encode(t), Options{Limits: limits.Limits{ArraySize: 1000}})
	require.ErrorContains(t, err, "needs too much memory: the limit is 1000; raise it with Options.Limits.ArraySize")
	requireWorks(t, large.open(t, Options{}))

	_, err = Open(t.Context(), "c.wasm", fake{}.encode(t), Options{Limits: limits.Limits{ArraySize: 4}})
	require.ErrorContains(t, err, "too many wires: the limit is 4")
	recursive := fake{extra: []string{strings.Repeat("call $f0 ", 30), strings.Repeat("call $f1 ", 30)}}
	_, err = Open(t.Context(), "c.wasm", recursive.encode(t), Options{Limits: limits.Limits{CodeSize: 1000}})
	require.ErrorContains(t, err, "too much code, with that which counts its steps: the limit is 1000")
	_, err = Open(t.Context(), "c.wasm", fake{}.encode(t), Options{Limits: limits.Limits{Steps: -1}})
	require.ErrorContains(t, err, "Options.Limits.Steps must be from 1")
}

// With a memory above 2 GiB, wazero would let this code write 2 GiB before the start of the memory.
func TestNoAddressIsNegative(t *testing.T) {
	const (
		pages = 1<<31/wasm.PageSize + 1
		write = `i32.const -0x80000000  local.tee 0  i64.load  drop
			i32.const 0  memory.grow  drop
			local.get 0  i64.const 1  i64.store`
	)
	opts := Options{Limits: limits.Limits{ArraySize: limits.MaxCount}}
	large := fake{compute: write, change: func(m *wasm.Module) { m.Pages = pages }}
	_, err := Open(t.Context(), "c.wasm", large.encode(t), opts)
	require.ErrorContains(t, err, "MiB of memory, which is the most that llzkc gives one")

	growing := fake{compute: fmt.Sprintf("i32.const %d  memory.grow  drop ", pages-1) + write}
	_, err = runFake(t, growing.open(t, opts), 7, nil)
	require.ErrorContains(t, err, "reached outside its memory")
}

func raising(code int) string { return fmt.Sprintf("i32.const %d  call $exceptionHandler ", code) }

func TestAnInputWithoutAWitnessIsFalse(t *testing.T) {
	const start = "c.wasm: an assertion or a constraint fails\n  in T"
	printPlace := sayPlace + "call $printErrorMessage "
	for _, c := range []struct {
		fake
		want string
	}{
		{fake{compute: printPlace + sayEscape + "call $printErrorMessage " + raising(4)}, start + "\n  \"\\x1b[2J\""},
		{fake{compute: sayPlace + raising(4), isOld: true}, start},
		{
			fake{compute: strings.Repeat(printPlace, 40) + raising(4)},
			start + strings.Repeat("\n  in T", 31) + "\n  and 8 more",
		},
		{fake{compute: sayEscape + "call $writeBufferMessage  call $showSharedRWMemory " + printPlace + raising(4)}, start},
		// These are false for the source too.
		{fake{compute: "i32.const 1  i32.const 0  i32.div_u  drop"}, `c.wasm: integer division by zero, in a \ or a %`},
		{fake{compute: printPlace + raising(7)}, "c.wasm: an index is out of range\n  in T"},
	} {
		_, err := runFake(t, c.open(t, Options{}), 7, nil)
		failure, isFalse := errors.AsType[*compiled.FalseError](err)
		require.True(t, isFalse)
		require.Equal(t, c.want, failure.Error())
	}
}

// doubling returns functions of which each calls the next twice: endless work with no loop and no recursion.
func doubling(count int) (functions []string) {
	for i := range count {
		functions = append(functions, strings.Repeat(fmt.Sprintf("call $f%d ", i+1), 2))
	}
	return append(functions, "")
}

func TestARunEndsCleanly(t *testing.T) {
	const (
		steps  = "takes too many steps: the limit is 100000; raise it with Options.Limits.Steps"
		depth  = "nested too deeply: the limit is 100; raise it with Options.Limits.CallDepth"
		memory = "needs too much memory: the limit is 100000; raise it with Options.Limits.ArraySize"
		grow   = "i32.const 1  memory.grow  i32.const -1  i32.ne  br_if 0"
	)
	throughTable := func(m *wasm.Module) {
		m.Types, m.TableSize = []wasm.Type{{}}, 1
		m.Elements = []wasm.Elements{{Funcs: []int{m.Find("f0")}}}
	}
	for name, c := range map[string]struct {
		fake
		reason string
	}{
		"loop":             {fake{compute: "loop  br 0  end"}, steps},
		"tree of calls":    {fake{compute: "call $f0", extra: doubling(80)}, steps},
		"loop in a wire":   {with("getWitness", "loop  br 0  end"), steps},
		"log of values":    {fake{compute: "loop  call $showSharedRWMemory  br 0  end"}, steps},
		"log of text":      {fake{compute: "loop " + sayPlace + "call $writeBufferMessage  br 0  end"}, steps},
		"places":           {fake{compute: "loop " + sayPlace + "call $printErrorMessage  br 0  end"}, steps},
		"recursion":        {fake{compute: "call $f0", extra: []string{"call $f0"}}, depth},
		"mutual recursion": {fake{compute: "call $f0", extra: []string{"call $f1", "call $f0"}}, depth},
		"indirect recursion": {
			fake{compute: "call $f0", extra: []string{"i32.const 0  call_indirect 0"}, change: throughTable}, depth},
		"growth": {fake{compute: "loop " + grow + " end " + raising(5)}, memory},
		"many growths": {
			fake{compute: "i32.const 2000  local.set 0  loop " + strings.Repeat("i32.const 0  memory.grow  drop ", 100) +
				"local.get 0  i32.const 1  i32.sub  local.tee 0  br_if 0  end"}, steps},
		"ignored refusal": {fake{compute: "loop  i32.const 1  memory.grow  drop  br 0  end"}, steps},
		"endless message": {
			fake{compute: "loop  call $writeBufferMessage  br 0  end", bodies: map[string]string{"getMessageChar": "i32.const 65"}},
			steps},
		"message in a message": {
			fake{
				compute: "call $printErrorMessage",
				bodies:  map[string]string{"getMessageChar": "call $printErrorMessage  i32.const 0"},
			}, "it sends a message while one is being read"},

		"trap":            {fake{compute: "unreachable"}, "the witness generator crashed: unreachable"},
		"address":         {fake{compute: "i32.const -8  i64.load  drop"}, "reached outside its memory"},
		"refused input":   {fake{compute: raising(3)}, "refuses an input that it knows (circom's exception 3)"},
		"other exception": {fake{compute: raising(77)}, "an exception that circom 2.2 does not have"},
		"unreduced": {
			fake{compute: "i32.const WIRES  i64.const PRIME  i64.store 16"}, "gives wire 2 a value that is not below the prime"},
		"no one": {fake{compute: "i32.const WIRES  i64.const 2  i64.store"}, "wire 0 another value than the constant 1"},
	} {
		t.Run(name, func(t *testing.T) {
			g := c.open(t, Options{Limits: limits.Limits{Steps: 100_000, ArraySize: 100_000, CallDepth: 100}})
			var log strings.Builder
			_, err := runFake(t, g, 7, &log)
			require.ErrorContains(t, err, c.reason)
			require.True(t, strings.HasPrefix(err.Error(), "c.wasm: "))
			_, isFalse := errors.AsType[*compiled.FalseError](err)
			require.False(t, isFalse)
			require.Less(t, log.Len(), 100_000)
		})
	}
}

// countDown loops as often as the input a says.
const countDown = `i32.const WIRES  i32.load 8  local.set 0
	loop  local.get 0  i32.const 1  i32.sub  local.tee 0  br_if 0  end`

func TestStepsGrowWithTheWires(t *testing.T) {
	opts := Options{Limits: limits.Limits{Steps: 100_000}}
	g := fake{compute: countDown}.open(t, opts)
	_, err := runFake(t, g, 90_000, nil)
	require.NoError(t, err)
	_, err = runFake(t, g, 190_000, nil)
	require.ErrorContains(t, err, "too many steps")

	const wires = 1 << 13
	large := fake{
		compute: countDown,
		bodies: map[string]string{
			"getWitnessSize": fmt.Sprint("i32.const ", wires),
			"getWitness":     "i32.const CELL  i64.const 1  i64.store",
		},
		change: func(m *wasm.Module) {
			m.Pages = 2
			m.Data = append(m.Data, wasm.Data{Offset: wasm.PageSize, Bytes: make([]byte, wires)})
		},
	}
	_, err = runFake(t, large.open(t, opts), 190_000, nil)
	require.NoError(t, err)
}

func TestRecursionMayReachTheLimit(t *testing.T) {
	// f0 calls itself as often as the word at 0 says, and that starts as the input a.
	recursive := fake{
		compute: "i32.const 0  i32.const WIRES  i32.load 8  i32.store  call $f0  call $f0",
		extra: []string{`i32.const 0  i32.load  i32.eqz  br_if 0
			i32.const 0  i32.const 0  i32.load  i32.const 1  i32.sub  i32.store
			call $f0
			i32.const 0  i32.const 0  i32.load  i32.const 1  i32.add  i32.store`},
	}
	g := recursive.open(t, Options{Limits: limits.Limits{CallDepth: 50}})
	_, err := runFake(t, g, 50, nil)
	require.NoError(t, err)
	_, err = runFake(t, g, 51, nil)
	require.ErrorContains(t, err, "nested too deeply")
}

// A writerFunc gets each line of a log.
type writerFunc func(line string)

func (w writerFunc) Write(line []byte) (int, error) {
	w(string(line))
	return len(line), nil
}

func TestAnEndlessRunLetsGoCollectAndCancel(t *testing.T) {
	endless := fake{compute: sayNewline + "call $writeBufferMessage  loop  br 0  end"}
	g := endless.open(t, Options{Limits: limits.Limits{Steps: 1<<31 - 1}})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	whenStarted := writerFunc(func(string) {
		go func() {
			runtime.GC() // It waits for the running goroutine to stop.
			cancel()
		}()
	})
	_, err := g.Run(ctx, fakeInputs(7), poolOf(g), whenStarted)
	require.Equal(t, context.Canceled, err)

	_, err = Open(ctx, "c.wasm", fake{}.encode(t), Options{})
	require.Equal(t, context.Canceled, err)
}

func TestWorkThatIsPaidForCanBeCancelled(t *testing.T) {
	logLine := sayNewline + "call $writeBufferMessage "
	for name, f := range map[string]fake{
		"messages": {compute: strings.Repeat(logLine, 2) + "unreachable"},
		"wires":    {compute: logLine},
		// f0 calls itself once, and logs a line there. Each call pays at its start for all that it does.
		"returns": {compute: "call $f0  unreachable", extra: []string{
			"i32.const 0  i32.load  if " + logLine + " return  end  i32.const 0  i32.const 1  i32.store  call $f0"}},
	} {
		g := f.open(t, Options{})
		ctx, cancel := context.WithCancel(t.Context())
		_, err := g.Run(ctx, fakeInputs(7), poolOf(g), writerFunc(func(string) { cancel() }))
		assert.Equal(t, context.Canceled, err, name)
		cancel()
	}
}

func TestABadNameDoesNotSpoilTheGenerator(t *testing.T) {
	for _, fault := range []string{"unreachable", "loop  br 0  end"} {
		forOtherNames := "local.tee 0  i32.eqz  if " + fault + " end  local.get 0"
		g := with("getInputSignalSize", fake{}.functions()["getInputSignalSize"]+" "+forOtherNames).open(t, Options{})
		_, found := g.InputSize("c")
		require.False(t, found)
		requireWorks(t, g)
	}
}

func TestAGeneratorOutlastsTheContextOfOpen(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	slowToTell := fake{}.functions()["getInputSignalSize"] + strings.Repeat(" nop", 1000)
	g, err := Open(ctx, "c.wasm", with("getInputSignalSize", slowToTell).encode(t), Options{})
	require.NoError(t, err)
	cancel()
	requireWorks(t, g)
}

func TestLogLines(t *testing.T) {
	const value = "call $showSharedRWMemory "
	text, newline := sayPlace+"call $writeBufferMessage ", sayNewline+"call $writeBufferMessage "
	for _, c := range []struct {
		fake
		want []string
	}{
		{fake{compute: text + value + newline + newline + value + newline}, []string{"in T 7\n", "\n", "7\n"}},
		{fake{compute: sayEscape + "call $writeBufferMessage " + newline}, []string{"\ufffd[2J\n"}},
		{fake{compute: value + value, isOld: true}, []string{"7\n", "7\n"}},
	} {
		var lines []string
		_, err := runFake(t, c.open(t, Options{}), 7, writerFunc(func(line string) { lines = append(lines, line) }))
		require.NoError(t, err)
		require.Equal(t, c.want, lines)
	}
}

func TestRunsShareNothing(t *testing.T) {
	// It traps if it finds what a run has left, in the memory that it starts with or in a new page. It fails for a = 13.
	g := fake{compute: `
		i32.const 1  memory.grow  i32.const 1  i32.ne  if  unreachable  end
		i32.const 7000  i32.load  i32.const 70000  i32.load  i32.or  if  unreachable  end
		i32.const 7000  i32.const 1  i32.store  i32.const 70000  i32.const 1  i32.store
		i32.const WIRES  i32.load 8  i32.const 13  i32.eq  if ` + raising(4) + " end"}.open(t, Options{})
	var group errgroup.Group
	group.SetLimit(4)
	for a := range field.Value(40) {
		group.Go(func() error {
			witness, err := runFake(t, g, a, nil)
			if _, isFalse := errors.AsType[*compiled.FalseError](err); a == 13 {
				assert.True(t, isFalse)
				return nil
			}
			assert.Equal(t, fakeWitness(a), witness.Values)
			return err
		})
	}
	require.NoError(t, group.Wait())
}

func TestRunChecksItsInputs(t *testing.T) {
	g := fake{}.open(t, Options{})
	a, b := fakeInputs(7)[1], fakeInputs(7)[0]
	for reason, inputs := range map[string][]compiled.NamedInput{
		"takes 3 values as its inputs, not 2": {b},
		`input "a" is given twice`:            {a, a, a},
		`input "a" takes 1 values, not 2`:     {{Name: "a", Values: b.Values}, a},
		`input "c" takes 0 values, not 1`:     {b, {Name: "c", Values: a.Values}},
	} {
		_, err := g.Run(t.Context(), inputs, poolOf(g), nil)
		require.ErrorContains(t, err, reason)
	}
	other, err := field.Parse("goldilocks")
	require.NoError(t, err)
	_, err = g.Run(t.Context(), fakeInputs(7), other.NewPool(), nil)
	require.ErrorContains(t, err, "is for the prime 2147483647, not 18446744069414584321")
}

func TestPorts(t *testing.T) {
	g := fake{}.open(t, Options{})
	ports, fits := g.Ports(slices.Values(strings.Fields("main.o main.b[0][0] main.b[0][1] main.a main.s.a main.s.b[0]")))
	require.True(t, fits)
	require.Equal(t, []r1cs.Port{{Name: "b", Dims: []int{1, 2}}, {Name: "a"}}, ports)
	require.Equal(t, fakeInputs(7), compiled.Given{Inputs: []field.Value{20, 30, 7}}.Named(ports))

	for _, paths := range []string{"main.a", "main.a main.b[0]", "main.a[0] main.a[1] main.b", "a b[0] b[1]"} {
		_, fits = g.Ports(slices.Values(strings.Fields(paths)))
		require.False(t, fits, paths)
	}
}

func TestAnUnreachableGeneratorIsClosed(t *testing.T) {
	probe := fake{}.open(t, Options{}).inputs.probe
	require.Eventually(t, func() bool {
		runtime.GC()
		return probe.module.IsClosed()
	}, time.Minute, time.Millisecond)
}

func TestAMemoryOnTheHeapGrowsWithZeros(t *testing.T) {
	m := &memory{}
	copy(m.Reallocate(2), "ab")
	require.Equal(t, []byte("ab\x00\x00\x00"), m.Reallocate(5))
}

// FuzzOpen checks that no file makes Open or Run panic or hang.
func FuzzOpen(f *testing.F) {
	f.Add(fake{}.encode(f))
	f.Add(fake{isOld: true, compute: sayPlace + "call $showSharedRWMemory " + raising(4)}.encode(f))
	f.Add(fake{compute: countDown + " call $f0", extra: doubling(3)}.encode(f))
	f.Fuzz(func(t *testing.T, code []byte) {
		g, err := Open(t.Context(), "c.wasm", code, Options{Limits: limits.Limits{Steps: 100_000, ArraySize: 100_000}})
		if err != nil {
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		if witness, err := runFake(t, g, 7, nil); err == nil {
			require.Len(t, witness.Values, g.Wires())
		} else {
			require.NotContains(t, err.Error(), "runtime error")
		}
	})
}
