package circuits_test

// These tests use numbers that wrap around where an int has 32 bits. Run them with GOARCH=386 too.

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

// withOutput is a circuit with the output y and the input x. Its @compute is filled in, and defines %y.
const withOutput = `!F = !felt.type<"bn128">
module attributes {llzk.lang, llzk.main = !struct.type<@Main>} {
  struct.def @Main {
    struct.member @y : !F {llzk.pub}
    function.def @compute(%%x: !F) -> !struct.type<@Main> attributes {function.allow_non_native_field_ops} {
      %%self = struct.new : <@Main>
      %s
      struct.writem %%self[@y] = %%y : <@Main>, !F
      function.return %%self : !struct.type<@Main>
    }
    function.def @constrain(%%self: !struct.type<@Main>, %%x: !F) { function.return }
  }
}`

func TestShiftAmountDoesNotOverflow(t *testing.T) {
	source := fmt.Appendf(nil, withOutput, "%k = felt.const 4294967296 : !F\n%y = felt.shr %x, %k : !F, !F")
	circuit, err := circuits.Compile(t.Context(), "c.llzk", source, circuits.Options{})
	require.NoError(t, err)
	witness, err := circuit.Witness(t.Context(), circuits.InputJSON("input", []byte("[5]")), circuits.WitnessOptions{})
	require.NoError(t, err)
	require.Equal(t, "[0]", fmt.Sprint(witness.Public()))
}

func TestArraySizeDoesNotOverflow(t *testing.T) {
	const array = "%a = array.new : <65536,65536,0 x !F>\n%y = felt.neg %x : !F"
	_, err := circuits.Compile(t.Context(), "c.llzk", fmt.Appendf(nil, withOutput, array), circuits.Options{})
	require.ErrorContains(t, err, "the array is too large")
}

func TestFileSizeDoesNotOverflow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse.llzk")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, 1<<32+1))
	_, err := circuits.CompileFile(t.Context(), path, circuits.Options{})
	require.ErrorContains(t, err, "the file has too many bytes")
}
