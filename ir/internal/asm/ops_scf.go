package asm

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/ir"
)

func scfOps() []opDef {
	yields := []ir.Kind{ir.ScfYield}
	return []opDef{terminator(ir.ScfYield), {
		kind: ir.ScfCondition, operands: atLeast(1), terminator: true, takes: []class{aBool, anything},
		parse: func(p *parser, op *ir.Op) {
			p.expect('(')
			p.check(ir.BoolType{}, p.operand(op))
			p.expect(')')
			p.attributes(op)
			p.typedOperands(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write("(", p.uses(op.Operands[0]), ")")
			p.attributes(op)
			p.typedOperands(op.Operands[1:])
		},
	}, {
		kind: ir.ScfIf, operands: exactly(1), results: atLeast(0), regions: exactly(2), ends: yields,
		takes: []class{aBool},
		normalize: func(op *ir.Op) error {
			if len(op.Results) > 0 && op.Body(1) == nil {
				return errors.New("with results, it needs an else region")
			}
			return yieldsResults(op)
		},
		parse: func(p *parser, op *ir.Op) {
			p.check(ir.BoolType{}, p.operand(op))
			p.arrowResults(op)
			p.region(op, nil)
			if p.acceptWord("else") {
				p.region(op, []*ir.Value{})
			} else {
				op.Regions = append(op.Regions, &ir.Region{})
			}
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.write(" ", p.uses(op.Operands...))
			p.arrowResults(op)
			p.region(op, 0)
			if op.Body(1) != nil {
				p.write(" else")
				p.region(op, 1)
			}
			p.attributes(op)
		},
	}, {
		kind: ir.ScfFor, operands: atLeast(3), results: atLeast(0), regions: exactly(1), ends: yields,
		attrs: []attrDef{optional[ir.UnitAttr]("unsignedCmp")},
		takes: []class{anInteger, anInteger, anInteger, anything},
		verify: func(_ *verifier, op *ir.Op) error {
			counter := op.Operands[2].Type
			return unifying("bound", op.Operands[:2], []ir.Type{counter, counter})
		},
		normalize: func(op *ir.Op) error {
			carried := typesOf(op.Results)
			yield := terminatorOf(op.Body(0))
			return cmp.Or(
				matching(op, "initial values", op.Operands[3:], carried),
				matching(op, "block arguments", op.Body(0).Args, typesOf(op.Operands[2:])),
				matching(yield, "operands", yield.Operands, carried),
			)
		},
		parse: parseFor, print: printFor,
	}, {
		kind: ir.ScfWhile, operands: atLeast(0), results: atLeast(0), regions: exactly(2),
		ends: []ir.Kind{ir.ScfCondition, ir.ScfYield},
		normalize: func(op *ir.Op) error {
			inputs, outputs := typesOf(op.Operands), typesOf(op.Results)
			condition, yield := terminatorOf(op.Body(0)), terminatorOf(op.Body(1))
			return cmp.Or(
				matching(op, "first block's arguments", op.Body(0).Args, inputs),
				matching(condition, "forwarded values", condition.Operands[1:], outputs),
				matching(op, "second block's arguments", op.Body(1).Args, outputs),
				matching(yield, "operands", yield.Operands, inputs),
			)
		},
		parse: func(p *parser, op *ir.Op) {
			var args []*ir.Value
			if p.kind == '(' {
				args = p.assignments(op)
			}
			p.signature(op, op.Operands)
			p.region(op, args)
			p.expectWord("do")
			p.region(op, nil)
			p.keywordAttributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			mark := p.names.open(false)
			p.assignments(" (", op.Body(0).Args, op.Operands)
			p.signature(op, op.Operands)
			p.region(op, 0)
			p.names.close(mark)
			p.write(" do ")
			p.labelledRegion(op, 1)
			p.keywordAttributes(op)
		},
	}, {
		kind: ir.ScfExecuteRegion, results: atLeast(0), regions: exactly(1), ends: yields, normalize: yieldsResults,
		parse: func(p *parser, op *ir.Op) {
			p.arrowResults(op)
			if p.acceptWord("no_inline") {
				set(op, "no_inline", ir.UnitAttr{})
			}
			p.region(op, nil)
			p.attributes(op)
		},
		print: func(p *printer, op *ir.Op) {
			p.arrowResults(op)
			p.region(op, 0)
			p.attributes(op)
		},
	}, {
		kind: ir.ScfIndexSwitch, operands: exactly(1), results: atLeast(0), regions: atLeast(1), ends: yields,
		attrs:     []attrDef{required[ir.ArrayAttr]("cases")},
		takes:     []class{anIndex},
		normalize: normalizeSwitch, parse: parseSwitch,
		print: func(p *printer, op *ir.Op) {
			p.write(" ", p.uses(op.Operands...))
			p.attributes(op)
			p.arrowResults(op)
			for i, value := range op.Attrs.Get("cases").(ir.ArrayAttr) {
				p.newline()
				p.write("case ", bareInteger(value))
				p.region(op, i+1)
			}
			p.newline()
			p.write("default")
			p.region(op, 0)
		},
	}}
}

// impliedYield reports whether the printer leaves inner out of the body of op.
func impliedYield(op, inner *ir.Op) bool {
	return (op.Kind == ir.ScfIf || op.Kind == ir.ScfFor) && inner.Kind == ir.ScfYield &&
		len(inner.Operands) == 0 && len(inner.Attrs) == 0 && inner.Loc == nil
}

// yieldsResults is for ops whose regions take nothing and yield the op's results.
func yieldsResults(op *ir.Op) error {
	for i := range op.Regions {
		if block := op.Body(i); block != nil {
			yield := terminatorOf(block)
			if err := matching(yield, "operands", yield.Operands, typesOf(op.Results)); err != nil {
				return err
			}
		}
	}
	return noArguments(op)
}

func (p *parser) arrowResults(op *ir.Op) {
	if p.accept(tokArrow) {
		p.results(op, p.resultTypes()...)
	}
}

func (p *printer) arrowResults(op *ir.Op) {
	if len(op.Results) > 0 {
		p.write(" -> (", p.typesOf(op.Results...), ")")
	}
}

// assignments reads "(%argument = %initial, …)" and returns the arguments.
func (p *parser) assignments(op *ir.Op) (args []*ir.Value) {
	p.list('(', ')', func() {
		arg := p.newArgument()
		p.expect('=')
		arg.Type = p.operand(op).Type
		args = append(args, arg)
	})
	return args
}

func (p *printer) assignments(opening string, args, initial []*ir.Value) {
	for i, arg := range args {
		p.write(opening, p.declare(arg), " = ", p.uses(initial[i]))
		opening = ", "
	}
	if len(args) > 0 {
		p.write(")")
	}
}

// parseFor reads "‹unsigned› %i = %lower to %upper step %step
// ‹iter_args(%a = %initial, …) -> (T, …)› ‹: T› { … }".
func parseFor(p *parser, op *ir.Op) {
	if p.acceptWord("unsigned") {
		set(op, "unsignedCmp", ir.UnitAttr{})
	}
	counter := p.newArgument()
	p.expect('=')
	p.operand(op)
	p.expectWord("to")
	p.operand(op)
	p.expectWord("step")
	p.operand(op)
	args := []*ir.Value{counter}
	if p.acceptWord("iter_args") {
		args = append(args, p.assignments(op)...)
		p.arrowResults(op)
	}
	counter.Type = ir.IndexType{}
	if p.accept(':') {
		counter.Type = p.typ()
	}
	p.check(counter.Type, op.Operands[:3]...)
	p.region(op, args)
	p.attributes(op)
}

func printFor(p *printer, op *ir.Op) {
	if op.Attrs.Has("unsignedCmp") {
		p.write(" unsigned")
	}
	mark := p.names.open(false)
	args := op.Body(0).Args
	p.write(" ", p.declare(args[0]), " = ", p.uses(op.Operands[0]))
	p.write(" to ", p.uses(op.Operands[1]), " step ", p.uses(op.Operands[2]))
	p.assignments(" iter_args(", args[1:], op.Operands[3:])
	p.arrowResults(op)
	if args[0].Type != (ir.IndexType{}) {
		p.write(" : ", p.typesOf(args[0]))
	}
	p.region(op, 0)
	p.names.close(mark)
	p.attributes(op)
}

func parseSwitch(p *parser, op *ir.Op) {
	p.check(ir.IndexType{}, p.operand(op))
	p.attributes(op)
	if p.accept(tokArrow) { // MLIR writes no parentheses around the results of this op
		types := p.resultTypes()
		for p.accept(',') {
			types = append(types, p.typ())
		}
		p.results(op, types...)
	}
	var cases ir.ArrayAttr
	for p.acceptWord("case") {
		cases = append(cases, ir.IntAttr{Value: p.integer(), Type: ir.IndexType{}})
		p.region(op, nil)
	}
	set(op, "cases", cases)
	p.expectWord("default")
	p.region(op, nil)
	// The default is written last, but is region 0.
	last := len(cases)
	op.Regions = slices.Concat(op.Regions[last:], op.Regions[:last])
}

func normalizeSwitch(op *ir.Op) error {
	cases, _ := op.Attrs.Get("cases").(ir.ArrayAttr)
	if dense, ok := op.Attrs.Get("cases").(ir.OpaqueAttr); ok { // array<i64: 1, 2>
		_, numbers, _ := strings.Cut(strings.TrimSuffix(dense.Text, ">"), ":")
		for number := range strings.FieldsSeq(strings.ReplaceAll(numbers, ",", " ")) {
			n, err := strconv.ParseInt(number, 10, 64)
			if err != nil {
				return fmt.Errorf("%.60s is not a list of cases", dense)
			}
			cases = append(cases, ir.IntAttr{Value: big.NewInt(n), Type: ir.IndexType{}})
		}
		set(op, "cases", cases)
	}
	_, twice := repeated(cases, bareInteger)
	isNoIndex := func(a ir.Attr) bool {
		n, ok := a.(ir.IntAttr)
		return !ok || !n.Value.IsInt64()
	}
	if twice || len(cases) != len(op.Regions)-1 || slices.ContainsFunc(cases, isNoIndex) {
		return errors.New("each case needs a region and an index of its own")
	}
	return yieldsResults(op)
}
