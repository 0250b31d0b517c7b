package asm

// A specification is an op that states a property for another tool, such as verif.assert or smt.eq. It is
// skipped, so its grammar need not be known. The danger is in skipping too much: this file makes sure that no
// op with an effect, such as constrain.eq, is swallowed along with one.

import (
	"errors"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

const (
	contractName   = "verif.contract"
	conversionName = "builtin.unrealized_conversion_cast"
	// verbatimAttr holds the text of a specification op that was written in custom form.
	verbatimAttr = "llzkc.verbatim"

	hiddenEffect  = "%s cannot stand inside %s, which is skipped: its effect would be lost"
	badConversion = conversionName + " is supported only to !smt types; use the cast dialect or poly.unifiable_cast"
)

// unreadType is the type of a specification's result until a use tells more.
func unreadType() ir.Type { return ir.OpaqueType{Text: "!smt.unread"} }

// isSpecification reports whether an op is known to have no bearing on the statement.
func isSpecification(name string) bool {
	switch name {
	case contractName, conversionName, "verif.assert", "verif.prove", "verif.smt_prove",
		"verif.det.prove", "verif.det.assume":
		return true
	}
	return strings.HasPrefix(name, "smt.") || strings.HasPrefix(name, "smt_info.")
}

// hasEffect reports whether skipping the op could change the statement or the witness.
func (t *table) hasEffect(name string) bool {
	def := t.byName[name]
	return def != nil && def.effect
}

// specification reads such an op without knowing its grammar, up to where the next op may begin.
// It keeps the text, and takes the values from outside that are named in it for its operands.
func (p *parser) specification(op *ir.Op, numResults int) {
	op.Kind = ir.Specification
	op.ForeignName = p.text()
	v := verbatim{parser: p}
	v.copyToken()
	previous := tokWord
	converted := false // a conversion's "to" and an smt type after it have been read
	for len(v.closers) > 0 || !p.atOpBoundary(previous) {
		switch {
		case op.ForeignName == contractName: // it is a definition of its own, and nothing in it is ever run
		case p.atEffect():
			p.failAt(p.start, hiddenEffect, p.text(), op.ForeignName)
		case p.kind == tokValue:
			op.Operands = append(op.Operands, p.usedValues()...)
		case op.ForeignName == conversionName && len(v.closers) == 0 && p.atConversionTarget(converted):
			v.copyToken()
			p.peekSMTType()
			converted = true
			v.out.WriteByte(' ')
		}
		previous = p.kind
		v.copyToken()
	}
	if op.ForeignName == conversionName && !converted {
		p.fail(badConversion)
	}
	for range numResults {
		op.Results = append(op.Results, &ir.Value{Type: unreadType()})
	}
	set(op, verbatimAttr, ir.OpaqueAttr{Text: v.out.String()})
}

// atEffect reports whether the current token names an op with an effect, in custom or generic form.
func (p *parser) atEffect() bool {
	switch p.kind {
	case tokWord:
		return p.table.hasEffect(p.text())
	case tokString:
		return p.table.hasEffect(unquote(p.text()))
	}
	return false
}

// atConversionTarget reports whether a result type of a conversion follows the current token, as in "to A, B".
func (p *parser) atConversionTarget(afterFirst bool) bool {
	return p.atWord("to") || afterFirst && p.kind == ','
}

// peekSMTType demands that an smt type comes next, and does not consume it.
func (p *parser) peekSMTType() {
	start := p.start
	if !isSMT(p.typ()) {
		p.fail(badConversion)
	}
	p.seek(start)
}

// usedValues returns the value that the current token names, if it is one from outside the op.
func (p *parser) usedValues() []*ir.Value {
	if p.names.lookup(p.text()[1:]) == nil {
		return nil
	}
	var probe ir.Op
	saved := p.lexer
	p.operand(&probe)
	p.lexer = saved
	return probe.Operands
}

// atOpBoundary guesses whether the current token begins the next op, or ends this one. In doubt it says yes.
// If that is wrong, what is left of this op is a syntax error, whereas a wrong no could swallow an op.
func (p *parser) atOpBoundary(previous tokenKind) bool {
	firstOnLine := strings.Contains(p.src[p.prevEnd:p.start], "\n")
	ahead := p.lexer
	switch p.kind {
	case tokEOF, tokLabel, '}', '=':
		return true
	case tokWord:
		switch word := p.text(); word {
		case "sat", "unknown", "unsat", "patterns", "attributes", "for", "to":
			return false
		default:
			return firstOnLine || word == "loc" || word == "module" || strings.Contains(word, ".")
		}
	case tokString: // an op in generic form
		ahead.next()
		return ahead.kind == '('
	case tokHash, tokBang: // the definition of an alias
		ahead.next()
		return ahead.kind == '='
	case tokValue:
		return previous != ',' && startsWithResultNames(ahead)
	}
	return false
}

// startsWithResultNames reports whether the next tokens are like "%a, %b:2 =". It reads from a copy of the lexer.
func startsWithResultNames(ahead lexer) bool {
	for ahead.accept(tokValue) {
		if ahead.accept(':') && !ahead.accept(tokInt) {
			return ahead.kind == '='
		}
		if !ahead.accept(',') {
			return ahead.kind == '='
		}
	}
	return false
}

func isSMT(t ir.Type) bool {
	opaque, _ := t.(ir.OpaqueType)
	return strings.HasPrefix(opaque.Text, "!smt.")
}

// checkSpecification is for those that were read in full, from generic form or bytecode.
func (t *table) checkSpecification(op *ir.Op) error {
	for _, result := range op.Results {
		if op.ForeignName == conversionName && !isSMT(result.Type) {
			return errors.New(badConversion)
		}
	}
	if op.ForeignName == contractName {
		return nil
	}
	return t.refuseEffects(op, op.ForeignName)
}

func (t *table) refuseEffects(op *ir.Op, skipped string) error {
	for _, region := range op.Regions {
		for _, block := range region.Blocks {
			for _, inner := range block.Ops {
				if t.hasEffect(inner.Name()) {
					return ir.Errorf(inner.Pos, hiddenEffect, inner.Name(), skipped)
				}
				if err := t.refuseEffects(inner, skipped); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
