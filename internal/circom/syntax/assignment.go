package syntax

// simpleStatement parses a declaration, an assignment, a constraint or an anonymous component, without the semicolon.
func (p *parser) simpleStatement() []Stmt {
	start := p.pos()
	switch p.token.kind {
	case wordVar, wordComponent, wordSignal, wordInput, wordOutput:
		return p.declaration()
	case increment:
		p.fail(start, "%s must follow its variable, as in i++", p.spelling(p.token))
	}
	left := p.expression()
	if p.atRestOfBusDeclaration(start, left) {
		return p.busDeclaration(start, left)
	}
	return []Stmt{p.statementAfter(start, left)}
}

// statementAfter parses the rest of a statement that starts with an expression.
func (p *parser) statementAfter(start Pos, left Expr) Stmt {
	switch p.token.kind {
	case assign, hintLeft, constrainLeft:
		op := p.assignOp()
		return &Assignment{Pos: start, Target: p.asTarget(left), Op: op, Value: p.expression()}
	case hintRight, constrainRight:
		op := p.assignOp()
		return &Assignment{Pos: start, Target: p.asTarget(p.expression()), Op: op, Value: left}
	case tripleEqual:
		p.advance()
		return &Constraint{Pos: start, Left: left, Right: p.expression()}
	case compoundAssign, increment:
		return p.update(start, left)
	}
	if anonymous, isAnonymous := left.(*Anonymous); isAnonymous {
		if anonymous.Call.IsParallel {
			p.fail(start, "a component that is a statement by itself cannot be parallel; delete the word")
		}
		return &Assignment{Pos: start, Target: &Tuple{Pos: start}, Op: Constrain, Value: left}
	}
	p.failUnusedExpression(start, left)
	return nil
}

// assignOp takes the operator of an assignment.
func (p *parser) assignOp() AssignOp {
	p.advance()
	switch p.previous.kind {
	case hintLeft, hintRight:
		return Hint
	case constrainLeft, constrainRight:
		return Constrain
	}
	return Set
}

func (p *parser) atLeftAssignOp() bool { return p.at(assign) || p.at(hintLeft) || p.at(constrainLeft) }

// asTarget returns e, and fails unless it can be assigned.
func (p *parser) asTarget(e Expr) Expr {
	switch e := e.(type) {
	case *Access, *Underscore:
	case *Tuple:
		for _, element := range e.Elements {
			p.asTarget(element)
		}
	default:
		p.fail(e.Start(), "only a signal, a variable, a component, _ or a tuple of those can be assigned; "+
			"to say that two expressions are equal, write ===")
	}
	return e
}

// update parses the rest of "x += y" or "x++".
func (p *parser) update(start Pos, target Expr) *Assignment {
	if _, isAccess := target.(*Access); !isAccess || target.Start() != start {
		p.fail(start, "%s needs one variable before it, without parentheses", p.spelling(p.token))
	}
	sum := &Binary{Pos: p.pos(), Op: p.token.op, X: target}
	p.advance()
	if p.previous.kind == increment {
		sum.Y = &Number{Pos: sum.Pos, Digits: "1", Base: 10}
	} else {
		sum.Y = p.expression()
	}
	return &Assignment{Pos: start, Target: target, Op: Set, Value: sum}
}

// failUnusedExpression explains a statement that starts with an expression, and does nothing with it.
func (p *parser) failUnusedExpression(start Pos, e Expr) {
	if word, isAccess := e.(*Access); isAccess {
		p.failForeignWord(word)
	}
	if !p.at(semicolon) {
		p.failExpecting("an assignment or ===")
	}
	switch e := e.(type) {
	case *Call:
		p.fail(start, "a call is no statement; assign its result, as in _ = %s(...), or give a template its inputs, "+
			"as in %[1]s(...)(x)", e.Name)
	case *Binary:
		switch e.Op {
		case Equal:
			p.fail(e.Pos, "this only compares; write === for a constraint, or assert(...)")
		case LessEqual, Less:
			p.fail(e.Pos, "this only compares; write <== or <-- to assign a signal")
		}
	}
	p.fail(start, "an expression is no statement; assign it, or constrain it with ===")
}
