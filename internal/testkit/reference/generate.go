package reference

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
)

// A Mode says what a generated program is for.
type Mode uint8

// The modes.
const (
	// ComputeOnly programs use all that @compute may, and have no constraints. Some inputs stop them.
	ComputeOnly Mode = iota
	// Mirrored programs repeat their computation in @constrain and equate it with the outputs. They
	// accept every input.
	Mirrored
)

// A Program is a generated module. Its @Main takes two felts and an array of three. They are public,
// so that the public values determine the outputs and an optimizer may leave none of them free.
type Program struct {
	Text string
	Settings
	Inputs [][]*big.Int // some choices for the five leaves
}

// BN254 returns the prime of that curve's scalar field.
func BN254() *big.Int {
	p, _ := new(big.Int).SetString("21888242871839275222246405745257275088548364400416034343698204186575808495617", 10)
	return p
}

type generator struct {
	*rand.Rand
	Settings
	mirrored bool
	palette  []typ

	// A line goes to both texts, unless only one side of a struct has it.
	compute, constrain strings.Builder
	scope              []variable
	functions          []function
	count              int // of names so far
	budget, depth      int // statements left in this function, and open regions
	inStruct, hasChild bool
}

type function struct {
	name            string
	params, results []slot
	// Whether a result is still the caller's storage is not defined if the function may write to an
	// argument, or recurses. Its callers copy what they get.
	copyResults bool
}

const nonNative = "function.allow_non_native_field_ops"

// Generate returns the program of a seed.
func Generate(seed uint64, mode Mode) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(mode))), mirrored: mode == Mirrored}
	g.Prime, g.Circom = BN254(), g.oneIn(2)
	fieldName, attrs := "bn128", "llzk.lang"
	if g.Circom {
		attrs += ` = "circom"`
	}
	if g.oneIn(3) {
		g.Prime, fieldName = big.NewInt(101), "tiny"
		attrs += `, llzk.fields = [#felt.field<"tiny", 101>]`
	}
	// A few types, so that values of one type meet often.
	aggregates := []typ{row, row, grid, cube, flags, point, points, points, pointGrid, nest}
	g.palette = []typ{felt, boolean}
	if !g.mirrored {
		aggregates, g.palette = append(aggregates, counter, counters), append(g.palette, index)
	}
	for range 2 {
		t := among(g, aggregates...)
		g.palette = append(g.palette, t, t)
		if dims, _ := t.parts(); dims != nil {
			g.palette = append(g.palette, t.after(1))
		}
	}

	var module strings.Builder
	fmt.Fprintf(&module, "!F = !felt.type<%q>\nmodule attributes {%s, llzk.main = !struct.type<@Main>} {\n",
		fieldName, attrs)
	module.WriteString("global.def @scalar : !F = 5\nglobal.def @row : " + string(row) + " = [7, 0, 9]\n")
	for range g.IntN(4) {
		module.WriteString(g.function())
	}
	if g.oneIn(3) {
		module.WriteString(g.structure("Child"))
		g.hasChild = true
	}
	module.WriteString(g.structure("Main") + "}\n")

	program := Program{Text: module.String(), Settings: g.Settings}
	for range 6 {
		program.Inputs = append(program.Inputs, []*big.Int{g.number(), g.number(), g.number(), g.number(), g.number()})
	}
	return program
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func among[T any](g interface{ IntN(int) int }, choices ...T) T { return choices[g.IntN(len(choices))] }

// number returns a felt that is most often small or near an edge.
func (g *generator) number() *big.Int {
	n := big.NewInt(g.Int64N(7))
	switch g.IntN(8) {
	case 0:
		n.Neg(n)
	case 1:
		n.Add(n, new(big.Int).Rsh(g.Prime, 1)).Sub(n, big.NewInt(3))
	case 2:
		n.Sub(powerOfTwo(among(g, 8, 62, 63, 64, 253)), n)
	case 3:
		n.Exp(big.NewInt(g.Int64()), big.NewInt(5), nil)
	}
	return mod(n, g.Prime)
}

func (g *generator) line(format string, args ...any) {
	text := strings.Repeat("  ", g.depth+1) + fmt.Sprintf(format, args...) + "\n"
	g.compute.WriteString(text)
	g.constrain.WriteString(text)
}

func (g *generator) computeLine(format string, args ...any) {
	fmt.Fprintf(&g.compute, format+"\n", args...)
}

func (g *generator) constrainLine(format string, args ...any) {
	fmt.Fprintf(&g.constrain, format+"\n", args...)
}

func (g *generator) name(s slot) variable {
	g.count++
	return variable{s, fmt.Sprintf("%%v%d", g.count)}
}

func (g *generator) nameAll(slots []slot) (vs []variable) {
	for _, s := range slots {
		vs = append(vs, g.name(s))
	}
	return vs
}

