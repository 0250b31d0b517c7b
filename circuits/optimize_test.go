package circuits_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
)

// equations returns a module with the public inputs a, b and c, the private inputs w, x, y and z,
// and the given constraints, such as "a*x == 3; -b == x". Constraint i is on line i+1.
func equations(t *testing.T, constraints string) []byte {
	const arguments = "%a: !F {llzk.pub}, %b: !F {llzk.pub}, %c: !F {llzk.pub}, %w: !F, %x: !F, %y: !F, %z: !F"
	text := `!F = !felt.type module attributes {llzk.lang, llzk.main = !struct.type<@Main>} { struct.def @Main { ` +
		`function.def @compute(` + arguments + `) -> !struct.type<@Main> { %self = struct.new : <@Main> function.return %self : !struct.type<@Main> } ` +
		`function.def @constrain(%self: !struct.type<@Main>, ` + arguments + `) { `
	define := func(op string) string {
		name := fmt.Sprintf("%%v%d", len(text))
		text += name + " = " + op + " "
		return name
	}
	var emit func(ast.Expr) string
	emit = func(e ast.Expr) string {
		switch e := e.(type) {
		case *ast.BasicLit:
			return define("felt.const " + e.Value + " : !F")
		case *ast.ParenExpr:
			return emit(e.X)
		case *ast.UnaryExpr:
			return define("felt.neg " + emit(e.X) + " : !F")
		case *ast.BinaryExpr:
			op := map[string]string{"+": "felt.add", "-": "felt.sub", "*": "felt.mul", "/": "felt.div", "==": "constrain.eq"}[e.Op.String()]
			if op += " " + emit(e.X) + ", " + emit(e.Y) + " : !F, !F"; e.Op.String() == "==" {
				return op
			}
			return define(op)
		}
		return "%" + e.(*ast.Ident).Name
	}
	for constraint := range strings.SplitSeq(constraints, ";") {
		e, err := parser.ParseExpr(constraint)
		require.NoError(t, err)
		line := emit(e)
		text += line + "\n"
	}
	return []byte(text + "function.return } } }")
}

func forEveryLevelAndBackend(t *testing.T, test func(*testing.T, circuits.Options)) {
	for _, backend := range backends {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			t.Run(string(backend)+"/O"+string(level), func(t *testing.T) {
				test(t, circuits.Options{Backend: backend, Optimization: level})
			})
		}
	}
}

