package syntax

// A declared is what the names of one declaration share.
type declared struct {
	start Pos
	kind  SymbolKind
	tags  []Name
	bus   *Call
}

// declaration parses one that starts with a keyword.
func (p *parser) declaration() []Stmt {
	d := declared{start: p.pos()}
	switch {
	case p.accept(wordVar):
		d.kind = Variable
	case p.accept(wordComponent):
		d.kind = Component
	case p.accept(wordSignal):
		p.skipCircom1Visibility()
		d.kind = p.direction()
		d.tags = p.tags()
	default:
		d.kind = p.direction()
		if !p.accept(wordSignal) {
			d.bus = p.busType()
		}
		d.tags = p.tags()
	}
	if d.bus == nil && p.at(leftParen) {
		return p.tupleOfNames(d)
	}
	return p.listOfNames(d)
}

// skipCircom1Visibility reports the second word of "signal private input". In circom 2, private is an ordinary name.
func (p *parser) skipCircom1Visibility() {
	word := p.spelling(p.token)
	if word != "private" && word != "public" {
		return
	}
	if next := p.peek().kind; next == wordInput || next == wordOutput {
		p.report(p.pos(), "signal %s is %s; delete the word, and list the public inputs as in "+
			"component main {public [a, b]}", word, circom1)
		p.advance()
	}
}

// direction takes input or output, if either comes next.
func (p *parser) direction() SymbolKind {
	switch {
	case p.accept(wordInput):
		return Input
	case p.accept(wordOutput):
		return Output
	}
	return Intermediate
}

// tags parses "{a, b}", if that comes next.
func (p *parser) tags() []Name {
	if !p.accept(leftBrace) {
		return nil
	}
	tags := p.names("the name of a tag")
	p.expect(rightBrace, `"," or "}"`)
	return tags
}

// busType parses "B" or "B(args)".
func (p *parser) busType() *Call {
	name := p.name("signal, or the name of a bus")
	call := &Call{Pos: name.Pos, Name: name.Text}
	if p.at(semicolon) || p.at(leftBracket) || p.at(comma) {
		p.fail(name.Pos, "expected signal, or the name of a bus, before %s", name.Text)
	}
	if p.at(leftParen) {
		call.Args = p.arguments()
	}
	return call
}

// atRestOfBusDeclaration reports whether the expression with which a statement starts is the type in "B(2) b;".
func (p *parser) atRestOfBusDeclaration(start Pos, first Expr) bool {
	if first.Start() != start || !p.at(identifier) && !p.at(leftBrace) && !p.at(wordInput) && !p.at(wordOutput) {
		return false
	}
	switch first := first.(type) {
	case *Call:
		return true
	case *Access:
		return len(first.Steps) == 0
	}
	return false
}

// busDeclaration parses the rest of one that starts with its bus, which has been read as an expression.
func (p *parser) busDeclaration(start Pos, bus Expr) []Stmt {
	d := declared{start: start}
	switch bus := bus.(type) {
	case *Call:
		d.bus = bus
	case *Access:
		d.bus = &Call{Pos: bus.Pos, Name: bus.Name}
		if p.at(leftBrace) && !p.atTags() {
			p.failForeignWord(bus)
		}
	}
	d.kind = p.direction()
	d.tags = p.tags()
	return p.listOfNames(d)
}

// atTags reports whether the { that comes next starts a list of tags, and not a block.
func (p *parser) atTags() bool {
	ahead := p.lexer
	first, second := ahead.next().kind, ahead.next().kind
	return first == identifier && (second == comma || second == rightBrace)
}

// oneName parses "x[2][3]".
func (p *parser) oneName(d declared) *Declaration {
	name := p.name("the name that is declared")
	symbol := &Symbol{Pos: name.Pos, Kind: d.kind, Name: name.Text}
	s := &Declaration{Pos: d.start, Symbol: symbol, Tags: d.tags, Bus: d.bus}
	for p.at(leftBracket) {
		s.Dims = append(s.Dims, p.index())
	}
	return s
}

func accessTo(s *Declaration) *Access { return &Access{Pos: s.Symbol.Pos, Name: s.Symbol.Name} }

// listOfNames parses "x = 1, y[2]".
func (p *parser) listOfNames(d declared) (stmts []Stmt) {
	var areHinted bool
	for len(stmts) == 0 || p.accept(comma) {
		isFirst := len(stmts) == 0
		s := p.oneName(d)
		if isFirst {
			areHinted = p.at(hintLeft)
		}
		if d.kind.IsSignal() && areHinted != p.at(hintLeft) {
			p.fail(s.Symbol.Pos, "either all signals of one declaration get a value with <--, or none; "+
				"declare %s by itself", s.Symbol.Name)
		}
		stmts = append(stmts, s)
		if p.atLeftAssignOp() {
			op := p.initialOp(d)
			stmts = append(stmts, &Assignment{Pos: d.start, Target: accessTo(s), Op: op, Value: p.expression()})
		}
	}
	return stmts
}

// initialOp takes the operator between a declared name and its value.
func (p *parser) initialOp(d declared) AssignOp {
	at := p.pos()
	op := p.assignOp()
	switch {
	case d.bus != nil && op == Set:
		p.fail(at, "this declares a bus of the type %s, which gets its value with <== or <--; "+
			"declare a variable with var", d.bus.Name)
	case d.kind.IsSignal() && op == Set:
		p.fail(at, "a signal gets its value with <== or <--, and not with =")
	case !d.kind.IsSignal() && op != Set:
		p.fail(at, "a variable or a component gets its value with =, and not with %s", op)
	}
	return op
}

// tupleOfNames parses "(x, y[2]) = value".
func (p *parser) tupleOfNames(d declared) (stmts []Stmt) {
	tuple := &Tuple{Pos: p.pos()}
	p.advance()
	for _, s := range commaSeparated(p, func() *Declaration { return p.oneName(d) }) {
		stmts = append(stmts, s)
		tuple.Elements = append(tuple.Elements, accessTo(s))
	}
	p.expect(rightParen, `"," or ")"`)
	if !p.atLeftAssignOp() {
		return stmts
	}
	var target Expr = tuple
	if len(tuple.Elements) == 1 {
		target = tuple.Elements[0]
	}
	op := p.assignOp()
	return append(stmts, &Assignment{Pos: d.start, Target: target, Op: op, Value: p.expression()})
}
