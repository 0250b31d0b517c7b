package asm

import (
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// verbatim copies tokens whose grammar is not known. It keeps their layout, drops comments,
// expands aliases and demands that brackets match.
type verbatim struct {
	*parser
	out     strings.Builder
	closers []tokenKind // the brackets that are still to come, innermost last
}

// opaque reads a name and the "<…>" that may follow it directly.
func (p *parser) opaque() string {
	v := verbatim{parser: p}
	v.copyToken()
	for more := p.kind == '<' && p.start == p.prevEnd; more; more = len(v.closers) > 0 {
		v.copyToken()
	}
	return v.out.String()
}

func (v *verbatim) copyToken() {
	if gap := v.src[v.prevEnd:v.start]; gap != "" && v.out.Len() > 0 {
		if newline := strings.LastIndexByte(gap, '\n'); newline >= 0 {
			v.out.WriteString(gap[newline:])
		} else {
			v.out.WriteByte(' ')
		}
	}
	v.balance()
	switch {
	case v.kind == tokString:
		v.out.WriteString(ir.StringAttr(v.stringLiteral()).String())
	case v.kind == tokSymbol:
		v.out.WriteString(ir.Symbol(v.symbolName()))
	case v.atWord("loc") && v.byteAt(v.end) == '(':
		v.out.WriteString(v.optionalLocation().String())
	case v.atAlias():
		v.out.WriteString(v.expandAlias().String())
	default:
		v.out.WriteString(v.text())
		v.next()
	}
}

// balance keeps track of the current token if it is a bracket.
func (v *verbatim) balance() {
	if i := strings.IndexByte("([{<", byte(v.kind)); i >= 0 {
		v.closers = append(v.closers, tokenKind(")]}>"[i]))
		v.enter()
		return
	}
	last := len(v.closers) - 1
	switch {
	case last >= 0 && v.kind == v.closers[last]:
		v.closers = v.closers[:last]
		v.leave()
	case v.kind != ')' && v.kind != ']' && v.kind != '}' && v.kind != tokEOF:
		// It closes nothing. A stray '>' is let pass, since it may be a comparison.
	case last >= 0:
		panic(v.expected("'" + string(rune(v.closers[last])) + "'"))
	default:
		panic(v.expected("an op"))
	}
}
