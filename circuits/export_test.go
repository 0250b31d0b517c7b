package circuits

import (
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/plonktest"
)

// Proved returns what the backend is given, which is all that binds a dishonest prover.
func (c *Circuit) Proved() *r1cs.System {
	if c.gates != nil {
		return plonktest.Rows(c.gates)
	}
	return c.rows
}

// ClaimLevel makes c pass for the work of an optimizer that gives c's rows at another level.
func (c *Circuit) ClaimLevel(level Optimization) { c.options.Optimization = level }
