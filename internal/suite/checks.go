package suite

// This file has the checks, which test files and Go tests share.

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/circuits"
	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A Failure says that a circuit does not do what a test expects. Any other error of a check says that the test could
// not be run, as when its input does not fit. Such an error never passes for an expected failure.
type Failure struct{ err error }

func (f *Failure) Error() string { return f.err.Error() }
func (f *Failure) Unwrap() error { return f.err }

func failf(format string, args ...any) error { return &Failure{fmt.Errorf(format, args...)} }

// A Subject is a circuit under test, with the options for its witnesses.
type Subject struct {
	Circuit *circuits.Circuit
	Options circuits.WitnessOptions
}

// Passes checks that an input satisfies the constraints and assertions.
func (s Subject) Passes(ctx context.Context, input circuits.Input) error {
	_, err := s.passingWitness(ctx, input)
	return err
}

// Gives checks that an input passes, and that the signals which want names have those values.
func (s Subject) Gives(ctx context.Context, input, want circuits.Input) error {
	witness, err := s.passingWitness(ctx, input)
	if err != nil {
		return err
	}
	mismatches, err := witness.Compare(want)
	if err != nil || len(mismatches) == 0 {
		return err
	}
	return failf("%s", spellMismatches(mismatches))
}

// Fails checks that a constraint or an assertion refutes an input, with a message that contains text.
func (s Subject) Fails(ctx context.Context, input circuits.Input, text string) error {
	_, err := s.witness(ctx, input)
	if err == nil {
		return failf("the input should fail, but it satisfies every constraint")
	}
	return checkRefutation(err, text)
}

// Catches checks that a constraint refutes some changes to an input's witness, with a message that contains text.
func (s Subject) Catches(ctx context.Context, input, changes circuits.Input, text string) error {
	// If the input failed as it is, any tampering would seem to be caught.
	honest, err := s.witness(ctx, input)
	if isFalse(err) {
		return failf("the input fails even without the tampering:\n%w", err)
	}
	if err != nil {
		return err
	}
	tampered, err := s.Circuit.Tamper(ctx, input, changes, s.Options)
	if err != nil {
		return checkRefutation(err, text)
	}
	changed, err := honest.Compare(changes)
	if err != nil {
		return err
	}
	if len(changed) == 0 {
		return failf("the tampering changes nothing; give a signal another value than it has")
	}
	return failf("no constraint catches the tampering, %s", spellEffect(honest.Outputs(), tampered.Outputs()))
}

// HasAtMost checks a bound on the constraints, as [circuits.Size] counts them.
func (s Subject) HasAtMost(rows int) error {
	if actual := s.Circuit.Size().Constraints; actual > rows {
		return failf("the circuit has %s, want at most %d", usertext.Count(actual, "row"), rows)
	}
	return nil
}

// witness returns one that is known to hold.
func (s Subject) witness(ctx context.Context, input circuits.Input) (*circuits.Witness, error) {
	witness, err := s.Circuit.Witness(ctx, input, s.Options)
	if err != nil {
		return nil, err
	}
	return witness, witness.Check(ctx) // for a .zkey file, nothing has been checked so far
}

func (s Subject) passingWitness(ctx context.Context, input circuits.Input) (*circuits.Witness, error) {
	witness, err := s.witness(ctx, input)
	if isFalse(err) {
		return nil, failf("the input should pass, but it fails:\n%w", err)
	}
	return witness, err
}

func isFalse(err error) bool {
	_, found := errors.AsType[*circuits.FalseError](err)
	return found
}

// checkRefutation returns nil if err is a failing constraint or assertion whose message contains text.
func checkRefutation(err error, text string) error {
	switch {
	case !isFalse(err):
		return err
	case !strings.Contains(err.Error(), text):
		return failf("the failure should mention %q, but it is:\n%w", text, err)
	}
	return nil
}

func spellMismatches(mismatches []circuits.Mismatch) string {
	const mostShown = 10
	var lines []string
	for _, m := range mismatches[:min(len(mismatches), mostShown)] {
		lines = append(lines, fmt.Sprintf("%s is %s, want %s", usertext.Printable(m.Path), m.Got, m.Want))
	}
	if hidden := len(mismatches) - mostShown; hidden > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", hidden))
	}
	return strings.Join(lines, "\n")
}

// spellEffect says which outputs a tampering moves. That tells a forged result from a helper signal that is only free.
func spellEffect(honest, tampered circuits.Outputs) string {
	isEqual := func(a, b *big.Int) bool { return a.Cmp(b) == 0 }
	var moved []string
	for i, output := range honest {
		if !slices.EqualFunc(output.Values, tampered[i].Values, isEqual) {
			moved = append(moved, usertext.Printable("main."+output.Name))
		}
	}
	if len(moved) == 0 {
		return "which leaves the outputs as they are"
	}
	return "which changes " + usertext.Abridged(moved)
}
