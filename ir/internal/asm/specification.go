package asm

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
	case contractName, conversionName, "verif.assert", "verif.prove", "verif.smt_prove", "verif.det.prove", "verif.det.assume":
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
func (p *parser) specification(op *ir.Op, numResults int) {
	op.Kind, op.ForeignName = ir.Specification, p.text()
	v := verbatim{parser: p}
	v.copyToken()
	previous, converted := tokWord, false
	for len(v.closers) > 0 || !p.atOpBoundary(previous) {
		switch {
		case op.ForeignName == contractName:
		case p.kind == tokWord && p.table.hasEffect(p.text()), p.kind == tokString && p.table.hasEffect(unquote(p.text())):
			p.failAt(p.start, hiddenEffect, p.text(), op.ForeignName)
		case p.kind == tokValue:
			op.Operands = append(op.Operands, p.usedValues()...)
		case op.ForeignName == conversionName && len(v.closers) == 0 && (p.atWord("to") || converted && p.kind == ','):
			v.copyToken()
			start := p.start
			if converted = isSMT(p.typ()); !converted {
				p.fail(badConversion)
			}
			p.seek(start)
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

// atOpBoundary errs towards yes: what is then left over is an error, never a swallowed op.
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
	case tokString:
		ahead.next()
		return ahead.kind == '('
	case tokHash, tokBang:
		ahead.next()
		return ahead.kind == '='
	case tokValue:
		for previous != ',' && ahead.accept(tokValue) {
			if ahead.accept(':') && !ahead.accept(tokInt) || !ahead.accept(',') {
				return ahead.kind == '='
			}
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
