package compiled

// This file finds the components of an imported circuit in the paths of its signals.

import (
	"strings"

	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A ComponentTree has the components that a .sym file shows.
type ComponentTree struct {
	// Components starts with main, and has each component after its parent.
	Components []NamedComponent
	// IsOptimized says that some signals have no wire of their own, so that OfRow can only estimate.
	IsOptimized bool
	owners      []int32 // for each wire, the component whose signal it is
}

// A NamedComponent is one component of a [ComponentTree].
type NamedComponent struct {
	Path   string // such as main.layer[2].cmp
	Parent int    // 0 for main itself
	depth  int
}

// maxTreeDepth bounds the steps of a path that can lead to a component. Deeper ones count as part of that.
const maxTreeDepth = 256

// Tree returns the components.
func (n *Names) Tree() *ComponentTree { return n.tree() }

// A scope is a path that signals lie under. It is a component or a bus: main.a.x may be a signal of either.
type scope struct {
	path   string
	parent int32
	// instance is the Symbol.Component of the scope's signals. If it has none but those in further scopes, it is that
	// of the first of those, since circom lists the buses of a component before its subcomponents.
	instance int
}

// growTree tells components from buses by their instances: the signals of a bus have that of the component around it,
// and no component has that of its parent.
func (n *Names) growTree() *ComponentTree {
	scopes, scopeOfWire := n.findScopes()
	t := &ComponentTree{Components: []NamedComponent{{Path: scopes[0].path}}, owners: scopeOfWire}
	t.IsOptimized = n.Symbols[len(n.Symbols)-1].Label >= len(n.byWire)
	componentOf := make([]int32, len(scopes))
	instances := []int{scopes[0].instance} // of each component
	for i := 1; i < len(scopes); i++ {
		around := componentOf[scopes[i].parent]
		if scopes[i].instance == instances[around] {
			componentOf[i] = around
			continue
		}
		componentOf[i] = int32(len(t.Components))
		component := NamedComponent{Path: scopes[i].path, Parent: int(around), depth: t.Components[around].depth + 1}
		t.Components = append(t.Components, component)
		instances = append(instances, scopes[i].instance)
	}
	for wire, scope := range scopeOfWire {
		t.owners[wire] = componentOf[scope]
	}
	return t
}

// findScopes returns the scopes, each after its parent, and the innermost one of each wire.
func (n *Names) findScopes() (scopes []scope, scopeOfWire []int32) {
	type edge struct {
		parent int32
		step   string
	}
	known := map[edge]int32{}
	scopes = []scope{{path: "main", instance: n.Symbols[0].Component}}
	// innermost follows the path of a symbol from main, and adds the scopes that are new.
	innermost := func(symbol Symbol) (at int32) {
		rest, isInMain := strings.CutPrefix(symbol.Name, mainPrefix)
		for range maxTreeDepth {
			step, after, isScope := strings.Cut(rest, ".")
			if !isScope || !isInMain {
				scopes[at].instance = symbol.Component
				break
			}
			next, isKnown := known[edge{at, step}]
			if !isKnown {
				next = int32(len(scopes))
				known[edge{at, step}] = next
				path := symbol.Name[:len(symbol.Name)-len(after)-len(".")]
				scopes = append(scopes, scope{path: path, parent: at, instance: symbol.Component})
			}
			at, rest = next, after
		}
		return at
	}
	scopeOfWire = make([]int32, len(n.byWire))
	at := int32(0)
	for i, symbol := range n.Symbols {
		// Most signals are in the scope of the one before them.
		if path := symbol.Name[:max(strings.LastIndexByte(symbol.Name, '.'), 0)]; path != scopes[at].path || at == 0 {
			at = innermost(symbol)
		}
		if symbol.Wire != NoWire && n.byWire[symbol.Wire] == int32(i) {
			scopeOfWire[symbol.Wire] = at
		}
	}
	return scopes, scopeOfWire
}

// Owner returns the component of which a wire is a signal.
func (t *ComponentTree) Owner(w r1cs.Wire) int { return int(t.owners[w]) }

// Declaration tells which declaration of the source a wire comes from: the instance of a template, and the name in it.
// For main.k[1].p[0].x, where p is an array of buses, that name is "p".
func (n *Names) Declaration(w r1cs.Wire) (instance int, name string) {
	tree, symbol := n.Tree(), n.Symbol(w)
	within := strings.TrimPrefix(symbol.Name, tree.Components[tree.Owner(w)].Path+".")
	return symbol.Component, FirstName(within)
}

// OfRow returns the component that a source row belongs to, which no file records.
//
// A template's constraints mention its own signals and those of its subcomponents. So a row belongs to the innermost
// component that holds all of its signals. That fails once circom has put signals from afar in the place of equal ones,
// as it would move most rows up to main. But of equal signals circom keeps the first, so the last wire of a product is
// the least likely to be such a stand-in, and the row goes to that wire's component.
func (t *ComponentTree) OfRow(row r1cs.Row) int {
	common, last := 0, r1cs.One
	for _, side := range [...]r1cs.Combination{row.A, row.B, row.C} {
		for _, term := range side {
			switch {
			case term.Wire == r1cs.One:
			case last == r1cs.One:
				common = t.Owner(term.Wire)
			default:
				common = t.around(common, t.Owner(term.Wire))
			}
			last = max(last, term.Wire)
		}
	}
	if t.IsOptimized && !row.IsLinear() {
		return t.Owner(last)
	}
	return common
}

// around returns the innermost component that is or holds both a and b.
func (t *ComponentTree) around(a, b int) int {
	for a != b {
		if t.Components[a].depth < t.Components[b].depth {
			a, b = b, a
		}
		a = t.Components[a].Parent
	}
	return a
}
