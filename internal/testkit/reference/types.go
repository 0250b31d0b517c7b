package reference

import (
	"fmt"
	"strings"
)

// A typ is a type of generated programs, named by its LLZK spelling.
type typ string

const (
	felt      typ = "!F"
	index     typ = "index"
	boolean   typ = "i1"
	row       typ = "!array.type<3 x !F>"
	grid      typ = "!array.type<2,3 x !F>"
	cube      typ = "!array.type<2,2,3 x !F>"
	flags     typ = "!array.type<2 x i1>"
	point     typ = "!pod.type<[@r0: !F, @r1: " + row + "]>"
	counter   typ = "!pod.type<[@r0: index, @r1: i1]>"
	points    typ = "!array.type<2 x " + point + ">"
	pointGrid typ = "!array.type<2,2 x " + point + ">"
	counters  typ = "!array.type<3 x " + counter + ">"
	nest      typ = "!pod.type<[@r0: " + point + ", @r1: " + points + "]>"
	child     typ = "!struct.type<@Child>"
)

// parts returns the sizes and the element of an array, or the records of a POD.
func (t typ) parts() (dims []int, parts []typ) {
	switch t {
	case row:
		return []int{3}, []typ{felt}
	case grid:
		return []int{2, 3}, []typ{felt}
	case cube:
		return []int{2, 2, 3}, []typ{felt}
	case flags:
		return []int{2}, []typ{boolean}
	case points:
		return []int{2}, []typ{point}
	case pointGrid:
		return []int{2, 2}, []typ{point}
	case counters:
		return []int{3}, []typ{counter}
	case point:
		return nil, []typ{felt, row}
	case counter:
		return nil, []typ{index, boolean}
	case nest:
		return nil, []typ{point, points}
	}
	return nil, nil
}

func (t typ) isArray() bool     { return strings.HasPrefix(string(t), "!array") }
func (t typ) isPod() bool       { return strings.HasPrefix(string(t), "!pod") }
func (t typ) isAggregate() bool { return t.isArray() || t.isPod() }

// after returns the type of an array's part at so many indices.
func (t typ) after(indices int) typ {
	dims, parts := t.parts()
	if indices == len(dims) {
		return parts[0]
	}
	sizes := strings.ReplaceAll(strings.Trim(fmt.Sprint(dims[indices:]), "[]"), " ", ",")
	return typ(fmt.Sprintf("!array.type<%s x %s>", sizes, parts[0]))
}

// A slot is a type with a promise: an aggregate that is not frozen may be written.
type slot struct {
	typ    typ
	frozen bool
}

// A variable is an SSA name.
type variable struct {
	slot
	name string
}

func (v variable) String() string { return v.name }

func list[T any](items []T, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, ", ")
}

func names(vs []variable) string { return list(vs, variable.String) }

func types(slots []slot) string { return list(slots, func(s slot) string { return string(s.typ) }) }

func declarations(vs []variable) string {
	return list(vs, func(v variable) string { return v.name + ": " + string(v.typ) })
}

func slotsOf(vs []variable) (slots []slot) {
	for _, v := range vs {
		slots = append(slots, v.slot)
	}
	return slots
}

// typed spells the operands of a terminator.
func typed(vs []variable) string { return names(vs) + " : " + types(slotsOf(vs)) }
