package rows

// This file adds expressions up. A sum is made in steps: addToSum or addNodeToSum for each summand, and then
// finishSum. There is only one sum, so nothing that makes an expr may be called between those steps.

import (
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A sum is an expression that is being collected. Unlike an expr it may have many products.
type sum struct {
	terms    combination // in any order, and perhaps several for one wire
	products []*product  // their coefficients are in product.weight
	pending  []scaledRef // the stack of addNodeToSum
}

// A scaledRef is a multiple of an operand.
type scaledRef struct {
	ref   scalar.Ref
	scale field.Value
}

func (s *sum) addTerm(coeff field.Value, w r1cs.Wire) {
	s.terms = append(s.terms, r1cs.Term{Coeff: coeff, Wire: w})
}

func (s *sum) push(r scalar.Ref, scale field.Value) {
	s.pending = append(s.pending, scaledRef{ref: r, scale: scale})
}

func (s *sum) pop() (r scalar.Ref, scale field.Value) {
	top := s.pending[len(s.pending)-1]
	s.pending = s.pending[:len(s.pending)-1]
	return top.ref, top.scale
}

// addToSum adds scale*x.
func (m *rowMaker) addToSum(x expr, scale field.Value) {
	for _, t := range x.terms {
		m.sum.addTerm(m.pool.Mul(t.Coeff, scale), t.Wire)
	}
	if p := x.product; p != nil {
		if p.weight == field.Zero {
			m.sum.products = append(m.sum.products, p)
		}
		p.weight = m.pool.Add(p.weight, m.pool.Mul(x.scale, scale))
	}
}

// addNodeToSum adds a multiple of an operand of the current frame. A node that the plan has deferred has no value
// to add, so its own operands are added in its place. A chain of such nodes may be a million long, which is why this
// keeps a stack and does not recurse.
func (m *rowMaker) addNodeToSum(root scalar.Ref, rootScale field.Value) {
	f, s := m.frame, &m.sum
	s.push(root, rootScale)
	for len(s.pending) > 0 {
		r, scale := s.pop()
		if r.IsConstant() {
			s.addTerm(m.pool.Mul(scale, m.program.Constant(r)), r1cs.One)
			continue
		}
		if !f.plan.defers(r) {
			m.addToSum(f.value(r), scale)
			continue
		}
		switch n := &f.fn.Nodes[r]; n.Op {
		case scalar.Load:
			s.addTerm(scale, m.slotWire(f.slotOf(n)))
		case scalar.Add:
			s.push(n.A, scale)
			s.push(n.B, scale)
		case scalar.Sub:
			s.push(n.A, scale)
			s.push(n.B, m.pool.Neg(scale))
		default: // the only other linear node: a Mul by a constant
			factor, other, _ := splitConstant(n)
			s.push(other, m.pool.Mul(scale, m.program.Constant(factor)))
		}
	}
}

// finishSum ends the sum, and returns it.
func (m *rowMaker) finishSum() expr {
	x := m.finishSumInPlace()
	x.terms = m.keep(x.terms...)
	return x
}

// finishSumInPlace is finishSum for an expr that is used at once: its terms last only until the next sum starts.
// The first product that has no wire stays a product, and the others get wires.
func (m *rowMaker) finishSumInPlace() (x expr) {
	s := &m.sum
	for _, p := range s.products {
		weight := p.weight
		p.weight = field.Zero
		switch {
		case weight == field.Zero: // it has cancelled out
		case p.wire == noWire && x.product == nil:
			x.product = p
			x.scale = weight
		default:
			s.addTerm(weight, m.productWire(p))
		}
	}
	m.spend(len(s.terms) + 1)
	x.terms = r1cs.Normalize(m.pool, s.terms)
	s.terms = s.terms[:0]
	s.products = s.products[:0]
	return x
}

// blockTerms is the number of terms that keep allocates at once.
const blockTerms = 1 << 10

// keep returns a lasting copy of terms. Most sums are short, so many of them share one allocation.
func (m *rowMaker) keep(terms ...r1cs.Term) combination {
	if cap(m.block)-len(m.block) < len(terms) {
		m.block = make(combination, 0, max(blockTerms, len(terms)))
	}
	start := len(m.block)
	m.block = append(m.block, terms...)
	end := len(m.block)
	return m.block[start:end:end]
}
