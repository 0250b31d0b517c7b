// Package handle lets package circuits reach the data inside the types of package lower, which must not show
// internal types to outside programs.
//
// lower.System and lower.Gates are defined as a Handle. That has no exported field, so an outside program sees
// only lower's methods. Code in this module converts the value back and opens it:
//
//	contents := handle.Open(handle.Handle(*system))
package handle

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A Handle hides its contents.
type Handle struct{ contents Contents }

// Contents are a circuit and the constraints that have been derived from it so far.
type Contents struct {
	Circuit *compiled.Circuit
	compiled.Systems

	// WantsTrail asks Optimize to set Trail in its result, which costs memory.
	WantsTrail bool
	Trail      *r1cs.Trail
}

// New hides contents.
func New(contents Contents) Handle { return Handle{contents} }

// Open returns what a handle hides.
func Open(h Handle) Contents { return h.contents }
