package backend

import "github.com/llzkc/llzkc/internal/system/field"

// Coefficients gives gnark's ID for each coefficient. gnark keeps the coefficients of a constraint system in a
// table, and its terms hold only an index into that. Remembering the IDs is quicker than gnark's own look-up.
//
// All values must come from one pool that is not a scratch pool, so that equal elements are equal Values.
type Coefficients struct {
	lookUp func(field.Value) uint32
	known  map[field.Value]uint32
}

// NewCoefficients returns an empty cache. lookUp asks gnark for an ID, and is called once for each value.
func NewCoefficients(lookUp func(field.Value) uint32) Coefficients {
	return Coefficients{lookUp: lookUp, known: map[field.Value]uint32{}}
}

// ID returns gnark's ID for v.
func (c Coefficients) ID(v field.Value) uint32 {
	id, isKnown := c.known[v]
	if !isKnown {
		id = c.lookUp(v)
		c.known[v] = id
	}
	return id
}
