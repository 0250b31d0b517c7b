package circuits

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/plonktest"
)

// Proved returns what the backend is given, which is all that binds a dishonest prover.
func (c *Circuit) Proved() *r1cs.System {
	systems := c.mustLoad()
	if systems.Gates != nil {
		return plonktest.Rows(systems.Gates)
	}
	return systems.Rows
}

// mustLoad is for a circuit that does not come from a damaged file.
func (c *Circuit) mustLoad() compiled.Systems {
	systems, err := c.target.Load()
	if err != nil {
		panic(err)
	}
	return systems
}

// ClaimLevel makes c pass for the work of an optimizer that gives c's rows at another level.
func (c *Circuit) ClaimLevel(level Optimization) {
	c.options.Optimization = level
	c.target.Level = level.level()
}
