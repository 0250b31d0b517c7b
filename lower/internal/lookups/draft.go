package lookups

// This file has the system that is being rewritten, and all that renumbers its wires.

import (
	"cmp"
	"context"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/lookup"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/lower/internal/optimizer"
)

type (
	wire        = r1cs.Wire
	combination = r1cs.Combination
)

// A draft is rows with the lookups that have been found so far.
type draft struct {
	opts   Options
	source r1cs.Header
	// rows is never changed in place, since it starts as the caller's. Its wires are in the order of their labels.
	rows *r1cs.System
	// set has labels for the wires of its queries until finish is called.
	set       *lookup.Set
	nextLabel wire
	// tables has the tables of reads that are in set, by their shape.
	tables map[string]*sharedTable
}

func newDraft(source, rows *r1cs.System, opts Options) *draft {
	return &draft{
		opts:      opts,
		source:    source.Header,
		rows:      rows,
		set:       &lookup.Set{Pool: source.Pool.NewPool()},
		nextLabel: wire(source.Wires),
		tables:    map[string]*sharedTable{},
	}
}

func (d *draft) hasLookups() bool { return len(d.set.Tables) > 0 }

// fixedWires returns how many wires are fixed. They come first, and have their own numbers for labels.
func (d *draft) fixedWires() int {
	if d.opts.KeepInputs {
		return 1 + d.source.Public() + d.source.PrivateInputs
	}
	return 1 + d.source.Public()
}

// keptWires marks the wires that no step may remove: the fixed ones, and those of the queries so far. The latter are
// restricted by more than their rows show.
func (d *draft) keptWires() []bool {
	isQueried := make([]bool, d.nextLabel)
	for _, table := range d.set.Tables {
		for _, label := range table.Wires {
			isQueried[label] = true
		}
	}
	isKept := make([]bool, d.rows.Wires)
	for w := range isKept {
		isKept[w] = w < d.fixedWires() || isQueried[d.rows.Label(wire(w))]
	}
	return isKept
}

// uses counts the terms of each wire.
func (d *draft) uses() []int32 {
	uses := make([]int32, d.rows.Wires)
	for i := range d.rows.Len() {
		for _, side := range sidesOf(d.rows.Row(i)) {
			for _, t := range side {
				uses[t.Wire]++
			}
		}
	}
	return uses
}

func sidesOf(row r1cs.Row) [3]combination { return [...]combination{row.A, row.B, row.C} }

// optimize runs the optimizer on the rows. It knows nothing of lookups, so it is told that their wires are private
// inputs which it must keep. It then leaves exactly the same values of those possible.
func (d *draft) optimize(ctx context.Context) error {
	if d.opts.Level == 0 {
		return ctx.Err()
	}
	var kept, others []wire
	for w, isKept := range d.keptWires() {
		if isKept {
			kept = append(kept, wire(w))
		} else {
			others = append(others, wire(w))
		}
	}
	keptFirst := renumbered(d.rows, slices.Concat(kept, others))
	keptFirst.PrivateInputs = len(kept) - 1 - d.source.Public()
	settings := d.opts.Options
	settings.KeepInputs = true
	optimized, err := optimizer.Run(ctx, keptFirst, settings)
	if err != nil {
		return err
	}
	d.adopt(optimized)
	return nil
}

// adopt makes rows those of the draft. It puts their wires in the order of the labels, and leaves out those that are
// no longer needed.
func (d *draft) adopt(rows *r1cs.System) {
	d.rows = rows
	uses := d.uses()
	var order []wire
	for w, isKept := range d.keptWires() {
		if isKept || uses[w] > 0 {
			order = append(order, wire(w))
		}
	}
	slices.SortFunc(order, func(a, b wire) int { return cmp.Compare(rows.Label(a), rows.Label(b)) })
	d.rows = renumbered(rows, order)

	firstPrivateInput := wire(1 + d.source.Public())
	inputsEnd, _ := slices.BinarySearch(d.rows.Labels, firstPrivateInput+wire(d.source.PrivateInputs))
	d.rows.PrivateInputs = inputsEnd - int(firstPrivateInput)
}

// renumbered returns rows in which wire i is the wire order[i] of the given ones. order has all that they use.
func renumbered(rows *r1cs.System, order []wire) *r1cs.System {
	out := r1cs.NewSystem(rows.Header, rows.Pool.NewPool())
	out.Wires = len(order)
	out.Labels = make([]wire, len(order))
	renamed := make([]wire, rows.Wires)
	for w, old := range order {
		renamed[old] = wire(w)
		out.Labels[w] = rows.Label(old)
	}
	out.Reserve(rows.Len(), rows.Nonzeros())
	var sides [3]combination // reused from row to row
	for i := range rows.Len() {
		for k, side := range sidesOf(rows.Row(i)) {
			sides[k] = appendRenamed(sides[k][:0], out.Pool, side, rows.Pool, renamed)
		}
		out.Append(r1cs.Row{A: sides[0], B: sides[1], C: sides[2]}, rows.Origin(i))
	}
	return out
}

// appendRenamed appends the terms of c to empty, with other wires and in another pool, and returns them normal.
func appendRenamed(empty combination, to *field.Pool, c combination, from *field.Pool, renamed []wire) combination {
	for _, t := range c {
		empty = append(empty, r1cs.Term{Coeff: to.Import(from, t.Coeff), Wire: renamed[t.Wire]})
	}
	return r1cs.Normalize(to, empty)
}

// finish returns the rows and their lookups. It uses the draft up.
func (d *draft) finish() (*r1cs.System, *lookup.Set) {
	for _, table := range d.set.Tables {
		for i, label := range table.Wires {
			w, _ := slices.BinarySearch(d.rows.Labels, label) // it is there, since it was kept at every step
			table.Wires[i] = wire(w)
		}
	}
	return d.rows, d.set
}
