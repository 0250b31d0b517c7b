package eval

import (
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A growth belongs to an array that was made without its sizes, as circom makes the inputs of a
// family of components. The array is as large as the indices that have been used on it.
type growth struct {
	typ *ir.ArrayType
	// length is the size of the first dimension; the root has room to spare there.
	length int
}

func (g *growth) isOpen(dimension int) bool {
	_, static := g.typ.Dims[dimension].(ir.IntAttr)
	return !static
}

func (p place) isGrowing() bool { return p.object != nil && p.growth != nil && p.path == p.root }

func (e *evaluator) newGrowing(t *ir.ArrayType) value {
	dims := make([]int, len(t.Dims))
	for i, dim := range t.Dims {
		if size, static := dim.(ir.IntAttr); static {
			dims[i] = e.shapeOf(&ir.ArrayType{Dims: []ir.Attr{size}, Elem: ir.NoneType{}}).Leaves()
		}
	}
	p := e.newLocal(e.arrayShape(dims, t.Elem))
	p.growth = &growth{t, dims[0]}
	return p.valueOf(aggregate)
}

func (e *evaluator) arrayShape(dims []int, element ir.Type) *shape {
	t := &ir.ArrayType{Elem: element}
	for _, size := range dims {
		t.Dims = append(t.Dims, ir.IntAttr{Value: big.NewInt(int64(size)), Type: ir.IndexType{}})
	}
	e.spend(len(dims) + 16)
	return e.shapeOf(t)
}

// grow makes room in the array at p for the indices and for the sub-array stored behind them.
func (e *evaluator) grow(p *place, indices []int, stored *place) {
	g, old := p.growth, p.shape().Dims()
	var needed []int
	for _, slot := range indices {
		i := e.constantIndex(e.frame.env[slot], "an index into an array of unknown size")
		needed = append(needed, int(min(i, int64(e.Limits.ArraySize)))+1)
	}
	if stored != nil && stored.object != nil && len(indices) < len(old) {
		needed = append(needed, e.sized(*stored, nil).shape().Dims()...)
	}
	dims, length := slices.Clone(old), g.length
	for d := range min(len(dims), len(needed)) {
		if g.isOpen(d) {
			dims[d] = max(dims[d], needed[d])
		}
	}
	if len(needed) > 0 && g.isOpen(0) {
		length = max(length, needed[0])
	}
	if length == g.length && slices.Equal(dims, old) {
		return
	}
	if e.region != nil && e.region.predates(p.object) {
		e.failf("the size of this array is not given, and cannot depend on the witness")
	}
	if !slices.Equal(dims, old) {
		if len(indices) > 0 && dims[0] > old[0] {
			dims[0] = max(dims[0], 2*old[0])
		}
		*p = e.resize(*p, dims)
	}
	p.growth = &growth{g.typ, length}
}

// resize returns a new array of the given sizes with the elements that it has in common with p.
func (e *evaluator) resize(p place, dims []int) place {
	resized := e.newLocal(e.arrayShape(dims, p.growth.typ.Elem))
	e.copyOverlap(resized, p, len(dims))
	return resized
}

func (e *evaluator) copyOverlap(to, from place, rank int) {
	e.spend(1)
	if rank == 0 || slices.Equal(to.shape().Dims(), from.shape().Dims()) {
		e.transfer(to, from)
		return
	}
	for i := range min(to.shape().Dims()[0], from.shape().Dims()[0]) {
		e.copyOverlap(to.element(i), from.element(i), rank-1)
	}
}

// sized returns p, or for a growing array a copy of its true size: that of want, if it fits there.
func (e *evaluator) sized(p place, want *shape) place {
	if !p.isGrowing() {
		return p
	}
	dims := slices.Clone(p.shape().Dims())
	dims[0] = p.growth.length
	if want != nil && len(want.Dims()) == len(dims) {
		for d, size := range want.Dims() {
			if p.growth.isOpen(d) {
				dims[d] = max(dims[d], size)
			}
		}
	}
	return e.resize(p, dims)
}
