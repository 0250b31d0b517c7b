package interpret

import (
	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/circom/trace"
	"github.com/llzkc/llzkc/internal/support/limits"
)

// A bus is the type that the definition of a bus gives for one list of arguments.
type bus struct {
	label        string
	fields       []busField
	fieldNumbers map[string]int
	size         int // in felts
	// weight is the size if every empty field counted as one felt. It goes toward the limits, since such a field still
	// has a name and tags.
	weight     int
	isFinished bool
}

// weight is that of a bus, for any shape.
func (s shape) weight() int {
	perElement := 1
	if s.bus != nil {
		perElement = max(s.bus.weight, 1)
	}
	return max(product(s.dims), 1) * perElement
}

// A busField is a signal or a bus within a bus, or an array of those.
type busField struct {
	name   string
	shape  shape
	offset int // of its first felt
	tags   []syntax.Name
}

// shapeOf returns the type of a declared signal or field.
func (f *frame) shapeOf(d *syntax.Declaration, dims []int) shape {
	if d.Bus == nil {
		f.checkedSize(dims, 1)
		return shape{dims: dims}
	}
	b := f.busFor(d.Bus)
	f.checkedSize(dims, b.weight)
	return shape{dims: dims, bus: b}
}

func (f *frame) busFor(call *syntax.Call) *bus {
	args := f.knownArguments(call)
	key := callKey{definition: call.Definition, pattern: string(f.patternOf(args))}
	if b := f.buses[key]; b != nil {
		if !b.isFinished {
			f.failAt(call.Pos, "the bus %s contains itself", b.label)
		}
		return b
	}
	b := &bus{label: f.labelOf(call, args), fieldNumbers: map[string]int{}}
	f.buses[key] = b
	inner := f.newFrame(call, args)
	inner.bus = b
	inner.exec(call.Definition.Body)
	b.isFinished = true
	return b
}

func (f *frame) declareField(d *syntax.Declaration, dims []int) {
	b := f.bus
	name := d.Symbol.Name
	if _, isTaken := b.fieldNumbers[name]; isTaken {
		f.fail("%s is declared twice in one bus; give one of them another name", name)
	}
	added := busField{name: name, shape: f.shapeOf(d, dims), offset: b.size, tags: d.Tags}
	b.fieldNumbers[name] = len(b.fields)
	b.fields = append(b.fields, added)
	b.size = limits.Sum(b.size, added.shape.size())
	b.weight = limits.Sum(b.weight, added.shape.weight())
	f.checkedSize(nil, b.weight)
}

// fieldAt returns the number of the field in which a felt of one bus lies.
func (b *bus) fieldAt(felt int) int {
	number := len(b.fields) - 1
	for b.fields[number].offset > felt {
		number--
	}
	return number
}

// feltName returns the name of a felt within a signal of the given shape, such as "points[1].x".
func feltName(name string, s shape, felt int) string {
	if s.bus == nil {
		return elementName(name, s.dims, felt)
	}
	element, within := felt/s.bus.size, felt%s.bus.size
	inner := s.bus.fields[s.bus.fieldAt(within)]
	return feltName(elementName(name, s.dims, element)+"."+inner.name, inner.shape, within-inner.offset)
}

// appendPieces appends the plain signals and arrays within a signal that starts at the given felt.
func appendPieces(pieces []trace.Piece, name string, s shape, offset int) []trace.Piece {
	if s.bus == nil {
		return append(pieces, trace.Piece{Name: name, Dims: s.dims, Offset: offset})
	}
	if s.size() == 0 {
		return pieces
	}
	for element := range product(s.dims) {
		prefix := elementName(name, s.dims, element) + "."
		for _, inner := range s.bus.fields {
			pieces = appendPieces(pieces, prefix+inner.name, inner.shape, offset+element*s.bus.size+inner.offset)
		}
	}
	return pieces
}
