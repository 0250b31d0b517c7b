package rows_test

// This file tests the rules for ranges and known bits: that they allow the right result and no other, and that they
// save what they are meant to.

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/testkit/testenv"
)

func (p *program) by(name string, x value, n int) value { return p.op(name, x, p.felt(n)) }

func (p *program) isEqual(x value, n int) value { return p.cmp("eq", x, p.felt(n)) }

// bitsAndOrder returns a value that shows both how x is split into bits and how it compares.
func bitsAndOrder(p *program, x value) value {
	return p.op("add", p.by("bit_xor", p.by("shr", x, 1), 2), p.toFelt(p.cmp("lt", x, p.felt(6))))
}

// carriers each make a value of two words below 4, in a way through which a range or known bits pass.
func carriers() map[string]binary {
	table := func(p *program, at value, entries ...value) value {
		return p.read(p.array([]int{len(entries)}, entries...), "!F", p.toIndex("assert", at))
	}
	return map[string]binary{
		"sum":               func(p *program, x, y value) value { return p.op("add", x, y) },
		"difference":        func(p *program, x, y value) value { return p.op("sub", x, y) },
		"raised difference": func(p *program, x, y value) value { return p.op("sub", p.by("add", x, 4), y) },
		"product":           func(p *program, x, y value) value { return p.op("mul", x, y) },
		"signed product": func(p *program, x, y value) value {
			return p.by("add", p.op("mul", p.by("sub", x, 1), p.by("sub", y, 2)), 4)
		},
		"multiple":     func(p *program, x, y value) value { return p.op("add", p.by("mul", x, 3), y) },
		"side by side": func(p *program, x, y value) value { return p.op("add", p.by("mul", x, 4), y) },
		"overlapping":  func(p *program, x, y value) value { return p.op("add", p.by("mul", x, 2), y) },
		"copies":       func(p *program, x, _ value) value { return p.by("mul", x, 5) },
		"flipped":      func(p *program, x, _ value) value { return p.op("sub", p.felt(7), p.by("mul", x, 2)) },
		"borrowing":    func(p *program, x, _ value) value { return p.op("sub", p.felt(4), x) },
		"shifted sum":  func(p *program, x, y value) value { return p.by("shl", p.op("add", x, y), 2) },
		"rotation": func(p *program, x, _ value) value {
			return p.by("bit_and", p.op("bit_or", p.by("shr", x, 1), p.by("shl", x, 1)), 3)
		},
		"shift by a wire": func(p *program, x, y value) value { return p.op("shl", x, y) },
		"remainder":       func(p *program, x, y value) value { return p.op("add", p.by("umod", p.op("mul", x, y), 5), y) },
		"quotient":        func(p *program, x, y value) value { return p.op("add", p.op("uintdiv", x, y), p.op("umod", x, y)) },
		"selection": func(p *program, x, y value) value {
			return p.op("add", p.choose(p.cmp("lt", x, y), p.by("add", x, 5), y), y)
		},
		"plain selection": func(p *program, x, y value) value { return p.choose(p.isEqual(x, 0), x, y) },
		"selection below zero": func(p *program, x, y value) value {
			return p.choose(p.isEqual(x, 0), x, p.by("sub", y, 1))
		},
		"selection by a word": func(p *program, x, y value) value {
			isOdd := p.cmp("slt", p.index(0), p.toIndex("assert", p.by("bit_and", x, 1)))
			return p.by("add", p.choose(isOdd, y, p.felt(2)), 1)
		},
		"table": func(p *program, x, y value) value { return p.op("add", table(p, x, y, p.felt(6), x), y) },
		"truth values": func(p *program, x, y value) value {
			return p.op("add", p.toFelt(p.op("bit_or", p.cmp("eq", x, y), p.cmp("lt", x, y))), x)
		},
	}
}