// op writes an op with one result, which is not yet in scope.
func (g *generator) op(t typ, format string, args ...any) variable {
	v := g.name(slot{typ: t})
	g.line("%s = %s", v, fmt.Sprintf(format, args...))
	return v
}

func (g *generator) keep(vs ...variable) { g.scope = append(g.scope, vs...) }

// begin starts the body of a function.
func (g *generator) begin(params []variable, budget int) {
	g.compute.Reset()
	g.constrain.Reset()
	g.scope, g.budget = nil, budget
	if g.mirrored {
		g.budget /= 2
	}
	g.keep(params...)
}

// slots returns a felt, for a checksum, and some more.
func (g *generator) slots(mayBeFrozen bool) []slot {
	slots := []slot{{typ: felt}}
	for range g.IntN(4) {
		slots = append(slots, slot{among(g, g.palette...), mayBeFrozen && g.oneIn(3)})
	}
	return slots
}

func (g *generator) function() string {
	f := function{name: fmt.Sprintf("f%d", len(g.functions)), params: g.slots(false), results: g.slots(true)}
	f.copyResults = !g.mirrored && g.oneIn(2)
	for i := range f.params {
		f.params[i].frozen = !f.copyResults
	}
	params := g.nameAll(f.params)
	g.inStruct = false
	g.begin(params, 2+g.IntN(8))
	if g.oneIn(2) {
		g.costly()
	}
	if f.copyResults && g.oneIn(2) {
		g.recurse(f, params[0])
	}
	g.statements(g.budget)
	g.line("function.return %s", typed(g.results(f.results, 0)))
	g.functions = append(g.functions, f)
	attrs := nonNative
	if !g.mirrored {
		attrs += ", function.allow_witness"
	}
	return fmt.Sprintf("function.def @%s(%s) -> (%s) attributes {%s} {\n%s}\n",
		f.name, declarations(params), types(f.results), attrs, &g.compute)
}

func (g *generator) structure(name string) string {
	params := g.nameAll([]slot{{typ: felt}, {typ: felt}, {row, g.mirrored}})
	self, members := "!struct.type<@"+name+">", ""
	g.inStruct = true
	g.begin(params, 4+g.IntN(20))
	if g.hasChild && !g.mirrored {
		g.palette = append(g.palette, child)
	}
	g.statements(g.budget / 2)
	if g.hasChild {
		members = "struct.member @child : " + string(child) + "\n"
		g.childMember(self)
	}
	g.statements(g.budget)
	for i, v := range g.results([]slot{{typ: felt}, {row, true}}, 0) {
		members += fmt.Sprintf("struct.member @out%d : %s {llzk.pub, signal}\n", i, v.typ)
		g.computeLine("struct.writem %%self[@out%d] = %s : %s, %s", i, v, self, v.typ)
		g.constrainLine("%%out%d = struct.readm %%self[@out%d] : %s, %s", i, i, self, v.typ)
		equation := fmt.Sprintf("constrain.eq %%out%d, %s : %s, %[3]s", i, v, v.typ)
		if g.oneIn(3) {
			equation = fmt.Sprintf("scf.if %s {\n%s\n} else {\n%[2]s\n}", g.pick(boolean), equation)
		}
		g.constrainLine("%s", equation)
	}
	if !g.mirrored {
		g.constrain.Reset()
	}
	inputs := declarations(params)
	if name == "Main" {
		inputs = list(params, func(v variable) string { return declarations([]variable{v}) + " {llzk.pub}" })
	}
	return fmt.Sprintf(`struct.def @%s {
%sfunction.def @compute(%s) -> %s attributes {%s} {
%%self = struct.new : %[4]s
%[6]sfunction.return %%self : %[4]s
}
function.def @constrain(%%self: %[4]s, %[3]s) attributes {%[5]s} {
%[7]sfunction.return
}
}
`, name, members, inputs, self, nonNative, &g.compute, &g.constrain)
}

const childSignature = "!F, !F, " + row

func (g *generator) childArguments() string {
	return names([]variable{g.pick(felt), g.pick(felt), g.pick(row)})
}

func (g *generator) childMember(self string) {
	var v variable
	if g.mirrored {
		args := g.childArguments()
		v = g.name(slot{typ: child})
		g.computeLine("%s = function.call @Child::@compute(%s) : (%s) -> %s", v, args, childSignature, child)
		g.constrainLine("%s = struct.readm %%self[@child] : %s, %s", v, self, child)
		g.constrainLine("function.call @Child::@constrain(%s, %s) : (%s, %s) -> ()", v, args, child, childSignature)
	} else {
		v = g.pick(child)
	}
	g.computeLine("struct.writem %%self[@child] = %s : %s, %s", v, self, child)
	out := g.op(row, "struct.readm %s[@out1] : %s, %s", v, child, row)
	out.frozen = true
	g.keep(v, out)
}
