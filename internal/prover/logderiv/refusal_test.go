package logderiv_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/prover/backend"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
	"github.com/llzkc/llzkc/internal/testkit/lowertest"
)

func TestMalformedSetsAreRefused(t *testing.T) {
	const low, high = lookuptest.Low, lookuptest.High
	s := lookuptest.Small(bn254(t))
	requireRefusal := func(set *lookup.Set, message string) {
		t.Helper()
		_, err := backend.FromRows(s.Rows, set)
		require.ErrorContains(t, err, message)
		_, err = backend.FromGates(lowertest.Gates(s.Rows), set)
		require.ErrorContains(t, err, message)
	}
	oneQuery := make([]r1cs.Origin, 1)
	for _, c := range []struct {
		table   lookup.Table
		message string
	}{
		{lookuptest.Range(1, r1cs.One), "names wire 0, which is not a private wire"},
		{lookuptest.Range(1, lookuptest.Number), "names wire 1, which is not a private wire"},
		{lookuptest.Range(1, high+1), "names wire 4, which is not a private wire"},
		{lookuptest.Range(1, 1<<32-1), "names wire 4294967295, which is not a private wire"},
		{lookuptest.Range(1, high, high), "names wire 3, which is already in a query"},
		{lookuptest.Range(1, low), "names wire 2, which is already in a query"},
		{lookuptest.Range(1), "has no entry or no query"},
		{lookuptest.Table(1, nil, high), "has no entry or no query"},
		{lookuptest.Range(28, high), "is a range of 28 bits, but at most 27"},
		{lookup.Table{}, "has no column"},
		{lookup.Table{Width: 2, Bits: 1}, "is a range, but has several columns"},
		{lookup.Table{Width: 1, Bits: 1, Values: []field.Value{5}}, "is a range, but has several columns or entries"},
		{lookup.Table{Width: 2, Values: []field.Value{1, 2, 3}}, "has an incomplete entry"},
		{lookup.Table{Width: 1, Bits: 1, Origins: oneQuery}, "has 0 wires for 1 queries"},
		{lookup.Table{Width: 1, Bits: 1, Wires: []r1cs.Wire{high}}, "has 1 wires for 0 queries"},
		{lookup.Table{Width: 2, Wires: make([]r1cs.Wire, 3), Origins: oneQuery}, "has 3 wires for 1 queries"},
	} {
		tables := []lookup.Table{lookuptest.Range(1, low), c.table}
		requireRefusal(&lookup.Set{Pool: s.Lookups.Pool, Tables: tables}, "lookup table 1 "+c.message)
	}
	requireRefusal(&lookup.Set{Pool: s.Lookups.Pool}, "the lookups have no table")

	foreign, err := field.Named("bls12381")
	require.NoError(t, err)
	requireRefusal(lookuptest.Small(foreign).Lookups, "over another field")
}
