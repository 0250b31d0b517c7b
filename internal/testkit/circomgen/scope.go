package circomgen

import (
	"slices"
	"strconv"
	"strings"
)

// A degree is the least that is known of a value at compile time. It may turn out to be lower.
type degree int

const (
	known degree = iota
	linear
	quadratic
	opaque // only the witness tells
)

// A size is that of one dimension of an array, in circom: "3", or "n" within a template or a bus. It is never 0.
type size string

// number returns the size if it is a literal.
func (s size) number() (n int, isLiteral bool) {
	n, err := strconv.Atoi(string(s))
	return n, err == nil
}

// withN returns what the sizes within a template or a bus are to one who gives it n.
func withN(sizes []size, n size) []size {
	outside := slices.Clone(sizes)
	for i, s := range outside {
		if s == "n" {
			outside[i] = n
		}
	}
	return outside
}

// brackets spells sizes for a declaration.
func brackets(sizes []size) (text string) {
	for _, s := range sizes {
		text += "[" + string(s) + "]"
	}
	return text
}

// A place is a felt or an array that has a name: a variable, a signal, a field of a bus, or a tag.
type place struct {
	path   string // with "[]" for each index that it still needs, as in "child[].out[]"
	sizes  []size // for each of those
	degree degree

	isSignal   bool
	isWritable bool // it is a variable, and no counter of a loop
	counts     size // for the counter of a known loop, the size that it stays below
}

func placeOf(name string, sizes []size, d degree) place {
	return place{path: name + strings.Repeat("[]", len(sizes)), sizes: sizes, degree: d}
}

// at fills in the first index.
func (p place) at(index string) place {
	p.path = strings.Replace(p.path, "[]", "["+index+"]", 1)
	p.sizes = p.sizes[1:]
	return p
}

// within returns p as a field of a bus, or as a signal of a component.
func (p place) within(outer place) place {
	p.path = outer.path + "." + p.path
	p.sizes = slices.Concat(outer.sizes, p.sizes)
	return p
}

// name returns the path up to the first index that it needs.
func (p place) name() string { return p.path[:strings.Index(p.path+"[]", "[]")] }

// endsIn reports whether the path ends in indices of the given sizes, so that it can stand for such an array.
func (p place) endsIn(sizes []size) bool {
	return strings.HasSuffix(p.path, strings.Repeat("[]", len(sizes))) &&
		slices.Equal(p.sizes[len(p.sizes)-len(sizes):], sizes)
}

// A scope is what the code that is being written can use, and what is around it.
type scope struct {
	places []place // all have values
	depth  int     // counts the blocks

	// One of these is set within a definition that has statements.
	template *template
	function *function

	isInLoop  bool
	isUnknown bool // the witness decides whether the code runs
	isPlain   bool // the expression must have no call and no "?:"
}

// add makes places readable to the end of the block.
func (s *scope) add(places ...place) { s.places = slices.Concat(s.places, places) }

// hide makes a variable unreadable to the end of the block.
func (s *scope) hide(name string) {
	s.places = slices.DeleteFunc(slices.Clone(s.places), func(p place) bool { return p.name() == name })
}
