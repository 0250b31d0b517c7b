package inputs

import (
	"fmt"
	"strings"

	"github.com/llzkc/llzkc/internal/support/usertext"
)

// A target is a part that the user has named, and an element within it. It words the errors that JSON
// and Go values share.
type target struct {
	name     string
	position int // of an input, from 1, for one without a name
	whole    part
	isSignal bool   // it is called so even if it is an input
	element  string // such as "[1][0]", or "" for the whole
}

// These complete a sentence about a target.
const (
	missing    = "is missing"
	givenTwice = "is given twice"
	noFlatBus  = "is a flat list, whose order is ambiguous: the circuit does not record whether this is an " +
		"array of buses or a bus of arrays; give each bus as an object with its fields by name"
)

func wrongLength(got, want int) string { return fmt.Sprintf("has length %d, not %d", got, want) }

// at returns the target of an element.
func (t target) at(indices string) target {
	t.element += indices
	return t
}

// atFlat returns the target of entry i of a flat list, which is the part itself if that is one integer.
func (t target) atFlat(p part, i int) target {
	if p.isInteger() {
		return t
	}
	return t.at(fmt.Sprintf("[%d]", i))
}

// fault returns an error such as: input "a" must be an array of shape [2], but element [1] is missing.
func (t target) fault(problem string) error { return t.mustBe(describe(t.whole), problem) }

// mustBe is fault with other words for what is wanted.
func (t target) mustBe(wanted, problem string) error {
	subject := "it"
	if t.element != "" {
		subject = "element " + t.element
	}
	return fmt.Errorf("%s must be %s, but %s %s", t.label(), wanted, subject, problem)
}

func (t target) label() string {
	switch {
	case t.isSignal || t.whole.area != inputArea:
		return fmt.Sprintf("signal %.200q", t.name)
	case t.name == "":
		return fmt.Sprintf("input #%d", t.position)
	}
	return fmt.Sprintf("input %.200q", t.name)
}

// describe says what must be given for p, as in "an array of shape [2][3] (or flat, [6])".
func describe(p part) string {
	var dims []int
	for _, a := range p.axes {
		dims = append(dims, a.length)
	}
	var text string
	switch {
	case p.isInteger():
		return "one integer"
	case p.record == nil && len(dims) == 1:
		return "an array of shape " + brackets(dims)
	case p.record == nil:
		text = "an array of shape " + brackets(dims)
	case p.record.isArray():
		text = "an array of shape " + brackets(append(dims, len(p.record.fields)))
		if !p.record.fields[0].isInteger() {
			text += " of components"
		}
	case len(dims) == 0:
		text = "an object with " + fieldNames(p.record)
	default:
		text = "an array of shape " + brackets(dims) + " of objects with " + fieldNames(p.record)
	}
	if p.record != nil && p.record.orderUnknown {
		return text
	}
	return fmt.Sprintf("%s (or flat, [%d])", text, p.count())
}

// fieldNames lists the fields of a record that hold any integer.
func fieldNames(r *record) string {
	names := namesIn(r)
	if len(names) == 0 {
		return "no fields"
	}
	return usertext.Abridged(names)
}

// namesIn returns the names of those fields, fit for a message.
func namesIn(r *record) (names []string) {
	for i, step := range r.steps {
		if r.fields[i].count() > 0 {
			names = append(names, usertext.Printable(strings.TrimPrefix(step, ".")))
		}
	}
	return names
}

// brackets spells dimensions as in "[2][3]".
func brackets(dims []int) string {
	var b strings.Builder
	for _, d := range dims {
		fmt.Fprintf(&b, "[%d]", d)
	}
	return b.String()
}
