package rows_test

// This file tests the stage alone: a scalar program goes in, and the rows are compared with those that the comments
// of the package lead to. An auxiliary wire is named for its hint and its number, such as div4 or bit7.

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/support/limits"
	"github.com/llzkc/llzkc/internal/system/compiled"
	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/lower/internal/rows"
)

// A body is a @constrain under construction. Its output is wire 1, and its private inputs are the wires 2 to 5.
type body struct {
	*scalar.FuncBuilder
	builder         *scalar.Builder
	out, a, b, c, d scalar.Ref
}

func (f body) felt(n int64) scalar.Ref { return f.builder.Felt(field.Value(n)) }

func (f body) Binary(op scalar.Op, x, y scalar.Ref) scalar.Ref {
	return f.Add(scalar.Node{Op: op, A: x, B: y})
}

func (f body) Select(condition, ifTrue, ifFalse scalar.Ref) scalar.Ref {
	return f.Add(scalar.Node{Op: scalar.Select, A: condition, B: ifTrue, C: ifFalse})
}

func (f body) If(condition scalar.Ref, then, otherwise func()) {
	f.Add(scalar.Node{Op: scalar.If, A: condition})
	then()
	f.Add(scalar.Node{Op: scalar.Else})
	otherwise()
	f.Add(scalar.Node{Op: scalar.End})
}

func (f body) constrain(x, y scalar.Ref) { f.Binary(scalar.Constrain, x, y) }

// lowerBody returns the rows of what build adds, over BN254.
func lowerBody(t *testing.T, build func(body)) ([]string, error) {
	t.Helper()
	bn254, err := field.Named("bn254")
	require.NoError(t, err)
	builder := scalar.NewBuilder(bn254.NewPool())
	main := &scalar.Layout{Struct: "@Main"}
	main.Append(".out", &scalar.Layout{Size: 1})

	f := body{FuncBuilder: builder.NewFunc(), builder: builder}
	builder.AddSite(scalar.Site{}) // site 0, which all nodes have
	f.SetComponent(main)
	self := f.Add(scalar.Node{Op: scalar.Param})
	for _, input := range []*scalar.Ref{&f.a, &f.b, &f.c, &f.d} {
		*input = f.Add(scalar.Node{Op: scalar.Param})
	}
	f.out = f.Add(scalar.Node{Op: scalar.Load, A: self})
	build(f)
	program := builder.Program(f.Index())
	require.NoError(t, program.Check())

	circuit := &scalar.Circuit{
		Constrain:   program,
		Main:        main,
		Inputs:      []r1cs.Port{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}},
		Outputs:     []r1cs.Port{{Name: "out", Public: true}},
		OutputSlots: []int{0},
	}
	system, wiring, err := rows.Lower(t.Context(), circuit, rows.Options{Limits: limits.Limits{Rows: 100, Steps: 1e6}})
	if err != nil {
		return nil, err
	}
	return spell(system, wiring), nil
}

func spell(system *r1cs.System, wiring *compiled.Wiring) (spelled []string) {
	names := []string{"1", "out", "a", "b", "c", "d"}
	for _, hint := range wiring.Hints {
		kind := hint.Op.String()
		if hint.Op == scalar.ConstrainIn {
			kind = "s" // a selector
		}
		for i := range hint.Count {
			names = append(names, fmt.Sprint(kind, int(hint.Out)+i))
		}
	}
	speller := r1cs.Speller{Pool: system.Pool, Name: func(w r1cs.Wire) string { return names[w] }}
	for i := range system.Len() {
		spelled = append(spelled, speller.Row(system.Row(i)))
	}
	return spelled
}

