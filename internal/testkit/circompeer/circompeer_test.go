package circompeer_test

import (
	"context"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/circompeer"
)

// The tests give this program to circom, and an edited copy to llzkc.
const sample = `pragma circom 2.2.0;
template Main() {
	signal input x; signal input y;
	signal input secret;
	signal output product; signal output sum;
	signal unread;
	log("x is", x);
	product <== x * (y + 1);
	sum <== x + 2*y + 3;
	unread <-- x + 7;
	secret * secret === secret;
	secret * secret === secret;
	assert(x != 9);
	log("done");
}
component main {public [x, y]} = Main();
`

func write(t *testing.T, source string) circompeer.Program {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sample.circom")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	return circompeer.Program{Path: path}
}

func build(t *testing.T, peer *circompeer.Peer, program circompeer.Program) *circompeer.Build {
	t.Helper()
	built, err := peer.Compile(t.Context(), program, t.TempDir())
	require.NoError(t, err)
	return built
}

func compile(t *testing.T, program circompeer.Program) *circuits.Circuit {
	t.Helper()
	circuit, err := circuits.CompileFile(t.Context(), program.Path, program.Options())
	require.NoError(t, err)
	return circuit
}

// An edit replaces the first occurrence of some text in the sample.
type edit struct {
	name, from, to string
	difference     string // a part of the message, or "" if there must be no difference
}

func (e edit) compile(t *testing.T) *circuits.Circuit {
	t.Helper()
	require.Contains(t, sample, e.from)
	return compile(t, write(t, strings.Replace(sample, e.from, e.to, 1)))
}

func requireDifference(t *testing.T, err error, message string) {
	t.Helper()
	if message == "" {
		require.NoError(t, err)
		return
	}
	require.ErrorAs(t, err, new(*circompeer.Difference))
	require.ErrorContains(t, err, message)
}

func TestCompare(t *testing.T) {
	const (
		product = "product <== x * (y + 1);"
		sum     = "sum <== x + 2*y + 3;"
		bit     = "secret * secret === secret;"
		changed = "only circom has 1 of its 4"
	)
	theirs := build(t, circompeer.New(t), write(t, sample))
	require.Equal(t, 4, theirs.Rows())
	for _, e := range []edit{
		{"unchanged", sum, sum, ""},
		{"reordered", product + "\n\t" + sum, sum + product, ""},
		{"scaled", sum, "sum <-- 0; 5*sum === 5*x + 10*y + 15;", ""},
		{"rearranged", product, "product <-- 0; (2*y) * x === 2*product - 2*x;", ""},
		{"with 0 = 0", sum, sum + "x === x;", ""},

		{"dropped", sum, "sum <-- 0;", "only circom has 1 of its 4:\n  -main.sum + main.x + 2*main.y + 3 == 0"},
		{"one of two copies dropped", bit, "", changed},
		{"doubled", sum, sum + "sum === x + 2*y + 3;", "only llzkc has 1 of its 5"},
		{"one doubled in place of another", bit, "product === x * (y + 1);", changed},
		{"added", sum, sum + "x === y;", "only llzkc has 1 of its 5"},
		{"other constant", "+ 3", "+ 4", changed},
		{"other coefficient", "2*y", "3*y", changed},
		{"other sign", "2*y + 3", "2*y - 3", changed},
		{"signals swapped", "x + 2*y", "y + 2*x", changed},
		{"other factor", "(y + 1)", "(y + 2)", changed},
		{"only the product scaled", "x * (y + 1)", "2*x * (y + 1)", changed},
		{"two rows added up", product + "\n\t" + sum, sum + "product <== x*(y + 1) + sum - x - 2*y - 3;", changed},

		{"signal added", "signal unread;", "signal unread; signal more;", "only llzkc has the signal main.more"},
		{"outputs swapped", "signal output product; signal output sum;", "signal output sum; signal output product;",
			"public wire 1 is main.product in circom and main.sum in llzkc"},
		{"inputs swapped", "signal input x; signal input y;", "signal input y; signal input x;",
			"public wire 3 is main.x in circom and main.y in llzkc"},
		{"input made private", "[x, y]", "[x]", "2 public and 1 private inputs, and llzkc 2 outputs, 1 public"},
		{"output made private", "signal output sum", "signal sum", "and llzkc 1 outputs"},
	} {
		t.Run(e.name, func(t *testing.T) { requireDifference(t, theirs.Compare(e.compile(t)), e.difference) })
	}
	t.Run("signal dropped", func(t *testing.T) {
		source := strings.NewReplacer("signal unread;", "", "unread <-- x + 7;", "").Replace(sample)
		requireDifference(t, theirs.Compare(compile(t, write(t, source))), "only circom has the signal main.unread")
	})
	t.Run("other prime", func(t *testing.T) {
		program := write(t, sample)
		program.Prime = "bls12381"
		requireDifference(t, theirs.Compare(compile(t, program)), "the prime is")
	})
}

