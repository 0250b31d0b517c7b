package lower

import (
	"context"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/lower/internal/eval"
)

// PrintScalar prints what is left of a module after the first stage: the program that becomes the rows, the one
// that computes the witness, and the one that checks the assertions of @constrain. The form is for people to
// read, and may change.
func PrintScalar(ctx context.Context, w io.Writer, module *ir.Op, opts Options) error {
	settings, err := prepare(module, opts)
	if err != nil {
		return err
	}
	settings.AsFirstReleased = !settings.Revision.KeepsRestrictions()
	evaluated, err := eval.Evaluate(ctx, module, settings.Options)
	if err != nil {
		return err
	}
	for _, part := range []struct {
		heading string
		program *scalar.Program
		goal    scalar.Goal
	}{
		{"// The constraints of @constrain.\n", evaluated.Constrain, scalar.Constraints},
		{"\n// The witness, from @compute.\n", evaluated.Compute, scalar.Witness},
		{"\n// The assertions of @constrain.\n", evaluated.Constrain, scalar.Assertions},
	} {
		sliced, err := checkedSlice(part.program, part.goal)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, part.heading); err != nil {
			return err
		}
		if err := sliced.Print(w, scalar.PrintOptions{Positions: true}); err != nil {
			return err
		}
	}
	return nil
}

// checkedSlice slices a program, and checks its invariants before and after. Compiling does without these
// checks, which only find faults in llzkc.
func checkedSlice(program *scalar.Program, goal scalar.Goal) (*scalar.Sliced, error) {
	const broken = "internal error; please report it with this circuit: %w"
	if err := program.Check(); err != nil {
		return nil, fmt.Errorf(broken, err)
	}
	sliced, err := program.Slice(goal)
	if err != nil {
		return nil, err
	}
	if err := sliced.Check(); err != nil {
		return nil, fmt.Errorf(broken, err)
	}
	return sliced, nil
}