func TestRowsOfEachForm(t *testing.T) {
	for _, test := range []struct {
		name  string
		build func(body)
		want  []string
	}{{
		"a sum needs no wire",
		func(f body) {
			twice := f.Binary(scalar.Mul, f.felt(2), f.Binary(scalar.Add, f.a, f.b))
			f.constrain(f.out, f.Binary(scalar.Sub, twice, f.a))
		},
		[]string{"out - a - 2*b == 0"},
	}, {
		"a product stands in the row that uses it",
		func(f body) { f.constrain(f.out, f.Binary(scalar.Add, f.Binary(scalar.Mul, f.a, f.b), f.c)) },
		[]string{"a * b == out - c"},
	}, {
		"one of two products gets a wire",
		func(f body) {
			f.constrain(f.out, f.Binary(scalar.Add, f.Binary(scalar.Mul, f.a, f.b), f.Binary(scalar.Mul, f.c, f.d)))
		},
		[]string{"a * b == mul6", "c * d == out - mul6"},
	}, {
		"a product that is a factor gets a wire",
		func(f body) { f.constrain(f.out, f.Binary(scalar.Mul, f.Binary(scalar.Mul, f.a, f.b), f.c)) },
		[]string{"a * b == mul6", "mul6 * c == out"},
	}, {
		"a division multiplies by an inverse, as in the package comment",
		func(f body) {
			f.constrain(f.out, f.Binary(scalar.Add, f.Binary(scalar.Mul, f.a, f.b), f.Binary(scalar.Div, f.c, f.d)))
		},
		[]string{"d * div6 == 1", "a * b == mul7", "c * div6 == out - mul7"},
	}, {
		"a test for zero",
		func(f body) { f.constrain(f.out, f.Binary(scalar.Equal, f.a, f.felt(0))) },
		[]string{"a * div6 == mul7", "a * (-mul7 + 1) == 0", "out + mul7 - 1 == 0"},
	}, {
		"each arm's constraint is multiplied by whether it is taken",
		func(f body) {
			f.If(f.a, func() { f.constrain(f.out, f.b) }, func() { f.constrain(f.out, f.c) })
		},
		[]string{"a * (out - b) == 0", "(-a + 1) * (out - c) == 0"},
	}, {
		"a division restricts only in its arm",
		func(f body) {
			var quotient scalar.Ref
			f.If(f.a, func() { quotient = f.Binary(scalar.Div, f.felt(1), f.b) }, func() {})
			f.constrain(f.out, f.Select(f.a, quotient, f.c))
		},
		[]string{"b * div6 == mul7", "a * (-mul7 + 1) == 0", "a * (-c + div6) == out - c"},
	}, {
		"a < 4 is two bits",
		func(f body) { f.constrain(f.Binary(scalar.Less, f.a, f.felt(4)), f.felt(1)) },
		[]string{"bit6 * (-bit6 + 1) == 0", "bit7 * (-bit7 + 1) == 0", "-a + bit6 + 2*bit7 == 0"},
	}, {
		"a < 6 has the weights 1, 2 and 2",
		func(f body) { f.constrain(f.Binary(scalar.Less, f.a, f.felt(6)), f.felt(1)) },
		[]string{
			"less6 * (-less6 + 1) == 0",
			"bit7 * (-bit7 + 1) == 0",
			"bit8 * (-bit8 + 1) == 0",
			"-a + 2*less6 + bit7 + 2*bit8 == 0",
		},
	}, {
		"a read at an index has a selector for each element, and no rows for the cast",
		func(f body) {
			none := f.builder.Integer(0)
			index := f.Binary(scalar.ToIndexAssert, f.a, none)
			position := f.Add(scalar.Node{Op: scalar.Index, A: index, B: none, C: 2})
			table := f.AddList([]scalar.Ref{f.b, f.felt(7)})
			f.constrain(f.out, f.Add(scalar.Node{Op: scalar.Pick, A: position, B: table, C: 2}))
		},
		[]string{"s6 * a == 0", "s7 * (a - 1) == 0", "-s6 - s7 + 1 == 0", "s6 * b == out - 7*s7"},
	}, {
		"what reaches no constraint has no rows",
		func(f body) {
			f.Binary(scalar.Div, f.a, f.b)
			f.constrain(f.out, f.c)
		},
		[]string{"out - c == 0"},
	}} {
		t.Run(test.name, func(t *testing.T) {
			got, err := lowerBody(t, test.build)
			require.NoError(t, err)
			require.Equal(t, test.want, got)
		})
	}
}

func TestWhatHasNoRowsIsRefused(t *testing.T) {
	for reason, build := range map[string]func(body){
		"its sides differ by the constant 3": func(f body) { f.constrain(f.Binary(scalar.Add, f.a, f.felt(3)), f.a) },
		"always zero to be nonzero": func(f body) {
			f.constrain(f.out, f.Binary(scalar.Div, f.a, f.Binary(scalar.Sub, f.b, f.b)))
		},
		"RAM, which is no wire": func(f body) {
			f.constrain(f.out, f.Add(scalar.Node{Op: scalar.RAMLoad, A: f.builder.Integer(0)}))
		},
		"too many rows": func(f body) { f.constrain(f.out, f.Binary(scalar.Less, f.a, f.b)) },
	} {
		_, err := lowerBody(t, build)
		require.ErrorContains(t, err, reason)
	}
}
