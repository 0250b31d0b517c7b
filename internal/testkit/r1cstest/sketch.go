package r1cstest

// This file makes small systems from text, for tests of what reasons about rows.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
)

// A sum gives the coefficient of each name. That of "" is the constant.
type sum map[string]int64

// A Sketch is a system whose wires have names.
type Sketch struct {
	Inputs []string
	rows   [][3]sum
}

// Parse reads rows such as "x * (y - 1) == 2*z; z == x + 3". A product of signals must be a whole left side.
func Parse(t testing.TB, inputs, rows string) Sketch {
	t.Helper()
	s := Sketch{Inputs: strings.Fields(inputs)}
	for text := range strings.SplitSeq(rows, ";") {
		parsed, err := parser.ParseExpr(text)
		require.NoError(t, err, text)
		equation, isEquation := parsed.(*ast.BinaryExpr)
		require.True(t, isEquation && equation.Op == token.EQL, text)
		a, b := equation.X, ast.Expr(&ast.BasicLit{Value: "1"})
		if product, isBinary := a.(*ast.BinaryExpr); isBinary && product.Op == token.MUL {
			a, b = product.X, product.Y
		}
		row := [3]sum{{}, {}, {}}
		for i, side := range []ast.Expr{a, b, equation.Y} {
			row[i].add(t, 1, side)
		}
		s.rows = append(s.rows, row)
	}
	return s
}

// add adds k times a linear expression.
func (s sum) add(t testing.TB, k int64, e ast.Expr) {
	t.Helper()
	number := func(e ast.Expr) int64 {
		literal, isLiteral := e.(*ast.BasicLit)
		require.True(t, isLiteral, "a coefficient must be a number, and come first")
		n, err := strconv.ParseInt(literal.Value, 10, 64)
		require.NoError(t, err)
		return n
	}
	signs := map[token.Token]int64{token.ADD: 1, token.SUB: -1}
	switch e := e.(type) {
	case *ast.Ident:
		s[e.Name] += k
	case *ast.ParenExpr:
		s.add(t, k, e.X)
	case *ast.UnaryExpr:
		s.add(t, k*signs[e.Op], e.X)
	case *ast.BinaryExpr:
		if e.Op == token.MUL {
			s.add(t, k*number(e.X), e.Y)
		} else {
			s.add(t, k, e.X)
			s.add(t, k*signs[e.Op], e.Y)
		}
	default:
		s[""] += k * number(e)
	}
}

// Len returns the number of rows.
func (s Sketch) Len() int { return len(s.rows) }

// Without returns the sketch less one row.
func (s Sketch) Without(row int) Sketch {
	return Sketch{Inputs: s.Inputs, rows: slices.Delete(slices.Clone(s.rows), row, row+1)}
}

// Outputs returns all names but the inputs, in the order of their first rows.
func (s Sketch) Outputs() (names []string) {
	for _, row := range s.rows {
		for _, side := range row {
			for _, name := range slices.Sorted(maps.Keys(side)) {
				if name != "" && !slices.Contains(s.Inputs, name) && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// names returns the name of each wire.
func (s Sketch) names() []string { return slices.Concat([]string{""}, s.Outputs(), s.Inputs) }

// Wire returns the wire of a name.
func (s Sketch) Wire(name string) r1cs.Wire { return r1cs.Wire(slices.Index(s.names(), name)) }

// System returns the rows modulo a prime. All wires but the inputs are outputs.
func (s Sketch) System(t testing.TB, prime int64) *r1cs.System {
	t.Helper()
	f, err := field.New(big.NewInt(prime))
	require.NoError(t, err)
	names := s.names()
	rows := make([]Row, len(s.rows))
	for i, row := range s.rows {
		for k, side := range row {
			for _, name := range names {
				rows[i][k] = append(rows[i][k], side[name])
			}
		}
	}
	system := System(f, len(names), len(s.Inputs), rows...)
	system.Outputs = len(names) - 1 - len(s.Inputs)
	return system
}

// renamed returns the rows with other names for the signals.
func (s Sketch) renamed(rename func(string) string) (rows [][3]sum) {
	for _, row := range s.rows {
		copied := [3]sum{{}, {}, {}}
		for k, side := range row {
			for _, name := range slices.Sorted(maps.Keys(side)) {
				if name == "" {
					copied[k][""] += side[""]
				} else {
					copied[k][rename(name)] += side[name]
				}
			}
		}
		rows = append(rows, copied)
	}
	return rows
}

// IsFree reports whether two solutions have the same inputs and differ in an output. It asks a [Search] for a solution
// of two copies of the rows. isSure is false if that takes too long.
func (s Sketch) IsFree(t testing.TB, prime int64, output string) (isFree, isSure bool) {
	t.Helper()
	twin := func(name string) string {
		if slices.Contains(s.Inputs, name) {
			return name
		}
		return name + "'"
	}
	differs := [3]sum{{output: 1, twin(output): -1}, {"1/difference": 1}, {"": 1}}
	both := Sketch{Inputs: s.Inputs, rows: slices.Concat(s.rows, s.renamed(twin), [][3]sum{differs})}
	search := New(t, both.System(t, prime))
	search.MaxChoices = 20_000
	isFree = search.Satisfiable(nil)
	return isFree, isFree || !search.GaveUp()
}

func (s Sketch) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, "inputs", s.Inputs)
	for _, row := range s.rows {
		fmt.Fprintln(&text, row[0], "*", row[1], "==", row[2])
	}
	return strings.ReplaceAll(text.String(), "map", "")
}
