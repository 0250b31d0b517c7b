package compiled

import (
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Target is what a backend proves for a circuit: the optimized rows or, for PLONK, the gates made of them.
// Like [Rows], it may still be in a circuit file. Goroutines may share it.
type Target struct {
	TargetOutline
	load func() (Systems, error)
}

// A TargetOutline is what is known of a target without reading its rows or gates.
type TargetOutline struct {
	Level      int // of optimization
	HasGates   bool
	HasLookups bool
	// RowOutline is that of the optimized rows. Until they are loaded, its pool knows only the field.
	RowOutline r1cs.Outline
	// These are about the gates if there are any, and else about the rows. With gates, Constraints also counts
	// the one that PLONK adds for each public wire. They all count what proves the lookups, too.
	Constraints, Wires, Nonzeros int
}

// Systems are the constraints of a target.
type Systems struct {
	Rows  *r1cs.System  // after optimization
	Gates *plonk.System // nil for Groth16
	// Lookups must hold beside the rows. If there are any, the labels of the rows go beyond the source's wires.
	Lookups *lookup.Set
}

// Extend takes an assignment of the source rows, and returns one with a value for each label of the optimized rows.
func (s Systems) Extend(source r1cs.Assignment) r1cs.Assignment {
	if s.Lookups == nil {
		return source
	}
	return s.Lookups.Extend(source)
}

// Assign takes an assignment of the source rows, and returns that of the optimized rows, in a new pool.
func (s Systems) Assign(source r1cs.Assignment) r1cs.Assignment {
	return s.Rows.Restrict(s.Extend(source))
}

// NewTarget returns the target for systems that were optimized at the given level.
func NewTarget(level int, systems Systems) *Target {
	outline := TargetOutline{Level: level, RowOutline: systems.Rows.Outline, HasLookups: systems.Lookups != nil}
	argument := systems.Lookups.Cost()
	if gates := systems.Gates; gates != nil {
		outline.HasGates = true
		outline.Constraints = max(len(gates.Gates)+gates.Public+argument.Gates.Constraints, plonk.MinSize)
		outline.Wires = gates.Wires + argument.Gates.Wires
		outline.Nonzeros = gates.Nonzeros() + argument.Gates.Nonzeros
	} else {
		outline.Constraints = systems.Rows.Len() + argument.Rows.Constraints
		outline.Wires = systems.Rows.Wires + argument.Rows.Wires
		outline.Nonzeros = systems.Rows.Nonzeros() + argument.Rows.Nonzeros
	}
	return StoredTarget(outline, func() (Systems, error) { return systems, nil })
}

// StoredTarget returns the target that load will decode when it is needed. load must do so at most once.
func StoredTarget(outline TargetOutline, load func() (Systems, error)) *Target {
	return &Target{TargetOutline: outline, load: load}
}

// Load returns the rows and gates. It fails if their file is damaged.
func (t *Target) Load() (Systems, error) { return t.load() }
