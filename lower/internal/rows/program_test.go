package rows_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// A program is the body of a @constrain, built as LLZK text together with what it means over the
// integers. Each step reports whether its op is defined and its constraint holds.
type program struct {
	prime  *big.Int
	circom bool
	text   strings.Builder
	values int
	inputs []value
	steps  []step
}

type (
	state []*big.Int
	step  func(state) bool
	value struct {
		id  int
		typ string
	}
)

func (v value) String() string { return fmt.Sprintf("%%v%d", v.id) }

func (s state) run(steps []step) bool {
	return !slices.ContainsFunc(steps, func(f step) bool { return !f(s) })
}

func number(n int) *big.Int { return big.NewInt(int64(n)) }

func truth(holds bool) *big.Int {
	if holds {
		return number(1)
	}
	return number(0)
}

func (p *program) fresh(typ string) value {
	p.values++
	return value{p.values - 1, typ}
}

func (p *program) do(meaning step, format string, args ...any) {
	fmt.Fprintf(&p.text, format+"\n", args...)
	p.steps = append(p.steps, meaning)
}

// define adds an op with a result. Its meaning returns nil where the op is undefined.
func (p *program) define(typ string, meaning func(state) *big.Int, format string, args ...any) value {
	v := p.fresh(typ)
	p.do(func(s state) bool {
		s[v.id] = meaning(s)
		if s[v.id] != nil && typ == "!F" {
			s[v.id] = new(big.Int).Mod(s[v.id], p.prime)
		}
		return s[v.id] != nil
	}, "%s = %s", v, fmt.Sprintf(format, args...))
	return v
}

func (p *program) input() value {
	p.inputs = append(p.inputs, p.fresh("!F"))
	return p.inputs[len(p.inputs)-1]
}

func (p *program) large(n *big.Int) value {
	return p.define("!F", func(state) *big.Int { return n }, "felt.const %s : !F", new(big.Int).Mod(n, p.prime))
}

func (p *program) felt(n int) value { return p.large(number(n)) }

func (p *program) index(n int) value {
	return p.define("index", func(state) *big.Int { return number(n) }, "arith.constant %d : index", n)
}

func (p *program) boolean(b bool) value {
	return p.define("i1", func(state) *big.Int { return truth(b) }, "arith.constant %t", b)
}

func (p *program) signed(x *big.Int) *big.Int {
	if new(big.Int).Lsh(x, 1).Cmp(p.prime) > 0 {
		return new(big.Int).Sub(x, p.prime)
	}
	return x
}

func (p *program) mask() *big.Int {
	limit := new(big.Int).Lsh(number(1), uint(p.prime.BitLen()))
	return limit.Sub(limit, number(1))
}

func (p *program) shift(left bool, a, k *big.Int) *big.Int {
	z := new(big.Int)
	switch {
	case p.circom && p.signed(k).Sign() < 0:
		return p.shift(!left, a, z.Sub(p.prime, k))
	case left && !p.circom:
		return z.Mul(a, z.Exp(number(2), k, p.prime))
	case k.Cmp(number(p.prime.BitLen())) >= 0:
		return z
	case left:
		return z.And(z.Lsh(a, uint(k.Int64())), p.mask())
	}
	return z.Rsh(a, uint(k.Int64()))
}

func (p *program) arithmetic(name string, a, b *big.Int) *big.Int {
	z := new(big.Int)
	if b.Sign() == 0 && (strings.HasSuffix(name, "div") || strings.HasSuffix(name, "mod")) {
		return nil
	}
	switch name {
	case "div":
		return z.Mul(a, z.ModInverse(b, p.prime))
	case "pow":
		return z.Exp(a, b, p.prime)
	case "shl", "shr":
		return p.shift(name == "shl", a, b)
	case "sintdiv":
		return z.Quo(p.signed(a), p.signed(b))
	case "smod":
		return z.Rem(p.signed(a), p.signed(b))
	}
	return plainOps[name](z, a, b)
}

var plainOps = map[string]func(z, a, b *big.Int) *big.Int{
	"add": (*big.Int).Add, "sub": (*big.Int).Sub, "mul": (*big.Int).Mul,
	"uintdiv": (*big.Int).Quo, "umod": (*big.Int).Rem,
	"bit_and": (*big.Int).And, "bit_or": (*big.Int).Or, "bit_xor": (*big.Int).Xor,
}

func (p *program) op(name string, a, b value) value {
	meaning := func(s state) *big.Int { return p.arithmetic(name, s[a.id], s[b.id]) }
	switch a.typ {
	case "index":
		return p.define(a.typ, meaning, "arith.%si %s, %s : index", name, a, b)
	case "i1":
		return p.define(a.typ, meaning, "bool.%s %s, %s : i1, i1", strings.TrimPrefix(name, "bit_"), a, b)
	}
	return p.define(a.typ, meaning, "felt.%s %s, %s : !F, !F", name, a, b)
}

func (p *program) unary(name string, a value) value {
	return p.define("!F", func(s state) *big.Int {
		switch name {
		case "inv":
			return new(big.Int).ModInverse(s[a.id], p.prime)
		case "bit_not":
			return new(big.Int).Xor(s[a.id], p.mask())
		}
		return new(big.Int).Neg(s[a.id])
	}, "felt.%s %s : !F", name, a)
}

func (p *program) not(a value) value {
	return p.define("i1", func(s state) *big.Int { return truth(s[a.id].Sign() == 0) }, "bool.not %s : i1", a)
}

