package field

import (
	"hash/maphash"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
)

// A Value is a field element. One whose signed reading is below 2^62 in magnitude may be that
// integer itself, and means the same in every pool of the field; any other refers to its Pool.
type Value int64

// The elements that every field has.
const (
	Zero     Value = 0
	One      Value = 1
	MinusOne Value = -1
)

const firstRef Value = 1 << 62

// IsSmall reports whether v is its own signed reading and needs no pool.
func (v Value) IsSmall() bool { return v < firstRef }

// A Pool holds the large elements that Values refer to, and does arithmetic on them.
//
// A pool from NewPool is canonical: equal elements are equal Values, so == and map keys work. One
// from Scratch skips that cost and needs Equal; only Zero is canonical there. A method that returns
// a Value changes the pool; the others may be called from several goroutines at once.
type Pool struct {
	*Field
	words []uint64
	// slots is an open-addressing table of element numbers plus one; nil in a scratch pool.
	slots []uint32
	// seed keeps a file from choosing elements that collide. Values do not depend on it.
	seed maphash.Seed
	// shared is the length of the prefix of words that a scratch pool inherited.
	shared int
	free   []Value
	// A bit decomposition reads one element many times.
	decodedRef Value
	decoded    Limbs
	x, y       Limbs // for small operands
}

// NewPool returns an empty canonical pool.
func (f *Field) NewPool() *Pool {
	return &Pool{Field: f, slots: make([]uint32, 64), seed: maphash.MakeSeed()}
}

// Clone returns an independent pool of the same kind in which p's Values mean the same.
func (p *Pool) Clone() *Pool {
	return &Pool{Field: p.Field, words: slices.Clone(p.words), slots: slices.Clone(p.slots), seed: p.seed, shared: p.shared}
}

// Scratch returns a scratch pool in which p's Values mean the same, with room for extra elements.
func (p *Pool) Scratch(extra int) *Pool {
	words := append(grow.Make[[]uint64](0, len(p.words)+extra*p.limbs), p.words...)
	return &Pool{Field: p.Field, words: words, shared: len(words)}
}

// Len returns the number of large elements that the pool holds.
func (p *Pool) Len() int { return len(p.words)/p.limbs - len(p.free) }

// Import returns, in p, the element that v is in another pool of the same field.
func (p *Pool) Import(from *Pool, v Value) Value {
	if v.IsSmall() {
		return v
	}
	native := from.Native(v)
	return p.put(&native)
}

// Mark starts a stretch of work on a scratch pool whose results Release throws away.
func (p *Pool) Mark() int {
	p.free = nil
	return len(p.words)
}

// Release forgets every element made since Mark. A canonical pool forgets nothing.
func (p *Pool) Release(mark int) {
	if p.slots != nil {
		return
	}
	p.words, p.free, p.decodedRef = p.words[:mark], nil, 0
}

// Collect lets a scratch pool reuse the elements that live does not mention. Entries of live that
// are not Values of this pool do no harm. A canonical pool forgets nothing.
func (p *Pool) Collect(live ...[]Value) {
	if p.slots != nil {
		return
	}
	used := make([]bool, len(p.words)/p.limbs)
	for _, values := range live {
		for _, v := range values {
			if !v.IsSmall() && int(v-firstRef) < len(p.words) {
				used[int(v-firstRef)/p.limbs] = true
			}
		}
	}
	p.free, p.decodedRef = p.free[:0], 0
	for i := len(used) - 1; i >= p.shared/p.limbs; i-- {
		if !used[i] {
			p.free = append(p.free, firstRef+Value(i*p.limbs))
		}
	}
}

// native returns v's native limbs, in buf if they stand nowhere else.
func (p *Pool) native(v Value, buf *Limbs) []uint64 {
	if !v.IsSmall() {
		return p.words[v-firstRef:]
	}
	if i := uint64(v + tabled/2); i < tabled {
		return p.table[i][:]
	}
	*buf = p.encodeSmall(int64(v))
	return buf[:]
}

// room returns the place of the next element, for an operation to write its result to.
func (p *Pool) room() []uint64 {
	n := len(p.words)
	if cap(p.words)-n < p.limbs {
		p.words = grow.By(p.words, p.limbs)
	}
	return p.words[n : n+p.limbs]
}

// commit returns the Value of the native element in room. Mostly that stays where it is.
func (p *Pool) commit(z []uint64) Value {
	if z[0] == 0 || p.slots != nil || len(p.free) > 0 || len(z) == 1 {
		native := p.widen(z)
		return p.put(&native)
	}
	n := len(p.words)
	p.words = p.words[:n+len(z)]
	return firstRef + Value(n)
}

// put returns the Value of a native element.
func (p *Pool) put(z *Limbs) Value {
	if z[0] == 0 && isWord(z) {
		return Zero
	}
	if p.slots != nil {
		return p.intern(z)
	}
	if p.limbs == 1 {
		if v, ok := p.asSmall(*z); ok {
			return v
		}
	}
	if n := len(p.free); n > 0 {
		v := p.free[n-1]
		p.free = p.free[:n-1]
		copy(p.words[v-firstRef:], z[:p.limbs])
		return v
	}
	return p.push(z)
}

func (p *Pool) push(z *Limbs) Value {
	n := len(p.words)
	p.words = grow.By(p.words, maxLimbs)
	*(*Limbs)(p.words[n : n+maxLimbs]) = *z
	p.words = p.words[:n+p.limbs]
	return firstRef + Value(n)
}

func (p *Pool) intern(z *Limbs) Value {
	slot := p.find(z[:p.limbs])
	if *slot != 0 {
		return firstRef + Value(int(*slot-1)*p.limbs)
	}
	if v, ok := p.asSmall(p.decode(z[:])); ok {
		return v
	}
	v := p.push(z)
	count := len(p.words) / p.limbs
	*slot = uint32(count)
	if 2*count > len(p.slots) {
		p.slots = make([]uint32, 2*len(p.slots))
		for i := range count {
			*p.find(p.words[i*p.limbs:][:p.limbs]) = uint32(i + 1)
		}
	}
	return v
}

// find returns the slot that holds z, or the empty one where it belongs.
func (p *Pool) find(z []uint64) *uint32 {
	mask := uint64(len(p.slots) - 1)
	for i := maphash.Comparable(p.seed, p.widen(z)) & mask; ; i = (i + 1) & mask {
		slot := &p.slots[i]
		if *slot == 0 || slices.Equal(p.words[int(*slot-1)*p.limbs:][:p.limbs], z) {
			return slot
		}
	}
}

// asSmall returns the small Value of an integer in [0, p), if it has one.
func (f *Field) asSmall(x Limbs) (Value, bool) {
	if isWord(&x) && x[0] <= uint64(f.smallMax) {
		return Value(x[0]), true
	}
	x, _ = subtract(f.modulus, x)
	return -Value(x[0]), isWord(&x) && x[0] <= uint64(f.smallMax)
}
