// Package forge searches for forgeries: two witnesses with the same inputs and different outputs.
//
// It first needs a witness, and many faults show only for rare inputs. So witnesses.go tries inputs that make a factor
// zero, and the patterns of patterns.go. For each witness, others.go then moves one hint or output, and asks for the
// rest to follow. Both steps are repairs (repair.go): take values that nearly satisfy the rows, and change few of them
// until they do. choices.go says what a repair may try.
//
// The search is bounded by work, not by time, so it finds the same on every machine. It can miss any forgery.
package forge

import (
	"context"
	"iter"
	"math/big"

	"github.com/llzkc/llzkc/internal/analysis/bounds"
	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/unique"
)

// carryWork is about how often each term is read in carrying a change through all rows.
const carryWork = 20

// A Witness has a signed reading for each variable.
type Witness []*big.Int

// Of returns the values of some variables.
func (w Witness) Of(vars []equations.Var) []*big.Int {
	values := make([]*big.Int, len(vars))
	for i, v := range vars {
		values[i] = w[v]
	}
	return values
}

// A Generator runs the circuit's witness code on values of its inputs. The result need not satisfy the rows, and is nil
// if the code stops.
type Generator func(inputs []*big.Int) Witness

// A Search looks for witnesses of one system.
type Search struct {
	state    *bounds.State
	ctx      context.Context
	maxWork  int
	inputs   []equations.Var
	isInput  []bool
	generate Generator
	// isQueued says for each row whether the running repair has it in its queue.
	isQueued []bool
}

// New returns a search among the solutions that a state stands for. generate may be nil. budget is the work that it
// may do in all.
func New(ctx context.Context, state *bounds.State, inputs []equations.Var, generate Generator, budget int) *Search {
	s := &Search{
		state:    state,
		ctx:      ctx,
		maxWork:  state.Work + budget,
		inputs:   inputs,
		isInput:  make([]bool, state.Vars),
		generate: generate,
		isQueued: make([]bool, len(state.Rows)),
	}
	for _, v := range inputs {
		s.isInput[v] = true
	}
	return s
}

func (s *Search) isSpent(maxWork int) bool {
	return s.state.Work >= min(maxWork, s.maxWork) || s.ctx.Err() != nil
}

// share returns the work at which a step must end that gets one part in so many of what is left.
func (s *Search) share(parts int) int { return s.state.Work + (s.maxWork-s.state.Work)/parts }

// Forgeries visits pairs of witnesses with the same inputs. Each differs in an output in which no earlier pair did.
// given is the witness to start with, or nil.
func (s *Search) Forgeries(proof *unique.Proof, outputs []equations.Var, given Witness) iter.Seq2[Witness, Witness] {
	return func(yield func(first, second Witness) bool) {
		h := s.newHunt(proof, outputs)
		goOn := func(first Witness, maxWork int) bool {
			for second := range h.others(first, maxWork) {
				if !yield(first, second) {
					return false
				}
			}
			return h.left > 0
		}
		if h.left == 0 || (given != nil && !goOn(given, s.share(2))) {
			return
		}
		for first := range s.Witnesses(h.suspects, given) {
			// In a large system, it is better to carry one change through all rows than to start on many.
			if !goOn(first, max(s.share(5), min(s.share(2), s.state.Work+carryWork*s.state.Terms))) {
				return
			}
		}
	}
}
