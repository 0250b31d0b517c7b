package circuits

import (
	"github.com/llzkc/llzkc/internal/plonk/plonktest"
	"github.com/llzkc/llzkc/internal/r1cs"
)

// Proved returns what the backend is given, which is all that binds a dishonest prover.
func (c *Circuit) Proved() *r1cs.System {
	if c.gates != nil {
		return plonktest.Rows(c.gates)
	}
	return c.rows
}
