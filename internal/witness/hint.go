package witness

import (
	"github.com/llzkc/llzkc/internal/field"
	"github.com/llzkc/llzkc/internal/r1cs"
	"github.com/llzkc/llzkc/internal/scalar"
)

// A Hint gives auxiliary wires their values. Only rows make those values binding.
type Hint struct {
	// Op is arithmetic on felts. Out becomes Op(A, B), or 0 where Op fails.
	Op   scalar.Op
	A, B r1cs.Combination
	Out  r1cs.Wire
	// Bits is for the op Bit, which ignores B: the wires from Out on take this many low bits of A.
	Bits int
}

// Apply sets the hint's wires.
func (h *Hint) Apply(a r1cs.Assignment) {
	x := h.A.Eval(a.Pool, a.Values)
	if h.Op == scalar.Bit {
		for i := range h.Bits {
			a.Values[int(h.Out)+i] = a.Pool.Bit(x, i)
		}
		return
	}
	result, err := scalar.Apply(a.Pool, h.Op, x, h.B.Eval(a.Pool, a.Values))
	if err != nil {
		result = field.Zero
	}
	a.Values[h.Out] = result
}
