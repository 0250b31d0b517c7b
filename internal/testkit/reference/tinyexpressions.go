package reference

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func arrayOf(length int, element typ) typ {
	return typ(fmt.Sprintf("!array.type<%d x %s>", length, element))
}

func felts(length int) typ { return arrayOf(length, felt) }

const (
	square typ = "!array.type<2,2 x !F>"
	box    typ = "!pod.type<[@r0: !F, @r1: !F]>"
)

// split returns the length of an array's first dimension, and the type of what it holds. The length
// of the type sized is not known, and given as -1.
func (t typ) split() (length int, part typ) {
	switch t {
	case square:
		return 2, felts(2)
	case sized:
		return -1, felt
	}
	dimension, element, _ := strings.Cut(strings.TrimPrefix(string(t), "!array.type<"), " x ")
	length, _ = strconv.Atoi(dimension) // arrayOf wrote it
	return length, typ(strings.TrimSuffix(element, ">"))
}

func (g *tinyGenerator) prime() int { return int(g.Prime.Int64()) }

func (g *tinyGenerator) truthOf(holds bool) variable {
	return g.op(boolean, "arith.constant %t", holds)
}

// operands returns an expression for each type. They are made in a random order, since the first to be
// made tends to use up the fuel.
func (g *tinyGenerator) operands(types ...typ) []variable {
	values := make([]variable, len(types))
	for _, i := range g.Perm(len(types)) {
		values[i] = g.expression(types[i])
	}
	return values
}

func (g *tinyGenerator) eitherOrder(a, b variable) (variable, variable) {
	if g.oneIn(2) {
		return b, a
	}
	return a, b
}

// expression returns a value of type t. An index that it returns is in [0, p), because llzkc refuses
// most ops on indices of a wider range.
func (g *tinyGenerator) expression(t typ) variable {
	if g.fuel <= 0 {
		return g.leaf(t)
	}
	g.fuel--
	switch choice := g.IntN(12); {
	case choice < 2:
		return g.selection(t)
	case choice < 4:
		return g.conditional(t)
	case choice < 5 && t == felt:
		return g.loop()
	case choice < 7 && len(g.helpers) > 0 && (t == felt || t == boolean):
		return g.convert(g.callHelper(), t)
	case t == felt:
		return g.tinyFelt()
	case t == boolean:
		return g.tinyBool()
	case t == index:
		return g.convert(g.expression(felt), index)
	case t == felts(2) && g.oneIn(2):
		return g.readPart(g.expression(square))
	}
	return g.modified(t)
}

// convert makes a felt of a scalar, or a scalar of a felt.
func (g *tinyGenerator) convert(v variable, to typ) variable {
	switch {
	case v.typ == to:
		return v
	case to == felt:
		return g.op(felt, "cast.tofelt %s : %s, !F", v, v.typ)
	case to == index:
		return g.op(index, "cast.toindex %s : !F", v)
	}
	return g.compare(among(g, "eq", "ne", "lt", "ge"), v, g.feltOf(1+g.IntN(2)))
}

// inScope returns a value from the scope, if there is one of a type that is wanted.
func (g *tinyGenerator) inScope(wanted func(typ) bool) (v variable, ok bool) {
	candidates := slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return !wanted(v.typ) })
	if len(candidates) == 0 {
		return variable{}, false
	}
	return among(g, candidates...), true
}

// leaf returns a value of type t without using fuel.
func (g *tinyGenerator) leaf(t typ) variable {
	v, ok := g.inScope(func(other typ) bool { return other == t })
	switch {
	case t == felt && g.oneIn(4):
		return g.fallible()
	case t == felt && len(g.components) > 0 && g.oneIn(2):
		return g.componentOutput()
	case t == felt:
		return g.plainFelt()
	case ok && !g.oneIn(4):
		return v
	case t == boolean || t == index:
		return g.convert(g.leaf(felt), t)
	}
	return g.newAggregate(t)
}

// plainFelt returns a felt that comes from the scope, or else a constant.
func (g *tinyGenerator) plainFelt() variable {
	v, ok := g.inScope(func(t typ) bool { return t == felt || t == boolean || t == index || t == felts(1) })
	switch {
	case !ok || g.oneIn(12):
		return g.feltOf(g.IntN(g.prime()))
	case v.typ.isArray():
		return g.read(v, fmt.Sprintf("%s[%s]", v, g.indexOf(0)), felt)
	}
	return g.convert(v, felt)
}

