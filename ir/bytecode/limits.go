package bytecode

import "github.com/llzkc/llzkc/internal/support/limits"

const (
	maxIntegerBits = 1 << 14

	// bytesPerPart is how much of a string counts as one part of an attribute.
	bytesPerPart = 32

	expandsTooFar = "the types and attributes of this file expand to far more than its size"
)

// extent measures types and attributes as if nothing in them were shared.
type extent struct {
	bytes, parts, depth int64
}

func (e *extent) include(inner extent) {
	e.bytes += inner.bytes
	e.parts += inner.parts
	e.depth = max(e.depth, inner.depth)
}

// budget is how much of something the file may still use.
type budget int64

func (b *budget) spend(c *cursor, n int64) {
	if *b -= budget(n); *b < 0 {
		c.fail(expandsTooFar)
	}
}

// bounds keep time and memory in proportion to the size of the file.
type bounds struct {
	maxDepth int
	depth    int64  // of the regions and entries that are being read
	maxBytes int64  // in the extent of one entry, or of one list of values
	parts    budget // of all that ops refer to, which later passes copy and walk
	decoded  budget // bytes, for entries are decoded again under each root
	unmade   int    // values that regions may still announce
}

func boundsFor(size, maxDepth int) bounds {
	n := int64(size)
	return bounds{maxDepth: maxDepth, maxBytes: 1<<20 + 256*n, parts: budget(1<<16 + 32*n), decoded: budget(1<<18 + 16*n), unmade: size}
}

// enter and leave stand around everything recursive.
func (l *bounds) enter(c *cursor) {
	l.depth++
	l.reach(c, l.depth)
}

func (l *bounds) leave() { l.depth-- }

func (l *bounds) reach(c *cursor, depth int64) {
	if depth > int64(l.maxDepth) {
		c.fail("%s", limits.TooDeep(l.maxDepth))
	}
}

func (l *bounds) checkBytes(c *cursor, n int64) {
	if n > l.maxBytes {
		c.fail(expandsTooFar)
	}
}
