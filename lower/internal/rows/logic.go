package rows

// This file computes with wires that are known to be bits.
//
// One row can choose between two bits by a third: c*(x - y) = result - y. "And", "or" and "xor" are all such choices,
// and so is SHA-2's ch(e, f, g), which a source spells with three ops, as g xor (e and (f xor g)). So before it makes
// a choice, this file looks whether the same function of earlier bits takes fewer of them. The choices that it
// bypasses keep their rows, since something else may use them. If nothing does, the optimizer drops those.

import (
	"slices"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A literal is a wire that is 0 or 1 whichever arms are taken, or 1 minus such a wire. With noWire it is the constant
// 0, or if negated the constant 1.
type literal struct {
	wire      r1cs.Wire
	isNegated bool
}

func (l literal) negated() literal { return literal{wire: l.wire, isNegated: !l.isNegated} }

// A choice is the bit "condition ? then : otherwise".
type choice struct{ condition, then, otherwise literal }

func (c choice) operands() [3]literal { return [...]literal{c.condition, c.then, c.otherwise} }

// xorOf returns the choice that is a xor b, for a < b. That is how search would find it.
func xorOf(a, b r1cs.Wire) choice {
	return choice{condition: literal{wire: a}, then: literal{wire: b, isNegated: true}, otherwise: literal{wire: b}}
}

// literalOf returns x as a literal, if it is one.
func (m *rowMaker) literalOf(x expr) (_ literal, isLiteral bool) {
	constant, wires := x.terms.Split()
	l := literal{isNegated: constant == field.One}
	if x.product != nil || len(wires) > 1 || (constant != field.Zero && constant != field.One) {
		return literal{}, false
	}
	if len(wires) == 0 {
		return l, true
	}
	l.wire = wires[0].Wire
	coeff := field.One
	if l.isNegated {
		coeff = field.MinusOne
	}
	return l, wires[0].Coeff == coeff && m.isBit(l.wire)
}

func (m *rowMaker) exprOf(l literal) (x expr) {
	if l.wire != noWire {
		x = m.wire(l.wire)
	}
	if l.isNegated {
		return m.not(x)
	}
	return x
}

// chooseBit is choose for three literals. It does nothing if one of them is none.
func (m *rowMaker) chooseBit(condition, x, y expr) (_ expr, areLiterals bool) {
	if !m.tracksRanges {
		return expr{}, false
	}
	var operands [3]literal
	for i, operand := range [...]expr{condition, x, y} {
		if operands[i], areLiterals = m.literalOf(operand); !areLiterals {
			return expr{}, false
		}
	}
	return m.exprOf(m.cheapest(choice{condition: operands[0], then: operands[1], otherwise: operands[2]})), true
}

// maxBypassed is how many earlier choices cheapest looks through. A majority of three bits may be spelled with five
// ops, which is the new choice and four more.
const maxBypassed = 4

// cheapest returns a literal that equals c. It starts with the wires of c as the inputs, and then again and again
// puts the operands of the newest input that is a choice in its place. Whenever at most three inputs are left, c is a
// small function of those, for which there may be a shorter way.
func (m *rowMaker) cheapest(c choice) literal {
	var best recipe
	inputs := withWiresOf(nil, c)
	for bypassed := 0; ; bypassed++ {
		if len(inputs) <= maxInputs {
			// A recipe of two choices pays only in place of three.
			if r, found := m.search(inputs, m.tableOf(c, inputs), bypassed >= 2); found {
				best = r
			}
		}
		newest := len(inputs) - 1
		for newest >= 0 && m.choices[inputs[newest]] == (choice{}) {
			newest--
		}
		if best.isFree() || newest < 0 || bypassed == maxBypassed {
			return m.follow(best)
		}
		replaced := m.choices[inputs[newest]]
		inputs = withWiresOf(slices.Delete(inputs, newest, newest+1), replaced)
	}
}

// withWiresOf adds the wires of c's operands to an ascending list.
func withWiresOf(wires []r1cs.Wire, c choice) []r1cs.Wire {
	for _, l := range c.operands() {
		if at, isListed := slices.BinarySearch(wires, l.wire); !isListed && l.wire != noWire {
			wires = slices.Insert(wires, at, l.wire)
		}
	}
	return wires
}

// A table holds the values of a function of up to three inputs. Its bit n is the value where input i is bit i of n.
type table uint8

const maxInputs = 3

// inputTable returns the table of the function that is input i.
func inputTable(i int) table { return [maxInputs]table{0b10101010, 0b11001100, 0b11110000}[i] }

// tableOf returns c as a function of the inputs. Each operand of c is an input, or a choice that is such a function.
func (m *rowMaker) tableOf(c choice, inputs []r1cs.Wire) table {
	var tables [3]table
	for i, l := range c.operands() {
		if at := slices.Index(inputs, l.wire); at >= 0 {
			tables[i] = inputTable(at)
		} else if l.wire != noWire {
			tables[i] = m.tableOf(m.choices[l.wire], inputs)
		}
		if l.isNegated {
			tables[i] = ^tables[i]
		}
	}
	return tables[0]&tables[1] | ^tables[0]&tables[2]
}

// A recipe says how to get a bit: as a choice, whose condition may in turn be the xor of two wires.
type recipe struct {
	choice
	xorWith r1cs.Wire // unless this is noWire, the condition is its xor with choice.condition
}

// isFree reports whether the bit is a literal that there is already.
func (r recipe) isFree() bool { return r.then == r.otherwise }

// search looks for a recipe of the function f. It takes a literal, or else one choice, or else two if mayXor is set.
func (m *rowMaker) search(inputs []r1cs.Wire, f table, mayXor bool) (_ recipe, found bool) {
	if l, isLiteral := matchingLiteral(inputs, f, ^table(0)); isLiteral {
		return recipe{choice: choice{then: l, otherwise: l}}, true
	}
	for i, w := range inputs {
		if c, matches := matchingChoice(inputs, f, inputTable(i)); matches {
			c.condition = literal{wire: w}
			return recipe{choice: c}, true
		}
	}
	if !mayXor || len(inputs) < maxInputs {
		return recipe{}, false
	}
	// The majority of a, b and c is "a xor b ? c : a", and any pair will do. If some xor has a wire already, the
	// newest is likeliest to be in use, as it is for the sum in an adder.
	var best recipe
	for _, pair := range [...][2]int{{0, 1}, {0, 2}, {1, 2}} {
		a, b := inputs[pair[0]], inputs[pair[1]]
		c, matches := matchingChoice(inputs, f, inputTable(pair[0])^inputTable(pair[1]))
		if matches && (!found || m.choiceWires[xorOf(a, b)] > m.choiceWires[xorOf(best.condition.wire, best.xorWith)]) {
			c.condition = literal{wire: a}
			best, found = recipe{choice: c, xorWith: b}, true
		}
	}
	return best, found
}

// matchingChoice returns the two literals between which a condition must choose to give f.
func matchingChoice(inputs []r1cs.Wire, f, condition table) (_ choice, found bool) {
	then, hasThen := matchingLiteral(inputs, f, condition)
	otherwise, hasOtherwise := matchingLiteral(inputs, f, ^condition)
	return choice{then: then, otherwise: otherwise}, hasThen && hasOtherwise
}

// matchingLiteral returns a constant, or else a literal of an input, that equals f wherever the table where has a 1.
func matchingLiteral(inputs []r1cs.Wire, f, where table) (_ literal, found bool) {
	for i := -1; i < len(inputs); i++ {
		candidate, values := literal{}, table(0)
		if i >= 0 {
			candidate, values = literal{wire: inputs[i]}, inputTable(i)
		}
		switch (f ^ values) & where {
		case 0:
			return candidate, true
		case where:
			return candidate.negated(), true
		}
	}
	return literal{}, false
}

// follow adds the rows of a recipe, and returns its bit.
func (m *rowMaker) follow(r recipe) literal {
	if r.isFree() {
		return r.then
	}
	if r.xorWith != noWire {
		r.condition = m.addChoice(xorOf(r.condition.wire, r.xorWith))
	}
	return m.addChoice(r.choice)
}

// addChoice returns a literal that equals c. All three operands are 0 or 1, so the defining row makes its wire so too.
func (m *rowMaker) addChoice(c choice) literal {
	if c.otherwise.isNegated { // so that a choice and its opposite share one wire
		opposite := choice{condition: c.condition, then: c.then.negated(), otherwise: c.otherwise.negated()}
		return m.addChoice(opposite).negated()
	}
	w := m.choiceWires[c]
	if w == noWire {
		w = m.define(m.blend(m.exprOf(c.condition), m.exprOf(c.then), m.exprOf(c.otherwise)))
		m.markBit(w)
		record(&m.choices, w, c)
		record(&m.choiceWires, c, w)
	}
	return literal{wire: w}
}
