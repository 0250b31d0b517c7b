package witness

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// ApplyHint sets the wires of a hint, as [compiled.Hint] defines them. Its inputs must have their values.
func ApplyHint(h *compiled.Hint, a r1cs.Assignment) {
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
		isNonzero := func(c r1cs.Combination) bool { return eval(c) != field.Zero }
		for i := range out {
			width := len(h.Inputs) / h.Count
			if group := h.Inputs[i*width:][:width]; !slices.ContainsFunc(group, isNonzero) {
				out[i] = field.One
				break
			}
		}
	default:
		result, err := scalar.Apply(a.Pool, h.Op, eval(h.Inputs[0]), eval(h.Inputs[1]))
		if err != nil {
			// The op may stand in an arm that is not taken. If it does not, one of its rows will fail.
			result = field.Zero
		}
		if h.HasAddend() {
			result = a.Pool.Add(result, eval(h.Inputs[2]))
		}
		out[0] = result
	}
}
