package syntax

// This file parses what stands outside all definitions, and their headings.

import (
	"fmt"
	"slices"
	"strconv"
)

// A version is one of circom, such as 2.1.5.
type version [3]uint32

func (v version) String() string { return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2]) }

func (v version) isBefore(other version) bool { return slices.Compare(v[:], other[:]) < 0 }

var (
	oldestVersion   = version{2, 0, 0}
	firstWithCustom = version{2, 0, 6}
	newestVersion   = version{2, 2, 3}
)

// pragmas are those that a file has had so far.
type pragmas struct {
	version   *version
	customPos *Pos
}

// SkipComments returns a text without the comments and the space with which it starts.
func SkipComments(text string) string {
	l := lexer{text: text}
	l.skipSpaceAndComments()
	return text[l.offset:]
}

// LooksLikeSource reports whether a text starts as a circom file does, after any comments.
func LooksLikeSource(text string) bool {
	l := lexer{text: text}
	first, second := l.next().kind, l.next().kind
	switch first {
	case wordPragma:
		return second == wordCircom || second == wordCustomTemplates
	case wordInclude:
		return second == quoted
	case wordTemplate, wordFunction, wordBus:
		return second == identifier || second == wordCustom || second == wordParallel
	}
	return first == wordComponent && second == wordMain
}

func (p *parser) file(f *File) {
	var seen pragmas
	for !p.at(endOfFile) {
		start := p.token.start
		p.open = openConstructs{}
		succeeded := p.attempt(oneDefinition, func() { p.topLevel(f, &seen) })
		if !succeeded {
			p.skipDefinition(start)
		}
	}
	f.AllowsCustom = seen.customPos != nil
	if f.AllowsCustom && seen.version != nil && seen.version.isBefore(firstWithCustom) {
		p.report(*seen.customPos, "custom templates need pragma circom %s or later, but the file has %s",
			firstWithCustom, seen.version)
	}
}

// topLevel parses a pragma, an include, a definition or main. They must come in that order.
func (p *parser) topLevel(f *File, seen *pragmas) {
	start := p.pos()
	isPastIncludes := len(f.Definitions) > 0 || f.Main != nil
	switch p.token.kind {
	case wordPragma:
		if isPastIncludes || len(f.Includes) > 0 {
			p.report(start, "a pragma must come first in its file; move it to the top")
		}
		p.pragma(seen)
	case wordInclude:
		if isPastIncludes {
			p.report(start, "an include must come before all definitions; move it up%s", p.ifCircom1())
		}
		f.Includes = append(f.Includes, p.include())
	case wordTemplate, wordFunction, wordBus:
		if f.Main != nil {
			p.report(f.Main.Pos, "the main component must come last in its file; move it to the end%s", p.ifCircom1())
		}
		f.Definitions = append(f.Definitions, p.definition())
	case wordComponent:
		if f.Main != nil {
			p.report(start, "this is a second main component; keep only one").Note(f.Main.Pos, "the first is here")
		}
		f.Main = p.main()
	case wordVar:
		p.fail(start, "a variable cannot stand outside a definition; write a function that returns its value%s",
			p.ifCircom1())
	case semicolon:
		p.fail(start, `this ";" ends nothing; delete it`)
	case rightBrace:
		p.fail(start, `this "}" closes nothing; delete it, or look above for a missing "{"`)
	default:
		p.failExpecting("template, function, bus, include or component main")
	}
}

func (p *parser) pragma(seen *pragmas) {
	start := p.pos()
	p.advance()
	p.hasPragma = true
	var isRepeated bool
	if p.accept(wordCustomTemplates) {
		isRepeated = seen.customPos != nil
		seen.customPos = &start
	} else {
		p.expect(wordCircom, "circom or custom_templates")
		isRepeated = seen.version != nil
		seen.version = new(p.version())
	}
	if isRepeated {
		p.report(start, "the file has this pragma already; delete one")
	}
	p.endStatement()
}

func (p *parser) version() (v version) {
	const wanted = "a version of three numbers, such as 2.1.0"
	start := p.pos()
	for i := range v {
		if i > 0 {
			p.expect(dot, wanted)
		}
		part, err := strconv.ParseUint(p.spelling(p.token), 10, 32)
		if err != nil {
			p.failExpecting(wanted)
		}
		v[i] = uint32(part)
		p.advance()
	}
	switch {
	case v.isBefore(oldestVersion):
		p.giveUp(start, "version %s is %s; port the file to circom 2", v, circom1)
	case newestVersion.isBefore(v):
		p.giveUp(start, "the file asks for circom %s, but llzkc knows the language only up to %s; "+
			"lower the version if it uses nothing newer", v, newestVersion)
	}
	return v
}

func (p *parser) include() Include {
	start := p.pos()
	p.advance()
	p.expect(quoted, "the path of a file in quotes")
	path := unquote(p.spelling(p.previous))
	p.endStatement()
	return Include{Pos: start, Path: path}
}

func (p *parser) definition() *Definition {
	d := &Definition{Pos: p.pos()}
	p.advance()
	switch p.previous.kind {
	case wordFunction:
		d.Kind = Function
	case wordBus:
		d.Kind = Bus
	default:
		p.templateModifiers(d)
	}
	d.Name = p.name("the name of the " + d.Kind.String()).Text
	if d.Kind == Function || !p.at(leftBrace) {
		d.Params = p.parameters()
	}
	d.Body = p.block()
	return d
}

// templateModifiers parses "custom extern_c parallel". The last two change nothing but circom's C++ code.
func (p *parser) templateModifiers(d *Definition) {
	d.IsCustom = p.accept(wordCustom)
	if p.at(wordExternC) && !d.IsCustom {
		p.report(p.pos(), "only a custom template can be extern_c; delete the word")
	}
	p.accept(wordExternC)
	p.accept(wordParallel)
}

func (p *parser) parameters() (params []*Symbol) {
	p.expect(leftParen, `"(" and the parameters`)
	if p.accept(rightParen) {
		return nil
	}
	for _, name := range p.names("the name of a parameter") {
		params = append(params, &Symbol{Pos: name.Pos, Kind: Variable, Name: name.Text})
	}
	if p.at(leftBracket) {
		p.fail(p.pos(), "a parameter has no size, also if it is an array; give only its name")
	}
	p.expect(rightParen, `"," or ")"`)
	return params
}

func (p *parser) main() *Main {
	m := &Main{Pos: p.pos()}
	p.advance()
	p.expect(wordMain, "main, which is the only component outside a template")
	if p.accept(leftBrace) {
		const form = ", as in {public [a, b]}"
		p.expect(wordPublic, "public"+form)
		p.expect(leftBracket, `"["`+form)
		m.Public = p.names("the name of an input")
		p.expect(rightBracket, `"," or "]"`+form)
		p.expect(rightBrace, `"}"`+form)
	}
	p.expect(assign, `"="`)
	m.Call = p.mainCall()
	p.endStatement()
	return m
}

func (p *parser) mainCall() *Call {
	start := p.pos()
	call, isCall := p.expression().(*Call)
	if !isCall || call.IsParallel {
		p.fail(start, "the main component must be a template with its arguments and nothing else, such as T() or T(2)")
	}
	return call
}
