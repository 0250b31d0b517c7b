package eval

import (
	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A token is one step in the flat form in which values cross a call of a scalar function. That of
// an aggregate is followed by those of its leaves; that of a component holds its address.
type token struct {
	value
	shape  *shape
	layout *layout
	// fallible is set for an operand that is fallible on the other side of the call; see failure.go.
	fallible bool
	// constant, unless it is unset, is what the operand is known to be. Only its ties cross the call.
	constant value
}

// flatten appends the tokens of v. It fails for a choice, or for a struct that is still being made.
func (e *evaluator) flatten(tokens []token, v value) ([]token, bool) {
	if sole, found := e.soleAlternative(v); found {
		return e.flattenTied(tokens, sole)
	}
	switch {
	case v.isChoice() || v.kind == component && v.at.stored == nil:
		return tokens, false
	case v.kind == component:
		address := e.address(v.at.stored)
		address.kind = component
		return append(tokens, token{value: address, layout: v.at.stored.layout}), true
	case v.kind != aggregate:
		return append(tokens, token{value: v}), true
	}
	p, ok := e.sized(*v.at, nil), true
	tokens = append(tokens, token{value: value{kind: aggregate}, shape: p.shape()})
	e.spend(p.shape().Leaves())
	tokens = grow.By(tokens, p.shape().Leaves())
	for i := 0; ok && i < p.shape().Leaves(); i++ {
		leaf := p.leaf(i)
		held := e.load(leaf)
		if k := kindOf(leaf.shape().Type()); held.kind == unset && k.isScalar() && !e.constraining {
			held = known(k, 0)
		}
		tokens, ok = e.flatten(tokens, held)
	}
	return tokens, ok
}

// flattenTied moves the ties of an alternative to its leaves. It fails if there is none to take them.
func (e *evaluator) flattenTied(tokens []token, sole alternative) ([]token, bool) {
	first, tied := len(tokens), false
	tokens, ok := e.flatten(tokens, e.forReading(sole))
	if !ok || !e.isFallible(sole.guard) {
		return tokens, ok
	}
	for i := first; i < len(tokens); i++ {
		if t := &tokens[i]; t.kind.isScalar() || t.kind == component {
			t.value, tied = e.tieScalar(t.value, sole.guard), true
		}
	}
	return tokens, tied
}

func (e *evaluator) flattenAll(values []value) (tokens []token, ok bool) {
	for _, v := range values {
		if tokens, ok = e.flatten(tokens, v); !ok {
			return nil, false
		}
	}
	return tokens, true
}

// rebuild is the inverse of flatten. It returns the value and the tokens that are left.
func (e *evaluator) rebuild(tokens []token, root bindings.Kind) (value, []token) {
	t, tokens := tokens[0], tokens[1:]
	switch t.kind {
	case component:
		return e.storedComponent(stored{layout: t.layout, address: node(index, scalar.Ref(t.bits))}), tokens
	case aggregate:
		p := e.adopt(bindings.Create[value](root, t.shape, nil))
		e.spend(t.shape.Leaves())
		for leaf := range p.path.Walk() {
			var v value
			v, tokens = e.rebuild(tokens, root)
			e.check(leaf.Store(v))
		}
		return p.valueOf(aggregate), tokens
	}
	if t.constant.kind != unset {
		return e.tie(t.constant, t.value), tokens
	}
	return t.value, tokens
}

func (e *evaluator) rebuildAll(tokens []token, root bindings.Kind) (values []value) {
	for len(tokens) > 0 {
		var v value
		v, tokens = e.rebuild(tokens, root)
		values = append(values, v)
	}
	return values
}

// separate takes the operands out of tokens and numbers their places instead. Constants stay unless
// isOperand says that they go too.
func (e *evaluator) separate(tokens []token, isOperand func(kind) bool) (operands []scalar.Ref) {
	for i := range tokens {
		if t := &tokens[i]; t.dynamic || t.kind.isScalar() && isOperand(t.kind) {
			operands = append(operands, e.ref(t.value))
			t.fallible = t.fallible || e.isFallible(t.value)
			if bare := e.untied(t.value); !bare.dynamic && !isOperand(t.kind) {
				t.constant = bare
			}
			t.value = node(t.kind, scalar.Ref(len(operands)-1))
		}
	}
	return operands
}

func noKind(kind) bool    { return false }
func everyKind(kind) bool { return true }