func TestRangesThatPassThrough(t *testing.T) {
	for name, carry := range carriers() {
		t.Run(name, func(t *testing.T) {
			// With the least primes most of the values wrap around, and with the greatest none does.
			for _, prime := range primes([]int{11, 17, 61}, 13, 19, 31, 37) {
				for _, circom := range []bool{false, true} {
					exhaustBelow(t, prime, 6, circom, func(p *program) value {
						return bitsAndOrder(p, carry(p, p.within(p.input(), 4), p.within(p.input(), 4)))
					})
				}
			}
			// The bound 3 gives a range, but no bits. And one word says nothing about a value of two.
			exhaustBelow(t, 31, 5, false, func(p *program) value {
				return bitsAndOrder(p, carry(p, p.within(p.input(), 3), p.within(p.input(), 3)))
			})
			exhaust(t, 11, false, func(p *program) value {
				return bitsAndOrder(p, carry(p, p.within(p.input(), 4), p.input()))
			})
		})
	}
}

// learners each restrict x, in a way from which the compiler learns a range. y is below 4.
func learners() map[string]func(p *program, x, y value) {
	return map[string]func(p *program, x, y value){
		"power of two": func(p *program, x, _ value) { p.within(x, 4) },
		"other bound":  func(p *program, x, _ value) { p.within(x, 3) },
		"lower bound":  func(p *program, x, _ value) { p.assert(p.cmp("gt", x, p.felt(4))) },
		"two bounds": func(p *program, x, _ value) {
			p.within(p.by("add", x, 3), 7)
			p.within(p.by("sub", x, 2), 8)
		},
		"negated":      func(p *program, x, _ value) { p.within(p.op("sub", p.felt(5), x), 4) },
		"doubled":      func(p *program, x, _ value) { p.within(p.by("mul", x, 2), 4) },
		"with another": func(p *program, x, y value) { p.within(p.op("sub", x, y), 2) },
		"its square":   func(p *program, x, _ value) { p.equal(p.op("mul", x, x), x) },
		"no bit":       func(p *program, x, _ value) { p.equal(p.op("mul", x, x), p.by("mul", x, 2)) },
		"a copy":       func(p *program, x, y value) { p.equal(x, y) },
		"a constant":   func(p *program, x, _ value) { p.equal(x, p.felt(5)) },
		"a sum":        func(p *program, x, y value) { p.assert(p.cmp("eq", p.by("add", y, 3), x)) },
		"a product":    func(p *program, x, y value) { p.equal(x, p.op("mul", y, y)) },
		"a half":       func(p *program, x, y value) { p.equal(p.by("mul", x, 2), y) },
		"a xor":        func(p *program, x, y value) { p.equal(x, p.by("bit_xor", y, 5)) },
		"a table":      func(p *program, x, y value) { p.in(p.array([]int{2}, y, p.felt(5)), x) },
	}
}

// users each depend on what is known of x. The range checks must not be left out on the strength of a false range.
func users() []func(p *program, x, y value) value {
	return []func(p *program, x, y value) value{
		func(p *program, x, _ value) value { return bitsAndOrder(p, x) },
		func(p *program, x, y value) value { return bitsAndOrder(p, p.op("add", x, y)) },
		func(p *program, x, y value) value { return bitsAndOrder(p, p.op("sub", x, y)) },
		func(p *program, x, _ value) value { return p.within(x, 2) },
		func(p *program, x, _ value) value { return p.within(x, 4) },
	}
}

func TestRangesThatAreLearnt(t *testing.T) {
	for name, learn := range learners() {
		t.Run(name, func(t *testing.T) {
			for _, use := range users() {
				for _, prime := range primes([]int{11}, 17, 19) {
					for _, circom := range []bool{false, true} {
						exhaust(t, prime, circom, func(p *program) value {
							x, y := p.input(), p.within(p.input(), 4)
							learn(p, x, y)
							return use(p, x, y)
						})
					}
				}
			}
		})
	}
}