// orders gives the results of Cmp for which each predicate holds.
var orders = map[string][]int{"eq": {0}, "ne": {-1, 1}, "lt": {-1}, "le": {-1, 0}, "gt": {1}, "ge": {0, 1}}

func (p *program) cmp(predicate string, a, b value) value {
	meaning := func(s state) *big.Int {
		x, y := s[a.id], s[b.id]
		if p.circom && a.typ == "!F" {
			x, y = p.signed(x), p.signed(y)
		}
		return truth(slices.Contains(orders[predicate[len(predicate)-2:]], x.Cmp(y)))
	}
	if a.typ == "index" {
		return p.define("i1", meaning, "arith.cmpi %s, %s, %s : index", predicate, a, b)
	}
	return p.define("i1", meaning, "bool.cmp %s(%s, %s) : !F, !F", predicate, a, b)
}

func (p *program) toFelt(a value) value {
	return p.define("!F", func(s state) *big.Int { return s[a.id] }, "cast.tofelt wrap %s : %s, !F", a, a.typ)
}

func (p *program) toIndex(mode string, a value) value {
	greatest := big.NewInt(1<<63 - 1)
	return p.define("index", func(s state) *big.Int {
		switch {
		case mode == "wrap" || s[a.id].IsInt64():
			return new(big.Int).And(s[a.id], greatest)
		case mode == "sat":
			return greatest
		}
		return nil
	}, "cast.toindex %s %s : !F", mode, a)
}

func (p *program) choose(c, a, b value) value {
	meaning := func(s state) *big.Int {
		if s[c.id].Sign() != 0 {
			return s[a.id]
		}
		return s[b.id]
	}
	return p.define(a.typ, meaning, "arith.select %s, %s, %s : %s", c, a, b, a.typ)
}

// equal constrains two scalars, and returns a felt for programs that have no other result.
func (p *program) equal(a, b value) value {
	p.do(func(s state) bool { return s[a.id].Cmp(s[b.id]) == 0 }, "constrain.eq %s, %s : %s, %[3]s", a, b, a.typ)
	return p.felt(0)
}

func (p *program) assert(c value) value { return p.equal(c, p.boolean(true)) }

// within requires 0 <= x < end in both semantics.
func (p *program) within(x value, end int) value {
	if p.circom {
		p.assert(p.cmp("ge", x, p.felt(0)))
	}
	p.assert(p.cmp("lt", x, p.felt(end)))
	return x
}

func (p *program) branch(c value, typ string, then, otherwise func() value) value {
	result, outer := p.fresh(typ), p.steps
	arm := func(opening string, body func() value) []step {
		p.steps = nil
		fmt.Fprintln(&p.text, opening)
		v := body()
		p.do(func(s state) bool { s[result.id] = s[v.id]; return true }, "scf.yield %s : %s", v, typ)
		return p.steps
	}
	taken := arm(fmt.Sprintf("%s = scf.if %s -> (%s) {", result, c, typ), then)
	arms := [][]step{arm("} else {", otherwise), taken}
	p.steps = outer
	p.do(func(s state) bool { return s.run(arms[s[c.id].Int64()]) }, "}")
	return result
}

// An array keeps its elements in the state from first on.
type array struct {
	value
	dims  []int
	first int
	count int
}

func list[T any](items []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(items), "[]"), " ", ", ")
}

func (p *program) array(dims []int, elements ...value) array {
	typ := "!F"
	if len(elements) > 0 {
		typ = elements[0].typ
	}
	whole := p.fresh(fmt.Sprintf("!array.type<%s x %s>", list(dims), typ))
	a := array{value: whole, dims: dims, first: p.values, count: len(elements)}
	p.values += len(elements)
	p.do(func(s state) bool {
		for i, v := range elements {
			s[a.first+i] = s[v.id]
		}
		return true
	}, "%s = array.new %s : %s", a.value, list(elements), a.typ)
	return a
}

func (a array) elements(s state) state { return s[a.first:][:a.count] }

func (a array) at(s state, indices []value) (offset int, ok bool) {
	for d, i := range indices {
		if s[i.id].Sign() < 0 || s[i.id].Cmp(number(a.dims[d])) >= 0 {
			return 0, false
		}
		offset = offset*a.dims[d] + int(s[i.id].Int64())
	}
	return offset, true
}

func (p *program) read(a array, typ string, indices ...value) value {
	return p.define(typ, func(s state) *big.Int {
		if offset, ok := a.at(s, indices); ok {
			return a.elements(s)[offset]
		}
		return nil
	}, "array.read %s[%s] : %s, %s", a.value, list(indices), a.typ, typ)
}

func (p *program) write(a array, v value, indices ...value) {
	p.do(func(s state) bool {
		offset, ok := a.at(s, indices)
		a.elements(s)[offset] = s[v.id]
		return ok
	}, "array.write %s[%s] = %s : %s, %s", a.value, list(indices), v, a.typ, v.typ)
}

// contains is constrain.in or, for a table of the row's own shape, constrain.eq.
func (p *program) contains(op string, table, row array) value {
	p.do(func(s state) bool {
		for candidate := range slices.Chunk(table.elements(s), row.count) {
			if slices.EqualFunc(candidate, row.elements(s), func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
				return true
			}
		}
		return false
	}, "constrain.%s %s, %s : %s, %s", op, table.value, row.value, table.typ, row.typ)
	return p.felt(0)
}

func (p *program) in(table array, x value) value {
	return p.contains("in", table, array{value: x, first: x.id, count: 1})
}