// fallible returns the result of an op that fails for some values of the wires.
func (g *tinyGenerator) fallible() variable {
	array, ok := g.inScope(func(t typ) bool { return t == sized || t == felts(2) })
	switch {
	case ok && g.oneIn(3):
		return g.readPart(array)
	case g.arms > 0 && g.oneIn(10):
		g.note(certainFailure)
		return g.feltOp(among(g, "div", "umod"), g.feltOf(1), g.feltOf(0))
	}
	// The offset makes different ops fail for different values, so that one does not hide another.
	by := g.feltOp("add", g.plainFelt(), g.feltOf(g.IntN(g.prime())))
	g.note(division)
	name := among(g, "inv", "div", "div", "div", "div", "uintdiv", "umod", "sintdiv", "smod")
	if name == "inv" {
		return g.op(felt, "felt.inv %s : !F", by)
	}
	if g.oneIn(2) {
		return g.feltOp(name, g.feltOf(g.IntN(2)), by)
	}
	return g.feltOp(name, g.plainFelt(), by)
}

func (g *tinyGenerator) tinyFelt() variable {
	switch g.IntN(12) {
	case 0, 1:
		return g.disguisedConstant(felt)
	case 2, 3:
		return g.convert(g.expression(boolean), felt)
	case 4, 5, 6:
		return g.readPart(g.expression(g.arrayType()))
	case 7:
		return g.readPart(g.expression(box))
	case 8:
		name := among(g, "add", "mul", "pow", "shl", "shr", "bit_and", "bit_or", "umod", "uintdiv")
		return g.feltOp(name, g.expression(felt), g.feltOf(among(g, 1, 1, 2, g.prime()-1)))
	}
	in := g.operands(felt, felt)
	name := among(g, "add", "add", "sub", "mul", "mul", "div", "umod", "pow", "shr", "bit_and", "bit_xor")
	if name == "div" || name == "umod" {
		// Many expressions are a disguised 0, which would leave nothing to prove.
		in[1] = g.feltOp("add", in[1], g.plainFelt())
	}
	return g.feltOp(name, in[0], in[1])
}

func (g *tinyGenerator) predicate() string {
	return among(g, "eq", "ne", "lt", "le", "gt", "ge")
}

func (g *tinyGenerator) tinyBool() variable {
	switch g.IntN(8) {
	case 0, 1, 2, 3:
		return g.disguisedConstant(boolean)
	case 4:
		in := g.operands(boolean, boolean)
		return g.op(boolean, "bool.%s %s, %s", among(g, "and", "or", "xor"), in[0], in[1])
	case 5:
		in := g.operands(index, index)
		predicate := among(g, "eq", "ne", "slt", "uge")
		return g.op(boolean, "arith.cmpi %s, %s, %s : index", predicate, in[0], in[1])
	case 6:
		return g.op(boolean, "bool.not %s", g.expression(boolean))
	}
	in := g.operands(felt, felt)
	return g.compare(g.predicate(), in[0], in[1])
}

// disguisedConstant returns a felt or an i1 that is always the same number, though an expression flows
// into it. These are the ops that a compiler is tempted to fold away with their operands.
func (g *tinyGenerator) disguisedConstant(t typ) variable {
	if t == boolean {
		return g.disguisedTruth()
	}
	x := g.expression(felt)
	switch g.IntN(6) {
	case 0:
		g.note(sameOperands)
		return g.feltOp(among(g, "sub", "bit_xor"), x, x)
	case 1:
		return g.feltOp(among(g, "pow", "bit_and"), x, g.feltOf(0))
	case 2:
		return g.feltOp(among(g, "shl", "shr"), g.feltOf(0), x)
	}
	g.note(timesZero)
	a, b := g.eitherOrder(x, g.feltOf(0))
	return g.feltOp("mul", a, b)
}

func (g *tinyGenerator) disguisedTruth() variable {
	switch g.IntN(8) {
	case 0, 1:
		g.note(orTrue)
		a, b := g.eitherOrder(g.expression(boolean), g.truthOf(true))
		return g.op(boolean, "bool.or %s, %s", a, b)
	case 2, 3:
		g.note(andFalse)
		a, b := g.eitherOrder(g.expression(boolean), g.truthOf(false))
		return g.op(boolean, "bool.and %s, %s", a, b)
	case 4:
		g.note(sameOperands)
		x := g.expression(felt)
		return g.compare(g.predicate(), x, x)
	case 5:
		g.note(decidedComparison)
		bit := g.convert(g.expression(boolean), felt)
		least := g.feltOf(0)
		return g.compare(among(g, "lt", "ge"), bit, least)
	}
	g.note(decidedComparison)
	a, b := g.eitherOrder(g.expression(index), g.indexOf(g.prime()+g.IntN(2)))
	return g.op(boolean, "arith.cmpi %s, %s, %s : index", among(g, "eq", "ne", "slt", "uge"), a, b)
}

