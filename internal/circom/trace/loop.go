package trace

import (
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
)

// A Loop notes where the rounds of a loop end, so that those which are alike can become one Repeat. That changes
// nothing that the trace does, so a Loop may also be abandoned.
type Loop struct {
	recorder *Recorder
	pos      syntax.Pos
	start    int   // of the first round, in recorder.stmts
	ends     []int // of each round that has recorded anything
}

// StartLoop starts the first round of a loop.
func (r *Recorder) StartLoop(pos syntax.Pos) Loop {
	return Loop{recorder: r, pos: pos, start: len(r.stmts)}
}

// EndRound ends a round and starts the next.
func (l *Loop) EndRound() {
	end := len(l.recorder.stmts)
	if end > l.endOf(len(l.ends)-1) {
		l.ends = append(l.ends, end)
	}
}

// endOf returns where a round ends. Round -1 ends where the loop starts.
func (l *Loop) endOf(round int) int {
	if round < 0 {
		return l.start
	}
	return l.ends[round]
}

func (l *Loop) round(i int) []*Stmt { return l.recorder.stmts[l.endOf(i-1):l.endOf(i)] }

// End ends the loop, and replaces each run of rounds that are alike by a Repeat. The operands stay where they are.
func (l *Loop) End() {
	l.EndRound()
	if len(l.ends) < 2 {
		return
	}
	var rolled []*Stmt
	for first := 0; first < len(l.ends); {
		body := l.round(first)
		count := 1
		for first+count < len(l.ends) && slices.Equal(body, l.round(first+count)) {
			count++
		}
		if count == 1 {
			rolled = append(rolled, body...)
		} else {
			rolled = append(rolled, l.repeat(body, count))
		}
		first += count
	}
	l.recorder.stmts = append(l.recorder.stmts[:l.start], rolled...)
}

func (l *Loop) repeat(body []*Stmt, count int) *Stmt {
	s := Stmt{Kind: Repeat, Pos: l.pos, Body: body, Count: count}
	for _, inner := range body {
		s.Sides |= inner.Sides
	}
	return l.recorder.shapeOf(&s)
}
