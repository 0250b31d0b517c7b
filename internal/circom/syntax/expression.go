package syntax

import (
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
)

func (p *parser) expression() Expr {
	start := p.pos()
	if p.accept(wordParallel) {
		return p.asParallel(start, p.conditional())
	}
	return p.conditional()
}

// asParallel marks the call that follows the word parallel.
func (p *parser) asParallel(word Pos, e Expr) Expr {
	switch e := e.(type) {
	case *Call:
		e.IsParallel = true
	case *Anonymous:
		e.Call.IsParallel = true
	default:
		p.fail(word, "parallel can stand only before a template and its arguments")
	}
	return e
}

func (p *parser) conditional() Expr {
	start := p.pos()
	first := p.chain()
	if !p.accept(question) {
		return first
	}
	e := &Conditional{Pos: start, Cond: first, Then: p.chain()}
	p.expect(colon, `":"`)
	e.Else = p.chain()
	return e
}

// chain parses operands with binary operators between them.
func (p *parser) chain() Expr {
	around := p.longestChain
	e, length := p.binary(1)
	p.longestChain = max(around, length)
	return e
}

// binary parses operands with operators of at least the given precedence between them. length is the most operators
// on any path down the result. That path goes on into brackets, so (a + b) + c has 2, as a + b + c has.
func (p *parser) binary(lowest int) (e Expr, length int) {
	p.longestChain = 0
	e = p.unary()
	length = p.longestChain
	for p.at(operator) && precedence[p.token.op] >= lowest {
		b := &Binary{Pos: p.pos(), Op: p.token.op, X: e}
		p.advance()
		right, rightLength := p.binary(precedence[b.Op] + 1)
		b.Y = right
		e = b
		length = 1 + max(length, rightLength)
		if length > limits.MaxDepth {
			p.giveUp(b.Pos, "this chain has more than %d operators; split it, or use a loop", limits.MaxDepth)
		}
	}
	return e, length
}

func (p *parser) atUnary() bool {
	return p.at(operator) && (p.token.op == Sub || p.token.op == Not || p.token.op == Complement)
}

func (p *parser) unary() Expr {
	if !p.atUnary() {
		return p.primary()
	}
	e := &Unary{Pos: p.pos(), Op: p.token.op}
	if e.Op == Sub {
		e.Op = Negate
	}
	p.advance()
	e.X = p.primary()
	return e
}

func (p *parser) primary() Expr {
	start := p.pos()
	switch p.token.kind {
	case number:
		return p.number()
	case identifier:
		return p.named()
	case underscore:
		p.advance()
		return &Underscore{Pos: start}
	case leftBracket:
		return &Array{Pos: start, Elements: p.enclosed(rightBracket, `"," or "]"`)}
	case leftParen:
		elements := p.enclosed(rightParen, `")"`)
		if len(elements) == 1 {
			return elements[0]
		}
		return &Tuple{Pos: start, Elements: elements}
	}
	p.failExpecting("an expression")
	return nil
}

// enclosed parses an opening bracket, one or more expressions, and the closing bracket.
func (p *parser) enclosed(closing kind, wanted string) []Expr {
	p.enter()
	p.advance()
	elements := commaSeparated(p, p.expression)
	p.expect(closing, wanted)
	p.leave()
	return elements
}

func (p *parser) number() *Number {
	const perAllocation = 64
	if len(p.numbers) == 0 {
		p.numbers = make([]Number, perAllocation)
	}
	n := &p.numbers[0]
	p.numbers = p.numbers[1:]
	digits, isHex := strings.CutPrefix(p.spelling(p.token), "0x")
	*n = Number{Pos: p.pos(), Digits: digits, Base: 10}
	if isHex {
		n.Base = 16
	}
	p.advance()
	return n
}

// named parses what starts with a name: an access, a call or an anonymous component.
func (p *parser) named() Expr {
	start, name := p.pos(), p.spelling(p.token)
	p.advance()
	if !p.at(leftParen) {
		return &Access{Pos: start, Name: name, Steps: p.steps()}
	}
	call := &Call{Pos: start, Name: name, Args: p.arguments()}
	if !p.at(leftParen) {
		return call
	}
	return &Anonymous{Pos: start, Call: call, Inputs: p.anonymousInputs()}
}

func (p *parser) steps() (steps []Step) {
	for {
		step := Step{Pos: p.pos()}
		switch {
		case p.at(leftBracket):
			step.Index = p.index()
		case p.accept(dot):
			field := p.name("the name of a signal or a tag")
			step = Step{Pos: field.Pos, Field: field.Text}
		default:
			return steps
		}
		steps = append(steps, step)
	}
}

// index parses "[e]".
func (p *parser) index() Expr {
	p.enter()
	p.advance()
	e := p.expression()
	if p.at(comma) {
		p.fail(p.pos(), "each dimension needs brackets of its own, as in m[i][j]")
	}
	p.expect(rightBracket, `"]"`)
	p.leave()
	return e
}

// arguments parses "(a, b)" or "()".
func (p *parser) arguments() []Expr {
	if p.peek().kind == rightParen {
		p.advance()
		p.advance()
		return nil
	}
	return p.enclosed(rightParen, `"," or ")"`)
}

func (p *parser) anonymousInputs() (inputs []AnonymousInput) {
	p.enter()
	p.advance()
	if !p.at(rightParen) {
		inputs = commaSeparated(p, p.anonymousInput)
	}
	p.expect(rightParen, `"," or ")"`)
	p.leave()
	for _, input := range inputs {
		if (input.Name == "") != (inputs[0].Name == "") {
			p.fail(input.Pos, "either all inputs of an anonymous component have names, or none")
		}
	}
	return inputs
}

func (p *parser) anonymousInput() AnonymousInput {
	input := AnonymousInput{Pos: p.pos(), Op: Constrain}
	input.Value = p.expression()
	if !p.atLeftAssignOp() {
		return input
	}
	name, isAccess := input.Value.(*Access)
	if !isAccess || len(name.Steps) > 0 || name.Pos != input.Pos {
		p.fail(input.Pos, "expected only the name of an input here; an anonymous component gets each input as a whole")
	}
	if !p.at(constrainLeft) {
		p.fail(p.pos(), "an anonymous component gets its inputs with <==, and not with %s", p.spelling(p.token))
	}
	p.advance()
	input.Name = name.Name
	input.Value = p.expression()
	return input
}
