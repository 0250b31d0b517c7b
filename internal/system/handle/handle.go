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
	"github.com/llzkc/llzkc/internal/system/revision"
)

// A Handle hides its contents.
type Handle struct{ contents Contents }

// Contents are a circuit and the constraints that have been derived from it so far.
type Contents struct {
	Circuit *compiled.Circuit
	compiled.Systems
	// Revision is that of the stages which are still to run.
	Revision revision.Number

	// WantsTrail asks Optimize to set Trail in its result, which costs memory.
	WantsTrail bool
	Trail      *r1cs.Trail
	// LookupRequest asks Optimize to set Lookups in its result. It does not go with WantsTrail.
	LookupRequest Lookups
	Saving        Saving
}

// Lookups is a request for lookups. The zero value asks for none.
type Lookups struct {
	// Wanted asks for them wherever they make a proof faster.
	Wanted bool
	// ForHost makes them for a circuit of gnark's frontend, which has its own way to prove them.
	ForHost bool
	// Plain, if it is set, is the optimized rows without lookups, which then need not be made again.
	Plain *r1cs.System
	// OnlyEstimate asks for Saving in place of the lookups.
	OnlyEstimate bool
}

// A Saving bounds the rows, or the gates, that lookups would save.
type Saving struct{ Least, Most int }

// New hides contents.
func New(contents Contents) Handle { return Handle{contents} }

// Open returns what a handle hides.
func Open(h Handle) Contents { return h.contents }
