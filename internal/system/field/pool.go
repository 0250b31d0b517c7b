package field

import (
	"hash/maphash"
	"slices"

	"github.com/llzkc/llzkc/internal/support/grow"
)

// A Value is a field element, in one of two forms:
//
//   - A small Value is the element's signed reading, which is then below 2^62 in magnitude. It means the same in every
//     pool of the field.
//   - Any other refers to an element in a Pool, and means nothing in another pool. [Pool.Import] carries it over.
//
// v == Zero is always right. Whether any other == is depends on the pool; see [Pool].
type Value int64

// The elements that every field has.
const (
	Zero     Value = 0
	One      Value = 1
	MinusOne Value = -1
)

// smallBits is the most bits in the magnitude of a small Value. The sum of two such still fits an int64.
const smallBits = 62

// firstRef is the least Value that is not small. The limbs of such a Value v start at words[v-firstRef] in its pool.
const firstRef Value = 1 << smallBits

// IsSmall reports whether v is its own signed reading and needs no pool.
func (v Value) IsSmall() bool { return v < firstRef }

// A Pool holds the large elements that Values refer to, and does arithmetic on them. There are two kinds:
//
//   - A canonical pool, from NewPool, looks every result up, so each element has exactly one Value. Values can then be
//     compared with ==, and be the keys of maps. The compiler uses these.
//   - A scratch pool, from Scratch, spares that cost and just stores each result. So one element may have many Values,
//     and even 1 may come out as a reference. Only 0 is always Zero. Compare with [Pool.Equal], since a == b can be
//     false for equal elements. Witnesses use these.
//
// A method that returns a Value changes the pool. The others may be called from several goroutines at once.
type Pool struct {
	*Field
	words []uint64 // the native limbs of the elements, one after the other

	// slots is a canonical pool's hash table, with open addressing. An entry is the number of an element, counted
	// from 1, or 0 if it is empty. It is nil in a scratch pool.
	slots []uint32
	// seed keeps a file from choosing elements that collide. Values do not depend on it.
	seed maphash.Seed

	// inherited is the number of words that a scratch pool took over from its parent. Collect leaves those alone.
	inherited int
	free      []Value // the places that Collect found unused

	// A bit decomposition reads one element many times, and code for big integers divides by one, such as 2^64.
	lastOperand, lastDivisor reading

	x, y Limbs // room for the native form of small operands
}

// firstSlots is the size of a new hash table. It must be a power of two.
const firstSlots = 64

func (p *Pool) isCanonical() bool { return p.slots != nil }

// NewPool returns an empty canonical pool.
func (f *Field) NewPool() *Pool {
	return &Pool{Field: f, slots: make([]uint32, firstSlots), seed: maphash.MakeSeed()}
}

// Clone returns an independent pool of the same kind in which p's Values mean the same.
func (p *Pool) Clone() *Pool {
	return &Pool{
		Field:     p.Field,
		words:     slices.Clone(p.words),
		slots:     slices.Clone(p.slots),
		seed:      p.seed,
		inherited: p.inherited,
	}
}

// Scratch returns a scratch pool in which p's Values mean the same, with room for extra elements.
func (p *Pool) Scratch(extra int) *Pool {
	words := append(grow.Make[[]uint64](0, len(p.words)+extra*p.limbs), p.words...)
	return &Pool{Field: p.Field, words: words, inherited: len(words)}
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
	p.free = nil // new elements must go to the end, where Release can cut them off
	return len(p.words)
}

// Release forgets every element made since Mark. A canonical pool forgets nothing.
func (p *Pool) Release(mark int) {
	if p.isCanonical() {
		return
	}
	p.words = p.words[:mark]
	p.free = nil
	p.forgetReadings()
}

// Collect lets a scratch pool reuse the elements that live does not mention. Entries of live that
// are not Values of this pool do no harm. A canonical pool forgets nothing.
func (p *Pool) Collect(live ...[]Value) {
	if p.isCanonical() {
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
	p.free = p.free[:0]
	p.forgetReadings()
	for i := len(used) - 1; i >= p.inherited/p.limbs; i-- {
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

// commit returns the Value of the native element z, which an operation has written to room.
func (p *Pool) commit(z []uint64) Value {
	mayBeSmall := z[0] == 0 || len(z) == 1 // it may be 0, or the field is one in which most elements are small
	if mayBeSmall || p.isCanonical() || len(p.free) > 0 {
		native := p.widen(z)
		return p.put(&native)
	}
	// This is the way of most results of a witness: the element stays where it is.
	n := len(p.words)
	p.words = p.words[:n+len(z)]
	return firstRef + Value(n)
}

// put returns the Value of a native element.
func (p *Pool) put(z *Limbs) Value {
	if z[0] == 0 && isWord(z) {
		return Zero
	}
	if p.isCanonical() {
		return p.intern(z)
	}
	if p.limbs == 1 { // such a field has no curve, so z is the unsigned reading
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

// push stores z after the last element.
func (p *Pool) push(z *Limbs) Value {
	n := len(p.words)
	p.words = grow.By(p.words, maxLimbs)
	*(*Limbs)(p.words[n : n+maxLimbs]) = *z // copying all limbs is faster than a loop over those that count
	p.words = p.words[:n+p.limbs]
	return firstRef + Value(n)
}

// intern returns the one Value that a canonical pool has for z. It stores z if that is new and not small.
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
	if 2*count > len(p.slots) { // a table that is at most half full stays fast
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
	negated, _ := subtract(f.modulus, x)
	return -Value(negated[0]), isWord(&negated) && negated[0] <= uint64(f.smallMax)
}
