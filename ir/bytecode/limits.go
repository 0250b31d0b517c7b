package bytecode

import "github.com/llzkc/llzkc/internal/support/limits"

const (
	maxIntegerBits = 1 << 14

	// bytesPerPart is how much of a string counts as one part of an attribute.
	bytesPerPart = 32

	expandsTooFar = "the types and attributes of this file expand to far more than its size"
)

// extent measures types and attributes as if nothing in them were shared: the bytes of their entries, the
// number of types and attributes in them, and how deeply they nest. A list of two entries, each of which is
// a list of two, and so on, is short in the file, but its extent doubles with each level.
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
	*b -= budget(n)
	if *b < 0 {
		c.fail(expandsTooFar)
	}
}

// bounds keep time and memory in proportion to the size of the file.
type bounds struct {
	maxDepth int
	depth    int64  // of the regions and entries that are being read
	maxBytes int64  // the most in the extent of one entry, or of the types of one op's operands
	parts    budget // the parts of all that ops refer to, which later passes copy and walk
	decoded  budget // the bytes that are decoded; an entry is decoded again under each root module
	unmade   int    // how many more values regions may announce; each takes a byte of the file at least
}

// boundsFor returns the bounds for a file of size bytes. Each is an allowance that any file has, so that a small
// one is not held to a tiny limit, and a multiple of the size.
func boundsFor(size, maxDepth int) bounds {
	const (
		baseBytes, bytesPerByte     = 1 << 20, 256
		baseParts, partsPerByte     = 1 << 16, 32
		baseDecoded, decodedPerByte = 1 << 18, 16
	)
	n := int64(size)
	return bounds{
		maxDepth: maxDepth,
		maxBytes: baseBytes + bytesPerByte*n,
		parts:    budget(baseParts + partsPerByte*n),
		decoded:  budget(baseDecoded + decodedPerByte*n),
		unmade:   size,
	}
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
