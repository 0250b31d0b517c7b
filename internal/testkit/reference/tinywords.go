package reference

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
)

// The features of programs on words.
const (
	rangeCheck      Feature = "range check"
	checkInBranch   Feature = "range check in a branch"
	checkOfResult   Feature = "range check of a computed value"
	wrappingSum     Feature = "wrapping sum"
	nestedWraps     Feature = "wrapping sum of a wrapping sum"
	rotation        Feature = "rotation"
	bitFormula      Feature = "formula of three words"
	flippedWord     Feature = "mask minus a word"
	wordComparison  Feature = "comparison of words"
	wordSelection   Feature = "selection among words"
	wordTable       Feature = "table of words"
	wordFromBranch  Feature = "word that a branch yields"
	wordInMember    Feature = "word in a member"
	wordInComponent Feature = "word from a subcomponent"
	wordInFunction  Feature = "word from a function"
	circomWords     Feature = "words in circom's semantics"
)

// WordFeatures lists all that the programs of [GenerateWords] are meant to cover.
func WordFeatures() []Feature {
	return []Feature{
		rangeCheck, checkInBranch, checkOfResult, wrappingSum, nestedWraps, rotation, bitFormula, flippedWord,
		wordComparison, wordSelection, wordTable, wordFromBranch, wordInMember, wordInComponent, wordInFunction,
		circomWords,
	}
}

// A wordGenerator writes programs that compute with range-checked values, as Noir's do. Unlike a tinyGenerator it goes
// from the bottom up and keeps using the same few values, so that what a compiler learns of one matters later on.
type wordGenerator struct {
	*tinyGenerator
	width int // of a word, in bits
	// hasSpareWire is set while main may still read its member or its subcomponent. Each multiplies the assignments.
	hasSpareWire bool
	hasHelper    bool
}

// GenerateWords returns the tiny program on words of a seed. Its prime is so small that a sum of two or three words
// may pass it, which a compiler must notice.
func GenerateWords(seed uint64) TinyProgram {
	g := &wordGenerator{tinyGenerator: &tinyGenerator{generator: &generator{Rand: rand.New(rand.NewPCG(seed, 1))}}}
	g.Prime = big.NewInt(among(g, int64(11), 11, 11, 13, 13, 17))
	g.Circom = g.oneIn(4)
	g.width = among(g, 1, 2, 2, 2, 3)

	params := g.start([]typ{felt, felt})
	g.line("scf.for %%round = %s to %s step %s {}", g.indexOf(0), g.indexOf(among(g, 0, 110)), g.indexOf(1))
	g.line("function.return %s : !F", g.block(1+g.IntN(2)))
	helper := fmt.Sprintf("function.def @mix(%s) -> !F attributes {%s, function.allow_constraint} {\n%s}\n",
		declarations(params), nonNative, &g.constrain)
	g.hasHelper = true

	params = g.start([]typ{felt, felt})
	kid := g.wordStruct("@Kid", "", declarations(params), g.block(1+g.IntN(2)))

	params = g.start([]typ{felt, felt})
	for _, input := range params {
		if !g.oneIn(5) {
			g.checkRange(input, 1<<g.width)
			g.hasSpareWire = g.width < 3 // the check then ends most runs before they read it
		}
	}
	if g.Circom {
		g.note(circomWords)
	}
	result := g.block(2 + g.IntN(4))
	inputs := list(params, func(v variable) string { return declarations([]variable{v}) + " {llzk.pub}" })
	main := g.wordStruct("@Main", "struct.member @word : !F\nstruct.member @kid : !struct.type<@Kid>\n", inputs, result)
	return TinyProgram{Text: g.module(helper + kid + main), Settings: g.Settings, Features: g.features}
}

// wordStruct finishes a struct whose member @out is constrained to equal result.
func (g *wordGenerator) wordStruct(name, members, inputs string, result variable) string {
	self := "!struct.type<" + name + ">"
	g.equate(g.op(felt, "struct.readm %%self[@out] : %s, !F", self), result)
	var text strings.Builder
	fmt.Fprintf(&text, "struct.def %s {\nstruct.member @out : !F {llzk.pub}\n%s", name, members)
	fmt.Fprintf(&text, "function.def @compute(%s) -> %s {\n%%self = struct.new : %[2]s\n", inputs, self)
	fmt.Fprintf(&text, "function.return %%self : %s\n}\n", self)
	fmt.Fprintf(&text, "function.def @constrain(%%self: %s, %s) attributes {%s} {\n", self, inputs, nonNative)
	fmt.Fprintf(&text, "%sfunction.return\n}\n}\n", &g.constrain)
	return text.String()
}

// block writes some steps, and returns the value of the last.
func (g *wordGenerator) block(steps int) (last variable) {
	for range steps {
		if g.oneIn(4) || g.arms > 0 && g.oneIn(2) {
			checked := g.word()
			g.checkRange(checked, among(g, 1<<g.width, 1<<g.width, 2<<g.width, 2+g.IntN(g.prime()/2)))
		}
		last = g.step()
		g.keep(last)
	}
	return last
}

// word returns a value of the scope: half of the time the newest, so that few are computed in vain.
func (g *wordGenerator) word() variable {
	if g.oneIn(2) {
		return g.scope[len(g.scope)-1]
	}
	return among(g, g.scope...)
}

