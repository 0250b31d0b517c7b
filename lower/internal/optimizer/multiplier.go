package optimizer

// This file remembers products of coefficients. A circuit repeats its components, so the same large coefficients are
// multiplied again and again, and each result would have to be looked up in the pool.

import "github.com/llzkc/llzkc/internal/system/field"

// rememberedProducts is the size of a multiplier's table. It must be a power of two.
const rememberedProducts = 1 << 14

// A multiplier multiplies in one canonical pool. Its zero value remembers nothing yet.
type multiplier struct{ recent []knownProduct }

// A knownProduct says that a times b is result. The zero value is true as well.
type knownProduct struct{ a, b, result field.Value }

// mul returns what pool.Mul does.
func (m *multiplier) mul(pool *field.Pool, a, b field.Value) field.Value {
	if a.IsSmall() && b.IsSmall() {
		return pool.Mul(a, b)
	}
	if m.recent == nil {
		m.recent = make([]knownProduct, rememberedProducts)
	}
	known := &m.recent[mix(mix(0, uint64(a)), uint64(b))%rememberedProducts]
	if known.a != a || known.b != b {
		*known = knownProduct{a: a, b: b, result: pool.Mul(a, b)}
	}
	return known.result
}
