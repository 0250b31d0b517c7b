package rows_test

import (
	"math/rand/v2"
	"testing"
)

func given(v value) func() value { return func() value { return v } }

func TestOpsInArms(t *testing.T) {
	eachOp(t, func(t *testing.T, circom bool, op binary) {
		exhaust(t, 5, circom, func(p *program) value {
			c, x, y := p.input(), p.input(), p.input()
			return p.branch(p.cmp("eq", c, p.felt(0)), "!F", func() value { return op(p, x, y) }, func() value {
				return p.branch(p.cmp("eq", c, p.felt(1)), "!F", given(c), func() value { return op(p, y, x) })
			})
		})
		for _, c := range []int{0, 3, 4} {
			// What an arm has learnt about x must not outlive it.
			exhaust(t, 11, circom, func(p *program) value {
				x, y := p.input(), p.input()
				bounded := func() value { return op(p, p.within(x, 4), p.felt(c)) }
				inner := p.branch(p.cmp("eq", y, p.felt(1)), "!F", bounded, given(y))
				return p.op("add", inner, op(p, x, p.felt(4)))
			})
		}
	})
}

// Random programs share their operands, so bits and selectors are reused within and after arms.
func TestRandomPrograms(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := range 250 {
		exhaust(t, 5+n%2*2, n%3 == 0, func(p *program) value {
			var block func(known []value, depth int) value
			block = func(known []value, depth int) value {
				some := func() value { return known[random.IntN(len(known))] }
				condition := func() value { return p.cmp(predicates[random.IntN(6)], some(), some()) }
				for range 1 + random.IntN(2) {
					var v value
					switch kind := random.IntN(8); {
					case kind < 3 && depth > 0:
						arm := func() value { return block(known[:len(known):len(known)], depth-1) }
						v = p.branch(condition(), "!F", arm, arm)
					case kind == 3:
						v = p.within(some(), 2<<random.IntN(2))
					case kind == 4:
						table := p.array([]int{3}, some(), some(), some())
						v = p.read(table, "!F", p.toIndex("assert", known[random.IntN(2)]))
					default:
						v = p.op(feltOps[random.IntN(len(feltOps))], some(), some())
					}
					p.equal(v, v) // an op that reaches no constraint may be undefined
					known = append(known, v)
				}
				return known[len(known)-1]
			}
			return block([]value{p.input(), p.input(), p.felt(random.IntN(5))}, 2)
		})
	}
}