func TestRangesStayInTheirArm(t *testing.T) {
	for name, learn := range learners() {
		t.Run(name, func(t *testing.T) {
			for i, use := range users() {
				for _, prime := range primes([]int{11}, 17) {
					exhaust(t, prime, i == 1, func(p *program) value {
						x, y := p.input(), p.within(p.input(), 4)
						used := func() value { return use(p, x, y) }
						learnt := func() value {
							learn(p, x, y)
							// The inner arm may rely on the range. So may this one, but not on what the inner one adds.
							inner := p.branch(p.isEqual(y, 1), "!F", func() value { return p.within(x, 2) }, used)
							return p.op("add", inner, used())
						}
						first := p.branch(p.cmp("lt", y, p.felt(2)), "!F", learnt, given(y))
						second := p.branch(p.isEqual(y, 2), "!F", used, given(y))
						return p.op("add", first, second)
					})
					exhaust(t, prime, false, func(p *program) value {
						x, y := p.input(), p.within(p.input(), 4)
						learnt := func() value {
							learn(p, x, y)
							return x
						}
						yielded := p.branch(p.isEqual(y, 1), "!F", learnt, func() value { return use(p, x, y) })
						return p.op("add", bitsAndOrder(p, yielded), bitsAndOrder(p, x))
					})
				}
			}
		})
	}
}

// What is derived within an arm may be kept outside it, but only if it rests on nothing that the arm has learnt.
func TestDerivedRangesStayInTheirArm(t *testing.T) {
	for name, carry := range carriers() {
		t.Run(name, func(t *testing.T) {
			for _, checkedInArm := range []int{0, 1} {
				exhaust(t, 17, false, func(p *program) value {
					words := []value{p.input(), p.input()}
					x, y := words[0], words[1]
					p.within(words[1-checkedInArm], 4)
					inArm := func() value {
						p.within(words[checkedInArm], 2)
						return bitsAndOrder(p, carry(p, x, y))
					}
					inner := p.branch(p.isEqual(words[1-checkedInArm], 1), "!F", inArm, given(x))
					return p.op("add", inner, bitsAndOrder(p, carry(p, x, y)))
				})
			}
			exhaust(t, 17, false, func(p *program) value {
				x, y := p.input(), p.input()
				inner := func() value { return bitsAndOrder(p, carry(p, x, p.within(y, 4))) }
				outer := func() value { return p.branch(p.isEqual(p.within(x, 4), 1), "!F", inner, given(x)) }
				return p.branch(p.cmp("lt", x, p.felt(3)), "!F", outer, given(y))
			})
		})
	}
}

// The bound of a cast is added late, but in the arm of the cast. What a later arm knows must not make it needless.
func TestCastIsBoundedWhateverAnArmLearns(t *testing.T) {
	build := func(p *program) value {
		x := p.input()
		cast := p.toIndex("assert", x)
		inArm := func() value {
			p.within(x, 4)
			return p.toFelt(p.cmp("slt", cast, p.index(2)))
		}
		return p.branch(p.isEqual(x, 1), "!F", inArm, given(x))
	}
	sample(t, false, edges(), build)
}

// In an arm that is not taken, a read may miss its table, and a quotient may exceed its bits. The rows that rely on
// their ranges must then say nothing.
func TestRangesOfAnArmsOwnWiresStayInIt(t *testing.T) {
	for name, inArm := range map[string]binary{
		"read": func(p *program, x, _ value) value {
			entry := p.read(p.array([]int{2}, p.felt(4), p.felt(6)), "!F", p.toIndex("assert", x))
			return p.by("sub", entry, 4)
		},
		"quotient": func(p *program, x, y value) value {
			return p.by("add", p.op("uintdiv", p.within(x, 4), y), 1)
		},
		"remainder": func(p *program, x, y value) value {
			return p.by("add", p.op("umod", x, p.within(y, 2)), 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			exhaust(t, 11, false, func(p *program) value {
				x, y := p.input(), p.input()
				then := func() value { return p.by("shr", inArm(p, x, y), 1) }
				return p.branch(p.isEqual(x, 1), "!F", then, given(y))
			})
		})
	}
}

