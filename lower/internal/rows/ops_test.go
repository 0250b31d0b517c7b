package rows_test

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/system/r1cs"
	"github.com/llzkc/llzkc/internal/system/scalar"
	"github.com/llzkc/llzkc/internal/testkit/testenv"
	"github.com/llzkc/llzkc/internal/witness"
)

type binary func(p *program, x, y value) value

var (
	feltOps    = strings.Fields("div pow shl shr uintdiv umod sintdiv smod bit_and bit_or bit_xor")
	predicates = strings.Fields("eq ne lt le gt ge")
)

// eachOp runs a test for each op of two operands, in each semantics that changes it.
func eachOp(t *testing.T, test func(t *testing.T, circom bool, op binary)) {
	run := func(name string, differs bool, op binary) {
		t.Run(name, func(t *testing.T) {
			test(t, false, op)
			if differs {
				test(t, true, op)
			}
		})
	}
	for _, name := range feltOps {
		run(name, strings.HasPrefix(name, "sh"), func(p *program, x, y value) value { return p.op(name, x, y) })
	}
	for i, name := range predicates {
		run(name, i > 1, func(p *program, x, y value) value { return p.toFelt(p.cmp(name, x, y)) })
		run(name+" is true", i > 1, func(p *program, x, y value) value { return p.assert(p.cmp(name, x, y)) })
		run(name+" is false", i > 1, func(p *program, x, y value) value {
			return p.equal(p.felt(0), p.toFelt(p.cmp(name, x, y)))
		})
	}
}

// primes returns the quick ones, and with the long tests the slow ones too.
func primes(quick []int, slow ...int) []int {
	if testenv.Long() {
		return append(quick, slow...)
	}
	return quick
}

func TestOpsOnWires(t *testing.T) {
	eachOp(t, func(t *testing.T, circom bool, op binary) {
		for _, prime := range primes([]int{3, 5, 7, 11, 13, 17, 31}, 19, 23, 29, 37, 43, 61) {
			exhaust(t, prime, circom, func(p *program) value { return op(p, p.input(), p.input()) })
		}
	})
}

func TestOpsOnConstants(t *testing.T) {
	// The evaluator takes x - x for a wire, so only lowering sees that this is a constant.
	late := func(p *program, x value, c int) value { return p.op("add", p.op("sub", x, x), p.felt(c)) }
	eachOp(t, func(t *testing.T, circom bool, op binary) {
		for _, prime := range primes([]int{3, 5, 11, 17}, 7, 13, 19, 31, 61) {
			for c := range prime {
				exhaust(t, prime, circom, func(p *program) value { return op(p, p.input(), p.felt(c)) })
				exhaust(t, prime, circom, func(p *program) value { return op(p, p.felt(c), p.input()) })
			}
		}
		for n := range 25 {
			exhaust(t, 5, circom, func(p *program) value { return op(p, p.felt(n/5), p.felt(n%5)) })
			exhaust(t, 5, circom, func(p *program) value {
				x := p.input()
				return op(p, late(p, x, n/5), late(p, x, n%5))
			})
		}
	})
}

func TestOpsOnExpressions(t *testing.T) {
	eachOp(t, func(t *testing.T, circom bool, op binary) {
		for _, operands := range []binary{
			func(p *program, x, y value) value { return op(p, p.unary("neg", x), p.op("mul", p.felt(2), y)) },
			func(p *program, x, y value) value {
				return op(p, p.op("mul", x, y), p.op("add", p.op("mul", y, y), x))
			},
			func(p *program, x, _ value) value { return op(p, x, x) },
			func(p *program, x, _ value) value { return op(p, p.op("add", x, x), p.unary("neg", x)) },
			func(p *program, x, y value) value { return op(p, p.within(x, 4), y) },
			func(p *program, x, y value) value { return op(p, x, p.within(y, 4)) },
			func(p *program, x, y value) value { return op(p, p.within(x, 2), p.within(y, 2)) },
			func(p *program, x, y value) value { return op(p, p.within(x, 4), p.within(y, 3)) },
			func(p *program, x, _ value) value { return op(p, p.within(x, 8), p.felt(7)) },
			func(p *program, x, y value) value {
				return op(p, p.op("shr", x, p.felt(1)), p.op("bit_and", y, p.felt(5)))
			},
		} {
			for _, prime := range primes([]int{11}, 13, 17) {
				exhaust(t, prime, circom, func(p *program) value { return operands(p, p.input(), p.input()) })
			}
		}
	})
}

