package compiled

import (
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
	Level    int // of optimization
	HasGates bool
	// RowOutline is that of the optimized rows. Until they are loaded, its pool knows only the field.
	RowOutline r1cs.Outline
	// These are about the gates if there are any, and else about the rows. With gates, Constraints also counts
	// the one that PLONK adds for each public wire.
	Constraints, Wires, Nonzeros int
}

// Systems are the constraints of a target.
type Systems struct {
	Rows  *r1cs.System  // after optimization
	Gates *plonk.System // nil for Groth16
}

// NewTarget returns the target for systems that were optimized at the given level.
func NewTarget(level int, systems Systems) *Target {
	outline := TargetOutline{Level: level, RowOutline: systems.Rows.Outline}
	if gates := systems.Gates; gates != nil {
		outline.HasGates = true
		outline.Constraints = gates.Size()
		outline.Wires = gates.Wires
		outline.Nonzeros = gates.Nonzeros()
	} else {
		outline.Constraints = systems.Rows.Len()
		outline.Wires = systems.Rows.Wires
		outline.Nonzeros = systems.Rows.Nonzeros()
	}
	return StoredTarget(outline, func() (Systems, error) { return systems, nil })
}

// StoredTarget returns the target that load will decode when it is needed. load must do so at most once.
func StoredTarget(outline TargetOutline, load func() (Systems, error)) *Target {
	return &Target{TargetOutline: outline, load: load}
}

// Load returns the rows and gates. It fails if their file is damaged.
func (t *Target) Load() (Systems, error) { return t.load() }
