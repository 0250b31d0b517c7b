package circuits_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/circuits"
)

func TestInputsAndTheirTemplate(t *testing.T) {
	const source = `!M = !array.type<2,3 x !felt.type>
module attributes {llzk.lang, llzk.main = !struct.type<@Main>} {
  struct.def @Main {
    function.def @compute(%%m: !M {function.arg_name = "m\22"}, %%x: !felt.type {%sllzk.pub}) -> !struct.type<@Main> {
      %%self = struct.new : <@Main>
      function.return %%self : !struct.type<@Main>
    }
    function.def @constrain(%%self: !struct.type<@Main>, %%m: !M, %%x: !felt.type {llzk.pub}) {
      function.return
    }
  }
}`
	const matrix = `[["0","0","0"],["0","0","0"]]`
	for _, c := range []struct{ attribute, name, template string }{
		{`function.arg_name = "x", `, "x", `{"m\"":` + matrix + `,"x":"0"}`},
		{"", "", `[` + matrix + `,"0"]`},
	} {
		circuit, err := circuits.Compile(t.Context(), "c.llzk", fmt.Appendf(nil, source, c.attribute), circuits.Options{})
		require.NoError(t, err)
		circuit.Inputs()[0].Shape[0] = 7 // a copy
		require.Equal(t, []circuits.InputPort{{Name: `m"`, Shape: []int{2, 3}}, {Name: c.name, Shape: []int{}, Public: true}}, circuit.Inputs())
		template := bytesFrom(t, circuit.WriteInputTemplate)
		require.JSONEq(t, c.template, string(template))
		_, err = circuit.Witness(t.Context(), circuits.InputJSON("template", template), circuits.WitnessOptions{})
		require.NoError(t, err)
	}
}
