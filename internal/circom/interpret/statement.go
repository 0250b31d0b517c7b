package interpret

import (
	"math"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// An outcome says whether a function goes on after a statement.
type outcome uint8

const (
	goesOn outcome = iota
	mayHaveReturned
	hasReturned
)

// exec runs a statement, which may be nil.
func (f *frame) exec(s syntax.Stmt) (result outcome) {
	if s == nil {
		return goesOn
	}
	f.at = s.Start()
	f.spend(1)
	f.budget.nesting++
	switch s := s.(type) {
	case *syntax.Block:
		result = f.execAll(s.Stmts)
	case *syntax.Declaration:
		f.declare(s)
	case *syntax.Assignment:
		f.execAssignment(s)
	case *syntax.Constraint:
		f.execConstraint(s)
	case *syntax.If:
		result = f.execIf(s)
	case *syntax.Loop:
		result = f.execLoop(s)
	case *syntax.Return:
		f.execReturn(s)
		result = hasReturned
	case *syntax.Assert:
		f.execAssert(s)
	case *syntax.Log:
		f.execLog(s)
	}
	f.budget.nesting--
	return result
}

func (f *frame) declare(d *syntax.Declaration) {
	dims := f.evalDims(d.Dims)
	switch b := &f.bindings[d.Symbol.Number]; {
	case d.Symbol.Kind == syntax.Variable:
		f.requireSteadySizes(d, dims)
		b.variable = f.newVariable(d.Symbol, dims)
	case f.control.isUnknown || f.function != nil:
		f.fail("%s cannot be declared in a function, or under a condition that depends on signals", d.Symbol.Name)
	case f.bus != nil:
		f.declareField(d, dims)
	case d.Symbol.Kind == syntax.Component:
		b.children = f.declareChildren(d.Symbol, dims)
	default:
		b.signal = f.declareSignal(d, dims)
	}
}

// requireSteadySizes fails if a loop of a template declares a variable with other sizes than in an earlier round,
// for which circom can make no witness generator.
func (f *frame) requireSteadySizes(d *syntax.Declaration, dims []int) {
	if f.template == nil || f.control.loop == nil || len(dims) == 0 {
		return
	}
	earlier, isRepeated := f.template.sizes[d]
	if isRepeated && !slices.Equal(earlier, dims) {
		f.fail("%s is %s here, but was %s in an earlier round; give it a size that is large enough for every round",
			d.Symbol.Name, shape{dims: dims}, shape{dims: earlier})
	}
	f.template.sizes[d] = dims
}

func (f *frame) evalDims(exprs []syntax.Expr) (dims []int) {
	for _, e := range exprs {
		v := f.evalKnown(e, "the size of an array")
		if f.pool.IsNegative(v) {
			f.failAt(e.Start(), "the size of an array cannot be %s", f.pool.SignedText(v))
		}
		size, isExact := f.pool.Uint64(v)
		if !isExact || size > math.MaxInt32 {
			size = math.MaxInt32 // which is past every limit
		}
		dims = append(dims, int(size))
	}
	return dims
}

func (f *frame) execConstraint(s *syntax.Constraint) {
	f.requireKnownControl("a constraint")
	left := f.eval(s.Left)
	right := f.eval(s.Right)
	if !left.equals(right.shape) {
		f.fail("the left side is %s, but the right side is %s", left.shape, right.shape)
	}
	f.forEachElement(left.flatDims(), func(i int) {
		x, y := f.element(&left, i), f.element(&right, i)
		switch degreeOf(syntax.Sub, x.degree, y.degree) {
		case opaque:
			f.failNotQuadratic()
		case known:
			if x.constant != y.constant {
				f.fail("this constraint can never hold: it says that %s is %s",
					f.pool.SignedText(x.constant), f.pool.SignedText(y.constant))
			}
		default:
			f.record(trace.Constrain, trace.Constraints, x.expr(), y.expr())
		}
	})
}

func (f *frame) failNotQuadratic() {
	f.fail("this constraint is not quadratic: it must have the form A*B + C, where A, B and C are sums of multiples " +
		"of signals; give each further product a signal of its own, and compute anything else with <-- and then " +
		"constrain the result")
}

// requireKnownControl fails unless the current statement runs in a template, whatever the witness is.
func (f *frame) requireKnownControl(what string) {
	if f.template == nil {
		f.refuse("%s can only stand in a template", what)
	}
	if f.control.isDropped {
		f.refuse("%s cannot stand in the size of an array or in an argument", what)
	}
	if f.control.isUnknown {
		f.refuse("%s cannot stand under a condition that depends on signals, since the constraints must be the same "+
			"for every input; move it out, and multiply by a signal that is 0 or 1", what)
	}
}

func (f *frame) execAssert(s *syntax.Assert) {
	switch holds := f.evalScalar(s.Cond); {
	case !holds.isKnown():
		f.record(trace.Assert, trace.Witness, holds.computed)
	case holds.constant == field.Zero:
		f.fail("this assertion is false, whatever the input is")
	}
}

func (f *frame) execLog(s *syntax.Log) {
	var words []string
	var values []*trace.Expr
	for _, arg := range s.Args {
		switch {
		case arg.Value != nil:
			words = append(words, "%d")
			values = append(values, f.evalScalar(arg.Value).expr())
		case arg.Text != "":
			words = append(words, strings.ReplaceAll(arg.Text, "%", "%%"))
		}
	}
	f.recordStmt(trace.Stmt{Kind: trace.Log, Sides: trace.Witness, Args: values, Text: strings.Join(words, " ")})
}
