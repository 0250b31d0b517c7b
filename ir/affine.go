package ir

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// AffineMap is a formula over integers, such as affine_map<(d0)[s0] -> (d0 * 2 + s0)>. In a type it stands for
// a size that differs from one value to the next. Its inputs are called dimensions, in parentheses, and
// symbols, in brackets; they work alike.
type AffineMap struct {
	NumDims, NumSyms int
	Results          []*AffineExpr
}

// AffineExpr is a node of an affine expression: a leaf with a Value, or an operator on X and Y.
// As in MLIR, -x is x * -1, and x - y is x + y * -1.
type AffineExpr struct {
	Kind  AffineKind
	Value int64
	X, Y  *AffineExpr
}

// AffineKind says what an [AffineExpr] is.
type AffineKind uint8

// The kinds of affine expression.
const (
	AffineConst AffineKind = iota // the number Value
	AffineDim                     // the dimension at index Value
	AffineSym                     // the symbol at index Value
	AffineAdd
	AffineMul
	AffineFloorDiv
	AffineCeilDiv
	AffineMod
)

// Eval applies the map. Division rounds as in MLIR, and a remainder is never negative. Overflow,
// division by zero, a modulus below 1 and a wrong number of operands are errors.
func (m *AffineMap) Eval(dims, syms []int64) ([]int64, error) {
	if len(dims) != m.NumDims || len(syms) != m.NumSyms {
		return nil, fmt.Errorf("%s takes %d dimensions and %d symbols, not %d and %d",
			m, m.NumDims, m.NumSyms, len(dims), len(syms))
	}
	results := make([]int64, len(m.Results))
	for i, e := range m.Results {
		result, err := e.eval(dims, syms)
		if err != nil {
			return nil, fmt.Errorf("%s at %v%v: %w", m, dims, syms, err)
		}
		results[i] = result
	}
	return results, nil
}

func (e *AffineExpr) eval(dims, syms []int64) (int64, error) {
	switch e.Kind {
	case AffineConst:
		return e.Value, nil
	case AffineDim:
		return dims[e.Value], nil
	case AffineSym:
		return syms[e.Value], nil
	}
	x, err := e.X.eval(dims, syms)
	if err != nil {
		return 0, err
	}
	y, err := e.Y.eval(dims, syms)
	if err != nil {
		return 0, err
	}
	return e.Kind.apply(x, y)
}

var errOverflow = errors.New("the result overflows 64 bits")

// apply computes the operator k.
func (k AffineKind) apply(x, y int64) (int64, error) {
	switch k {
	case AffineAdd:
		return add(x, y)
	case AffineMul:
		return multiply(x, y)
	case AffineMod:
		return modulo(x, y)
	}
	return k.divide(x, y)
}

func add(x, y int64) (int64, error) {
	sum := x + y
	if (sum > x) != (y > 0) { // it has wrapped around
		return 0, errOverflow
	}
	return sum, nil
}

// negatesMin reports whether x*y and x/y would be 2^63, which is the one overflow that dividing does not show.
func negatesMin(x, y int64) bool { return x == math.MinInt64 && y == -1 }

func multiply(x, y int64) (int64, error) {
	product := x * y
	if y != 0 && (product/y != x || negatesMin(x, y)) {
		return 0, errOverflow
	}
	return product, nil
}

func modulo(x, y int64) (int64, error) {
	if y < 1 {
		return 0, fmt.Errorf("modulus %d is not positive", y)
	}
	remainder := x % y
	if remainder < 0 {
		remainder += y
	}
	return remainder, nil
}

// divide rounds down or up, as k says. Go's own division rounds towards zero.
func (k AffineKind) divide(x, y int64) (int64, error) {
	if y == 0 {
		return 0, errors.New("division by zero")
	}
	if negatesMin(x, y) {
		return 0, errOverflow
	}
	inexact := x%y != 0
	negative := (x < 0) != (y < 0)
	switch {
	case inexact && negative && k == AffineFloorDiv:
		return x/y - 1, nil
	case inexact && !negative && k == AffineCeilDiv:
		return x/y + 1, nil
	}
	return x / y, nil
}

func (m *AffineMap) String() string {
	names := func(kind AffineKind, n int) string {
		leaves := make([]*AffineExpr, n)
		for i := range leaves {
			leaves[i] = &AffineExpr{Kind: kind, Value: int64(i)}
		}
		return join(leaves, ", ", (*AffineExpr).String)
	}
	inputs := "(" + names(AffineDim, m.NumDims) + ")"
	if m.NumSyms > 0 {
		inputs += "[" + names(AffineSym, m.NumSyms) + "]"
	}
	return "affine_map<" + inputs + " -> (" + join(m.Results, ", ", (*AffineExpr).String) + ")>"
}

func (e *AffineExpr) String() string {
	number := strconv.FormatInt(e.Value, 10)
	switch e.Kind {
	case AffineConst:
		return number
	case AffineDim:
		return "d" + number
	case AffineSym:
		return "s" + number
	case AffineAdd:
		if y := e.Y; y.Kind == AffineConst && y.Value < 0 && y.Value != math.MinInt64 {
			return e.X.String() + " - " + strconv.FormatInt(-y.Value, 10)
		}
		return e.X.String() + " + " + e.Y.grouped(e.Y.Kind == AffineAdd)
	}
	operators := [...]string{
		AffineMul: " * ", AffineFloorDiv: " floordiv ", AffineCeilDiv: " ceildiv ", AffineMod: " mod ",
	}
	yIsOperator := e.Y.X != nil
	return e.X.grouped(e.X.Kind == AffineAdd) + operators[e.Kind] + e.Y.grouped(yIsOperator)
}

func (e *AffineExpr) grouped(parentheses bool) string {
	if parentheses {
		return "(" + e.String() + ")"
	}
	return e.String()
}
