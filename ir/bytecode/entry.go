package bytecode

import (
	"github.com/llzkc/llzkc/ir"
	"github.com/llzkc/llzkc/ir/internal/asm"
)

// root holds the entries as they read under one module, from which their symbols resolve.
type root struct {
	module  *ir.Op
	text    *asm.Fragments
	decoded map[*entry]decoded
}

func (r *reader) newRoot(module *ir.Op) *root {
	return &root{module: module, text: asm.NewFragments(module, r.maxDepth), decoded: map[*entry]decoded{}}
}

// decoded has one of typ, attr and loc set.
type decoded struct {
	typ  ir.Type
	attr ir.Attr
	loc  *ir.Location
	extent
}

// resolve returns what an entry stands for, and counts it towards the entry or op that refers to it.
func (r *reader) resolve(from *cursor, e *entry, decode func(*cursor, *entry) decoded) decoded {
	d, known := r.root.decoded[e]
	if !known {
		d = r.decode(e, decode)
		r.root.decoded[e] = d
	}
	r.reach(from, r.depth+d.depth)
	r.extent.include(d.extent)
	r.checkBytes(from, r.extent.bytes)
	return d
}

// decode reads an entry and measures its extent, apart from that of whatever refers to it.
func (r *reader) decode(e *entry, decode func(*cursor, *entry) decoded) decoded {
	c := e.data
	outer := r.extent
	if e.open {
		c.damaged("a type or an attribute contains itself")
	}
	size := int64(c.left())
	r.decoded.spend(&c, size)
	e.open = true
	r.extent = extent{bytes: size, parts: 1}
	r.enter(&c)
	d := decode(&c, e)
	r.leave()
	c.finish("a type or an attribute")
	d.extent = r.extent
	d.depth++
	e.open = false
	r.extent = outer
	return d
}

// include counts text or data towards the current entry.
func (r *reader) include(text string) string {
	r.extent.include(extent{bytes: int64(len(text)), parts: int64(len(text) / bytesPerPart)})
	return text
}

// fromText reads an entry that a dialect stores in its text form.
func fromText[T any](c *cursor, parse func(string) (T, error)) T {
	start := *c
	text := c.terminated()
	value, err := parse(text)
	if err != nil {
		start.fail("in %.60s: %v", text, err)
	}
	return value
}

func unknownEncoding(c *cursor, what string, e *entry, code uint64) {
	c.fail("the %s dialect's %s encoding %d is not supported; "+writeText, e.dialect, what, code)
}
