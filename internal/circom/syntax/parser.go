package syntax

// This file has the parser's state, and what every rule uses.

import (
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
)

type parser struct {
	lexer  lexer
	source *Source
	faults Faults
	lost   reach // while a mistake travels up

	token    token // the next one, which has not been taken
	previous token
	// openBraces counts the { that have been taken, less the }.
	openBraces int

	maxNesting int
	open       openConstructs
	// longestChain is the most binary operators on any path down the current operand; see binary.
	longestChain int

	hasPragma bool
	// numbers are allocated many at a time, since a table has thousands.
	numbers []Number
}

// openConstructs says what is around the next token.
type openConstructs struct {
	nesting     int
	elseIfs     int
	isForHeader bool
}

// Parse returns the tree of a source, in which at most maxNesting brackets and statements may be open at once.
// An error joins several *ir.Error values.
func Parse(source *Source, maxNesting int) (*File, error) {
	p := newParser(source, maxNesting)
	file := &File{Source: source}
	p.attempt(wholeFile, func() { p.file(file) })
	if err := p.faults.Err(); err != nil {
		return nil, err
	}
	return file, nil
}

// ParseCall parses a source that is only a call, such as "T([1, 2], f(3))". A bare name is a call without arguments.
func ParseCall(source *Source, maxNesting int) (call *Call, _ error) {
	p := newParser(source, maxNesting)
	p.attempt(wholeFile, func() {
		if p.peek().kind == endOfFile {
			name := p.name("the name of a template")
			call = &Call{Pos: name.Pos, Name: name.Text}
			return
		}
		call = p.mainCall()
		p.expect(endOfFile, "nothing more")
	})
	if err := p.faults.Err(); err != nil {
		return nil, err
	}
	return call, nil
}

func newParser(source *Source, maxNesting int) *parser {
	p := &parser{lexer: lexer{text: source.Text}, source: source, maxNesting: maxNesting}
	p.advance()
	return p
}

func (p *parser) pos() Pos { return Pos{Source: p.source, Offset: p.token.start} }

func (p *parser) spelling(t token) string { return p.source.Text[t.start:t.end] }

func (p *parser) at(k kind) bool { return p.token.kind == k }

// peek returns the token after the next.
func (p *parser) peek() token {
	ahead := p.lexer
	return ahead.next()
}

// atNewLine reports whether the next token is on a later line than the one before.
func (p *parser) atNewLine() bool {
	return strings.Contains(p.source.Text[p.previous.end:p.token.start], "\n")
}

func (p *parser) advance() {
	switch p.token.kind {
	case leftBrace:
		p.openBraces++
	case rightBrace:
		p.openBraces--
	}
	p.previous = p.token
	p.token = p.lexer.next()
}

// accept takes the next token if it is of the given kind.
func (p *parser) accept(k kind) bool {
	if !p.at(k) {
		return false
	}
	p.advance()
	return true
}

// expect takes a token of the given kind. wanted describes it for the error.
func (p *parser) expect(k kind, wanted string) {
	if !p.at(k) {
		p.failExpecting(wanted)
	}
	p.advance()
}

// name takes an identifier.
func (p *parser) name(wanted string) Name {
	name := Name{Pos: p.pos(), Text: p.spelling(p.token)}
	if p.token.kind.isKeyword() && !p.atNewLine() {
		p.fail(name.Pos, "expected %s, but %s is a keyword; choose another name", wanted, name.Text)
	}
	p.expect(identifier, wanted)
	return name
}

// commaSeparated parses one or more items.
func commaSeparated[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(comma) {
		items = append(items, item())
	}
	return items
}

// names parses "a, b".
func (p *parser) names(wanted string) []Name {
	return commaSeparated(p, func() Name { return p.name(wanted) })
}

// enter counts one more level of nesting, until leave.
func (p *parser) enter() {
	p.open.nesting++
	if p.open.nesting > p.maxNesting {
		p.giveUp(p.pos(), "%s", limits.TooDeep(p.maxNesting))
	}
}

func (p *parser) leave() { p.open.nesting-- }
