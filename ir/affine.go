package ir

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// AffineMap is affine_map<(dims)[syms] -> (results)>.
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
		var err error
		if results[i], err = e.eval(dims, syms); err != nil {
			return nil, fmt.Errorf("%s at %v%v: %w", m, dims, syms, err)
		}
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

func (k AffineKind) apply(x, y int64) (int64, error) {
	negatesMin := x == math.MinInt64 && y == -1
	switch k {
	case AffineAdd:
		if sum := x + y; (sum > x) == (y > 0) {
			return sum, nil
		}
	case AffineMul:
		if product := x * y; y == 0 || product/y == x && !negatesMin {
			return product, nil
		}
	case AffineMod:
		if y < 1 {
			return 0, fmt.Errorf("modulus %d is not positive", y)
		}
		if x%y < 0 {
			return x%y + y, nil
		}
		return x % y, nil
	default:
		if y == 0 {
			return 0, errors.New("division by zero")
		}
		if negatesMin {
			break
		}
		inexact, negative := x%y != 0, (x < 0) != (y < 0)
		switch {
		case inexact && negative && k == AffineFloorDiv:
			return x/y - 1, nil
		case inexact && !negative && k == AffineCeilDiv:
			return x/y + 1, nil
		}
		return x / y, nil
	}
	return 0, errors.New("the result overflows 64 bits")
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
	operator := [...]string{AffineMul: " * ", AffineFloorDiv: " floordiv ", AffineCeilDiv: " ceildiv ", AffineMod: " mod "}[e.Kind]
	return e.X.grouped(e.X.Kind == AffineAdd) + operator + e.Y.grouped(e.Y.X != nil)
}

func (e *AffineExpr) grouped(parentheses bool) string {
	if parentheses {
		return "(" + e.String() + ")"
	}
	return e.String()
}