// The second check requires only what the first has left.
func TestTwoRangeChecks(t *testing.T) {
	for _, circom := range []bool{false, true} {
		for low := range 13 {
			for end := range 13 {
				for _, lowIsFirst := range []bool{false, true} {
					exhaust(t, 13, circom, func(p *program) value {
						x := p.input()
						checks := []value{p.cmp("ge", x, p.felt(low)), p.cmp("lt", x, p.felt(end))}
						if !lowIsFirst {
							slices.Reverse(checks)
						}
						p.assert(checks[0])
						p.assert(checks[1])
						return p.by("shr", x, 1)
					})
				}
			}
		}
	}
}

func TestInnerWraps(t *testing.T) {
	wrap := func(p *program, x value, width int) value {
		if width == 2 {
			return p.by("umod", x, 1<<width)
		}
		return p.by("bit_and", x, 1<<width-1)
	}
	for inner := 1; inner <= 3; inner++ {
		for outer := 1; outer <= 3; outer++ {
			// With 11 or 13, the sum without the inner wraps passes the prime.
			for _, prime := range primes([]int{11, 17, 37}, 13, 19, 61) {
				exhaustBelow(t, prime, 9, false, func(p *program) value {
					x, y := p.within(p.input(), 8), p.within(p.input(), 4)
					first := wrap(p, p.op("add", x, y), inner)
					second := wrap(p, p.op("add", p.by("add", first, 1), y), inner)
					return wrap(p, p.op("add", y, second), outer)
				})
			}
			// Here the other summand may be any felt, and there the inner operand.
			exhaust(t, 11, false, func(p *program) value {
				x, y := p.within(p.input(), 4), p.input()
				here := wrap(p, p.op("add", wrap(p, p.op("add", x, x), inner), y), outer)
				there := wrap(p, p.op("add", wrap(p, p.op("sub", x, y), inner), x), outer)
				return p.op("sub", here, there)
			})
		}
	}
	// 5 and 6 are no masks, and 3 is no power of two.
	for _, step := range []struct {
		op       string
		constant int
	}{{"bit_and", 5}, {"bit_and", 6}, {"umod", 3}, {"bit_or", 3}, {"uintdiv", 4}} {
		exhaustBelow(t, 37, 9, false, func(p *program) value {
			x, y := p.within(p.input(), 8), p.within(p.input(), 8)
			first := p.by(step.op, p.op("add", p.by("bit_and", p.op("add", x, y), 3), y), step.constant)
			second := p.by("bit_and", p.op("add", p.by(step.op, p.op("add", x, y), step.constant), y), 3)
			return p.op("add", first, p.by("mul", second, 8))
		})
	}
}

// Each formula shares its parts with the next ones, so the search for a shorter way meets every kind of function.
func TestFormulasOnBits(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	formulas := 300
	if testenv.Long() {
		formulas = 3000
	}
	for n := range formulas {
		exhaustBelow(t, 5, 2, false, func(p *program) value {
			var bits []value
			for range 3 + n%2 {
				bits = append(bits, p.within(p.input(), 2))
			}
			some := func() value {
				bit := bits[random.IntN(len(bits))]
				if random.IntN(4) == 0 {
					return p.op("sub", p.felt(1), bit)
				}
				return bit
			}
			for range 2 + random.IntN(5) {
				op := []string{"bit_and", "bit_or", "bit_xor", "bit_xor"}[random.IntN(4)]
				bits = append(bits, p.op(op, some(), some()))
			}
			last := bits[len(bits)-3:]
			return p.op("add", p.by("mul", p.op("bit_xor", last[0], last[2]), 2), p.op("bit_or", last[1], last[2]))
		})
	}
}

