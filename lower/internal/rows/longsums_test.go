package rows_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/lowertest"
	"github.com/llzkc/llzkc/lower"
)

// manyWires returns so many products of x and y, each with a wire of its own.
func manyWires(p *program, x, y value, count int) (wires []value) {
	for i := range count {
		wires = append(wires, p.op("mul", p.by("add", x, i), p.by("add", y, i/7)))
	}
	return wires
}

func sumOf(p *program, values []value) value {
	sum := p.felt(0)
	for _, v := range values {
		sum = p.op("add", sum, v)
	}
	return sum
}

// repeated returns the sum of a dozen values, each of which use makes in a row of its own.
func repeated(p *program, y value, use func(i int) value) value {
	var products []value
	for i := range 12 {
		products = append(products, p.op("mul", use(i), p.by("add", y, i)))
	}
	return sumOf(p, products)
}

// repeaters each put a sum of so many wires into many rows.
func repeaters(count int) map[string]binary {
	long := func(p *program, x, y value) value { return sumOf(p, manyWires(p, x, y, count)) }
	return map[string]binary{
		"unchanged": func(p *program, x, y value) value {
			sum := long(p, x, y)
			return repeated(p, y, func(int) value { return sum })
		},
		"running": func(p *program, x, y value) value {
			sum := long(p, x, y)
			return repeated(p, y, func(int) value {
				sum = p.op("add", p.by("mul", sum, 2), x)
				return sum
			})
		},
		"selected": func(p *program, x, y value) value {
			sum := p.op("add", long(p, x, y), x)
			return repeated(p, y, func(i int) value {
				sum = p.choose(p.isEqual(y, i), x, sum)
				return sum
			})
		},
		"factor": func(p *program, x, y value) value {
			product := p.op("mul", long(p, x, y), y)
			for i := range 12 {
				p.equal(p.by("mul", product, i+1), p.felt(0))
			}
			return product
		},
		"index": func(p *program, x, y value) value {
			entries := make([]value, 12)
			for i := range entries {
				entries[i] = p.by("add", x, i)
			}
			return p.read(p.array([]int{len(entries)}, entries...), "!F", p.toIndex("assert", long(p, x, y)))
		},
		"sought in a table": func(p *program, x, y value) value {
			entries := make([]value, 12)
			for i := range entries {
				entries[i] = p.by("mul", x, i)
			}
			return p.in(p.array([]int{len(entries)}, entries...), long(p, x, y))
		},
		"base": func(p *program, x, y value) value {
			return p.op("pow", long(p, x, y), p.op("add", x, y))
		},
		"in an arm": func(p *program, x, y value) value {
			wires := manyWires(p, x, y, count)
			inArm := func() value {
				sum := p.op("add", sumOf(p, wires), p.within(x, 2))
				return p.op("add", repeated(p, y, func(int) value { return sum }), p.by("bit_and", sum, 3))
			}
			return p.op("add", p.branch(p.isEqual(y, 1), "!F", inArm, given(y)), p.by("bit_and", x, 6))
		},
	}
}

// termsOf returns the number of terms in the rows of a program over BN254.
func termsOf(t *testing.T, build binary, opts lower.Options) int {
	t.Helper()
	s := newSubject(bn254(), false, func(p *program) value { return build(p, p.input(), p.input()) })
	c, err := lowertest.Text(t, s.source, opts)
	require.NoError(t, err)
	return c.Rows.Nonzeros()
}

func TestLongSumsGetWires(t *testing.T) {
	const count = 80
	for name, repeat := range repeaters(count) {
		t.Run(name, func(t *testing.T) {
			expanded := termsOf(t, repeat, lower.Options{ExpandLongSums: true})
			require.Less(t, termsOf(t, repeat, lower.Options{}), expanded-8*count)
			build := func(p *program) value { return repeat(p, p.input(), p.input()) }
			exhaust(t, 13, false, build)
			exhaustBelow(t, 61, 3, false, build)
		})
	}
}

func TestShortSumsKeepTheirRows(t *testing.T) {
	for name, repeat := range repeaters(18) {
		expanded := termsOf(t, repeat, lower.Options{ExpandLongSums: true})
		require.Equal(t, expanded, termsOf(t, repeat, lower.Options{}), name)
	}
	twice := func(p *program, x, y value) value {
		sum := sumOf(p, manyWires(p, x, y, 254))
		return p.op("add", p.op("mul", sum, x), p.op("mul", sum, y))
	}
	require.Equal(t, termsOf(t, twice, lower.Options{ExpandLongSums: true}), termsOf(t, twice, lower.Options{}))
}

func TestFirstRevisionWritesLongSumsOut(t *testing.T) {
	unchanged := repeaters(80)["unchanged"]
	expanded := termsOf(t, unchanged, lower.Options{ExpandLongSums: true})
	require.Equal(t, expanded, termsOf(t, unchanged, lower.Options{Revision: 1}))
}

func TestWireOfLongSumKeepsItsRange(t *testing.T) {
	rowsOf := func(masks bool) int {
		c, err := newSubject(bn254(), false, func(p *program) value {
			x, y := p.within(p.input(), 2), p.input()
			var bits []value
			for i := range 80 {
				bits = append(bits, p.toFelt(p.isEqual(p.op("add", x, y), i)))
			}
			sum := sumOf(p, bits)
			result := repeated(p, y, func(int) value { return sum })
			if masks {
				return p.op("add", result, p.by("bit_and", sum, 3))
			}
			return result
		}).compile(t)
		require.NoError(t, err)
		return c.Rows.Len()
	}
	require.Equal(t, 7+1, rowsOf(true)-rowsOf(false), "the bits of a number up to 80, and their sum")
}
