package reference_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/reference"
	"github.com/llzkc/llzkc/ir/text"
)

// frame takes the type of the public input %x, and the constraints of main. @Bit requires
// its first argument to be 0 or 1, and ignores the second.
const frame = `!F = !felt.type<"f5">
!Pair = !array.type<2 x !F>
!Bit = !struct.type<@Bit>
!Bits = !array.type<1 x !Bit>
module attributes {llzk.lang, llzk.fields = [#felt.field<"f5", 5>], llzk.main = !struct.type<@Main>} {
struct.def @Bit {
  struct.member @free : !F {llzk.pub}
  function.def @product(%%a: !F, %%b: !F) -> !Bit {
    %%self = struct.new : !Bit
    %%square = felt.mul %%a, %%a : !F, !F
    constrain.eq %%square, %%a : !F, !F
    function.return %%self : !Bit
  }
  function.def @compute(%%a: !F, %%b: !F) -> !Bit attributes {llzk.derived} {
    %%self = struct.new : !Bit
    function.return %%self : !Bit
  }
  function.def @constrain(%%self: !Bit, %%a: !F, %%b: !F) attributes {llzk.derived} { function.return }
}
struct.def @Main {
  struct.member @root : !F
  struct.member @bit : !Bit
  struct.member @bits : !Bits
  struct.member @many : !array.type<6 x !F>
  function.def @compute(%%x: %[1]s) -> !struct.type<@Main> {
    %%self = struct.new : <@Main>
    function.return %%self : !struct.type<@Main>
  }
  function.def @constrain(%%self: !struct.type<@Main>, %%x: %[1]s {llzk.pub})
      attributes {function.allow_non_native_field_ops} {
    %%zero = felt.const 0 : !F
    %%one = felt.const 1 : !F
    %%true = arith.constant true
    %%i0 = arith.constant 0 : index
    %%i1 = arith.constant 1 : index
    %[2]s
    function.return
  }
}}`

func provable(t *testing.T, inputType string, lines ...string) (reference.Bounds, error) {
	t.Helper()
	module, err := text.Parse("test.llzk", fmt.Appendf(nil, frame, inputType, strings.Join(lines, "\n")))
	require.NoError(t, err)
	return reference.Provable(module, reference.Settings{Prime: big.NewInt(5)})
}

// digits spells statements of one value each, as in "014".
func digits(statements [][]int) (all string) {
	for _, statement := range statements {
		all += fmt.Sprint(statement[0])
	}
	return all
}

// The expected values of x are worked out from the definitions, modulo 5.
func TestProvable(t *testing.T) {
	const (
		// %q fails for x = 0. %i is out of a pair's bounds for x > 1.
		prelude = `%q = felt.div %one, %x : !F, !F
			%i = cast.toindex %x : !F
			%qIsOne = bool.cmp eq(%q, %one) : !F, !F
			%nonzero = bool.cmp ne(%x, %zero) : !F, !F
			%pair = array.new %one, %one : !Pair
			%bit = struct.readm %self[@bit] : <@Main>, !Bit`
		useR      = `constrain.eq %r, %r : !F, !F`
		useSecond = `%r = array.read %pair[%i1] : !Pair, !F ` + useR
	)
	for name, test := range map[string]struct{ constraints, must, may string }{
		"unused failure": {``, "01234", "01234"},
		"private member": {`%r = struct.readm %self[@root] : <@Main>, !F
			%square = felt.mul %r, %r : !F, !F
			constrain.eq %square, %x : !F, !F`, "014", "014"},
		"table":           {`constrain.in %pair, %x : !Pair, !F`, "1", "1"},
		"assertion":       {`bool.assert %qIsOne`, "01234", "01234"},
		"times zero":      {`%r = felt.mul %q, %zero : !F, !F ` + useR, "1234", "1234"},
		"constant select": {`%r = arith.select %true, %one, %q : !F ` + useR, "1234", "1234"},
		"equal arms": {`%r = scf.if %qIsOne -> (!F) { scf.yield %one : !F } else { scf.yield %one : !F } ` + useR,
			"1234", "1234"},
		"failure in the untaken arm": {`scf.if %nonzero { %r = felt.inv %x : !F ` + useR + `}`, "01234", "01234"},
		"failed value used in the untaken arm": {`scf.if %nonzero { constrain.eq %q, %q : !F, !F }`,
			"1234", "1234"},
		"constraint under a failed condition": {`scf.if %qIsOne { constrain.eq %x, %x : !F, !F }`, "1234", "1234"},
		"write under a failed condition": {`scf.if %qIsOne { array.write %pair[%i1] = %one : !Pair, !F } ` + useSecond,
			"1234", "1234"},
		"write out of bounds":    {`array.write %pair[%i] = %one : !Pair, !F ` + useSecond, "01", "01"},
		"failed element, unread": {`array.write %pair[%i0] = %q : !Pair, !F ` + useSecond, "01234", "01234"},
		"failed element, overwritten": {`array.write %pair[%i1] = %q : !Pair, !F
			array.write %pair[%i1] = %one : !Pair, !F ` + useSecond, "01234", "01234"},
		"failed element, passed over": {`array.write %pair[%i1] = %q : !Pair, !F
			%r = array.read %pair[%i] : !Pair, !F ` + useR, "1", "01"},
		"failed value, written elsewhere": {`array.write %pair[%i] = %q : !Pair, !F ` + useSecond, "1", "01"},
		"one component": {`%bits = struct.readm %self[@bits] : <@Main>, !Bits
			%only = array.read %bits[%i] : !Bits, !Bit
			%r = struct.readm %only[@free] : !Bit, !F ` + useR, "0", "0"},
		"derived pair, ignored argument": {`function.call @Bit::@constrain(%bit, %x, %q) : (!Bit, !F, !F) -> ()`,
			"01", "01"},
	} {
		t.Run(name, func(t *testing.T) {
			bounds, err := provable(t, "!F", prelude, test.constraints)
			require.NoError(t, err)
			require.Equal(t, test.must, digits(bounds.Must), "must be provable")
			require.Equal(t, test.may, digits(bounds.May), "may be provable")
		})
	}
}

func TestProvableKeepsInputsInRange(t *testing.T) {
	for inputType, want := range map[string]string{"i1": "01", "index": "01234"} {
		bounds, err := provable(t, inputType)
		require.NoError(t, err)
		require.Equal(t, want, digits(bounds.May), inputType)
	}
}

func TestProvableGivesUpOnManyWires(t *testing.T) {
	_, err := provable(t, "!F",
		`%many = struct.readm %self[@many] : <@Main>, !array.type<6 x !F>`,
		`constrain.eq %zero, %one : !F, !F`)
	require.ErrorIs(t, err, reference.ErrTooLarge)
}
