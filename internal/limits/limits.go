// Package limits bounds the work that a circuit can ask for.
package limits

import (
	"cmp"
	"fmt"
)

// Limits are set well above what real circuits need. A zero field means its default.
type Limits struct {
	FileSize  int // bytes in a file that is read whole
	ArraySize int // leaves in one array, POD or component with its subcomponents
	Instances int // distinct instances of templates
	CallDepth int // nested calls
	Steps     int // ops evaluated while compiling, or run in loops and calls for one witness
	CodeSize  int // scalar ops and large constants left after evaluation
	Rows      int // rows before optimization
}

// WithDefaults fills in the fields that are zero.
func (l Limits) WithDefaults() Limits {
	return Limits{
		FileSize:  cmp.Or(l.FileSize, 1<<31-1),
		ArraySize: cmp.Or(l.ArraySize, 1<<26),
		Instances: cmp.Or(l.Instances, 100_000),
		CallDepth: cmp.Or(l.CallDepth, 2_000),
		Steps:     cmp.Or(l.Steps, 250_000_000),
		CodeSize:  cmp.Or(l.CodeSize, 16_000_000),
		Rows:      cmp.Or(l.Rows, 1<<26),
	}
}

// Scale returns how many times Steps and CodeSize a circuit with so many signals may take. Honest
// work grows with the signals, while a loop that never ends must be stopped early in a small circuit.
func Scale(signals int) int { return 1 + signals>>20 }

// Exceeded words the refusal for going past the limit that flag sets.
func Exceeded(what string, limit int, flag string) string {
	return fmt.Sprintf("%s: the limit is %d; raise it with --%s if the circuit really needs more", what, limit, flag)
}
