package ir_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
	"github.com/llzkc/llzkc/ir/verify"
)

func parse(t *testing.T, source string) *ir.Op {
	t.Helper()
	module, err := text.Parse("f.llzk", []byte(source))
	require.NoError(t, err)
	return module
}

const nested = `function.def @f(%x: !felt.type, %i: index) {
  %r = "other.loop"(%i) ({
  ^bb0(%k: !felt.type):
    %s = felt.add %k, %x
  }) : (index) -> i1
  scf.index_switch %i case 0 { %first = felt.const 1 } default { %last = felt.const 2 }
  function.return
}`

type stop struct{ _ int }

func (*stop) Error() string { return "stop" }

func trace(op *ir.Op, enter func(*ir.Op) error) (string, error) {
	var events []string
	log := func(event string) error {
		events = append(events, event)
		return nil
	}
	err := ir.Walk(op, ir.Visitor{
		Enter:  enter,
		Use:    func(user *ir.Op, i int) error { return log(user.Operands[i].Name) },
		Define: func(v *ir.Value) error { return log("+" + v.Name) },
	})
	return strings.Join(events, " "), err
}

func TestWalk(t *testing.T) {
	module := parse(t, nested)
	at := func(kind ir.Kind, err error) func(*ir.Op) error {
		return func(op *ir.Op) error { return map[ir.Kind]error{kind: err}[op.Kind] }
	}
	events, err := trace(module, nil)
	require.NoError(t, err)
	require.Equal(t, "+x +i i +k k x +s +r i +first +last", events)

	events, err = trace(module, at(ir.Unknown, ir.ErrSkip))
	require.NoError(t, err)
	require.Equal(t, "+x +i i +first +last", events)

	interrupt := &stop{}
	events, err = trace(module, at(ir.FeltAdd, interrupt))
	require.Same(t, interrupt, err)
	require.Equal(t, "+x +i i +k", events)
}

func TestUses(t *testing.T) {
	body := parse(t, nested).Child("f").Body(0)
	require.Equal(t, []*ir.Value{body.Args[1], body.Args[0]}, body.Ops[0].Uses())
	require.Equal(t, 1, body.Ops[0].NumOperands())
}

func TestWalkEntersEachIncludedFileOnce(t *testing.T) {
	module, included := parse(t, `include.from "f" as @a include.from "f" as @b`), parse(t, negations)
	module.Child("a").SetIncluded(included)
	module.Child("b").SetIncluded(included)
	for includes, want := range map[bool]int{false: 0, true: 3} {
		values := 0
		require.NoError(t, ir.Walk(module, ir.Visitor{Includes: includes, Define: func(*ir.Value) error {
			values++
			return nil
		}}))
		require.Equal(t, want, values)
	}
}

func TestRewriteKeepsTheTreeWhole(t *testing.T) {
	for _, halt := range []error{nil, ir.ErrSkip, &stop{}} {
		module := parse(t, negations)
		function := module.Child("f")
		sum := &ir.Op{Kind: ir.FeltAdd, Results: []*ir.Value{{Type: ir.FeltType{}}}}
		err := ir.Rewrite(function, ir.Rewriter{
			Enter: func(op *ir.Op) error {
				if sum.Operands == nil {
					return nil
				}
				require.Same(t, function, sum.Parent())
				return halt
			},
			Leave: func(op *ir.Op) (*ir.Replacement, error) {
				if sum.Operands != nil {
					require.NoError(t, halt)
					return nil, nil
				}
				sum.Operands = []*ir.Value{op.Operands[0], op.Operands[0]}
				return &ir.Replacement{Ops: []*ir.Op{sum}, Results: sum.Results}, nil
			},
		})
		if _, interrupted := halt.(*stop); interrupted { //nolint:errorlint // it must not be wrapped
			require.Same(t, halt, err)
		} else {
			require.NoError(t, err)
		}
		require.Same(t, sum, function.Body(0).Ops[1].Operands[0].Op())
		require.Equal(t, 2, sum.Pos.Line)
		require.NoError(t, verify.Module(module))
	}
}

func TestRewriteUses(t *testing.T) {
	function := parse(t, negations).Child("f")
	x := function.Body(0).Args[0]
	require.NoError(t, ir.Rewrite(function, ir.Rewriter{Use: func(*ir.Op, int) (*ir.Value, error) { return x, nil }}))
	events, _ := trace(function, nil)
	require.Equal(t, "+x x +a x +b x", events)
}

func TestRewriteRefusesLostResults(t *testing.T) {
	for want, replacement := range map[string]*ir.Replacement{
		"which was deleted":     {},
		"its replacement has 2": {Results: make([]*ir.Value, 2)},
	} {
		leave := func(*ir.Op) (*ir.Replacement, error) { return replacement, nil }
		require.ErrorContains(t, ir.Rewrite(parse(t, negations).Child("f"), ir.Rewriter{Leave: leave}), want)
	}
}
