package asm

import (
	"strings"

	"github.com/llzkc/llzkc/ir"
)

// The heads of types. Where an op fixes the head, the text may leave it out.
const (
	anyHead    = ""
	feltHead   = "!felt.type"
	arrayHead  = "!array.type"
	podHead    = "!pod.type"
	structHead = "!struct.type"
)

// typeOr reads a type whose head may be left out.
func (p *parser) typeOr(head string) ir.Type {
	if p.kind == '<' && head != anyHead {
		return p.typeBody(head)
	}
	return p.typ()
}

func (p *parser) typ() ir.Type {
	switch {
	case p.kind == '(':
		return p.functionType()
	case p.kind == tokWord:
		return p.builtinType()
	case p.kind != tokBang:
		panic(p.expected("a type"))
	}
	switch head := p.text(); head {
	case feltHead:
		p.next()
		if p.kind != '<' {
			return ir.FeltType{}
		}
		return p.typeBody(head)
	case arrayHead, podHead, structHead, "!poly.tvar":
		p.next()
		return p.typeBody(head)
	case "!string.type":
		p.next()
		return ir.StringType{}
	default:
		if p.atAlias() {
			return p.expandAlias().typ
		}
		switch dialect, _, _ := strings.Cut(head[1:], "."); dialect {
		case "felt", "array", "pod", "struct", "poly", "string", "llzk":
			p.failAt(p.start, "unknown type %.60s", head)
		}
		return ir.OpaqueType{Text: p.opaque()}
	}
}

func (p *parser) builtinType() ir.Type {
	switch {
	case p.acceptWord("index"):
		return ir.IndexType{}
	case p.acceptWord("i1"):
		return ir.BoolType{}
	case p.acceptWord("none"):
		return ir.NoneType{}
	case isForeignBuiltin(p.text()):
		return ir.OpaqueType{Text: p.opaque()}
	}
	panic(p.expected("a type"))
}

// isForeignBuiltin reports whether word begins a type that MLIR has and LLZK does not use, such as i64 or tensor.
func isForeignBuiltin(word string) bool {
	switch strings.TrimRight(word, "0123456789") {
	case "i", "si", "ui", "f", "bf":
		return isDigit(word[len(word)-1])
	case "tensor", "memref", "vector", "tuple", "complex":
		return true
	}
	return false
}

// guessBodyEnd returns where the "<…>" at the current token seems to end, or where it starts. A
// wrong guess is harmless: it is only used to find text that has been read as a type before.
func (p *parser) guessBodyEnd() int {
	// Each level of a nested type guesses again, so without a bound a long type that is nested
	// hundreds deep would be scanned hundreds of times.
	const deepestGuess = 16
	depth := 0
	src := p.src
	for i := p.start; i < len(src) && p.kind == '<'; i++ {
		switch src[i] {
		case '<':
			depth++
			if depth > deepestGuess {
				return p.start
			}
		case '>':
			if src[i-1] != '-' { // not the arrow of an affine map
				depth--
			}
			if depth == 0 {
				return i + 1
			}
		case '\n', '{', '%':
			return p.start
		}
	}
	return p.start
}

// typeBody reads the "<…>" of a type with the given head.
func (p *parser) typeBody(head string) ir.Type {
	end := p.guessBodyEnd()
	expandedBefore := p.expanded
	key := spelling{head: head, body: p.src[p.start:end]}
	t, known := p.root.spelled[key]
	if known {
		p.seek(end)
		return t
	}
	p.enter()
	p.expect('<')
	switch head {
	case feltHead:
		t = p.fieldName()
	case arrayHead:
		t = p.arrayType()
	case podHead:
		t = p.podType()
	case structHead:
		t = &ir.StructType{Name: p.symbolRef(), Args: p.templateArguments()}
	default:
		t = ir.TypeVar{Name: p.symbolName()}
	}
	p.expect('>')
	p.leave()
	t = p.root.intern(t)
	// Text with an alias in it is read again each time, since every use of one counts towards the limit.
	if p.prevEnd == end && p.expanded == expandedBefore {
		p.root.spelled[key] = t
	}
	return t
}

func (p *parser) fieldName() ir.Type {
	if p.text() == `""` {
		p.failAt(p.start, "the name of a field cannot be empty")
	}
	return ir.FeltType{Field: p.stringLiteral()}
}

func (p *parser) arrayType() ir.Type {
	t := &ir.ArrayType{}
	for more := true; more; more = p.accept(',') {
		start := p.start
		dim := p.argument()
		if !isDimension(dim) {
			p.failAt(start, "a dimension is a size from 0 to 2^63-1, a symbol, "+
				"an affine map with one result or '?', not %.60s", dim)
		}
		t.Dims = append(t.Dims, dim)
	}
	if p.kind != tokWord || p.src[p.start] != 'x' {
		panic(p.expected("'x' and the element type"))
	}
	p.seek(p.start + 1) // the x may be the start of a longer word, as in <2xi1>
	start := p.start
	if p.kind == tokInt {
		p.failAt(start, "separate dimensions with commas, as in <2,3 x !felt.type>")
	}
	t.Elem = p.typ()
	if _, nested := t.Elem.(*ir.ArrayType); nested {
		p.failAt(start, "an array cannot hold arrays; give it several dimensions, as in <2,3 x !felt.type>")
	}
	return t
}

func isDimension(a ir.Attr) bool {
	switch a := a.(type) {
	case ir.IntAttr:
		return a.Value.IsInt64() && a.Value.Sign() >= 0
	case *ir.AffineMap:
		return len(a.Results) == 1
	}
	return is[ir.SymbolRef](a) || is[ir.Wildcard](a)
}

func (p *parser) podType() ir.Type {
	t := &ir.PodType{}
	start := p.start
	p.list('[', ']', func() {
		name := p.symbolName()
		p.expect(':')
		t.Records = append(t.Records, ir.Record{Name: name, Type: p.typ()})
	})
	if name, ok := repeated(t.Records, func(r ir.Record) string { return r.Name }); ok {
		p.failAt(start, "record %s is declared twice", ir.Symbol(name))
	}
	return t
}

// templateArguments reads an optional "<[…]>".
func (p *parser) templateArguments() (args ir.ArrayAttr) {
	if !p.accept('<') {
		return nil
	}
	p.list('[', ']', func() {
		start := p.start
		arg := p.argument()
		if !isArgument(arg) {
			p.failAt(start, "a template argument is an integer, a felt, a symbol, a type, "+
				"an affine map or '?', not %.60s", arg)
		}
		args = append(args, arg)
	})
	p.expect('>')
	return args
}

func isArgument(a ir.Attr) bool {
	switch a.(type) {
	case ir.IntAttr, ir.BoolAttr, ir.FeltAttr, ir.SymbolRef, ir.TypeAttr, *ir.AffineMap, ir.Wildcard:
		return true
	}
	return false
}

func (p *parser) argument() ir.Attr { return canonicalArgument(p.attribute()) }

func (p *parser) typeList() (types []ir.Type) {
	p.list('(', ')', func() { types = append(types, p.typ()) })
	return types
}

// resultTypes reads what follows an arrow: one type, or a list in parentheses.
func (p *parser) resultTypes() []ir.Type {
	if p.kind == '(' {
		return p.typeList()
	}
	return []ir.Type{p.typ()}
}

func (p *parser) functionType() *ir.FunctionType {
	p.enter()
	t := &ir.FunctionType{Inputs: p.typeList()}
	p.take(tokArrow, "'->'")
	t.Results = p.resultTypes()
	p.leave()
	return p.root.intern(t).(*ir.FunctionType)
}
