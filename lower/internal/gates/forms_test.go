package gates_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/plonk"
	"github.com/llzkc/llzkc/internal/system/revision"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
	"github.com/llzkc/llzkc/lower/internal/gates"
)

// Each side of a row gives the coefficients of 1, a, b, c, d and e. The auxiliary wires are t0, t1 and so on.
func TestGatesOfEachForm(t *testing.T) {
	a, b, c := []int64{0, 1}, []int64{0, 0, 1}, []int64{0, 0, 0, 1}
	d, e := []int64{0, 0, 0, 0, 1}, []int64{0, 0, 0, 0, 0, 1}
	for _, test := range []struct {
		name string
		rows rows
		want []string
	}{{
		"(a+2)*(b+3) = c", rows{{{2, 1}, {3, 0, 1}, c}},
		[]string{"-a*b - 3*a - 2*b + c - 6 == 0"},
	}, {
		"2a*b = a+b-c, which is xor", rows{{{0, 2}, b, {0, 1, 1, -1}}},
		[]string{"-2*a*b + a + b - c == 0"},
	}, {
		"(a+b+1)*c = d, as in the package comment", rows{{{1, 1, 1}, c, d}},
		[]string{"a + b - t0 == 0", "-t0*c - c + d == 0"},
	}, {
		"a+b+c+d+e = 7", rows{{2: {-7, 1, 1, 1, 1, 1}}},
		[]string{"a + b - t0 == 0", "t0 + c - t1 == 0", "t1 + d + e - 7 == 0"},
	}, {
		"(a+b)*c = d and (2a+2b+1)*d = e add once", rows{{{0, 1, 1}, c, d}, {{1, 2, 2}, d, e}},
		[]string{"a + b - t0 == 0", "-t0*c + d == 0", "-2*t0*d - d + e == 0"},
	}, {
		"(a+b+c)^2 = e uses a later a+b+c = d", rows{{{0, 1, 1, 1}, {0, 1, 1, 1}, e}, {2: {0, 1, 1, 1, -1}}},
		[]string{"a + b - t0 == 0", "t0 + c - d == 0", "-d*d + e == 0"},
	}, {
		"(a+b+d)*e = 1 uses a+b = c", rows{{2: {0, 1, 1, -1}}, {{0, 1, 1, 0, 1}, e, {1}}},
		[]string{"a + b - c == 0", "c + d - t0 == 0", "-t0*e + 1 == 0"},
	}, {
		"(a+b)*c = 2a+2b+d has its factor in C", rows{{{0, 1, 1}, c, {0, 2, 2, 0, 1}}},
		[]string{"a + b - t0 == 0", "-t0*c + 2*t0 + d == 0"},
	}, {
		"(a-b)^2 = c for two bits", rows{{{0, 1, -1}, {0, 1, -1}, c}, bit1, bit2},
		[]string{"-a*a + a == 0", "-b*b + b == 0", "2*a*b - a - b + c == 0"},
	}, {
		"a*(a+b+c) = d for a bit a", rows{bit1, {a, {0, 1, 1, 1}, d}},
		[]string{"-a*a + a == 0", "b + c - t0 == 0", "-a*t0 - a + d == 0"},
	}} {
		t.Run(test.name, func(t *testing.T) { require.Equal(t, test.want, spellGates(t, test.rows)) })
	}
}

func spellGates(t *testing.T, system rows) (spelled []string) {
	const names = "abcde"
	name := func(w plonk.Wire) string {
		if int(w) < len(names) {
			return string(names[w])
		}
		return fmt.Sprint("t", int(w)-len(names))
	}
	f, err := field.Named("bn254")
	require.NoError(t, err)
	s := gates.Lower(r1cstest.System(f, 1+len(names), 1, system...), revision.Latest)
	for _, gate := range s.Gates {
		spelled = append(spelled, gate.Spell(s.Pool, name))
	}
	return spelled
}
