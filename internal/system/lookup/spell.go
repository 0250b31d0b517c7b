package lookup

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/system/field"
)

// Spell lists the entries for people, as "0 to 255", "3, 5, 8" or "(0, 7), (1, 4)". pool is that of the set.
func (t *Table) Spell(pool *field.Pool) string {
	if t.IsRange() {
		return fmt.Sprintf("0 to %d", t.Entries()-1)
	}
	entries := make([]string, t.Entries())
	values := make([]string, t.Width)
	for entry := range entries {
		for column := range values {
			values[column] = pool.SignedText(t.Value(pool, entry, column))
		}
		entries[entry] = SpellTuple(values)
	}
	return strings.Join(entries, ", ")
}

// SpellTuple writes the parts of an entry or a query, in parentheses if there are several.
func SpellTuple(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
