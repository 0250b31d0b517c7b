package emit

// This file makes a struct of an instance of a template.

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/ir/build"
)

// A component is the struct for an instance.
type component struct {
	*build.Struct
	name     string
	template *trace.Template
	isMain   bool
	inputs   []*trace.Signal

	// These give the symbols of the members.
	signals map[*trace.Signal]string
	groups  map[*trace.Group]string
}

// addStruct returns the struct for an instance, and adds it and those of its children first if it is new.
func (m *module) addStruct(t *trace.Template, isMain bool) *component {
	if c := m.structs[t]; c != nil {
		return c
	}
	for _, g := range t.Groups {
		m.addStruct(g.Template, false)
	}
	m.moveTo(t.Pos)
	c := &component{
		name:     m.symbols.fresh(t.Name),
		template: t,
		isMain:   isMain,
		signals:  map[*trace.Signal]string{},
		groups:   map[*trace.Group]string{},
	}
	c.Struct = m.builder.Struct(c.name)
	m.structs[t] = c
	m.labelStruct(c.name, t.Label)

	operands := newOperands(t.Body)
	block, self := c.Compute()
	compute := m.newBody(block, trace.Witness, operands)
	compute.component, compute.self = c, self
	block, self = c.Constrain()
	constrain := m.newBody(block, trace.Constraints, operands)
	constrain.component, constrain.self = c, self

	m.addMembers(c, compute, constrain)
	compute.addAll(t.Body.Stmts, 0)
	compute.writeMembers()
	constrain.addAll(t.Body.Stmts, 0)
	return c
}

// addMembers declares the inputs and the members. Signals come first, so that each of main's keeps its name,
// unless a function of the struct has that.
func (m *module) addMembers(c *component, compute, constrain *body) {
	taken := symbols{"compute": 1, "constrain": 1}
	if !c.isMain {
		taken["product"] = 1
	}
	for _, s := range c.template.Signals {
		m.moveTo(s.Pos)
		switch {
		case c.isMain && s.IsBus && s.Kind != syntax.Intermediate:
			m.addBusPorts(c, s, compute, constrain)
		case s.Kind != syntax.Input:
			m.addSignalMember(c, s, taken.fresh(s.Name))
		default:
			c.inputs = append(c.inputs, s)
			forWitness, forConstraints := c.Input(s.Name, m.arrayOf(m.felt, s.Dims...), publicIf(s.IsPublic)...)
			compute.signals[s] = holder{value: forWitness, isFelt: len(s.Dims) == 0}
			constrain.signals[s] = holder{value: forConstraints, isFelt: len(s.Dims) == 0}
			if !c.isMain {
				m.addSignalMember(c, s, taken.fresh(s.Name))
			}
		}
	}
	taken["product"] = max(taken["product"], 1)
	for _, g := range c.template.Groups {
		m.moveTo(g.Pos)
		c.groups[g] = taken.fresh(g.Name)
		c.Member(c.groups[g], m.arrayOf(m.structs[g.Template].Type(), groupDims(g)...))
		m.nameElements(c.name, c.groups[g], len(g.Names) > 1, g.Names)
	}
}

func (m *module) addSignalMember(c *component, s *trace.Signal, symbol string) {
	c.signals[s] = symbol
	flags := append(publicIf(s.Kind != syntax.Intermediate), build.Signal)
	c.Member(symbol, m.arrayOf(m.felt, s.Dims...), flags...)
	switch {
	case s.IsBus:
		m.nameElements(c.name, symbol, true, namesIn(s.Pieces...))
	case symbol != s.Name:
		m.nameElements(c.name, symbol, true, namesIn(trace.Piece{Name: s.Name, Dims: s.Dims}))
	}
}

func publicIf(isPublic bool) []build.Flag {
	if isPublic {
		return []build.Flag{build.Public}
	}
	return nil
}

// groupDims returns the sizes of the member for a group. One child alone needs no array.
func groupDims(g *trace.Group) []int {
	if len(g.Names) == 1 {
		return nil
	}
	return []int{len(g.Names)}
}

// writeMembers ends @compute.
func (b *body) writeMembers() {
	c := b.component
	for _, s := range c.template.Signals {
		b.moveTo(s.Pos)
		if symbol, isMember := c.signals[s]; isMember {
			b.block.Write(b.self, symbol, b.whole(b.signal(s), s.Dims))
		} else if s.Kind == syntax.Output {
			b.writeBusPorts(s)
		}
	}
	for _, g := range c.template.Groups {
		b.moveTo(g.Pos)
		b.block.Write(b.self, c.groups[g], b.whole(holder{value: b.childArray(g)}, groupDims(g)))
	}
}
