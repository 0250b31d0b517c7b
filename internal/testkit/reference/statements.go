package reference

import (
	"fmt"
	"slices"
)

const maxDepth = 3

func (g *generator) statements(n int) {
	for ; n > 0 && g.budget > 0; n-- {
		g.budget--
		g.statement()
	}
}

func (g *generator) statement() {
	t := among(g, g.palette...)
	switch choice := g.IntN(20); {
	case choice < 3 && g.depth < maxDepth:
		g.branch()
	case choice < 5 && g.depth < maxDepth:
		g.forLoop()
	case choice < 6 && g.depth < maxDepth && !g.mirrored:
		g.whileLoop()
	case choice < 7 && g.depth < maxDepth && !g.mirrored:
		g.indexSwitch()
	case choice < 9 && len(g.functions) > 0:
		f := among(g, g.functions...)
		for range 1 + g.IntN(2) {
			g.call(f, g.fillAll(thawed(f.params)))
		}
	case choice == 9:
		g.keep(g.choose(g.pick(boolean), g.pick(t), g.pick(t)))
	case choice == 10 && !g.mirrored:
		g.effect()
	case t.isAggregate():
		g.aggregateStatement(t)
	case t == boolean:
		g.keep(g.boolExpression())
	case t == index:
		g.keep(g.indexExpression())
	default:
		g.keep(g.feltExpression())
	}
}

// thawed returns slots that take any value.
func thawed(slots []slot) []slot {
	slots = slices.Clone(slots)
	for i := range slots {
		slots[i].frozen = true
	}
	return slots
}

func (g *generator) aggregateStatement(t typ) {
	if g.oneIn(3) {
		v := g.pick(t)
		access, partType := g.access(v)
		part := g.read(v, access, partType)
		if g.mirrored { // only @compute shares a POD with its array
			part = g.copyOf(part)
		}
		g.keep(part)
		return
	}
	v := g.fill(slot{typ: t})
	if t.isArray() && !g.mirrored && g.inStruct && g.oneIn(25) {
		g.churn(v)
	}
	access, partType := g.access(v)
	g.write(v, access, g.pick(partType))
}

// churn writes at indices that depend on the witness so often that the array is spilled.
func (g *generator) churn(v variable) {
	dims, _ := v.typ.parts()
	part, first := g.pick(v.typ.after(1)), g.pick(felt)
	leaves := map[typ]int{row: 3, grid: 6, cube: 12, flags: 2, points: 8, pointGrid: 16, counters: 6}[v.typ]
	g.keep(g.repeat(4200/leaves, first, func(_, carried variable) variable {
		i := g.op(index, "cast.toindex %s : !F", g.feltOp("umod", carried, g.feltOf(dims[0])))
		g.write(v, fmt.Sprintf("%s[%s]", v, i), part)
		return carried
	}))
}

func (g *generator) effect() {
	global, t := "@scalar", felt
	if g.oneIn(2) {
		global, t = "@row", row
	}
	switch g.IntN(9) {
	case 0, 1:
		g.keep(g.op(t, "global.read %s : %s", global, t))
	case 2, 3:
		g.line("global.write %s = %s : %s", global, g.pick(t), t)
	case 4, 5:
		g.keep(g.op(felt, "ram.load %s : !F", g.indexBelow(2)))
	case 6, 7:
		g.line("ram.store %s, %s : !F", g.indexBelow(2), g.pick(felt))
	default:
		g.line("bool.assert %s", g.compare("ne", g.feltBelow(5), g.feltOf(3)))
	}
}

// costly adds enough work that later calls of the function share its code.
func (g *generator) costly() {
	step := g.pick(felt)
	g.keep(g.repeat(100, step, func(_, carried variable) variable { return g.feltOp("add", carried, step) }))
}

func (g *generator) call(f function, args []variable) {
	results := g.nameAll(f.results)
	g.line("%s = function.call @%s(%s) : (%s) -> (%s)",
		names(results), f.name, names(args), types(f.params), types(f.results))
	for _, v := range results {
		if f.copyResults {
			v = g.copyOf(v)
		}
		g.keep(v)
	}
}

// recurse calls f from within itself, at most twice over.
func (g *generator) recurse(f function, counter variable) {
	left := g.feltOp("umod", counter, g.feltOf(3))
	g.ifElse(g.compare("ne", left, g.feltOf(0)), func() {
		g.statements(1)
		g.call(f, append([]variable{g.feltOp("sub", left, g.feltOf(1))}, g.fillAll(thawed(f.params[1:]))...))
	}, func() {})
}

