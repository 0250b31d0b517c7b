package circomgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// expression returns a single value of at most the given degree. It is a name, a number, or in parentheses.
func (g *generator) expression(d degree) string { return g.nested(d, g.between(0, 3)) }

// plain returns what write does, without calls and "?:". circom crashes on those in a log, an assertion, a ===, and
// the condition of a loop or of another "?:".
func (g *generator) plain(write func(degree) string, d degree) string {
	outer := g.isPlain
	g.isPlain = true
	text := write(d)
	g.isPlain = outer
	return text
}

// choice returns "c ? a : b", or only a if that must be plain.
func (g *generator) choice(ofCondition degree, arm func() string) string {
	if g.isPlain {
		return arm()
	}
	return g.plain(g.condition, ofCondition) + " ? " + arm() + " : " + arm()
}

// nested is expression with at most so many levels of operators.
func (g *generator) nested(d degree, levels int) string {
	if g.slips() {
		d = min(d+1, opaque)
	}
	switch {
	case levels <= 0:
		return g.leaf(d)
	case g.oneIn(8):
		if call, isFound := g.call(d, nil, levels-1); isFound {
			return call
		}
	}
	if d == known || d == opaque {
		return "(" + g.anyOperation(d, levels-1) + ")"
	}
	return "(" + g.polynomial(d, levels-1) + ")"
}

// polynomial returns an operation that is linear or quadratic.
func (g *generator) polynomial(d degree, levels int) string {
	of := func(d degree) string { return g.nested(d, g.between(0, levels)) }
	switch g.between(0, 9) {
	case 0:
		return "-" + of(d)
	case 1:
		return of(known) + " * " + of(d)
	case 2:
		return of(d) + " / " + g.nonZero(known, levels)
	case 3:
		return g.choice(known, func() string { return of(d) })
	case 4, 5:
		return of(linear) + pick(g, " + ", " - ") + of(d)
	}
	switch {
	case d == linear:
		return of(linear) + " * " + of(known) + " + " + of(linear)
	case g.oneIn(6):
		return of(linear) + " ** 2"
	}
	return of(linear) + " * " + of(linear)
}

