package asm

import (
	"strconv"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

// names maps the names in scope, such as the x of %x, to their values.
//
// All scopes share one map. Each definition notes what it has replaced there, and closing a scope puts that
// back. The body of a function is isolated: it sees no name from outside, so it may define one again.
type names struct {
	visible   map[string]namedValues
	undo      []shadowed
	isolation int // how many isolated regions are open
}

// namedValues is what a name stands for: several values, if it was defined as %name:count.
type namedValues struct {
	values    []*ir.Value
	isolation int // names.isolation where it was defined
}

// shadowed is what a name stood for before a definition. It has no values if the name was free.
type shadowed struct {
	name string
	namedValues
}

// scopeMark is the state to go back to when a scope is closed.
type scopeMark struct{ undo, isolation int }

func (n *names) open(isolated bool) scopeMark {
	mark := scopeMark{undo: len(n.undo), isolation: n.isolation}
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
			n.visible[old.name] = old.namedValues
		}
	}
	n.undo = n.undo[:mark.undo]
	n.isolation = mark.isolation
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
	n.undo = append(n.undo, shadowed{name: name, namedValues: old})
	n.visible[name] = namedValues{values: values, isolation: n.isolation}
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

// maxResults is the greatest count in "%name:count".
const maxResults = 1 << 24

// resultNames reads "‹%a, %b:2 =›". It appends to names, and returns how many results they stand for.
func (p *parser) resultNames(names []resultName) (_ []resultName, total int) {
	if p.kind != tokValue {
		return nil, 0
	}
	for more := true; more; more = p.accept(',') {
		start := p.start
		r := resultName{name: p.take(tokValue, "a result name")[1:], count: 1}
		if p.accept(':') {
			r.count = int(p.integerIn(1, maxResults))
		}
		total += r.count
		if total > len(p.src) { // each result needs a type in the text
			p.failAt(start, "more results are named than the op can have")
		}
		names = append(names, r)
	}
	p.expect('=')
	return names, total
}

func (p *parser) bindResults(op *ir.Op, names []resultName, total int) {
	if total > 0 && total != len(op.Results) {
		p.fail("%s has %s, but %s given",
			op.Name(), usertext.Count(len(op.Results), "result"), usertext.Count(total, "name"))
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
		index, err = strconv.Atoi(p.text()[1:])
		if err != nil || index >= len(values) {
			p.failAt(start, "%.60s names %s, so there is no %.20s",
				name, usertext.Count(len(values), "value"), p.text())
		}
		p.next()
	}
	if op.Operands == nil {
		op.Operands = p.pointers.take(2)[:0] // most ops have no more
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
		// The result of a specification gets its type from its first use, but never a type of LLZK.
		_, foreign := t.(ir.OpaqueType)
		if !foreign || v.Type != unreadType() {
			p.fail("%%%.60s has type %s, but is used as %s", v.Name, v.Type, t)
		}
		v.Type = t
	}
}

func (p *parser) checkEach(types []ir.Type, values []*ir.Value) {
	if len(types) != len(values) {
		p.fail("%s has %s, but %s",
			p.op.Name(), usertext.Count(len(values), "operand"), usertext.Count(len(types), "type"))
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
			implied = p.typeOr(head)
			separator = ','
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
