package asm

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

func (p *parser) attribute() ir.Attr {
	p.enter()
	defer p.leave()
	switch p.kind {
	case tokInt, tokFloat, '-':
		return p.numberAttribute()
	case tokString:
		text := ir.StringAttr(p.stringLiteral())
		if p.accept(':') {
			p.typ()
		}
		return text
	case tokSymbol:
		return p.symbolRef()
	case '?':
		p.next()
		return ir.Wildcard{}
	case '[':
		list := ir.ArrayAttr{}
		p.list('[', ']', func() { list = append(list, p.attribute()) })
		return list
	case '{':
		return p.dictionary()
	case tokHash:
		return p.dialectAttribute()
	case tokWord:
		return p.keywordAttribute()
	case tokBang, '(':
		return ir.TypeAttr{Type: p.typ()}
	}
	panic(p.expected("an attribute"))
}

func (p *parser) keywordAttribute() ir.Attr {
	switch word := p.text(); word {
	case "true", "false":
		p.next()
		return ir.BoolAttr(word == "true")
	case "unit":
		p.next()
		return ir.UnitAttr{}
	case "affine_map":
		return p.affineMap()
	case "loc":
		return ir.OpaqueAttr{Text: p.optionalLocation().String()}
	case "array":
		return p.denseArray()
	case "dense", "dense_resource", "sparse", "affine_set", "strided":
		return p.typedOpaque(p.opaque())
	}
	return ir.TypeAttr{Type: p.typ()}
}

// typedOpaque reads the ": type" that may follow an attribute that is kept as text.
func (p *parser) typedOpaque(text string) ir.Attr {
	if p.accept(':') {
		text += " : " + p.typ().String()
	}
	return ir.OpaqueAttr{Text: text}
}

func (p *parser) denseArray() ir.Attr {
	start := p.start
	p.next()
	p.expect('<')
	if !p.acceptWord("i32") {
		p.seek(start)
		return ir.OpaqueAttr{Text: p.opaque()}
	}
	list := ir.DenseI32Attr{}
	for more := p.accept(':'); more; more = p.accept(',') {
		list = append(list, int32(p.integerIn(math.MinInt32, math.MaxInt32)))
	}
	p.expect('>')
	return list
}

// dialectAttribute reads what begins with '#'. Only aliases and those of felt are interpreted, which
// have two spellings: #felt<const 7> and #felt.const<7>.
func (p *parser) dialectAttribute() ir.Attr {
	start := p.start
	if p.atAlias() {
		value := p.expandAlias()
		if value.attr == nil {
			return ir.OpaqueAttr{Text: value.String()}
		}
		return value.attr
	}
	mnemonic, felt := strings.CutPrefix(p.text(), "#felt.")
	if !felt && p.text() != "#felt" {
		return p.typedOpaque(p.opaque())
	}
	p.next()
	p.expect('<')
	if !felt {
		mnemonic = p.take(tokWord, "'const'")
	}
	var attr ir.Attr
	switch mnemonic {
	case "const":
		attr = p.feltLiteral()
	case "field":
		name := p.stringLiteral()
		p.expect(',')
		attr = ir.FieldAttr{Name: name, Prime: p.integer()}
	default:
		p.failAt(start, "unknown attribute #felt.%.60s", mnemonic)
	}
	p.expect('>')
	// Upstream may print the type of a felt constant once more after it.
	constant, isConstant := attr.(ir.FeltAttr)
	if isConstant && p.accept(':') {
		again := p.typ()
		if again != (ir.FeltType{Field: constant.Field}) {
			p.failAt(start, "the constant is given two different types")
		}
	}
	return attr
}

// feltLiteral reads `N`, `N : F` or `N <"name">`. N may be negative.
func (p *parser) feltLiteral() ir.FeltAttr {
	attr := ir.FeltAttr{Value: p.integer()}
	if p.accept(':') || p.kind == '<' {
		start := p.start
		t, ok := p.typeOr(feltHead).(ir.FeltType)
		if !ok {
			p.failAt(start, "a felt constant must have a felt type")
		}
		attr.Field = t.Field
	}
	return attr
}

func (p *parser) numberAttribute() ir.Attr {
	start := p.start
	sign := ""
	if p.accept('-') {
		sign = "-"
	}
	if p.kind == tokFloat {
		return p.typedOpaque(sign + p.take(tokFloat, "a number"))
	}
	if sign != "" { // integer reads the sign itself
		p.seek(start)
	}
	attr := ir.IntAttr{Value: p.integer()}
	if p.accept(':') || p.kind == '<' {
		attr.Type = p.typeOr(feltHead)
	}
	if felt, ok := attr.Type.(ir.FeltType); ok {
		return ir.FeltAttr{Value: attr.Value, Field: felt.Field}
	}
	return attr
}

func (p *parser) integer() *big.Int {
	negative := p.accept('-')
	digits, isHex := strings.CutPrefix(p.take(tokInt, "an integer"), "0x")
	base := 10
	if isHex {
		base = 16
	}
	// So few digits fit in 64 bits in either base, and strconv is far quicker than math/big.
	const fewDigits = 15
	n := new(big.Int)
	if len(digits) <= fewDigits {
		small, _ := strconv.ParseUint(digits, base, 64)
		n.SetUint64(small)
	} else {
		n.SetString(digits, base)
	}
	if negative {
		n.Neg(n)
	}
	return n
}

func (p *parser) integerIn(low, high int64) int64 {
	start := p.start
	n := p.integer()
	if !n.IsInt64() || n.Int64() < low || n.Int64() > high {
		p.failAt(start, "expected an integer from %d to %d", low, high)
	}
	return n.Int64()
}

func (p *parser) symbolRef() ir.SymbolRef {
	ref := ir.SymbolRef{Root: p.root.module}
	for more := true; more; more = p.accept(tokScope) {
		ref.Path = append(ref.Path, p.symbolName())
	}
	return ref
}

func (p *parser) dictionary() ir.DictAttr {
	dict := ir.DictAttr{}
	start := p.start
	p.list('{', '}', func() {
		entry := ir.NamedAttr{Value: ir.UnitAttr{}}
		if p.kind == tokString {
			entry.Name = p.stringLiteral()
		} else {
			entry.Name = p.take(tokWord, "the name of an attribute")
		}
		if p.accept('=') {
			entry.Value = p.attribute()
		}
		dict = append(dict, entry)
	})
	if err := distinctNames(dict); err != nil {
		p.failAt(start, "%v", err)
	}
	return dict
}
