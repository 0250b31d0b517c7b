package optimizer_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/inputs"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/lower"
	"github.com/llzkc/llzkc/lower/internal/gates"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

type entry struct {
	wire  r1cs.Wire
	value fr.Element
}

// A vector has its wires in ascending order, and no zeros.
type vector []entry

// plus returns v + k*u.
func (v vector) plus(k fr.Element, u vector) vector {
	sum := make(vector, 0, len(v)+len(u))
	for _, e := range u {
		for len(v) > 0 && v[0].wire < e.wire {
			sum, v = append(sum, v[0]), v[1:]
		}
		e.value.Mul(&e.value, &k)
		if len(v) > 0 && v[0].wire == e.wire {
			e.value.Add(&e.value, &v[0].value)
			v = v[1:]
		}
		if !e.value.IsZero() {
			sum = append(sum, e)
		}
	}
	return append(sum, v...)
}

// jacobian returns the gradient of each row's A*B - C at the assignment.
func jacobian(s *r1cs.System, a r1cs.Assignment) (rows []vector) {
	linearize := func(c r1cs.Combination) (gradient vector, value fr.Element) {
		for _, t := range c {
			var coeff, x fr.Element
			coeff.SetBigInt(s.Pool.Big(t.Coeff))
			x.SetBigInt(a.Pool.Big(a.Values[t.Wire]))
			value.Add(&value, x.Mul(&x, &coeff))
			if t.Wire != r1cs.One {
				gradient = append(gradient, entry{t.Wire, coeff})
			}
		}
		return gradient, value
	}
	for i := range s.Len() {
		dA, valueA := linearize(s.Row(i).A)
		dB, valueB := linearize(s.Row(i).B)
		dC, _ := linearize(s.Row(i).C)
		rows = append(rows, dC.plus(*valueB.Neg(&valueB), dA).plus(*valueA.Neg(&valueA), dB))
	}
	return rows
}

// freedom returns the dimension of the tangent space as seen on the wires below fixed. Pivots are
// the highest wires, so those below fixed belong to relations among fixed wires alone.
func freedom(s *r1cs.System, a r1cs.Assignment, fixed int) int {
	rows, basis, free := jacobian(s, a), make([]vector, s.Wires), fixed-1
	slices.SortStableFunc(rows, func(x, y vector) int { return cmp.Compare(len(x), len(y)) })
	for _, v := range rows {
		for len(v) > 0 {
			last := v[len(v)-1]
			if basis[last.wire] != nil {
				v = v.plus(last.value, basis[last.wire])
				continue
			}
			last.value.Neg(last.value.Inverse(&last.value))
			if basis[last.wire] = vector(nil).plus(last.value, v); int(last.wire) < fixed {
				free--
			}
			break
		}
	}
	return free
}

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func TestCorpusKeepsItsDegreesOfFreedom(t *testing.T) {
	maxRows := 6000
	if testenv.Long() {
		maxRows = 100_000
	}
	tested := 0
	for _, circuit := range testenv.Corpus(t) {
		if circuit.Refused || circuit.O0 > maxRows {
			continue
		}
		tested++
		t.Run(circuit.Name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(circuit.Dir, "circuit.llzk")
			module, err := load.Source(path, read(t, path), load.Options{})
			require.NoError(t, err)
			c, err := lowertest.Module(t.Context(), module, lower.Options{})
			require.NoError(t, err)
			pool := c.Rows.Pool.Scratch(0)
			data := read(t, filepath.Join(circuit.Dir, "input.json"))
			given, err := inputs.Parse("input.json", data, inputs.FormOf(c.Circuit), pool)
			require.NoError(t, err)
			witness, err := c.Solve(t.Context(), pool, given.Inputs)
			require.NoError(t, err)
			checkFreedom(t, c.Rows, witness.Assignment)
		})
	}
	require.Greater(t, tested, 50)
}

func checkFreedom(t *testing.T, source *r1cs.System, witness r1cs.Assignment) {
	fixed := 1 + source.Public() + source.PrivateInputs
	want := freedom(source, witness, fixed)
	for choice := range 4 {
		opts := optimizer.Options{Level: 2, Gates: choice&1 != 0, KeepInputs: choice&2 != 0}
		rows, err := optimizer.Run(t.Context(), source, opts)
		require.NoError(t, err)
		a := rows.Restrict(witness)
		row, ok := rows.Check(a)
		require.True(t, ok, "%+v: the witness breaks row %d", opts, row)
		if opts.Gates {
			lowered := gates.Lower(rows, revision.Latest)
			gate, ok := lowered.Check(lowered.Extend(a))
			require.True(t, ok, "%+v: the witness breaks gate %d", opts, gate)
		}
		if opts.KeepInputs {
			require.Equal(t, want, freedom(rows, a, fixed), "%+v: degrees of freedom", opts)
		}
	}
}
