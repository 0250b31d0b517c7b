package trace_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
)

func constant(value int64) *trace.Expr { return &trace.Expr{Kind: trace.Constant, Operand: value} }

func element(of *trace.Storage, index int64) *trace.Expr {
	return &trace.Expr{Kind: trace.Load, Storage: of, Args: []*trace.Expr{{Kind: trace.Index, Operand: index}}}
}

func constrain(left, right *trace.Expr) trace.Stmt {
	return trace.Stmt{Kind: trace.Constrain, Sides: trace.Constraints, Args: []*trace.Expr{left, right}}
}

// spell writes out a statement without those within it. valueOf turns the Operand of an expression into its value.
func spell(s *trace.Stmt, valueOf func(int64) int64) string {
	var spellAll func([]*trace.Expr) string
	spellAll = func(exprs []*trace.Expr) (text string) {
		for _, e := range exprs {
			if e.Kind == trace.Constant || e.Kind == trace.Index {
				text += fmt.Sprintf(" %d:%d", e.Kind, valueOf(e.Operand))
			} else {
				text += fmt.Sprintf(" (%d %d %p%s)", e.Kind, e.Op, e.Storage, spellAll(e.Args))
			}
		}
		return text
	}
	return fmt.Sprintf("%d %d @%d %q%s", s.Kind, s.Sides, s.Pos.Offset, s.Text, spellAll(s.Args))
}

// replay spells the statements of a trace in the order in which they run.
func replay(stmts []*trace.Stmt, operands []int64) (lines []string) {
	for _, s := range stmts {
		if s.Kind == trace.Repeat {
			for round := range s.Count {
				lines = append(lines, replay(s.Body, operands[round*trace.Width(s.Body):])...)
			}
		} else {
			lines = append(lines, spell(s, func(number int64) int64 { return operands[number] }))
		}
		operands = operands[s.Width:]
	}
	return lines
}

// A randomRun records nested loops whose rounds are mostly alike, and notes what it has recorded.
type randomRun struct {
	random   *rand.Rand
	recorder trace.Recorder
	storages [2]trace.Storage
	lines    []string
}

func (r *randomRun) addStatement() {
	s := constrain(element(&r.storages[0], r.random.Int64N(9)), constant(r.random.Int64N(9)))
	// Each of these differs from the usual statement in one way, which a Repeat must not hide.
	switch r.random.IntN(40) {
	case 0:
		s.Kind = trace.Define
	case 1:
		s.Sides = trace.Both
	case 2:
		s.Pos.Offset = 1
	case 3:
		s.Text = "text"
	case 4:
		s.Args[0].Storage = &r.storages[1]
	case 5:
		s.Args[1].Kind = trace.Index
	case 6, 7:
		op := syntax.Operator(r.random.IntN(2))
		s.Args[1] = &trace.Expr{Kind: trace.Apply, Op: op, Args: []*trace.Expr{s.Args[1], constant(1)}}
	}
	r.lines = append(r.lines, spell(&s, func(value int64) int64 { return value }))
	r.recorder.Add(s)
}

func (r *randomRun) addLoop(depth int) {
	loop := r.recorder.StartLoop(syntax.Pos{})
	for range 2 + r.random.IntN(2) {
		if r.random.IntN(10) > 0 {
			r.addStatement()
		}
		if depth > 0 {
			r.addLoop(depth - 1)
		}
		loop.EndRound()
	}
	if r.random.IntN(10) > 0 { // a return abandons a loop
		loop.End()
	}
}

func TestATraceIsExactlyTheStatementsThatRan(t *testing.T) {
	for seed := range uint64(500) {
		run := randomRun{random: rand.New(rand.NewPCG(seed, 0))}
		run.addLoop(int(seed % 3))
		body := run.recorder.Body()
		require.Len(t, body.Operands, trace.Width(body.Stmts), "seed %d", seed)
		require.Equal(t, run.lines, replay(body.Stmts, body.Operands), "seed %d", seed)
	}
}

func TestRoundsThatAreAlikeBecomeOneRepeat(t *testing.T) {
	var recorder trace.Recorder
	var signal trace.Storage
	loop := recorder.StartLoop(syntax.Pos{})
	for i := range int64(4) {
		if i == 0 {
			recorder.Add(constrain(constant(7), constant(7)))
		} else {
			recorder.Add(constrain(element(&signal, i), constant(10*i)))
		}
		loop.EndRound()
	}
	loop.End()

	body := recorder.Body()
	require.Len(t, body.Stmts, 2)
	repeat := body.Stmts[1]
	require.Equal(t, trace.Repeat, repeat.Kind)
	require.Equal(t, 3, repeat.Count)
	require.Equal(t, trace.Constraints, repeat.Sides)
	require.Equal(t, []int64{7, 7, 1, 10, 2, 20, 3, 30}, body.Operands)
}
