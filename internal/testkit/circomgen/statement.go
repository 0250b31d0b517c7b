package circomgen

// This file writes the statements that functions and templates both have.

import "fmt"

// deepest is the number of blocks beyond which no statement opens another.
const deepest = 4

func (g *generator) statements(least, most int) {
	for range g.between(least, most) {
		g.statement()
	}
}

func (g *generator) statement() {
	choices := []func(){g.declareVariable, g.assignVariable, g.assignVariable, g.assignVariable, g.assignTuple, g.report}
	if g.depth < deepest {
		choices = append(choices, g.branch, g.knownLoop)
	}
	if g.depth < deepest && g.highest() == opaque {
		choices = append(choices, g.unknownLoop)
	}
	pick(g, choices...)()
}

// highest returns the highest degree that the definition may have.
func (g *generator) highest() degree {
	if g.function != nil {
		return g.function.degree
	}
	return opaque
}

// smallSizes returns those of a single value or of an array that can be spelled out.
func (g *generator) smallSizes() []size {
	return pick(g, nil, nil, nil, []size{"2"}, []size{"2"}, []size{"3"}, []size{"2", "3"})
}

// anySizes is smallSizes, but may use n where there is one.
func (g *generator) anySizes() []size {
	if g.function == nil && g.oneIn(3) {
		return pick(g, []size{"n"}, []size{"n"}, []size{"n", "2"}, []size{"1"})
	}
	return g.smallSizes()
}

func (g *generator) declareVariable() {
	d := pick(g, known, min(linear, g.highest()), min(quadratic, g.highest()), g.highest())
	if g.isUnknown {
		d = opaque
	}
	outer, isFound := g.writable() // to circom, declaring a name is assigning it
	if !isFound || g.depth >= deepest || !g.oneIn(4) {
		g.declareVariableAs(g.fresh("v"), g.anySizes(), d)
		return
	}
	sizes := g.anySizes()
	if g.function != nil {
		sizes = outer.sizes // there, circom mixes up the types of two variables of one name
	}
	g.block("", func() {
		g.hide(outer.name())
		g.declareVariableAs(outer.name(), sizes, d)
		g.statements(1, 2)
	})
}

func (g *generator) declareVariableAs(name string, sizes []size, d degree) {
	spelled := brackets(sizes)
	if g.function != nil && len(sizes) == 1 && g.oneIn(3) { // a constant stays known under any condition
		constant := g.fresh("size")
		g.line("var %s = %s;", constant, sizes[0])
		spelled = "[" + constant + "]"
	}
	if first, isFound := g.value(d, sizes, 2); isFound && !g.oneIn(5) {
		g.line("var %s%s = %s;", name, spelled, first)
	} else {
		g.line("var %s%s;", name, spelled)
	}
	v := placeOf(name, sizes, d)
	v.isWritable = true
	g.add(v)
}

// writable returns a variable that may be assigned here, if there is one.
func (g *generator) writable() (v place, isFound bool) {
	mustBeOpaque := g.isUnknown && !g.slips()
	return pickWhere(g, g.places, func(p place) bool { return p.isWritable && (p.degree == opaque || !mustBeOpaque) })
}

func (g *generator) assignVariable() {
	v, isFound := g.writable()
	switch {
	case !isFound:
		g.declareVariable()
	case len(v.sizes) > 0 && g.oneIn(3):
		g.assignArray(v)
	case g.oneIn(2):
		g.line("%s = %s;", g.indexed(v, 0, v.degree), g.expression(v.degree))
	default:
		g.update(g.indexed(v, 0, v.degree), v.degree)
	}
}

// assignArray assigns a whole variable or a row of it, sometimes from a shorter array.
func (g *generator) assignArray(v place) {
	rank := g.between(1, len(v.sizes))
	sizes := v.sizes[len(v.sizes)-rank:]
	if rank == 1 && sizes[0] == "3" && g.oneIn(2) {
		sizes = []size{"2"}
	}
	// circom's witness writes "a = [a[1], a[0]]" element by element, and so breaks its own constraints.
	outer := g.scope
	g.hide(v.name())
	from, isFound := g.value(v.degree, sizes, 2)
	matrix, hasRows := pickWhere(g, g.places, func(p place) bool { return p.isWritable && p.endsIn(sizes) })
	if hasRows && v.degree == opaque && g.oneIn(2) {
		from, isFound = g.indexed(matrix, rank, opaque), true
	}
	g.scope = outer
	if isFound {
		g.line("%s = %s;", g.indexed(v, rank, v.degree), from)
	}
}

