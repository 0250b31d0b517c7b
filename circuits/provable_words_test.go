package circuits_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/llzkc/llzkc/internal/testkit/reference"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

// To repeat one seed, use -run 'TestStatementsOnWordsAgreeWithReference/^7$'.
func TestStatementsOnWordsAgreeWithReference(t *testing.T) {
	seeds := 60
	if testenv.Long() {
		seeds = 400
	}
	var programs, tooLarge, empty int
	covered := map[reference.Feature]int{}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			programs++
			program := reference.GenerateWords(uint64(seed))
			bounds, err := compareWithReference(t, program.Text, program.Settings)
			switch {
			case errors.Is(err, reference.ErrTooLarge):
				tooLarge++
			case err != nil:
				t.Fatalf("%v\n%s", err, program.Text)
			case len(bounds.May) == 0:
				empty++
			default:
				assert.Equal(t, bounds.May, bounds.Must, "no op of these programs can fail")
				for feature := range program.Features {
					covered[feature]++
				}
			}
		})
	}
	t.Logf("%d programs: %d too large, %d prove nothing", programs, tooLarge, empty)
	if programs < seeds || t.Failed() {
		return
	}
	assert.Less(t, tooLarge, programs/5, "programs that are too large to search")
	assert.Less(t, empty, programs/8, "programs that prove nothing")
	for _, feature := range reference.WordFeatures() {
		assert.GreaterOrEqual(t, covered[feature], seeds/40, "programs with: %s", feature)
	}
}
