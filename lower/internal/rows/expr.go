package rows

import (
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

type combination = r1cs.Combination

// An expr is terms + scale*product: what one row can hold. Its terms are normal and never change.
type expr struct {
	terms   combination
	product *product
	scale   field.Value
	index   *index // set if the value is an index, which the rest is congruent to
}

// An address is known while lowering, and borrows the scale of an expr.
func addressOf(slot int) expr { return expr{scale: field.Value(slot)} }
func (x expr) address() int   { return int(x.scale) }

// A product gets a wire only if it cannot stand in the row that uses it.
type product struct {
	a, b   combination
	wire   r1cs.Wire
	origin r1cs.Origin
	weight field.Value // within the sum being collected
}

// A sum is an expression being collected.
type sum struct {
	terms    combination
	products []*product
	pending  []scaledRef
}

type scaledRef struct {
	ref   scalar.Ref
	scale field.Value
}

// addNode adds scale times a node of the current frame to the sum.
func (l *lowering) addNode(r scalar.Ref, scale field.Value) {
	f := l.frame
	for l.pending = append(l.pending, scaledRef{r, scale}); len(l.pending) > 0; {
		top := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		if top.ref.IsConstant() {
			l.terms = append(l.terms, r1cs.Term{Coeff: l.pool.Mul(top.scale, l.program.Constant(top.ref)), Wire: r1cs.One})
			continue
		}
		if slot := f.plan.slot[top.ref]; slot != deferred {
			l.add(f.values[slot], top.scale)
			continue
		}
		switch n := &f.fn.Nodes[top.ref]; n.Op {
		case scalar.Load:
			l.terms = append(l.terms, r1cs.Term{Coeff: top.scale, Wire: l.slotWire(f.value(n.A).address() + int(n.B))})
		case scalar.Add:
			l.pending = append(l.pending, scaledRef{n.A, top.scale}, scaledRef{n.B, top.scale})
		case scalar.Sub:
			l.pending = append(l.pending, scaledRef{n.A, top.scale}, scaledRef{n.B, l.pool.Neg(top.scale)})
		default:
			factor, other := min(n.A, n.B), max(n.A, n.B)
			l.pending = append(l.pending, scaledRef{other, l.pool.Mul(top.scale, l.program.Constant(factor))})
		}
	}
}

func (l *lowering) add(x expr, scale field.Value) {
	for _, t := range x.terms {
		l.terms = append(l.terms, r1cs.Term{Coeff: l.pool.Mul(t.Coeff, scale), Wire: t.Wire})
	}
	if p := x.product; p != nil {
		if p.weight == field.Zero {
			l.products = append(l.products, p)
		}
		p.weight = l.pool.Add(p.weight, l.pool.Mul(x.scale, scale))
	}
}

// collect ends the sum. All its products but one get wires. The terms are valid until the next sum.
func (l *lowering) collect() (x expr) {
	for _, p := range l.products {
		weight := p.weight
		p.weight = field.Zero
		switch {
		case weight == field.Zero:
		case p.wire == 0 && x.product == nil:
			x.product, x.scale = p, weight
		default:
			l.terms = append(l.terms, r1cs.Term{Coeff: weight, Wire: l.productWire(p)})
		}
	}
	l.spend(len(l.terms) + 1)
	x.terms = r1cs.Normalize(l.pool, l.terms)
	l.terms, l.products = l.terms[:0], l.products[:0]
	return x
}

// finish is collect for an expr that lasts.
func (l *lowering) finish() expr {
	x := l.collect()
	x.terms = l.keep(x.terms...)
	return x
}

func (l *lowering) keep(terms ...r1cs.Term) combination {
	const block = 1 << 10
	if cap(l.arena)-len(l.arena) < len(terms) {
		l.arena = make(combination, 0, max(block, len(terms)))
	}
	start := len(l.arena)
	l.arena = append(l.arena, terms...)
	return l.arena[start:len(l.arena):len(l.arena)]
}

func (l *lowering) term(w r1cs.Wire) combination { return l.keep(r1cs.Term{Coeff: field.One, Wire: w}) }

func (l *lowering) productWire(p *product) r1cs.Wire {
	if p.wire == 0 {
		user := l.origin
		l.origin = p.origin
		p.wire = l.hintWires(scalar.Mul, 1, p.a, p.b)
		l.addRow(p.a, p.b, l.term(p.wire))
		l.origin = user
	}
	return p.wire
}

// hintWires makes the wires of a compiled.Hint and returns the first. Nothing constrains them yet.
func (l *lowering) hintWires(op scalar.Op, count int, inputs ...combination) r1cs.Wire {
	first := r1cs.Wire(l.system.Wires)
	for range count {
		l.newWire()
	}
	l.wiring.Hints = append(l.wiring.Hints, compiled.Hint{Op: op, Inputs: inputs, Out: first, Count: count})
	return first
}

// linear returns x without a product.
func (l *lowering) linear(x expr) combination {
	if x.product == nil {
		return x.terms
	}
	l.productWire(x.product)
	l.add(x, field.One)
	return l.finish().terms
}

// operand returns the value of a felt or truth value of the current frame.
func (l *lowering) operand(r scalar.Ref) expr {
	if !r.IsConstant() && l.frame.plan.slot[r] != deferred {
		return l.frame.value(r)
	}
	l.addNode(r, field.One)
	return l.finish()
}

func (x expr) constant() (field.Value, bool) {
	c, ok := x.terms.Constant()
	return c, ok && x.product == nil
}

func (l *lowering) scaled(x expr, scale field.Value) expr {
	l.add(x, scale)
	return l.finish()
}

func (l *lowering) mul(x, y expr) expr {
	if c, ok := x.constant(); ok {
		return l.scaled(y, c)
	}
	if c, ok := y.constant(); ok {
		return l.scaled(x, c)
	}
	return expr{product: &product{a: l.linear(x), b: l.linear(y), origin: l.origin}, scale: field.One}
}

// addZeroRow adds the row x = 0, whatever branch is open.
func (l *lowering) addZeroRow(x expr) {
	if c, ok := x.constant(); ok {
		if c != field.Zero {
			l.failf("this constraint can never hold: its sides differ by the constant %s", l.pool.SignedText(c))
		}
		return
	}
	if x.product == nil {
		l.addRow(nil, nil, x.terms)
		return
	}
	if x.scale == field.MinusOne {
		l.addRow(x.product.a, x.product.b, x.terms)
		return
	}
	rest := l.scaled(expr{terms: x.terms}, field.MinusOne).terms
	l.addRow(l.scaled(expr{terms: x.product.a}, x.scale).terms, x.product.b, rest)
}
