package ir_test

import (
	"testing"

	"github.com/llzkc/llzkc/ir"
	"github.com/stretchr/testify/require"
)

func TestErrorStaysText(t *testing.T) {
	pos := ir.Position{File: "größe\x1b.llzk", Line: 2, Column: 3}
	err := ir.Errorf(pos, "no %s in %s", ir.Symbol(`a "b"`), "x\ny\u202e")
	err.Notes = []ir.Note{{Pos: pos, Msg: "here\a"}}
	require.EqualError(t, err, `größe\1B.llzk:2:3: no @"a \"b\"" in x\0Ay\E2\80\AE`+"\n"+`größe\1B.llzk:2:3: note: here\07`)
}
