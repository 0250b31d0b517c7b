package syntax

import "github.com/llzkc/llzkc/internal/support/limits"

func (p *parser) block() *Block {
	b := &Block{Pos: p.pos()}
	p.expect(leftBrace, `"{"`)
	open, braces := p.open, p.openBraces
	for !p.accept(rightBrace) {
		if p.atTopLevel() {
			p.report(p.pos(), `expected "}" before %s`, p.describeToken()).Note(b.Pos, `this "{" is still open`)
			p.abandon(oneDefinition)
		}
		succeeded := p.attempt(oneStatement, func() { b.Stmts = append(b.Stmts, p.blockItem()...) })
		if !succeeded {
			p.skipStatement(braces, p.open.isForHeader)
			p.open = open
		}
	}
	return b
}

// blockItem parses a statement or a declaration.
func (p *parser) blockItem() (stmts []Stmt) {
	start := p.pos()
	switch p.token.kind {
	case leftBrace:
		p.enter()
		defer p.leave()
		return []Stmt{p.block()}
	case wordIf:
		return []Stmt{p.ifStatement()}
	case wordWhile:
		return []Stmt{p.whileLoop()}
	case wordFor:
		return []Stmt{p.forLoop()}
	case wordElse:
		p.fail(start, "this else belongs to no if; put braces around the statements between them")
	case semicolon:
		p.fail(start, `this ";" ends nothing; delete it, or write {} for an empty body`)
	case wordReturn:
		p.advance()
		stmts = []Stmt{&Return{Pos: start, Value: p.expression()}}
	case wordAssert:
		p.advance()
		stmts = []Stmt{&Assert{Pos: start, Cond: p.condition()}}
	case wordLog:
		stmts = []Stmt{p.log()}
	default:
		stmts = p.simpleStatement()
	}
	p.endStatement()
	return stmts
}

// body parses what an if, an else or a loop governs.
func (p *parser) body() Stmt {
	if p.at(leftBrace) {
		return p.block()
	}
	stmts := p.blockItem()
	if _, isDeclaration := stmts[0].(*Declaration); isDeclaration {
		p.report(stmts[0].Start(), "a declaration cannot be a body by itself; put it in braces")
	}
	return stmts[0]
}

func (p *parser) loopBody() Stmt {
	if p.at(wordIf) {
		p.report(p.pos(), "an if that is the body of a loop must be in braces")
	}
	return p.body()
}

// condition parses "(e)".
func (p *parser) condition() Expr {
	p.expect(leftParen, `"(" and a condition`)
	e := p.expression()
	p.expect(rightParen, `")"`)
	return e
}

func (p *parser) ifStatement() *If {
	s := &If{Pos: p.pos()}
	p.enter()
	p.advance()
	s.Cond = p.condition()
	s.Then = p.body()
	hasElse := p.accept(wordElse)
	if hasElse && p.at(wordIf) {
		p.leave()
		s.Else = p.elseIf()
		return s
	}
	if hasElse {
		s.Else = p.body()
	}
	p.leave()
	return s
}

// elseIf parses an if that follows an else. Generated code has long chains of them, so they do not count as nesting.
func (p *parser) elseIf() *If {
	p.open.elseIfs++
	if p.open.elseIfs > limits.MaxDepth {
		p.giveUp(p.pos(), "this chain has more than %d of else if; split it, or use an array", limits.MaxDepth)
	}
	s := p.ifStatement()
	p.open.elseIfs--
	return s
}

func (p *parser) whileLoop() *Loop {
	s := &Loop{Pos: p.pos()}
	p.enter()
	p.advance()
	s.Cond = p.condition()
	s.Body = p.loopBody()
	p.leave()
	return s
}

func (p *parser) forLoop() *Block {
	s := &Loop{Pos: p.pos()}
	p.enter()
	p.advance()
	p.open.isForHeader = true
	p.expect(leftParen, `"("`)
	first := p.forPart(true)
	p.expect(semicolon, `";" and the loop's condition`)
	s.Cond = p.expression()
	p.expect(semicolon, `";" and the loop's step`)
	s.Step = p.forPart(false)[0]
	p.expect(rightParen, `")" after the loop's one step`)
	p.open.isForHeader = false
	s.Body = p.loopBody()
	p.leave()
	return &Block{Pos: s.Pos, Stmts: append(first, s)}
}

// forPart parses the first or the last part of the header of a for.
func (p *parser) forPart(isFirst bool) []Stmt {
	start := p.pos()
	if p.at(semicolon) || p.at(rightParen) {
		p.fail(start, "a for needs all its three parts; fill this one in, or write a while loop")
	}
	stmts := p.simpleStatement()
	switch s := stmts[0].(type) {
	case *Declaration:
		if isFirst {
			return stmts
		}
	case *Assignment:
		tuple, isTuple := s.Target.(*Tuple)
		if !isTuple || len(tuple.Elements) > 0 { // or else it is an anonymous component by itself
			return stmts
		}
	}
	p.fail(start, "this part of a for must be an assignment, such as i = 0 or i++")
	return nil
}

func (p *parser) log() *Log {
	s := &Log{Pos: p.pos()}
	p.advance()
	p.expect(leftParen, `"("`)
	if !p.at(rightParen) {
		for _, arg := range commaSeparated(p, p.logArgument) {
			s.Args = appendSpelledOut(s.Args, arg)
		}
	}
	p.expect(rightParen, `"," or ")"`)
	return s
}

func (p *parser) logArgument() LogArg {
	if p.accept(quoted) {
		return LogArg{Text: unquote(p.spelling(p.previous))}
	}
	return LogArg{Value: p.expression()}
}

// appendSpelledOut appends an argument of log. A tuple is printed as its elements between parentheses.
func appendSpelledOut(args []LogArg, arg LogArg) []LogArg {
	tuple, isTuple := arg.Value.(*Tuple)
	if !isTuple {
		return append(args, arg)
	}
	args = append(args, LogArg{Text: "("})
	for _, element := range tuple.Elements {
		args = appendSpelledOut(args, LogArg{Value: element})
	}
	return append(args, LogArg{Text: ")"})
}