func (g *tinyGenerator) selection(t typ) variable {
	switch g.IntN(3) {
	case 0:
		g.note(constantSelect)
		in := g.operands(t, t)
		return g.choose(g.truthOf(g.oneIn(2)), in[0], in[1])
	case 1:
		g.note(equalSelect)
		in := g.operands(boolean, t)
		return g.choose(in[0], in[1], in[1])
	}
	in := g.operands(boolean, t, t)
	return g.choose(in[0], in[1], in[2])
}

// conditional returns the result of an scf.if or an scf.index_switch.
func (g *tinyGenerator) conditional(t typ) variable {
	yielded := func() variable { return g.expression(t) }
	var condition variable
	switch g.IntN(4) {
	case 0:
		g.note(equalArms)
		in := g.operands(boolean, t)
		condition = in[0]
		yielded = func() variable { return in[1] }
	case 1:
		condition = g.condition(among(g, boolean, index))
		g.keep(g.leaf(felt)) // from before the branch, for its arms to use
	default:
		condition = g.condition(boolean)
	}
	arm := func() {
		g.arm(func() {
			if g.depth < maxDepth && g.oneIn(8) {
				g.tinyStatement()
			}
			g.yield([]variable{yielded()})
		})
	}
	result := g.name(slot{t, true})
	if condition.typ == index {
		g.line("%s = scf.index_switch %s -> %s", result, condition, t)
		for _, label := range []string{"case 1", "case 0", "default"} {
			g.line("%s {", label)
			arm()
			g.line("}")
		}
		return result
	}
	g.line("%s = scf.if %s -> (%s) {", result, condition, t)
	arm()
	g.line("} else {")
	arm()
	g.line("}")
	return result
}

// condition returns an expression that, half of the time, leaves the fuel to the arms of its branch.
func (g *tinyGenerator) condition(t typ) variable {
	if t == boolean && g.oneIn(5) {
		g.note(knownCondition)
		g.keep(g.fallible()) // for the arm that is ruled out to use
		return g.truthOf(g.oneIn(2))
	}
	if g.oneIn(2) {
		return g.leaf(t)
	}
	return g.expression(t)
}

// arm writes an arm of a branch.
func (g *tinyGenerator) arm(body func()) {
	g.arms++
	g.nested(body)
	g.arms--
}

// nested writes the body of a region, whose values do not outlive it.
func (g *tinyGenerator) nested(body func()) {
	outer := len(g.scope)
	g.depth++
	body()
	g.depth--
	g.scope = g.scope[:outer]
}

// loop returns the result of a loop of up to two rounds, whose body need not use what it carries.
func (g *tinyGenerator) loop() variable {
	g.note(countedLoop)
	rounds := g.indexOf(g.IntN(3))
	first := g.condition(felt)
	counter, carried := g.name(slot{typ: index}), g.name(slot{typ: felt})
	result := g.op(felt, "scf.for %s = %s to %s step %s iter_args(%s = %s) -> (!F) {",
		counter, g.indexOf(0), rounds, g.indexOf(1), carried, first)
	g.nested(func() {
		g.keep(counter, carried, carried)
		if g.depth < maxDepth && g.oneIn(4) {
			g.tinyStatement()
		}
		g.yield([]variable{g.expression(felt)})
	})
	g.line("}")
	return result
}

func (g *tinyGenerator) callHelper() variable {
	h := among(g, g.helpers...)
	g.note(functionCall)
	g.noteAll(h.features)
	call := func(args []variable) variable {
		return g.op(h.result, "function.call %s(%s) : (!F, %s) -> %s", h.name, names(args), h.second, h.result)
	}
	if h.costly {
		// The first call only teaches the compiler what the function costs.
		call([]variable{g.plainFelt(), g.leaf(h.second)})
		if h.constant {
			g.note(sharedConstant)
		}
	}
	return call(g.operands(felt, h.second))
}