// update writes a compound assignment that keeps a degree.
func (g *generator) update(target string, d degree) {
	switch {
	case g.oneIn(6):
		g.line("%s%s;", target, pick(g, "++", "--"))
	case d == known || d == opaque:
		op := pick(g, "+", "-", "*", "**", "/", `\`, "%", "<<", ">>", "&", "|", "^")
		g.line("%s %s= %s;", target, op, g.rightOperand(op, d, 2))
	case g.oneIn(4):
		g.line("%s %s %s;", target, pick(g, "*=", "/="), g.nonZero(known, 1))
	default:
		g.line("%s %s %s;", target, pick(g, "+=", "-="), g.expression(linear))
	}
}

func (g *generator) assignTuple() {
	first, isFound := g.writable()
	second, isAlsoFound := g.writable()
	if isFound && isAlsoFound && g.template != nil { // in a function, circom often crashes on it
		g.line("(%s, _, %s) = (%s, %s, %s);", g.indexed(first, 0, known), g.indexed(second, 0, known),
			g.expression(first.degree), g.number(), g.expression(second.degree))
	}
}

// report writes a log or an assertion, or leaves a function early.
func (g *generator) report() {
	switch {
	case g.function != nil && g.function.degree == opaque && g.oneIn(2):
		g.under(opaque, "if ("+g.condition(opaque)+")", g.returnResult)
	case g.function != nil && !g.function.logs:
		g.line("assert(%s %% 4 < 4);", g.plain(g.expression, g.highest()))
	case g.template != nil && g.oneIn(8):
		g.line("assert(%s != 7);", g.signal())
	case g.template != nil && g.oneIn(12): // a divisor of 0 leaves no witness
		g.line("log(%s %s %s);", g.signal(), pick(g, `\`, "%"), g.signal())
	case g.function != nil:
		g.line(`log("%s", %s);`, g.fresh("at"), g.plain(g.expression, opaque))
	default:
		g.line(`log(%s, "%s", %s);`, g.plain(g.expression, opaque), g.fresh("at"), g.leaf(opaque))
	}
}

// under writes a block whose condition has the given degree.
func (g *generator) under(d degree, head string, body func()) {
	g.block(head, func() {
		g.isUnknown = g.isUnknown || d != known
		body()
	})
}

func (g *generator) branch() {
	d := known
	if g.highest() == opaque && !g.oneIn(3) {
		d = opaque
	}
	arm := func() { g.statements(1, 3) }
	g.under(d, "if ("+g.condition(d)+")", arm)
	if g.oneIn(4) {
		g.under(d, "else if ("+g.condition(d)+")", arm)
	}
	if g.oneIn(2) {
		g.under(d, "else", arm)
	}
}

func (g *generator) knownLoop() {
	bound := pick[size](g, "2", "3")
	if g.template != nil && !g.isInLoop {
		bound = pick(g, bound, "n", longSize)
	}
	g.forEach(bound, func(string) { g.statements(1, 3) })
}

// longSize is enough rounds for a loop to have regular runs, and irregular ones between them.
const longSize size = "20"

// forEach writes a loop over the indices below a size, upward or downward.
func (g *generator) forEach(s size, body func(counter string)) {
	i := g.fresh("i")
	head := fmt.Sprintf("for (var %s = 0; %[1]s < %s; %[1]s++)", i, s)
	if g.oneIn(5) {
		head = fmt.Sprintf("for (var %s = %s - 1; %[1]s >= 0; %[1]s--)", i, s)
	}
	g.block(head, func() {
		g.isInLoop = true
		counter := place{path: i, counts: s}
		if g.isUnknown {
			counter = place{path: i, degree: opaque}
		}
		g.add(counter)
		body(i)
	})
}

func (g *generator) unknownLoop() {
	i := g.fresh("i")
	g.line("var %s = 0;", i)
	g.add(place{path: i, degree: opaque})
	g.under(opaque, fmt.Sprintf("while (%s < %s %% 4)", i, g.plain(g.expression, opaque)), func() {
		g.isInLoop = true
		g.statements(1, 3)
		g.line("%s += 1;", i)
	})
}
