package assignments

import (
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A Reading says which uses of a value that was written to a member count as reads of that signal. It matters only
// for LLZK that has such uses: see [LikelyRead].
type Reading uint8

// The readings.
const (
	LikelyReads Reading = iota
	AllReads
	NoReads
)

func (r Reading) includes(m Mark) bool { return r == AllReads || (r == LikelyReads && m == LikelyRead) }

// An Overridden is a program in which some signals have fixed values.
type Overridden struct {
	Code *scalar.Sliced
	// IsAmbiguous says that another Reading gives other code.
	IsAmbiguous bool
}

// Override returns the program in which slots of main's memory have the given values, and all that reads them gets
// those. The values are in pool, a scratch pool, and the program's own constants are added to it.
func (p *Program) Override(pool *field.Pool, values map[int]field.Value, reading Reading) Overridden {
	o := &overrider{from: p, reading: reading, constants: map[int]scalar.Ref{}}
	tables := p.tablesIn(pool)
	slots := slices.Sorted(maps.Keys(values))
	for _, slot := range slots {
		o.constants[slot] = ^scalar.Ref(len(tables.Constants))
		tables.Constants = append(tables.Constants, values[slot])
		tables.IsPooled = append(tables.IsPooled, !values[slot].IsSmall())
	}
	o.funcs = slices.Clone(p.code.Funcs)
	entry := o.override(p.code.Entry, 0, slots)
	code := &scalar.Sliced{Program: scalar.Program{Tables: tables, Funcs: o.funcs, Entry: entry}}
	return Overridden{Code: code, IsAmbiguous: o.isAmbiguous}
}

// tablesIn returns a copy of the program's tables whose constants are in pool.
func (p *Program) tablesIn(pool *field.Pool) *scalar.Tables {
	tables := *p.code.Tables
	tables.Pool = pool
	tables.Constants = slices.Clone(tables.Constants)
	tables.IsPooled = slices.Clone(tables.IsPooled)
	for i, isPooled := range tables.IsPooled {
		if isPooled {
			tables.Constants[i] = pool.Import(p.code.Pool, tables.Constants[i])
		}
	}
	return &tables
}

// An overrider is the state of one call of Override.
type overrider struct {
	from      *Program
	reading   Reading
	constants map[int]scalar.Ref // the value of each slot

	funcs       []*scalar.Func
	isAmbiguous bool
}

// override adds a copy of a function for the one component at an address, and returns its number. The slots lie within
// that component, and are in rising order.
func (o *overrider) override(function, address int, slots []int) (copied int) {
	original := o.from.code.Funcs[function]
	f := *original
	f.Nodes = slices.Clone(f.Nodes)
	isOverridden := map[scalar.Ref]bool{}
	for _, slot := range slots {
		offset, constant := slot-address, o.constants[slot]
		for _, mark := range o.from.marksAt(function, offset) {
			f.Nodes[mark].A = constant
			isOverridden[mark] = true
		}
		// This is for a signal that nothing assigns, or whose assignment does not run.
		store := scalar.Node{Op: scalar.Store, A: scalar.SelfAddress, B: scalar.Ref(offset), C: constant}
		f.Nodes = append(f.Nodes, store)
	}
	o.settleReads(&f, original, isOverridden)
	o.overrideChildren(&f, o.from.outlines[function], address, slots)
	o.funcs = append(o.funcs, &f)
	return len(o.funcs) - 1
}

// settleReads lets each use that the reading takes for no read of an overridden signal keep its honest value.
func (o *overrider) settleReads(f, original *scalar.Func, isOverridden map[scalar.Ref]bool) {
	for i, n := range original.Nodes {
		mark := markOf(original, scalar.Ref(i))
		if (mark != LikelyRead && mark != UnlikelyRead) || !isOverridden[n.A] {
			continue
		}
		o.isAmbiguous = true
		if !o.reading.includes(mark) {
			f.Nodes[i].A = original.Nodes[n.A].A
		}
	}
}

// overrideChildren points the calls of f for each child that holds one of the slots to copies of their own.
func (o *overrider) overrideChildren(f *scalar.Func, parent outline, address int, slots []int) {
	for _, c := range parent.children {
		start := address + c.offset
		first, _ := slices.BinarySearch(slots, start)
		end, _ := slices.BinarySearch(slots, start+c.size)
		if first == end {
			continue
		}
		for _, call := range c.calls {
			f.Nodes[call].A = scalar.Ref(o.override(int(f.Nodes[call].A), start, slots[first:end]))
		}
	}
}