// totalOperators are the binary ones that take any operands.
var totalOperators = []string{"+", "-", "*", "+", "-", "*", "**", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"}

// anyOperation returns an operation whose operands are all known, or may all be opaque.
func (g *generator) anyOperation(d degree, levels int) string {
	operand := func() string { return g.nested(d, g.between(0, levels)) }
	switch g.between(0, 7) {
	case 0:
		return pick(g, "-", "!", "~") + operand()
	case 1:
		return g.choice(d, operand)
	case 2, 3:
		op := pick(g, "/", `\`, "%", "<<", ">>")
		return operand() + " " + op + " " + g.rightOperand(op, d, levels)
	}
	chain := operand() // without parentheses, so that precedence counts
	for range g.between(1, 3) {
		chain += " " + pick(g, totalOperators...) + " " + operand()
	}
	return chain
}

// rightOperand returns one with which an operator cannot fail at compile time.
func (g *generator) rightOperand(op string, d degree, levels int) string {
	switch op {
	case "/", `\`, "%":
		if d == opaque && g.template != nil && op == "/" {
			return g.signal() // for which 0 gives 0
		}
		return g.nonZero(d, levels)
	case "<<", ">>":
		if d == opaque && g.template != nil && g.oneIn(3) {
			return g.signal()
		}
		small := fmt.Sprintf("(%s %% 600 - 300)", g.nested(d, levels))
		return pick(g, small, "1", "5", "(-3)", "63", "64", "(-64)", "253", "254", "255", "256")
	}
	return g.nested(d, levels)
}

func (g *generator) nonZero(d degree, levels int) string {
	return pick(g, "2", "7", "(-3)", fmt.Sprintf("((%s & 0xffffffffff) + 1)", g.nested(d, levels)))
}

// condition returns an expression that is true for some values and false for others.
func (g *generator) condition(d degree) string {
	x := g.expression(d)
	return pick(g, x, x+" % 2 == 0", x+" % 3 != 1", x+" > 1", x+" <= "+g.expression(d))
}

func (g *generator) leaf(d degree) string {
	least := pick(g, known, min(d, linear), min(d, linear), d) // else most leaves would be known
	p, isFound := pickWhere(g, g.places, func(p place) bool { return least <= p.degree && p.degree <= d })
	if !isFound {
		p, isFound = pickWhere(g, g.places, func(p place) bool { return p.degree <= d })
	}
	if !isFound || g.oneIn(5) {
		return g.number()
	}
	return g.indexed(p, 0, d)
}

// signal returns a felt of a signal, so its degree is exactly linear. Every template starts with an input.
func (g *generator) signal() string {
	p, _ := pickWhere(g, g.places, func(p place) bool { return p.isSignal })
	return g.indexed(p, 0, known)
}

func (g *generator) number() string {
	switch g.between(0, 11) {
	case 0:
		return fmt.Sprintf("0x%x", g.random.Uint64())
	case 1: // above every prime, more often than not
		return fmt.Sprintf("%d%d%d%d", g.random.Uint64(), g.random.Uint64(), g.random.Uint64(), g.random.Uint64())
	case 2:
		return pick(g, "(-1)", "(-2)", `(-1 \ 2)`, `(-1 \ 2 + 1)`, "(2 ** 62)", "(2 ** 31)", "(2 ** 64)")
	}
	return strconv.Itoa(g.between(0, 9))
}

// indexed gives a place all its indices but the last few. They depend on signals only if d is opaque.
func (g *generator) indexed(p place, last int, d degree) string {
	for len(p.sizes) > last {
		p = p.at(g.index(p.sizes[0], d))
	}
	return p.name()
}

func (g *generator) index(s size, d degree) string {
	counter, isCounted := pickWhere(g, g.places, func(p place) bool { return p.counts == s })
	switch {
	case d == opaque && g.oneIn(3):
		return fmt.Sprintf("%s %% %s", g.leaf(opaque), s)
	case isCounted && !g.oneIn(5):
		i := counter.path
		return pick(g, i, i, fmt.Sprintf("%s - 1 - %s", s, i), fmt.Sprintf("(%s * %[1]s + 1) %% %s", i, s))
	case g.oneIn(4):
		return fmt.Sprintf("%s %% %s", g.leaf(known), s)
	}
	return pick(g, "0", fmt.Sprintf("%s - 1", s), fmt.Sprintf(`%s \ 2`, s))
}

// value returns a single value or an array, of at most the given degree. That can fail only if a size is no small
// literal.
func (g *generator) value(d degree, sizes []size, levels int) (text string, isFound bool) {
	if len(sizes) == 0 {
		return g.nested(d, levels), true
	}
	p, isFound := pickWhere(g, g.places, func(p place) bool { return p.degree <= d && p.endsIn(sizes) })
	count, isLiteral := sizes[0].number()
	canSpell := isLiteral && count <= 3
	if isFound && (!canSpell || g.oneIn(2)) {
		return g.indexed(p, len(sizes), known), true // circom often takes a row at an unknown index for a single value
	}
	if levels > 0 && g.oneIn(2) {
		if call, isFound := g.call(d, sizes, levels-1); isFound {
			return call, true
		}
	}
	if !canSpell {
		return "", false
	}
	elements := make([]string, count)
	for i := range elements {
		if elements[i], isFound = g.value(d, sizes[1:], levels-1); !isFound {
			return "", false
		}
	}
	return "[" + strings.Join(elements, ", ") + "]", true
}

// call returns a call of a function that does not log, and whose result has the given sizes and degree.
func (g *generator) call(d degree, sizes []size, levels int) (text string, isFound bool) {
	f, isFound := pickWhere(g, g.functions, func(f *function) bool {
		keepsDegree := d == known || d == opaque || f.degree == linear
		return keepsDegree && !f.logs && slices.Equal(f.result, sizes)
	})
	if !isFound || g.isPlain {
		return "", false
	}
	if d == quadratic {
		d = linear // a sum of two products is opaque
	}
	return g.callOf(f, d, levels), true
}

func (g *generator) callOf(f *function, d degree, levels int) string {
	args := make([]string, len(f.params))
	for i, sizes := range f.params {
		args[i], _ = g.value(d, sizes, levels) // the sizes are small literals
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}
