package dataflow_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/lower/internal/eval/budget"
	"github.com/llzkc/llzkc/lower/internal/eval/dataflow"
)

// idleOwner has nothing to count. No limit is reached here, so its other methods are never called.
type idleOwner struct{ budget.Owner }

func (idleOwner) LargeFelts() int { return 0 }
func (idleOwner) Instances() int  { return 0 }

// @example is that of the package comment, with a call of a function that constrains only its second argument.
func TestFlowOfABlock(t *testing.T) {
	module, err := text.Parse("flow.llzk", []byte(`
		!F = !felt.type<"bn128">
		!A = !array.type<4 x !F>
		module attributes {llzk.lang} {
			function.def @second(%a: !F, %b: !F) attributes {function.allow_constraint} {
				constrain.eq %b, %b : !F, !F
				function.return
			}
			function.def @example(%table: !A, %out: !A, %i: index, %x: !F, %y: !F) -> !F
				attributes {function.allow_constraint} {
				%element = array.read %table[%i] : !A, !F
				%sum = felt.add %element, %x : !F, !F
				array.write %out[%i] = %y : !A, !F
				function.call @second(%x, %y) : (!F, !F) -> ()
				function.return %sum : !F
			}
		}`))
	require.NoError(t, err)
	body := module.Child("example").Body(0)
	table, out, i, x, y := body.Args[0], body.Args[1], body.Args[2], body.Args[3], body.Args[4]
	element := body.Ops[0].Results[0]
	// ids keeps a failure from printing the whole module.
	ids := func(values ...*ir.Value) (numbers []int) {
		for _, v := range values {
			numbers = append(numbers, v.ID())
		}
		return numbers
	}

	analysis := dataflow.New(budget.New(t.Context(), limits.Limits{}.WithDefaults(), idleOwner{}))
	flow := analysis.OfBlock(body)
	require.ElementsMatch(t, ids(x, element, i), ids(flow.Yields[0]...))
	require.Same(t, table, flow.Parent(element))
	require.Len(t, flow.Writes, 1)
	require.Same(t, out, flow.Writes[0].Target)
	require.ElementsMatch(t, ids(i, y), ids(flow.Writes[0].Sources...))
	require.Equal(t, ids(y), ids(flow.Constrained...))
	require.True(t, analysis.HasConstraint(body))
	require.False(t, analysis.Constrains(body.Ops[0]))
}
