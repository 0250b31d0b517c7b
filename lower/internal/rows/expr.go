package rows

// This file has the values that the stage computes with, and the way from a value to a row.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

type combination = r1cs.Combination

// An expr is terms + scale*product, which is what one row can hold. The zero expr is the constant 0.
type expr struct {
	terms   combination // normal, and never changed, so exprs may share them
	product *product    // nil if the expr is flat
	scale   field.Value
	index   *index // set if the value is an index and no felt
}

// addressOf returns the value of a node that is an address in main's memory, such as a struct function's first
// parameter.
//
// An address never depends on wires, so it is a plain number and no expression. But it is passed to calls and kept
// in registers as other values are. The number is stored in scale, which an expr without a product does not use,
// because a field of its own would make every expr larger. Only address may read it, and nothing may add to it.
func addressOf(slot int) expr { return expr{scale: field.Value(slot)} }

// address is the inverse of addressOf.
func (x expr) address() int { return int(x.scale) }

// constant returns the value of x, if that depends on no wire.
func (x expr) constant() (_ field.Value, isConstant bool) {
	c, isConstant := x.terms.Constant()
	return c, isConstant && x.product == nil
}

// isConstantZero reports whether x is the constant 0.
func (x expr) isConstantZero() bool { return len(x.terms) == 0 && x.product == nil }

// A product is a*b. It starts without a wire or a row, since it can often stand in the row that uses it:
// x*y + z == w is the one row x * y == w - z.
type product struct {
	a, b   combination
	wire   r1cs.Wire   // noWire until productWire is called
	origin r1cs.Origin // of the multiplication
	weight field.Value // its coefficient in the sum that is being collected, and else 0
}

// mul returns x*y. It adds no row for that product, but may for those within x and y.
func (m *rowMaker) mul(x, y expr) expr {
	if c, isConstant := x.constant(); isConstant {
		return m.scaled(y, c)
	}
	if c, isConstant := y.constant(); isConstant {
		return m.scaled(x, c)
	}
	return expr{product: &product{a: m.linear(x), b: m.linear(y), origin: m.origin}, scale: field.One}
}

// productWire returns a wire that equals p. The defining row a*b = wire leaves it no other value.
func (m *rowMaker) productWire(p *product) r1cs.Wire {
	if p.wire != noWire {
		return p.wire
	}
	// The row belongs to the multiplication, and not to the node that happens to need the wire first.
	user := m.origin
	m.origin = p.origin
	p.wire = m.hintWires(scalar.Mul, 1, p.a, p.b)
	m.addRow(r1cs.Row{A: p.a, B: p.b, C: m.wire(p.wire).terms})
	m.origin = user
	if m.tracksRanges {
		m.narrowWire(p.wire, m.rangeOfProduct(p))
	}
	return p.wire
}

// define returns a new wire that equals x. One defining row leaves it no other value.
func (m *rowMaker) define(x expr) r1cs.Wire {
	var w r1cs.Wire
	if x.factorTerms() == 0 {
		x = m.flat(x)
		w = m.hintWires(scalar.Add, 1, x.terms, nil)
	} else {
		w = m.hintWires(scalar.Mul, 1, m.scaled(expr{terms: x.product.a}, x.scale).terms, x.product.b, x.terms)
	}
	m.addZeroRow(m.minus(m.wire(w), x))
	return w
}

// linear returns x as a sum of multiples of wires. Its product, if it has one, gets a wire.
func (m *rowMaker) linear(x expr) combination {
	if x.product == nil {
		return x.terms
	}
	m.productWire(x.product)
	m.addToSum(x, field.One)
	return m.finishSum().terms
}

// addZeroRow adds the row x = 0. It holds whichever arms are taken, so a row that restricts must come through
// require. No row is needed for the constant 0, and none can hold for another constant.
func (m *rowMaker) addZeroRow(x expr) {
	c, isConstant := x.constant()
	switch {
	case isConstant && c == field.Zero:
	case isConstant:
		m.failf("this constraint can never hold: its sides differ by the constant %s", m.pool.SignedText(c))
	default:
		m.addRow(m.rowOf(x))
	}
}

// rowOf returns the row that says x = 0.
func (m *rowMaker) rowOf(x expr) r1cs.Row {
	switch {
	case x.product == nil:
		return r1cs.Row{C: x.terms}
	case x.scale == field.MinusOne:
		// terms - a*b = 0 is a*b = terms.
		return r1cs.Row{A: x.product.a, B: x.product.b, C: x.terms}
	}
	// terms + scale*a*b = 0 is (scale*a)*b = -terms.
	negatedTerms := m.scaled(expr{terms: x.terms}, field.MinusOne)
	scaledA := m.scaled(expr{terms: x.product.a}, x.scale)
	return r1cs.Row{A: scaledA.terms, B: x.product.b, C: negatedTerms.terms}
}
