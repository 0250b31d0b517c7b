package circuits

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/reference"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/text"
)

// A generated program comes with what the reference interpreter makes of each of its inputs.
type generated struct {
	reference.Program
	outputs [][]*big.Int // nil where the program stops
}

// eachGenerated runs a subtest for each seed; -run 'Name/^7$' repeats one.
func eachGenerated(t *testing.T, mode reference.Mode, quick, long uint64, check func(*testing.T, generated)) {
	t.Helper()
	seeds := quick
	if testenv.Long() {
		seeds = long
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := generated{Program: reference.Generate(seed, mode)}
			module, err := text.Parse("generated.llzk", []byte(g.Text))
			require.NoError(t, err)
			for _, input := range g.Inputs {
				outputs, err := reference.Compute(module, g.Settings, input)
				if mode == reference.Mirrored || !errors.Is(err, reference.ErrStopped) {
					require.NoError(t, err)
				}
				g.outputs = append(g.outputs, outputs)
			}
			check(t, g)
		})
	}
}

func (g generated) compile(t *testing.T, opts Options) (*Circuit, error) {
	return Compile(t.Context(), "generated.llzk", []byte(g.Text), opts)
}

func (g generated) public(i int) []*big.Int { return slices.Concat(g.outputs[i], g.Inputs[i]) }

// witness requires the reference's outputs for input i, or else its failure and returns nil.
func (g generated) witness(t *testing.T, c *Circuit, i int) *Witness {
	t.Helper()
	in := g.Inputs[i]
	data, err := json.Marshal([]any{in[0], in[1], in[2:]})
	require.NoError(t, err)
	w, err := c.Witness(t.Context(), InputJSON("input", data), WitnessOptions{})
	if g.outputs[i] == nil {
		require.ErrorAs(t, err, new(*FalseError), "%s", data)
		return nil
	}
	require.NoError(t, err, "%s", data)
	require.Equal(t, fmt.Sprint(g.public(i)), fmt.Sprint(w.Public()), "%s", data)
	return w
}

func TestWitnessAgreesWithReference(t *testing.T) {
	var programs, refused, finished, stopped int
	eachGenerated(t, reference.ComputeOnly, 150, 2000, func(t *testing.T, g generated) {
		programs++
		c, err := g.compile(t, Options{Optimization: O0})
		located, _ := errors.AsType[*ir.Error](err)
		switch {
		case located != nil && strings.Contains(located.Msg, "together with one of its elements"):
			refused++
			return
		case located != nil && strings.Contains(located.Msg, "outside a dimension"):
			// A constant index in code that always runs is found while compiling.
			require.Equal(t, make([][]*big.Int, len(g.Inputs)), g.outputs, "%v", err)
			return
		}
		require.NoError(t, err)
		for i := range g.Inputs {
			if g.witness(t, c, i) != nil {
				finished++
			} else {
				stopped++
			}
		}
	})
	t.Logf("%d programs, %d refused; %d runs finished, %d stopped", programs, refused, finished, stopped)
	if programs > 100 {
		require.Less(t, refused, programs/5)
		require.Greater(t, finished, 3*stopped)
		require.Positive(t, stopped)
	}
}

// satisfies reports whether the system that c proves accepts an assignment of the source's wires.
func satisfies(c *Circuit, source r1cs.Assignment) (ok bool) {
	systems := c.mustLoad()
	a := systems.Rows.Restrict(source)
	if systems.Gates != nil {
		_, ok = systems.Gates.Check(systems.Gates.Extend(a))
	} else {
		_, ok = systems.Rows.Check(a)
	}
	return ok
}

func TestConstraintsAgreeWithReference(t *testing.T) {
	eachGenerated(t, reference.Mirrored, 12, 250, func(t *testing.T, g generated) {
		for _, backend := range []Backend{Groth16, PLONK} {
			for _, level := range []Optimization{O0, O1, O2} {
				c, err := g.compile(t, Options{Backend: backend, Optimization: level})
				require.NoError(t, err)
				for i := range 3 {
					a := g.witness(t, c, i).source.Assignment
					require.True(t, satisfies(c, a), "%s -O%s", backend, level)
					for wire := 1; wire <= len(g.outputs[i]); wire++ {
						honest := a.Values[wire]
						a.Values[wire] = a.Pool.Add(honest, field.One)
						require.False(t, satisfies(c, a), "%s -O%s leaves output %d free", backend, level, wire)
						a.Values[wire] = honest
					}
				}
			}
		}
	})
}

func TestGeneratedProgramsProve(t *testing.T) {
	proofs, wanted := map[Backend]int{}, 1
	if testenv.Long() {
		wanted = 10
	}
	eachGenerated(t, reference.Mirrored, 20, 200, func(t *testing.T, g generated) {
		for _, backend := range []Backend{Groth16, PLONK} {
			if proofs[backend] == wanted || g.Prime.Cmp(reference.BN254()) != 0 {
				continue
			}
			c, err := g.compile(t, Options{Backend: backend})
			require.NoError(t, err)
			if c.Size().Constraints > 4000 {
				continue
			}
			provingKey, verifyingKey, err := c.DevSetup(t.Context())
			require.NoError(t, err)
			proof, err := provingKey.Prove(t.Context(), g.witness(t, c, 0))
			require.NoError(t, err)
			require.NoError(t, verifyingKey.Verify(g.public(0), proof))
			wrong := g.public(0)
			wrong[0] = big.NewInt(int64(1 - wrong[0].Sign())) // 0 becomes 1, and anything else 0
			require.ErrorAs(t, verifyingKey.Verify(wrong, proof), new(*FalseError))
			proofs[backend]++
		}
	})
	require.Equal(t, map[Backend]int{Groth16: wanted, PLONK: wanted}, proofs)
}
