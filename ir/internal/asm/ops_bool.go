package asm

import (
	"slices"

	"github.com/llzkc/llzkc/ir"
)

func boolOps() []opDef {
	return slices.Concat(
		each(operator(2, anyHead, ir.BoolType{}).needing(nonNative), ir.BoolAnd, ir.BoolOr, ir.BoolXor),
		each(operator(1, anyHead, ir.BoolType{}).needing(nonNative), ir.BoolNot),
		each(quantifier(), ir.BoolForall, ir.BoolExists),
		[]opDef{{
			kind: ir.BoolCmp, operands: exactly(2), results: exactly(1), derived: true,
			attrs:     []attrDef{required[ir.StringAttr]("predicate")},
			normalize: enum("predicate", "eq", "ne", "lt", "le", "gt", "ge"),
			takes:     []class{aFelt | aVariable}, verify: verifyAlike,
			parse: func(p *parser, op *ir.Op) {
				set(op, "predicate", ir.StringAttr(p.take(tokWord, "a predicate such as eq or lt")))
				p.expect('(')
				p.operandPair(op)
				p.expect(')')
				p.optionalTypes(op, feltHead, ir.FeltType{})
				p.attributes(op)
			},
			print: func(p *printer, op *ir.Op) {
				p.write(" ", op.Attrs.Text("predicate"), "(", p.uses(op.Operands...), ")")
				p.write(" : ", p.typesOf(op.Operands...))
				p.attributes(op)
			},
		}, {
			kind: ir.BoolAssert, operands: exactly(1), attrs: []attrDef{optional[ir.StringAttr]("msg")}, effect: true,
			takes: []class{aBool | aVariable},
			parse: func(p *parser, op *ir.Op) {
				p.check(ir.BoolType{}, p.operand(op))
				if p.accept(',') {
					set(op, "msg", ir.StringAttr(p.stringLiteral()))
				}
				p.attributes(op)
			},
			print: func(p *printer, op *ir.Op) {
				p.write(" ", p.uses(op.Operands...))
				if msg := op.Attrs.Get("msg"); msg != nil {
					p.write(", ", msg.String())
				}
				p.attributes(op)
			},
		}, {
			kind: ir.BoolYield, operands: exactly(1), terminator: true, takes: []class{aBool},
			parse: func(p *parser, op *ir.Op) {
				p.check(ir.BoolType{}, p.operand(op))
				p.attributes(op)
			},
			print: func(p *printer, op *ir.Op) {
				p.write(" ", p.uses(op.Operands...))
				p.attributes(op)
			},
		}},
	)
}

// quantifier is bool.forall or bool.exists: "%element‹: T› in %array : T { … }".
func quantifier() opDef {
	return opDef{
		operands: exactly(1), results: exactly(1), regions: exactly(1), ends: []ir.Kind{ir.BoolYield},
		derived:   true,
		normalize: func(op *ir.Op) error { return exactly(1).check(len(op.Body(0).Args), "block argument") },
		takes:     []class{anArray}, needs: nonNative,
		verify: func(v *verifier, op *ir.Op) error {
			array := op.Operands[0].Type.(*ir.ArrayType)
			element := op.Body(0).Args[0]
			if err := v.valueType(element); err != nil {
				return err
			}
			if len(array.Dims) > 1 {
				return unify("the element", element.Type, &ir.ArrayType{Dims: array.Dims[1:], Elem: array.Elem})
			}
			return unify("the element", element.Type, array.Elem)
		},
		parse: func(p *parser, op *ir.Op) {
			element := p.newArgument()
			if p.accept(':') {
				element.Type = p.typ()
			}
			element.Loc = p.optionalLocation()
			p.expectWord("in")
			array := p.operand(op)
			p.typeOf(':', arrayHead, array)
			if element.Type == nil {
				element.Type = p.subArray(array.Type, 1)
			}
			p.region(op, []*ir.Value{element})
			p.keywordAttributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			mark := p.names.open(false)
			element := op.Body(0).Args[0]
			p.write(" ", p.declare(element), ": ", p.typesOf(element))
			p.location(element.Loc)
			p.write(" in")
			p.typedOperands(op.Operands)
			p.region(op, 0)
			p.names.close(mark)
			p.keywordAttributes(op)
		},
	}
}
