package optimizer

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// A step is undone after it has run to its end, or been given up halfway. The passes must then go on as if it had not
// been taken.
func TestRestoredStateKeepsTheSolutions(t *testing.T) {
	undone, givenUp := 0, 0
	forRandomSystems(t, 5, trials(1500), func(rng *rand.Rand, source *r1cs.System, all relation) error {
		trail := &r1cs.Trail{}
		s := newTracedState(t.Context(), source, Options{Level: 2}, trail)
		s.eliminate(s.isConstantOrCopy)
		if s.err != nil {
			return all.checkError(s.err)
		}
		s.mergesProducts = rng.IntN(2) == 0
		before, removals, changes := describe(snapshot(t, s)), len(trail.Removals), s.changes
		var saved checkpoint
		s.save(&saved)
		s.eliminateWithin(budget{maxLoss: never, maxTerms: rng.IntN(2*s.liveTerms + 1)})
		if errors.Is(s.err, errTooManyTerms) {
			givenUp++
		}
		s.restore(&saved)
		if s.err != nil {
			return all.checkError(s.err)
		}
		if s.changes != changes {
			undone++
		}
		require.Equal(t, before, describe(snapshot(t, s)))
		require.Len(t, trail.Removals, removals)

		s.budget = noLosses()
		if err := s.run(); err != nil {
			return all.checkError(err)
		}
		requireSameSolutions(t, s, all)
		return nil
	})
	require.Greater(t, undone, 200)
	require.Greater(t, givenUp, 50)
}

// lossySystem has sums of public wires, and of one or two private wires that are factors elsewhere. To eliminate a
// private wire then brings public ones into factors, which is a loss. Some products are equal, and some sums have only
// public wires.
func lossySystem(t *testing.T, rng *rand.Rand) *r1cs.System {
	const prime, public, private = 3, 6, 4
	side := func(publicTerms, privateTerms int) []int64 {
		coefficients := make([]int64, 1+public+private)
		coefficients[r1cs.One] = rng.Int64N(prime)
		for _, i := range rng.Perm(public)[:publicTerms] {
			coefficients[1+i] = 1 + rng.Int64N(prime-1)
		}
		for _, i := range rng.Perm(private)[:privateTerms] {
			coefficients[1+public+i] = 1 + rng.Int64N(prime-1)
		}
		return coefficients
	}
	var rows []r1cstest.Row
	for range 3 + rng.IntN(2) {
		rows = append(rows, r1cstest.Row{side(0, 1), side(0, 1), side(1, 0)})
	}
	for range 2 + rng.IntN(2) {
		privateTerms := []int{0, 1, 1, 1, 1, 2}[rng.IntN(6)]
		rows = append(rows, r1cstest.Row{2: side(2+rng.IntN(3), privateTerms)})
	}
	source := r1cstest.System(fieldOf(t, prime), 1+public+private, public, rows...)
	source.PrivateInputs = rng.IntN(2)
	return source
}

// Every loss of a tiny system is within what the search tolerates, so it would never take a step. Here it starts with
// a lower estimate to beat, so that it keeps some steps and goes back on others.
func TestSearchKeepsTheSolutions(t *testing.T) {
	rng, count, wentBack := rand.New(rand.NewPCG(6, 0)), trials(600), 0
	for range count {
		source := lossySystem(t, rng)
		all := solutions(t, source, labelsOf(source))
		if len(all.points) > maxPoints {
			continue
		}
		opts := Options{Level: 2, KeepInputs: rng.IntN(4) == 0, RemovesMultiples: rng.IntN(4) == 0}
		s := newTracedState(t.Context(), source, opts, &r1cs.Trail{})
		percentTolerated := cost.Time(80 + rng.IntN(40))
		s.cheapest = s.estimate().time*percentTolerated/100 - tolerated(0)
		if err := s.run(); err != nil {
			require.NoError(t, all.checkError(err), describe(source))
			continue
		}
		if s.couldEliminateMore() {
			wentBack++
		}
		requireSameSolutions(t, s, all)
	}
	require.Greater(t, wentBack, count/4)
}

// couldEliminateMore reports whether a linear row is left that has a wire which is not fixed.
func (s *state) couldEliminateMore() bool {
	for _, r := range s.live {
		if r.isLinear() && !s.isFixed(r.terms[len(r.terms)-1].Wire) {
			return true
		}
	}
	return false
}

// requireSameSolutions requires that the rows of a traced state have the given solutions, and that its trail extends
// each of them to one of the source.
func requireSameSolutions(t *testing.T, s *state, all relation) {
	rows := snapshot(t, s)
	require.Equal(t, rows.Len(), s.liveRows)
	require.Equal(t, rows.Nonzeros(), s.liveTerms)
	after := solutions(t, rows, labelsOf(rows))
	require.NoError(t, all.check(after, int(s.fixed)), describe(s.source))

	s.completeTrail(rows)
	for p := range after.points {
		values := make([]int64, rows.Wires-1)
		for i := range values {
			values[i] = int64(p[rows.Label(wire(i+1))])
		}
		require.True(t, requireExtension(t, s.source, rows, s.trail, values))
	}
}

func TestContradictionOutlastsGoingBack(t *testing.T) {
	s := newState(t.Context(), parse(fieldOf(t, 5), "ab|x", "x = a+b; x = a+b+1"), Options{Level: 2})
	var saved checkpoint
	s.save(&saved)
	s.eliminate(s.isWorthwhile)
	s.restore(&saved)
	require.ErrorAs(t, s.err, new(*Contradiction))
}

// A countdown is a context that is cancelled after so many looks at it.
type countdown struct {
	context.Context
	looksLeft int
}

func (c *countdown) Err() error {
	c.looksLeft--
	if c.looksLeft == -1 { // only once, so that a later look cannot make up for an error that was lost
		return context.Canceled
	}
	return nil
}

func TestCancellationOutlastsGoingBack(t *testing.T) {
	source := butterflies(t, 8).System
	for looks := 0; ; looks++ {
		ctx := &countdown{t.Context(), looks}
		_, err := Run(ctx, source, Options{Level: 2})
		if wasCancelled := ctx.looksLeft < 0; !wasCancelled {
			require.NoError(t, err)
			require.Greater(t, looks, 3)
			return
		}
		require.ErrorIs(t, err, context.Canceled, "after %d looks", looks)
	}
}
