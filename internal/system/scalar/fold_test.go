package scalar_test

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/reference"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir/text"
)

// operations returns code that takes the felts %a and %b to the felt %out.
func operations() []string {
	var all []string
	each := func(names, format string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, fmt.Sprintf(format, name))
		}
	}
	const (
		fromBool  = "\n%%out = cast.tofelt %%r : i1, !F"
		fromIndex = "\n%%out = cast.tofelt wrap %%r : index, !F"
		// Doubling and subtracting reach the negative indices.
		indices = `%%i = cast.toindex wrap %%a : !F
			%%j = cast.toindex wrap %%b : !F
			%%x = arith.addi %%i, %%i : index
			%%y = arith.subi %%j, %%i : index
		`
	)
	each("add sub mul div pow uintdiv umod sintdiv smod shl shr bit_and bit_or bit_xor",
		"%%out = felt.%s %%a, %%b : !F, !F")
	each("neg inv bit_not", "%%out = felt.%s %%a : !F")
	each("eq ne lt le gt ge", "%%r = bool.cmp %s(%%a, %%b) : !F, !F"+fromBool)
	each("assert sat wrap trunc", "%%r = cast.toindex %s %%a : !F"+fromIndex)
	each("assert sat wrap trunc", indices+"%%out = cast.tofelt %s %%y : index, !F")
	each("addi subi muli divui divsi remui remsi ceildivui ceildivsi floordivsi "+
		"andi ori xori shli shrui shrsi minui minsi maxui maxsi",
		indices+"%%r = arith.%s %%x, %%y : index"+fromIndex)
	each("eq ne slt sle sgt sge ult ule ugt uge", indices+"%%r = arith.cmpi %s, %%x, %%y : index"+fromBool)
	return all
}

func edges(p *big.Int) (values []*big.Int) {
	bits := uint(p.BitLen())
	power := func(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }
	for _, x := range []*big.Int{
		big.NewInt(0), big.NewInt(2), big.NewInt(int64(bits)), power(62), power(63), power(bits - 1),
		new(big.Int).Rsh(new(big.Int).Add(p, big.NewInt(1)), 1),
	} {
		below := new(big.Int).Sub(x, big.NewInt(1))
		values = append(values, below.Mod(below, p), new(big.Int).Mod(x, p))
	}
	return values
}

// edgeModule takes two of the values as inputs. Its outputs are the operation's results with
// constants for both operands, for either one, and for neither.
func edgeModule(s reference.Settings, operation string, values []*big.Int) string {
	lang := "llzk.lang"
	if s.Circom {
		lang += ` = "circom"`
	}
	return fmt.Sprintf(`!F = !felt.type<"f">
	!Table = !array.type<%[5]d x !F>
	module attributes {%[1]s, llzk.fields = [#felt.field<"f", %[2]s>], llzk.main = !struct.type<@Main>} {
	global.def const @edges : !Table = %[4]s
	function.def @op(%%a: !F, %%b: !F) -> !F attributes {function.allow_non_native_field_ops} {
		%[3]s
		function.return %%out : !F
	}
	struct.def @Main {
		struct.member @out : !array.type<4 x !F> {llzk.pub}
		function.def @compute(%%a: !F, %%b: !F) -> !struct.type<@Main> attributes {function.allow_non_native_field_ops} {
			%%self = struct.new : <@Main>
			%%zero = arith.constant 0 : index
			%%one = arith.constant 1 : index
			%%count = arith.constant %[5]d : index
			%%edges = global.read @edges : !Table
			scf.for %%i = %%zero to %%count step %%one {
				%%x = array.read %%edges[%%i] : !Table, !F
				%%isX = bool.cmp eq(%%a, %%x) : !F, !F
				scf.if %%isX { scf.for %%j = %%zero to %%count step %%one {
					%%y = array.read %%edges[%%j] : !Table, !F
					%%isY = bool.cmp eq(%%b, %%y) : !F, !F
					scf.if %%isY {
						%%both = function.call @op(%%x, %%y) : (!F, !F) -> !F
						%%left = function.call @op(%%x, %%b) : (!F, !F) -> !F
						%%right = function.call @op(%%a, %%y) : (!F, !F) -> !F
						%%neither = function.call @op(%%a, %%b) : (!F, !F) -> !F
						%%out = array.new %%both, %%left, %%right, %%neither : <4 x !F>
						struct.writem %%self[@out] = %%out : <@Main>, !array.type<4 x !F>
					}
				} }
			}
			function.return %%self : !struct.type<@Main>
		}
		function.def @constrain(%%self: !struct.type<@Main>, %%a: !F, %%b: !F) { function.return }
	}}`, lang, s.Prime, operation, strings.ReplaceAll(fmt.Sprint(values), " ", ", "), len(values))
}

func TestFoldingAndRunningAgreeWithReference(t *testing.T) {
	primes := []*big.Int{reference.BN254()}
	if testenv.Long() {
		const goldilocks = 1<<64 - 1<<32 + 1
		primes = append(primes, new(big.Int).SetUint64(goldilocks), big.NewInt(101))
	}
	for _, prime := range primes {
		values := edges(prime)
		for _, circom := range []bool{false, true} {
			settings := reference.Settings{Prime: prime, Circom: circom}
			for _, operation := range operations() {
				if circom && !strings.Contains(operation, "bool.cmp") && !strings.Contains(operation, "felt.sh") {
					continue // the semantics differ in nothing else
				}
				checkEdges(t, settings, operation, values)
			}
		}
	}
}

func checkEdges(t *testing.T, settings reference.Settings, operation string, values []*big.Int) {
	t.Helper()
	source := []byte(edgeModule(settings, operation, values))
	module, err := text.Parse("edges.llzk", source)
	require.NoError(t, err)
	circuit, err := circuits.Compile(t.Context(), "edges.llzk", source, circuits.Options{})
	require.NoError(t, err)
	for _, a := range values {
		for _, b := range values {
			where := fmt.Sprintf("%s on %s and %s with %v", operation, a, b, settings)
			want, wantErr := reference.Compute(module, settings, []*big.Int{a, b})
			input := circuits.InputJSON("input", fmt.Appendf(nil, "[%s, %s]", a, b))
			got, err := circuit.Witness(t.Context(), input, circuits.WitnessOptions{})
			if errors.Is(wantErr, reference.ErrStopped) {
				require.ErrorAs(t, err, new(*circuits.FalseError), where)
				continue
			}
			require.NoError(t, errors.Join(wantErr, err), where)
			require.Equal(t, fmt.Sprint(want), fmt.Sprint(got.Public()), where)
		}
	}
}
