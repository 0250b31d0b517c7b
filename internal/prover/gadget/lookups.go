package gadget

// This file hands a form's lookups to gnark's own arguments. Those share one commitment, and one table for all ranges,
// with whatever else the host checks.

import (
	"errors"
	"strconv"

	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/std/lookup/logderivlookup"
	"github.com/consensys/gnark/std/rangecheck"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// tables returns the form's tables, if it has any.
func (f *form) tables() []lookup.Table {
	if f.lookups == nil {
		return nil
	}
	return f.lookups.Tables
}

// positions returns how many queries are of other tables than ranges. gnark looks a value up by its position, so the
// hint gives each of those the position of its entry, after the values of the wires.
func (f *form) positions() (count int) {
	for _, table := range f.tables() {
		if !table.IsRange() {
			count += table.Queries()
		}
	}
	return count
}

// findPositions returns them for an assignment of the form's rows, which satisfies the lookups.
func (f *form) findPositions(a r1cs.Assignment) (positions []field.Value) {
	for _, table := range f.tables() {
		if table.IsRange() {
			continue
		}
		index := lookup.NewIndex(f.lookups.Pool, &table, table.Width)
		for i := range table.Queries() {
			position, _ := index.FindQuery(a, table.Query(i))
			positions = append(positions, field.Value(position)) // a small number is its own Value
		}
	}
	return positions
}

// addLookups requires each query to be in its table. Each column is a table of gnark's, and all are read at the same
// position, so the values come from one entry. gnark's argument covers the position too, so it may be any hint.
func addLookups(api frontend.API, f *form, wires, positions []frontend.Variable) error {
	// gnark's PLONK builder shifts an int by 32 bits, in the weights of limbs and to tell two sums apart.
	if f.lookups != nil && f.gates != nil && strconv.IntSize == 32 {
		return errNarrowInt
	}
	for _, table := range f.tables() {
		if table.IsRange() {
			checker := rangecheck.New(api)
			for _, w := range table.Wires {
				checker.Check(wires[formWire(w)], table.Bits)
			}
			continue
		}
		for column := range table.Width {
			ofHost := hostColumn(api, f.lookups.Pool, &table, column)
			if ofHost.isClosed {
				return errClosedTable
			}
			for i, value := range ofHost.table.Lookup(positions[:table.Queries()]...) {
				api.AssertIsEqual(value, wires[formWire(table.Query(i)[column])])
			}
		}
		positions = positions[table.Queries():]
	}
	return nil
}

var errNarrowInt = errors.New("in a 32-bit program, gnark's PLONK builder lays out lookups wrongly; " +
	"compile gnark's circuit in a 64-bit program, or use a gadget without lookups")

var errClosedTable = errors.New("gnark has already laid out the proof of the gadget's lookups, and would not prove " +
	"any more; apply the gadget in Define itself, and not in a deferred call")

// A store keeps values for as long as gnark compiles one circuit. Its builders and its test engine are such.
type store interface {
	SetKeyValue(key, value any)
	GetKeyValue(key any) any
}

// A columnKey names a column in the store, by its values.
type columnKey string

// A sharedColumn is one of gnark's tables. gnark proves its queries in a deferred call. It still answers later ones,
// but with wires that nothing restricts, so isClosed is set right after that call.
type sharedColumn struct {
	table    logderivlookup.Table
	isClosed bool
}

// hostColumn returns gnark's table for one column. A gadget that is applied again finds it there, and pays only for
// its queries.
func hostColumn(api frontend.API, pool *field.Pool, table *lookup.Table, column int) *sharedColumn {
	values := make([]field.Value, table.Entries())
	for entry := range values {
		values[entry] = table.Value(pool, entry, column)
	}
	key := columnKey(lookup.Key(pool, values))
	kept, canKeep := api.Compiler().(store)
	if canKeep {
		if known, exists := kept.GetKeyValue(key).(*sharedColumn); exists {
			return known
		}
	}
	made := &sharedColumn{table: logderivlookup.New(api)}
	api.Compiler().Defer(func(frontend.API) error {
		made.isClosed = true
		return nil
	})
	for _, v := range values {
		made.table.Insert(pool.Big(v))
	}
	if canKeep {
		kept.SetKeyValue(key, made)
	}
	return made
}
