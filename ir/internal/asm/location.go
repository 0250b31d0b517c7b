package asm

import (
	"math"

	"github.com/llzkc/llzkc/ir"
)

func (p *parser) optionalLocation() *ir.Location {
	if !p.acceptWord("loc") {
		return nil
	}
	p.expect('(')
	loc := p.location()
	p.expect(')')
	return loc
}

func (p *parser) location() *ir.Location {
	p.enter()
	defer p.leave()
	switch start := p.start; {
	case p.atAlias():
		loc := p.expandAlias().loc
		if loc == nil {
			p.failAt(start, "this alias is not a location")
		}
		return loc
	case p.kind == tokString:
		return p.fileOrNameLocation()
	case p.acceptWord("unknown"):
		return &ir.Location{}
	case p.acceptWord("callsite"):
		p.expect('(')
		callee := p.location()
		p.expectWord("at")
		caller := p.location()
		p.expect(')')
		return &ir.Location{Kind: ir.CallSiteLocation, Children: []*ir.Location{callee, caller}}
	case p.acceptWord("fused"):
		loc := &ir.Location{Kind: ir.FusedLocation}
		if p.accept('<') {
			loc.Metadata = p.attribute()
			p.expect('>')
		}
		p.list('[', ']', func() { loc.Children = append(loc.Children, p.location()) })
		return loc
	}
	panic(p.expected("a location"))
}

// fileOrNameLocation reads `"name"‹(location)›` or `"file":line‹:column›‹ to ‹line›:column›`.
func (p *parser) fileOrNameLocation() *ir.Location {
	name := p.stringLiteral()
	if !p.accept(':') {
		loc := &ir.Location{Kind: ir.NameLocation, Name: name}
		if p.accept('(') {
			loc.Children = []*ir.Location{p.location()}
			p.expect(')')
		}
		return loc
	}
	number := func() int { return int(min(p.integerIn(0, math.MaxUint32), math.MaxInt)) }
	loc := &ir.Location{Kind: ir.FileLocation, Pos: ir.Position{File: name, Line: number()}}
	if p.accept(':') {
		loc.Pos.Column = number()
	}
	if p.acceptWord("to") {
		loc.End = loc.Pos
		if p.kind == tokInt {
			loc.End.Line = number()
		}
		p.expect(':')
		loc.End.Column = number()
	}
	return loc
}
