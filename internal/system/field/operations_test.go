package field_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llzkc/llzkc/internal/system/field"
	"github.com/llzkc/llzkc/internal/testkit/r1cstest"
)

func z() *big.Int { return new(big.Int) }

func power(k int) *big.Int { return z().Lsh(big.NewInt(1), uint(k)) }

// primeNear returns the first prime from 2^k on in the direction of step.
func primeNear(k int, step int64) *big.Int {
	p := power(k)
	for !p.ProbablyPrime(0) {
		p.Add(p, big.NewInt(step))
	}
	return p
}

// eachPool runs a test on a canonical and a scratch pool of every kind of field.
func eachPool(t *testing.T, test func(t *testing.T, pool *field.Pool, canonical bool)) {
	primes := []*big.Int{
		big.NewInt(3), big.NewInt(5), big.NewInt(7), big.NewInt(101), primeNear(128, -1), primeNear(field.MaxBits, -1),
	}
	for _, k := range []int{9, 62, 63, 64} {
		primes = append(primes, primeNear(k, -1), primeNear(k, 1))
	}
	for _, name := range []string{"bn254", "bls12381", "bls12377", "bw6761", "grumpkin", "goldilocks", "babybear"} {
		primes = append(primes, named(t, name).Prime())
	}
	for _, prime := range primes {
		f, err := field.New(prime)
		require.NoError(t, err)
		name := prime.String()[:min(len(prime.String()), 42)]
		t.Run(name+"/canonical", func(t *testing.T) { test(t, f.NewPool(), true) })
		t.Run(name+"/scratch", func(t *testing.T) { test(t, f.NewPool().Scratch(0), false) })
	}
}

