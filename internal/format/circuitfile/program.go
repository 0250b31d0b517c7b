package circuitfile

import (
	"math"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

func (e *encoder) tables(t *scalar.Tables) {
	e.uint(len(t.Constants))
	for i, c := range t.Constants {
		if e.flag(t.IsPooled[i]); t.IsPooled[i] {
			e.element(c)
		} else {
			e.signed(int64(c))
		}
	}
	writeList(e, t.Globals, func(r scalar.Ref) { e.uint(int(^r)) })
	files := map[string]int{}
	position := func(p ir.Position) {
		number, known := files[p.File]
		if !known {
			number = len(files)
			files[p.File] = number
		}
		if e.uint(number); !known {
			e.text(p.File)
		}
		e.uint(p.Line)
		e.uint(p.Column)
	}
	writeList(e, t.Sites, func(s scalar.Site) {
		position(s.Pos)
		position(s.Source)
		e.text(s.Message)
	})
}

func (d *decoder) tables() *scalar.Tables {
	t := &scalar.Tables{Pool: d.pool}
	t.Constants = readList(d, func() field.Value {
		pooled := d.flag()
		if t.IsPooled = append(t.IsPooled, pooled); pooled {
			return d.element()
		}
		return field.Value(d.signed())
	})
	t.Globals = readList(d, func() scalar.Ref { return ^scalar.Ref(d.below(len(t.Constants))) })
	var files []string
	position := func() ir.Position {
		number := d.below(len(files) + 1)
		if number == len(files) {
			files = append(files, d.text())
		}
		return ir.Position{File: files[number], Line: d.below(math.MaxInt), Column: d.below(math.MaxInt)}
	}
	const smallestSite = 7
	count := d.count()
	require(count <= len(d.bytes)/smallestSite, "the sites are cut short")
	t.Sites = make([]scalar.Site, count)
	for i := range t.Sites {
		t.Sites[i] = scalar.Site{Pos: position(), Source: position(), Message: d.text()}
	}
	return t
}

const integerFlag = 0x80

// operand writes a constant as twice its number plus 1, and a node as twice its distance from here.
func (e *encoder) operand(r scalar.Ref, here int) {
	if r.IsConstant() {
		e.uint(int(^r)<<1 | 1)
	} else {
		e.uint((here - int(r)) << 1)
	}
}

func (d *decoder) operand(here, constants int) scalar.Ref {
	code := d.uint64()
	if code&1 != 0 {
		require(code>>1 < uint64(constants), "a constant is missing")
		return ^scalar.Ref(code >> 1)
	}
	require(code>>1-1 < uint64(here), "an operand is missing")
	return scalar.Ref(here - int(code>>1))
}

func (e *encoder) program(p *scalar.Sliced, layouts *layoutNumbers) {
	writeList(e, p.Funcs, func(f *scalar.Func) {
		e.uint(layouts.numbers[f.Component])
		e.uint(f.Cells)
		e.uint(len(f.Nodes))
		e.uint(f.Params)
		for here, n := range f.Nodes[f.Params:] {
			code := int(n.Op)
			if n.Integer {
				code |= integerFlag
			}
			e.uint(code)
			for i, r := range [...]scalar.Ref{n.A, n.B, n.C} {
				if n.Op.Operands()&(scalar.UsesA<<i) != 0 {
					e.operand(r, f.Params+here)
				} else {
					e.uint(int(r))
				}
			}
			e.uint(int(n.Site))
		}
		var previous scalar.Ref
		for _, list := range [][]scalar.Ref{f.Lists, f.Results} {
			writeList(e, list, func(r scalar.Ref) {
				e.signed(int64(r) - int64(previous))
				previous = r
			})
		}
	})
	e.uint(p.Entry)
}

// program checks what bounds the time and memory of a run. Any other misfit, such as a list that is
// too short, stops the witness machine with an error.
func (d *decoder) program(t *scalar.Tables, layouts []*scalar.Layout, maxSize int) *scalar.Sliced {
	p, registers := &scalar.Sliced{Program: scalar.Program{Tables: t}}, 0
	p.Funcs = readList(d, func() *scalar.Func {
		f := &scalar.Func{Component: layouts[d.below(len(layouts))], Cells: d.below(math.MaxInt32)}
		nodes := d.below(math.MaxInt32)
		requireWithin(max(f.Cells, nodes+1) <= maxSize, "the witness program has too much code", maxSize, option.CodeSize)
		f.Params = d.below(nodes + 1)
		// A parameter takes no bytes here, but some in the list of each call, or as an input.
		registers += nodes
		require(registers <= 8*len(d.bytes), "a function is cut short")
		f.Nodes = grow.Make[[]scalar.Node](nodes, nodes)
		for here := range f.Nodes {
			if here < f.Params {
				f.Nodes[here].Op = scalar.Param
			} else {
				d.node(&f.Nodes[here], here, nodes, t)
			}
		}
		previous := len(t.Constants)
		ref := func() scalar.Ref {
			previous = d.step(previous, len(t.Constants)+nodes)
			return scalar.Ref(previous - len(t.Constants))
		}
		f.Lists, f.Results = readList(d, ref), readList(d, ref)
		return f
	})
	p.Entry = d.below(len(p.Funcs))
	return p
}

func (d *decoder) node(n *scalar.Node, here, nodes int, t *scalar.Tables) {
	code := d.below(math.MaxUint8 + 1)
	n.Op, n.Integer = scalar.Op(code&^integerFlag), code&integerFlag != 0
	require(n.Op < scalar.NumOps, "an op is unknown")
	uses := n.Op.Operands()
	read := func(field scalar.Operands) scalar.Ref {
		if uses&field != 0 {
			return d.operand(here, len(t.Constants))
		}
		return scalar.Ref(d.below(math.MaxInt32))
	}
	n.A, n.B, n.C, n.Site = read(scalar.UsesA), read(scalar.UsesB), read(scalar.UsesC), uint32(d.below(len(t.Sites)))
	switch n.Op {
	case scalar.If, scalar.Else, scalar.Loop:
		require(int(n.B) > here && int(n.B) < nodes, "a jump does not go forward")
	case scalar.Repeat:
		require(int(n.B) < here, "a loop does not go back")
	}
}
