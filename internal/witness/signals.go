package witness

import (
	"iter"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// Signals visits the inputs and then every felt of every member, by path. A solution without memory,
// as from a .wtns file, has only the wires.
func Signals(c *compiled.Circuit, s Solution) iter.Seq2[string, field.Value] {
	return func(yield func(string, field.Value) bool) {
		if s.Memory == nil {
			for w := r1cs.One + 1; int(w) < len(s.Values); w++ {
				if !yield(c.WireName(w), s.Values[w]) {
					return
				}
			}
			return
		}
		for _, w := range c.Wiring.Inputs {
			if !yield(c.WireName(w), s.Values[w]) {
				return
			}
		}
		more := true // Walk cannot be stopped, only kept from going deeper
		c.Main.Walk(func(p scalar.Place) bool {
			if more && p.IsSignal() {
				more = yield(c.SlotPath(p.Address), s.Memory[p.Address])
			}
			return more
		})
	}
}
