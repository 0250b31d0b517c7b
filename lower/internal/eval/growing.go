package eval

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/llzkc/llzkc/ir"
)

// A growth belongs to an array that was made without its sizes, as circom makes the inputs of a
// family of components. The array is as large as the indices that have been used on it. A growth is
// replaced and never changed, so copies share it.
type growth struct {
	typ *ir.ArrayType
	// length is the size of the first dimension; the root has room to spare there.
	length int
	shared *sharedSize // of the first dimension, or nil
}

// A sharedSize stands for a poly.expr that circom leaves to llzk.nondet, as it does for the number
// of anonymous components in a loop. It is the greatest length among the arrays that it sizes.
type sharedSize struct {
	name   ir.SymbolRef
	length int
	read   bool // then it is settled, since a loop over the components may rely on it
}

// shareSize ties an array that the current op has made to the expression that sizes it, if circom
// has left that open.
func (e *evaluator) shareSize(v value) value {
	declared, isArray := e.instr.op.Results[0].Type.(*ir.ArrayType)
	s := e.structs[e.frame.instance]
	if !isArray || s == nil || !e.frame.function.fromCircom || !v.at.isGrowing() || !v.at.growth.isOpen(0) {
		return v
	}
	name, _ := declared.Dims[0].(ir.SymbolRef)
	template := s.instance.Def().Enclosing(ir.PolyTemplate)
	if len(name.Path) != 1 || template == nil {
		return v
	}
	if expr := template.Child(name.Path[0]); expr != nil && expr.Kind == ir.PolyExpr && e.function(expr).nondet {
		if s.sizes[name.Path[0]] == nil {
			s.sizes[name.Path[0]] = &sharedSize{name: name}
		}
		v.at.growth = &growth{typ: v.at.growth.typ, shared: s.sizes[name.Path[0]]}
	}
	return v
}

// readOpenConstant gives a constant that has no value. That is no error yet, because circom reads
// every expression at the start of each function, also those of branches that are not taken.
func (e *evaluator) readOpenConstant(ref ir.SymbolRef, k kind) value {
	if s := e.structs[e.frame.instance]; s != nil && s.sizes[ref.Path[0]] != nil {
		size := s.sizes[ref.Path[0]]
		size.read = true
		return e.literal(ir.IntAttr{Value: big.NewInt(int64(size.length)), Type: ir.IndexType{}}, k)
	}
	if !e.frame.function.fromCircom || !k.isScalar() {
		e.failf("%s has no value at compile time in %s", ref, e.frame.instance)
	}
	return e.invalid(known(k, 0), fmt.Sprintf("a constraint needs %s, which has no value at compile time; %s", ref, tryConcrete))
}

// tryConcrete is the way out of what only circom's templated mode leaves open.
const tryConcrete = "if this is circom's output, compile it with --llzk concrete"

func (g *growth) isOpen(dimension int) bool {
	_, static := g.typ.Dims[dimension].(ir.IntAttr)
	return !static
}

func (p place) isGrowing() bool { return p.growth != nil && p.path == p.root }

func (e *evaluator) newGrowing(t *ir.ArrayType) value {
	dims := make([]int, len(t.Dims))
	for i, dim := range t.Dims {
		if size, static := dim.(ir.IntAttr); static {
			dims[i] = e.shapeOf(&ir.ArrayType{Dims: []ir.Attr{size}, Elem: ir.NoneType{}}).Leaves()
		}
	}
	p := e.newLocal(e.arrayShape(dims, t.Elem))
	p.growth = &growth{typ: t, length: dims[0]}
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
	if stored != nil && stored.alternatives == nil && len(indices) < len(old) {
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
	if size := g.shared; size != nil && length > size.length {
		if size.read {
			e.failf("%s has no value at compile time, and was read before this array showed how large it is; %s", size.name, tryConcrete)
		}
		size.length = length
	}
	if !slices.Equal(dims, old) {
		if len(indices) > 0 && dims[0] > old[0] {
			dims[0] = max(dims[0], 2*old[0])
		}
		*p = e.resize(*p, dims)
	}
	p.growth = &growth{g.typ, length, g.shared}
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

// trueDims returns the sizes of a growing array, without the room that its root has to spare.
func trueDims(p place) []int {
	dims := slices.Clone(p.shape().Dims())
	dims[0] = p.growth.length
	if size := p.growth.shared; size != nil {
		dims[0] = size.length
	}
	return dims
}

// trueShape returns the shape of p, without any room to spare.
func (e *evaluator) trueShape(p place) *shape {
	if !p.isGrowing() {
		return p.shape()
	}
	return e.arrayShape(trueDims(p), p.growth.typ.Elem)
}

// sized returns p, or for a growing array a copy of its true size: that of want, if it fits there.
func (e *evaluator) sized(p place, want *shape) place {
	if !p.isGrowing() {
		return p
	}
	dims := trueDims(p)
	if want != nil && len(want.Dims()) == len(dims) {
		for d, size := range want.Dims() {
			if p.growth.isOpen(d) {
				dims[d] = max(dims[d], size)
			}
		}
	}
	return e.resize(p, dims)
}

// fitResult gives what a circom function returns the size of the variable that receives it, which
// is all that the call says of its result. As in circom, the overlap is copied and the rest is 0.
func (e *evaluator) fitResult(v value, t ir.Type) value {
	want, isArray := t.(*ir.ArrayType)
	if v.kind != aggregate || !isArray || kindOf(want.Elem) != felt {
		return v
	}
	if v.isChoice() {
		return e.mapAlternatives(v, func(v value) value { return e.fitResult(v, t) })
	}
	from, to := v.at.shape(), e.shapeOf(t)
	if v.at.isGrowing() || to.IsLeaf() || len(from.Dims()) != len(to.Dims()) || slices.Equal(from.Dims(), to.Dims()) {
		return v
	}
	fitted := e.newLocal(to)
	e.spend(to.Leaves())
	for i := range to.Leaves() {
		e.store(fitted.leaf(i), known(felt, 0))
	}
	e.copyOverlap(fitted, *v.at, len(to.Dims()))
	return fitted.valueOf(aggregate)
}
