package rows_test

import "testing"

func TestPolynomials(t *testing.T) {
	type ternary func(p *program, a, b, c value) value
	cube := func(p *program, a, b, c value) value { return p.op("mul", p.op("mul", a, b), c) }
	for name, build := range map[string]ternary{
		"product on the right": func(p *program, a, b, _ value) value { return p.op("mul", a, b) },
		"product on the left":  func(p *program, a, b, c value) value { return p.equal(p.op("mul", a, b), c) },
		"scaled product":       func(p *program, a, b, _ value) value { return cube(p, p.felt(3), a, b) },
		"cube plus":            func(p *program, a, b, c value) value { return p.op("add", cube(p, a, b, c), a) },
		"minus cube":           func(p *program, a, b, c value) value { return p.op("sub", a, cube(p, a, b, c)) },
		"negated cube":         func(p *program, a, b, c value) value { return p.unary("neg", cube(p, a, b, c)) },
		"repeated wire": func(p *program, a, _, _ value) value {
			return p.op("add", p.op("add", a, a), p.op("mul", p.felt(3), a))
		},
		"cancelled factor": func(p *program, a, b, c value) value {
			return p.op("add", cube(p, p.op("sub", a, a), b, c), p.op("mul", a, b))
		},
		"false constant": func(p *program, a, _, _ value) value { return p.equal(p.op("add", a, p.felt(1)), a) },
		"cancelled product": func(p *program, a, b, c value) value {
			ab := p.op("mul", a, b)
			return p.op("add", p.op("sub", p.op("sub", ab, ab), p.op("mul", b, c)), ab)
		},
		"shared power": func(p *program, a, b, _ value) value {
			third := cube(p, a, a, a)
			p.equal(third, b)
			return cube(p, third, third, a)
		},
		"shared power, the higher first": func(p *program, a, b, _ value) value {
			third := cube(p, a, a, a)
			p.equal(cube(p, third, third, a), b)
			return third
		},
		"cube in an arm and after it": func(p *program, a, b, c value) value {
			shared := cube(p, a, b, b)
			then := func() value { return p.equal(shared, c) }
			p.branch(p.cmp("eq", c, a), "!F", then, func() value { return p.equal(a, b) })
			return p.op("mul", shared, c)
		},
	} {
		t.Run(name, func(t *testing.T) {
			exhaust(t, 7, false, func(p *program) value { return build(p, p.input(), p.input(), p.input()) })
		})
	}
}
