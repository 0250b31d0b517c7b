package circuitfile

import (
	"math"

	"github.com/llzkc/llzkc/internal/support/grow"
	"github.com/llzkc/llzkc/internal/support/option"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/ir"
)

// tables writes what the two programs of a circuit share: constants, globals and sites.
func (e *encoder) tables(t *scalar.Tables) {
	e.uint(len(t.Constants))
	for i, c := range t.Constants {
		e.flag(t.IsPooled[i])
		if t.IsPooled[i] {
			e.element(c)
		} else {
			e.signed(int64(c))
		}
	}
	writeList(e, t.Globals, func(r scalar.Ref) { e.uint(constantIndex(r)) })
	// The name of a file is written where it is first used, and is only a number from then on.
	files := map[string]int{}
	position := func(p ir.Position) {
		number, known := files[p.File]
		if !known {
			number = len(files)
			files[p.File] = number
		}
		e.uint(number)
		if !known {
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
		t.IsPooled = append(t.IsPooled, pooled)
		if pooled {
			return d.element()
		}
		return field.Value(d.signed())
	})
	t.Globals = readList(d, func() scalar.Ref { return constantRef(d.below(len(t.Constants))) })
	var files []string
	position := func() ir.Position {
		number := d.below(len(files) + 1)
		if number == len(files) {
			files = append(files, d.text())
		}
		return ir.Position{File: files[number], Line: d.below(math.MaxInt), Column: d.below(math.MaxInt)}
	}
	const smallestSite = 7 // bytes: three for each position, and one for an empty message
	count := d.count()
	require(count <= len(d.bytes)/smallestSite, "the sites are cut short")
	t.Sites = make([]scalar.Site, count)
	for i := range t.Sites {
		t.Sites[i] = scalar.Site{Pos: position(), Source: position(), Message: d.text()}
	}
	return t
}

// A scalar.Ref names a constant by the complement of its index, which is negative.
func constantIndex(r scalar.Ref) int   { return int(^r) }
func constantRef(index int) scalar.Ref { return ^scalar.Ref(index) }

// operand writes a constant as twice its index plus 1, and a node as twice its distance from the node here.
func (e *encoder) operand(r scalar.Ref, here int) {
	if r.IsConstant() {
		e.uint(constantIndex(r)<<1 | 1)
	} else {
		e.uint((here - int(r)) << 1)
	}
}

func (d *decoder) operand(here, constants int) scalar.Ref {
	code := d.uint64()
	if isConstant := code&1 != 0; isConstant {
		index := code >> 1
		require(index < uint64(constants), "a constant is missing")
		return constantRef(int(index))
	}
	distance := code >> 1
	require(distance >= 1 && distance <= uint64(here), "an operand is missing")
	return scalar.Ref(here - int(distance))
}

func (e *encoder) program(p *scalar.Sliced, layouts *layoutNumbers) {
	writeList(e, p.Funcs, func(f *scalar.Func) {
		e.optionalLayout(layouts, f.Component)
		e.uint(f.Cells)
		e.uint(len(f.Nodes))
		e.uint(f.Params) // these are the first nodes, and need no bytes of their own
		for here := f.Params; here < len(f.Nodes); here++ {
			e.node(&f.Nodes[here], here)
		}
		var previous scalar.Ref
		writeRef := func(r scalar.Ref) {
			e.step(int64(previous), int64(r))
			previous = r
		}
		writeList(e, f.Lists, writeRef)
		writeList(e, f.Results, writeRef)
	})
	e.uint(p.Entry)
}

// maxNodesPerByte bounds the memory that a file can ask for. A parameter is a node that takes no bytes in its function,
// but it takes some in the list of each call, or as an input.
const maxNodesPerByte = 8

// program checks what bounds the time and memory of a run. Any other misfit, such as a list that is
// too short, stops the witness machine with an error.
func (d *decoder) program(t *scalar.Tables, layouts []*scalar.Layout, maxSize int) *scalar.Sliced {
	p := &scalar.Sliced{Program: scalar.Program{Tables: t}}
	allNodes := 0
	p.Funcs = readList(d, func() *scalar.Func {
		f := &scalar.Func{Component: d.optionalLayout(layouts), Cells: d.below(math.MaxInt32)}
		nodes := d.below(math.MaxInt32)
		isWithinLimit := f.Cells <= maxSize && nodes < maxSize
		requireWithin(isWithinLimit, "the witness program has too much code", maxSize, option.CodeSize)
		f.Params = d.below(nodes + 1)
		allNodes += nodes
		require(allNodes <= maxNodesPerByte*len(d.bytes), "a function is cut short")
		f.Nodes = grow.Make[[]scalar.Node](nodes, nodes)
		for here := range f.Nodes {
			if here < f.Params {
				f.Nodes[here].Op = scalar.Param
			} else {
				d.node(&f.Nodes[here], here, nodes, t)
			}
		}
		// The refs of constants are negative, and step takes no negative number. So all are shifted up while read.
		shift := len(t.Constants)
		previous := shift
		readRef := func() scalar.Ref {
			previous = d.step(previous, shift+nodes)
			return scalar.Ref(previous - shift)
		}
		f.Lists = readList(d, readRef)
		f.Results = readList(d, readRef)
		return f
	})
	p.Entry = d.below(len(p.Funcs))
	return p
}

// integerFlag is added to the number of an op that works on integers and not on field elements.
const integerFlag = 0x80

// node writes the op, the three fields, and the site. A field that is no operand of the op holds a plain number, such
// as the target of a jump.
func (e *encoder) node(n *scalar.Node, here int) {
	code := int(n.Op)
	if n.Integer {
		code |= integerFlag
	}
	e.uint(code)
	uses := n.Op.Operands()
	write := func(which scalar.Operands, r scalar.Ref) {
		if uses&which != 0 {
			e.operand(r, here)
		} else {
			e.uint(int(r))
		}
	}
	write(scalar.UsesA, n.A)
	write(scalar.UsesB, n.B)
	write(scalar.UsesC, n.C)
	e.uint(int(n.Site))
}

func (d *decoder) node(n *scalar.Node, here, nodes int, t *scalar.Tables) {
	code := d.below(math.MaxUint8 + 1)
	n.Op = scalar.Op(code &^ integerFlag)
	n.Integer = code&integerFlag != 0
	require(n.Op < scalar.NumOps, "an op is unknown")
	uses := n.Op.Operands()
	read := func(which scalar.Operands) scalar.Ref {
		if uses&which != 0 {
			return d.operand(here, len(t.Constants))
		}
		return scalar.Ref(d.below(math.MaxInt32))
	}
	n.A = read(scalar.UsesA)
	n.B = read(scalar.UsesB)
	n.C = read(scalar.UsesC)
	n.Site = uint32(d.below(len(t.Sites)))
	// The machine counts its steps at each Repeat. If no other op can jump back, no run is endless.
	switch target := int(n.B); n.Op {
	case scalar.If, scalar.Else, scalar.Loop:
		require(target > here && target < nodes, "a jump does not go forward")
	case scalar.Repeat:
		require(target < here, "a loop does not go back")
	}
}
