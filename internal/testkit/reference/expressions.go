package reference

import (
	"fmt"
	"math"
)

// pick returns a value of type t, which may be frozen.
func (g *generator) pick(t typ) variable { return g.fill(slot{t, true}) }

// fill returns a value for s: most often one in scope, and of those rather a recent one.
func (g *generator) fill(s slot) variable {
	var candidates []variable
	for _, v := range g.scope {
		if v.typ == s.typ && (s.frozen || !v.frozen || !v.typ.isAggregate()) {
			candidates = append(candidates, v)
		}
	}
	if n := len(candidates); n > 0 && !g.oneIn(8) {
		return candidates[max(g.IntN(n), g.IntN(n))]
	}
	v := g.fresh(s.typ)
	g.keep(v)
	return v
}

func (g *generator) fillAll(slots []slot) (vs []variable) {
	for _, s := range slots {
		vs = append(vs, g.fill(s))
	}
	return vs
}

func (g *generator) feltOf(n int) variable  { return g.op(felt, "felt.const %d : !F", n) }
func (g *generator) indexOf(n int) variable { return g.op(index, "arith.constant %d : index", n) }

func (g *generator) feltOp(name string, a, b variable) variable {
	return g.op(felt, "felt.%s %s, %s : !F, !F", name, a, b)
}

func (g *generator) compare(predicate string, a, b variable) variable {
	return g.op(boolean, "bool.cmp %s(%s, %s) : !F, !F", predicate, a, b)
}

func (g *generator) choose(cond, a, b variable) variable {
	v := g.op(a.typ, "arith.select %s, %s, %s : %s", cond, a, b, a.typ)
	v.frozen = a.frozen || b.frozen
	return v
}

// feltBelow returns a felt in [0, n).
func (g *generator) feltBelow(n int) variable { return g.feltOp("umod", g.pick(felt), g.feltOf(n)) }

// indexBelow returns an index in [0, n).
func (g *generator) indexBelow(n int) variable {
	switch {
	case g.oneIn(3):
		return g.indexOf(g.IntN(n))
	case !g.mirrored && g.oneIn(3):
		return g.op(index, "arith.remui %s, %s : index", g.pick(index), g.indexOf(n))
	case g.mirrored && g.oneIn(2): // far fewer rows than a remainder
		return g.op(index, "cast.toindex %s : !F", g.choose(g.pick(boolean), g.feltOf(g.IntN(n)), g.feltOf(g.IntN(n))))
	}
	return g.op(index, "cast.toindex %s : !F", g.feltBelow(n))
}

// risky reports whether to leave out a precaution, so that some inputs stop the program.
func (g *generator) risky() bool { return !g.mirrored && g.oneIn(40) }

func (g *generator) fresh(t typ) variable {
	dims, parts := t.parts()
	switch {
	case t == felt:
		return g.op(felt, "felt.const %s : !F", g.number())
	case t == index && g.oneIn(4):
		return g.indexOf(among(g, -1, -3, math.MaxInt, math.MinInt, math.MaxInt/2+1))
	case t == index:
		return g.indexBelow(5)
	case t == boolean && g.oneIn(10):
		return g.op(boolean, "arith.constant %t", g.oneIn(2))
	case t == boolean && g.oneIn(2):
		return g.compare("eq", g.feltBelow(2), g.feltOf(0))
	case t == boolean:
		return g.compare(among(g, "eq", "ne", "lt", "le", "gt", "ge"), g.pick(felt), g.pick(felt))
	case t == child:
		return g.op(t, "function.call @Child::@compute(%s) : (%s) -> %s", g.childArguments(), childSignature, t)
	case !g.mirrored && g.oneIn(5):
		return g.op(t, "llzk.nondet : %s", t)
	case t.isPod():
		return g.op(t, "pod.new {@r0 = %s, @r1 = %s} : %s", g.pick(parts[0]), g.pick(parts[1]), t)
	}
	count := 1
	for _, size := range dims {
		count *= size
	}
	elements := make([]variable, count)
	for i := range elements {
		elements[i] = g.pick(parts[0])
	}
	return g.op(t, "array.new %s : %s", names(elements), t)
}

func (g *generator) feltExpression() variable {
	a, b := g.pick(felt), g.pick(felt)
	name := among(g, "add", "sub", "mul", "mul", "div", "pow", "uintdiv", "umod", "shl", "shr", "bit_and", "bit_or",
		"bit_xor",
		"neg", "bit_not", "inv", "sintdiv", "smod")
	switch name {
	case "neg", "bit_not":
		return g.op(felt, "felt.%s %s : !F", name, a)
	case "inv":
		return g.op(felt, "felt.inv %s : !F", g.nonzero(a))
	case "sintdiv", "smod", "div", "uintdiv", "umod":
		if g.mirrored && name[0] == 's' {
			name = "div"
		}
		b = g.nonzero(b)
	case "shl", "shr", "pow":
		if g.mirrored || g.oneIn(2) {
			b = g.feltOf(among(g, 0, 1, 2, 5, 64, 253, 254))
		}
	}
	if v := g.feltOp(name, a, b); name != "shr" || g.oneIn(2) {
		return v
	}
	return g.feltOp("bit_and", g.feltOp("shr", a, b), g.feltOf(1))
}