func TestCompareWitness(t *testing.T) {
	const (
		valid     = `{"x": 2, "y": 5, "secret": 1}`
		notABit   = `{"x": 2, "y": 5, "secret": 2}`
		forbidden = `{"x": 9, "y": 5, "secret": 1}`
	)
	theirs := build(t, circompeer.New(t), write(t, sample))
	for _, c := range []struct {
		edit
		input  string
		passes bool
	}{
		{edit{"false constraint", "", "", ""}, notABit, false},
		{edit{"false assertion", "", "", ""}, forbidden, false},
		{edit{"valid", "", "", ""}, valid, true},
		{edit{"other value", "x + 7", "x + 8", "main.unread is 9 in circom and 10 in llzkc"}, valid, false},
		{edit{"signal added", "signal unread;", "signal unread, z;", "llzkc has the signal main.z"}, valid, false},
		{edit{"only llzkc fails", "x != 9", "x != 2", "circom has a witness, but llzkc fails"}, valid, false},
		{edit{"only circom fails", "x != 9", "x != 8", "llzkc has a witness, but circom fails"}, forbidden, false},
		{edit{"line dropped", `log("done");`, "", "the logs differ"}, valid, false},
		{edit{"other line before a failure", `"x is"`, `"y is"`, "the logs differ"}, forbidden, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			passes, err := theirs.CompareWitness(t.Context(), c.compile(t), []byte(c.input))
			requireDifference(t, err, c.difference)
			require.Equal(t, c.passes, passes)
		})
	}
	t.Run("malformed input", func(t *testing.T) {
		_, err := theirs.CompareWitness(t.Context(), compile(t, write(t, sample)), []byte(`{"x": 2}`))
		require.ErrorAs(t, err, new(*circuits.InputError))
	})
	t.Run("circom's own values", func(t *testing.T) {
		witness, err := theirs.Witness(t.Context(), []byte(valid))
		require.NoError(t, err)
		require.Equal(t, big.NewInt(12), witness.Value("main.product"))
		require.Equal(t, "x is 2\ndone\n", witness.Log)
	})
}

func TestIncludesPrimesAndBuses(t *testing.T) {
	peer := circompeer.New(t)
	library := write(t, `pragma circom 2.2.0;
		bus Point() { signal x; signal y[2]; }
		template Dot() { input Point() p[2]; signal output out <== p[0].x * p[1].y[1] - 1; }`)
	for _, prime := range []string{"", "goldilocks"} {
		program := circompeer.Program{
			Path:        filepath.Join(t.TempDir(), "main.circom"),
			IncludeDirs: []string{filepath.Dir(library.Path)},
			Prime:       prime,
		}
		source := `pragma circom 2.2.0; include "sample.circom"; component main = Dot();`
		require.NoError(t, os.WriteFile(program.Path, []byte(source), 0o600))
		theirs := build(t, peer, program)
		circuit := compile(t, program)
		require.NoError(t, theirs.Compare(circuit))
		require.NoError(t, circompeer.CheckLLZK(t.Context(), circuit))

		input := circompeer.Input(circuit, func(_ string, index int) *big.Int { return big.NewInt(int64(index - 5)) })
		passes, err := theirs.CompareWitness(t.Context(), circuit, input)
		require.NoError(t, err)
		require.True(t, passes)
	}
}

func TestRefusalsAndDeadlines(t *testing.T) {
	peer := circompeer.New(t)
	refusalOf := func(body string) *circompeer.Refusal {
		program := write(t, `pragma circom 2.2.0;
			function bottomless(n) { if (n == 0) { return 0; } return bottomless(n + 1); }
			template Main() { signal input x; `+body+` }
			component main = Main();`)
		_, err := peer.Compile(t.Context(), program, t.TempDir())
		var refusal *circompeer.Refusal
		require.ErrorAs(t, err, &refusal)
		return refusal
	}
	cubic := refusalOf("x * x * x === 1;")
	require.False(t, cubic.Crashed)
	require.Contains(t, cubic.Message, "error[T3001]")
	require.True(t, refusalOf("x === bottomless(1);").Crashed)

	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	endless := write(t, "pragma circom 2.2.0; template Main() { while (1) {} } component main = Main();")
	_, err := peer.Compile(ctx, endless, t.TempDir())
	require.ErrorIs(t, err, context.DeadlineExceeded)

	require.Equal(t, 4, build(t, peer, write(t, sample)).Rows(), "the peer must outlive all that")
}