func TestUnaryOps(t *testing.T) {
	for _, prime := range []int{3, 5, 7, 11, 13, 17, 31, 61} {
		for _, name := range []string{"inv", "bit_not"} {
			for _, scale := range []int{0, 1, -1, 2} {
				exhaust(t, prime, false, func(p *program) value {
					return p.unary(name, p.op("mul", p.input(), p.felt(scale)))
				})
			}
		}
		for bit := range 7 {
			exhaust(t, prime, false, func(p *program) value {
				return p.op("bit_and", p.op("shr", p.input(), p.felt(bit)), p.felt(1))
			})
		}
	}
}

func TestFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := range 400 {
		exhaust(t, 5+n%2*2, n%3 == 0, func(p *program) value {
			operands := []value{p.input(), p.input(), p.felt(random.IntN(7))}
			var formula func(depth int) value
			formula = func(depth int) value {
				switch kind := random.IntN(7); {
				case depth == 0 || kind == 0:
					return p.cmp(predicates[random.IntN(6)], operands[random.IntN(3)], operands[random.IntN(3)])
				case kind == 1:
					return p.not(formula(depth - 1))
				case kind == 2:
					return p.choose(formula(0), formula(depth-1), formula(0))
				}
				connective := []string{"bit_and", "bit_or", "bit_xor"}[random.IntN(3)]
				return p.op(connective, formula(depth-1), formula(depth-1))
			}
			switch root := formula(3); random.IntN(4) {
			case 0:
				return p.choose(root, operands[0], p.op("mul", operands[1], operands[1]))
			case 1:
				return p.equal(p.toFelt(root), p.felt(random.IntN(3)))
			default:
				return p.equal(root, p.boolean(random.IntN(2) == 0))
			}
		})
	}
}

func edges() []*big.Int {
	half, top := new(big.Int).Rsh(bn254(), 1), new(big.Int).Lsh(number(1), 253)
	return []*big.Int{
		number(0), number(3), half, new(big.Int).Add(half, number(1)), new(big.Int).Sub(bn254(), number(1)),
		number(1), number(253), number(254), new(big.Int).Lsh(number(1), 64), top,
	}
}

func TestOpsAtEdgeValues(t *testing.T) {
	eachOp(t, func(t *testing.T, circom bool, op binary) {
		few := edges()
		if !testenv.Long() {
			few = few[:5]
		}
		sample(t, circom, few, func(p *program) value { return op(p, p.input(), p.input()) })
		for _, c := range []*big.Int{number(3), number(64), new(big.Int).Sub(bn254(), number(2))} {
			sample(t, circom, edges(), func(p *program) value { return op(p, p.input(), p.large(c)) })
		}
	})
}

func TestBitsOfValuePlusPrimeAreRejected(t *testing.T) {
	lowestBit := func(p *program) value { return p.op("bit_and", p.input(), p.felt(1)) }
	c, err := newSubject(bn254(), false, lowestBit).compile(t)
	require.NoError(t, err)
	greatest := new(big.Int).Lsh(number(1), 254)
	greatest.Sub(greatest, bn254()).Sub(greatest, number(1))
	for _, v := range []*big.Int{number(0), number(5), new(big.Int).Lsh(number(1), 100), number(1<<28 - 1), greatest} {
		for _, claimed := range []*big.Int{v, new(big.Int).Add(v, bn254())} {
			a := r1cs.Assignment{Pool: c.Rows.Pool.Scratch(0), Values: make([]field.Value, c.Rows.Wires)}
			a.Values[r1cs.One] = field.One
			a.Values[c.Inputs[0].Wire] = a.Pool.FromBig(v)
			a.Values[c.Inputs[1].Wire] = field.Value(claimed.Bit(0))
			for _, h := range c.Wiring.Hints {
				witness.ApplyHint(&h, a)
				for i := 0; h.Op == scalar.Bit && i < h.Count; i++ {
					a.Values[int(h.Out)+i] = field.Value(claimed.Bit(i))
				}
			}
			_, ok := c.Rows.Check(a)
			require.Equal(t, claimed == v, ok, "the bits of %s", claimed)
		}
	}
}

func TestRangeCheckCostsOneRowABit(t *testing.T) {
	for _, bits := range []int{8, 32, 64, 128, 253} {
		for _, predicate := range []string{"lt", "le"} {
			for _, less := range []int{0, 1, 57} {
				bound := new(big.Int).Lsh(number(1), uint(bits))
				bound.Sub(bound, number(less))
				build := func(p *program) value { return p.assert(p.cmp(predicate, p.input(), p.large(bound))) }
				c, err := newSubject(bn254(), false, build).compile(t)
				require.NoError(t, err)
				require.LessOrEqual(t, c.Rows.Len(), bits+3) // with the sum of the bits and the result's row
				below, above := new(big.Int).Sub(bound, number(1)), new(big.Int).Add(bound, number(1))
				sample(t, false, append(edges(), bound, below, above), build)
			}
		}
	}
}
