package reference

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
)

// A TinyProgram is a generated module over so small a prime, and with so few wires, that all of its
// assignments can be tried. Its constraints are random, and its @compute does not try to meet them.
type TinyProgram struct {
	Text string
	Settings
	Features map[Feature]bool
}

// A Feature is something that a tiny program may contain.
type Feature string

const (
	templateInstance  Feature = "template"
	noComponents      Feature = "array of no components"
	oneComponent      Feature = "array of one component"
	twoComponents     Feature = "array of two components"
	componentByWire   Feature = "component chosen by a wire"
	ignoredArgument   Feature = "argument that a component ignores"
	derivedPair       Feature = "call of a derived pair beside a written product"
	derivedProduct    Feature = "derived product beside a written pair"
	boolInput         Feature = "i1 argument of main"
	indexInput        Feature = "index argument of main"
	privateInput      Feature = "private input"
	emptyArray        Feature = "access to an array of length 0"
	singletonArray    Feature = "access to an array of length 1"
	readByWire        Feature = "read at a wire index"
	writeByWire       Feature = "write at a wire index"
	writeInBranch     Feature = "write in a branch"
	division          Feature = "division by a wire"
	certainFailure    Feature = "op on constants that fails"
	timesZero         Feature = "x * 0"
	orTrue            Feature = "x or true"
	andFalse          Feature = "x and false"
	sameOperands      Feature = "op on one value twice"
	constantSelect    Feature = "select on a constant"
	knownCondition    Feature = "branch on a constant"
	decidedComparison Feature = "comparison that ranges decide"
	equalSelect       Feature = "select with equal arms"
	equalArms         Feature = "scf.if with equal arms"
	guardedConstraint Feature = "constraint in a branch"
	unusedValue       Feature = "value that may reach no constraint"
	functionCall      Feature = "function call"
	sharedConstant    Feature = "second call of a costly function with a constant result"
	countedLoop       Feature = "loop"
)

// Features lists all that tiny programs are meant to cover.
func Features() []Feature {
	return []Feature{
		templateInstance, noComponents, oneComponent, twoComponents, componentByWire, ignoredArgument,
		derivedPair, derivedProduct, boolInput, indexInput, privateInput, emptyArray, singletonArray,
		readByWire, writeByWire, writeInBranch, division, certainFailure, timesZero, orTrue, andFalse,
		sameOperands, constantSelect, knownCondition, decidedComparison, equalSelect, equalArms,
		guardedConstraint, unusedValue, functionCall, sharedConstant, countedLoop,
	}
}

// A tinyGenerator writes one function at a time, with the means of a generator. It builds expressions
// from the top down, so that an op which can fail tends to reach a constraint by a single route, and
// the loss of that route shows.
type tinyGenerator struct {
	*generator
	features map[Feature]bool // of the function or struct being written, and of all that it uses
	helpers  []helper
	fuel     int // how many more inner nodes the current expression may get
	arms     int // how many arms of branches are open
	// components are the members of the struct being written that are components or arrays of them.
	components []variable
}

// A helper is a free function that takes a felt and one more value.
type helper struct {
	name           string
	second, result typ
	costly         bool // enough so that later calls share its code
	constant       bool // its result is always the same number
	features       map[Feature]bool
}

// A kid is a struct that another one may hold.
type kid struct {
	path       string // as in @Kid::@Kid
	isTemplate bool   // with the one parameter @n
	params     []typ
	features   map[Feature]bool
}

// sized is the type of an array in a template whose length is the template's parameter.
const sized typ = "!array.type<@n x !F>"

// GenerateTiny returns the tiny program of a seed.
func GenerateTiny(seed uint64) TinyProgram {
	g := &tinyGenerator{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 0))}}
	// The deeper the components are nested, the more wires there are, and the smaller the prime must be.
	kids := among(g, 0, 0, 0, 0, 1, 1, 1, 2)
	primes := [][]int64{{3, 5, 5, 5, 7}, {3, 3, 3, 5}, {3}}[kids]
	g.Prime = big.NewInt(among(g, primes...))
	g.Circom = g.oneIn(4)

	var definitions strings.Builder
	for range g.IntN(3) {
		definitions.WriteString(g.helper())
	}
	var held *kid
	for i := range kids {
		next, text := g.kid(fmt.Sprintf("@Kid%d", i), held)
		definitions.WriteString(text)
		held = &next
	}
	definitions.WriteString(g.main(held))
	return TinyProgram{Text: g.module(definitions.String()), Settings: g.Settings, Features: g.features}
}

