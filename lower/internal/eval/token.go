package eval

import (
	"encoding/binary"

	"github.com/llzkc/llzkc/bindings"
	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/system/scalar"
)

// A border takes values across a call of a scalar function, which passes only scalars.
//
// On one side, flatten turns the values into tokens, and separate takes the operands of the call out of those. The
// array [%x, 5, %y] gives the operands %x and %y, and these tokens:
//
//	an aggregate of shape <3 x !F>;  a felt, operand 0;  a felt, known to be 5;  a felt, operand 1
//
// On the other side, rebuild makes the values from the tokens, with Param or Result nodes for the operands. Two calls
// whose tokens are equal can therefore share one function.
type border struct {
	basics
	emit    *emitter
	storage *storage
}

// A token is one step in the flat form of a value. That of an aggregate is followed by those of its leaves.
type token struct {
	kind kind
	// isOperand is set by separate, if the scalar is passed as the operand with the given number.
	isOperand bool
	operand   int32
	// isFallible is set for an operand that is fallible where it comes from.
	isFallible bool
	// scalar is the token's value, or the address of a component. Of an operand, separate leaves only what both
	// sides know: the constant if it is passed just for its ties, and else nothing.
	scalar value

	shape  *shape  // of an aggregate
	layout *layout // of a component
}

// risk returns the Risk for the Param or Result node that stands for an operand.
func (t *token) risk() scalar.Risk {
	if t.isFallible {
		return scalar.FollowsFailure
	}
	return scalar.Safe
}

// flattenAll returns the tokens of some values. It fails for a choice, or a struct that is still being made.
func (b *border) flattenAll(values []value) (tokens []token, ok bool) {
	for _, v := range values {
		tokens, ok = b.flatten(tokens, v)
		if !ok {
			return nil, false
		}
	}
	return tokens, true
}

// flatten appends the tokens of v.
func (b *border) flatten(tokens []token, v value) (_ []token, ok bool) {
	if certain, found := b.emit.certainAlternative(v); found {
		return b.flattenTied(tokens, certain)
	}
	switch {
	case v.isChoice() || v.isUnfinished():
		return tokens, false
	case v.isFinished():
		at := v.location()
		return append(tokens, token{kind: component, scalar: b.storage.addressOf(at), layout: at.layout}), true
	case v.kind == aggregate:
		return b.flattenAggregate(tokens, b.storage.sized(v.place(), nil))
	}
	return append(tokens, token{kind: v.kind, scalar: v}), true
}

func (b *border) flattenAggregate(tokens []token, p place) (_ []token, ok bool) {
	leaves := p.shape().Leaves()
	tokens = append(tokens, token{kind: aggregate, shape: p.shape()})
	b.budget.Spend(leaves)
	tokens = grow.By(tokens, leaves)
	for i := range leaves {
		leaf := p.leaf(i)
		held := b.storage.load(leaf)
		if held.kind == unset && b.emit.side == witnessSide && leaf.kind().isScalar() {
			held = known(leaf.kind(), 0) // as it reads, so that it needs no function of its own
		}
		tokens, ok = b.flatten(tokens, held)
		if !ok {
			return tokens, false
		}
	}
	return tokens, true
}

// flattenTied flattens a value that is a choice only because it is tied. The ties move from its guard to its leaves.
// It fails if there is no leaf to take them.
func (b *border) flattenTied(tokens []token, certain alternative) (_ []token, ok bool) {
	first := len(tokens)
	tokens, ok = b.flatten(tokens, b.storage.forReading(certain))
	if !ok || !b.emit.isFallible(certain.guard) {
		return tokens, ok
	}
	isTied := false
	for i := first; i < len(tokens); i++ {
		if t := &tokens[i]; t.scalar.kind.isScalar() {
			t.scalar = b.emit.tieScalar(t.scalar, certain.guard)
			isTied = true
		}
	}
	return tokens, isTied
}

// assumeFallible is for the arguments and results of a recursive function. Whether they are fallible
// would only be known once the function is finished.
func (b *border) assumeFallible(tokens []token) {
	for i := range tokens {
		tokens[i].isFallible = b.emit.tracksFailures && tokens[i].kind.isScalar()
	}
}

