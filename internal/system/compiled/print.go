package compiled

import (
	"bufio"
	"fmt"
	"io"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// This file prints rows and gates with the names of their signals, one a line. Nothing parses that form.

// PrintRows prints rows, which are the circuit's source rows or derived from them.
func (c *Circuit) PrintRows(w io.Writer, rows *r1cs.System) error {
	out := bufio.NewWriter(w) // keeps the first error for Flush
	speller := r1cs.Speller{
		Pool: rows.Pool,
		Name: func(wire r1cs.Wire) string { return c.PrintableName(rows.Label(wire)) },
	}
	for i := range rows.Len() {
		fmt.Fprintf(out, "row %d: %s  // %s\n", i, speller.Row(rows.Row(i)), c.spellOrigin(rows.Origin(i)))
	}
	return out.Flush()
}

// PrintGates prints the gates of systems.
func (c *Circuit) PrintGates(w io.Writer, systems Systems) error {
	out := bufio.NewWriter(w)
	name := func(wire plonk.Wire) string { return usertext.Printable(c.GateWireName(systems, wire)) }
	for i := range systems.Gates.Gates {
		gate := &systems.Gates.Gates[i]
		fmt.Fprintf(out, "gate %d: %s  // %s\n", i, gate.Spell(systems.Gates.Pool, name), c.spellOrigin(gate.Origin))
	}
	return out.Flush()
}

// PrintLookups prints the tables of systems, each with its queries. It prints nothing if there are none.
func (c *Circuit) PrintLookups(w io.Writer, systems Systems) error {
	if systems.Lookups == nil {
		return nil
	}
	out := bufio.NewWriter(w)
	for number, table := range systems.Lookups.Tables {
		fmt.Fprintf(out, "table %d: %s\n", number, table.Spell(systems.Lookups.Pool))
		for i, origin := range table.Origins {
			var names []string
			for _, wire := range table.Query(i) {
				names = append(names, c.PrintableName(systems.Rows.Label(wire)))
			}
			fmt.Fprintf(out, "lookup: %s in table %d  // %s\n", lookup.SpellTuple(names), number, c.spellOrigin(origin))
		}
	}
	return out.Flush()
}

// GateWireName is WireName for a wire of the gates. One that the rows do not have is named by its number.
func (c *Circuit) GateWireName(systems Systems, w plonk.Wire) string {
	labels := systems.Gates.Labels
	if int(w) >= len(labels) {
		return fmt.Sprintf("$gate%d", w)
	}
	return c.WireName(systems.Rows.Label(labels[w]))
}

func (c *Circuit) spellOrigin(origin r1cs.Origin) string {
	if c.Kind == FromR1CS {
		return fmt.Sprintf("from row %d%s", origin.Site, c.inComponent(origin))
	}
	site, component := c.Locate(origin)
	pos := site.Best()
	return fmt.Sprintf("%s:%d in %s", usertext.Printable(pos.File), pos.Line, usertext.Printable(component))
}
