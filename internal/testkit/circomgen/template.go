package circomgen

import (
	"fmt"
	"strings"
)

// A template is one that has been defined. Its parameters are a size n from 1 to 3, any number k, and an array table
// of two numbers.
type template struct {
	name            string
	inputs, outputs []signal
	hasChildren     bool
}

func (g *generator) defineTemplate(isMain bool) *template {
	t := &template{name: g.fresh("T")}
	g.block("template "+pick(g, "", "", "", "parallel ")+t.name+"(n, k, table)", func() {
		g.template = t
		g.add(place{path: "n"}, place{path: "k"}, placeOf("table", []size{"2"}, known))
		g.declarePorts(isMain)
		g.templateStatements(1, 3)
		if isMain && g.fault != nil {
			g.plant(g.fault)
		}
		if isMain {
			g.templateStatements(2, 4)
		} else if !t.hasChildren && g.oneIn(4) {
			g.block("if (n > 1)", func() { g.addNamedChild(t, "(n - 1)") })
		}
		for _, output := range t.outputs {
			g.define(output)
		}
	})
	g.templates = append(g.templates, t)
	return t
}

func (g *generator) declarePorts(isMain bool) {
	t := g.template
	for range g.between(1, 3) {
		input := g.newSignal(pick(g, "in", "x")) // so that their names are not in order
		input.isTagged = !isMain && g.oneIn(5)
		g.declare(input, "input ")
		g.makeReadable(input)
		t.inputs = append(t.inputs, input)
	}
	for range pick(g, 0, 1, 1, 1, 2, 3) {
		output := g.newSignal(pick(g, "out", "y"))
		output.isTagged = g.oneIn(5)
		g.declare(output, "output ")
		t.outputs = append(t.outputs, output)
	}
}

// templateStatements writes statements where signals and components may be declared.
func (g *generator) templateStatements(least, most int) {
	for range g.between(least, most) {
		pick(g, g.statement, g.statement, g.statement, g.declareVariable, g.callLogger, g.addIntermediate,
			g.addIntermediate, g.addChain, g.addScatter, g.addBitCheck, g.addChild, g.addChild, g.addChild,
			g.declareInBranch)()
	}
}

func (g *generator) declareInBranch() {
	if g.depth < deepest-1 {
		arm := func() { g.templateStatements(1, 2) }
		g.block("if ("+g.condition(known)+")", arm)
		g.block("else", arm)
	}
}

func (g *generator) declareMain(t *template) {
	var public []string
	for _, i := range g.random.Perm(len(t.inputs)) {
		if g.oneIn(2) {
			public = append(public, t.inputs[i].name)
		}
	}
	list := ""
	if len(public) > 0 {
		list = "{public [" + strings.Join(public, ", ") + "]} "
	}
	g.line("component main %s= %s(%d, %s, [%s, %s]);", list, t.name, g.between(1, 3), g.number(), g.number(), g.number())
}

// instance returns a call of a template for the given n.
func (g *generator) instance(t *template, n size) string {
	table, _ := g.value(known, []size{"2"}, 1)
	return fmt.Sprintf("%s%s(%s, %s, %s)", pick(g, "", "", "", "parallel "), t.name, n, g.nested(known, 1), table)
}
