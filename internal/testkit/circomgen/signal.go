package circomgen

// This file declares signals and buses, and gives each felt of them a value.

import "fmt"

// A bus is one that has been defined. It has the parameter n.
type bus struct {
	name   string
	fields []signal
}

// A signal is the declaration of a signal, or of a field of a bus.
type signal struct {
	name     string
	sizes    []size
	bus      *bus // or nil
	busSize  size // the argument of that
	isTagged bool // it has the tag "level", with a value
}

func (g *generator) defineBus() {
	b := &bus{name: g.fresh("Bus")}
	g.block("bus "+b.name+"(n)", func() {
		for range g.between(1, 3) {
			field := g.newSignal("e")
			g.declare(field, "")
			b.fields = append(b.fields, field)
		}
	})
	g.buses = append(g.buses, b)
}

func (g *generator) newSignal(prefix string) signal {
	s := signal{name: g.fresh(prefix), sizes: g.anySizes()}
	if len(g.buses) > 0 && g.oneIn(5) {
		s.bus = pick(g, g.buses...)
		s.busSize = pick[size](g, "1", "2", "n")
		s.sizes = pick(g, nil, nil, []size{"2"})
	}
	return s
}

// declare writes a declaration. The direction is "input ", "output " or "".
func (g *generator) declare(s signal, direction string) {
	head := "signal " + direction
	if s.bus != nil {
		head = fmt.Sprintf("%s%s(%s) ", direction, s.bus.name, s.busSize)
	}
	if s.isTagged {
		head += "{level} "
	}
	g.line("%s%s%s;", head, s.name, brackets(s.sizes))
	if s.isTagged && direction != "input " {
		g.line("%s.level = %s;", s.name, g.expression(known))
	}
}

// withN returns a signal of a template or a bus as one sees it who gives that n.
func (s signal) withN(n size) signal {
	s.sizes = withN(s.sizes, n)
	s.busSize = withN([]size{s.busSize}, n)[0]
	return s
}

// places returns the signal itself or, for a bus, all plain signals within it.
func (s signal) places() (places []place) {
	whole := placeOf(s.name, s.sizes, linear)
	whole.isSignal = true
	if s.bus == nil {
		return []place{whole}
	}
	for _, field := range s.bus.fields {
		for _, p := range field.withN(s.busSize).places() {
			places = append(places, p.within(whole))
		}
	}
	return places
}

// makeReadable adds a signal that has its value to the scope.
func (g *generator) makeReadable(s signal) {
	g.add(s.places()...)
	if s.isTagged {
		g.readTag(s.name)
	}
}

// readTag copies the value of a tag to a variable, since circom crashes on a tag within "?:".
func (g *generator) readTag(signal string) {
	name := g.fresh("v")
	g.line("var %s = %s.level;", name, signal)
	g.add(place{path: name})
}

// define assigns all of a signal that has been declared.
func (g *generator) define(s signal) {
	for _, p := range s.places() {
		g.fill(p)
	}
	g.makeReadable(s)
}

// defineLike declares and assigns a signal of the same type as another, and returns its name. That may be a copy of
// the first, from which it has inherited its tag.
func (g *generator) defineLike(s signal) string {
	s.name = g.fresh("s")
	g.declare(s, "")
	g.define(s)
	if !g.oneIn(3) {
		return s.name
	}
	copied := s
	copied.name = g.fresh("s")
	copied.isTagged = false
	g.declare(copied, "")
	if s.isTagged || g.oneIn(2) {
		g.constrainTo(copied.name, s.name)
	} else {
		g.hintAndConstrain(copied.name, s.name)
	}
	g.add(copied.places()...)
	return copied.name
}

func (g *generator) addIntermediate() {
	s := g.newSignal("s")
	s.isTagged = g.oneIn(6)
	if s.bus == nil && g.oneIn(5) {
		s.sizes = pick(g, []size{longSize}, []size{"3", longSize}, []size{longSize, "n"})
	}
	g.defineLike(s)
}

// addScatter writes an array of signals of which the witness chooses one to assign.
func (g *generator) addScatter() {
	s := signal{name: g.fresh("s"), sizes: []size{"3"}}
	g.declare(s, "")
	g.hint(fmt.Sprintf("%s[%s %% 3]", s.name, g.signal()), g.expression(opaque))
	g.add(s.places()...)
}

// addChain writes an array of signals in which each depends on the one before.
func (g *generator) addChain() {
	s := signal{name: g.fresh("s"), sizes: []size{pick(g, "n", "3", longSize)}}
	g.declare(s, "")
	g.assign(s.name+"[0]", nil)
	i := g.fresh("i")
	g.block(fmt.Sprintf("for (var %s = 1; %[1]s < %s; %[1]s++)", i, s.sizes[0]), func() {
		g.isInLoop = true
		before := place{path: fmt.Sprintf("%s[%s - 1]", s.name, i), degree: linear, isSignal: true}
		g.add(place{path: i, counts: s.sizes[0]}, before)
		g.constrainTo(s.name+"["+i+"]", before.path+" * "+g.expression(linear)+" + "+g.expression(linear))
	})
	g.add(s.places()...)
}

// fill assigns each felt of a place: all at once, or in loops.
func (g *generator) fill(p place) {
	if len(p.sizes) == 0 || p.endsIn(p.sizes) && g.oneIn(2) {
		if g.assign(p.name(), p.sizes) {
			return
		}
	}
	g.forEach(p.sizes[0], func(i string) {
		if g.oneIn(4) {
			g.statement()
		}
		if !g.oneIn(5) {
			g.fill(p.at(i))
			return
		}
		arm := func() { g.fill(p.at(i)) }
		g.block("if ("+i+pick(g, " == 0", " % 7 == 3", " < 10")+")", arm)
		g.block("else", arm)
	})
}

// assign gives a value to a signal of the given sizes in one of the ways that there are, unless it finds no value.
func (g *generator) assign(target string, sizes []size) (isDone bool) {
	d := pick(g, quadratic, quadratic, opaque)
	isRepeated := d == quadratic && g.oneIn(5) // in a ===
	g.isPlain = isRepeated
	from, isFound := g.value(d, sizes, g.between(1, 3))
	g.isPlain = false
	switch {
	case !isFound:
		return false
	case isRepeated:
		g.hintAndConstrain(target, from)
	case d == quadratic:
		g.constrainTo(target, from)
	case len(sizes) == 0 && g.oneIn(3):
		arm := func() {
			g.assignVariable() // after a nested loop, circom may take the other arm for a second assignment
			g.hint(target, g.expression(opaque))
		}
		g.under(opaque, "if ("+g.condition(opaque)+")", arm)
		g.under(opaque, "else", arm)
	default:
		g.hint(target, from)
	}
	return true
}

func (g *generator) constrainTo(target, from string) {
	g.line("%s;", pick(g, target+" <== "+from, target+" <== "+from, from+" ==> "+target))
}

func (g *generator) hint(target, from string) {
	g.line("%s;", pick(g, target+" <-- "+from, target+" <-- "+from, from+" --> "+target))
}

func (g *generator) hintAndConstrain(target, from string) {
	g.hint(target, from)
	g.line("%s;", pick(g, target+" === "+from, from+" === "+target))
}

// addBitCheck writes a constraint that holds for few inputs.
func (g *generator) addBitCheck() {
	if g.oneIn(8) {
		g.line("%s * (%[1]s - 1) === 0;", g.signal())
	}
}
