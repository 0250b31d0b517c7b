package asm

import (
	"strconv"

	"github.com/llzkc/llzkc/ir"
)

// names maps the SSA names in scope to their values.
type names struct {
	visible   map[string]binding
	undo      []shadowed
	isolation int // how many isolated regions are open
}

type binding struct {
	values    []*ir.Value
	isolation int
}

type shadowed struct {
	name string
	binding
}

type scopeMark struct{ undo, isolation int }

func (n *names) open(isolated bool) scopeMark {
	mark := scopeMark{len(n.undo), n.isolation}
	if isolated {
		n.isolation++
	}
	return mark
}

func (n *names) close(mark scopeMark) {
	for _, old := range n.undo[mark.undo:] {
		if old.values == nil {
			delete(n.visible, old.name)
		} else {
			n.visible[old.name] = old.binding
		}
	}
	n.undo, n.isolation = n.undo[:mark.undo], mark.isolation
}

func (n *names) lookup(name string) []*ir.Value {
	if b := n.visible[name]; b.isolation == n.isolation {
		return b.values
	}
	return nil
}

// define reports false if the name is taken.
func (n *names) define(name string, values []*ir.Value) bool {
	old := n.visible[name]
	if old.values != nil && old.isolation == n.isolation {
		return false
	}
	n.undo = append(n.undo, shadowed{name, old})
	n.visible[name] = binding{values, n.isolation}
	return true
}

func (p *parser) bind(name string, values []*ir.Value) {
	if !p.names.define(name, values) {
		p.fail("%%%.60s is defined twice", name)
	}
	for _, v := range values {
		v.Name = name
	}
}

// resultName is "%name" or "%name:count".
type resultName struct {
	name  string
	count int
}

func (p *parser) resultNames(names []resultName) (_ []resultName, total int) {
	if p.kind != tokValue {
		return nil, 0
	}
	for more := true; more; more = p.accept(',') {
		start := p.start
		r := resultName{p.take(tokValue, "a result name")[1:], 1}
		if p.accept(':') {
			r.count = int(p.integerIn(1, 1<<24))
		}
		if total += r.count; total > len(p.src) {
			p.failAt(start, "more results are named than the op can have")
		}
		names = append(names, r)
	}
	p.expect('=')
	return names, total
}

func (p *parser) bindResults(op *ir.Op, names []resultName, total int) {
	if total > 0 && total != len(op.Results) {
		p.fail("%s has %s, but %s given", op.Name(), plural(len(op.Results), "result"), plural(total, "name"))
	}
	rest := op.Results
	for _, r := range names {
		p.bind(r.name, rest[:r.count])
		rest = rest[r.count:]
	}
}

// newArgument reads the name of a block argument, which region later brings into scope.
func (p *parser) newArgument() *ir.Value {
	arg := &p.values.take(1)[0]
	arg.Name = p.take(tokValue, "an argument such as %name")[1:]
	return arg
}

// operand reads a use of a value and adds it to the operands of op.
func (p *parser) operand(op *ir.Op) *ir.Value {
	start := p.start
	name := p.take(tokValue, "a value such as %name")
	values := p.names.lookup(name[1:])
	if values == nil {
		p.failAt(start, "%.60s is not defined here", name)
	}
	index := 0
	if p.kind == tokHash && isDigit(p.src[p.start+1]) {
		var err error
		if index, err = strconv.Atoi(p.text()[1:]); err != nil || index >= len(values) {
			p.failAt(start, "%.60s names %s, so there is no %.20s", name, plural(len(values), "value"), p.text())
		}
		p.next()
	}
	if op.Operands == nil {
		op.Operands = p.pointers.take(2)[:0]
	}
	op.Operands = append(op.Operands, values[index])
	return values[index]
}

// operands reads a list of uses without brackets, which may be empty.
func (p *parser) operands(op *ir.Op) []*ir.Value {
	first := len(op.Operands)
	for more := p.kind == tokValue; more; more = p.accept(',') {
		p.operand(op)
	}
	return op.Operands[first:]
}

func (p *parser) operandsIn(op *ir.Op, opening, closing tokenKind) []*ir.Value {
	p.expect(opening)
	values := p.operands(op)
	p.expect(closing)
	return values
}

func (p *parser) operandPair(op *ir.Op) (x, y *ir.Value) {
	x = p.operand(op)
	p.expect(',')
	return x, p.operand(op)
}

// check demands that v has the type that the text gives it or that the syntax implies.
func (p *parser) check(t ir.Type, values ...*ir.Value) {
	for _, v := range values {
		if ir.Equal(v.Type, t) {
			continue
		}
		if _, foreign := t.(ir.OpaqueType); !foreign || v.Type != (unreadType()) {
			p.fail("%%%.60s has type %s, but is used as %s", v.Name, v.Type, t)
		}
		v.Type = t
	}
}

func (p *parser) checkEach(types []ir.Type, values []*ir.Value) {
	if len(types) != len(values) {
		p.fail("%s has %s, but %s", p.op.Name(), plural(len(values), "operand"), plural(len(types), "type"))
	}
	for i, v := range values {
		p.check(types[i], v)
	}
}

// typeOf reads a separator and the type of v, which may be spelled short if head is not empty.
func (p *parser) typeOf(separator tokenKind, head string, v *ir.Value) {
	p.expect(separator)
	p.check(p.typeOr(head), v)
}

// optionalTypes reads "‹: T‹, T››" for one or two operands. An omitted type is the one before it;
// the first defaults to implied.
func (p *parser) optionalTypes(op *ir.Op, head string, implied ir.Type) {
	separator := tokenKind(':')
	for _, v := range op.Operands {
		if p.accept(separator) {
			implied, separator = p.typeOr(head), ','
		}
		p.check(implied, v)
	}
}

// resultType reads a separator and the type of the only result.
func (p *parser) resultType(op *ir.Op, separator tokenKind, head string) {
	p.expect(separator)
	p.results(op, p.typeOr(head))
}

// signature reads ": (T, …) -> U", the types of the given operands and of the results.
func (p *parser) signature(op *ir.Op, operands []*ir.Value) {
	p.expect(':')
	t := p.functionType()
	p.checkEach(t.Inputs, operands)
	p.results(op, t.Results...)
}

// typedOperands reads "‹%v, … : T, …›".
func (p *parser) typedOperands(op *ir.Op) {
	if values := p.operands(op); len(values) > 0 {
		p.expect(':')
		types := []ir.Type{p.typ()}
		for p.accept(',') {
			types = append(types, p.typ())
		}
		p.checkEach(types, values)
	}
}
