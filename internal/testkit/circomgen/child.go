package circomgen

// This file writes the components within a template.

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) addChild() {
	if len(g.templates) == 0 {
		return
	}
	g.template.hasChildren = true
	t, n := pick(g, g.templates...), pick[size](g, "1", "2", "3", "n")
	switch {
	case g.oneIn(2):
		g.addNamedChild(t, n)
	case !t.hasChildren && g.oneIn(2):
		g.addAnonymousInLoop(t, n)
	default:
		g.addAnonymous(t, n)
	}
}

// sourcesFor defines a signal for each input that must be assigned as a whole, or happens to be. It returns the
// names of those, and "" for the others.
func (g *generator) sourcesFor(t *template, n size, isAnonymous bool) []string {
	sources := make([]string, len(t.inputs))
	for i, input := range t.inputs {
		isSingle := input.bus == nil && len(input.sizes) == 0
		if input.isTagged || !isSingle && (isAnonymous || g.oneIn(4)) {
			sources[i] = g.defineLike(input.withN(n))
		}
	}
	return sources
}

// addNamedChild writes a component, or an array of them whose arguments may differ.
func (g *generator) addNamedChild(t *template, n size) {
	sources := g.sourcesFor(t, n, false)
	var sizes []size
	if !t.hasChildren && t != g.template { // else the circuit could grow large
		sizes = pick(g, nil, []size{"3"}, []size{"n"}, []size{"2", "2"})
	}
	name := g.fresh("c")
	child := placeOf(name, sizes, linear)
	if len(sizes) == 1 && g.oneIn(3) {
		g.line("component %s[%s + 2];", name, sizes[0]) // the last two stay empty
	} else {
		g.line("component %s%s;", name, brackets(sizes))
	}

	create := func(c place) { g.line("%s = %s;", c.path, g.instance(t, n)) }
	feed := func(c place) {
		// Those with tags come first, since no input can be read before all of them are assigned.
		for i, input := range t.inputs {
			if sources[i] != "" {
				g.constrainTo(c.path+"."+input.name, sources[i])
			}
		}
		for i, input := range slices.Backward(t.inputs) {
			if sources[i] == "" {
				g.fillAll(input.withN(n).places(), c)
			}
		}
	}
	if g.oneIn(2) {
		g.forEachElement(child, create)
		g.forEachElement(child, feed)
	} else {
		g.forEachElement(child, func(c place) {
			create(c)
			feed(c)
		})
	}
	for _, output := range t.outputs {
		for _, p := range output.withN(n).places() {
			g.add(p.within(child))
		}
		if output.isTagged {
			g.readTag(g.indexed(child, 0, known) + "." + output.name)
		}
	}
}

func (g *generator) fillAll(places []place, child place) {
	for _, p := range places {
		g.fill(p.within(child))
	}
}

func (g *generator) forEachElement(p place, do func(element place)) {
	if len(p.sizes) == 0 {
		do(p)
		return
	}
	g.forEach(p.sizes[0], func(i string) { g.forEachElement(p.at(i), do) })
}

// anonymous returns an anonymous component with its inputs, which may be named.
func (g *generator) anonymous(t *template, n size, sources []string) string {
	inputs := make([]string, len(t.inputs))
	areNamed := g.oneIn(3)
	for i, input := range t.inputs {
		inputs[i] = sources[i]
		if sources[i] == "" {
			inputs[i] = g.expression(quadratic)
		}
		if areNamed {
			inputs[i] = input.name + " <== " + inputs[i]
		}
	}
	if areNamed {
		g.random.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
	}
	return g.instance(t, n) + "(" + strings.Join(inputs, ", ") + ")"
}

// declareResults declares a signal for most outputs, with some dimensions before their own. It returns a target for
// each output.
func (g *generator) declareResults(t *template, n size, outer []size) (results []signal, targets []place) {
	for _, output := range t.outputs {
		if g.oneIn(4) {
			targets = append(targets, place{path: "_"})
			continue
		}
		s := output.withN(n)
		s.name = g.fresh("s")
		s.sizes = slices.Concat(outer, s.sizes)
		s.isTagged = false
		g.declare(s, "")
		results = append(results, s)
		targets = append(targets, placeOf(s.name, outer, linear))
	}
	return results, targets
}

func (g *generator) assignOutputs(targets []place, component string) {
	names := make([]string, len(targets))
	for i, target := range targets {
		names[i] = target.path
	}
	switch len(names) {
	case 0:
		g.line("%s;", strings.TrimPrefix(component, "parallel "))
	case 1:
		g.constrainTo(names[0], component)
	default:
		g.constrainTo(fmt.Sprintf("(%s)", strings.Join(names, ", ")), component)
	}
}

func (g *generator) addAnonymous(t *template, n size) {
	sources := g.sourcesFor(t, n, true)
	results, targets := g.declareResults(t, n, nil)
	g.assignOutputs(targets, g.anonymous(t, n, sources))
	for _, s := range results {
		g.add(s.places()...)
	}
}

func (g *generator) addAnonymousInLoop(t *template, n size) {
	sources := g.sourcesFor(t, n, true)
	rounds := pick(g, []size{"3"}, []size{"n"}, []size{"2", "n"})
	results, targets := g.declareResults(t, n, rounds)
	var nest func(rounds []size)
	nest = func(rounds []size) {
		if len(rounds) == 0 {
			g.assignOutputs(targets, g.anonymous(t, n, sources))
			return
		}
		g.forEach(rounds[0], func(counter string) {
			for i, target := range targets {
				if target.path != "_" {
					targets[i] = target.at(counter)
				}
			}
			nest(rounds[1:])
		})
	}
	nest(rounds)
	for _, s := range results {
		g.add(s.places()...)
	}
}
