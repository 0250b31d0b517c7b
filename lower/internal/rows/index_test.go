package rows_test

import (
	"math/big"
	"testing"
)

func TestArraysAndTables(t *testing.T) {
	at := func(p *program, x value) value { return p.toIndex("assert", x) }
	vector := func(p *program, x, y value) array { return p.array([]int{3}, p.felt(2), p.op("mul", x, y), y) }
	matrix := func(p *program, x, y value) array {
		return p.array([]int{2, 3}, p.felt(2), x, p.felt(4), y, p.felt(0), p.op("mul", y, y))
	}
	for name, build := range map[string]binary{
		"read": func(p *program, x, y value) value { return p.read(vector(p, x, y), "!F", at(p, x)) },
		"read at -x": func(p *program, x, y value) value {
			return p.read(vector(p, x, y), "!F", at(p, p.unary("neg", x)))
		},
		"read at product": func(p *program, x, y value) value {
			return p.read(vector(p, x, y), "!F", at(p, p.op("mul", x, y)))
		},
		"read of equals": func(p *program, x, y value) value {
			return p.read(p.array([]int{2}, y, y), "!F", at(p, x))
		},
		"read matrix": func(p *program, x, y value) value {
			return p.read(matrix(p, x, y), "!F", at(p, x), at(p, y))
		},
		"read column": func(p *program, x, y value) value {
			return p.read(matrix(p, x, y), "!F", at(p, x), p.index(2))
		},
		"read row": func(p *program, x, y value) value {
			return p.read(matrix(p, x, y), "!F", p.index(1), at(p, x))
		},
		"read diagonal": func(p *program, x, y value) value {
			return p.read(matrix(p, x, y), "!F", at(p, x), at(p, x))
		},
		"read at i+1": func(p *program, x, y value) value {
			return p.read(vector(p, x, y), "!F", p.op("add", at(p, x), p.index(1)))
		},
		"read at 3-i": func(p *program, x, y value) value {
			return p.read(vector(p, x, y), "!F", p.op("sub", p.index(3), at(p, x)))
		},
		"in": func(p *program, x, y value) value {
			return p.in(p.array([]int{3}, p.felt(1), y, p.op("mul", y, y)), x)
		},
		"in nothing": func(p *program, x, _ value) value { return p.in(p.array([]int{0}), x) },
		"in matrix":  func(p *program, x, y value) value { return p.in(matrix(p, y, y), x) },
		"in indices": func(p *program, x, y value) value {
			return p.in(p.array([]int{2}, p.index(1), at(p, y)), at(p, x))
		},
		"row in nothing": func(p *program, x, y value) value {
			return p.contains("in", p.array([]int{0, 3}), vector(p, x, y))
		},
		"equal aggregates": func(p *program, x, y value) value {
			return p.contains("eq", vector(p, x, y), p.array([]int{3}, x, p.felt(2), y))
		},
		"row in": func(p *program, x, y value) value {
			table := p.array([]int{4, 2}, p.felt(1), p.felt(2), p.felt(2), p.felt(1), y, y, p.felt(0), p.felt(0))
			return p.contains("in", table, p.array([]int{2}, x, y))
		},
		"larger than the field": func(p *program, x, y value) value {
			return p.read(p.array([]int{7}, y, p.felt(1), x, p.felt(3), y, p.felt(2), p.felt(4)), "!F", at(p, x))
		},
		"read through a table": func(p *program, x, y value) value {
			table := p.array([]int{3}, p.index(2), p.index(-1), p.index(0))
			return p.read(vector(p, x, y), "!F", p.read(table, "index", at(p, x)))
		},
		"read at a choice": func(p *program, x, y value) value {
			return p.read(vector(p, x, y), "!F", p.choose(p.cmp("lt", x, y), at(p, x), p.index(1)))
		},
		"write": func(p *program, x, y value) value {
			a := vector(p, x, y)
			p.write(a, p.felt(3), at(p, x))
			p.write(a, x, p.index(0))
			return p.read(a, "!F", at(p, y))
		},
		"write matrix": func(p *program, x, y value) value {
			a := matrix(p, x, y)
			p.write(a, p.felt(3), at(p, x), at(p, y))
			return p.op("add", p.read(a, "!F", p.index(1), p.index(0)), p.read(a, "!F", at(p, y), at(p, x)))
		},
		"write in an arm": func(p *program, x, y value) value {
			a := vector(p, x, y)
			write := func() value {
				p.write(a, p.felt(3), at(p, x))
				return x
			}
			p.branch(p.cmp("lt", y, p.felt(2)), "!F", write, given(x))
			return p.read(a, "!F", at(p, y))
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, prime := range []int{5, 7, 13} {
				exhaust(t, prime, false, func(p *program) value { return build(p, p.input(), p.input()) })
			}
			for _, again := range []bool{false, true} {
				exhaust(t, 5, false, func(p *program) value {
					c, x, y := p.input(), p.input(), p.input()
					then := func() value { return build(p, x, y) }
					result := p.branch(p.cmp("lt", c, p.felt(2)), "!F", then, given(c))
					if again {
						return p.op("add", result, build(p, x, y))
					}
					return result
				})
			}
		})
	}
}

func TestIndexArithmetic(t *testing.T) {
	for _, name := range []string{"add", "sub", "mul"} {
		exhaust(t, 13, false, func(p *program) value {
			x, y := p.input(), p.input()
			i, j := p.toIndex("assert", p.within(x, 4)), p.toIndex("assert", p.within(y, 2))
			odd := p.op("sub", p.op("mul", i, p.index(2)), p.index(1))
			return p.read(p.array([]int{4}, p.felt(9), x, y, p.felt(5)), "!F", p.op(name, odd, j))
		})
	}
}

func TestIndexComparisons(t *testing.T) {
	for _, predicate := range []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "uge"} {
		exhaust(t, 7, false, func(p *program) value {
			return p.toFelt(p.cmp(predicate, p.toIndex("assert", p.input()), p.toIndex("sat", p.input())))
		})
		for by := range 6 {
			exhaust(t, 17, false, func(p *program) value {
				i, j := p.toIndex("assert", p.within(p.input(), 4)), p.toIndex("wrap", p.within(p.input(), 2))
				return p.toFelt(p.cmp(predicate, p.op("add", i, p.index(2)), p.op("add", j, p.index(by))))
			})
		}
	}
}

func TestIndexCastsAtEdgeValues(t *testing.T) {
	candidates := append(edges(), big.NewInt(1<<63-1), new(big.Int).Lsh(number(1), 63))
	for _, mode := range []string{"assert", "sat", "wrap"} {
		sample(t, false, candidates, func(p *program) value { return p.toFelt(p.toIndex(mode, p.input())) })
		sample(t, false, candidates, func(p *program) value {
			return p.toFelt(p.cmp("slt", p.toIndex(mode, p.input()), p.toIndex(mode, p.input())))
		})
		// A cast restricts its operand only if the arm that it stands in is taken.
		sample(t, false, candidates, func(p *program) value {
			c, x := p.input(), p.input()
			cast := func() value { return p.toIndex(mode, x) }
			return p.toFelt(p.branch(p.cmp("eq", c, p.felt(1)), "index", cast, given(p.index(7))))
		})
		sample(t, false, candidates, func(p *program) value {
			c, i := p.input(), p.toIndex(mode, p.input())
			return p.branch(p.cmp("eq", c, p.felt(1)), "!F", func() value { return p.toFelt(i) }, given(c))
		})
	}
}
