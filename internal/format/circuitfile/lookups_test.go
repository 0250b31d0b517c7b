package circuitfile_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/format/circuitfile"
	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/testkit/lookuptest"
)

// Each file has a right checksum and digest, as that of a hostile author would.
func TestTablesThatNoCompilerWritesAreRefused(t *testing.T) {
	const wires = 40
	bn254, err := field.Named("bn254")
	require.NoError(t, err)
	all := make([]r1cs.Wire, wires)
	for w := range all {
		all[w] = r1cs.Wire(w)
	}
	source := r1cs.NewSystem(r1cs.Header{Wires: wires, Outputs: 1}, bn254.NewPool())
	rows := source.Clone()
	rows.Labels = all
	private := all[2:]
	ofWidth := func(width int) lookup.Table {
		return lookuptest.Table(width, make([]field.Value, width), private[:width]...)
	}

	for name, c := range map[string]struct {
		tables []lookup.Table
		reason string
	}{
		"the widest table":        {[]lookup.Table{ofWidth(16)}, ""},
		"one column more":         {[]lookup.Table{ofWidth(17)}, "a number is out of range"},
		"the two widest ranges":   {[]lookup.Table{lookuptest.Range(5, 2), lookuptest.Range(4, 3)}, ""},
		"more entries than wires": {[]lookup.Table{lookuptest.Range(6, 2)}, "a number is out of range"},
		"one range twice":         {[]lookup.Table{lookuptest.Range(5, 2), lookuptest.Range(5, 3)}, "it has a range twice"},
		"a public query":          {[]lookup.Table{lookuptest.Range(5, 1)}, "a query has a public wire"},
		"no query":                {[]lookup.Table{lookuptest.Range(5)}, "a query is malformed"},
		"no entry":                {[]lookup.Table{lookuptest.Table(1, nil, 2)}, "a table is malformed"},
		"half an entry":           {[]lookup.Table{lookuptest.Table(2, []field.Value{7}, 2, 3)}, "a table is malformed"},
	} {
		t.Run(name, func(t *testing.T) {
			systems := compiled.Systems{Rows: rows, Lookups: &lookup.Set{Pool: bn254.NewPool(), Tables: c.tables}}
			var data bytes.Buffer
			circuit, target := compiled.FromRows("rows", source), compiled.NewTarget(1, systems)
			require.NoError(t, circuitfile.Write(&data, circuit, target, circuitfile.Attachments{}))

			file, err := circuitfile.Read("saved", data.Bytes(), limits.Limits{}.WithDefaults())
			require.NoError(t, err)
			_, err = file.Target.Load()
			if c.reason == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.reason)
			}
		})
	}
}
