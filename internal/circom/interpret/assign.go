package interpret

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
)

func (f *frame) execAssignment(s *syntax.Assignment) {
	switch target := s.Target.(type) {
	case *syntax.Tuple:
		f.assignTuple(target, s.Op, s.Value)
	case *syntax.Underscore:
		for _, from := range f.sourcesOf(s.Value) {
			f.discard(from)
		}
	case *syntax.Access:
		if f.isWholeChild(target) {
			f.assignChild(target, s.Value)
			return
		}
		v := f.eval(s.Value)
		f.assign(target, s.Op, &v)
	}
}

// A source is one value of the right side of a tuple assignment: an expression or, if that is nil, an output of an
// anonymous component.
type source struct {
	expr   syntax.Expr
	output value
}

// sourcesOf flattens tuples, and the outputs of anonymous components. It makes those components at once, but leaves
// any other expression until its turn. So "(a, b) = (b, a)" does not swap, and neither does it in circom.
func (f *frame) sourcesOf(e syntax.Expr) (sources []source) {
	switch e := e.(type) {
	case *syntax.Tuple:
		for _, element := range e.Elements {
			sources = append(sources, f.sourcesOf(element)...)
		}
	case *syntax.Anonymous:
		for _, output := range f.makeAnonymous(e) {
			sources = append(sources, source{output: output})
		}
	default:
		sources = []source{{expr: e}}
	}
	return sources
}

func (f *frame) evalSource(s source) value {
	if s.expr == nil {
		return s.output
	}
	return f.eval(s.expr)
}

// discard assigns to "_". The compiler checks the value, but the witness does not compute it.
func (f *frame) discard(s source) {
	check := func() {
		v := f.evalSource(s)
		f.requireReadable(&v)
	}
	if s.expr != nil && hasAnonymous(s.expr) { // as in _ <== [IsZero()(x)]
		check()
		return
	}
	f.withoutWitness(check)
}

func targetsOf(e syntax.Expr) (targets []syntax.Expr) {
	tuple, isTuple := e.(*syntax.Tuple)
	if !isTuple {
		return []syntax.Expr{e}
	}
	for _, element := range tuple.Elements {
		targets = append(targets, targetsOf(element)...)
	}
	return targets
}

func (f *frame) assignTuple(tuple *syntax.Tuple, op syntax.AssignOp, right syntax.Expr) {
	targets := targetsOf(tuple)
	sources := f.sourcesOf(right)
	if len(targets) != len(sources) {
		f.fail("the left side takes %d values, but the right side gives %d; write _ for one that is not needed",
			len(targets), len(sources))
	}
	for i, target := range targets {
		switch access, isAccess := target.(*syntax.Access); {
		case !isAccess:
			f.discard(sources[i])
		case f.isWholeChild(access) && sources[i].expr != nil:
			f.assignChild(access, sources[i].expr)
		default:
			v := f.evalSource(sources[i])
			f.assign(access, op, &v)
		}
	}
}

// requireReadable fails if a value that is thrown away is a signal with a felt that is not assigned.
func (f *frame) requireReadable(v *value) {
	if v.signal == nil || v.unknown != nil {
		return
	}
	f.spend(v.size())
	for i := range v.size() {
		f.requireAssigned(&v.view, i)
	}
}

// assign gives a value to a variable, a signal or a tag.
func (f *frame) assign(target *syntax.Access, op syntax.AssignOp, v *value) {
	if array := f.bindings[target.Symbol.Number].children; array != nil {
		f.assignChildAccess(target, array, op, v)
		return
	}
	p := f.follow(f.placeOfSymbol(target), target, target.Steps)
	switch {
	case p.tag != nil:
		f.setTag(&p, op, v)
	case p.signal != nil && p.signal.Kind == syntax.Input:
		f.fail("%s is an input, which only the component above can assign", target.Name)
	case p.signal != nil:
		f.assignSignal(&p, op, v)
	case op != syntax.Set:
		f.fail("%s is a variable; assign it with =", target.Name)
	default:
		f.copyInto(&p.view, v, f.control.isUnknown && !target.Symbol.IsConstant)
		p.variable.tags = nil
		// Tags vouch for every cell. So, as in circom, the value must have as many felts as the whole variable.
		fillsAll := v.size() == len(p.variable.cells) && p.size() == v.size() && p.unknown == nil
		if fillsAll && !f.control.isUnknown {
			p.variable.tags = v.tags
		}
	}
}
