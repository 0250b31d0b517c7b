package bytecode

import "fmt"

const (
	formatVersion = 6

	// The major versions of LLZK's dialects whose encodings the reader knows.
	oldestLLZK = 2
	newestLLZK = 3

	// writeText ends each message about what is valid bytecode, but cannot be read here.
	writeText = "write the program as text instead (circom: --llzk_plaintext)"
)

// The ids of the sections.
const (
	stringSection = iota
	dialectSection
	entrySection
	entryOffsetSection
	opSection
	resourceSection
	resourceOffsetSection
	dialectVersionSection
	propertySection
	numSections
)

// file holds the tables that ops refer to by number.
type file struct {
	strings, dialects []string
	opNames           []opName
	attrs, types      []entry
	properties        []cursor
	resources         []string // the keys of those that belong to dialects
	ops               cursor
}

type opName struct {
	dialect, name string
	registered    bool // the writer knew the op
}

// entry is a type or an attribute, not yet decoded.
type entry struct {
	data    cursor
	dialect string
	encoded bool // in the dialect's own encoding, not as text
	open    bool // it is being decoded
}

func readFile(c *cursor) *file {
	c.part(uint64(len(magic)))
	if version := c.varint(); version != formatVersion {
		c.fail("this is version %d of MLIR bytecode, but only version %d, which LLVM 20 writes, can be read; "+
			writeText, version, formatVersion)
	}
	c.terminated() // the producer
	var sections [numSections]*cursor
	for c.left() > 0 {
		id, content := c.section()
		if id >= numSections || id == dialectVersionSection || sections[id] != nil {
			content.damaged("section %d is unknown or repeated", id)
		}
		sections[id] = &content
	}
	need := func(id int) *cursor {
		if sections[id] == nil {
			c.damaged("section %d is missing; the file may be cut short", id)
		}
		return sections[id]
	}
	f := &file{ops: *need(opSection)}
	f.readStrings(need(stringSection))
	f.readDialects(need(dialectSection))
	f.readEntries(need(entryOffsetSection), need(entrySection))
	f.readProperties(need(propertySection))
	if sections[resourceSection] != nil || sections[resourceOffsetSection] != nil {
		f.readResources(need(resourceOffsetSection), need(resourceSection))
	}
	return f
}

func (f *file) stringAt(c *cursor, i uint64) string { return *pick(c, f.strings, i, "string") }
func (f *file) dialect(c *cursor) string            { return *pick(c, f.dialects, c.varint(), "dialect") }

func (f *file) readStrings(c *cursor) {
	sizes := list(c, (*cursor).varint)
	f.strings = make([]string, len(sizes))
	for i := range f.strings {
		text := c.bytes(sizes[len(sizes)-1-i]) // the sizes come last to first
		if text == "" || text[len(text)-1] != 0 {
			c.damaged("string %d lacks its end", i)
		}
		f.strings[i] = text[:len(text)-1]
	}
	c.finish("the strings")
}

func (f *file) readDialects(c *cursor) {
	f.dialects = list(c, func(c *cursor) string {
		name, versioned := f.flaggedName(c)
		if versioned {
			version := c.nestedSection(dialectVersionSection)
			checkVersion(&version, name)
		}
		return name
	})
	total := c.count()
	for c.left() > 0 {
		dialect := f.dialect(c)
		for range c.count() {
			name, registered := f.flaggedName(c)
			f.opNames = append(f.opNames, opName{dialect: dialect, name: name, registered: registered})
		}
	}
	if len(f.opNames) != total {
		c.damaged("expected %d names of ops, found %d", total, len(f.opNames))
	}
}

// flaggedName reads the name of a dialect or an op.
func (f *file) flaggedName(c *cursor) (string, bool) {
	const maxLength = 128
	i, flag := c.flagged()
	name := f.stringAt(c, i)
	if name == "" || len(name) > maxLength {
		c.damaged("%.60q cannot name a dialect or an op", name)
	}
	return name, flag
}

// checkVersion refuses a dialect whose encodings may not be those that the reader knows.
func checkVersion(c *cursor, dialect string) {
	switch dialect {
	case "builtin", "arith", "scf":
		c.fail("the %s dialect in this file is newer than that of LLVM 20; "+writeText, dialect)
	case "array", "bool", "cast", "constrain", "felt", "function", "global", "include", "llzk",
		"pod", "poly", "ram", "string", "struct", "verif":
		major := c.varint()
		version := fmt.Sprintf("%d.%d.%d", major, c.varint(), c.varint())
		c.finish("a dialect's version")
		if major < oldestLLZK {
			c.fail("this bytecode is from LLZK %s, before %d.0; regenerate the file with a current frontend",
				version, oldestLLZK)
		}
		if major > newestLLZK {
			c.fail("this bytecode is from LLZK %s, but only that of LLZK %d to %d can be read; "+
				writeText, version, oldestLLZK, newestLLZK)
		}
	}
}

func (f *file) readEntries(offsets, data *cursor) {
	numAttrs := offsets.count()
	numTypes := offsets.count()
	entries := make([]entry, 0, offsets.fitting(uint64(numAttrs+numTypes)))
	for offsets.left() > 0 {
		dialect := f.dialect(offsets)
		for range offsets.count() {
			size, encoded := offsets.flagged()
			entries = append(entries, entry{data: data.part(size), dialect: dialect, encoded: encoded})
		}
	}
	if len(entries) != numAttrs+numTypes {
		offsets.damaged("expected %d attributes and types, found %d", numAttrs+numTypes, len(entries))
	}
	data.finish("the attributes and types")
	f.attrs, f.types = entries[:numAttrs], entries[numAttrs:]
}

func (f *file) readProperties(c *cursor) {
	if c.left() > 0 {
		f.properties = list(c, func(c *cursor) cursor { return c.part(c.varint()) })
	}
	c.finish("the properties")
}

// readResources reads the named blobs that a file may carry. It keeps only their keys, since no LLZK op
// takes its meaning from the content of one.
func (f *file) readResources(offsets, data *cursor) {
	key := func(c *cursor) string {
		const numKinds = 3 // blob, bool and string
		key := f.stringAt(c, c.varint())
		data.part(c.varint())
		if kind := c.byte(); kind >= numKinds {
			c.damaged("resource %.60q is of the unknown kind %d", key, kind)
		}
		return key
	}
	for range offsets.count() { // the groups that belong to tools, and not to dialects
		f.stringAt(offsets, offsets.varint())
		list(offsets, key)
	}
	for offsets.left() > 0 {
		f.dialect(offsets)
		f.resources = append(f.resources, list(offsets, key)...)
	}
	data.finish("the resources")
}
