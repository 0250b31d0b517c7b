package syntax

// This file reports mistakes, and finds the place from which to go on.

import "strings"

// A reach says how much of the text around a mistake is given up.
type reach uint8

const (
	nothing reach = iota
	oneStatement
	oneDefinition
	wholeFile
)

// abandon leaves the rules that are running, up to the innermost attempt with that reach.
func (p *parser) abandon(lost reach) {
	p.lost = lost
	panic(lost)
}

// attempt runs parse, and reports whether it got to its end. A mistake of a longer reach goes on upward.
func (p *parser) attempt(catches reach, parse func()) (succeeded bool) {
	defer func() {
		if p.lost != nothing && p.lost <= catches {
			p.lost = nothing
			_ = recover()
		}
	}()
	parse()
	return true
}

// report notes a mistake after which parsing can simply go on.
func (p *parser) report(at Pos, format string, args ...any) Fault {
	if p.faults.IsFull() {
		p.abandon(wholeFile)
	}
	return p.faults.Add(at, format, args...)
}

// fail notes a mistake, and leaves the statement.
func (p *parser) fail(at Pos, format string, args ...any) {
	p.report(at, format, args...)
	p.abandon(oneStatement)
}

// giveUp notes a mistake, and leaves the file.
func (p *parser) giveUp(at Pos, format string, args ...any) {
	p.report(at, format, args...)
	p.abandon(wholeFile)
}

// failExpecting fails at the next token, which is not what is wanted.
func (p *parser) failExpecting(wanted string) {
	if p.at(invalid) {
		p.fail(p.pos(), "%s", p.lexer.problem)
	}
	if strings.HasPrefix(p.source.Text[p.token.end:], "\x00") { // as after each letter in UTF-16
		p.giveUp(Pos{Source: p.source, Offset: p.token.end}, zeroByte)
	}
	p.fail(p.pos(), "expected %s, but found %s%s", wanted, p.describeToken(), p.adviceForToken())
}

// endStatement takes the semicolon.
func (p *parser) endStatement() {
	if p.accept(semicolon) {
		return
	}
	isForgotten := p.atNewLine() && !p.at(invalid) || p.at(rightBrace) || p.at(endOfFile)
	if !isForgotten {
		p.failExpecting(`";"`)
	}
	end := Pos{Source: p.source, Offset: p.previous.end}
	p.report(end, `expected ";" at the end of this statement%s`, p.ifCircom1())
}

// atTopLevel reports whether the next token starts something that can stand only outside all definitions.
func (p *parser) atTopLevel() bool {
	switch p.token.kind {
	case endOfFile:
		return true
	case wordTemplate, wordFunction, wordBus, wordInclude, wordPragma:
		// In "var bus = 1;" the word is only a bad name.
		return p.atNewLine() || p.previous.kind == semicolon || p.previous.kind == rightBrace
	case wordComponent:
		return p.peek().kind == wordMain
	}
	return false
}

// skipStatement skips the rest of a faulty statement, at whose start so many braces were open.
func (p *parser) skipStatement(braces int, isForHeader bool) {
	for !p.at(rightBrace) || p.openBraces > braces {
		if p.atTopLevel() {
			p.abandon(oneDefinition)
		}
		p.advance()
		if p.openBraces > braces || p.at(wordElse) {
			continue
		}
		// A } within a line is taken for the end of a list of tags.
		endsBlock := p.previous.kind == rightBrace && p.atNewLine()
		if endsBlock || p.previous.kind == semicolon && !isForHeader {
			return
		}
	}
}

// skipDefinition skips the rest of a faulty part of the file, which starts at the given offset.
func (p *parser) skipDefinition(start int) {
	for !p.at(endOfFile) && (p.token.start == start || !p.atTopLevel()) {
		p.advance()
	}
}
