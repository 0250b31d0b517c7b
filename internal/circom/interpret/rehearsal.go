package interpret

// This file deals with children whose inputs have tags. The values of those tags are part of the instance, but they
// come only with the inputs:
//
//	component lt = LessThan();      // which instance is this?
//	lt.in[0] <== a;                 // the one for in.maxbit = a.maxbit
//
// So a template that makes such a child is run twice. In the rehearsal the child waits: assignments to it only show
// their tags, and its instance is made when it is first read. The second run then knows each instance from the start.

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/llzkc/llzkc/internal/circom/syntax"
	"github.com/llzkc/llzkc/internal/system/field"
)

// givenTags has the values that a parent gives to the tags of a child's inputs. A key is the path of a tag without
// indices, such as "in.maxbit" or "point.x.maxbit".
type givenTags map[string]field.Value

func (g givenTags) appendPattern(pattern []byte) []byte {
	for _, path := range slices.Sorted(maps.Keys(g)) {
		pattern = append(pattern, path...)
		pattern = append(pattern, '=')
		pattern = binary.AppendVarint(pattern, int64(g[path]))
	}
	return pattern
}

// A waitingChild is a child in a rehearsal.
type waitingChild struct {
	call   *syntax.Call
	args   []value
	origin origin
	wanted map[string]bool // the tags that the template declares on its inputs
	given  givenTags
	// isRead is set once the instance is made. Later assignments no longer count.
	isRead bool
}

// tagsForNextChild returns the values of the input tags for the child that is about to be made, if they are settled.
func (f *frame) tagsForNextChild(call *syntax.Call) (tags givenTags, areSettled bool) {
	run := f.template
	switch {
	case len(f.interfaceOf(call.Definition).inputTags) == 0:
		return nil, true
	case run.rehearsed == nil:
		return nil, false
	}
	return run.rehearsed[len(run.children)].waiting.given, true
}

func (f *frame) makeWait(c *child, call *syntax.Call, args []value, from origin) {
	f.template.isRehearsal = true
	for i := range args { // a variable may change before the instance is made
		args[i] = f.temporaryCopy(call.Args[i], forArgument, &args[i], false)
	}
	wanted := f.interfaceOf(call.Definition).inputTags
	c.waiting = &waitingChild{call: call, args: args, origin: from, wanted: wanted, given: givenTags{}}
}

// noteTags takes the tags of a value that is assigned to the input which the steps name.
func (w *waitingChild) noteTags(steps []syntax.Step, t *tags) {
	if w.isRead {
		return
	}
	path := steps[0].Field
	for _, step := range steps[1:] {
		if step.Index == nil {
			path += "." + step.Field
		}
	}
	w.noteTagsAt(path, t)
}

func (w *waitingChild) noteTagsAt(path string, t *tags) {
	if t == nil {
		return
	}
	for _, tag := range t.list {
		key := path + "." + tag.name
		// The first value counts. The second run refuses a later one that differs.
		if _, isGiven := w.given[key]; tag.hasValue && w.wanted[tag.name] && !isGiven {
			w.given[key] = tag.value
		}
	}
	for name, inner := range t.fields {
		w.noteTagsAt(path+"."+name, inner)
	}
}

// stopWaiting makes the instance of a child that is about to be read, if it has none. All its inputs count as
// assigned, which the second run checks.
func (f *frame) stopWaiting(c *child) {
	w := c.waiting
	if w == nil || w.isRead {
		return
	}
	w.isRead = true
	statement := f.at
	f.at = c.pos
	f.join(c, w.origin, f.instantiate(w.call, w.args, w.given, c.name))
	f.at = statement
	for i := range c.isAssigned {
		c.isAssigned[i] = true
	}
	c.unassigned = 0
}
