package equations_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/analysis/equations"
)

// In v1 + v2 = 0, v2 + v3 = 0 and so on, each equation is loose once the one before it has gone. The last two have the
// same variables, and stay.
func TestClusterDropsAChainOfLooseEnds(t *testing.T) {
	const length = 1000
	f := equations.NewField(big.NewInt(61))
	var rows []equations.Row
	for v := equations.Var(1); v <= length; v++ {
		rows = append(rows, equations.Row{C: f.AddMultiple(f.Alone(v), f.One, f.Alone(v+1))})
	}
	rows = append(rows, equations.Row{C: f.AddMultiple(f.Alone(length), f.MinusOne, f.Alone(length+1))})
	system := equations.NewSystem(f, length+2, rows)
	view := equations.LinearView{
		Equation: func(row int32) equations.Sum { return rows[row].C },
		IsWide:   func(equations.Var) bool { return true },
	}
	sums, reached, _ := system.Cluster(0, view, 100*length)
	require.Len(t, reached, len(rows))
	require.Equal(t, []equations.Sum{rows[length-1].C, rows[length].C}, sums)

	view.IsWide = func(v equations.Var) bool { return v != 1 }
	sums, _, _ = system.Cluster(0, view, 100*length)
	require.Len(t, sums, len(rows), "a bounded variable is no loose end")
}