func (g *wordGenerator) checkRange(v variable, end int) {
	g.note(rangeCheck)
	if g.arms > 0 {
		g.note(checkInBranch)
	}
	if v != g.scope[0] && v != g.scope[1] {
		g.note(checkOfResult)
	}
	if g.Circom {
		g.equate(g.compare("ge", v, g.feltOf(0)), g.truthOf(true))
		end = min(end, g.prime()/2)
	}
	if end == 2 && g.oneIn(2) {
		g.equate(g.feltOp("mul", v, v), v)
		return
	}
	g.equate(g.convert(g.compare("lt", v, g.feltOf(min(end, g.prime()-1))), felt), g.feltOf(1))
}

func (g *wordGenerator) wrap(v variable) variable {
	modulus := 1 << among(g, g.width, g.width, g.width, 1, 2, 3)
	if g.oneIn(3) {
		return g.feltOp("umod", v, g.feltOf(modulus))
	}
	return g.feltOp("bit_and", v, g.feltOf(modulus-1))
}

func (g *wordGenerator) bitOp(a, b variable) variable {
	return g.feltOp(among(g, "bit_and", "bit_or", "bit_xor", "bit_xor"), a, b)
}

// step returns a new value.
func (g *wordGenerator) step() variable {
	switch choice := g.IntN(16); {
	case choice < 2:
		g.note(wrappingSum)
		sum := g.wrap(g.feltOp("add", g.word(), g.word()))
		if g.oneIn(2) {
			g.note(nestedWraps)
			sum = g.wrap(g.feltOp("add", sum, g.word()))
		}
		return sum
	case choice < 3:
		g.note(rotation)
		v, places := g.word(), g.IntN(g.width+1)
		low, high := g.feltOp("shr", v, g.feltOf(places)), g.feltOp("shl", v, g.feltOf(g.width-places))
		return g.wrap(g.feltOp(among(g, "bit_or", "bit_xor", "add"), low, high))
	case choice < 4:
		g.note(bitFormula)
		a, b, c := g.word(), g.word(), g.word()
		return g.bitOp(among(g, a, g.bitOp(a, b)), g.bitOp(c, g.bitOp(a, b)))
	case choice < 5:
		g.note(flippedWord)
		return g.bitOp(g.feltOp("sub", g.feltOf(1<<g.width-1), g.word()), g.word())
	case choice < 7:
		return g.feltOp(among(g, "add", "sub", "mul"), g.word(), among(g, g.word(), g.feltOf(g.IntN(g.prime()))))
	case choice < 8:
		name := among(g, "shr", "shl", "umod", "uintdiv", "sintdiv", "bit_or", "bit_and")
		return g.feltOp(name, g.word(), g.feltOf(1+g.IntN(4)))
	case choice < 9:
		g.note(wordComparison)
		return g.convert(g.wordCondition(), felt)
	case choice < 10:
		g.note(wordSelection)
		return g.choose(g.wordCondition(), g.word(), g.word())
	case choice < 11:
		g.note(wordTable)
		table := g.op(felts(2), "array.new %s, %s : %s", g.word(), g.word(), felts(2))
		at := g.convert(g.feltOp("bit_and", g.word(), g.feltOf(1)), index)
		return g.read(table, fmt.Sprintf("%s[%s]", table, at), felt)
	case choice < 13 && g.arms < 2:
		return g.wordBranch()
	case choice < 15 && g.hasSpareWire:
		return g.throughWire()
	case g.hasHelper:
		g.note(wordInFunction)
		call := func() variable {
			return g.op(felt, "function.call @mix(%s, %s) : (!F, !F) -> !F", g.word(), g.word())
		}
		if g.oneIn(2) { // from its second call on, a costly function is shared and not inlined
			g.keep(call())
		}
		return call()
	}
	return g.bitOp(g.word(), g.word())
}

func (g *wordGenerator) wordCondition() variable {
	return g.compare(g.predicate(), g.word(), among(g, g.word(), g.feltOf(g.IntN(1<<g.width+1))))
}

func (g *wordGenerator) wordBranch() variable {
	g.note(wordFromBranch)
	arm := func() { g.arm(func() { g.yield([]variable{g.block(1 + g.IntN(2))}) }) }
	result := g.op(felt, "scf.if %s -> (!F) {", g.wordCondition())
	arm()
	g.line("} else {")
	arm()
	g.line("}")
	return result
}

// throughWire returns a member of main or of its subcomponent, which it constrains. Sometimes it does so only in an
// arm, so that the member may hold anything after the branch.
func (g *wordGenerator) throughWire() variable {
	g.hasSpareWire = false
	if g.oneIn(2) {
		g.note(wordInMember)
		member := g.op(felt, "struct.readm %%self[@word] : !struct.type<@Main>, !F")
		g.sometimesInBranch(func() { g.equate(member, g.feltOp(among(g, "add", "sub", "mul"), g.word(), g.word())) })
		return member
	}
	g.note(wordInComponent)
	const kidType = "!struct.type<@Kid>"
	kid := g.op(kidType, "struct.readm %%self[@kid] : !struct.type<@Main>, %s", kidType)
	g.sometimesInBranch(func() {
		g.line("function.call @Kid::@constrain(%s, %s, %s) : (%s, !F, !F) -> ()", kid, g.word(), g.word(), kidType)
	})
	return g.op(felt, "struct.readm %s[@out] : %s, !F", kid, kidType)
}

func (g *wordGenerator) sometimesInBranch(body func()) {
	if !g.oneIn(3) {
		body()
		return
	}
	g.line("scf.if %s {", g.wordCondition())
	g.arm(body)
	g.line("}")
}
