package scalar

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

// PrintOptions say how much [Program.Print] shows.
type PrintOptions struct {
	// Positions adds to each node the place in the source that it comes from.
	Positions bool
}

// Print writes a program for people to read; nothing parses it. The package comment has an example.
//
// Node 3 of a function is %3, function 2 is f2, and a constant stands as a signed number. The slot 4 from the
// address %0 is %0[4]. If %0 is the function's own component, a comment names the member.
func (p *Program) Print(w io.Writer, opts PrintOptions) error {
	out := bufio.NewWriter(w) // keeps the first error for Flush
	for i, f := range p.Funcs {
		if i > 0 {
			fmt.Fprintln(out)
		}
		printer := funcPrinter{out: out, opts: opts, tables: p.Tables, f: f}
		printer.header(i, i == p.Entry)
		printer.body()
	}
	return out.Flush()
}

type funcPrinter struct {
	out    *bufio.Writer
	opts   PrintOptions
	tables *Tables
	f      *Func
}

func (p funcPrinter) header(index int, isEntry bool) {
	params := make([]Ref, p.f.Params)
	for i := range params {
		params[i] = Ref(i)
	}
	var notes []string
	if isEntry {
		notes = append(notes, "entry")
	}
	if p.f.Recursive {
		notes = append(notes, "recursive")
	}
	if p.f.Component != nil {
		notes = append(notes, "%0 is a "+usertext.Printable(p.f.Component.Struct))
	}
	p.line(0, fmt.Sprintf("func f%d(%s) {", index, p.operands(params...)), notes)
}

func (p funcPrinter) body() {
	depth := 1
	for i := p.f.Params; i < len(p.f.Nodes); i++ {
		n := &p.f.Nodes[i]
		if n.Op.closesArm() {
			depth--
		}
		text := p.node(n)
		if n.Op.hasValue() {
			text = fmt.Sprintf("%%%d = %s", i, text)
		}
		p.line(depth, text, p.notes(n))
		if n.Op == If || n.Op == Else || n.Op == Loop {
			depth++
		}
	}
	if len(p.f.Results) > 0 {
		p.line(1, "return "+p.operands(p.f.Results...), nil)
	}
	p.line(0, "}", nil)
}

func (p funcPrinter) line(depth int, text string, notes []string) {
	if len(notes) > 0 {
		text += "  // " + strings.Join(notes, "; ")
	}
	fmt.Fprintln(p.out, strings.Repeat("  ", depth)+text)
}

func (p funcPrinter) node(n *Node) string {
	switch n.Op {
	case If, Loop:
		return fmt.Sprintf("%s %s {", n.Op, p.operands(n.A))
	case Else:
		return "} else {"
	case End, Repeat:
		return "}"
	case Nondet:
		return n.Op.String()
	}
	return n.Op.String() + " " + p.arguments(n)
}

// arguments spells what follows the name of a node's op.
func (p funcPrinter) arguments(n *Node) string {
	switch n.Op {
	case Not, ToFeltAssert, ToFeltSaturate, ToFeltWrap, ToFeltTruncate, ToIndexAssert, ToIndexSaturate, ToIndexWrap:
		return p.operands(n.A)
	case Index:
		return fmt.Sprintf("%s of %d, in row %s", p.operands(n.A), n.C, p.operands(n.B))
	case Pick:
		return fmt.Sprintf("%s from [%s]", p.operands(n.A), p.operands(p.f.List(n)...))
	case Call, CallUnfilled:
		return fmt.Sprintf("f%d(%s)", n.A, p.operands(p.f.List(n)...))
	case Result, GlobalLoad:
		return strconv.Itoa(int(n.B))
	case GlobalStore:
		return fmt.Sprintf("%d, %s", n.B, p.operands(n.C))
	case Alloc, Array:
		return strconv.Itoa(int(n.C))
	case Address, Load:
		return fmt.Sprintf("%s[%d]", p.operands(n.A), n.B)
	case Store:
		return fmt.Sprintf("%s[%d], %s", p.operands(n.A), n.B, p.operands(n.C))
	case Move:
		return fmt.Sprintf("%d slots to %s from %s", n.C, p.operands(n.A), p.operands(n.B))
	case Log:
		return fmt.Sprintf("%q of [%s]", p.tables.Sites[n.Site].LogFormat(), p.operands(p.f.List(n)...))
	case ConstrainIn:
		return p.membership(n)
	}
	var operands []Ref
	n.EachOperand(func(r *Ref) { operands = append(operands, *r) })
	return p.operands(operands...)
}

// membership spells a ConstrainIn as "(%1, %2) in (1, 2), (3, 4)".
func (p funcPrinter) membership(n *Node) string {
	list, width := p.f.List(n), int(n.A)
	var table []string
	for start := width; start < len(list); start += width {
		table = append(table, "("+p.operands(list[start:start+width]...)+")")
	}
	return fmt.Sprintf("(%s) in %s", p.operands(list[:width]...), strings.Join(table, ", "))
}

func (p funcPrinter) operands(refs ...Ref) string {
	texts := make([]string, len(refs))
	for i, r := range refs {
		switch {
		case !r.IsConstant():
			texts[i] = "%" + strconv.Itoa(int(r))
		case p.tables.IsPooled[^r]:
			texts[i] = p.tables.Pool.SignedText(p.tables.Constant(r))
		default:
			texts[i] = strconv.FormatInt(int64(p.tables.Constant(r)), 10)
		}
	}
	return strings.Join(texts, ", ")
}

func (p funcPrinter) notes(n *Node) []string {
	var notes []string
	if member := p.member(n); member != "" {
		notes = append(notes, usertext.Printable(member))
	}
	if n.Risk == CanFail {
		notes = append(notes, "can fail")
	}
	if p.opts.Positions && !n.Op.closesArm() {
		pos := p.tables.Sites[n.Site].Best()
		notes = append(notes, fmt.Sprintf("%s:%d", usertext.Printable(pos.File), pos.Line))
	}
	return notes
}

// member returns the path of the slot that a node reads or writes in the function's own component.
func (p funcPrinter) member(n *Node) string {
	if p.f.Component == nil || n.A != SelfAddress || (n.Op != Load && n.Op != Store) {
		return ""
	}
	return string(p.f.Component.AppendPath([]byte("self"), int(n.B), nil))
}