func TestComparisonsOfRanges(t *testing.T) {
	for _, predicate := range []string{"lt", "ge"} {
		for offset := -5; offset <= 5; offset++ {
			for _, circom := range []bool{false, true} {
				exhaustBelow(t, 37, 5, circom, func(p *program) value {
					x, y := p.within(p.input(), 4), p.within(p.input(), 3)
					return p.toFelt(p.cmp(predicate, p.by("add", x, 15), p.by("add", y, 15+offset)))
				})
			}
		}
	}
}

// The difference of two words, raised so that it is positive, would pass these primes.
func TestComparisonsOfWordsNearThePrime(t *testing.T) {
	for _, prime := range []int{11, 13} {
		exhaust(t, prime, false, func(p *program) value {
			return p.toFelt(p.cmp("lt", p.within(p.input(), 8), p.within(p.input(), 8)))
		})
	}
}

func TestWordsCostTheirWidth(t *testing.T) {
	const width = 32
	end := new(big.Int).Lsh(number(1), width)
	mask := new(big.Int).Sub(end, number(1))
	wrap := func(p *program, x value) value { return p.op("bit_and", x, p.large(mask)) }
	rotate := func(p *program, x value) value {
		return wrap(p, p.op("bit_or", p.by("shl", x, width-7), p.by("shr", x, 7)))
	}
	// To split a value takes a row for each bit, and one for their sum.
	tests := map[string]struct {
		rows  int
		build binary
	}{
		"rotation":     {0, func(p *program, x, _ value) value { return rotate(p, x) }},
		"second check": {0, func(p *program, x, _ value) value { return p.assert(p.cmp("lt", x, p.large(end))) }},
		"flipped bits": {0, func(p *program, x, _ value) value { return rotate(p, p.op("sub", p.large(mask), x)) }},
		"side by side": {0, func(p *program, x, y value) value { return p.by("shr", p.op("add", p.by("shl", x, width), y), 7) }},
		"xor":          {width, func(p *program, x, y value) value { return p.op("bit_xor", x, y) }},
		"sum":          {width + 2, func(p *program, x, y value) value { return wrap(p, p.op("add", x, y)) }},
		"rotated sum":  {width + 2 + 1, func(p *program, x, y value) value { return rotate(p, p.op("add", x, y)) }},
		"product":      {1 + 2*width + 1, func(p *program, x, y value) value { return wrap(p, p.op("mul", x, y)) }},
		"comparison":   {width + 2, func(p *program, x, y value) value { return p.toFelt(p.cmp("lt", x, y)) }},
		"sum of sums": {width + 3, func(p *program, x, y value) value {
			return wrap(p, p.op("add", wrap(p, p.op("add", x, y)), y))
		}},
		"sum with a rotation by addition": {width + 2, func(p *program, x, y value) value {
			return wrap(p, p.op("add", wrap(p, p.op("add", p.by("shl", x, width-7), p.by("shr", x, 7))), y))
		}},
		"sum with a selection": {2 + 1 + width + 2, func(p *program, x, y value) value {
			return wrap(p, p.op("add", p.choose(p.isEqual(x, 3), x, y), y))
		}},
		"one sum in an arm and after it": {2 + width + 2 + 1, func(p *program, x, y value) value {
			inArm := func() value { return wrap(p, p.op("add", x, y)) }
			return p.op("add", p.branch(p.isEqual(x, 3), "!F", inArm, given(y)), p.by("shr", p.op("add", x, y), width))
		}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			build := func(p *program) value {
				x, y := p.input(), p.input()
				p.assert(p.cmp("lt", x, p.large(end)))
				p.assert(p.cmp("lt", y, p.large(end)))
				return test.build(p, x, y)
			}
			c, err := newSubject(bn254(), false, build).compile(t)
			require.NoError(t, err)
			const checksAndResult = 2*(width+1) + 1
			require.Equal(t, test.rows, c.Rows.Len()-checksAndResult)
			sample(t, false, []*big.Int{number(0), number(3), number(0x12345678), mask, end}, build)
		})
	}
}
