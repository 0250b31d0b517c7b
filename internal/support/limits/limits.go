// Package limits bounds the work that a circuit can ask for.
package limits

import (
	"fmt"
	"math"

	"github.com/llzkc/llzkc/internal/support/option"
)

// Limits are set well above what real circuits need. A zero field means its default.
type Limits struct {
	FileSize  int // bytes in a file that is read whole
	Nesting   int // levels of regions, types and attributes, and of includes
	ArraySize int // leaves in one array, POD or component with its subcomponents
	Instances int // distinct instances of templates
	CallDepth int // nested calls
	Steps     int // ops evaluated while compiling, or run in loops and calls for one witness
	CodeSize  int // scalar ops and large constants left after evaluation
	Rows      int // rows before optimization
}

const (
	// DefaultFileSize is for a regular file, whose size is known before it is read.
	DefaultFileSize = 1<<31 - 1
	// DefaultStreamSize is for a pipe or a device, which must be read to be found endless.
	DefaultStreamSize = 1 << 28
	// DefaultNesting is the default of Limits.Nesting.
	DefaultNesting = 500

	// MaxDepth keeps whatever recurses within Go's stack.
	MaxDepth = 10_000
	// MaxCount keeps the sum of a few counts within a 32-bit index.
	MaxCount = 1 << 29
	// maxTotal bounds the numbers that are never used as an index. Where an int has 32 bits, it is the largest int.
	maxTotal = min(1<<50, math.MaxInt)
)

// A Setting describes one field of a Limits.
type Setting struct {
	Value        *int
	Option       option.Name
	Counts       string // what the number counts, for the help of a flag
	Default, Max int
}

// Settings describes the fields of l. FileSize has no one default, so its Default is 0.
func (l *Limits) Settings() []Setting {
	return []Setting{
		{
			Value: &l.FileSize, Option: option.FileSize, Default: 0, Max: maxTotal,
			Counts: "bytes in a circuit, an included file or an input",
		},
		{
			Value: &l.Nesting, Option: option.Nesting, Default: DefaultNesting, Max: MaxDepth,
			Counts: "levels of regions, types, attributes or includes",
		},
		{
			Value: &l.ArraySize, Option: option.ArraySize, Default: 1 << 26, Max: MaxCount,
			Counts: "elements in one array, POD or component",
		},
		{
			Value: &l.Instances, Option: option.Instances, Default: 100_000, Max: MaxCount,
			Counts: "distinct instances of templates",
		},
		{
			Value: &l.CallDepth, Option: option.CallDepth, Default: 2_000, Max: MaxDepth,
			Counts: "nested calls",
		},
		{
			Value: &l.Steps, Option: option.Steps, Default: 250_000_000, Max: maxTotal,
			Counts: "steps to compile, or to compute one witness",
		},
		{
			Value: &l.CodeSize, Option: option.CodeSize, Default: 16_000_000, Max: MaxCount,
			Counts: "operations and constants left after unrolling",
		},
		{
			Value: &l.Rows, Option: option.Rows, Default: 1 << 26, Max: MaxCount,
			Counts: "rows before optimization",
		},
	}
}

// WithDefaults fills in the fields that are zero, except FileSize.
func (l Limits) WithDefaults() Limits {
	for _, s := range l.Settings() {
		if *s.Value == 0 {
			*s.Value = s.Default
		}
	}
	return l
}

// Check refuses a value that llzkc could not keep to.
func (l Limits) Check() error {
	for _, s := range l.Settings() {
		if *s.Value < 0 || *s.Value > s.Max {
			return fmt.Errorf("%s must be from 1 to %d, or 0 for the default, not %d", s.Option, s.Max, *s.Value)
		}
	}
	return nil
}

// TooDeep words the refusal for going past Limits.Nesting.
func TooDeep(limit int) string {
	return Exceeded(fmt.Sprintf("nested more than %d levels deep", limit), limit, option.Nesting)
}

// Scale returns how many times Steps and CodeSize a circuit with so many signals may take. Honest
// work grows with the signals, while a loop that never ends must be stopped early in a small circuit.
func Scale(signals int) int {
	const signalsPerShare = 1 << 20
	return 1 + signals/signalsPerShare
}

// WitnessScale is Scale for the steps of one witness. It grows faster, because witness code may do far more work than
// the constraints that check it: dividing big integers in circom takes hundreds of steps for each signal.
func WitnessScale(signals int) int {
	const signalsPerShare = 1 << 16
	return 1 + signals/signalsPerShare
}

// Product returns a*b for counts that are not negative, or the largest int if that overflows. Use it
// before comparing with a limit: where an int has 32 bits, two counts within their limits can overflow.
func Product(a, b int) int {
	if a > 0 && b > math.MaxInt/a {
		return math.MaxInt
	}
	return a * b
}

// Sum is Product for a+b.
func Sum(a, b int) int { return a + min(b, math.MaxInt-a) }

// Exceeded words the refusal for going past the limit that an option sets.
func Exceeded(what string, limit int, name option.Name) string {
	return fmt.Sprintf("%s: the limit is %d; raise it with %s if the circuit really needs more", what, limit, name)
}

// An Error says that compiling stopped at a limit, and not at a fault of the circuit.
type Error struct {
	Located error // says where, and at which limit
}

func (e *Error) Error() string { return e.Located.Error() }

func (e *Error) Unwrap() error { return e.Located }
