package reference

import (
	"fmt"
	"slices"
)

// tinyStatement writes a constraint, perhaps in a branch, or adds a value to the scope.
func (g *tinyGenerator) tinyStatement() {
	outer := g.fuel
	g.fuel = g.IntN(3)
	switch choice := g.IntN(8); {
	case choice < 2:
		g.note(unusedValue)
		g.keep(g.expression(among(g, felt, felt, boolean, felts(2))))
	case choice < 3 && g.oneIn(2):
		g.note(unusedValue)
		g.line("bool.assert %s", g.expression(boolean))
	case choice < 3:
		g.note(unusedValue)
		g.inBranch(func() { g.readPart(g.modified(felts(0))) })
	case choice < 6:
		g.note(guardedConstraint)
		g.inBranch(g.constraint)
	default:
		g.constraint()
	}
	g.fuel = outer
}

// inBranch writes body into one arm of an scf.if, or into both.
func (g *tinyGenerator) inBranch(body func()) {
	g.line("scf.if %s {", g.condition(boolean))
	arms := among(g, "then", "else", "both")
	if arms != "else" {
		g.arm(body)
	}
	g.line("} else {")
	if arms != "then" {
		g.arm(body)
	}
	g.line("}")
}

func (g *tinyGenerator) equate(a, b variable) {
	g.line("constrain.eq %s, %s : %s, %s", a, b, a.typ, b.typ)
}

// constraint writes one that most assignments meet, so that a program still has something to prove.
func (g *tinyGenerator) constraint() {
	switch choice := g.IntN(8); {
	case choice < 3:
		v := g.expression(among(g, felt, felt, boolean, felts(0), felts(1), felts(2)))
		g.equate(v, v)
	case choice < 5:
		v := g.expression(felt)
		g.equate(g.compare("ne", v, g.feltOf(g.IntN(g.prime()))), g.truthOf(true))
	case choice < 6:
		in := g.operands(felts(3), felt)
		g.line("constrain.in %s, %s : %s, !F", in[0], in[1], in[0].typ)
	case choice < 7 && g.depth < maxDepth:
		g.inBranch(g.constraint)
	default:
		in := g.operands(felt, felt)
		g.equate(in[0], in[1])
	}
}

// arrayType returns a type of array to read a felt from. Every read of an empty array fails, so those
// are mostly made in branches.
func (g *tinyGenerator) arrayType() typ {
	if g.oneIn(50) || g.arms > 0 && g.oneIn(4) {
		return felts(0)
	}
	return felts(among(g, 1, 1, 2, 2, 3))
}

func (g *tinyGenerator) newAggregate(t typ) variable {
	if t == box {
		in := g.operands(felt, felt)
		return g.op(t, "pod.new {@r0 = %s, @r1 = %s} : %s", in[0], in[1], t)
	}
	count, _ := t.split()
	if t == square {
		count = 4
	}
	return g.op(t, "array.new %s : %s", names(g.operands(slices.Repeat([]typ{felt}, count)...)), t)
}

// modified returns a new aggregate after some writes to it.
func (g *tinyGenerator) modified(t typ) variable {
	fuel := g.fuel
	g.fuel = g.IntN(fuel + 1)
	aggregate := g.newAggregate(t)
	for range g.IntN(3) {
		g.fuel = g.IntN(fuel + 1)
		target := aggregate
		if g.oneIn(6) {
			a, b := g.eitherOrder(aggregate, g.newAggregate(t))
			target = g.choose(g.condition(boolean), a, b)
		}
		if g.oneIn(3) {
			g.note(writeInBranch)
			g.inBranch(func() { g.writePart(target) })
		} else {
			g.writePart(target)
		}
	}
	return aggregate
}

// tinyAccess spells a part of an aggregate, as in "%v[%i]", and returns its type. It notes byWire if
// the index is no constant.
func (g *tinyGenerator) tinyAccess(aggregate variable, byWire Feature) (string, typ) {
	if aggregate.typ == box {
		return fmt.Sprintf("%s[@r%d]", aggregate, g.IntN(2)), felt
	}
	length, part := aggregate.typ.split()
	switch length {
	case 0:
		g.note(emptyArray)
	case 1:
		g.note(singletonArray)
	}
	if length > 0 && g.oneIn(3) {
		return fmt.Sprintf("%s[%s]", aggregate, g.indexOf(g.IntN(length))), part
	}
	g.note(byWire)
	at := g.condition(index)
	if g.arms == 0 && !g.oneIn(4) {
		// Outside branches, an index that folds to a constant out of bounds gets the program refused.
		at = g.convert(g.feltOp("add", g.convert(at, felt), g.plainFelt()), index)
	}
	if g.oneIn(5) {
		// The result may leave [0, p), where a careless compiler would wrap around.
		name, offset := "subi", among(g, 1, 2, g.prime()-1)
		if length > 1 && g.oneIn(2) {
			name, offset = "addi", 1
		}
		at = g.op(index, "arith.%s %s, %s : index", name, at, g.indexOf(offset))
	}
	return fmt.Sprintf("%s[%s]", aggregate, at), part
}

func (g *tinyGenerator) readPart(aggregate variable) variable {
	access, part := g.tinyAccess(aggregate, readByWire)
	return g.read(aggregate, access, part)
}

func (g *tinyGenerator) writePart(aggregate variable) {
	access, part := g.tinyAccess(aggregate, writeByWire)
	g.write(aggregate, access, g.expression(part))
}

// componentOf returns an element of an array of components.
func (g *tinyGenerator) componentOf(array variable) variable {
	access, part := g.tinyAccess(array, componentByWire)
	return g.read(array, access, part)
}

// componentOutput returns the member @out of a subcomponent.
func (g *tinyGenerator) componentOutput() variable {
	component := among(g, g.components...)
	if component.typ.isArray() {
		length, _ := component.typ.split()
		if length == 0 && !g.oneIn(20) {
			return g.plainFelt()
		}
		component = g.componentOf(component)
	}
	return g.op(felt, "struct.readm %s[@out] : %s, !F", component, component.typ)
}