// module returns a whole module with the given functions and structs.
func (g *tinyGenerator) module(definitions string) string {
	language := "llzk.lang"
	if g.Circom {
		language += ` = "circom"`
	}
	return fmt.Sprintf(`!F = !felt.type<"tiny">
module attributes {%s, llzk.fields = [#felt.field<"tiny", %s>], llzk.main = !struct.type<@Main>} {
%s}
`, language, g.Prime, definitions)
}

func (g *tinyGenerator) note(f Feature) { g.features[f] = true }

func (g *tinyGenerator) noteAll(features map[Feature]bool) {
	for f := range features {
		g.note(f)
	}
}

// start begins a function with parameters of the given types, and returns them.
func (g *tinyGenerator) start(paramTypes []typ) (params []variable) {
	for _, t := range paramTypes {
		params = append(params, g.name(slot{t, true}))
	}
	g.begin(params, 0)
	g.features = map[Feature]bool{}
	g.components = nil
	return params
}

func (g *tinyGenerator) helper() string {
	h := helper{
		name:     fmt.Sprintf("@f%d", len(g.helpers)),
		second:   among(g, felt, felt, boolean, index, felts(1), felts(2)),
		result:   among(g, felt, felt, boolean),
		costly:   g.oneIn(2),
		constant: g.oneIn(2),
	}
	params := g.start([]typ{felt, h.second})
	if h.costly {
		// Each round counts as a step of the compiler, and costs the reference next to nothing.
		g.line("scf.for %%round = %s to %s step %s {}", g.indexOf(0), g.indexOf(110), g.indexOf(1))
	}
	if g.oneIn(5) {
		g.tinyStatement()
	}
	g.fuel = g.IntN(3)
	var result variable
	if h.constant {
		result = g.disguisedConstant(h.result)
	} else {
		result = g.expression(h.result)
	}
	g.line("function.return %s : %s", result, h.result)
	h.features = g.features
	g.helpers = append(g.helpers, h)
	return fmt.Sprintf("function.def %s(%s) -> %s attributes {%s, function.allow_constraint} {\n%s}\n",
		h.name, declarations(params), h.result, nonNative, &g.constrain)
}

func (g *tinyGenerator) kid(name string, held *kid) (kid, string) {
	k := kid{path: name, isTemplate: g.oneIn(2), params: []typ{felt, among(g, felt, boolean, index, felts(2))}}
	self := typ("!struct.type<" + name + ">")
	if k.isTemplate {
		k.path = name + "::" + name
		k.params[1] = among(g, k.params[1], sized)
		self = k.instance("@n")
	}
	params := g.start(k.params)
	if g.oneIn(3) {
		g.note(ignoredArgument)
		g.scope = g.scope[:1]
	}
	if k.isTemplate {
		g.note(templateInstance)
		n := g.op(index, "poly.read_const @n : index")
		g.keep(g.feltOp("add", g.convert(n, felt), g.plainFelt()))
	}
	text := g.tinyStruct(name, self, declarations(params), held)
	k.features = g.features
	if k.isTemplate {
		text = fmt.Sprintf("poly.template %s {\npoly.param @n : index\n%s}\n", name, text)
	}
	return k, text
}

// instance returns the type of k, for the given argument if it is a template.
func (k kid) instance(n string) typ {
	if k.isTemplate {
		return typ("!struct.type<" + k.path + "<[" + n + "]>>")
	}
	return typ("!struct.type<" + k.path + ">")
}

func (g *tinyGenerator) main(held *kid) string {
	second := among(g, felt, felt, felt, felt, felt, boolean, index, felts(1))
	params := g.start([]typ{felt, second})
	inputs := declarations(params[:1]) + " {llzk.pub}, " + declarations(params[1:])
	if g.oneIn(4) {
		g.note(privateInput)
	} else {
		inputs += " {llzk.pub}"
	}
	switch second {
	case boolean:
		g.note(boolInput)
	case index:
		g.note(indexInput)
	}
	return g.tinyStruct("@Main", "!struct.type<@Main>", inputs, held)
}

