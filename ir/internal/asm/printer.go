package asm

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/llzkc/llzkc/ir"
)

type printer struct {
	out    *bufio.Writer
	table  *table
	indent int
	names  names
	spelt  map[*ir.Value]string // how each value is used: %x or %x#1
	types  map[ir.Type]string   // the spelling of each type that has been printed
	fresh  int                  // the next number to try for a value without a usable name
}

// Print writes op as LLZK text. Values keep their names where those are unique.
func Print(w io.Writer, op *ir.Op) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("cannot print a malformed op: %v", fault)
		}
	}()
	p := &printer{out: bufio.NewWriter(w), table: ops(), spelt: map[*ir.Value]string{}, types: map[ir.Type]string{}}
	p.names.visible = map[string]namedValues{}
	p.operation(op)
	p.write("\n")
	return p.out.Flush()
}

// write leaves errors to the final Flush, which reports the first.
func (p *printer) write(parts ...string) {
	for _, part := range parts {
		_, _ = p.out.WriteString(part)
	}
}

func (p *printer) newline() { p.write("\n", strings.Repeat("  ", p.indent)) }

func (p *printer) operation(op *ir.Op) {
	// The results come into scope only after the regions, which may reuse their names.
	mark := p.names.open(false)
	groups := p.resultNames(op.Results)
	p.names.close(mark)
	switch def := p.table.byKind[op.Kind]; {
	case def != nil:
		p.write(strings.TrimPrefix(op.Name(), "builtin."))
		def.print(p, op)
	case op.Kind == ir.Specification && op.Attrs.Has(verbatimAttr):
		p.write(op.Attrs.Get(verbatimAttr).String())
	default:
		p.genericOp(op)
	}
	p.location(op.Loc)
	for _, g := range groups {
		p.names.define(g.name, g.values)
	}
}

// resultGroup is a run of results under one name.
type resultGroup struct {
	name   string
	values []*ir.Value
}

// resultNames writes "%a, %b:2 = ". Neighbours that share a name are written together, with their count.
func (p *printer) resultNames(results []*ir.Value) (groups []resultGroup) {
	for len(results) > 0 {
		n := 1
		for n < len(results) && results[n].Name == results[0].Name {
			n++
		}
		name := p.declare(results[:n]...)
		groups = append(groups, resultGroup{name: name[1:], values: results[:n]})
		p.write(name)
		if n > 1 {
			p.write(":", strconv.Itoa(n))
		}
		results = results[n:]
		if len(results) > 0 {
			p.write(", ")
		} else {
			p.write(" = ")
		}
	}
	return groups
}

// declare brings values into scope under one name, and returns it. That is their own name or, if that is
// taken or cannot be written, the next free number.
func (p *printer) declare(values ...*ir.Value) string {
	name := values[0].Name
	unusable := func(r rune) bool { return r > unicode.MaxASCII || !isNamePart(byte(r)) }
	for name == "" || strings.ContainsFunc(name, unusable) || !p.names.define(name, values) {
		name = strconv.Itoa(p.fresh)
		p.fresh++
	}
	name = "%" + name
	for i, v := range values {
		p.spelt[v] = name
		if len(values) > 1 {
			p.spelt[v] += "#" + strconv.Itoa(i)
		}
	}
	return name
}

func commas[T any](items []T, spell func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = spell(item)
	}
	return strings.Join(parts, ", ")
}

func spellTypes(types []ir.Type) string { return commas(types, ir.Type.String) }

// uses spells values as operands, with commas between them.
func (p *printer) uses(values ...*ir.Value) string {
	return commas(values, func(v *ir.Value) string {
		if p.spelt[v] == "" { // defined outside what is being printed
			p.declare(v)
		}
		return p.spelt[v]
	})
}

func (p *printer) typesOf(values ...*ir.Value) string {
	return commas(values, func(v *ir.Value) string {
		if p.types[v.Type] == "" {
			p.types[v.Type] = v.Type.String()
		}
		return p.types[v.Type]
	})
}

// shortType spells the type of v without its head, if that is the one the op implies.
func (p *printer) shortType(head string, v *ir.Value) string {
	full := p.typesOf(v)
	if body, ok := strings.CutPrefix(full, head); ok && strings.HasPrefix(body, "<") {
		return body
	}
	return full
}

func (p *printer) typedOperands(values []*ir.Value) {
	if len(values) > 0 {
		p.write(" ", p.uses(values...), " : ", p.typesOf(values...))
	}
}

func (p *printer) signature(op *ir.Op, operands []*ir.Value) {
	t := ir.FunctionType{Inputs: typesOf(operands), Results: typesOf(op.Results)}
	p.write(" : ", t.String())
}

func (p *printer) location(loc *ir.Location) {
	if loc != nil {
		p.write(" ", loc.String())
	}
}

func (p *printer) dictionary(before string, dict ir.DictAttr) {
	if len(dict) > 0 {
		p.write(before, dict.String())
	}
}

// otherAttrs returns the attributes that the op's syntax does not spell out.
func (p *printer) otherAttrs(op *ir.Op) ir.DictAttr {
	def := p.table.byKind[op.Kind]
	return slices.DeleteFunc(slices.Clone(op.Attrs), func(a ir.NamedAttr) bool {
		return def != nil && def.hasAttr(a.Name)
	})
}

func (p *printer) attributes(op *ir.Op)        { p.dictionary(" ", p.otherAttrs(op)) }
func (p *printer) keywordAttributes(op *ir.Op) { p.dictionary(" attributes ", p.otherAttrs(op)) }

// region writes a region whose arguments, if any, are in scope already.
func (p *printer) region(op *ir.Op, i int) {
	p.write(" {")
	p.body(op, op.Body(i))
}

// labelledRegion writes a region that declares its own arguments, after a label. An empty block gets a
// label too, or it would be read as no block.
func (p *printer) labelledRegion(op *ir.Op, i int) {
	p.write("{")
	mark := p.names.open(false)
	block := op.Body(i)
	if block != nil && (len(block.Args) > 0 || len(block.Ops) == 0) {
		p.newline()
		p.write("^bb0(")
		for k, arg := range block.Args {
			if k > 0 {
				p.write(", ")
			}
			p.write(p.declare(arg), ": ", p.typesOf(arg))
			p.location(arg.Loc)
		}
		p.write("):")
	}
	p.body(op, block)
	p.names.close(mark)
}

// body writes the ops of a block of op, which may be nil, and the closing brace.
func (p *printer) body(op *ir.Op, block *ir.Block) {
	if block != nil {
		// A function with arguments has opened its isolated scope already, to declare them in it.
		mark := p.names.open(isolated(op.Kind) && len(block.Args) == 0)
		p.indent++
		for _, inner := range block.Ops {
			if !impliedYield(op, inner) {
				p.newline()
				p.operation(inner)
			}
		}
		p.indent--
		p.names.close(mark)
	}
	p.newline()
	p.write("}")
}
