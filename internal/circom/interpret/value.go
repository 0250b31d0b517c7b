package interpret

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/system/field"
)

// A degree says what is known of a scalar. A higher one says less.
type degree uint8

const (
	known degree = iota
	linear
	quadratic
	opaque
)

// sides returns those on which a scalar of this degree must be computed.
func (d degree) sides() trace.Sides {
	if d == opaque {
		return trace.Witness
	}
	return trace.Both
}

// A scalar is one felt: a constant if it is known, and else the expression that computes it.
type scalar struct {
	degree   degree
	constant field.Value
	computed *trace.Expr
}

func knownScalar(v field.Value) scalar { return scalar{constant: v} }

func (s scalar) isKnown() bool { return s.degree == known }

func (s scalar) expr() *trace.Expr {
	if s.isKnown() {
		return constantExpr(s.constant)
	}
	return s.computed
}

func constantExpr(v field.Value) *trace.Expr {
	return &trace.Expr{Kind: trace.Constant, Operand: int64(v)}
}

func indexExpr(i int) *trace.Expr { return &trace.Expr{Kind: trace.Index, Operand: int64(i)} }

func loadExpr(s *trace.Storage, indices ...*trace.Expr) *trace.Expr {
	return &trace.Expr{Kind: trace.Load, Storage: s, Args: indices}
}

func applyExpr(op syntax.Operator, args ...*trace.Expr) *trace.Expr {
	return &trace.Expr{Kind: trace.Apply, Op: op, Args: args}
}

// A shape is the type of a value: a felt or a bus, or an array of those.
type shape struct {
	dims []int
	bus  *bus // nil for felts
}

func (s shape) isScalar() bool { return len(s.dims) == 0 && s.bus == nil }

// size returns the number of felts.
func (s shape) size() int {
	if s.bus == nil {
		return product(s.dims)
	}
	return product(s.dims) * s.bus.size
}

// flatDims returns the sizes of loops over all felts.
func (s shape) flatDims() []int {
	if s.bus == nil {
		return s.dims
	}
	return append(slices.Clip(s.dims), s.bus.size)
}

func (s shape) equals(other shape) bool {
	return s.bus == other.bus && slices.Equal(s.dims, other.dims)
}

func (s shape) String() string {
	var sizes strings.Builder
	for _, size := range s.dims {
		fmt.Fprintf(&sizes, "[%d]", size)
	}
	switch {
	case s.isScalar():
		return "a single value"
	case s.bus == nil:
		return "an array " + sizes.String()
	case len(s.dims) == 0:
		return "a bus " + s.bus.label
	}
	return fmt.Sprintf("an array %s of the bus %s", &sizes, s.bus.label)
}

func product(dims []int) int {
	size := 1
	for _, d := range dims {
		size *= d
	}
	return size
}

// widen raises each of some sizes to the other array's, where that is larger.
func widen(dims, other []int) {
	for d := range min(len(dims), len(other)) {
		dims[d] = max(dims[d], other[d])
	}
}

// A value is what an expression gives: a scalar, or else a view.
type value struct {
	view
	scalar scalar // if the shape is that of one
	tags   *tags  // nil if it has none
}

func scalarValue(s scalar) value { return value{scalar: s} }

// valueOf returns what a view holds. A scalar is read at once, and an array only element by element.
func (f *frame) valueOf(v view) value {
	if v.isScalar() {
		return scalarValue(f.read(&v, 0))
	}
	return value{view: v}
}

// element returns a felt of a value, by its number in row-major order.
func (f *frame) element(v *value, i int) scalar {
	if v.isScalar() {
		return v.scalar
	}
	return f.read(&v.view, i)
}

// describe returns what is known of a felt of a value, without the code to read it.
func (f *frame) describe(v value, i int) cell {
	if v.isScalar() {
		return cell{degree: v.scalar.degree, constant: v.scalar.constant}
	}
	return f.cellAt(&v.view, i)
}