// These are faults that other compilers have had, and a trap for each pass. Prove checks the source
// first, so the test searches what the backend is given, as a dishonest prover would.
func TestProvableValues(t *testing.T) {
	const p = 7
	const bits = "w*w == w; x*x == x; y*y == y; z*z == z; "
	zero := func(n int) bool { return n%p == 0 }
	for name, test := range map[string]struct {
		constraints string
		holds       func(a, b, c int) bool
	}{
		"public constant":         {"a == 6", func(a, _, _ int) bool { return a == 6 }},
		"public copy":             {"a == b", func(a, b, _ int) bool { return a == b }},
		"copies through privates": {"a == x; y == b; y == x; c == z; z == 2", func(a, b, c int) bool { return a == b && c == 2 }},
		"public chain":            {"a == b+1; b == 2*c; a*a == c", func(a, b, c int) bool { return zero(a-b-1) && zero(b-2*c) && zero(a*a-c) }},
		"repeated wire":           {"x == a; y == a; b == x+y+3*a", func(a, b, _ int) bool { return zero(5*a - b) }},
		"cancelled wire":          {"x == a+1; y == a+1; (x-y)*c == b", func(_, b, _ int) bool { return b == 0 }},
		"signs":                   {"a*b == x; c == x; y == b*a; y == c", func(a, b, c int) bool { return zero(a*b - c) }},
		"scaled product":          {"3*a*b == c", func(a, b, c int) bool { return zero(3*a*b - c) }},
		"zero coefficients":       {"0*a+b == x; 2*a+b == y; (a-a)*b == z; x*y+z == c", func(a, b, c int) bool { return zero(b*(2*a+b) - c) }},
		"scaled zero test":        {"-2*a*x == b-1; 2*a*b == 0", func(a, b, _ int) bool { return a == 0 && b == 1 || a != 0 && b == 0 }},
		"scaled xor": {"x == -a; y == 2*b; x*x == x; y*y == y; c == x+y-2*x*y", func(a, b, c int) bool {
			return (p-a)%p < 2 && 2*b%p < 2 && c == (p-a)%p^(2*b%p)
		}},
		"sum used again":     {"x == a+b+1; y == x+a; x*y == c+x", func(a, b, c int) bool { return zero((a+b+1)*(2*a+b) - c) }},
		"zero by zero":       {"a/b == c", func(a, b, c int) bool { return b != 0 && zero(b*c-a) }},
		"unused quotient":    {"a/b == x", func(_, b, _ int) bool { return b != 0 }},
		"unused root":        {"x*x == a", func(a, _, _ int) bool { return slices.Contains([]int{0, 1, 2, 4}, a) }},
		"separate unknowns":  {"x == 1; y == 2; x*a == y*b", func(a, b, _ int) bool { return zero(a - 2*b) }},
		"shifted products":   {"a*b == x; (2*a+1)*(b+3) == y; x+y == c", func(a, b, c int) bool { return zero(a*b + (2*a+1)*(b+3) - c) }},
		"dependent products": {"a*b == x; a*c == y; (a+1)*(b+c) == z; x*y == z", func(a, b, c int) bool { return zero(a*a*b*c - (a+1)*(b+c)) }},
		"shared factor":      {"a*b == x; (2*a+1)*c == 3-x", func(a, b, c int) bool { return zero(a*b + (2*a+1)*c - 3) }},
		"public link":        {"a*a == c; a*b == 3-c", func(a, b, c int) bool { return zero(a*a-c) && zero(a*b+c-3) }},
		"two roots":          {"(a+b)*(a+b-1) == 0", func(a, b, _ int) bool { return (a+b)%p < 2 }},
		"half of a bit":      {"a*a == a; b*b == b; c*c == c; a*b == 2*c", func(a, b, c int) bool { return a < 2 && b < 2 && a*b+c == 0 }},
		"bits in a circle":   {"a*a == a; b*b == b; a+b == 1", func(a, b, _ int) bool { return a+b == 1 }},
		"decomposed twice":   {bits + "a == w+2*x; a == y+2*z; b == y*z", func(a, b, _ int) bool { return a < 4 && b == a/3 }},
		"bits of the prime":  {bits + "w+2*x+2*y+2*z == 0; x*y == a", func(a, _, _ int) bool { return a < 2 }},
	} {
		t.Run(name, func(t *testing.T) {
			forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
				opts.Field = fmt.Sprint(p)
				circuit, err := circuits.Compile(t.Context(), "test.llzk", equations(t, test.constraints), opts)
				require.NoError(t, err)
				search := r1cstest.New(t, circuit.Proved())
				for n := range p * p * p {
					a, b, c := n%p, n/p%p, n/p/p
					require.Equal(t, test.holds(a, b, c), search.Satisfiable(map[r1cs.Wire]int{1: a, 2: b, 3: c}), "a=%d b=%d c=%d", a, b, c)
				}
			})
		})
	}
}

func TestContradictionIsLocated(t *testing.T) {
	for constraints, from := range map[string]circuits.Optimization{
		"a*b == c; x == 1; x == 2":       circuits.O1,
		"a*b == c; x == 0; x*a == 1":     circuits.O1,
		"a*b == c; a == b+1; a == b":     circuits.O2,
		"a*b == c; x*y == 1; 2*y*x == 1": circuits.O2,
	} {
		forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
			opts.Field = "7"
			circuit, err := circuits.Compile(t.Context(), "test.llzk", equations(t, constraints), opts)
			if err == nil && opts.Optimization < from {
				require.False(t, r1cstest.New(t, circuit.Proved()).Satisfiable(nil), constraints)
				return
			}
			require.ErrorAs(t, err, new(*ir.Error), constraints)
			require.NotErrorAs(t, err, new(*circuits.FalseError))
			require.Regexp(t, `^test\.llzk:[23]:\d+: .*no input can satisfy`, err.Error())
		})
	}
}

func TestEliminatedConstraintsStillBindTheInput(t *testing.T) {
	source := equations(t, "a*b == c; x == a+b; y == 3; x*x == z")
	forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
		circuit, err := circuits.Compile(t.Context(), "test.llzk", source, opts)
		require.NoError(t, err)
		if opts.Optimization == circuits.O2 {
			require.Equal(t, 1, circuit.Proved().Len(), "only the first constraint is left")
		}
		provingKey, verifyingKey, err := circuit.DevSetup(t.Context())
		require.NoError(t, err)
		for line, input := range []string{"[2,3,6, 0,5,3,25]", "[2,3,9, 0,5,3,25]", "[2,3,6, 0,4,3,16]", "[2,3,6, 0,5,4,25]", "[2,3,6, 0,5,3,26]"} {
			unchecked, err := circuit.Witness(t.Context(), circuits.InputJSON("in.json", []byte(input)), circuits.WitnessOptions{NoCheck: true})
			require.NoError(t, err)
			proof, proveErr := provingKey.Prove(t.Context(), unchecked)
			if line == 0 {
				require.NoError(t, proveErr)
				require.NoError(t, verifyingKey.Verify(unchecked.Public(), proof))
				continue
			}
			_, checkErr := solve(t, circuit, input)
			for _, err := range []error{checkErr, proveErr} {
				require.ErrorAs(t, err, new(*circuits.FalseError), input)
				require.Regexp(t, fmt.Sprintf(`^test\.llzk:%d:\d+: `, line), err.Error())
			}
		}
	})
}

