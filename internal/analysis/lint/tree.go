package lint

// This file says which component has which rows and signals.

import (
	"iter"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A tree holds the components of a circuit.
type tree struct {
	circuit *compiled.Circuit
	source  *r1cs.System
	// components has main first, and each component before those within it.
	components []*component
	ofOrigin   []*component // by r1cs.Origin.Component
	wireOfSlot []r1cs.Wire  // One for a slot that is no wire
}

// A component is main or one use of a template. Its Site is that of its declaration in its parent.
type component struct {
	scalar.Place
	parent   *component // nil for main
	depth    int
	children int
	rows     []int32 // its own source rows, without those of its subcomponents
	// isFiller is set if @compute never runs it. Upstream's frontend fills gaps in arrays of components with those.
	isFiller bool
}

func newTree(c *compiled.Circuit, source *r1cs.System) *tree {
	main := &component{Place: scalar.Place{Layout: c.Main}}
	t := &tree{circuit: c, source: source, components: []*component{main}}
	byPlace := map[compiled.Component]*component{}
	c.Main.Walk(func(p scalar.Place) bool {
		if p.Struct != "" && p.Layout != c.Main {
			byPlace[compiled.Component{Address: p.Address, Layout: p.Layout}] = t.add(p)
		}
		return true
	})
	for _, place := range c.Wiring.Components {
		owner, isSubcomponent := byPlace[place]
		if !isSubcomponent { // main also takes the rows of a component that is no member of anything
			owner = main
		}
		t.ofOrigin = append(t.ofOrigin, owner)
	}
	for row := range int32(source.Len()) {
		owner := t.ofRow(row)
		owner.rows = append(owner.rows, row)
	}
	t.wireOfSlot = make([]r1cs.Wire, c.Main.Size)
	for w, slot := range c.Wiring.Slots {
		if int64(slot) < int64(c.Main.Size) {
			t.wireOfSlot[slot] = r1cs.Wire(w)
		}
	}
	return t
}

// add adds the next subcomponent of a walk through main.
func (t *tree) add(p scalar.Place) *component {
	parent := t.components[len(t.components)-1]
	for parent.parent != nil && !parent.hasSlot(p.Address) {
		parent = parent.parent
	}
	parent.children++
	child := &component{Place: p, parent: parent, depth: parent.depth + 1}
	child.isFiller = parent.isFiller || parent.Uncomputed[p.Address-parent.Address]
	t.components = append(t.components, child)
	return child
}

// ofRow returns the component whose constraint a source row is.
func (t *tree) ofRow(row int32) *component { return t.ofOrigin[t.source.Origin(int(row)).Component] }

func (t *tree) path(c *component) string {
	return t.circuit.ComponentPath(compiled.Component{Address: c.Address, Layout: c.Layout})
}

func (c *component) hasSlot(slot int) bool { return c.Address <= slot && slot < c.Address+c.Size }

// contains reports whether inner is c or lies within it.
func (c *component) contains(inner *component) bool {
	return inner.depth >= c.depth && c.hasSlot(inner.Address)
}

// outputsOf visits the members of c that are outputs, each with its wires.
func (t *tree) outputsOf(c *component) iter.Seq2[scalar.Part, []r1cs.Wire] {
	return func(yield func(scalar.Part, []r1cs.Wire) bool) {
		for _, member := range c.Parts {
			if member.IsOutput && !yield(member, t.wiresOf(c, member)) {
				return
			}
		}
	}
}

// wiresOf returns the wires of the signals in a member of c.
func (t *tree) wiresOf(c *component, member scalar.Part) (wires []r1cs.Wire) {
	member.Walk(func(p scalar.Place) bool {
		if w := t.wireOfSlot[c.Address+member.Offset+p.Address]; p.IsSignal() && w != r1cs.One {
			wires = append(wires, w)
		}
		return p.Struct == ""
	})
	return wires
}

// outermostWrapper returns the outermost subcomponent that does nothing but one check, or nil if the check stands
// among other constraints. The check is some source rows, with the innermost first, and the rows of its bits. A fault
// in the use of a check is in the template that declares that component, and not in the library that has the rows.
//
// isAllOfMain is set if main does nothing else either.
func (t *tree) outermostWrapper(check ...int32) (wrapper *component, isAllOfMain bool) {
	children := 0 // that a wrapper has: none at first, and then the one that it wraps
	for c := t.ofRow(check[0]); c.children == children && t.onlyPassesOn(c, check); c = c.parent {
		if c.parent == nil {
			return wrapper, true
		}
		wrapper, children = c, 1
	}
	return wrapper, false
}

// onlyPassesOn reports whether the own rows of c, beside those of a check, just hand two operands in and a result out.
func (t *tree) onlyPassesOn(c *component, check []int32) bool {
	const operandsAndResult = 3
	passed := 0
	for _, number := range c.rows {
		row := t.source.Row(int(number))
		if _, isBit := row.Bit(t.source.Pool); (isBit && c.children == 0) || slices.Contains(check, number) {
			continue
		}
		signals := row.C
		if len(signals) > 0 && signals[0].Wire == r1cs.One {
			signals = signals[1:]
		}
		passed++
		if !row.IsLinear() || len(signals) != 2 || passed > operandsAndResult {
			return false
		}
	}
	return true
}
