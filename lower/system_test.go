package lower_test

import (
	"io"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/load"
	"github.com/llzkc/llzkc/lower"
)

// cubeWitness returns the values of the signals of testdata/cube.llzk for x = 3, with the given output.
func cubeWitness(out int64) map[string]int64 {
	return map[string]int64{"one": 1, "main.x": 3, "main.square": 9, "main.copy": 9, "main.out": out}
}

func rowsHold(s *lower.System, values map[string]int64) bool {
	sum := func(terms []lower.Term) *big.Int {
		total := new(big.Int)
		for _, term := range terms {
			total.Add(total, new(big.Int).Mul(term.Coefficient, big.NewInt(values[s.Path(term.Wire)])))
		}
		return total
	}
	for _, row := range s.Rows() {
		gap := new(big.Int).Mul(sum(row.A), sum(row.B))
		gap.Sub(gap, sum(row.C))
		if gap.Mod(gap, s.Prime()).Sign() != 0 {
			return false
		}
	}
	return true
}

func gatesHold(g *lower.Gates, prime *big.Int, values map[string]int64) bool {
	for _, gate := range g.All() {
		l, r, o := values[g.Path(gate.L)], values[g.Path(gate.R)], values[g.Path(gate.O)]
		total := new(big.Int)
		for selector, value := range map[*big.Int]int64{gate.QL: l, gate.QR: r, gate.QO: o, gate.QM: l * r, gate.QC: 1} {
			total.Add(total, new(big.Int).Mul(selector, big.NewInt(value)))
		}
		if total.Mod(total, prime).Sign() != 0 {
			return false
		}
	}
	return true
}

func TestWhatACallerReadsIsTheCircuit(t *testing.T) {
	source, err := lower.Module(t.Context(), cube(), lower.Options{})
	require.NoError(t, err)
	require.Equal(t, bn254(), source.Prime())
	require.Equal(t, lower.Wires{Total: 5, PublicOutputs: 1, PrivateInputs: 1}, source.Wires())
	for level := range 3 {
		rows, err := source.Optimize(t.Context(), lower.OptimizeOptions{Level: level})
		require.NoError(t, err)
		require.True(t, rowsHold(rows, cubeWitness(27)))
		require.False(t, rowsHold(rows, cubeWitness(28)))
		gates := rows.Gates()
		require.True(t, gatesHold(gates, rows.Prime(), cubeWitness(27)))
		require.False(t, gatesHold(gates, rows.Prime(), cubeWitness(28)))

		require.Equal(t, "main.out", rows.Path(1))
		require.Equal(t, "main.out", gates.Path(0))
		require.Empty(t, rows.Path(-1)+rows.Path(rows.Wires().Total)+gates.Path(-1)+gates.Path(gates.Wires().Total))
	}
}

func TestSourceHasBothPlaces(t *testing.T) {
	system, err := lower.Module(t.Context(), cube(), lower.Options{})
	require.NoError(t, err)
	rows := maps.Collect(system.Rows())
	require.Zero(t, rows[0].Source.Frontend)
	require.Equal(t, lower.Source{
		Pos:       ir.Position{File: "testdata/cube.llzk", Line: 24, Column: 7},
		Frontend:  ir.Position{File: "cube.circom", Line: 9, Column: 5},
		Component: "main",
	}, rows[2].Source)
}

func TestBadRequestsAreRefused(t *testing.T) {
	for want, opts := range map[string]lower.Options{
		`unknown semantics "noir"`: {Semantics: "noir"},
		"revision 99":              {Revision: 99},
		"must be from 1 to":        {Limits: lower.Limits{Rows: -1}},
		"too many rows":            {Limits: lower.Limits{Rows: 2}},
		"a circuit has one field":  {Field: "goldilocks"},
	} {
		_, err := lower.Module(t.Context(), cube(), opts)
		require.ErrorContains(t, err, want)
	}
	_, err := lower.Module(t.Context(), nil, lower.Options{})
	require.ErrorContains(t, err, "there is no module")

	system, err := lower.Module(t.Context(), cube(), lower.Options{})
	require.NoError(t, err)
	_, err = system.Optimize(t.Context(), lower.OptimizeOptions{Level: 3})
	require.ErrorContains(t, err, "unknown optimization level 3")
}

func TestModuleIsVerified(t *testing.T) {
	source := snippet{body: "%z = struct.readm %self[@missing] : !Main, !F"}.source(bn254())
	_, err := lowertest.Text(t, source, lower.Options{})
	require.ErrorContains(t, err, "has no member @missing")
}

// Every program that evaluation makes of a case or of the corpus keeps the invariants, before and after slicing.
func TestScalarProgramsKeepTheirInvariants(t *testing.T) {
	check := func(t *testing.T, folder string) {
		path := filepath.Join(folder, "circuit.llzk")
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		module, err := load.Source(path, source, load.Options{})
		require.NoError(t, err)
		require.NoError(t, lower.PrintScalar(t.Context(), io.Discard, module, lower.Options{}), path)
	}
	t.Run("cases", func(t *testing.T) {
		outputs, err := filepath.Glob(testenv.Root("testdata", "cases", "*", "output.json"))
		require.NoError(t, err)
		require.NotEmpty(t, outputs)
		for _, output := range outputs {
			check(t, filepath.Dir(output))
		}
	})
	t.Run("corpus", func(t *testing.T) {
		const quickRows = 5000
		for _, circuit := range testenv.Corpus(t) {
			if !circuit.Refused && (circuit.O0 <= quickRows || testenv.Long()) {
				check(t, circuit.Dir)
			}
		}
	})
}
