package asm

import (
	"strings"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/ir"
)

// Aliases that use aliases can stand for exponentially much text, so their growth is bounded.
const (
	maxAliasSize       = 1 << 20  // added to one alias by those that it uses
	expansionAllowance = 64 << 20 // added to the whole file, beyond expansionFactor times its size
	expansionFactor    = 100
)

// alias is a definition "#name = …" or "!name = …". It is read where it is first used under each
// root, because its symbols resolve from there, and because it may stand later in the file.
type alias struct {
	name        int  // the offset of the name
	start, end  int  // the offsets of the definition; end is 0 until it has been read
	size, depth int  // the bytes and the nesting of the definition, with all aliases in it expanded
	open        bool // it is being read, so a use of it now is a cycle
}

// aliasValue has one field set.
type aliasValue struct {
	typ  ir.Type
	attr ir.Attr
	loc  *ir.Location
}

func (v aliasValue) String() string {
	switch {
	case v.typ != nil:
		return v.typ.String()
	case v.attr != nil:
		return v.attr.String()
	}
	return v.loc.String()
}

// atAlias reports whether the current token names an alias. Others that look alike are a dialect's own
// (#felt<…>, !felt.type), or pick a result (the #1 of %r#1).
func (p *parser) atAlias() bool {
	return (p.kind == tokHash || p.kind == tokBang) && p.byteAt(p.end) != '<' &&
		!isDigit(p.src[p.start+1]) && !strings.Contains(p.text(), ".")
}

// findAliases notes every definition. They are the only "#name =" outside all brackets, except
// for the type in "global.def @g : !name = …", which follows a colon.
func (p *parser) findAliases() {
	p.aliases = map[string]*alias{}
	l := p.lexer
	depth := 0
	previous := tokEOF
	for l.seek(0); l.kind != tokEOF; l.next() {
		switch l.kind {
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			depth--
		case tokHash, tokBang:
			if depth > 0 || previous == ':' {
				break
			}
			if equals := l.skipSpace(l.end); l.byteAt(equals) == '=' {
				if p.aliases[l.text()] != nil {
					p.failAt(l.start, "alias %.60s is defined twice", l.text())
				}
				p.aliases[l.text()] = &alias{name: l.start, start: equals + 1}
			}
		}
		previous = l.kind
	}
}

func (p *parser) currentAlias() *alias {
	if p.aliases == nil {
		p.findAliases()
	}
	return p.aliases[p.text()]
}

// aliasDefinition passes over a definition. It reads one that has not been used yet, to check it and find its end.
func (p *parser) aliasDefinition() {
	a := p.currentAlias()
	if a == nil || a.name != p.start || !p.atAlias() {
		panic(p.expected("an op or the definition of an alias"))
	}
	if a.end == 0 {
		p.expandAlias()
	}
	p.seek(a.end)
}

// expandAlias consumes the name of an alias and returns what it stands for.
func (p *parser) expandAlias() aliasValue {
	a := p.currentAlias()
	name := p.text()
	start, end := p.start, p.end
	switch {
	case a == nil:
		p.failAt(start, "alias %.60s is not defined", name)
	case a.open:
		p.failAt(start, "alias %.60s is defined in terms of itself", name)
	}
	value, known := p.root.aliases[a]
	if !known {
		value = p.readAlias(a, name)
		p.root.aliases[a] = value
	}
	p.expanded = limits.Sum(p.expanded, a.size)
	allowed := limits.Sum(expansionAllowance, limits.Product(expansionFactor, len(p.src)))
	growth := a.size - (a.end - a.start)
	if growth > maxAliasSize || p.expanded >= allowed {
		p.failAt(start, "alias %.60s expands to too much text", name)
	}
	p.start = start // so that an error about the depth points to the use
	p.reach(p.depth + a.depth)
	p.seek(end)
	return value
}

// readAlias reads and measures the definition of an alias. It leaves the parser's counts as they were,
// since expandAlias adds the measures to them at each use.
func (p *parser) readAlias(a *alias, name string) (value aliasValue) {
	expandedBefore := p.expanded
	deepestBefore := p.deepest
	p.deepest = p.depth
	a.open = true
	p.enter()
	p.seek(a.start)
	switch {
	case name[0] == '!':
		value.typ = p.typ()
	case p.atWord("loc"):
		value.loc = p.optionalLocation()
	case p.kind == tokHash && p.atAlias():
		value = p.expandAlias()
	default:
		value.attr = p.attribute()
	}
	p.leave()
	a.open = false
	a.end = p.prevEnd
	a.size = (a.end - a.start) + (p.expanded - expandedBefore)
	a.depth = p.deepest - p.depth
	p.expanded = expandedBefore
	p.deepest = deepestBefore
	return value
}
