package optimizer

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/cost"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A workshop builds a system over BN254 together with a solution.
type workshop struct {
	*r1cs.System
	values     []field.Value
	rng        *rand.Rand
	nextOutput wire
}

// newWorkshop returns a system with so many outputs, and its public inputs.
func newWorkshop(t *testing.T, seed uint64, outputs, inputs int) (_ *workshop, inputWires []wire) {
	f, err := field.Named("bn254")
	require.NoError(t, err)
	header := r1cs.Header{Wires: 1 + outputs, Outputs: outputs, PublicInputs: inputs}
	w := &workshop{System: r1cs.NewSystem(header, f.NewPool()), rng: rand.New(rand.NewPCG(seed, 0)), nextOutput: 1}
	w.values = make([]field.Value, w.Wires)
	w.values[r1cs.One] = field.One
	for range inputs {
		inputWires = append(inputWires, w.newWire(w.large()))
	}
	return w, inputWires
}

func (w *workshop) large() field.Value {
	return w.Pool.FromBig(new(big.Int).Lsh(new(big.Int).SetUint64(w.rng.Uint64()|1), 100))
}

func (w *workshop) newWire(value field.Value) wire {
	w.values = append(w.values, value)
	w.Wires++
	return wire(w.Wires - 1)
}

// weighted returns a sum of wires with large weights.
func (w *workshop) weighted(wires ...wire) (c combination) {
	for _, x := range wires {
		c = append(c, r1cs.Term{Coeff: w.large(), Wire: x})
	}
	return r1cs.Normalize(w.Pool, c)
}

func (w *workshop) plain(wires ...wire) combination { return builder{w.System}.total(wires...) }

func (w *workshop) sum(c combination) wire {
	x := w.newWire(c.Eval(w.Pool, w.values))
	w.Append(r1cs.Row{C: append(c, r1cs.Term{Coeff: field.MinusOne, Wire: x})}, r1cs.Origin{})
	return x
}

func (w *workshop) product(a, b combination) wire {
	x := w.newWire(w.Pool.Mul(a.Eval(w.Pool, w.values), b.Eval(w.Pool, w.values)))
	w.Append(r1cs.Row{A: a, B: b, C: r1cs.Alone(x)}, r1cs.Origin{})
	return x
}

func (w *workshop) square(x wire) wire { return w.product(r1cs.Alone(x), r1cs.Alone(x)) }

func (w *workshop) bit() wire {
	x := w.newWire(field.Value(w.rng.IntN(2)))
	w.Append(r1cs.Row{A: r1cs.Alone(x), B: r1cs.Alone(x), C: r1cs.Alone(x)}, r1cs.Origin{})
	return x
}

// root adds a row that no pass can remove: x * x = 1.
func (w *workshop) root() {
	x := w.newWire(field.One)
	w.Append(r1cs.Row{A: r1cs.Alone(x), B: r1cs.Alone(x), C: r1cs.Alone(r1cs.One)}, r1cs.Origin{})
}

func (w *workshop) publish(x wire) {
	w.values[w.nextOutput] = w.values[x]
	w.Append(r1cs.Row{C: append(r1cs.Alone(w.nextOutput), r1cs.Term{Coeff: field.MinusOne, Wire: x})}, r1cs.Origin{})
	w.nextOutput++
}

func (w *workshop) publishSquares(wires []wire) {
	for _, x := range wires {
		w.publish(w.square(x))
	}
}

// optimize requires that the solution survives, and that the trail leads back from it to a solution of the source.
func (w *workshop) optimize(t *testing.T, opts Options) *r1cs.System {
	rows, trail, err := Trace(t.Context(), w.System, opts)
	require.NoError(t, err)
	kept := rows.Restrict(r1cs.Assignment{Pool: w.Pool, Values: w.values})
	_, holds := rows.Check(kept)
	require.True(t, holds, "the solution is lost")
	_, holds = w.Check(trail.Extend(kept))
	require.True(t, holds, "the trail leads to no solution")
	return rows
}

// time estimates a proof of optimized rows. It does not guess which wires are cheap, but looks at their values.
func (w *workshop) time(rows *r1cs.System) cost.Time {
	counts := cost.Count(rows.Rows(), rows.Public(), w.smallWires(rows))
	return counts.Time()
}

func (w *workshop) smallWires(rows *r1cs.System) (isSmall []bool) {
	for _, label := range rows.Labels {
		isSmall = append(isSmall, w.values[label] >= 0 && w.values[label] < 1<<16)
	}
	return isSmall
}

func (w *workshop) requireNoSlower(t *testing.T, ours, theirs *r1cs.System) {
	require.LessOrEqual(t, w.time(ours), w.time(theirs)*105/100+500_000)
}
