package lower

import (
	"context"
	"errors"
	"fmt"

	"github.com/llzkc/llzkc/internal/support/progress"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/handle"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

// OptimizeOptions say how far [System.Optimize] goes, and what for.
type OptimizeOptions struct {
	// Level 0 changes nothing, level 1 removes constants and copies, and level 2 more, while that pays.
	Level int
	// ForGates prepares for [System.Gates]. In PLONK every term costs, so most linear rows are kept.
	ForGates bool
	// KeepInputs keeps the wires of the private inputs, which are otherwise removed where they can be.
	KeepInputs bool
}

const highestLevel = 2

// Optimize returns a system with fewer rows, for which exactly the same public values are provable. It always
// starts from the rows that [Module] made, even if s is optimized already. It fails if it finds that the rows
// contradict each other.
//
// A public wire may end up in no row. Groth16 ties a public value to a proof only through the rows that mention
// it, so a prover must add a row of its own for each public wire, as llzkc and snarkjs do.
func (s *System) Optimize(ctx context.Context, opts OptimizeOptions) (*System, error) {
	if opts.Level < 0 || opts.Level > highestLevel {
		return nil, fmt.Errorf("unknown optimization level %d; use 0, 1 or 2", opts.Level)
	}
	circuit := s.contents().Circuit
	source, err := circuit.Source.Load()
	if err != nil {
		return nil, err
	}
	result := handle.Contents{Circuit: circuit, Systems: compiled.Systems{Rows: source}}
	result.Revision = s.contents().Revision
	settings := optimizer.Options{
		Level:      opts.Level,
		Gates:      opts.ForGates,
		KeepInputs: opts.KeepInputs,
		Revision:   result.Revision,
	}
	request := s.contents().LookupRequest
	switch {
	case request.Plain != nil:
		result.Rows = request.Plain
	case opts.Level == 0:
	case s.contents().WantsTrail:
		progress.Step(ctx, "optimizing")
		result.Rows, result.Trail, err = optimizer.Trace(ctx, source, settings)
	default:
		progress.Step(ctx, "optimizing")
		result.Rows, err = optimizer.Run(ctx, source, settings)
	}
	if err == nil {
		err = addLookups(ctx, &result, source, settings, request)
	}
	if contradiction, found := errors.AsType[*optimizer.Contradiction](err); found {
		// The circuit is at fault and not some input, so this is a plain error and no FalseError.
		return nil, circuit.FailureAt(contradiction.Origin, contradiction.Error()).Unwrap()
	}
	if err != nil {
		return nil, err
	}
	return newSystem(result), nil
}
