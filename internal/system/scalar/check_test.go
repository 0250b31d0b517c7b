package scalar_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/scalar"
)

// The numbers of nodes are those in TestPrint.
func TestCheckNamesEachBrokenRule(t *testing.T) {
	require.NoError(t, newSample(t).Check())
	replace := func(i int, n scalar.Node) func(sample) {
		return func(s sample) { s.main.Nodes[i] = n }
	}
	for want, damage := range map[string]func(sample){
		"the entry f2 does not exist":                   func(s sample) { s.Entry = 2 },
		"f0: it has 3 parameters, but only 2 nodes":     func(s sample) { s.square.Params = 3 },
		"f0: results: the operand %2 does not come":     func(s sample) { s.square.Results[0] = 2 },
		"%2 (op200): the op is unknown":                 replace(2, scalar.Node{Op: 200}),
		"%2 (param): the parameters must be the first":  replace(2, scalar.Node{Op: scalar.Param}),
		"%2 (equal): its site does not exist":           func(s sample) { s.main.Nodes[2].Site = 1 },
		"%2 (equal): the operand %2 does not come":      func(s sample) { s.main.Nodes[2].A = 2 },
		"%2 (equal): the constant 2 does not exist":     func(s sample) { s.main.Nodes[2].B = ^2 },
		"%9 (select): the operand %4 has no value":      func(s sample) { s.main.Nodes[9].B = 4 },
		"%4 (call): its list is beyond":                 func(s sample) { s.main.Nodes[4].B = 1 },
		"%4 (call): f5 does not exist":                  func(s sample) { s.main.Nodes[4].A = 5 },
		"%4 (call): it passes 0 arguments, but f0 take": func(s sample) { s.main.Nodes[4].C = 0 },
		"%5 (result): f0 has no result 1":               func(s sample) { s.main.Nodes[5].B = 1 },
		"%7 (result): it does not follow its call":      replace(7, scalar.Node{Op: scalar.Result, A: 4}),
		"%6 (end): it closes no else":                   replace(6, scalar.Node{Op: scalar.End}),
		"%8 (repeat): it closes no while":               replace(8, scalar.Node{Op: scalar.Repeat}),
		"%6 is never closed":                            replace(8, scalar.Node{Op: scalar.Nondet}),
		"%10 (set): its first operand is no var":        replace(10, scalar.Node{Op: scalar.Set, A: 9, B: 9}),
		"%11 (cell.load): its first operand is no arra": replace(11, scalar.Node{Op: scalar.CellLoad, A: 9, B: 9}),
		"%11 (load): its component has no slot 1":       func(s sample) { s.main.Nodes[11].B = 1 },
		"%11 (global.load): the global leaf 0 does not": replace(11, scalar.Node{Op: scalar.GlobalLoad}),
		"%11 (invalid): the fault 0 does not exist":     replace(11, scalar.Node{Op: scalar.Invalid}),
		"%12 (log): its format is not one for 1 felts":  replace(12, scalar.Node{Op: scalar.Log, C: 1}),
		"%12 (constrain_in): its list is not made of":   replace(12, scalar.Node{Op: scalar.ConstrainIn, A: 2, C: 1}),
	} {
		s := newSample(t)
		damage(s)
		require.ErrorContains(t, s.Check(), want)
	}
}

// The numbers of nodes are those in TestSliceKeepsWhatConstraintsNeed.
func TestCheckOfASliceWantsTargets(t *testing.T) {
	for want, damage := range map[string]func(nodes []scalar.Node){
		"%6 (else): %3 does not jump to it":     func(nodes []scalar.Node) { nodes[3].B = 7 },
		"%8 (tie): slicing should have removed": func(nodes []scalar.Node) { nodes[8] = scalar.Node{Op: scalar.Tie} },
		"%8 (array): its cells are beyond": func(nodes []scalar.Node) {
			nodes[8] = scalar.Node{Op: scalar.Array, C: 1}
		},
		"%6 (repeat): it does not jump back to %3": func(nodes []scalar.Node) {
			nodes[3].Op = scalar.Loop
			nodes[6] = scalar.Node{Op: scalar.Repeat, B: 2}
		},
	} {
		sliced, err := newSample(t).Slice(scalar.Constraints)
		require.NoError(t, err)
		damage(sliced.Funcs[sliced.Entry].Nodes)
		require.ErrorContains(t, sliced.Check(), want)
	}
}