// A passing says which constants are passed as operands, like the scalars that are not known. The other side gets
// to know the rest.
type passing uint8

const (
	passNoConstants passing = iota
	passFeltConstants
	passAllConstants
)

func (p passing) includes(k kind) bool {
	return p == passAllConstants && k.isScalar() || p == passFeltConstants && k == felt
}

// separate takes the operands out of tokens, and leaves their numbers there.
func (b *border) separate(tokens []token, constants passing) (operands []scalar.Ref) {
	for i := range tokens {
		t := &tokens[i]
		v := t.scalar
		if !v.isNode() && !constants.includes(t.kind) {
			continue
		}
		t.isOperand = true
		t.operand = int32(len(operands))
		operands = append(operands, b.emit.ref(v))
		t.isFallible = t.isFallible || b.emit.isFallible(v)
		t.scalar = value{}
		if plain := b.emit.untied(v); !plain.isNode() && !constants.includes(t.kind) {
			t.scalar = plain
		}
	}
	return operands
}

// rebuildAll is the inverse of flattenAll and separate. The nodes from firstOperand on stand for the operands, and
// each aggregate gets a root of the given kind.
func (b *border) rebuildAll(tokens []token, firstOperand scalar.Ref, root bindings.Kind) (values []value) {
	for len(tokens) > 0 {
		var v value
		v, tokens = b.rebuild(tokens, firstOperand, root)
		values = append(values, v)
	}
	return values
}

// rebuild returns the first value, and the tokens that are left.
func (b *border) rebuild(tokens []token, firstOperand scalar.Ref, root bindings.Kind) (_ value, rest []token) {
	t := &tokens[0]
	rest = tokens[1:]
	operand := firstOperand + scalar.Ref(t.operand)
	switch {
	case t.kind == component:
		return b.storage.componentAt(location{layout: t.layout, base: operand}), rest
	case t.kind == aggregate:
		p := b.storage.adopt(bindings.Create[value](root, t.shape, nil))
		b.budget.Spend(t.shape.Leaves())
		for leaf := range p.path.Walk() {
			var v value
			v, rest = b.rebuild(rest, firstOperand, root)
			b.cursor.check(leaf.Store(v))
		}
		return aggregateAt(p), rest
	case !t.isOperand:
		return t.scalar, rest
	case t.scalar.kind != unset:
		return b.emit.tie(t.scalar, fromNode(t.kind, operand)), rest
	}
	return fromNode(t.kind, operand), rest
}

// patternOf encodes separated tokens. Two lists of arguments for one callee get the same string only if one
// function can serve both.
func patternOf(tokens []token) string {
	// Each token starts with a byte that has its kind in the low bits, and one of these in the high bits.
	const (
		tiedConstant    = 0x40
		safeOperand     = 0x80
		fallibleOperand = 0xc0
	)
	var pattern []byte
	for i := range tokens {
		t := &tokens[i]
		head := byte(t.kind)
		switch {
		case t.kind == aggregate:
			pattern = appendShape(append(pattern, head), t.shape)
		case t.kind == component:
			if t.isFallible {
				head |= fallibleOperand
			}
			pattern = binary.AppendUvarint(append(pattern, head), uint64(t.layout.instance.id))
		case !t.isOperand:
			pattern = binary.AppendVarint(append(pattern, head), int64(t.scalar.constant()))
		case t.scalar.kind != unset:
			pattern = binary.AppendVarint(append(pattern, head|tiedConstant), int64(t.scalar.constant()))
		case t.isFallible:
			pattern = append(pattern, head|fallibleOperand)
		default:
			pattern = append(pattern, head|safeOperand)
		}
	}
	return string(pattern)
}

// appendShape leaves out the names of records, which the callee's signature fixes.
func appendShape(pattern []byte, s *shape) []byte {
	if s.Element() != nil {
		pattern = binary.AppendUvarint(append(pattern, '['), uint64(s.Dims()[0]))
		return appendShape(pattern, s.Element())
	}
	pattern = binary.AppendUvarint(append(pattern, '{'), uint64(s.Records()))
	for i := range s.Records() {
		_, record := s.Record(i)
		pattern = appendShape(pattern, record)
	}
	return pattern
}
