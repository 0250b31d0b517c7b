package emit

// This file gives structs and members the names that they have in circom.

import (
	"iter"
	"slices"
	"strconv"

	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/ir"
)

// An annotation is an attribute for a struct or, if member is set, for one of its members.
type annotation struct {
	structName, member string
	attr               ir.NamedAttr
}

// annotate adds the attributes to the finished module. The verifier has no rule for them.
func (m *module) annotate(built *ir.Op) {
	for _, a := range m.annotations {
		op := built.Child(a.structName)
		if a.member != "" {
			op = op.Child(a.member)
		}
		op.Attrs = append(op.Attrs, a.attr)
	}
}

func (m *module) labelStruct(structName, label string) {
	attr := ir.NamedAttr{Name: "llzkc.label", Value: ir.StringAttr(label)}
	m.annotations = append(m.annotations, annotation{structName: structName, attr: attr})
}

// nameElements gives each element of a member its name, unless the member's own name and indices spell just those.
func (m *module) nameElements(structName, member string, isArray bool, names []string) {
	areNatural := true
	list := make(ir.ArrayAttr, len(names))
	for i, name := range names {
		natural := member
		if isArray {
			natural += "[" + strconv.Itoa(i) + "]"
		}
		areNatural = areNatural && name == natural
		list[i] = ir.StringAttr(name)
	}
	if !areNatural {
		attr := ir.NamedAttr{Name: "llzkc.names", Value: list}
		m.annotations = append(m.annotations, annotation{structName: structName, member: member, attr: attr})
	}
}

// namesIn returns the name of each felt of some pieces.
func namesIn(pieces ...trace.Piece) (names []string) {
	for _, piece := range pieces {
		for indices := range allIndices(piece.Dims) {
			name := piece.Name
			for _, i := range indices {
				name += "[" + strconv.Itoa(i) + "]"
			}
			names = append(names, name)
		}
	}
	return names
}

// allIndices visits the indices of each element of an array, in row-major order. It reuses the slice.
func allIndices(dims []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		if slices.Contains(dims, 0) {
			return
		}
		indices := make([]int, len(dims))
		for yield(indices) {
			d := len(dims) - 1
			for ; d >= 0 && indices[d] == dims[d]-1; d-- {
				indices[d] = 0
			}
			if d < 0 {
				return
			}
			indices[d]++
		}
	}
}
