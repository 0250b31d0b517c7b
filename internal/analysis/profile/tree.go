package profile

import (
	"regexp"
	"slices"

	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// An instance is one component in main's memory.
type instance struct {
	compiled.Component
	parent *instance
	node   *Node
	own    Cost
	inner  Cost // of its subcomponents
}

// A tree has the instances of a circuit and their paths, each after its parent.
type tree struct {
	instances   []*instance
	nodes       []*Node
	byComponent []*instance // by r1cs.Origin.Component, or by the number in a compiled.ComponentTree
	byStep      map[edge]*Node
}

// An edge leads from a node to the one whose path is a step longer, such as ".hash[*]".
type edge struct {
	parent *Node
	step   string
}

// newTree finds the instances of a circuit. Unless expand is set, the elements of an array share one node.
func newTree(c *compiled.Circuit, expand bool) *tree {
	t := &tree{byStep: map[edge]*Node{}}
	index := regexp.MustCompile(`\[\d+\]`)
	spell := func(step string) string {
		if expand {
			return step
		}
		return index.ReplaceAllLiteralString(step, "[*]")
	}
	if c.Kind == compiled.FromR1CS {
		t.addImported(c.Names, spell)
		return t
	}
	main := t.add(nil, "main", compiled.Component{Layout: c.Main})
	known := map[compiled.Component]*instance{main.Component: main}
	parent := main // the last instance met; Walk goes by address, so the next is within it or one around it
	c.Main.Walk(func(p scalar.Place) bool {
		if p.Struct == "" || p.Layout == c.Main {
			return p.Element == nil || !p.Element.IsSignal() // an array of signals is long, and holds no component
		}
		for parent != main && p.Address >= parent.Address+parent.Layout.Size {
			parent = parent.parent
		}
		step := parent.Layout.AppendPath(nil, p.Address-parent.Address, p.Layout)
		parent = t.add(parent, spell(string(step)), compiled.Component{Address: p.Address, Layout: p.Layout})
		known[parent.Component] = parent
		return true
	})
	for _, component := range c.Wiring.Components {
		if known[component] == nil { // it is no member of anything, so only its type names it
			known[component] = t.add(main, ".("+component.Layout.Struct+")", component)
		}
		t.byComponent = append(t.byComponent, known[component])
	}
	return t
}

// addImported adds the components of a .r1cs file, which have no types. Without names there is only main.
func (t *tree) addImported(names *compiled.Names, spell func(step string) string) {
	untyped := compiled.Component{Layout: &scalar.Layout{}}
	t.byComponent = []*instance{t.add(nil, "main", untyped)}
	if names == nil {
		return
	}
	components := names.Tree().Components
	for _, component := range components[1:] {
		step := component.Path[len(components[component.Parent].Path):]
		t.byComponent = append(t.byComponent, t.add(t.byComponent[component.Parent], spell(step), untyped))
	}
}

// add makes an instance one step below parent, which is nil for main.
func (t *tree) add(parent *instance, step string, component compiled.Component) *instance {
	e := edge{step: step}
	prefix := ""
	if parent != nil {
		e.parent = parent.node
		prefix = parent.node.Name
	}
	node := t.byStep[e]
	if node == nil {
		node = &Node{Group: Group{Name: prefix + step}, Struct: component.Layout.Struct, step: step, parent: e.parent}
		t.byStep[e] = node
		t.nodes = append(t.nodes, node)
	}
	if node.Struct != component.Layout.Struct {
		node.Struct = ""
	}
	in := &instance{Component: component, parent: parent, node: node}
	t.instances = append(t.instances, in)
	return in
}

// sum adds the instances to their nodes, and returns them grouped by struct type.
func (t *tree) sum() (structs []*Group) {
	// Backwards, each instance is complete before it is added to its parent. The first is main, which has none.
	for _, in := range slices.Backward(t.instances[1:]) {
		in.parent.inner.add(in.own)
		in.parent.inner.add(in.inner)
	}
	byName := map[string]*Group{}
	for _, in := range t.instances {
		in.node.include(in)
		name := in.Layout.Struct
		if name == "" {
			continue
		}
		if byName[name] == nil {
			byName[name] = &Group{Name: name}
			structs = append(structs, byName[name])
		}
		byName[name].include(in)
	}
	return structs
}

func (g *Group) include(in *instance) {
	g.Instances++
	g.Own.add(in.own)
	g.Total.add(in.own)
	g.Total.add(in.inner)
}