func (g *generator) nonzero(v variable) variable {
	if g.risky() {
		return v
	}
	return g.choose(g.compare("eq", v, g.feltOf(0)), g.feltOf(3), v)
}

func (g *generator) boolExpression() variable {
	switch g.IntN(5) {
	case 0:
		return g.op(boolean, "bool.%s %s, %s", among(g, "and", "or", "xor"), g.pick(boolean), g.pick(boolean))
	case 1:
		return g.op(boolean, "bool.not %s", g.pick(boolean))
	case 2:
		if t := among(g, index, boolean); !g.mirrored {
			predicate := among(g, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
			return g.op(boolean, "arith.cmpi %s, %s, %s : %s", predicate, g.pick(t), g.pick(t), t)
		}
	}
	return g.fresh(boolean)
}

func (g *generator) indexExpression() variable {
	if g.oneIn(4) {
		overflow := among(g, "sat", "wrap", "trunc")
		if g.risky() {
			overflow = "assert"
		}
		return g.op(index, "cast.toindex %s %s : !F", overflow, g.pick(felt))
	}
	a, b := g.pick(index), g.pick(index)
	name := among(g, "addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui")
	if g.oneIn(2) {
		name = among(g, "divui", "divsi", "remui", "remsi", "ceildivui", "ceildivsi", "floordivsi", "shli", "shrui",
			"shrsi")
		if !g.risky() {
			b = g.op(index, "arith.addi %s, %s : index", g.indexBelow(4), g.indexOf(1))
		}
	}
	return g.op(index, "arith.%s %s, %s : index", name, a, b)
}

// access spells a part of an aggregate, as in "%v[%i, %j]", and returns its type.
func (g *generator) access(v variable) (string, typ) {
	dims, parts := v.typ.parts()
	if v.typ.isPod() {
		r := g.IntN(len(parts))
		return fmt.Sprintf("%s[@r%d]", v, r), parts[r]
	}
	var indices []variable
	for _, size := range dims[:1+g.IntN(len(dims))] {
		if g.risky() {
			indices = append(indices, g.indexBelow(size+1))
		} else {
			indices = append(indices, g.indexBelow(size))
		}
	}
	return fmt.Sprintf("%s[%s]", v, names(indices)), v.typ.after(len(indices))
}

func (g *generator) read(v variable, access string, t typ) variable {
	switch {
	case v.typ.isPod():
		return g.op(t, "pod.read %s : %s, %s", access, v.typ, t)
	case t.isArray():
		return g.op(t, "array.extract %s : %s", access, v.typ)
	}
	element := g.op(t, "array.read %s : %s, %s", access, v.typ, t)
	element.frozen = v.frozen
	return element
}

func (g *generator) write(v variable, access string, part variable) {
	name := "array.write"
	if v.typ.isPod() {
		name = "pod.write"
	} else if part.typ.isArray() {
		name = "array.insert"
	}
	g.line("%s %s = %s : %s, %s", name, access, part, v.typ, part.typ)
}

func (g *generator) copyOf(v variable) variable {
	if !v.typ.isAggregate() {
		return v
	}
	box := "!pod.type<[@r: " + v.typ + "]>"
	return g.op(v.typ, "pod.read %s[@r] : %s, %s", g.op(box, "pod.new {@r = %s} : %s", v, box), box, v.typ)
}

// results fills slots. The first is a checksum of the scope from a position on, so that a wrong
// value anywhere shows in the outputs.
func (g *generator) results(slots []slot, from int) []variable {
	rest := g.fillAll(slots[1:])
	sum, weight := g.pick(felt), g.feltOf(3)
	for _, v := range g.scope[from:] {
		// What is left out is dead code for the slicer.
		if !g.oneIn(6) {
			sum = g.absorb(sum, weight, v)
		}
	}
	return append([]variable{sum}, rest...)
}

func (g *generator) absorb(sum, weight, v variable) variable {
	dims, parts := v.typ.parts()
	switch {
	case v.typ == child:
		return g.absorb(sum, weight, g.op(felt, "struct.readm %s[@out0] : %s, !F", v, child))
	case v.typ.isPod():
		for r, t := range parts {
			sum = g.absorb(sum, weight, g.read(v, fmt.Sprintf("%s[@r%d]", v, r), t))
		}
		return sum
	case v.typ.isArray():
		return g.repeat(dims[0], sum, func(i, sum variable) variable {
			return g.absorb(sum, weight, g.read(v, fmt.Sprintf("%s[%s]", v, i), v.typ.after(1)))
		})
	case v.typ == index:
		v = g.op(felt, "cast.tofelt %s %s : index, !F", among(g, "wrap", "wrap", "sat", "trunc"), v)
	case v.typ == boolean:
		v = g.op(felt, "cast.tofelt %s : i1, !F", v)
	}
	return g.feltOp("add", g.feltOp("mul", sum, weight), v)
}

// repeat writes a loop of fixed length that carries one felt.
func (g *generator) repeat(rounds int, first variable, body func(i, carried variable) variable) variable {
	i, carried, scope := g.name(slot{typ: index}), g.name(first.slot), len(g.scope)
	result := g.op(felt, "scf.for %s = %s to %s step %s iter_args(%s = %s) -> (!F) {",
		i, g.indexOf(0), g.indexOf(rounds), g.indexOf(1), carried, first)
	g.line("scf.yield %s : !F }", body(i, carried))
	g.scope = g.scope[:scope]
	return result
}
