package lookups

// This file has the way to rewrite a draft: make new rows beside the old, with added wires, and then commit them.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// An editor is one rewrite of a draft. Until commit, the wires keep their numbers, and added ones come after them.
type editor struct {
	*draft
	// pool is canonical, and knows the coefficients of the draft's rows.
	pool *field.Pool
	out  *r1cs.System
	// err is set if out cannot be trusted.
	err error
}

func (d *draft) edit() *editor {
	out := r1cs.NewSystem(d.rows.Header, d.rows.Pool.Clone())
	out.Labels = make([]wire, d.rows.Wires)
	for w := range out.Labels {
		out.Labels[w] = d.rows.Label(wire(w))
	}
	return &editor{draft: d, pool: out.Pool, out: out}
}

// commit makes the new rows those of the draft.
func (e *editor) commit() { e.adopt(e.out) }

// addWire adds a wire whose honest value is that of sum.
func (e *editor) addWire(sum combination) wire { return e.addRecipe(lookup.NoTable, sum) }

// addRecipe adds the wires of a recipe, and returns the first. The others follow it.
func (e *editor) addRecipe(table int, sums ...combination) wire {
	recipe := lookup.Recipe{Table: table}
	for _, sum := range sums {
		overLabels := appendRenamed(make(combination, 0, len(sum)), e.set.Pool, sum, e.pool, e.out.Labels)
		recipe.Sums = append(recipe.Sums, overLabels)
	}
	e.set.Recipes = append(e.set.Recipes, recipe)
	first := wire(e.out.Wires)
	for range e.set.WiresOf(recipe) {
		e.out.Labels = append(e.out.Labels, e.nextLabel)
		e.out.Wires++
		e.nextLabel++
	}
	return first
}

// addTable adds a table that has no queries yet, and returns its number.
func (e *editor) addTable(table lookup.Table) int {
	e.set.Tables = append(e.set.Tables, table)
	return len(e.set.Tables) - 1
}

// addQuery requires the added wires from first on to hold an entry of a table.
func (e *editor) addQuery(number int, first wire, origin r1cs.Origin) {
	table := &e.set.Tables[number]
	table.Wires = append(table.Wires, e.out.Labels[first:][:table.Width]...)
	table.Origins = append(table.Origins, origin)
}

// plus returns x + scale*y, in new memory.
func (e *editor) plus(x combination, scale field.Value, y combination) combination {
	sum := append(make(combination, 0, len(x)+len(y)), x...)
	for _, t := range y {
		sum = append(sum, r1cs.Term{Coeff: e.pool.Mul(scale, t.Coeff), Wire: t.Wire})
	}
	return r1cs.Normalize(e.pool, sum)
}

// times returns scale*x, in new memory.
func (e *editor) times(scale field.Value, x combination) combination { return e.plus(nil, scale, x) }

// ratio returns the k for which y is k*x, if there is one. x is not empty.
func (e *editor) ratio(x, y combination) (k field.Value, exists bool) {
	if len(y) == 0 {
		return field.Zero, true
	}
	if len(x) != len(y) || x[0].Wire != y[0].Wire {
		return field.Zero, false
	}
	k = e.pool.Div(y[0].Coeff, x[0].Coeff)
	for i, t := range x {
		if y[i].Wire != t.Wire || y[i].Coeff != e.pool.Mul(k, t.Coeff) {
			return field.Zero, false
		}
	}
	return k, true
}
