package asm

import (
	"errors"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

func arithOps() []opDef {
	integers := []class{anInteger}
	binary := opDef{
		operands: exactly(2), results: exactly(1), derived: true,
		takes: integers, verify: verifyAlike,
		parse: parseIntegerPair, print: printIntegerPair,
	}
	product := opDef{
		operands: exactly(2), results: exactly(2), print: printIntegerPair,
		takes: integers, verify: verifyAlike,
		parse: func(p *parser, op *ir.Op) {
			parseIntegerPair(p, op)
			p.results(op, op.Operands[0].Type, op.Operands[0].Type)
		},
	}
	conversion := opDef{
		operands: exactly(1), results: exactly(1), takes: integers, gives: anInteger,
		parse: func(p *parser, op *ir.Op) {
			value := p.operand(op)
			p.attributes(op)
			p.typeOf(':', anyHead, value)
			p.expectWord("to")
			p.results(op, p.typ())
		},
		print: func(p *printer, op *ir.Op) {
			printIntegerPair(p, op)
			p.write(" to ", p.typesOf(op.Results...))
		},
	}
	return slices.Concat(
		each(binary, ir.ArithAddI, ir.ArithSubI, ir.ArithMulI,
			ir.ArithDivUI, ir.ArithDivSI, ir.ArithRemUI, ir.ArithRemSI,
			ir.ArithCeilDivUI, ir.ArithCeilDivSI, ir.ArithFloorDivSI, ir.ArithAndI, ir.ArithOrI, ir.ArithXOrI,
			ir.ArithShLI, ir.ArithShRUI, ir.ArithShRSI, ir.ArithMinUI, ir.ArithMinSI, ir.ArithMaxUI, ir.ArithMaxSI),
		each(product, ir.ArithMulUIExtended, ir.ArithMulSIExtended),
		each(conversion, ir.ArithIndexCast, ir.ArithIndexCastUI,
			ir.ArithExtUI, ir.ArithExtSI, ir.ArithTruncI, ir.ArithBitcast),
		[]opDef{{
			kind: ir.ArithConstant, results: exactly(1), attrs: []attrDef{required[ir.Attr]("value")},
			normalize: normalizeConstant,
			derived:   true,
			parse: func(p *parser, op *ir.Op) {
				p.attributes(op)
				op.Attrs = append(op.Attrs, ir.NamedAttr{Name: "value", Value: p.attribute()})
			},
			print: func(p *printer, op *ir.Op) {
				p.attributes(op)
				p.write(" ", op.Attrs.Get("value").String())
			},
		}, {
			kind: ir.ArithCmpI, operands: exactly(2), results: exactly(1), derived: true,
			attrs:     []attrDef{required[ir.StringAttr]("predicate")},
			normalize: enum("predicate", "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
			takes:     integers, verify: verifyAlike,
			parse: func(p *parser, op *ir.Op) {
				if p.kind == tokString {
					set(op, "predicate", ir.StringAttr(p.stringLiteral()))
				} else {
					set(op, "predicate", ir.StringAttr(p.take(tokWord, "a predicate such as eq or slt")))
				}
				p.expect(',')
				parseIntegerPair(p, op)
			},
			print: func(p *printer, op *ir.Op) {
				p.write(" ", op.Attrs.Text("predicate"), ",")
				printIntegerPair(p, op)
			},
		}, {
			kind: ir.ArithSelect, operands: exactly(3), results: exactly(1),
			takes: []class{aBool, anything}, verify: verifyAlike,
			derived: true,
			parse: func(p *parser, op *ir.Op) {
				p.check(ir.BoolType{}, p.operand(op))
				p.expect(',')
				x, y := p.operandPair(op)
				p.attributes(op)
				p.expect(':')
				t := p.typ()
				if p.accept(',') {
					p.check(t, op.Operands[0])
					t = p.typ()
				}
				p.check(t, x, y)
			},
			print: func(p *printer, op *ir.Op) {
				p.write(" ", p.uses(op.Operands...))
				p.attributes(op)
				p.write(" : ", p.typesOf(op.Results...))
			},
		}, {
			kind: ir.ArithAddUIExtended, operands: exactly(2), results: exactly(2),
			takes: integers, verify: verifyAlike,
			parse: func(p *parser, op *ir.Op) {
				parseIntegerPair(p, op)
				p.expect(',')
				p.results(op, op.Operands[0].Type, p.typ())
			},
			print: func(p *printer, op *ir.Op) {
				printIntegerPair(p, op)
				p.write(", ", p.typesOf(op.Results[1]))
			},
		}},
	)
}

// parseIntegerPair reads "%a, %b ‹overflow<…>› ‹{attributes}› : T".
func parseIntegerPair(p *parser, op *ir.Op) {
	x, y := p.operandPair(op)
	if p.atWord("overflow") {
		set(op, "overflowFlags", ir.OpaqueAttr{Text: "#arith." + p.opaque()})
	}
	p.attributes(op)
	p.typeOf(':', anyHead, x)
	p.check(x.Type, y)
}

func printIntegerPair(p *printer, op *ir.Op) {
	p.write(" ", p.uses(op.Operands...))
	p.attributes(op)
	p.write(" : ", p.typesOf(op.Operands[0]))
}

func normalizeConstant(op *ir.Op) error {
	switch value := op.Attrs.Get("value").(type) {
	case ir.BoolAttr:
		return nil
	case ir.IntAttr:
		if value.Type != nil {
			canonical, err := constantOf(value, value.Type)
			set(op, "value", canonical)
			return err
		}
	}
	return errors.New("the value must be true, false or an integer with its type, as in 1 : index")
}
