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
	parent     *instance
	node       *Node
	own, inner Cost
}

// A tree has the instances of a circuit and their paths, each after its parent.
type tree struct {
	instances   []*instance
	nodes       []*Node
	byComponent []*instance // by r1cs.Origin.Component
	byStep      map[edge]*Node
}

type edge struct {
	parent *Node
	step   string
}

func newTree(c *compiled.Circuit, expand bool) *tree {
	t := &tree{byStep: map[edge]*Node{}}
	if c.Kind == compiled.FromR1CS {
		t.byComponent = []*instance{t.add(nil, "main", compiled.Component{Layout: &scalar.Layout{}})}
		return t
	}
	main := t.add(nil, "main", compiled.Component{Layout: c.Main})
	known, parent := map[compiled.Component]*instance{main.Component: main}, main
	index := regexp.MustCompile(`\[\d+\]`)
	c.Main.Walk(func(p scalar.Place) bool {
		if p.Struct == "" || p.Layout == c.Main {
			return p.Element == nil || !p.Element.IsSignal()
		}
		for parent != main && p.Address >= parent.Address+parent.Layout.Size {
			parent = parent.parent
		}
		step := parent.Layout.AppendPath(nil, p.Address-parent.Address, p.Layout)
		if !expand {
			step = index.ReplaceAllLiteral(step, []byte("[*]"))
		}
		parent = t.add(parent, string(step), compiled.Component{Address: p.Address, Layout: p.Layout})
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

func (t *tree) add(parent *instance, step string, component compiled.Component) *instance {
	e, prefix := edge{step: step}, ""
	if parent != nil {
		e.parent, prefix = parent.node, parent.node.Name
	}
	node := t.byStep[e]
	if node == nil {
		node = &Node{Group: Group{Name: prefix + step}, Struct: component.Layout.Struct, step: step, parent: e.parent}
		t.byStep[e], t.nodes = node, append(t.nodes, node)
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
