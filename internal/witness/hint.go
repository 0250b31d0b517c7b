package witness

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Hint gives the Count auxiliary wires from Out on their values. Only rows make those binding.
type Hint struct {
	// Op is one of these:
	//   - Bit: the wires are the low bits of the one input.
	//   - ConstrainIn: the inputs are Count groups of equal length. The wire of the first group
	//     that is all zero is 1, and the others are 0.
	//   - Any other arithmetic on felts: the one wire is Op of the two inputs, or 0 where Op fails.
	Op     scalar.Op
	Inputs []r1cs.Combination
	Out    r1cs.Wire
	Count  int
}

// Apply sets the hint's wires.
func (h *Hint) Apply(a r1cs.Assignment) {
	out := a.Values[h.Out:][:h.Count]
	eval := func(c r1cs.Combination) field.Value { return c.Eval(a.Pool, a.Values) }
	switch h.Op {
	case scalar.Bit:
		x := eval(h.Inputs[0])
		for i := range out {
			out[i] = a.Pool.Bit(x, i)
		}
	case scalar.ConstrainIn:
		clear(out)
		for i := range out {
			width := len(h.Inputs) / h.Count
			if !slices.ContainsFunc(h.Inputs[i*width:][:width], func(c r1cs.Combination) bool { return eval(c) != field.Zero }) {
				out[i] = field.One
				break
			}
		}
	default:
		result, err := scalar.Apply(a.Pool, h.Op, eval(h.Inputs[0]), eval(h.Inputs[1]))
		if err != nil {
			result = field.Zero
		}
		out[0] = result
	}
}