// samples returns all elements of a tiny field, and else edge values and seeded random ones.
func samples(p *big.Int) (xs []*big.Int) {
	if p.BitLen() <= 7 {
		for i := range p.Int64() {
			xs = append(xs, big.NewInt(i))
		}
		return xs
	}
	edges := []*big.Int{big.NewInt(1), big.NewInt(63), big.NewInt(int64(p.BitLen())), z().Rsh(p, 1)}
	for _, k := range []int{8, 31, 61, 62, 63, 64, 128, p.BitLen() - 1} {
		edges = append(edges, power(k))
	}
	for _, edge := range edges {
		for d := int64(-1); d <= 1; d++ {
			x := z().Add(edge, big.NewInt(d))
			xs = append(xs, z().Mod(x, p), x.Mod(x.Neg(x), p))
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5 {
		xs = append(xs, r1cstest.Integer(rng, p), r1cstest.Integer(rng, power(rng.IntN(p.BitLen()))))
	}
	slices.SortFunc(xs, (*big.Int).Cmp)
	return slices.CompactFunc(xs, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

func signed(x, p *big.Int) *big.Int {
	if x.Cmp(z().Rsh(p, 1)) > 0 {
		return z().Sub(x, p)
	}
	return x
}

// An operation pairs a method with its meaning in math/big, before reduction; nil means undefined.
type operation struct {
	name string
	got  func(a, b field.Value) field.Value
	want func(x, y *big.Int) *big.Int
	slow bool
}

func operations(pool *field.Pool) []operation {
	type value = field.Value
	p := pool.Prime()
	mask := z().Sub(power(p.BitLen()), big.NewInt(1))
	method := func(f func(z, x, y *big.Int) *big.Int) func(x, y *big.Int) *big.Int {
		return func(x, y *big.Int) *big.Int { return f(z(), x, y) }
	}
	division := func(
		f func(z, x, y *big.Int) *big.Int, read func(x, p *big.Int) *big.Int,
	) func(x, y *big.Int) *big.Int {
		return func(x, y *big.Int) *big.Int {
			if y.Sign() == 0 {
				return nil
			}
			return f(z(), read(x, p), read(y, p))
		}
	}
	unsigned := func(x, _ *big.Int) *big.Int { return x }
	amount := func(y *big.Int) uint {
		if y.BitLen() > 10 {
			return 1024
		}
		return uint(y.Uint64())
	}
	inverse := func(x *big.Int) *big.Int {
		if x.Sign() == 0 {
			return x
		}
		return z().ModInverse(x, p)
	}
	return []operation{
		{"Add", pool.Add, method((*big.Int).Add), false},
		{"Sub", pool.Sub, method((*big.Int).Sub), false},
		{"Mul", pool.Mul, method((*big.Int).Mul), false},
		{"And", pool.And, method((*big.Int).And), false},
		{"Or", pool.Or, method((*big.Int).Or), false},
		{"Xor", pool.Xor, method((*big.Int).Xor), false},
		{
			"Neg", func(a, _ value) value { return pool.Neg(a) },
			func(x, _ *big.Int) *big.Int { return z().Neg(x) }, false,
		},
		{
			"Not", func(a, _ value) value { return pool.Not(a) },
			func(x, _ *big.Int) *big.Int { return z().Xor(x, mask) }, false,
		},
		{
			"Inv", func(a, _ value) value { return pool.Inv(a) },
			func(x, _ *big.Int) *big.Int { return inverse(x) }, true,
		},
		{"Div", pool.Div, func(x, y *big.Int) *big.Int { return z().Mul(x, inverse(y)) }, false},
		{"Pow", pool.Pow, func(x, y *big.Int) *big.Int { return z().Exp(x, y, p) }, true},
		{
			"ShiftLeft", pool.ShiftLeft,
			func(x, y *big.Int) *big.Int { return z().Mul(x, z().Exp(big.NewInt(2), y, p)) }, true,
		},
		{
			"ShiftLeftCut", pool.ShiftLeftCut,
			func(x, y *big.Int) *big.Int { return z().And(z().Lsh(x, amount(y)), mask) }, false,
		},
		{"ShiftRight", pool.ShiftRight, func(x, y *big.Int) *big.Int { return z().Rsh(x, amount(y)) }, false},
		{
			"quotient", pool.Quotient,
			division((*big.Int).Quo, unsigned), false,
		},
		{
			"remainder", pool.Remainder,
			division((*big.Int).Rem, unsigned), false,
		},
		{
			"signed quotient", func(a, b value) value { q, _ := pool.SignedDivMod(a, b); return q },
			division((*big.Int).Quo, signed), false,
		},
		{
			"signed remainder", func(a, b value) value { _, r := pool.SignedDivMod(a, b); return r },
			division((*big.Int).Rem, signed), false,
		},
	}
}

// check fails unless v is want, in a form that the pool allows.
func check(t *testing.T, pool *field.Pool, canonical bool, v field.Value, want *big.Int, context ...any) {
	p := pool.Prime()
	want = z().Mod(want, p)
	switch {
	case pool.Big(v).Cmp(want) != 0:
		t.Fatalf("%v: got %s, want %s", context, pool.Big(v), want)
	case v.IsSmall() && (signed(want, p).Cmp(big.NewInt(int64(v))) != 0 || signed(want, p).BitLen() > 62):
		t.Fatalf("%v: %d is no small form of %s", context, v, want)
	case (canonical || want.Sign() == 0) && v != pool.FromBig(want):
		t.Fatalf("%v: %s is not canonical", context, want)
	}
}

type operand struct {
	integer *big.Int
	value   field.Value
}

// operands returns the samples, with small ones also as the references that a scratch pool may make of them.
func operands(pool *field.Pool) (all []operand) {
	large := pool.FromBig(z().Rsh(pool.Prime(), 2))
	for _, x := range samples(pool.Prime()) {
		v := pool.FromBig(x)
		all = append(all, operand{x, v})
		if other := pool.Sub(pool.Add(v, large), large); v.IsSmall() && other != v {
			all = append(all, operand{x, other})
		}
	}
	return all
}

func TestOperations(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *field.Pool, canonical bool) {
		all, p, rng := operands(pool), pool.Prime(), rand.New(rand.NewPCG(3, 4))
		for _, op := range operations(pool) {
			for _, a := range all {
				for _, b := range all {
					if op.slow && pool.Bits() > 64 && b.integer.BitLen() > 9 && rng.IntN(64) != 0 {
						continue
					}
					if want := op.want(a.integer, b.integer); want != nil {
						check(t, pool, canonical, op.got(a.value, b.value), want, op.name, a, b)
					}
				}
			}
		}
		for _, a := range all {
			for _, b := range all {
				x, y := a.integer, b.integer
				got := [...]bool{
					pool.Equal(a.value, b.value), pool.Less(a.value, b.value), pool.SignedLess(a.value, b.value),
				}
				if want := [...]bool{x.Cmp(y) == 0, x.Cmp(y) < 0, signed(x, p).Cmp(signed(y, p)) < 0}; got != want {
					t.Fatalf("Equal, Less, SignedLess of %s and %s: got %v, want %v", x, y, got, want)
				}
			}
		}
	})
}

func TestReadings(t *testing.T) {
	eachPool(t, func(t *testing.T, pool *field.Pool, canonical bool) {
		p := pool.Prime()
		littleEndian := func(x *big.Int) []byte {
			b := x.FillBytes(make([]byte, pool.Bytes()))
			slices.Reverse(b)
			return b
		}
		for _, a := range operands(pool) {
			x, v := a.integer, a.value
			low, exact := pool.Uint64(v)
			require.Equal(t,
				[]any{
					x.String(), signed(x, p).String(), signed(x, p).Sign() < 0,
					x.BitLen(), z().Mod(x, power(64)).Uint64(), x.IsUint64(),
				},
				[]any{pool.Text(v), pool.SignedText(v), pool.IsNegative(v), pool.BitLen(v), low, exact})
			for i := range field.MaxBits + 2 {
				if pool.Bit(v, i) != field.Value(x.Bit(i)) {
					t.Fatalf("bit %d of %s", i, x)
				}
			}
			require.Equal(t, append([]byte{7}, littleEndian(x)...), pool.AppendBytes([]byte{7}, v))
			read, ok := pool.FromBytes(littleEndian(x))
			require.True(t, ok)
			check(t, pool, canonical, read, x, "FromBytes")
			for _, multiple := range []*big.Int{p, z().Neg(p), z().Lsh(p, 400)} {
				check(t, pool, canonical, pool.FromBig(z().Add(x, multiple)), x, "FromBig")
			}
			other := pool.NewPool()
			check(t, other, true, other.Import(pool, v), x, "Import")
			if s := signed(x, p); s.IsInt64() {
				check(t, pool, canonical, pool.Int(s.Int64()), s, "Int")
			}
		}
		for _, n := range []int64{math.MinInt64, math.MaxInt64, 1 << 62, -1 << 62, 101, -101} {
			check(t, pool, canonical, pool.Int(n), big.NewInt(n), "Int")
		}
		for _, x := range []*big.Int{p, z().Sub(power(8*pool.Bytes()), big.NewInt(1))} {
			_, ok := pool.FromBytes(littleEndian(x))
			require.False(t, ok)
		}
	})
}
