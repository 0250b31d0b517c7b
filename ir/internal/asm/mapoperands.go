package asm

import (
	"cmp"
	"fmt"

	"github.com/llzkc/llzkc/internal/support/usertext"
	"github.com/llzkc/llzkc/ir"
)

// The operands of affine maps follow an op's plain operands, one group for each map. These attributes
// divide them. For `function.call @f(%x) {(%i)[%j, %k], (%i)}`, the sizes of the groups are 3 and 1, the
// numbers of dimensions are 1 and 1, and the segments, plain operands and others, are 1 and 4. The segments
// follow from the rest, so they are checked and dropped.
const (
	groupSizesAttr = "mapOpGroupSizes"
	numDimsAttr    = "numDimsPerMap"
	segmentsAttr   = "operandSegmentSizes"
)

func withMapOperands(attrs ...attrDef) []attrDef {
	return append(attrs, optional[ir.DenseI32Attr](groupSizesAttr), optional[ir.DenseI32Attr](numDimsAttr))
}

// mapGroup reads "(dims)‹[syms]›".
func (p *parser) mapGroup(op *ir.Op) (dims, syms int) {
	dims = len(p.operandsIn(op, '(', ')'))
	if p.kind == '[' {
		syms = len(p.operandsIn(op, '[', ']'))
	}
	p.check(ir.IndexType{}, op.Operands[len(op.Operands)-dims-syms:]...)
	return dims, syms
}

func (p *parser) mapGroups(op *ir.Op) {
	var sizes, numDims ir.DenseI32Attr
	for more := p.kind == '('; more; more = p.accept(',') {
		dims, syms := p.mapGroup(op)
		sizes = append(sizes, int32(dims+syms))
		numDims = append(numDims, int32(dims))
	}
	if len(sizes) > 0 {
		set(op, groupSizesAttr, sizes)
		set(op, numDimsAttr, numDims)
	}
}

func (p *parser) bracedMapGroups(op *ir.Op) {
	if p.accept('{') {
		p.mapGroups(op)
		p.expect('}')
	}
}

// derivedAttributes reads the dictionary of an op whose operand groups the syntax has fixed.
// As upstream, it lets the syntax win over what the dictionary says about them.
func (p *parser) derivedAttributes(op *ir.Op) {
	var written ir.Op
	p.attributes(&written)
	remove(&written, groupSizesAttr, numDimsAttr, segmentsAttr)
	op.Attrs = append(op.Attrs, written.Attrs...)
}

func (p *printer) mapGroups(opening string, groups []ir.MapOperands, closing string) {
	for _, g := range groups {
		p.write(opening, "(", p.uses(g.Dims...), ")")
		if len(g.Syms) > 0 {
			p.write("[", p.uses(g.Syms...), "]")
		}
		opening = ", "
	}
	if len(groups) > 0 {
		p.write(closing)
	}
}

func affineMaps(attrs []ir.Attr) (maps []*ir.AffineMap) {
	for _, a := range attrs {
		if m, ok := a.(*ir.AffineMap); ok {
			maps = append(maps, m)
		}
	}
	return maps
}

// verifyMapOperands demands one group of the right size for each map.
func verifyMapOperands(groups []ir.MapOperands, maps []*ir.AffineMap) error {
	if len(groups) != len(maps) {
		return fmt.Errorf("it has operands for %s, but needs them for %d",
			usertext.Count(len(groups), "affine map"), len(maps))
	}
	for i, m := range maps {
		if len(groups[i].Dims) != m.NumDims || len(groups[i].Syms) != m.NumSyms {
			return fmt.Errorf("%.200s takes %s and %s",
				m, usertext.Count(m.NumDims, "dimension"), usertext.Count(m.NumSyms, "symbol"))
		}
		if err := cmp.Or(indices(groups[i].Dims), indices(groups[i].Syms)); err != nil {
			return err
		}
	}
	return nil
}

// normalizeMapOperands checks the bookkeeping, drops what is redundant in it, and returns the
// number of plain operands.
func normalizeMapOperands(op *ir.Op) (plain int, err error) {
	sizes, _ := op.Attrs.Get(groupSizesAttr).(ir.DenseI32Attr)
	numDims, _ := op.Attrs.Get(numDimsAttr).(ir.DenseI32Attr)
	plain = len(op.Operands)
	consistent := len(sizes) == len(numDims)
	for i := 0; consistent && i < len(sizes); i++ {
		plain -= int(sizes[i])
		consistent = 0 <= numDims[i] && numDims[i] <= sizes[i] && plain >= 0
	}
	if segments, ok := op.Attrs.Get(segmentsAttr).(ir.DenseI32Attr); ok {
		consistent = consistent && len(segments) == 2 &&
			int(segments[0]) == plain && int(segments[1]) == len(op.Operands)-plain
	}
	if !consistent {
		return 0, fmt.Errorf("%s, %s and %s do not agree with the operands", groupSizesAttr, numDimsAttr, segmentsAttr)
	}
	remove(op, segmentsAttr)
	if len(sizes) == 0 {
		remove(op, groupSizesAttr, numDimsAttr)
	}
	return plain, nil
}
