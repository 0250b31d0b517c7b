package lint_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/analysis/equations"
	"github.com/llzkc/llzkc/internal/analysis/lint"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

// checkVerdicts compares the verdicts with enumeration. It counts the outputs that are free, and those found to be.
func checkVerdicts(t *testing.T, sketch r1cstest.Sketch, prime int64) (free, found int) {
	t.Helper()
	source := sketch.System(t, prime)
	audit, err := lint.NewAudit(t.Context(), compiled.FromRows("c.r1cs", source), equations.Merge(source))
	require.NoError(t, err)
	verdicts, err := audit.Verdicts(t.Context(), nil, nil)
	require.NoError(t, err, "modulo %d in\n%s", prime, sketch)
	for i, name := range sketch.Outputs() {
		isFree, isSure := sketch.IsFree(t, prime, name)
		wrong := lint.Free
		if isFree {
			wrong = lint.Determined
			free++
		}
		if isSure {
			require.NotEqual(t, wrong, verdicts.OfOutput[i], "%s modulo %d in\n%s", name, prime, sketch)
		}
		if isFree && verdicts.OfOutput[i] == lint.Free {
			found++
		}
	}
	return free, found
}

func TestVerdictsAgreeWithEnumerationWithAnyRowDeleted(t *testing.T) {
	allFree, allFound := 0, 0
	for _, g := range r1cstest.Gadgets(t) {
		for row := range g.Len() {
			free, found := checkVerdicts(t, g.Without(row), g.Prime)
			allFree, allFound = allFree+free, allFound+found
		}
	}
	t.Logf("found %d of %d free signals", allFound, allFree)
	require.Greater(t, allFound, allFree*9/10)
}

func TestVerdictsAgreeWithEnumerationInNearMisses(t *testing.T) {
	rng, gadgets := rand.New(rand.NewPCG(3, 3)), r1cstest.Gadgets(t)
	allFree, allFound := 0, 0
	for range 200 {
		sketch, prime, _ := r1cstest.NearMiss(rng, gadgets)
		free, found := checkVerdicts(t, sketch, prime)
		allFree, allFound = allFree+free, allFound+found
	}
	t.Logf("found %d of %d free signals", allFound, allFree)
	require.Greater(t, allFound, allFree*9/10)
}
