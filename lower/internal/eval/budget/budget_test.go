package budget_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval/budget"
)

// An owner only records why it should stop.
type owner struct{ stopped error }

func (o *owner) LargeFelts() int                       { return 0 }
func (o *owner) Instances() int                        { return 0 }
func (o *owner) Stop(err error)                        { o.stopped = err }
func (o *owner) ErrorHere(m string) *ir.Error          { return &ir.Error{Msg: "here: " + m} }
func (o *owner) ErrorAtLongestLoop(m string) *ir.Error { return &ir.Error{Msg: "loop: " + m} }

func newBudget(ctx context.Context) (*budget.Budget, *owner) {
	o := &owner{}
	return budget.New(ctx, limits.Limits{Steps: 100, CodeSize: 10, CallDepth: 1}.WithDefaults(), o), o
}

func TestSparedStepsCostButAreNotLimited(t *testing.T) {
	b, o := newBudget(t.Context())
	b.SpendInsteadOf(100, 5000)
	b.Check()
	require.NoError(t, o.stopped)
	require.EqualValues(t, 100, b.Steps())
	require.EqualValues(t, 5000, b.Cost())
	b.Spend(100) // this many make a check due
	require.ErrorContains(t, o.stopped, "loop: evaluation takes too many steps")
}

func TestCodeIsRefusedBeforeItIsMade(t *testing.T) {
	b, o := newBudget(t.Context())
	b.AddCode(8)
	b.DropCode(2)
	b.CheckRoomFor(4)
	require.NoError(t, o.stopped)
	b.CheckRoomFor(5)
	require.ErrorContains(t, o.stopped, "loop: evaluation leaves too much code")
}

func TestNestingCountsOnlyOpenLevels(t *testing.T) {
	b, o := newBudget(t.Context())
	for range 16 { // the levels that one call brings
		b.Enter()
	}
	b.Leave()
	b.Enter()
	require.NoError(t, o.stopped)
	b.Enter()
	require.ErrorContains(t, o.stopped, "here: calls and regions are nested too deeply")
}

func TestCancellingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b, o := newBudget(ctx)
	cancel()
	b.Spend(1)
	require.ErrorIs(t, o.stopped, context.Canceled)
}