// region writes a body that sees args, starts with prologue, and returns values for slots.
func (g *generator) region(args []variable, slots []slot, prologue func(), terminate func([]variable)) {
	outer := len(g.scope)
	g.depth++
	g.keep(args...)
	prologue()
	g.statements(g.IntN(5))
	terminate(g.results(slots, outer))
	g.depth--
	g.scope = g.scope[:outer]
}

func (g *generator) yield(vs []variable) { g.line("scf.yield %s", typed(vs)) }

func (g *generator) ifElse(cond variable, then, otherwise func()) {
	slots := g.slots(true)
	results := g.nameAll(slots)
	g.line("%s = scf.if %s -> (%s) {", names(results), cond, types(slots))
	g.region(nil, slots, then, g.yield)
	g.line("} else {")
	g.region(nil, slots, otherwise, g.yield)
	g.line("}")
	g.keep(results...)
}

// branch gives each arm a constraint that holds only if that arm is taken.
func (g *generator) branch() {
	cond := g.pick(boolean)
	expect := func(n int) func() {
		return func() {
			if g.mirrored && g.inStruct {
				g.constrainLine("constrain.eq %s, %s : !F, !F",
					g.op(felt, "cast.tofelt %s : i1, !F", cond), g.feltOf(n))
			}
		}
	}
	g.ifElse(cond, expect(1), expect(0))
}

func (g *generator) indexSwitch() {
	slots := g.slots(true)
	results := g.nameAll(slots)
	g.line("%s = scf.index_switch %s -> %s", names(results), g.indexBelow(4), types(slots))
	for _, label := range []string{"case 2", "case 0", "default"}[g.IntN(2):] {
		g.line("%s {", label)
		g.region(nil, slots, func() {}, g.yield)
		g.line("}")
	}
	g.keep(results...)
}

// loopSlots leaves out components, which a loop on the witness cannot pass on.
func (g *generator) loopSlots() []slot {
	return slices.DeleteFunc(g.slots(true), func(s slot) bool { return s.typ == child })
}

func initializers(args, first []variable) string {
	return list(args, func(v variable) string { return v.name + " = " + first[slices.Index(args, v)].name })
}

func (g *generator) forLoop() {
	slots := g.loopSlots()
	lower, upper, step := g.indexOf(0), g.indexOf(g.IntN(3)), g.indexOf(1)
	if !g.mirrored {
		upper = g.indexBelow(4)
		if g.oneIn(4) {
			lower, step = g.indexBelow(2), g.op(index, "arith.addi %s, %s : index", g.indexBelow(2), step)
		}
	}
	i, args, results := g.name(slot{typ: index}), g.nameAll(slots), g.nameAll(slots)
	g.line("%s = scf.for %s = %s to %s step %s iter_args(%s) -> (%s) {",
		names(results), i, lower, upper, step, initializers(args, g.fillAll(slots)), types(slots))
	g.region(append(args, i), slots, func() {}, g.yield)
	g.line("}")
	g.keep(results...)
}

// whileLoop carries a countdown after its other values, and may end sooner.
func (g *generator) whileLoop() {
	before, after := g.loopSlots(), g.loopSlots()
	if g.oneIn(2) {
		after = before
	}
	countdown := slot{typ: felt}
	args, passed := g.nameAll(append(slices.Clone(before), countdown)), g.nameAll(append(slices.Clone(after),
		countdown))
	results, first := g.nameAll(slotsOf(passed)), append(g.fillAll(before), g.feltOf(2))
	if g.oneIn(2) {
		first[len(before)] = g.feltBelow(4)
	}
	g.line("%s = scf.while (%s) : (%s) -> (%s) {",
		names(results), initializers(args, first), types(slotsOf(args)), types(slotsOf(passed)))
	g.region(args, after, func() {}, func(vs []variable) {
		left := args[len(before)]
		more := g.compare("ne", left, g.feltOf(0))
		if g.oneIn(2) {
			more = g.op(boolean, "bool.and %s, %s", more, g.pick(boolean))
		}
		g.line("scf.condition(%s) %s", more, typed(append(vs, left)))
	})
	g.line("} do {")
	g.line("^bb0(%s):", declarations(passed))
	g.region(passed, before, func() {}, func(vs []variable) {
		g.yield(append(vs, g.feltOp("sub", passed[len(after)], g.feltOf(1))))
	})
	g.line("}")
	g.keep(results...)
}