// The circuit has more rows that are no copies than one core is given.
func TestRowsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	entry := folder(testenv.Shared(t, "corpus", "MaxPooling2D_stride_test"))
	// With private inputs it would have no rows left to compare.
	const argument = `!array.type<10,10,3 x !felt.type<"bn128">>`
	source := regexp.MustCompile(`(function\.def .*`+regexp.QuoteMeta(argument)+`)\)`).ReplaceAllString(entry.read(t, "circuit.llzk"), "$1 {llzk.pub})")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var first []byte
	for _, cores := range []int{1, 4, 4} {
		runtime.GOMAXPROCS(cores)
		circuit, err := circuits.Compile(t.Context(), "test.llzk", []byte(source), circuits.Options{})
		require.NoError(t, err)
		require.Greater(t, circuit.Size().Constraints, 1<<14)
		var file bytes.Buffer
		require.NoError(t, circuit.WriteR1CS(&file))
		if first == nil {
			first = file.Bytes()
		}
		require.True(t, bytes.Equal(first, file.Bytes()), "%d cores", cores)
	}
}

func TestNamesOfComponentsChangeNoCount(t *testing.T) {
	entry := folder(testenv.Shared(t, "corpus", "test_bigmod_22"))
	source := entry.read(t, "circuit.llzk")
	// The new names sort in the opposite order.
	var names, replacements []string
	for _, match := range regexp.MustCompile(`struct\.def (@\w+)`).FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	require.Greater(t, len(names), 5)
	slices.Sort(names)
	for i, name := range slices.Backward(names) {
		replacements = append(replacements, name, fmt.Sprintf("@Renamed%d", 999-i))
	}
	renamed := strings.NewReplacer(replacements...).Replace(source)
	forEveryLevelAndBackend(t, func(t *testing.T, opts circuits.Options) {
		circuit, err := circuits.Compile(t.Context(), "test.llzk", []byte(renamed), opts)
		require.NoError(t, err)
		require.Equal(t, entry.compile(t, opts).Size(), circuit.Size())
	})
}

func TestCorpusIsSmallerThanCircomAndSnarkjsMakeIt(t *testing.T) {
	var fewer, nonzeros, theirNonzeros int
	var rowRatios, gateRatios []float64
	for _, theirs := range testenv.Corpus(t) {
		if theirs.Refused || theirs.O0 > quickRows && !testenv.Long() {
			continue
		}
		rows := folder(theirs.Dir).compile(t, circuits.Options{}).Size()
		gates := folder(theirs.Dir).compile(t, circuits.Options{Backend: circuits.PLONK}).Size()
		assert.LessOrEqual(t, rows.Constraints, theirs.O2, "rows of %s", theirs.Name)
		assert.LessOrEqual(t, gates.Constraints, max(theirs.Gates, 2), "gates of %s", theirs.Name)
		if theirs.Name == "pointbits_loopback" {
			assert.LessOrEqual(t, rows.Constraints, 1951, "what merging equal products alone reaches")
		}
		if rows.Constraints < theirs.O2 {
			fewer++
		}
		nonzeros, theirNonzeros = nonzeros+rows.Nonzeros, theirNonzeros+theirs.Nonzeros
		if theirs.O2 >= 100 {
			rowRatios = append(rowRatios, float64(rows.Constraints)/float64(theirs.O2))
		}
		if theirs.Gates >= 100 {
			gateRatios = append(gateRatios, float64(gates.Constraints)/float64(theirs.Gates))
		}
	}
	density := float64(nonzeros) / float64(theirNonzeros)
	t.Logf("%d have fewer rows; ratios: rows %.3f, nonzeros %.3f, gates %.3f", fewer, meanRatio(rowRatios), density, meanRatio(gateRatios))
	assert.GreaterOrEqual(t, fewer, 15)
	assert.LessOrEqual(t, density, 1.25)
	assert.LessOrEqual(t, meanRatio(gateRatios), 0.90)
}

// meanRatio is geometric. No ratio counts as less than a half, so circuits that vanish do not decide it.
func meanRatio(ratios []float64) float64 {
	var sum float64
	for _, ratio := range ratios {
		sum += math.Log(max(ratio, 0.5))
	}
	return math.Exp(sum / float64(len(ratios)))
}
