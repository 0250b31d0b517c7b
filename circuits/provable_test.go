package circuits_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/internal/testkit/reference"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
)

const (
	// maxSearchedRows is the size of the largest system whose assignments are searched.
	maxSearchedRows = 400
	// maxSearchChoices ends the search of one system, which for a few takes exponential time.
	maxSearchChoices = 300_000
)

var (
	// contradiction matches the errors with which llzkc says that nothing is provable.
	contradiction = regexp.MustCompile(`can never hold|no input can satisfy`)
	// expectedRefusal matches the errors for an index that is known to be out of bounds while compiling,
	// and for a constraint that needs an element of an empty array.
	expectedRefusal = regexp.MustCompile(`is outside a dimension|an element that was never written`)

	errRefused   = errors.New("refused")
	errTooStrict = errors.New("true statements cannot be proved")

	// tooStrictSeeds give programs that meet the first exception in "Ops that can fail" of docs/language.md:
	// a failed value chooses the array that a component gets and ignores. The reference allows that.
	tooStrictSeeds = []int{2084}
)

// provableStatements returns all public values that a dishonest prover can prove, in ascending order.
func provableStatements(t *testing.T, source string, opts circuits.Options) ([][]int, error) {
	t.Helper()
	circuit, err := circuits.Compile(t.Context(), "tiny.llzk", []byte(source), opts)
	if located, ok := errors.AsType[*ir.Error](err); ok {
		switch {
		case contradiction.MatchString(located.Msg):
			return nil, nil
		case expectedRefusal.MatchString(located.Msg):
			return nil, errRefused
		}
	}
	if err != nil {
		return nil, err
	}
	system := circuit.Proved()
	if system.Len() > maxSearchedRows {
		return nil, reference.ErrTooLarge
	}
	search := r1cstest.New(t, system)
	search.MaxChoices = maxSearchChoices
	statements := search.Projection(system.Public())
	if search.GaveUp() {
		return nil, reference.ErrTooLarge
	}
	return statements, nil
}

// missingFrom returns those of the statements that are not in the sorted list.
func missingFrom(sorted, statements [][]int) [][]int {
	return slices.DeleteFunc(slices.Clone(statements), func(statement []int) bool {
		_, found := slices.BinarySearchFunc(sorted, statement, slices.Compare)
		return found
	})
}

// compareWithReference returns an error unless the same statements are provable at every level and
// with both backends, and they are within the reference's bounds.
func compareWithReference(t *testing.T, source string, settings reference.Settings) (reference.Bounds, error) {
	t.Helper()
	module, err := text.Parse("tiny.llzk", []byte(source))
	if err != nil {
		return reference.Bounds{}, err
	}
	bounds, err := reference.Provable(module, settings)
	if err != nil {
		return bounds, err
	}
	var results [][][]int
	for _, backend := range backends {
		for _, level := range []circuits.Optimization{circuits.O0, circuits.O1, circuits.O2} {
			provable, err := provableStatements(t, source, circuits.Options{Backend: backend, Optimization: level})
			if err != nil {
				return bounds, err
			}
			results = append(results, provable)
			if wrong := missingFrom(bounds.May, provable); len(wrong) > 0 {
				return bounds, fmt.Errorf("%s -O %s proves the false statements %v", backend, level, wrong)
			}
			if !slices.EqualFunc(results[0], provable, slices.Equal) {
				return bounds, fmt.Errorf("%s -O %s proves %v, but the source rows %v", backend, level, provable, results[0])
			}
		}
	}
	if lost := missingFrom(results[0], bounds.Must); len(lost) > 0 {
		return bounds, fmt.Errorf("%w: %v", errTooStrict, lost)
	}
	return bounds, nil
}

// To repeat one seed, use -run 'TestProvableStatementsAgreeWithReference/^7$'.
func TestProvableStatementsAgreeWithReference(t *testing.T) {
	seeds := 300
	if testenv.Long() {
		seeds = 3000
	}
	var programs, refused, tooLarge, empty, inDoubt int
	covered := map[reference.Feature]int{}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			programs++
			program := reference.GenerateTiny(uint64(seed))
			bounds, err := compareWithReference(t, program.Text, program.Settings)
			switch {
			case slices.Contains(tooStrictSeeds, seed):
				assert.ErrorIs(t, err, errTooStrict, program.Text)
			case errors.Is(err, errRefused):
				refused++
			case errors.Is(err, reference.ErrTooLarge):
				tooLarge++
			case err != nil:
				t.Fatalf("%v\n%s", err, program.Text)
			case len(bounds.May) == 0:
				empty++
			case len(bounds.Must) < len(bounds.May):
				inDoubt++
			default:
				for feature := range program.Features {
					covered[feature]++
				}
			}
		})
	}
	t.Logf("%d programs: %d refused, %d too large, %d prove nothing, %d with statements in doubt",
		programs, refused, tooLarge, empty, inDoubt)
	if programs < seeds || t.Failed() {
		return
	}
	assert.Less(t, refused, programs/8, "programs that are refused")
	assert.Less(t, tooLarge, programs/20, "programs that are too large to search")
	assert.Less(t, empty, programs/4, "programs that prove nothing")
	assert.Less(t, inDoubt, programs/10, "programs with statements in doubt")
	for _, feature := range reference.Features() {
		assert.GreaterOrEqual(t, covered[feature], 5, "programs with one exact set of statements and: %s", feature)
	}
}