// tinyStruct finishes a struct whose constraints have been started. It has a member @out, and a member
// @held if held is not nil.
func (g *tinyGenerator) tinyStruct(name string, self typ, inputs string, held *kid) string {
	members := "struct.member @out : !F {llzk.pub}\n"
	// The value that @out is given must make no difference to the constraints.
	computing := fmt.Sprintf("%%self = struct.new : %s\n%%zero = felt.const 0 : !F\n", self)
	computing += fmt.Sprintf("struct.writem %%self[@out] = %%zero : %s, !F\n", self)
	if held != nil {
		memberType, computeHeld := g.hold(self, *held)
		members += fmt.Sprintf("struct.member @held : %s\n", memberType)
		computing += computeHeld
	}
	// A kid runs for every assignment of all that holds it, so it is kept shorter.
	size := 2
	if name == "@Main" {
		size = 4
	}
	for range g.IntN(size/2 + 1) {
		g.tinyStatement()
	}
	g.fuel = g.IntN(size + 1)
	value := g.expression(felt)
	g.equate(g.op(felt, "struct.readm %%self[@out] : %s, !F", self), value)
	constraints := g.constrain.String()

	returning := func(function, attrs, body string) string {
		return fmt.Sprintf("function.def %s(%s) -> %s attributes {%s} {\n%sfunction.return %%self : %[3]s\n}\n",
			function, inputs, self, attrs, body)
	}
	pair := func(attrs, body string) string {
		return returning("@compute", attrs, computing) + fmt.Sprintf(
			"function.def @constrain(%%self: %s, %s) attributes {%s} {\n%sfunction.return\n}\n", self, inputs, attrs, body)
	}
	// The derived side has no constraints, so that it shows if that side is taken for the written one.
	const derived = "llzk.derived"
	functions := pair(nonNative, constraints)
	switch {
	case held == nil && g.oneIn(5):
		if name != "@Main" {
			g.note(derivedPair)
		}
		functions = returning("@product", nonNative, computing+constraints) + pair(derived, "")
	case held == nil && g.oneIn(8):
		g.note(derivedProduct)
		functions += returning("@product", derived, computing)
	}
	return fmt.Sprintf("struct.def %s {\n%s%s}\n", name, members, functions)
}

// hold reads the member @held, which is one k or an array of them, and constrains what it holds. It
// returns the type of the member, and the lines of @compute that fill it.
func (g *tinyGenerator) hold(self typ, k kid) (memberType typ, computing string) {
	n := among(g, 0, 1, 1, 1, 2, 2, 2)
	instance := k.instance(fmt.Sprint(n))
	paramTypes := slices.Clone(k.params)
	if paramTypes[1] == sized {
		paramTypes[1] = felts(n)
	}
	signature := list(paramTypes, func(t typ) string { return string(t) })
	constrain := func(component variable) {
		g.noteAll(k.features)
		g.fuel = g.IntN(3)
		g.line("function.call %s::@constrain(%s, %s) : (%s, %s) -> ()",
			k.path, component, names(g.operands(paramTypes...)), instance, signature)
	}
	computing = fmt.Sprintf("%%any = llzk.nondet : %s\n", paramTypes[1])
	compute := func(result string) {
		computing += fmt.Sprintf("%s = function.call %s::@compute(%%zero, %%any) : (%s) -> %s\n",
			result, k.path, signature, instance)
	}

	if g.oneIn(3) {
		compute("%held")
		member := g.op(instance, "struct.readm %%self[@held] : %s, %s", self, instance)
		constrain(member)
		g.components = append(g.components, member)
		return instance, computing + fmt.Sprintf("struct.writem %%self[@held] = %%held : %s, %s\n", self, instance)
	}

	length := among(g, 0, 1, 1, 1, 2, 2)
	g.note([]Feature{noComponents, oneComponent, twoComponents}[length])
	memberType = arrayOf(length, instance)
	elements := []string{"%kid0", "%kid1"}[:length]
	for _, element := range elements {
		compute(element)
	}
	computing += fmt.Sprintf("%%held = array.new %s : %s\n", strings.Join(elements, ", "), memberType)
	computing += fmt.Sprintf("struct.writem %%self[@held] = %%held : %s, %s\n", self, memberType)
	member := g.op(memberType, "struct.readm %%self[@held] : %s, %s", self, memberType)
	if length > 0 && g.oneIn(4) {
		constrain(g.componentOf(member))
	} else {
		for i := range length {
			constrain(g.op(instance, "array.read %s[%s] : %s, %s", member, g.indexOf(i), memberType, instance))
		}
	}
	g.components = append(g.components, member)
	return memberType, computing
}
